/* Drawing matter: sharing the budget among the bodies, and the blocks among the workers. */
#include "scene/points/points.h"

#include "core/math/exact.h"

#include <string.h>

/* The light of a brightness of 1. */
static const double MATTER_EXPOSURE = 6;
static const double LIGHTING_SECONDS = 2.5;

typedef struct drawing {
    budget budget;
    matter_plan plan;
    matter_scratch scratch;
    const workers *workers;
    point_sink sink;
} drawing;

/* The vacuum's share is tanh^2 of the phase. */
static double phase_sinh(const expansion *expansion, double life)
{
    const double vacuum = expansion_at(expansion, life).vacuum_share;
    return exact_sqrt(vacuum / (1 - vacuum));
}

static orbit_clock orbit_clock_at(const moment *moment)
{
    const capture *capture = moment->capture;
    const expansion *expansion = &capture->expansion;
    const uint32_t returned = timeline_milestone(capture->timeline, BPT_MILESTONE_RETURNED);
    const double decay_flips = max_f64(0, moment->tick - returned) * TICK_FLIPS;
    const float gravity = (float)capture->scale.gravity;
    if (!expansion->expanding)
        return (orbit_clock){.gravity = gravity,
                             .steady_flips =
                                 (float)(expansion->life_flips * moment->life + decay_flips)};

    const double present = phase_sinh(expansion, moment->life), last = phase_sinh(expansion, 1);
    const double phases = exact_asinh(last) - expansion->first_phase;
    return (orbit_clock){.gravity = gravity,
                         .steady_flips = (float)decay_flips,
                         .flips_per_phase = (float)(expansion->life_flips / phases),
                         .first_phase = (float)expansion->first_phase,
                         .first_sinh = (float)phase_sinh(expansion, 0),
                         .present_sinh = (float)present,
                         .final_sinh = (float)last,
                         .present_log_tanh =
                             (float)exact_log(present / (1 + exact_sqrt(1 + present * present)))};
}

/* More points draw the same matter more finely, and must not make it brighter. */
static double light_of_a_point(const moment *moment, double size)
{
    const double points = moment->capture->total_mass / moment->mass_per_point;
    const double crowding = max_f64(1, points * size * size / REFERENCE_BUDGET);
    return MATTER_EXPOSURE * progress(moment->view.nova_seconds, 0, LIGHTING_SECONDS) / crowding;
}

static matter_plan plan_for(const moment *moment)
{
    const capture *capture = moment->capture;
    const gains gains = gains_for(capture->scale.star_mult, &moment->view);
    /* Sizes follow the points' spacing, until the haze is two cells wide; any finer, and filaments
     * break into dots. */
    const double spacing = exact_sqrt((double)REFERENCE_BUDGET / moment->view.point_budget);
    const double fineness = placement_fineness(&capture->skin);
    const double haze_size = clamp(spacing, 0.7 * fineness, 1);
    const double star_size = clamp(spacing, 0.6 * fineness, 1);
    const double clearing = first_light_clearing(first_light_heat(capture, moment->tick));
    return (matter_plan){.moment = moment,
                         .orbits = orbit_clock_at(moment),
                         .scatter_key = capture_key(capture, RANDOM_SCATTER),
                         .pulsar_key = capture_key(capture, RANDOM_PULSAR),
                         .star_size = (float)(moment->placement.scale * star_size * gains.size),
                         .star_light =
                             (float)(light_of_a_point(moment, star_size) * gains.brightness),
                         .haze_size = (float)(moment->placement.scale * haze_size),
                         .haze_light = (float)(light_of_a_point(moment, haze_size) * clearing)};
}

static budget budget_for(const moment *moment, uint32_t *claims)
{
    return (budget){.capture = moment->capture,
                    .key = capture_key(moment->capture, RANDOM_KEEP),
                    .points_per_mass = (float)(1 / moment->mass_per_point),
                    .most_points = (float)moment->view.max_body_points,
                    .outnumbered = moment->capture->members > moment->view.point_budget,
                    .host_draws_galaxies = moment->view.host_draws_galaxies,
                    .claims = claims};
}

static void claim_task(void *context, uint32_t block, uint32_t worker)
{
    const drawing *job = context;
    RUN_KERNEL(job->workers, claim_block, &job->budget, block, &job->scratch.tallies[worker]);
}

/* The highest cut that keeps within the budget. Swallowed bodies take their share of that with
 * them, or new points would spring up round the rest. */
static uint32_t find_cut(drawing *job, uint32_t blocks)
{
    const uint32_t threads = job->workers->host.threads;
    rank_tally *tallies = job->scratch.tallies;
    memset(tallies, 0, threads * sizeof *tallies);
    workers_run(job->workers, blocks, claim_task, job);

    const moment *moment = job->plan.moment;
    const double allowed = moment->view.point_budget * moment->capture->unswallowed;
    uint32_t points = 0, rank = 0;
    for (uint32_t worker = 0; worker < threads; worker++) points += tallies[worker].whole_points;
    for (; rank < RANKS; rank++) {
        for (uint32_t worker = 0; worker < threads; worker++)
            points += tallies[worker].spares[rank];
        if (points > allowed) break;
    }
    return rank;
}

static void count_task(void *context, uint32_t block, uint32_t worker)
{
    (void)worker;
    const drawing *job = context;
    job->scratch.block_starts[block + 1] =
        RUN_KERNEL(job->workers, count_block, &job->budget, block);
}

/* Fills in where each block's points begin, and returns where the last one's end. */
static uint32_t place_blocks(drawing *job, uint32_t blocks)
{
    uint32_t *starts = job->scratch.block_starts;
    workers_run(job->workers, blocks, count_task, job);
    starts[0] = job->sink.count;
    for (uint32_t block = 0; block < blocks; block++) starts[block + 1] += starts[block];
    return starts[blocks];
}

static void draw_task(void *context, uint32_t block, uint32_t worker)
{
    (void)worker;
    const drawing *job = context;
    matter_pen pen = {&job->plan, job->sink};
    pen.sink.count = job->scratch.block_starts[block];
    if (pen.sink.count >= pen.sink.capacity) return;
    batch_visitor *draw = CHOOSE_KERNEL(job->workers, draw_batch);
    RUN_KERNEL(job->workers, list_block, &job->budget, block, draw, &pen);
}

uint32_t matter_point_room(const moment *moment)
{
    /* A settled mass may be a ninth too high, and each body may have a spare point. */
    const capture *capture = moment->capture;
    const double most = 1.125 * capture->total_mass / moment->mass_per_point + capture->count.slots;
    return (uint32_t)min_f64(most, moment->view.point_budget);
}

void draw_matter(const moment *moment, matter_scratch scratch, const workers *workers,
                 point_sink *sink)
{
    const uint32_t blocks = (moment->capture->count.slots + BLOCK_SLOTS - 1) / BLOCK_SLOTS;
    if (!blocks) return;
    drawing job = {budget_for(moment, scratch.claims), plan_for(moment), scratch, workers, *sink};
    job.budget.cut = find_cut(&job, blocks);
    /* Settled masses can run high enough for the whole points alone to pass the budget. */
    const uint32_t end =
        min_u32(place_blocks(&job, blocks), sink->count + matter_point_room(moment));
    job.sink.capacity = min_u32(sink->capacity, end);
    workers_run(workers, blocks, draw_task, &job);
    sink->count = end;
}
