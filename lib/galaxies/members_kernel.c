/* Letting each well near some places claim them. */
#include "galaxies/claim_vector.h"
#include "galaxies/members.h"

typedef struct finding {
    const matter *matter;
    skin_floats shape;
    uint32_t vectors, wells_seen;
    uint32_t *found;
    places places[MOST_PLACES_FOUND / LANES];
    floats nearest[MOST_PLACES_FOUND / LANES];
} finding;

static void let_wells_claim(void *context, slot_range slots)
{
    finding *job = context;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (job->wells_seen++ >= MOST_WELLS_SEEN) return;
        if (!is_awake(job->matter, slot)) continue;
        const claimant well = claimant_in(job->matter, job->shape, slot);
        for (size_t v = 0; v < job->vectors; v++) {
            const floats squared = ways_from(well, job->shape, job->places[v]).squared;
            const uints holder = load_uints(job->found + v * LANES);
            const ints won = wins(squared, well.member, job->nearest[v], holder);
            job->nearest[v] = select_floats(won, squared, job->nearest[v]);
            store_uints(job->found + v * LANES,
                        (uints)select_ints(won, (ints)(well.member + (uints){0}), (ints)holder));
        }
    }
}

void KERNEL(find_galaxies)(const matter *matter, place_list list, place middle, double extent,
                           uint32_t *found)
{
    ASSERT(list.count <= MOST_PLACES_FOUND);
    finding job;
    job.matter = matter;
    job.shape = skin_floats_of(&matter->settings.skin);
    job.vectors = (list.count + LANES - 1) / LANES;
    job.wells_seen = 0;
    job.found = found;
    for (size_t v = 0; v < job.vectors; v++) {
        job.places[v] = places_at(job.shape, list.ring + v * LANES, list.tube + v * LANES);
        job.nearest[v] = splat(REACH_SQUARED);
        store_uints(found + v * LANES, NO_GALAXY + (uints){0});
    }
    wells_visit_near(matter, middle, extent + GALAXY_REACH_CELLS, let_wells_claim, &job);
}
