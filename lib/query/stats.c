/* A universe in numbers: its census, its history and the audit of its mass. */
#include "query/stats.h"

#include "core/math/float_mode.h"
#include "step/ledger.h"

#include <string.h>

static void count_stars(const stars *stars, const census *counted, double star_mult,
                        bpt_stats *stats)
{
    const stars_totals *totals = &stars->totals;
    for (uint32_t kind = 0; kind < BPT_KIND_COUNT; kind++) {
        stats->kinds[kind] = counted->kinds[kind];
        if (kind_shines(kind)) stats->stars_shining += stats->kinds[kind];
    }
    stats->lots = counted->lots;
    stats->first_star_tick = totals->first_star_tick;
    stats->stars_born = totals->born;
    stats->metal_free_stars_born = totals->metal_free_born;
    stats->supernovae = totals->supernovae;
    stats->planetary_nebulae = totals->planetary_nebulae;
    stats->true_stars_born = (double)totals->born * star_mult;
    stats->true_stars_shining = (double)stats->stars_shining * star_mult;
    stats->suns_formed = totals->suns_formed;
    stats->metal_free_suns_formed = totals->metal_free_suns_formed;
}

/* Slides a window of a tenth of the life along the history. */
static uint32_t peak_tick(const history_row *history, uint32_t lived, uint32_t life_ticks)
{
    const uint32_t window = min_u32(max_u32(life_ticks / 10, 1), lived);
    uint64_t born = 0;
    uint64_t most = 0;
    uint32_t peak = 0;
    for (uint32_t end = 1; end <= lived; end++) {
        born += history[end - 1].stars_born;
        if (end < window) continue;
        if (born > most) {
            most = born;
            peak = PHYSICAL_NOVA_TICK + end - window / 2;
        }
        born -= history[end - window].stars_born;
    }
    return peak;
}

/* The totals stand still from the final well on, so only the census need be of that tick. */
static bpt_stats stats_at(const bpt_universe *universe, uint32_t tick, const census *counted)
{
    const timeline line = universe->settings.timeline;
    const uint32_t lived = timeline_lived(line, tick);
    const expansion_moment moment = universe_moment(universe);
    bpt_stats stats = {
        .size = sizeof stats,
        .tick = tick,
        .epoch = timeline_epoch(line, tick),
        .bodies = counted->bodies,
        .wells = counted->wells,
        .well_sites = counted->well_sites + universe_proto_wells(universe),
        .wells_feeding = counted->wells_feeding,
        .peak_tick = peak_tick(universe->history.rows, lived, line.life_ticks),
        .mergers = universe->matter.totals.mergers,
        .well_mergers = universe->matter.totals.well_mergers,
        .epoch_progress = timeline_progress(line, tick),
        .age_gyr = lived * universe->settings.scale.gyr_per_tick,
        .scale_factor = moment.scale,
        .vacuum_share = moment.vacuum_share,
        .fade = (double)timeline_decayed(line, DECAY_FADE, tick) / DECAY_STAGE_TICKS,
        .heaviest_well = counted->heaviest_well,
    };
    count_stars(&universe->stars, counted, universe->settings.scale.star_mult, &stats);
    return stats;
}

bpt_stats universe_stats(const bpt_universe *universe)
{
    const census now = census_of(&universe->matter, &universe->stars);
    return stats_at(universe, universe->tick, &now);
}

bpt_stats universe_summary(const bpt_universe *universe)
{
    const uint32_t tick = timeline_milestone(universe->settings.timeline, BPT_MILESTONE_RETURNED);
    if (universe->tick < tick) return (bpt_stats){0};
    return stats_at(universe, tick, &universe->history.on_return);
}

bpt_status bpt_universe_scale(const bpt_universe *universe, bpt_scale *scale)
{
    REQUIRE(universe);
    return STRUCT_WRITE(scale, &universe->settings.scale);
}

bpt_status bpt_universe_stats(const bpt_universe *universe, bpt_stats *stats)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    const bpt_stats now = universe_stats(universe);
    return STRUCT_WRITE(stats, &now);
}

bpt_status bpt_universe_summary(const bpt_universe *universe, bpt_stats *summary)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    if (universe_epoch(universe) < BPT_EPOCH_RETURNED)
        return universe_refuse_in_epoch(universe, "a run has its summary once it has returned");
    const bpt_stats on_return = universe_summary(universe);
    return STRUCT_WRITE(summary, &on_return);
}

bpt_status bpt_universe_ledger(const bpt_universe *universe, bpt_ledger *ledger)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    const bpt_ledger counted = ledger_count(&universe->matter, &universe->stars);
    return STRUCT_WRITE(ledger, &counted);
}

bpt_status bpt_universe_timings(const bpt_universe *universe, bpt_timings *timings)
{
    REQUIRE_IDLE(universe);
    _Static_assert(BPT_PHASE_COUNT <= BPT_MAX_PHASES, "every phase has a place");
    bpt_timings taken = {.ticks = universe->ticks_timed};
    memcpy(taken.phase_seconds, universe->watch.phase_seconds,
           sizeof universe->watch.phase_seconds);
    memcpy(taken.epoch_seconds, universe->epoch_seconds, sizeof taken.epoch_seconds);
    return STRUCT_WRITE(timings, &taken);
}

size_t bpt_universe_history_sized(const bpt_universe *universe, bpt_history_row *rows,
                                  size_t capacity, size_t row_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const uint32_t count = timeline_lived(universe->settings.timeline, universe->tick);
    for (uint32_t index = 0; index < count && index < capacity; index++) {
        const history_row *kept = &universe->history.rows[index];
        const bpt_history_row row = {
            .tick = PHYSICAL_NOVA_TICK + index + 1,
            .bodies = kept->bodies,
            .wells = kept->wells,
            .wells_feeding = kept->wells_feeding,
            .stars_born = kept->stars_born,
            .supernovae = kept->supernovae,
            .suns_formed = kept->suns_formed,
            .metal_free_suns_formed = kept->metal_free_suns_formed,
            .age_gyr = (index + 1) * universe->settings.scale.gyr_per_tick,
            .scale_factor = kept->scale_factor,
        };
        RECORD_PUT(rows, row_size, index, &row);
    }
    return count;
}
