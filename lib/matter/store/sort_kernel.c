/* A sort's passes over one band.
 *
 * A member's four values move as one quad. The quads of four neighbouring slots lie one in each
 * column of the new group, where those slots' values belong, so a transposition in place ends it.
 */
#include "core/math/vector.h"
#include "matter/store/sort.h"

enum { BLOCK = 256, SLOTS_AHEAD = 32 };

#define FOUR_AT_A_TIME _Pragma("GCC unroll 4")

/* The top bit of a new slot that stands for none: the old one is vacant, or its member has left. */
#define NOWHERE 0x80000000U

void KERNEL(find_leavers)(const particles *particles, const cloud_grid *grid, uint32_t band)
{
    const slot_range slots = particles_band(particles, grid, band);
    const uint32_t edge = grid->band_edge[band], height = grid->band_edge[band + 1] - edge;
    const uint32_t *tube = particles->at.tube, *member = particles->at.member;
    uint32_t *leavers = particles->scratch.slots + slots.begin;
    uint32_t leaving = 0;
    ints living = {0};
    /* Branching once for 64 slots saves most of the guesses. */
    for (uint32_t first = slots.begin; first < slots.end; first += 64) {
        uint64_t left = 0;
        for (uint32_t slot = first; slot < min_u32(first + 64, slots.end); slot += LANES) {
            const ints present =
                (load_uints(member + slot) != VACANT) & lanes_before(slot, slots.end);
            living -= present;
            prefetch_item(member, slot + 2 * BLOCK);
            prefetch_item(tube, slot + 2 * BLOCK);
            left |= (uint64_t)lane_bits(present & (load_uints(tube + slot) - edge >= height))
                    << (slot - first);
        }
        for (; left; left &= left - 1) leavers[leaving++] = first + (uint32_t)__builtin_ctzll(left);
    }
    particles->traffic[band] = (band_traffic){
        .before = slots, .leaving = leaving, .staying = sum_lanes((uints)living) - leaving};
}

/* ---- Moving a group of columns ---- */

typedef struct transfer {
    column_group from, to;
    uint32_t bin; /* A slot of the band's own past all others, for what goes nowhere. */
} transfer;

INLINE transfer transfer_of(const particles *particles, const cloud_grid *grid, group_role role,
                            uint32_t band)
{
    return (transfer){particles->groups[role], particles->groups[GROUP_SCRATCH],
                      whole_vectors(particles->capacity) + (grid->side + band) * MAX_LANES};
}

INLINE float *column_of(column_group group, size_t column)
{
    return (float *)group.words + column * group.stride;
}

INLINE float *quad_for(column_group group, uint32_t slot)
{
    return column_of(group, slot % 4) + (slot - slot % 4);
}

/* Sends `count` slots from `first` on to their new ones. */
INLINE void send_run(transfer job, const uint32_t *new_slots, uint32_t first, uint32_t count)
{
    uint32_t at[BLOCK];
    for (uint32_t i = 0; i < count; i += LANES) {
        const ints given = (ints)load_uints(new_slots + i);
        const uints slot = (uints)select_ints((given >= 0) & lanes_before(i, count), given,
                                              (ints){0} + (int32_t)job.bin);
        store_uints(at + i, (slot & 3) * job.to.stride + (slot & ~3U));
    }
    for (size_t i = 0; i < count; i += LANES) {
        floats values[4];
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            values[k] = load_floats(column_of(job.from, k) + first + i);
            prefetch_item(column_of(job.from, k), first + i + BLOCK);
        }
        scatter_quads(column_of(job.to, 0), at + i, values);
    }
}

INLINE void send_one(transfer job, slot_pair way)
{
    UNROLLED
    for (size_t k = 0; k < 4; k++)
        memcpy(quad_for(job.to, way.other) + k, column_of(job.from, k) + way.one, sizeof(float));
}

/* Pads the band with vacant slots, and turns its quads into columns. */
INLINE void finish_band(column_group group, slot_range slots, const uint32_t vacant[4])
{
    for (uint32_t slot = slots.end; slot < whole_vectors(slots.end); slot++)
        memcpy(quad_for(group, slot), vacant, sizeof(quad));
    for (size_t slot = slots.begin; slot < whole_vectors(slots.end); slot += LANES) {
        floats values[4];
        UNROLLED
        for (size_t k = 0; k < 4; k++) values[k] = load_floats(column_of(group, k) + slot);
        transpose_quads(values);
        UNROLLED
        for (size_t k = 0; k < 4; k++) store_floats(column_of(group, k) + slot, values[k]);
    }
}

/* ---- Finding the new slots ---- */

/* Notes each slot's bucket in `new_slots`, and counts them. The bucket after the last is nowhere.
 */
