/* The tracker. A galaxy's survey writes only its own record and its own well's momentum, so the
 * galaxies are surveyed in parallel. */
#include "galaxies/tracker.h"

#include "core/math/colour.h"
#include "galaxies/members.h"
#include "galaxies/survey.h"
#include "matter/gas.h"
#include "matter/well_mergers.h"
#include "stars/imf.h"

#include <string.h>

/* What a galaxy is taken to have before any star shows otherwise. */
static const float FIRST_RADIUS_CELLS = 0.75F;
/* A major merger disturbs a galaxy for this long. */
static const double STIRRED_GYR = 1.5;
/* A galaxy that is found with stars takes its recent rate over this long. */
static const double RECENT_GYR = 0.5;
/* It then evolves in this many steps of as long, which lets its traits settle. */
enum { SETTLING_STEPS = 16 };

static galaxy *galaxy_in(const tracker *tracker, uint32_t slot)
{
    const uint32_t member = well_member(tracker->matter, slot);
    if (member == VACANT || !galaxy_lasts(&tracker->galaxies->records[member])) return NULL;
    return &tracker->galaxies->records[member];
}

static member_survey survey(const tracker *tracker, uint32_t slot, star_visitor newborn)
{
    galaxy *galaxy = galaxy_in(tracker, slot);
    const member_survey found = RUN_KERNEL(tracker->workers, survey_members, tracker->matter,
                                           tracker->stars, slot, galaxy->traits.radius, newborn);
    galaxy->census = found.census;
    return found;
}

/* Until it has stars, a galaxy has the spin and colour of its gas. */
static void take_after_gas(galaxy *galaxy, const matter *matter, const member_survey *found)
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
    const member_survey found = survey(tracker, slot, (star_visitor){0});
    take_after_gas(galaxy, tracker->matter, &found);
    galaxy->traits.gas = found.census.gas_cells;
    galaxy->earlier = galaxy->traits;
}

/* The count of those that last is the caller's. */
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

static void take_in_new_wells(tracker *tracker)
{
    galaxies *galaxies = tracker->galaxies;
    const uint32_t members = wells_count(tracker->matter).members;
    ASSERT(members <= galaxies->capacity);
    for (; galaxies->totals.records < members; galaxies->totals.records++)
        galaxies->records[galaxies->totals.records] = (galaxy){0};
    workers_run(tracker->workers, clouds_side(tracker->matter), found_in_band, tracker);
    galaxies_restored(galaxies);
}

/* A drawn star stands for a whole population, so it counts with the mean mass: one heavy star would
 * otherwise double a galaxy overnight. */
static float population_suns(const stars *stars, uint32_t lot)
{
    return (float)(stars->lots.count[lot] * imf_mean(stars->lots.metal_free[lot]));
}

static uint32_t bin_at(const tracker *tracker, uint32_t tick)
{
    const galaxies_settings *settings = &tracker->galaxies->settings;
    return galaxy_age_bin(max_u32(tick, settings->first_tick + 1) - settings->first_tick,
                          settings->life_ticks);
}

static void note_disorder(const tracker *tracker, galaxy *galaxy, uint32_t from_tick)
{
    const uint32_t last =
        bin_at(tracker, min_u32(tracker->tick, tracker->stars->settings.final_tick));
    for (uint32_t bin = bin_at(tracker, from_tick); bin <= last; bin++)
        galaxy->birth_disorder[bin] = galaxy->traits.disorder;
}

static void enter_lot(const tracker *tracker, galaxy *galaxy, uint32_t lot)
{
    const lot_columns *lots = &tracker->stars->lots;
    galaxy_add_stars(galaxy, bin_at(tracker, lots->born_tick[lot]),
                     population_suns(tracker->stars, lot), lots->metals[lot],
                     body_record_of(tracker->matter, lots->body[lot])->colour);
}

/* ---- Mergers ---- */

typedef struct merging {
    const tracker *tracker;
    events *events;
} merging;

