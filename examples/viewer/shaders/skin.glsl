/* The skin: its painted texture, the tiny stars scattered over that, and the glow of its rim. */
uniform sampler2D skin;

VARYING vec3 place;
VARYING vec3 normal;
VARYING vec2 uv;

#ifdef VERTEX
layout(location = 0) in vec3 mesh_place;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;

void main()
{
    place = mesh_place * skin_scale;
    normal = mesh_normal;
    uv = mesh_uv;
    gl_Position = clip_of(seen_from_eye(place));
}
#else
/* Each of the three grids has twice the places of the last, each way. Where even the first is too
 * fine to show, a coarser one stands in for it. */
const int GRIDS = 3, STAND_INS = 2;
const vec2 FIRST_GRID = vec2(1024.0, 512.0);
const vec3 GRID_LIGHT = vec3(1.0, 0.7, 0.5);
const vec3 COOL_STAR = vec3(1.0, 0.82, 0.62), HOT_STAR = vec3(0.72, 0.84, 1.0);
/* A star sheds the light of this many pixels, as a texel of the baked skin does. */
const float STAR_PIXELS = 3.0;

uint stirred(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x9E3779B1u;
    return (bits ^ (bits >> 15)) * 0x85EBCA77u;
}

vec4 shares_of(uint bits) { return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0; }

/* The share of a place that a pixel covers, each way. */
vec2 footprint_on(int grid, mat2 per_pixel)
{
    vec2 turns = sqrt(per_pixel[0] * per_pixel[0] + per_pixel[1] * per_pixel[1]);
    return FIRST_GRID * exp2(float(grid)) * turns;
}

/* A grid fades as its places shrink to half a pixel, where they could only sparkle. */
float shown(int grid, mat2 per_pixel)
{
    vec2 footprint = footprint_on(grid, per_pixel);
    return clamp(2.0 / max(footprint.x, footprint.y) - 1.0, 0.0, 1.0);
}

/* A star stays a pixel wide at any zoom. `per_pixel` is the change of uv across and up a pixel. */
vec3 tiny_star(int grid, vec4 texel, mat2 per_pixel)
{
    vec2 places = FIRST_GRID * exp2(float(grid));
    uvec2 cell = uvec2(uv * places);
    uint hash = stirred(stirred(cell.x + (cell.y << 12) + (uint(grid) << 24)));
    vec4 star = shares_of(hash);
    if (shares_of(stirred(hash)).w >= texel.a) return vec3(0.0);

    vec2 margin = min(footprint_on(grid, per_pixel), 0.5);
    vec2 apart = fract(uv * places) - mix(margin, 1.0 - margin, star.xy);
    vec2 cover = max(1.0 - abs(inverse(per_pixel) * (apart / places)), 0.0);
    /* Most are faint, and a few stand out. As in the library's baking, they add to the sRGB. */
    float strength = GRID_LIGHT[max(grid, 0)] * (0.05 + pow(star.z, 12.0));
    vec3 lit = min(srgb(texel.rgb) + mix(COOL_STAR, HOT_STAR, star.w) * strength, 1.0);
    return (linear(lit) - texel.rgb) * (STAR_PIXELS * cover.x * cover.y);
}

void main()
{
    vec4 texel = texture(skin, uv);
    mat2 per_pixel = mat2(dFdx(uv), dFdy(uv));
    vec3 light = texel.rgb;
    for (int grid = -STAND_INS; grid < GRIDS && texel.a > 0.0; grid++) {
        float share = shown(grid, per_pixel) - (grid < 0 ? shown(grid + 1, per_pixel) : 0.0);
        if (share > 0.0) light += share * tiny_star(grid, texel, per_pixel);
    }
    float edge_on = max(1.0 - abs(dot(normalize(normal), normalize(eye - place))), 0.0);
    result = vec4(light * skin_gain + skin_rim * (edge_on * edge_on * edge_on), 0.0);
}
#endif
