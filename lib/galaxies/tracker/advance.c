/* A tick of the life. A galaxy's survey writes only its own record and its own well's momentum, so
 * the galaxies are surveyed in parallel. */
#include "galaxies/tracker/steps.h"
#include "matter/gas.h"
#include "matter/well_mergers.h"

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
        tracker_enter_lot(births->tracker, births->galaxy, lot);
        births->suns += population_suns(stars, lot);
    }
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
        const member_survey found =
            tracker_survey(tracker, slot, (star_visitor){enter_births, &births});
        if (galaxy->traits.formed_suns == 0) take_after_gas(galaxy, tracker->matter, &found);
        tracker_evolve(tracker, slot, &found, births.suns / gyr, gyr);
        tracker_note_disorder(tracker, galaxy,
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
    tracker_found_woken(&tracker);
    tracker.galaxies->lasting = awake;
}

void galaxies_advance(tracker tracker, events *events)
{
    if (tracker.galaxies->totals.records < wells_count(tracker.matter).members)
        tracker_add_wells(&tracker);
    if (tracker.tick % tracker.galaxies->settings.survey_ticks != 0) return;
    wells_merge(tracker.matter, (merger_watcher){merge_galaxies, &(merging){&tracker, events}},
                tracker.workers, events);
    for_each_band(&tracker, survey_band);
    for_each_band(&tracker, feed_band);
}