static void merge_galaxies(void *context, uint32_t absorbed, uint32_t kept)
{
    const merging *job = context;
    const tracker *tracker = job->tracker;
    const matter *matter = tracker->matter;
    galaxy *from = galaxy_in(tracker, absorbed), *into = galaxy_in(tracker, kept);
    if (!from) return;
    ASSERT(into);

    const particle_view wells = wells_view(matter);
    const double to_velocity = 1 / matter_scale_squared(matter);
    const offset apart =
        skin_offset(&matter->settings.skin, well_place(matter, kept), well_place(matter, absorbed));
    from->end = (galaxy_end){
        .into = well_member(matter, kept),
        .tick = tracker->tick,
        .order = tracker->galaxies->totals.mergers++,
        .earlier = into->last_merged,
        .host_bulge_tick = into->bulge_tick,
        .offset_ring = (float)apart.ring,
        .offset_tube = (float)apart.tube,
        .v_ring = (float)((wells.p_ring[absorbed] - wells.p_ring[kept]) * to_velocity),
        .v_tube = (float)((wells.p_tube[absorbed] - wells.p_tube[kept]) * to_velocity)};
    from->end.ratio = galaxy_absorb(into, from, tracker->tick);
    /* A major merger drives gas to the centre, and lights a quasar if there is enough. */
    if (from->end.ratio >= MAJOR_MERGER_RATIO) well_edit(tracker->matter, kept)->feeding = true;
    into->last_merged = well_member(matter, absorbed);
    tracker->galaxies->lasting--;
    events_report(job->events, well_place(matter, kept),
                  (bpt_event){.kind = BPT_EVENT_GALAXY_MERGER,
                              .id = well_id(matter, absorbed),
                              .other = well_id(matter, kept),
                              .mass = from->end.ratio,
                              .count = 1});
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

/* ---- The survey ---- */

typedef struct births {
    const tracker *tracker;
    galaxy *galaxy;
    float suns;
} births;

static void enter_births(void *context, uint32_t member)
{
    births *births = context;
    const stars *stars = births->tracker->stars;
    FOR_EACH_NEW_LOT(lot, stars, member)
    {
        enter_lot(births->tracker, births->galaxy, lot);
        births->suns += population_suns(stars, lot);
    }
}

static void evolve(const tracker *tracker, uint32_t slot, const member_survey *found, double rate,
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

/* Dynamical friction. The pull toward the centre is a velocity too, so a well never jumps. One that
 * outweighs the bodies round it is hardly moved. */
static void steer_well(const tracker *tracker, uint32_t slot, const member_survey *found)
{
    if (found->weight == 0) return;
    const galaxies_settings *settings = &tracker->galaxies->settings;
    const motion_view wells = wells_motion(tracker->matter);
    const double scale = tracker->matter->totals.scale;
    const double pull = settings->settling * scale * scale;
    const double share = settings->friction * found->weight / (found->weight + wells.mass[slot]);
    wells.p_ring[slot] +=
        (float)(share * (found->p_ring + pull * found->offset_ring - wells.p_ring[slot]));
    wells.p_tube[slot] +=
        (float)(share * (found->p_tube + pull * found->offset_tube - wells.p_tube[slot]));
}

/* The gas that became stars since the last survey or, where none can form, that would have. */
static double cells_spent(const tracker *tracker, uint32_t slot, const galaxy *galaxy, float suns)
{
    const stars_settings *settings = &tracker->stars->settings;
    if (settings->drawn_stars > 0) return suns * settings->cells_per_sun;
    const cloud *sums = cloud_sums(tracker->matter, well_cloud(tracker->matter, slot));
    if (!gate_is_passed(tracker->stars, sums)) return 0;
    return settings->survey_ticks * settings->set_aside_share *
           min_f64(sums->cold_gas, galaxy->census.gas_cells);
}

/* All but its histories. A vacant slot will do. */
static void prefetch_galaxy(const tracker *tracker, uint32_t slot)
{
    const uintptr_t record = (uintptr_t)tracker->galaxies->records +
                             (uintptr_t)well_member(tracker->matter, slot) * sizeof(galaxy);
    for (size_t at = 0; at < offsetof(galaxy, own); at += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)(record + at));
}

/* Leaves in the wells' scratch `targets` the member that each is to feed on. */
static void survey_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    const double gyr =
        tracker->galaxies->settings.survey_ticks * tracker->stars->settings.gyr_per_tick;
    const slot_range slots = wells_in_band(tracker->matter, band);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        uint32_t *food = &wells_scratch(tracker->matter).targets[slot];
        galaxy *galaxy = galaxy_in(tracker, slot);
        *food = VACANT;
        if (!galaxy) continue;
        if (slot + 1 < slots.end) prefetch_galaxy(tracker, slot + 1);
        galaxy->earlier = galaxy->traits;
        births births = {tracker, galaxy, 0};
        const member_survey found = survey(tracker, slot, (star_visitor){enter_births, &births});
        if (galaxy->traits.formed_suns == 0) take_after_gas(galaxy, tracker->matter, &found);
        evolve(tracker, slot, &found, births.suns / gyr, gyr);
        note_disorder(tracker, galaxy,
                      tracker->tick - tracker->galaxies->settings.survey_ticks + 1);
        steer_well(tracker, slot, &found);
        galaxy->owed_cells += (float)(tracker->galaxies->settings.well_share *
                                      cells_spent(tracker, slot, galaxy, births.suns));
        if (galaxy->owed_cells > 0) *food = found.richest;
    }
}

