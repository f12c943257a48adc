/* Elementary functions and hashing for the scene's kernels, in single precision. */
#ifndef BPT_SCENE_MATH_VECTOR_MATH_H
#define BPT_SCENE_MATH_VECTOR_MATH_H

#include "core/math/colour.h"
#include "core/math/skin_vector.h"
#include "core/memory.h"

#define LN_2 0.69314718F
#define LOG10_E 0.43429448F
#define GOLDEN_STEP 0x9e3779b9U /* The golden ratio's share of a turn. */

typedef struct phasors {
    floats sine, cosine;
} phasors;

INLINE phasors phasors_of(uints angle)
{
    const floats half = to_floats((ints)angle) * (0.5F * RADIANS_PER_STEP);
    const floats sine = quarter_sine(half);
    return (phasors){2.0F * sine * quarter_cosine(half), 1.0F - 2.0F * sine * sine};
}

/* skin_row_of(), in angles. */
INLINE uints rows_of(const skin *skin, uints tube)
{
    return tube + angles_of(phasors_of(tube).sine * (float)(skin->eccentricity / TWO_PI));
}

INLINE floats within(floats x, float low, float high)
{
    return min_floats(max_floats(x, splat(low)), splat(high));
}

INLINE floats lerp_floats(floats from, floats to, floats share)
{
    return from + (to - from) * share;
}

typedef struct triples {
    floats x, y, z;
} triples;

INLINE floats dots(triples a, triples b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE triples triples_of(const float xyz[3])
{
    return (triples){splat(xyz[0]), splat(xyz[1]), splat(xyz[2])};
}

/* from + along * by */
INLINE triples triples_step(triples from, triples along, floats by)
{
    return (triples){from.x + along.x * by, from.y + along.y * by, from.z + along.z * by};
}

INLINE triples triples_scaled(triples v, floats by)
{
    return (triples){v.x * by, v.y * by, v.z * by};
}

/* The natural logarithm of a normal, positive number: the series of atanh about the nearest
 * power of two. */
INLINE floats logarithms(floats x)
{
    const int32_t root_half = 0x3f3504f3;
    const ints exponent = ((ints)x - root_half) >> 23;
    const floats mantissa = (floats)((ints)x - exponent * (1 << 23));
    const floats s = (mantissa - 1.0F) / (mantissa + 1.0F);
    const floats s2 = s * s;
    return to_floats(exponent) * LN_2 +
           s * (2.0F + s2 * (2.0F / 3 + s2 * (2.0F / 5 + s2 * (2.0F / 7))));
}

/* For a normal result. The error is under 4e-6 of it. */
INLINE floats exponentials(floats power)
{
    const floats twos = round_floats(power * (1 / LN_2));
    const floats x = power - twos * LN_2, x2 = x * x;
    const floats series =
        (1.0F + x) + x2 * ((1.0F / 2 + x * (1.0F / 6)) + x2 * (1.0F / 24 + x * (1.0F / 120)));
    return (floats)((uints)series + ((uints)to_ints(twos) << 23));
}

/* sRGB to linear light, within 0.003. */
INLINE floats linear_light(floats srgb)
{
    return srgb * srgb * (0.73F + 0.27F * srgb);
}

/* Wellons's "lowbias32" integer hash. */
INLINE uints hashes(uints x)
{
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

/* The top 24 bits as a share, from 0 to under 1. */
INLINE floats shares_of(uints bits)
{
    return to_floats((ints)(bits >> 8)) * 0x1p-24F;
}

/* Byte 0 to 3 of each texel, from 0 to 1. */
INLINE floats texel_channels(uints texels, int channel)
{
    return to_floats((ints)((texels >> (8 * channel)) & 255U)) * (1.0F / 255);
}

/* As colour_channel(). */
INLINE floats lineage_channels(uints colours, int channel)
{
    return to_floats((ints)((colours >> (COLOUR_BITS * channel)) & COLOUR_FULL)) *
           (1.0F / COLOUR_FULL);
}

INLINE uints texels_of(const floats channels[4])
{
    uints texels = {0};
    UNROLLED
    for (int channel = 0; channel < 4; channel++)
        texels |= (uints)to_ints(within(channels[channel], 0, 1) * 255.0F + 0.5F) << (8 * channel);
    return texels;
}

INLINE uints gather_words(const uint32_t *words, uints at)
{
    uints gathered = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) gathered[lane] = words[at[lane]];
    return gathered;
}

INLINE floats gather_floats(const float *values, uints at)
{
    floats gathered = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) gathered[lane] = values[at[lane]];
    return gathered;
}

/* From a column of words that runs beside 16-byte records, at places as gather_quads() takes them
 * for those. */
INLINE uints gather_beside(const void *column, const uint32_t at[LANES])
{
    uints gathered = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t word;
        memcpy(&word, (const char *)column + at[lane], sizeof word);
        gathered[lane] = word;
    }
    return gathered;
}

/* From an image whose side is a power of two, at coordinates given as angles. */
INLINE uints texels_at(const uint32_t *image, uint32_t side, uints u, uints v)
{
    const int bits = __builtin_ctz(side);
    return gather_words(image, (v >> (32 - bits) << bits) + (u >> (32 - bits)));
}

/* Reads the 16-byte record that each lane names; out[k] holds every lane's k-th word. */
INLINE void gather_records(floats out[4], const void *records, const uint32_t indices[LANES])
{
    uint32_t at[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) at[lane] = indices[lane] * 4;
    gather_quads(out, records, at);
}

/* The same for a vector of records in a row. */
INLINE void load_records(floats out[4], const void *first)
{
    gather_spaced_quads(out, first, 4);
}

/* Starts fetching `count` items in a row, which need not lie within the array. */
#define prefetch_items(array, first, count)                                                        \
    prefetch_bytes((uintptr_t)(array) + (size_t)(first) * sizeof *(array),                         \
                   (count) * sizeof *(array))

INLINE void prefetch_bytes(uintptr_t first, size_t count)
{
    UNROLLED
    for (size_t byte = 0; byte < count; byte += CACHE_LINE_BYTES)
        prefetch_item((const char *)first, byte);
}

/* The inverse of gather_spaced_quads(). */
INLINE void store_records(void *first, uint32_t stride, const floats words[4])
{
    uint32_t at[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) at[lane] = lane * stride;
    scatter_quads(first, at, words);
}

#endif
