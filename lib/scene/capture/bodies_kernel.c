/* Listing and covering runs of a universe's bodies. */
#include "scene/capture/bodies.h"
#include "scene/math/vector_math.h"

#include <bpt/galaxies.h>

/* A galaxy takes all the light of the bodies within this share of its reach. */
#define COVERED_REACH 0.6F

uint32_t KERNEL(list_heavy)(const float *mass, slot_range run, float full, uint32_t *slots)
{
    uint32_t count = 0;
    for (uint32_t slot = run.begin; slot < run.end; slot += LANES)
        FOR_EACH_LANE (lane, load_floats(mass + slot) > full) slots[count++] = slot + lane;
    return count;
}

void KERNEL(cover_bodies)(void *context, slot_range run)
{
    const covering job = *(const covering *)context;
    const particle_view at = bodies_view(job.matter);
    const skin_floats skin = skin_floats_of(&job.matter->settings.skin);
    const floats axis = axis_distances(skin, job.centre.tube + (uints){0});
    const float reach = (float)(BPT_GALAXY_REACH * BPT_GALAXY_REACH);
    const float per_square = 1 / (reach * (1 - COVERED_REACH * COVERED_REACH));
    for (uint32_t slot = run.begin; slot < run.end; slot += LANES) {
        const uints tube = load_uints(at.tube + slot);
        const floats ring =
            to_floats((ints)(load_uints(at.ring + slot) - job.centre.ring)) * RADIANS_PER_STEP;
        const floats down =
            to_floats((ints)(tube - job.centre.tube)) * (RADIANS_PER_STEP * skin.tube_radius);
        const floats square = ring * ring * (axis * axis_distances(skin, tube)) + down * down;
        const floats cover = mask_floats(lanes_before(slot, run.end),
                                         min_floats((reach - square) * per_square, splat(1)));
        store_floats(job.cover + slot, max_floats(cover, load_floats(job.cover + slot)));
    }
}