/* No body is in two galaxies, so no two wells feed on the same one. */
static void feed_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    const slot_range slots = wells_in_band(tracker->matter, band);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t food = wells_scratch(tracker->matter).targets[slot];
        if (food == VACANT) continue;
        galaxy *galaxy = galaxy_in(tracker, slot);
        const double gas = body_record_of(tracker->matter, food)->gas;
        const float stored =
            (float)gas_store(tracker->matter, body_slot(tracker->matter, food),
                             min_f64(galaxy->owed_cells, GAS_MOST_GIVEN * gas), slot);
        galaxy->owed_cells -= stored;
        galaxy->census.gas_cells = (float)max_f64(galaxy->census.gas_cells - stored, 0);
    }
}

static void for_each_band(tracker *tracker, worker_task *task)
{
    if (tracker->galaxies->lasting > 0)
        workers_run(tracker->workers, clouds_side(tracker->matter), task, tracker);
}

/* A well is fed at a survey and eats most of that in the same tick, so its rate is noted after. */
static void note_feeding_in_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    const slot_range slots = wells_in_band(tracker->matter, band);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        galaxy *galaxy = galaxy_in(tracker, slot);
        if (!galaxy) continue;
        for (int older = NUCLEUS_SURVEYS - 1; older > 0; older--)
            galaxy->eddington[older] = galaxy->eddington[older - 1];
        galaxy->eddington[0] = (float)well_record_in(tracker->matter, slot)->eddington;
    }
}

void galaxies_found(tracker tracker, uint32_t awake)
{
    if (tracker.tick % tracker.galaxies->settings.survey_ticks == 0)
        for_each_band(&tracker, note_feeding_in_band);
    if (awake == tracker.galaxies->lasting) return;
    workers_run(tracker.workers, clouds_side(tracker.matter), found_in_band, &tracker);
    tracker.galaxies->lasting = awake;
}

void galaxies_advance(tracker tracker, events *events)
{
    if (tracker.galaxies->totals.records < wells_count(tracker.matter).members)
        take_in_new_wells(&tracker);
    if (tracker.tick % tracker.galaxies->settings.survey_ticks != 0) return;
    wells_merge(tracker.matter, (merger_watcher){merge_galaxies, &(merging){&tracker, events}},
                tracker.workers, events);
    for_each_band(&tracker, survey_band);
    for_each_band(&tracker, feed_band);
}

/* ---- Outside the life's ticks ---- */

