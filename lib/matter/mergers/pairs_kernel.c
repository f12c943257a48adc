/* The search for pairs within a band.
 *
 * Of the bodies near enough round the ring, few are also near along the tube and bound. So each
 * gets a signature: its place and momentum in four bytes, coarse and wrapped. A vector of
 * neighbours sweeps ahead in step, and only those whose signatures are close are tested in full. */
#include "core/math/skin_vector.h"
#include "matter/mergers/pairs.h"

typedef uint8_t bytes __attribute__((vector_size(4 * LANES)));

/* A sweep takes this many steps between branches, and keeps a bit for each lane of each. */
enum { STEPS = LANES == 16 ? 4 : 8 };

/* The reach, and a usual body's share of the escape speed, are a few steps of their bytes. */
static const float STEPS_A_REACH = 7, STEPS_A_SPEED = 7;
static const float MOST_SPEED_STEPS = 0x1p15F, LEAST_SPEED = 1e-15F, ROUNDING_STEPS = 1.01F;
enum { ANY_BYTE = UINT8_MAX, SLOTS_AHEAD = 256 };

typedef struct scales {
    uint32_t ring_shift, tube_shift;
    float speed_steps;
} scales;

#ifdef __SSE2__
#if LANES == 4
typedef __m128i packed;
#elif LANES == 8
typedef __m256i packed;
#else
typedef __m512i packed;
#endif

INLINE bytes max_bytes(bytes a, bytes b)
{
    return (bytes)X86(max_epu8)((packed)a, (packed)b);
}

INLINE bytes add_saturating(bytes a, bytes b)
{
    return (bytes)X86(adds_epu8)((packed)a, (packed)b);
}
#else
INLINE bytes max_bytes(bytes a, bytes b)
{
    return a ^ ((a ^ b) & (bytes)(a < b));
}

INLINE bytes add_saturating(bytes a, bytes b)
{
    return (a + b) | (bytes)(a + b < a);
}
#endif

/* How far round the ring a partner may be. It is at most one radius nearer the axis. */
INLINE uints ring_reaches(const pair_search *search, floats axis)
{
    const floats nearest = max_floats(axis - search->radius, splat(search->throat));
    return (uints)to_ints(
        min_floats(REACH_MARGIN * search->radius_steps / nearest, splat(MOST_REACH)));
}

INLINE uint32_t shift_for(uint32_t reach)
{
    return min_u32(
        31 - (uint32_t)__builtin_clz((uint32_t)((float)reach / STEPS_A_REACH * 1.5F) | 1), 24);
}

INLINE scales scales_for(const pair_search *search, uint32_t band)
{
    const uint32_t *edge = search->grid->band_edge + band;
    const uints middle = (uints){0} + edge[0] + (edge[1] - edge[0]) / 2;
    const floats axis = axis_distances(skin_floats_of(&search->grid->skin), middle);
    const float speed = __builtin_sqrtf(search->binding * search->usual_mass);
    return (scales){shift_for(ring_reaches(search, axis)[0]), shift_for(search->tube_reach),
                    STEPS_A_SPEED / (speed + LEAST_SPEED)};
}

/* The bytes of two values within `steps` of each other differ by this much at most. */
INLINE uints byte_tolerances(floats steps)
{
    return (uints)to_ints(min_floats(steps + ROUNDING_STEPS, splat(ANY_BYTE)));
}

INLINE uints speed_bytes(floats steps)
{
    return (uints)to_ints(
               max_floats(min_floats(steps, splat(MOST_SPEED_STEPS)), splat(-MOST_SPEED_STEPS))) &
           ANY_BYTE;
}

/* The escape speed of a pair is at most the sum of each one's own. So a signature holds the upper
 * end of an interval of momenta, whose width is its tolerance, and a pair's must overlap. */
static void sign_band(const pair_search *search, uint32_t band, scales scale)
{
    const pair_search own = *search;
    const slot_range slots = particles_band(own.bodies, own.grid, band);
    const band_lists lists = band_lists_of(own.bodies, band);
    const particle_columns at = own.bodies->at;
    const skin_floats shape = skin_floats_of(&own.grid->skin);
    for (size_t slot = slots.begin; slot < slots.end; slot += LANES) {
        const uints ring = load_uints(at.ring + slot), tube = load_uints(at.tube + slot);
        const floats axis = axis_distances(shape, tube);
        prefetch_motions(&at, slot + SLOTS_AHEAD);
        const uints last_ring = ring + ring_reaches(&own, axis);
        store_floats(lists.axis + slot, axis);
        store_uints(lists.last_rings + slot, last_ring | (uints)(last_ring < ring) | own.in_bucket);

        const uints spread = byte_tolerances(
            sqrt_floats(load_floats(at.mass + slot) * own.binding) * scale.speed_steps);
        const bytes spreads = (bytes)(spread | spread << 8);
        const uints signature =
            speed_bytes(load_floats(at.p_ring + slot) * scale.speed_steps) |
            speed_bytes(load_floats(at.p_tube + slot) * scale.speed_steps) << 8 |
            (ring >> scale.ring_shift & ANY_BYTE) << 16 | tube >> scale.tube_shift << 24;
        store_uints(lists.signatures + slot, (uints)((bytes)signature + spreads));
        store_uints(lists.tolerances + slot, (uints)add_saturating(spreads, spreads));
    }
}

/* What a vector of bodies asks of a partner's signature: to be from `least` to `span` above it. */
typedef struct wanted {
    bytes least, span;
} wanted;

