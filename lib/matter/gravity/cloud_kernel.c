/* The sums over each cloud, and the cooling of the dense ones. */
#include "matter/gravity/strips.h"
#include "matter/slot_vector.h"

typedef struct running_sums {
    lane_sum mass, gas, cold_gas, p_ring, p_tube, gas_p_ring, gas_p_tube;
} running_sums;

INLINE running_sums sum_cloud(const particle_columns *at, slot_range slots, uint32_t tick)
{
    running_sums sums = {0};
    for (uint32_t group = first_group(slots); group < slots.end; group += MAX_LANES) {
        UNROLLED
        for (uint32_t part = 0; part < SUM_PARTS; part++) {
            const uint32_t slot = group + part * LANES;
            const ints inside = lanes_within(slot, slots);
            const floats mass = mask_floats(inside, load_floats(at->mass + slot));
            const floats gas = mask_floats(inside, load_floats(at->gas + slot));
            const floats p_ring = load_floats(at->p_ring + slot);
            const floats p_tube = load_floats(at->p_tube + slot);
            const ints hot = (ints)load_uints(at->hot_until + slot) > (int32_t)tick;
            sums.mass.part[part] += mass;
            sums.gas.part[part] += gas;
            sums.cold_gas.part[part] += mask_floats(~hot, gas);
            sums.p_ring.part[part] += mass * p_ring;
            sums.p_tube.part[part] += mass * p_tube;
            sums.gas_p_ring.part[part] += gas * p_ring;
            sums.gas_p_tube.part[part] += gas * p_tube;
        }
    }
    return sums;
}

/* Each body is drawn toward the gas's mean by its share of gas, so the cloud keeps its momentum. */
INLINE void cool_cloud(const particle_columns *at, slot_range slots, float mean_ring,
                       float mean_tube, float cooling)
{
    for (uint32_t slot = first_group(slots); slot < slots.end; slot += LANES) {
        const ints inside = lanes_within(slot, slots);
        const floats gas = load_floats(at->gas + slot);
        const floats pull =
            cooling * gas / max_floats(load_floats(at->mass + slot), splat(FLT_MIN));
        const floats p_ring = load_floats(at->p_ring + slot),
                     p_tube = load_floats(at->p_tube + slot);
        store_floats(at->p_ring + slot,
                     select_floats(inside, p_ring + (mean_ring - p_ring) * pull, p_ring));
        store_floats(at->p_tube + slot,
                     select_floats(inside, p_tube + (mean_tube - p_tube) * pull, p_tube));
    }
}

INLINE float mean_of(lane_sum sum, float weight)
{
    return weight > 0 ? lane_sum_total(sum) / weight : 0;
}

void KERNEL(sum_and_cool_band)(const matter *matter, uint32_t band, uint32_t tick)
{
    const matter_settings *settings = &matter->settings;
    const particle_columns at = matter->bodies.at;
    const uint32_t side = matter->grid.side;
    const double mean_mass = (matter->totals.initial + matter->totals.added) / side / side;
    const float dense = (float)(settings->cooling_overdensity * mean_mass);
    const float cooling = (float)min_f64(settings->cooling_rate * TICK_FLIPS, 1);

    for (uint32_t index = band * side; index < (band + 1) * side; index++) {
        const slot_range slots = particles_cloud(&matter->bodies, &matter->grid, index);
        const running_sums sums = sum_cloud(&at, slots, tick);
        const float mass = lane_sum_total(sums.mass), gas = lane_sum_total(sums.gas);
        matter->clouds[index] = (cloud){mass, gas, lane_sum_total(sums.cold_gas),
                                        mean_of(sums.p_ring, mass), mean_of(sums.p_tube, mass)};
        if (settings->cooling && mass > dense)
            cool_cloud(&at, slots, mean_of(sums.gas_p_ring, gas), mean_of(sums.gas_p_tube, gas),
                       cooling);
    }
}