/* Runs the next statement for the slot of each galaxy's well in a band. */
#define FOR_EACH_GALAXY_SLOT(slot, tracker, band)                                                  \
    for (uint32_t slot = wells_in_band((tracker)->matter, band).begin;                             \
         (slot) < wells_in_band((tracker)->matter, band).end; (slot)++)                            \
        if (galaxy_in(tracker, slot))

static void recount_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    FOR_EACH_GALAXY_SLOT(slot, tracker, band) survey(tracker, slot, (star_visitor){0});
}

static void settle_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const tracker *tracker = context;
    FOR_EACH_GALAXY_SLOT(slot, tracker, band)
    {
        galaxy *galaxy = galaxy_in(tracker, slot);
        for (int past = 0; past < NUCLEUS_SURVEYS; past++)
            galaxy->eddington[past] = (float)well_record_in(tracker->matter, slot)->eddington;
        if (galaxy->traits.formed_suns == 0) continue;
        const double rate = galaxy->traits.rate;
        for (int step = 0; step < SETTLING_STEPS; step++) {
            const member_survey found = survey(tracker, slot, (star_visitor){0});
            evolve(tracker, slot, &found, rate, RECENT_GYR);
        }
        note_disorder(tracker, galaxy, 0);
        galaxy->earlier = galaxy->traits;
    }
}

/* The lots that are still new are left to the next survey. */
static void enter_old_lots(const tracker *tracker)
{
    const stars *stars = tracker->stars;
    const uint32_t now = min_u32(tracker->tick, stars->settings.final_tick);
    const uint32_t surveyed = now - now % stars->settings.survey_ticks;
    for (uint32_t lot = 0; lot < stars->totals.lots; lot++) {
        if (stars->lots.count[lot] == 0 || stars->lots.born_tick[lot] > surveyed) continue;
        const place at =
            body_place(tracker->matter, body_slot(tracker->matter, stars->lots.body[lot]));
        const uint32_t member = galaxy_at_place(tracker->matter, at, tracker->workers);
        if (member == NO_GALAXY) continue;
        galaxy *galaxy = &tracker->galaxies->records[member];
        enter_lot(tracker, galaxy, lot);
        if ((surveyed - stars->lots.born_tick[lot]) * stars->settings.gyr_per_tick < RECENT_GYR)
            galaxy->traits.rate += population_suns(stars, lot) / (float)RECENT_GYR;
    }
}

static void end_galaxies_without_wells(const tracker *tracker)
{
    galaxies *galaxies = tracker->galaxies;
    for (uint32_t member = 0; member < galaxies->totals.records; member++) {
        galaxy *galaxy = &galaxies->records[member];
        if (!galaxy_lasts(galaxy) || well_slot(tracker->matter, member) != VACANT) continue;
        galaxy->end.tick = tracker->tick;
    }
}

void galaxies_reconcile(tracker tracker)
{
    galaxies *galaxies = tracker.galaxies;
    const bool afresh = galaxies->totals.records == 0;
    end_galaxies_without_wells(&tracker);
    take_in_new_wells(&tracker);
    for_each_band(&tracker, recount_band);
    if (!afresh || galaxies->lasting == 0) return;
    enter_old_lots(&tracker);
    for_each_band(&tracker, settle_band);
}

void galaxies_forget(galaxies *galaxies)
{
    galaxies->totals = (galaxies_totals){0};
    galaxies->lasting = 0;
}

void galaxies_forget_stars(galaxies *galaxies)
{
    for (uint32_t member = 0; member < galaxies->totals.records; member++) {
        galaxy *galaxy = &galaxies->records[member];
        memset(galaxy->own, 0, sizeof galaxy->own);
        memset(galaxy->accreted, 0, sizeof galaxy->accreted);
        memset(galaxy->birth_metals, 0, sizeof galaxy->birth_metals);
        galaxy->traits.formed_suns = galaxy->traits.disk_suns = galaxy->traits.rate = 0;
        galaxy->earlier = galaxy->traits;
        galaxy->owed_cells = 0;
    }
}
