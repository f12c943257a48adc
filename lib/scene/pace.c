/* Wall-clock time into ticks. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "scene/scene.h"

#include <math.h>

static const double FILLING_SECONDS = 20, LIFE_SECONDS = 100;
/* A moment that is sought is one of these, so that its text is short and reads back exactly. */
static const double STEPS_PER_TICK = 1e6;
static const double MOST_SECONDS = 1e9, MOST_FLIPS_PER_SECOND = 1e9;
enum { FIRST_MAX_TICKS = 8, FIRST_FLIPS_PER_SECOND = 2 };

/* A paced run's clock, and its inverse. Each is linear, with another slope through the life. */
static double paced_seconds(timeline line, double tick)
{
    const double lived = clamp(tick - PHYSICAL_NOVA_TICK, 0, line.life_ticks);
    return (tick - lived) * FILLING_SECONDS / FILLING_TICKS +
           lived * LIFE_SECONDS / line.life_ticks;
}

static double paced_tick(timeline line, double seconds)
{
    const double lived = clamp(seconds - paced_seconds(line, PHYSICAL_NOVA_TICK), 0, LIFE_SECONDS);
    return (seconds - lived) * FILLING_TICKS / FILLING_SECONDS +
           lived * line.life_ticks / LIFE_SECONDS;
}

static uint32_t last_nova_tick(double tick)
{
    if (tick >= PHYSICAL_NOVA_TICK) return PHYSICAL_NOVA_TICK;
    return tick >= DATA_NOVA_TICK ? DATA_NOVA_TICK : 0;
}

double paced_nova_seconds(timeline timeline, double tick)
{
    return paced_seconds(timeline, tick) - paced_seconds(timeline, last_nova_tick(tick));
}

static timeline timeline_of(const bpt_pacer *pacer)
{
    return (timeline){pacer->milestone_ticks[BPT_MILESTONE_FINAL_WELL] - PHYSICAL_NOVA_TICK};
}

static void stand_at(bpt_pacer *pacer, double time)
{
    pacer->tick = (uint32_t)time;
    pacer->glide = time - pacer->tick;
    pacer->seconds = paced_seconds(timeline_of(pacer), time);
    pacer->nova_seconds = paced_nova_seconds(timeline_of(pacer), time);
}

bpt_status bpt_pacer_start(bpt_pacer *pacer, const bpt_universe *universe)
{
    EXACT_FLOATS;
    REQUIRE(universe);
    bpt_pacer own = {.pace = BPT_PACE_PACED,
                     .flips_per_second = FIRST_FLIPS_PER_SECOND,
                     .max_ticks = FIRST_MAX_TICKS};
    for (uint32_t milestone = 0; milestone < BPT_MILESTONE_COUNT; milestone++)
        own.milestone_ticks[milestone] =
            bpt_universe_milestone_tick(universe, (bpt_milestone)milestone);
    own.last_tick = own.milestone_ticks[BPT_MILESTONE_DISSIPATED];
    stand_at(&own, bpt_universe_tick(universe));
    return STRUCT_WRITE(pacer, &own);
}

static bpt_status pacer_read(const bpt_pacer *given, bpt_pacer *pacer)
{
    *pacer = (bpt_pacer){0};
    TRY(struct_read(pacer, sizeof *pacer, given, "pacer"));
    if (pacer->milestone_ticks[BPT_MILESTONE_FINAL_WELL] <= PHYSICAL_NOVA_TICK)
        return FAIL(BPT_ERROR_STATE, "the pacer has not been started: call bpt_pacer_start()");
    if (pacer->pace > BPT_PACE_FLAT_OUT)
        return FAIL(BPT_ERROR_ARGUMENT, "pacer.pace is %u, which is no bpt_pace", pacer->pace);
    if (!(pacer->flips_per_second >= 0 && pacer->flips_per_second <= MOST_FLIPS_PER_SECOND))
        return FAIL(BPT_ERROR_ARGUMENT, "pacer.flips_per_second is %g, and must be from 0 to %g",
                    pacer->flips_per_second, MOST_FLIPS_PER_SECOND);
    return BPT_OK;
}

