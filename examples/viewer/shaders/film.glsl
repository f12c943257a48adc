/* The passes over a whole picture: bloom, then tone mapping. Level n of the bloom is the light at
 * 1 / 2^n of the picture's size. A host defines one of SHRINK, GATHER and DEVELOP. */
#ifdef VERTEX
void main() { gl_Position = vec4(corner(), 0.0, 1.0); }
#else
uniform sampler2D source; /* The level below the one being drawn if shrinking, else that above. */
uniform sampler2D sharp;  /* Level 0. */
uniform int level;

/* Bloom moves light and makes none: each octave of blur, from a thousandth of the picture's
 * height to a tenth of it, takes this share. */
const float BLOOM_PER_OCTAVE = 0.045, FINEST_BLOOM = 0.001, COARSEST_BLOOM = 0.1;
const int LEVELS = 10;
/* Light of this strength is half way from its own hue to the white of an overexposed film. */
const float BLEACH_LIGHT = 3.0;

float bloom_share(int n)
{
    float width = exp2(float(n)) / picture_pixels.y;
    float octaves = min(log2(width / FINEST_BLOOM), log2(COARSEST_BLOOM / width));
    return BLOOM_PER_OCTAVE * clamp(octaves, 0.0, 1.0);
}

vec3 source_at(vec2 texel) { return texture(source, texel / vec2(textureSize(source, 0))).rgb; }

/* The curve follows 1 - exp(-light) at first, and keeps detail for longer. Applied to the
 * brightest channel alone it keeps the hue; only the brightest light is let bleach. */
vec3 tone(vec3 light)
{
    vec4 with_peak = vec4(light, max(light.r, max(light.g, light.b)));
    vec4 rise = 1.0 + with_peak / 4.0;
    vec4 gains = rise / (1.0 + with_peak * rise);
    return light * mix(gains.aaa, gains.rgb, with_peak.a / (with_peak.a + BLEACH_LIGHT));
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
