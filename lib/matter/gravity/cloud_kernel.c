/* The sums over each cloud, and the cooling of the dense ones. */
#include "matter/gravity/strips.h"
#include "matter/slot_vector.h"

/* The move has just read the other columns, but not those of the gas. */
enum { SLOTS_AHEAD = 768 };

/* Sweeps a cloud in groups of MAX_LANES slots from its first. Only the last needs a mask. */
#define SWEEP_CLOUD(slots, add, ...)                                                               \
    do {                                                                                           \
        size_t group = (slots).begin;                                                              \
        for (; group + MAX_LANES < (slots).end; group += MAX_LANES) {                              \
            UNROLLED                                                                               \
            for (size_t part = 0; part < SUM_PARTS; part++)                                        \
                add(__VA_ARGS__, part, group + part * LANES, ~(ints){0});                          \
        }                                                                                          \
        UNROLLED                                                                                   \
        for (size_t part = 0; part < SUM_PARTS; part++)                                            \
            add(__VA_ARGS__, part, group + part * LANES,                                           \
                lanes_before((uint32_t)(group + part * LANES), (slots).end));                      \
    } while (0)

INLINE void add_amounts(lane_sum sums[3], const particle_columns *at, int32_t tick, size_t part,
                        size_t slot, ints inside)
{
    if (part == 0) {
        prefetch_item(at->gas, slot + SLOTS_AHEAD);
        prefetch_item(at->hot_until, slot + SLOTS_AHEAD);
    }
    const floats gas = mask_floats(inside, load_floats(at->gas + slot));
    sums[0].part[part] += mask_floats(inside, load_floats(at->mass + slot));
    sums[1].part[part] += gas;
    sums[2].part[part] += mask_floats(~((ints)load_uints(at->hot_until + slot) > tick), gas);
}

INLINE void add_momenta(lane_sum sums[2], const particle_columns *at, size_t part, size_t slot,
                        ints inside)
{
    const floats gas = load_floats(at->gas + slot);
    sums[0].part[part] += mask_floats(inside, gas * load_floats(at->p_ring + slot));
    sums[1].part[part] += mask_floats(inside, gas * load_floats(at->p_tube + slot));
}

INLINE void cool_vector(const particle_columns *at, const float mean[2], float cooling, size_t slot,
                        ints inside)
{
    const floats pull =
        mask_floats(inside, cooling * load_floats(at->gas + slot) /
                                max_floats(load_floats(at->mass + slot), splat(FLT_MIN)));
    const floats p_ring = load_floats(at->p_ring + slot), p_tube = load_floats(at->p_tube + slot);
    store_floats(at->p_ring + slot,
                 select_floats(inside, p_ring + (mean[0] - p_ring) * pull, p_ring));
    store_floats(at->p_tube + slot,
                 select_floats(inside, p_tube + (mean[1] - p_tube) * pull, p_tube));
}

/* Each body is drawn toward the gas's mean by its share of gas, so the cloud keeps its momentum. */
INLINE void cool_cloud(const particle_columns *at, slot_range slots, float gas, float cooling)
{
    lane_sum sums[2] = {0};
    size_t slot = first_group(slots);
    for (size_t group = slot; group < slots.end; group += MAX_LANES) {
        const bool whole = group >= slots.begin && group + MAX_LANES <= slots.end;
        UNROLLED
        for (size_t part = 0; part < SUM_PARTS; part++)
            if (whole)
                add_momenta(sums, at, part, group + part * LANES, ~(ints){0});
            else
                add_momenta(sums, at, part, group + part * LANES,
                            lanes_within((uint32_t)(group + part * LANES), slots));
    }
    const float mean[2] = {lane_sum_total(sums[0]) / gas, lane_sum_total(sums[1]) / gas};
    slot = slots.begin - slots.begin % LANES;
    cool_vector(at, mean, cooling, slot, lanes_within((uint32_t)slot, slots));
    for (slot += LANES; slot + LANES <= slots.end; slot += LANES)
        cool_vector(at, mean, cooling, slot, ~(ints){0});
    if (slot < slots.end)
        cool_vector(at, mean, cooling, slot, lanes_before((uint32_t)slot, slots.end));
}

void KERNEL(sum_and_cool_band)(const matter *matter, uint32_t band, uint32_t tick)
{
    const matter_settings *settings = &matter->settings;
    const particle_columns at = matter->bodies.at;
    const uint32_t side = matter->grid.side;
    const double mean_mass = matter_total_mass(matter) / side / side;
    const float dense =
        settings->cooling ? (float)(settings->cooling_overdensity * mean_mass) : FLT_MAX;
    const float cooling = (float)min_f64(settings->cooling_rate * TICK_FLIPS, 1);
    const uint32_t *start = matter->bodies.cloud_start + (size_t)band * (side + 1);
    cloud *clouds = matter->clouds + (size_t)band * side;

    for (uint32_t i = 0; i < side; i++) {
        const slot_range slots = {start[i], start[i + 1]};
        lane_sum sums[3] = {0};
        SWEEP_CLOUD(slots, add_amounts, sums, &at, (int32_t)tick);
        clouds[i] =
            (cloud){lane_sum_total(sums[0]), lane_sum_total(sums[1]), lane_sum_total(sums[2])};
    }
    for (uint32_t i = 0; i < side; i++)
        if (clouds[i].mass > dense && clouds[i].gas > 0)
            cool_cloud(&at, (slot_range){start[i], start[i + 1]}, clouds[i].gas, cooling);
}
