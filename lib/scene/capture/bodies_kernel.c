/* Packing, listing and covering runs of a universe's bodies. */
#include "scene/capture/bodies.h"
#include "scene/vector_math.h"

#include <bpt/galaxies.h>

/* How far ahead of its slot a body's record is fetched. */
enum { SLOTS_AHEAD = 4 * MAX_LANES };

/* A galaxy takes all the light of the bodies within this share of its reach. */
#define COVERED_REACH 0.6F

void KERNEL(pack_bodies)(const matter *matter, slot_range run, const capture_arrays *into)
{
    const particle_view at = bodies_view(matter);
    const capture_arrays to = *into;
    const particle_counts count = bodies_count(matter);
    const float per_momentum = (float)(1 / (matter->totals.scale * matter->totals.scale));
    const body_record *records = bodies_records(matter);
    for (uint32_t slot = run.begin; slot < run.end; slot += LANES) {
        store_records(&to.motions[slot], sizeof(motion) / 4,
                      (floats[]){(floats)load_uints(at.ring + slot),
                                 (floats)load_uints(at.tube + slot),
                                 load_floats(at.p_ring + slot) * per_momentum,
                                 load_floats(at.p_tube + slot) * per_momentum});

        const uint32_t *coming = at.member + min_u32(slot + SLOTS_AHEAD, count.slots - LANES);
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) prefetch_item(records, coming[lane]);

        const uints member = load_uints(at.member + slot), living = (uints)(member != VACANT);
        const uints colour =
            gather_words(&records->colour, (member & living) * (uint32_t)(sizeof *records / 4));
        store_records(&to.makeups[slot], sizeof(makeup) / 4,
                      (floats[]){load_floats(at.gas + slot), (floats)(colour & living),
                                 (floats)((count.first_id + member) | ~living),
                                 load_floats(at.mass + slot)});
    }
}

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