/* Where the pace would carry it in that time, with the glide, were there no limits. */
static double tick_after(const bpt_pacer *pacer, double seconds)
{
    const double now = pacer->tick + pacer->glide;
    if (pacer->pace == BPT_PACE_FLAT_OUT) return (double)pacer->tick + pacer->max_ticks;
    if (pacer->pace == BPT_PACE_FIXED)
        return now + seconds * pacer->flips_per_second * BPT_TICKS_PER_FLIP;
    return paced_tick(timeline_of(pacer), paced_seconds(timeline_of(pacer), now) + seconds);
}

/* Returns the ticks to step. */
static uint32_t advance(bpt_pacer *pacer, double seconds)
{
    /* Many small steps must not fall short of a whole tick by their rounding. */
    const double slack = 1e-9, from = pacer->tick + pacer->glide;
    const double last = min_u32(pacer->last_tick, pacer->milestone_ticks[BPT_MILESTONE_DISSIPATED]);
    const double limit = min_f64(last, pacer->tick + (pacer->max_ticks + (1 - 2 * slack)));
    const double to = max_f64(from, min_f64(tick_after(pacer, seconds), limit));
    const uint32_t tick = (uint32_t)(to + slack);
    const uint32_t nova = last_nova_tick(tick);

    const uint32_t ticks = tick - pacer->tick;
    pacer->seconds += seconds;
    if (nova > pacer->tick)
        pacer->nova_seconds = seconds * progress(to, nova, max_f64(to - from, slack));
    else
        pacer->nova_seconds += seconds;
    pacer->tick = tick;
    pacer->glide = max_f64(0, to - tick);
    return ticks;
}

static bpt_status set_times(bpt_view *view, const bpt_pacer *pacer)
{
    bpt_view own = bpt_view_default();
    TRY(STRUCT_READ(&own, view));
    own.glide = pacer->glide;
    own.seconds = pacer->seconds;
    own.nova_seconds = pacer->nova_seconds;
    return STRUCT_WRITE(view, &own);
}

bpt_status bpt_pacer_advance(bpt_pacer *pacer, double seconds, bpt_view *view, uint32_t *ticks)
{
    EXACT_FLOATS;
    bpt_pacer own;
    TRY(pacer_read(pacer, &own));
    REQUIRE(ticks);
    if (!(seconds >= 0 && seconds <= MOST_SECONDS))
        return FAIL(BPT_ERROR_ARGUMENT, "seconds is %g, and must be from 0 to %g", seconds,
                    MOST_SECONDS);

    *ticks = advance(&own, seconds);
    TRY(set_times(view, &own));
    return STRUCT_WRITE(pacer, &own);
}

bpt_status bpt_pacer_seek(bpt_pacer *pacer, double time, bpt_view *view)
{
    EXACT_FLOATS;
    bpt_pacer own;
    TRY(pacer_read(pacer, &own));
    if (!(time >= 0)) return FAIL(BPT_ERROR_ARGUMENT, "time is %g, and must be 0 or more", time);
    const double held = min_f64(time, own.milestone_ticks[BPT_MILESTONE_DISSIPATED]);
    stand_at(&own, floor(held * STEPS_PER_TICK + 0.5) / STEPS_PER_TICK);
    TRY(set_times(view, &own));
    return STRUCT_WRITE(pacer, &own);
}

double bpt_pacer_seconds_to(const bpt_pacer *pacer, uint32_t tick)
{
    EXACT_FLOATS;
    bpt_pacer own;
    if (pacer_read(pacer, &own) != BPT_OK || own.pace == BPT_PACE_FLAT_OUT) return 0;
    if (own.pace == BPT_PACE_PACED) return paced_seconds(timeline_of(&own), tick);
    return own.flips_per_second > 0 ? tick * TICK_FLIPS / own.flips_per_second : 0;
}
