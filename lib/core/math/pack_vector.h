/* Packing the chosen lanes of vectors together, in their order. */
#ifndef BPT_CORE_MATH_PACK_VECTOR_H
#define BPT_CORE_MATH_PACK_VECTOR_H

#include "core/math/vector.h"

#if LANES == 8
/* For each choice of eight lanes, their numbers in turn, four bits each. */
#define CHOSEN_BEFORE(bits, lane) __builtin_popcount((bits) & ((1 << (lane)) - 1))
#define PACKED_LANE(bits, lane) (((bits) >> (lane)&1U) * (lane) << 4 * CHOSEN_BEFORE(bits, lane))
#define PACKING(bits)                                                                              \
    (PACKED_LANE(bits, 1) | PACKED_LANE(bits, 2) | PACKED_LANE(bits, 3) | PACKED_LANE(bits, 4) |   \
     PACKED_LANE(bits, 5) | PACKED_LANE(bits, 6) | PACKED_LANE(bits, 7))
#define PACKINGS_4(bits) PACKING(bits), PACKING(bits + 1), PACKING(bits + 2), PACKING(bits + 3)
#define PACKINGS_16(bits)                                                                          \
    PACKINGS_4(bits), PACKINGS_4(bits + 4), PACKINGS_4(bits + 8), PACKINGS_4(bits + 12)
#define PACKINGS_64(bits)                                                                          \
    PACKINGS_16(bits), PACKINGS_16(bits + 16), PACKINGS_16(bits + 32), PACKINGS_16(bits + 48)
static const uint32_t PACKINGS[256] = {PACKINGS_64(0), PACKINGS_64(64), PACKINGS_64(128),
                                       PACKINGS_64(192)};
#endif

/* Copies the 32-bit items of `from` whose bits are set in `chosen`. It may write a whole vector. */
INLINE void pack_lanes(void *to, const void *from, uint32_t chosen)
{
#if LANES == 16
    _mm512_storeu_si512(to,
                        _mm512_maskz_compress_epi32((__mmask16)chosen, _mm512_loadu_si512(from)));
#elif LANES == 8
    const uints order = (PACKINGS[chosen] + (uints){0}) >> (4 * (uints)LANE_NUMBERS);
    _mm256_storeu_si256(to, _mm256_permutevar8x32_epi32(_mm256_loadu_si256(from), (__m256i)order));
#else
    size_t count = 0;
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        memmove((char *)to + count * sizeof(uint32_t), (const char *)from + lane * sizeof(uint32_t),
                sizeof(uint32_t));
        count += chosen >> lane & 1;
    }
#endif
}

INLINE uint32_t count_lanes(ints mask)
{
    return (uint32_t)__builtin_popcount(lane_bits(mask));
}

/* Writes the true lanes' values to a list, and counts them. */
INLINE uint32_t list_values(uint32_t *list, uints values, ints mask)
{
    pack_lanes(list, &values, lane_bits(mask));
    return count_lanes(mask);
}

/* The same for where each true lane's record lies, in words, as gather_quads() takes it. */
INLINE uint32_t list_lanes(uint32_t *list, uint32_t first, uint32_t words, ints mask)
{
    return list_values(list, (first + (uints)LANE_NUMBERS) * words, mask);
}

#endif
