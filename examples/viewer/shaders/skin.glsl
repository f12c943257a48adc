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
/* Each of the three grids has twice the places of the last, each way. */
const vec2 FIRST_GRID = vec2(1024.0, 512.0);
const vec3 GRID_LIGHT = vec3(0.55, 0.4, 0.3);
const vec3 COOL_STAR = vec3(1.0, 0.82, 0.62), HOT_STAR = vec3(0.72, 0.84, 1.0);

uint stirred(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x9E3779B1u;
    return (bits ^ (bits >> 15)) * 0x85EBCA77u;
}

vec4 shares_of(uint bits) { return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0; }

/* A star stays a pixel wide at any zoom. It fades into the glow as its place shrinks to half a
 * pixel, where it could only sparkle. `per_pixel` is the change of uv across and up a pixel. */
vec3 tiny_star(int grid, float density, mat2 per_pixel)
{
    vec2 places = FIRST_GRID * exp2(float(grid));
    vec2 footprint = places * (abs(per_pixel[0]) + abs(per_pixel[1]));
    float shown = clamp(2.0 / max(footprint.x, footprint.y) - 1.0, 0.0, 1.0);

    uvec2 cell = uvec2(uv * places);
    uint hash = stirred(stirred(cell.x + (cell.y << 12) + (uint(grid) << 24)));
    vec4 star = shares_of(hash);
    if (shown == 0.0 || shares_of(stirred(hash)).w >= density) return vec3(0.0);

    vec2 margin = min(footprint, 0.5);
    vec2 apart = fract(uv * places) - mix(margin, 1.0 - margin, star.xy);
    vec2 cover = max(1.0 - abs(inverse(per_pixel) * (apart / places)), 0.0);
    /* Most are faint, and a few stand out. */
    float light = GRID_LIGHT[grid] * (0.12 + pow(star.z, 12.0));
    return mix(COOL_STAR, HOT_STAR, star.w) * (light * shown * cover.x * cover.y);
}

void main()
{
    vec4 texel = texture(skin, uv);
    mat2 per_pixel = mat2(dFdx(uv), dFdy(uv));
    vec3 light = texel.rgb;
    if (texel.a > 0.0)
        for (int grid = 0; grid < 3; grid++) light += tiny_star(grid, texel.a, per_pixel);
    float edge_on = max(1.0 - abs(dot(normalize(normal), normalize(eye - place))), 0.0);
    result = vec4(light * skin_gain + skin_rim * (edge_on * edge_on * edge_on), 0.0);
}
#endif