INLINE void count_buckets(sort_order set, const cloud_grid *grid, uint32_t band, uint32_t *buckets)
{
    const particle_columns at = set.particles->at;
    const slot_range slots = set.particles->traffic[band].before;
    const uint32_t edge = grid->band_edge[band], height = grid->band_edge[band + 1] - edge;
    for (uint32_t first = slots.begin; first < slots.end; first += BLOCK) {
        const size_t count = min_u32(BLOCK, slots.end - first);
        uint32_t keys[BLOCK];
        for (size_t i = 0; i < count; i += LANES) {
            const ints stays = (load_uints(at.member + first + i) != VACANT) &
                               (load_uints(at.tube + first + i) - edge < height);
            const uints bucket = load_uints(at.ring + first + i) >> (32 - set.bits);
            store_ints((int32_t *)keys + i,
                       select_ints(stays, (ints)bucket, (ints){0} + (1 << set.bits)));
            prefetch_item(at.ring, first + i + BLOCK);
        }
        FOUR_AT_A_TIME
        for (size_t i = 0; i < count; i++) buckets[keys[i]]++;
        memcpy(set.particles->new_slots + first, keys, count * sizeof *keys);
    }
}

/* Turns each count into the bucket's first slot. */
INLINE void place_buckets(uint32_t *buckets, size_t count, uint32_t first_slot)
{
    typedef uint32_t four __attribute__((vector_size(16), aligned(4)));
    const four zero = {0};
    four before = zero + first_slot;
    for (size_t i = 0; i < count; i += 4) {
        const four own = *(const four *)(buckets + i);
        four sums = own + __builtin_shufflevector(zero, own, 0, 4, 5, 6);
        sums += __builtin_shufflevector(zero, sums, 0, 1, 4, 5);
        *(four *)(buckets + i) = before + sums - own;
        before += __builtin_shufflevector(sums, sums, 3, 3, 3, 3);
    }
    buckets[count] = NOWHERE;
}

void KERNEL(sort_motions)(sort_order set, const cloud_grid *grid, uint32_t band, uint32_t worker)
{
    const particles *particles = set.particles;
    const band_traffic traffic = particles->traffic[band];
    const transfer job = transfer_of(particles, grid, GROUP_MOTIONS, band);
    const uint32_t *ring = particles->at.ring, shift = 32 - set.bits;
    slot_pair *arrivals = particles->pairs + traffic.first_arrival;
    uint32_t *buckets = particles->buckets + grid_bucket_count(grid) * worker;
    uint32_t *cloud_start = particles->cloud_start + (size_t)band * (grid->side + 1);

    memset(buckets, 0, sizeof *buckets << set.bits);
    count_buckets(set, grid, band, buckets);
    for (uint32_t i = 0; i < traffic.arriving; i++) buckets[ring[arrivals[i].one] >> shift]++;
    place_buckets(buckets, (size_t)1 << set.bits, traffic.after.begin);
    for (uint32_t cloud = 0; cloud < grid->side; cloud++)
        cloud_start[cloud] = buckets[cloud << (set.bits - grid->side_bits)];
    cloud_start[grid->side] = traffic.after.end;

    for (uint32_t first = traffic.before.begin; first < traffic.before.end; first += BLOCK) {
        const uint32_t count = min_u32(BLOCK, traffic.before.end - first);
        uint32_t *keys = particles->new_slots + first, placed[BLOCK];
        store_uints(placed + (count - 1) / LANES * LANES, (uints){0});
        FOUR_AT_A_TIME
        for (size_t i = 0; i < count; i++) placed[i] = buckets[keys[i]]++;
        send_run(job, placed, first, count);
        memcpy(keys, placed, count * sizeof *keys);
    }
    for (uint32_t i = 0; i < traffic.arriving; i++) {
        arrivals[i].other = buckets[ring[arrivals[i].one] >> shift]++;
        send_one(job, arrivals[i]);
    }
    const uint32_t edge = grid->band_edge[band],
                   middle = edge + (grid->band_edge[band + 1] - edge) / 2;
    finish_band(job.to, traffic.after, (const uint32_t[4]){0, middle, 0, 0});
}

void KERNEL(sort_contents)(const particles *particles, const cloud_grid *grid, uint32_t band)
{
    const band_traffic traffic = particles->traffic[band];
    const transfer job = transfer_of(particles, grid, GROUP_CONTENTS, band);
    const slot_pair *arrivals = particles->pairs + traffic.first_arrival;
    for (uint32_t first = traffic.before.begin; first < traffic.before.end; first += BLOCK)
        send_run(job, particles->new_slots + first, first,
                 min_u32(BLOCK, traffic.before.end - first));
    for (uint32_t i = 0; i < traffic.arriving; i++) send_one(job, arrivals[i]);
    finish_band(job.to, traffic.after, (const uint32_t[4]){0, 0, 0, VACANT});

    const uint32_t *member = job.to.words + (size_t)3 * job.to.stride;
    uint32_t *slot_of = particles->slot_of;
    size_t slot = traffic.after.begin;
    FOUR_AT_A_TIME
    for (; slot + SLOTS_AHEAD < traffic.after.end; slot++) {
        prefetch_item(slot_of, member[slot + SLOTS_AHEAD]);
        slot_of[member[slot]] = (uint32_t)slot;
    }
    for (; slot < traffic.after.end; slot++) slot_of[member[slot]] = (uint32_t)slot;
}
