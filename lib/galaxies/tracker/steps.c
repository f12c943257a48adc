/* Founding, surveying and evolving one galaxy. */
#include "galaxies/tracker/steps.h"

#include "core/math/colour.h"

/* What a galaxy is taken to have before any star shows otherwise. */
static const float FIRST_RADIUS_CELLS = 0.75F;
/* A major merger disturbs a galaxy for this long. */
static const double STIRRED_GYR = 1.5;

member_survey tracker_survey(const tracker *tracker, uint32_t slot, star_visitor newborn)
{
    galaxy *galaxy = galaxy_in(tracker, slot);
    const member_survey found = RUN_KERNEL(tracker->workers, survey_members, tracker->matter,
                                           tracker->stars, slot, galaxy->traits.radius, newborn);
    galaxy->census = found.census;
    return found;
}

void take_after_gas(galaxy *galaxy, const matter *matter, const member_survey *found)
{
    galaxy->spin = found->spin < 0 ? -1 : 1;
    if (found->richest == VACANT) return;
    const uint32_t colour = body_record_of(matter, found->richest)->colour;
    for (int channel = 0; channel < 3; channel++)
        galaxy->traits.rgb[channel] = (float)colour_channel(colour, channel);
}

static void start_history(const tracker *tracker, uint32_t slot)
{
    galaxy *galaxy = galaxy_in(tracker, slot);
    galaxy->morphology = BPT_MORPHOLOGY_IRREGULAR;
    galaxy->traits = (galaxy_traits){.radius = FIRST_RADIUS_CELLS, .disorder = 1};
    const member_survey found = tracker_survey(tracker, slot, (star_visitor){0});
    take_after_gas(galaxy, tracker->matter, &found);
    galaxy->traits.gas = found.census.gas_cells;
    galaxy->earlier = galaxy->traits;
}

static void found_in_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    const slot_range slots = wells_in_band(tracker->matter, band);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t member = well_member(tracker->matter, slot);
        if (member == VACANT || !well_record_of(tracker->matter, member)->awake ||
            tracker->galaxies->records[member].founded_tick != 0)
            continue;
        tracker->galaxies->records[member] =
            (galaxy){.founded_tick = tracker->tick,
                     .last_merged = NO_GALAXY,
                     .end = {.into = NO_GALAXY, .earlier = NO_GALAXY}};
        start_history(tracker, slot);
    }
}

void tracker_found_woken(tracker *tracker)
{
    workers_run(tracker->workers, clouds_side(tracker->matter), found_in_band, tracker);
}

void tracker_add_wells(tracker *tracker)
{
    galaxies *galaxies = tracker->galaxies;
    const uint32_t members = wells_count(tracker->matter).members;
    ASSERT(members <= galaxies->capacity);
    for (; galaxies->totals.records < members; galaxies->totals.records++)
        galaxies->records[galaxies->totals.records] = (galaxy){0};
    tracker_found_woken(tracker);
    galaxies_restored(galaxies);
}

static uint32_t bin_at(const tracker *tracker, uint32_t tick)
{
    const galaxies_settings *settings = &tracker->galaxies->settings;
    return galaxy_age_bin(max_u32(tick, settings->first_tick + 1) - settings->first_tick,
                          settings->life_ticks);
}

void tracker_note_disorder(const tracker *tracker, galaxy *galaxy, uint32_t from_tick)
{
    const uint32_t last =
        bin_at(tracker, min_u32(tracker->tick, tracker->stars->settings.final_tick));
    for (uint32_t bin = bin_at(tracker, from_tick); bin <= last; bin++)
        galaxy->birth_disorder[bin] = galaxy->traits.disorder;
}

void tracker_enter_lot(const tracker *tracker, galaxy *galaxy, uint32_t lot)
{
    const lot_columns *lots = &tracker->stars->lots;
    galaxy_add_stars(galaxy, bin_at(tracker, lots->born_tick[lot]),
                     population_suns(tracker->stars, lot), lots->metals[lot],
                     body_record_of(tracker->matter, lots->body[lot])->colour);
}

static float stirring_of(const tracker *tracker, const galaxy *host)
{
    double stirring = 0;
    for (uint32_t member = host->last_merged; member != NO_GALAXY;) {
        const galaxy_end *end = &tracker->galaxies->records[member].end;
        const double left =
            1 - (tracker->tick - end->tick) * tracker->stars->settings.gyr_per_tick / STIRRED_GYR;
        if (left <= 0) break;
        stirring += left * end->ratio / MAJOR_MERGER_RATIO;
        member = end->earlier;
    }
    return (float)min_f64(stirring, 1);
}

void tracker_evolve(const tracker *tracker, uint32_t slot, const member_survey *found, double rate,
                    double gyr)
{
    galaxy *galaxy = galaxy_in(tracker, slot);
    const uint32_t stars = found->census.shining;
    const galaxy_conditions now = {.rate = (float)rate,
                                   .inner_share =
                                       stars > 0 ? (float)found->inner_stars / (float)stars : 0.5F,
                                   .stirring = stirring_of(tracker, galaxy),
                                   .cells_per_sun = (float)tracker->stars->settings.cells_per_sun};
    galaxy_evolve(galaxy, now, (float)gyr);
}
