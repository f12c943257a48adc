/* The first pass of a sort: who has left a band. */
#include "core/math/vector.h"
#include "matter/store/sort.h"

void KERNEL(find_leavers)(const particles *particles, const cloud_grid *grid, uint32_t band,
                          uint32_t *leavers)
{
    const slot_range slots = particles_band(particles, grid, band);
    const uint32_t edge = grid->band_edge[band], height = grid->band_edge[band + 1] - edge;
    const uint32_t *tube = particles->at.tube, *member = particles->at.member;
    uint32_t leaving = 0;
    ints living = {0};
    for (uint32_t slot = slots.begin; slot < slots.end; slot += LANES) {
        const ints present = (load_uints(member + slot) != VACANT) & lanes_before(slot, slots.end);
        const ints outside = load_uints(tube + slot) - edge >= height;
        living -= present;
        FOR_EACH_LANE (lane, present & outside) leavers[leaving++] = slot + lane;
    }
    particles->traffic[band] = (band_traffic){
        .before = slots, .leaving = leaving, .staying = sum_lanes((uints)living) - leaving};
}
