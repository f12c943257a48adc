/* The skin: its texture, the tiny stars scattered over that, and the glow of its rim. It needs no
 * other file.
 *
 * Begin with "#version 330 core" or "#version 300 es", and define VERTEX for the vertex stage.
 * Draw bpt_scene_mesh() first, with no blending or culling, and depth tested and written. Leave it
 * out while the frame's skin_gain, skin_rim and skin_opacity are all 0. */
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

#ifdef VERTEX
/* From the mesh to the eye's space: times frame.scale, less frame.origin, then as for points. */
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

out vec2 place;
out float facing;

void main()
{
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    place = uv;
    facing = dot(normalize(mat3(modelViewMatrix) * normal), normalize(seen.xyz));
    gl_Position = projectionMatrix * seen;
}
#else
/* bpt_scene_paint_skin(), as SRGB8_ALPHA8 that repeats, with no mipmaps. */
uniform highp sampler2D skin;
uniform float skin_gain;
uniform vec3 skin_rim;

in vec2 place;
in float facing;
out vec4 result;

/* Each grid of tiny stars has twice the places of the last, each way. Where even the first is too
 * fine to show, a coarser one stands in for it. */
const int GRIDS = 3, STAND_INS = 2;
const vec2 FIRST_GRID = vec2(1024.0, 512.0);
const vec3 GRID_LIGHT = vec3(1.0, 0.7, 0.5);
const vec3 COOL_STAR = vec3(1.0, 0.82, 0.62), HOT_STAR = vec3(0.72, 0.84, 1.0);
/* A star sheds the light of this many pixels, as a texel of the baked skin does. */
const float STAR_PIXELS = 2.5;

vec3 encode_srgb(vec3 light)
{
    vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

uint stir(uint bits)
{
    bits = (bits ^ (bits >> 16)) * 0x9E3779B1u;
    return (bits ^ (bits >> 15)) * 0x85EBCA77u;
}

/* A star stays a pixel wide at any zoom. `texel` is in sRGB's own values. */
vec3 tiny_star(int grid, vec4 texel, vec2 per_pixel, mat2 to_pixels)
{
    vec2 places = FIRST_GRID * exp2(float(grid));
    uvec2 cell = uvec2(place * places);
    uint hash = stir(stir(cell.x + (cell.y << 12) + (uint(grid) << 24)));
    if (float((hash * 0x9E3779B1u) >> 24) >= texel.a * 256.0) return vec3(0.0);

    vec4 star = vec4((uvec4(hash) >> uvec4(0, 8, 16, 24)) & 255u) / 256.0;
    vec2 margin = min(per_pixel * places, 0.5);
    vec2 apart = fract(place * places) - mix(margin, 1.0 - margin, star.xy);
    vec2 cover = max(1.0 - abs(to_pixels * (apart / places)), 0.0);
    /* Most are faint, and a few stand out. As in the baked skin, they add to the sRGB value. */
    float strength = GRID_LIGHT[max(grid, 0)] * (0.05 + pow(star.z, 12.0));
    vec3 added = mix(COOL_STAR, HOT_STAR, star.w) * strength;
    return added * (2.0 * texel.rgb + added) * (STAR_PIXELS * cover.x * cover.y);
}

void main()
{
    vec4 texel = texture(skin, place);
    mat2 gradient = mat2(dFdx(place), dFdy(place)), to_pixels = inverse(gradient);
    vec2 per_pixel = sqrt(gradient[0] * gradient[0] + gradient[1] * gradient[1]);
    vec3 light = texel.rgb;
    texel.rgb = encode_srgb(light);

    /* A grid fades as its places shrink to half a pixel, where they could only sparkle. */
    vec2 footprint = per_pixel * FIRST_GRID;
    for (int grid = -STAND_INS; grid < GRIDS && texel.a > 0.0; grid++) {
        float pixels = exp2(float(-grid)) / max(footprint.x, footprint.y);
        float shown = clamp(2.0 * pixels - 1.0, 0.0, 1.0);
        if (grid < 0) shown -= clamp(pixels - 1.0, 0.0, 1.0);
        if (shown > 0.0) light += shown * tiny_star(grid, texel, per_pixel, to_pixels);
    }
    float edge_on = max(1.0 - abs(facing), 0.0);
    result = vec4(light * skin_gain + skin_rim * (edge_on * edge_on * edge_on), 0.0);
}
#endif
