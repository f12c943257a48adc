/* Vectors of the native width, for kernels. Every operation gives the same bits in each lane
 * at any width. */
#ifndef BPT_CORE_MATH_VECTOR_H
#define BPT_CORE_MATH_VECTOR_H

#include "core/math/exact.h"
#include "core/math/kernel.h"

#include <stdbool.h>
#include <string.h>

#ifdef __SSE2__
#include <immintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

/* EACH_QUAD lists make(first lane, ...) for each group of four lanes. */
#if LANES == 16
#define EACH_QUAD(make, ...)                                                                       \
    make(0, __VA_ARGS__), make(4, __VA_ARGS__), make(8, __VA_ARGS__), make(12, __VA_ARGS__)
#define X86(operation) _mm512_##operation
#elif LANES == 8
#define EACH_QUAD(make, ...) make(0, __VA_ARGS__), make(4, __VA_ARGS__)
#define X86(operation) _mm256_##operation
#else
#define EACH_QUAD(make, ...) make(0, __VA_ARGS__)
#define X86(operation) _mm_##operation
#endif

#define QUAD_LANE(first, i) ((first) + ((i) < 4 ? (i) : (i)-4 + LANES))
#define QUAD_LANES(first, i, j, k, l)                                                              \
    QUAD_LANE(first, i), QUAD_LANE(first, j), QUAD_LANE(first, k), QUAD_LANE(first, l)
#define LANE_NUMBERS ((ints){EACH_QUAD(QUAD_LANES, 0, 1, 2, 3)})
/* The same shuffle of a and b in each group of four lanes; 0 to 3 pick from a, 4 to 7 from b. */
#define SHUFFLE_QUADS(a, b, i, j, k, l)                                                            \
    __builtin_shufflevector(a, b, EACH_QUAD(QUAD_LANES, i, j, k, l))

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES))); /* Also masks: -1 is true. */
typedef uint32_t uints __attribute__((vector_size(4 * LANES)));
typedef float quad __attribute__((vector_size(16)));

/* Loads and stores take any alignment. */
#define DEFINE_MOVES(vector, scalar)                                                               \
    INLINE vector load_##vector(const scalar *from)                                                \
    {                                                                                              \
        typedef vector unaligned __attribute__((aligned(4)));                                      \
        return *(const unaligned *)from;                                                           \
    }                                                                                              \
    INLINE void store_##vector(scalar to[], vector value)                                          \
    {                                                                                              \
        typedef vector unaligned __attribute__((aligned(4)));                                      \
        *(unaligned *)to = value;                                                                  \
    }

DEFINE_MOVES(floats, float)
DEFINE_MOVES(ints, int32_t)
DEFINE_MOVES(uints, uint32_t)
DEFINE_MOVES(quad, float)

INLINE floats splat(float value)
{
    return value - (floats){0};
}

INLINE floats to_floats(ints value)
{
    return __builtin_convertvector(value, floats);
}

/* Truncates. Every lane must fit an int32_t: targets differ on those that do not. */
INLINE ints to_ints(floats value)
{
    return __builtin_convertvector(value, ints);
}

INLINE ints select_ints(ints mask, ints yes, ints no)
{
    return (mask & yes) | (~mask & no);
}

INLINE floats select_floats(ints mask, floats yes, floats no)
{
    return (floats)select_ints(mask, (ints)yes, (ints)no);
}

/* Zero where the mask is false. */
INLINE floats mask_floats(ints mask, floats value)
{
    return (floats)(mask & (ints)value);
}

INLINE floats abs_floats(floats value)
{
    return (floats)((ints)value & INT32_MAX);
}

/* To the nearest whole number, below 2^22. */
INLINE floats round_floats(floats value)
{
    return (value + 0x1.8p23F) - 0x1.8p23F;
}

#ifdef __SSE2__
INLINE floats min_floats(floats a, floats b)
{
    return X86(min_ps)(a, b);
}

INLINE floats max_floats(floats a, floats b)
{
    return X86(max_ps)(a, b);
}

INLINE floats sqrt_floats(floats value)
{
    return X86(sqrt_ps)(value);
}

/* One bit for each lane, the first lane lowest. */
INLINE uint32_t lane_bits(ints mask)
{
#if LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#else
    return (uint32_t)X86(movemask_ps)((floats)mask);
#endif
}
#else
INLINE floats min_floats(floats a, floats b)
{
    return select_floats(a < b, a, b);
}