INLINE wanted wanted_by(const band_lists *lists, const uint32_t *ring, size_t first, scales scale,
                        uint32_t tube_steps)
{
    const uints ahead =
        (load_uints(lists->last_rings + first) - load_uints(ring + first)) >> scale.ring_shift;
    const uints ring_steps =
        (uints)select_ints(ahead < ANY_BYTE, (ints)ahead + 1, (ints){0} + ANY_BYTE);
    const bytes places = (bytes)(ring_steps << 16 | tube_steps << 24);
    const bytes speeds = (bytes)load_uints(lists->tolerances + first);
    return (wanted){(bytes)load_uints(lists->signatures + first) - speeds - places,
                    add_saturating(places, places) | speeds};
}

/* Bit step * LANES + lane is set where that lane's body may merge with slot + step + lane. */
INLINE uint64_t sweep(const band_lists *lists, wanted asked, size_t slot)
{
    uint64_t close = 0;
    UNROLLED
    for (size_t step = 0; step < STEPS; step++) {
        const bytes above = (bytes)load_uints(lists->signatures + slot + step) - asked.least;
        const bytes span =
            add_saturating((bytes)load_uints(lists->tolerances + slot + step), asked.span);
        close |= (uint64_t)lane_bits((ints)max_bytes(above, span) == (ints)span) << (step * LANES);
    }
    return close;
}

/* Finds the first partner of each of a vector of bodies, and returns a bit for each that has one.
 */
INLINE uint32_t find_partners(const pair_search *search, const band_lists *lists, wanted asked,
                              uint32_t first, uint32_t end, uint32_t partners[LANES])
{
    const uint32_t *ring = search->bodies->at.ring;
    const uints last_ring = load_uints(lists->last_rings + first);
    uint32_t found = 0,
             open = lane_bits(load_floats(search->bodies->at.mass + first) < search->mass_limit);
    for (uint32_t slot = first + 1; open && slot <= first + MOST_CANDIDATES; slot += STEPS) {
        for (uint64_t close = sweep(lists, asked, slot); close; close &= close - 1) {
            const uint32_t bit = (uint32_t)__builtin_ctzll(close), lane = bit % LANES;
            const slot_pair pair = {first + lane, slot + bit / LANES + lane};
            if (pair.other >= end || found >> lane & 1 ||
                !can_merge(search, pair, lists->axis[pair.one], lists->axis[pair.other]))
                continue;
            partners[lane] = pair.other;
            found |= 1U << lane;
        }
        if (slot + STEPS >= end) break;
        open &= ~found & lane_bits((load_uints(ring + slot + STEPS) <= last_ring) &
                                   lanes_before(slot + STEPS, end));
    }
    return found;
}

/* The band's own slots end in a whole group, so this reads no others. */
static void list_edges(const pair_search *search, uint32_t band)
{
    const slot_range slots = particles_band(search->bodies, search->grid, band);
    const band_lists lists = band_lists_of(search->bodies, band);
    const uint32_t *edge = search->grid->band_edge + band, reach = search->tube_reach;
    const uint32_t bottom = edge[0], top = edge[1], *tubes = search->bodies->at.tube;
    uint32_t lows = 0, highs = 0;
    for (uint32_t first = slots.begin; first < slots.end; first += 64) {
        uint64_t low = 0, high = 0;
        for (uint32_t slot = first; slot < min_u32(first + 64, slots.end); slot += LANES) {
            const uints tube = load_uints(tubes + slot);
            const ints free = (load_floats(lists.axis + slot) > 0) & lanes_before(slot, slots.end);
            const ints at_seam = load_uints(lists.last_rings + slot) == UINT32_MAX;
            low |= (uint64_t)lane_bits(free & (tube - bottom <= reach)) << (slot - first);
            high |= (uint64_t)lane_bits(free & (at_seam | (top - tube <= reach))) << (slot - first);
        }
        for (; low; low &= low - 1)
            lists.low[slots.begin + lows++] = first + (uint32_t)__builtin_ctzll(low);
        for (; high; high &= high - 1)
            lists.high[slots.begin + highs++] = first + (uint32_t)__builtin_ctzll(high);
    }
    search->bodies->traffic[band].lows = lows;
    search->bodies->traffic[band].highs = highs;
}

void KERNEL(find_pairs)(const pair_search *search, uint32_t band)
{
    const slot_range slots = particles_band(search->bodies, search->grid, band);
    const band_lists lists = band_lists_of(search->bodies, band);
    const scales scale = scales_for(search, band);
    const uint32_t tube_steps = min_u32((search->tube_reach >> scale.tube_shift) + 1, ANY_BYTE);
    slot_pair *pairs = search->bodies->pairs + slots.begin;
    uint32_t count = 0;
    sign_band(search, band, scale);

    for (uint32_t first = slots.begin; first < slots.end; first += LANES) {
        const wanted asked = wanted_by(&lists, search->bodies->at.ring, first, scale, tube_steps);
        uint32_t partners[LANES];
        for (uint32_t found = find_partners(search, &lists, asked, first, slots.end, partners);
             found; found &= found - 1) {
            const uint32_t lane = (uint32_t)__builtin_ctz(found);
            const slot_pair pair = {first + lane, partners[lane]};
            if (claim_pair(&lists.axis[pair.one], &lists.axis[pair.other])) pairs[count++] = pair;
        }
    }
    search->bodies->traffic[band].inner_pairs = count;
    list_edges(search, band);
}
