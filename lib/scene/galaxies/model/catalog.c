/* Copying the galaxies out of a universe. */
#include "scene/galaxies/model/catalog.h"

#include "matter/wells.h"
#include "step/universe.h"

/* How many wells have their velocities read at once. */
enum { RUN_SLOTS = 512 };

uint32_t catalog_size_of(const bpt_universe *universe)
{
    return universe->galaxies.totals.records;
}

static void take_motions(galaxy_catalog *catalog, const matter *matter, const workers *workers)
{
    const uint32_t slots = wells_count(matter).slots;
    for (uint32_t begin = 0; begin < slots; begin += RUN_SLOTS) {
        const slot_range run = {begin, min_u32(begin + RUN_SLOTS, slots)};
        float v_ring[RUN_SLOTS], v_tube[RUN_SLOTS];
        wells_velocities(matter, run, v_ring, v_tube, workers);
        for (uint32_t slot = run.begin; slot < run.end; slot++) {
            const uint32_t member = well_member(matter, slot);
            if (member < catalog->count)
                catalog->entries[member].motion =
                    (motion){well_place(matter, slot), v_ring[slot - begin], v_tube[slot - begin]};
        }
    }
}

void catalog_take(galaxy_catalog *catalog, const bpt_universe *universe, const workers *workers)
{
    const galaxies *galaxies = &universe->galaxies;
    catalog->first_id = well_id_of_member(&universe->matter, 0);
    catalog->count = catalog_size_of(universe);
    catalog->well_share = universe->config.values.stellar_well_share;
    for (uint32_t member = 0; member < catalog->count; member++) {
        const uint32_t heir = galaxies_heir(galaxies, member);
        if (heir == NO_GALAXY || well_slot(&universe->matter, heir) == VACANT)
            catalog->entries[member].record.founded_tick = 0;
        else
            catalog->entries[member].record = galaxies->records[member];
    }
    take_motions(catalog, &universe->matter, workers);
}

uint32_t catalog_find(const galaxy_catalog *catalog, uint32_t id)
{
    const uint32_t member = id - catalog->first_id;
    return member < catalog->count && catalog_record(catalog, member)->founded_tick ? member
                                                                                    : NO_GALAXY;
}

double births_time_of(const births *births, double suns)
{
    int bin = 0;
    while (bin < GALAXY_AGE_BINS - 1 && births->before[bin + 1] <= suns) bin++;
    const double born = (double)births->before[bin + 1] - births->before[bin];
    return bin + (born > 0 ? clamp((suns - births->before[bin]) / born, 0, 1) : 0);
}