INLINE floats max_floats(floats a, floats b)
{
    return select_floats(a > b, a, b);
}

INLINE floats sqrt_floats(floats value)
{
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) value[lane] = __builtin_sqrtf(value[lane]);
    return value;
}

INLINE uint32_t lane_bits(ints mask)
{
    const ints bits = mask & (ints){1, 2, 4, 8};
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}
#endif

INLINE bool any(ints mask)
{
    return lane_bits(mask) != 0;
}

INLINE uint32_t sum_lanes(uints counts)
{
    uint32_t total = 0;
    for (int lane = 0; lane < LANES; lane++) total += counts[lane];
    return total;
}

/* Of values that are not negative. */
INLINE float greatest_lane(floats values)
{
    float greatest = 0;
    for (int lane = 0; lane < LANES; lane++)
        greatest = values[lane] > greatest ? values[lane] : greatest;
    return greatest;
}

/* Runs the next statement once for each true lane, in order. */
#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (uint32_t left_ = lane_bits(mask), lane;                                                   \
         left_ && ((lane) = (uint32_t)__builtin_ctz(left_), true); left_ &= left_ - 1)

/* True in the lanes whose item, counted from `first`, comes before `end`. */
INLINE ints lanes_before(uint32_t first, uint32_t end)
{
    return LANE_NUMBERS < (int32_t)(end - first);
}

/* Transposes each 4 by 4 block of four vectors. */
INLINE void transpose_quads(floats v[4])
{
    const floats low01 = SHUFFLE_QUADS(v[0], v[1], 0, 4, 1, 5);
    const floats high01 = SHUFFLE_QUADS(v[0], v[1], 2, 6, 3, 7);
    const floats low23 = SHUFFLE_QUADS(v[2], v[3], 0, 4, 1, 5);
    const floats high23 = SHUFFLE_QUADS(v[2], v[3], 2, 6, 3, 7);
    v[0] = SHUFFLE_QUADS(low01, low23, 0, 1, 4, 5);
    v[1] = SHUFFLE_QUADS(low01, low23, 2, 3, 6, 7);
    v[2] = SHUFFLE_QUADS(high01, high23, 0, 1, 4, 5);
    v[3] = SHUFFLE_QUADS(high01, high23, 2, 3, 6, 7);
}

/* The four floats at base + unit * at[0], then those at base + unit * at[4], and so on. */
INLINE floats load_spread_quads(const float *base, const uint32_t *at, size_t unit)
{
#if LANES == 16
    floats quads = _mm512_castps128_ps512(load_quad(base + unit * at[0]));
    quads = _mm512_insertf32x4(quads, load_quad(base + unit * at[4]), 1);
    quads = _mm512_insertf32x4(quads, load_quad(base + unit * at[8]), 2);
    return _mm512_insertf32x4(quads, load_quad(base + unit * at[12]), 3);
#elif LANES == 8
    return _mm256_loadu2_m128(base + unit * at[4], base + unit * at[0]);
#else
    return load_quad(base + unit * at[0]);
#endif
}

INLINE floats load_quads(const float *base, const uint32_t *at)
{
    return load_spread_quads(base, at, 1);
}

/* The inverse. */
INLINE void store_quads(float *base, const uint32_t *at, floats quads)
{
#if LANES == 16
    store_quad(base + at[0], _mm512_castps512_ps128(quads));
    store_quad(base + at[4], _mm512_extractf32x4_ps(quads, 1));
    store_quad(base + at[8], _mm512_extractf32x4_ps(quads, 2));
    store_quad(base + at[12], _mm512_extractf32x4_ps(quads, 3));
#elif LANES == 8
    _mm256_storeu2_m128(base + at[4], base + at[0], quads);
#else
    store_quad(base + at[0], quads);
#endif
}

/* Reads four floats for each lane, from base + at[lane]; out[k] holds every lane's k-th. */
INLINE void gather_quads(floats out[4], const float *base, const uint32_t at[LANES])
{
    UNROLLED
    for (int k = 0; k < 4; k++) out[k] = load_quads(base, at + k);
    transpose_quads(out);
}

