/* Copying the galaxies out of a universe. */
#include "scene/galaxies/model/catalog.h"

#include "matter/wells.h"
#include "step/universe.h"

/* How many wells have their velocities read at once. */
enum { RUN_SLOTS = 512 };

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

/* A galaxy goes with its well, or its heir's. In the decay it outlasts that, until the fade. */
static bool is_drawn(const bpt_universe *universe, uint32_t member)
{
    const galaxy *records = universe->galaxies.records;
    if (!records[member].founded_tick) return false;
    while (galaxy_has_merged(&records[member])) member = records[member].end.into;
    if (well_slot(&universe->matter, member) != VACANT) return true;
    const uint32_t returned =
        timeline_milestone(universe->settings.timeline, BPT_MILESTONE_RETURNED);
    return universe->tick > returned &&
           (!records[member].end.tick || records[member].end.tick > returned);
}

void catalog_take(galaxy_catalog *catalog, const bpt_universe *universe, const workers *workers)
{
    const galaxies *galaxies = &universe->galaxies;
    catalog->first_id = well_id_of_member(&universe->matter, 0);
    catalog->count = galaxies->totals.records;
    catalog->well_share = universe->config.values.stellar_well_share;
    for (uint32_t member = 0; member < catalog->count; member++) {
        galaxy_entry *entry = &catalog->entries[member];
        entry->record.founded_tick = 0;
        if (!is_drawn(universe, member)) continue;
        entry->record = galaxies->records[member];
        entry->motion = (motion){.at = entry->record.census.at};
        entry->surveys = survey_clock_of(&entry->record, universe->tick, PHYSICAL_NOVA_TICK,
                                         universe->settings.timeline.life_ticks);
        entry->nucleus =
            nucleus_at(&entry->record, catalog->first_id + member, entry->surveys, universe->tick);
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
    for (int step = GALAXY_AGE_BINS / 2; step > 0; step /= 2)
        bin += births->before[bin + step] <= suns ? step : 0;
    const double born = (double)births->before[bin + 1] - births->before[bin];
    return bin + (born > 0 ? clamp((suns - births->before[bin]) / born, 0, 1) : 0);
}
