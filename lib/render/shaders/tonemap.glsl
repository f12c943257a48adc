/* Bloom, the tone curve and sRGB. It needs no other file.
 *
 * Begin with "#version 330 core" or "#version 300 es", and define VERTEX for the vertex stage.
 * Every pass is a strip of vertices 0 to 3, with no depth test. Level 0 is the floating-point
 * target that holds the frame's light; levels 1 to 9 each halve the last, rounding up. All are
 * filtered linearly, with clamped edges. Level 9 stays black.
 *
 *   Define      For each n   source   Draws on     Blending
 *   DOWNSAMPLE  1 up to 8    n - 1    level n      none
 *   UPSAMPLE    8 down to 1  n + 1    level n      ONE, SRC_ALPHA
 *   (neither)                1        the screen   none, and no sRGB conversion
 *
 * For no bloom, define NO_BLOOM and run the last pass alone. */
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

#ifdef VERTEX
out vec2 screen;

void main()
{
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(screen * 2.0 - 1.0, 0.0, 1.0);
}
#else
uniform highp sampler2D source;
uniform highp sampler2D sharp; /* Level 0, in the last pass. */
uniform vec2 viewport;         /* Level 0's pixels. */
uniform int level;             /* n, when upsampling. */
uniform float exposure;        /* In stops, in the last pass. */

in vec2 screen;
out vec4 result;

/* Bloom moves light and makes none. Each octave of blur between two widths, in heights of the
 * picture, takes up to this share; the widest take less and less. */
const float BLOOM_PER_OCTAVE = 0.07;
const float FINEST_BLOOM = 0.002, WIDEST_BLOOM = 0.2, BLOOM_FALL = 2.4;
const int LAST_LEVEL = 8;
/* Light of this strength is half bleached. */
const float BLEACH_LIGHT = 3.0;
/* The share of the brightest channel that spills into the others, when fully bleached. */
const float SPILL = 0.12;
/* A half float overflows just above this, and its infinity must not spread. */
const float MAX_LIGHT = 6e4;

float bloom_share(int n)
{
    float width = exp2(float(n)) / viewport.y;
    float rising = clamp(width / FINEST_BLOOM - 1.0, 0.0, 1.0);
    float left = 1.0 - sqrt(width / WIDEST_BLOOM);
    return BLOOM_PER_OCTAVE * rising * clamp(BLOOM_FALL * left * left * left, 0.0, 1.0);
}

vec3 source_at(vec2 texel)
{
    return min(texture(source, texel / vec2(textureSize(source, 0))).rgb, MAX_LIGHT);
}

/* Faint light takes the gain of its brightest channel, which keeps the hue. Bright light spills
 * into the other channels and lets each saturate alone. */
vec3 tone(vec3 light)
{
    float peak = max(light.r, max(light.g, light.b)), bleach = peak / (peak + BLEACH_LIGHT);
    vec4 spilt = vec4(mix(light, vec3(peak), SPILL * bleach), peak);
    vec4 rise = 1.0 + spilt / 4.0, gains = rise / (1.0 + spilt * rise);
    return spilt.rgb * mix(gains.aaa, gains.rgb, bleach);
}

vec3 encode_srgb(vec3 light)
{
    vec3 curved = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

void main()
{
#if defined(DOWNSAMPLE)
    /* Four bilinear taps make the weights 1, 3, 3, 1 each way. */
    vec2 centre = gl_FragCoord.xy * 2.0, tap = vec2(0.75, -0.75);
    vec3 sum = source_at(centre + tap.xx) + source_at(centre + tap.xy) +
               source_at(centre + tap.yx) + source_at(centre + tap.yy);
    result = vec4(sum / 4.0, 0.0);
#elif defined(UPSAMPLE)
    result = vec4(source_at(gl_FragCoord.xy / 2.0), bloom_share(level));
#else
    vec2 pixel = screen * viewport;
    vec3 light = clamp(texelFetch(sharp, ivec2(pixel), 0).rgb, 0.0, MAX_LIGHT);
#ifndef NO_BLOOM
    float unspread = 1.0;
    for (int n = 1; n <= LAST_LEVEL; n++) unspread -= bloom_share(n);
    light = light * unspread + source_at(pixel / 2.0);
#endif
    result = vec4(encode_srgb(tone(light * exp2(exposure))), 1.0);
#endif
}
#endif