/* Lanes 4 * index to 4 * index + 3. */
INLINE quad quad_of(floats value, size_t index)
{
#if LANES == 16
    if (index == 3) return __builtin_shufflevector(value, value, 12, 13, 14, 15);
    if (index == 2) return __builtin_shufflevector(value, value, 8, 9, 10, 11);
#endif
#if LANES >= 8
    if (index == 1) return __builtin_shufflevector(value, value, 4, 5, 6, 7);
#endif
    (void)index;
    return __builtin_shufflevector(value, value, 0, 1, 2, 3);
}

/* The first lane of every quad, then the second of every quad, and so on. */
#define DEALT_LANE(lane) (4 * ((lane) % (LANES / 4)) + (lane) / (LANES / 4))
#define DEALT_LANES(first, unused)                                                                 \
    DEALT_LANE(first), DEALT_LANE((first) + 1), DEALT_LANE((first) + 2), DEALT_LANE((first) + 3)
INLINE floats quads_dealt(floats value)
{
    return __builtin_shufflevector(value, value, EACH_QUAD(DEALT_LANES, 0));
}

/* The inverse of gather_quads: writes each lane's four floats to base + at[lane]. The places must
 * not overlap. */
INLINE void scatter_quads(float *base, const uint32_t at[LANES], const floats in[4])
{
    floats quads[4] = {in[0], in[1], in[2], in[3]};
    transpose_quads(quads);
    UNROLLED
    for (int k = 0; k < 4; k++) store_quads(base, at + k, quads[k]);
}

/* Defines a shuffle of a and b, whose lanes are numbered end to end. The first four lanes of the
 * result are given, and each next four come from `stride` times four lanes further on. */
#define STRIDING(first, stride, i, j, k, l)                                                        \
    (first) * (stride) + (i), (first) * (stride) + (j), (first) * (stride) + (k),                  \
        (first) * (stride) + (l)
#define DEFINE_SHUFFLE(name, lanes, ...)                                                           \
    INLINE floats name(floats a, floats b)                                                         \
    {                                                                                              \
        return __builtin_shufflevector(a, b, EACH_QUAD(lanes, __VA_ARGS__));                       \
    }
#define WOVEN(first, from)                                                                         \
    (from) + (first) / 2, (from) + (first) / 2 + LANES, (from) + (first) / 2 + 1,                  \
        (from) + (first) / 2 + 1 + LANES

DEFINE_SHUFFLE(even_lanes, STRIDING, 2, 0, 2, 4, 6)
DEFINE_SHUFFLE(odd_lanes, STRIDING, 2, 1, 3, 5, 7)
DEFINE_SHUFFLE(first_halves_woven, WOVEN, 0)
DEFINE_SHUFFLE(second_halves_woven, WOVEN, LANES / 2)

/* Stores a[0], b[0], a[1], b[1] and so on. */
INLINE void store_pairs(float *to, floats a, floats b)
{
    store_floats(to, first_halves_woven(a, b));
    store_floats(to + LANES, second_halves_woven(a, b));
}

/* gather_quads from places a fixed number of floats apart. */
INLINE void gather_spaced_quads(floats out[4], const float *base, uint32_t spacing)
{
    uint32_t at[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) at[lane] = lane * spacing;
    gather_quads(out, base, at);
}

/* A sum that is the same at any width: item i always joins partial sum i mod MAX_LANES.
 * Loop over groups of MAX_LANES items, and inside that over the SUM_PARTS vectors of a group. */
enum { SUM_PARTS = MAX_LANES / LANES };
typedef struct lane_sum {
    floats part[SUM_PARTS];
} lane_sum;

/* Adds the upper half to the lower, again and again. */
INLINE float lane_sum_total(lane_sum sum)
{
#if LANES == 4
    const quad half = (sum.part[0] + sum.part[2]) + (sum.part[1] + sum.part[3]);
#else
#if LANES == 16
    const __m256 eight =
        _mm512_castps512_ps256(sum.part[0]) + _mm512_extractf32x8_ps(sum.part[0], 1);
#else
    const floats eight = sum.part[0] + sum.part[1];
#endif
    const quad half = _mm256_castps256_ps128(eight) + _mm256_extractf128_ps(eight, 1);
#endif
    const quad pairs = half + __builtin_shufflevector(half, half, 2, 3, 0, 1);
    return pairs[0] + pairs[1];
}

#endif
