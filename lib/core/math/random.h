/* Keyed random numbers: each is a pure function of seed, purpose, object and counter. */
#ifndef BPT_CORE_MATH_RANDOM_H
#define BPT_CORE_MATH_RANDOM_H

#include <stdint.h>

/* The numbers are part of the physics: add new purposes at the end. */
typedef enum random_purpose {
    RANDOM_NEXT_SEED,
    RANDOM_PAINTING,
    RANDOM_RIPPLES,
    RANDOM_LATTICE,
    RANDOM_SPIN,
    RANDOM_STAR_COUNT,
    RANDOM_STAR_MASS,
    RANDOM_STAR_HOST,
    RANDOM_INFALL,
    RANDOM_SCATTER,
    RANDOM_KEEP,
    RANDOM_PULSAR,
    RANDOM_TINY_STARS,
    RANDOM_ERUPTION,
    RANDOM_BANG,
    RANDOM_PULSECORE,
    RANDOM_GALAXY
} random_purpose;

typedef struct random_key {
    uint64_t bits;
} random_key;

/* The finaliser of SplitMix64 (Steele, Lea & Flood 2014, with Stafford's constants). */
static inline uint64_t random_mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static inline uint64_t random_bits(random_key key, uint64_t counter)
{
    return random_mix(key.bits + (counter + 1) * UINT64_C(0x9e3779b97f4a7c15));
}

static inline random_key random_key_for(uint64_t seed, random_purpose purpose)
{
    return (random_key){random_bits((random_key){random_mix(seed)}, (uint64_t)purpose)};
}

/* A stream of its own for one object. */
static inline random_key random_key_of(random_key key, uint64_t object)
{
    return (random_key){random_bits(key, object)};
}

/* Uniform in [0, 1). */
static inline double random_unit(random_key key, uint64_t counter)
{
    return (double)(int64_t)(random_bits(key, counter) >> 11) * 0x1p-53;
}

#endif
