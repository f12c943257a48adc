/* The passes over a whole picture: bloom, then tone mapping. Level n of the bloom is the light at
 * 1 / 2^n of the picture's size. A host defines one of SHRINK, GATHER and DEVELOP. */
#ifdef VERTEX
void main() { gl_Position = vec4(corner(), 0.0, 1.0); }
#else
uniform sampler2D source; /* The level below the one being drawn if shrinking, else that above. */
uniform sampler2D sharp;  /* Level 0. */
uniform int level;

/* Bloom moves light and makes none. Each octave of blur between two widths, in heights of the
 * picture, takes up to this share; the last few octaves take less and less. */
const float BLOOM_PER_OCTAVE = 0.09;
const float FINEST_BLOOM = 0.002, COARSEST_BLOOM = 0.2, FALLING_OCTAVES = 4.0;
const int LEVELS = 10;
/* Light of this strength is half bleached. */
const float BLEACH_LIGHT = 3.0;
/* The share of the brightest channel that spills into the others, when fully bleached. */
const float SPILL = 0.12;

float bloom_share(int n)
{
    float width = exp2(float(n)) / picture_pixels.y;
    float rising = clamp(log2(width / FINEST_BLOOM), 0.0, 1.0);
    float falling = clamp(log2(COARSEST_BLOOM / width) / FALLING_OCTAVES, 0.0, 1.0);
    return BLOOM_PER_OCTAVE * rising * falling * falling;
}

vec3 source_at(vec2 texel) { return texture(source, texel / vec2(textureSize(source, 0))).rgb; }

/* The driver's curve. Faint light takes the gain of its brightest channel, which keeps the hue;
 * bright light bleaches toward white. */
vec3 tone(vec3 light)
{
    float peak = max(light.r, max(light.g, light.b)), bleach = peak / (peak + BLEACH_LIGHT);
    vec4 spilt = vec4(mix(light, vec3(peak), SPILL * bleach), peak);
    vec4 rise = 1.0 + spilt / 4.0, gains = rise / (1.0 + spilt * rise);
    return spilt.rgb * mix(gains.aaa, gains.rgb, bleach);
}

void main()
{
#if defined(SHRINK)
    /* Four bilinear taps make the weights 1, 3, 3, 1 each way. */
    vec2 centre = gl_FragCoord.xy * 2.0, tap = vec2(0.75, -0.75);
    vec3 sum = source_at(centre + tap.xx) + source_at(centre + tap.xy) +
               source_at(centre + tap.yx) + source_at(centre + tap.yy);
    result = vec4(sum / 4.0, 0.0);
#elif defined(GATHER)
    /* The blend multiplies what is there already by this alpha. */
    result = vec4(source_at(gl_FragCoord.xy / 2.0), bloom_share(level));
#elif defined(DEVELOP)
    float unspread = 1.0;
    for (int n = 1; n < LEVELS; n++) unspread -= bloom_share(n);
    vec3 light = texelFetch(sharp, ivec2(gl_FragCoord.xy), 0).rgb * unspread;
    result = vec4(srgb(tone((light + source_at(gl_FragCoord.xy / 2.0)) * exposure)), 1.0);
#endif
}
#endif
