/* Choosing the web's levels of detail, and sharing its bands among the workers. */
#include "scene/points/web/web.h"

#include "core/math/exact.h"
#include "scene/looks.h"

static const double LIGHTING_SECONDS = 2.5;
/* The light of a star of brightness 1, and of gas at the mean density. */
static const double STAR_EXPOSURE = 14, GAS_EXPOSURE = 1.8;
/* Close by, gas is this much fainter, so that galaxies stand on a dark sky. */
static const double NEAR_GAS_LIGHT = 0.005;

/* The most of the web's budget that gas takes, from afar and close by; and that field stars do. */
static const double FAR_GAS_SHARE = 0.6, NEAR_GAS_SHARE = 0.4, FIELD_SHARE = 0.42;
/* Field stars for each cell: at most, and those at full light for a closeness of 1. */
static const double MAX_FIELD_STARS = 32, FULL_FIELD_STARS = 0.004;
static const double FIELD_EXPOSURE = 14;
/* A level of the gas fades in as the budget grows by this share past what it needs. */
static const double LEVEL_FADE = 0.15;
/* Points are counted by their expectation; this share of the budget is left for chance. */
static const double SLACK = 0.03;
/* A drawn star shows at most this many of the true ones that it stands for. */
static const double MAX_COPIES = 48;
/* Of a worker's even share of the bodies in view. The rest is left to even out the load. */
static const double UNCOUNTED_SHARE = 0.9;

typedef struct drawing {
    web_plan plan;
    web_scratch scratch;
    const workers *workers;
    point_sink sink;
    uint32_t counted; /* Bands. */
} drawing;

void web_lay_out(web_scratch *scratch, uint32_t cloud_side, arena *arena)
{
    CARVE(arena, scratch->in_view, cloud_side * cloud_side);
    CARVE(arena, scratch->demands, cloud_side);
    CARVE(arena, scratch->band_starts, cloud_side + 2);
}

/* ---- Levels of detail ---- */

static void survey_task(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const drawing *job = context;
    job->scratch.demands[band] =
        RUN_KERNEL(job->workers, survey_band, job->plan.moment, band, job->scratch.in_view);
}

static demand survey(drawing *job, uint32_t bands)
{
    workers_run(job->workers, bands, survey_task, job);
    demand all = {0};
    for (const demand *one = job->scratch.demands; one < job->scratch.demands + bands; one++)
        all = (demand){all.clouds + one->clouds, all.bodies + one->bodies, all.weight + one->weight,
                       all.covered_weight + one->covered_weight};
    return all;
}

/* A level is taken to need twice the next at least, so that no three are ever drawn. */
static double puffs_in_view(const capture *capture, demand demand, int level)
{
    if (level == BODY_LEVEL) return max_f64(demand.bodies, 2 * puffs_in_view(capture, demand, 0));
    if (level >= (int)capture->gas.level_count) return 0;
    const double across =
        (double)capture->skin.side / capture->count.cloud_side / capture->gas.levels[level].spacing;
    return demand.clouds * across * across;
}

/* Picks the finest level that fits beside the next. */
static void plan_gas(web_plan *plan, demand demand, double budget, double light)
{
    const capture *capture = plan->moment->capture;
    const int levels = (int)capture->gas.level_count;
    for (int level = BODY_LEVEL; level < levels; level++) {
        const double both =
            puffs_in_view(capture, demand, level) + puffs_in_view(capture, demand, level + 1);
        if (both >= budget) continue;
        const double shown = both > 0 ? progress(budget / both, 1, LEVEL_FADE) : 1;
        plan->gas[0] = (gas_layer){level, (float)(light * shown)};
        if (level + 1 < levels) plan->gas[1] = (gas_layer){level + 1, (float)(light * (1 - shown))};
        return;
    }
}

static double max_copies(const moment *moment)
{
    return clamp(moment->capture->scale.star_mult, 1, MAX_COPIES);
}

static double lighting(const moment *moment)
{
    return progress(moment->view.nova_seconds, 0, LIGHTING_SECONDS);
}

static double gas_light(const moment *moment)
{
    const double clearing = first_light_clearing(first_light_heat(moment->capture, moment->tick));
    const double thinning = exact_pow(NEAR_GAS_LIGHT, moment_approach(moment, 2, 60)) *
                            (1 - moment_approach(moment, 60, 300));
    return GAS_EXPOSURE * lighting(moment) * clearing * thinning /
           capture_mean_density(moment->capture);
}

static void plan_stars(web_plan *plan, demand demand, double budget)
{
    const moment *moment = plan->moment;
    const capture *capture = moment->capture;
    const gains gains = gains_for(capture->scale.star_mult, &moment->view);
    const double share = moment->view.host_draws_galaxies ? 1 : moment->galaxy_share;
    const double weight = demand.weight - share * demand.covered_weight;
    const uint32_t returned = timeline_milestone(capture->timeline, BPT_MILESTONE_RETURNED);
    const double ticks =
        moment->life * capture->timeline.life_ticks + max_f64(0, moment->tick - returned);
    const double sense = capture_key(capture, RANDOM_SPIN) & 1 ? 1 : -1;
    plan->detail = (float)(budget / max_f64(weight, 1));
    plan->max_copies = (float)max_copies(moment);
    plan->star_size = (float)gains.size;
    plan->star_light = (float)(STAR_EXPOSURE * lighting(moment) * gains.brightness);
    plan->orbit_flips = (float)(sense * ticks * TICK_FLIPS);
    plan->rank_key = capture_key(capture, RANDOM_KEEP);
    plan->scatter_key = capture_key(capture, RANDOM_SCATTER);
    plan->pulsar_key = capture_key(capture, RANDOM_PULSAR);
}

static double cloud_cells(const capture *capture)
{
    const double across = (double)capture->skin.side / capture->count.cloud_side;
    return across * across;
}

/* As the skin's glow, they are nothing at a million stars to a cell and full at 1e21. */
static void plan_field_stars(web_plan *plan, demand demand, double budget)
{
    const moment *moment = plan->moment;
    const capture *capture = moment->capture;
    const double cells = (double)capture->skin.side * capture->skin.side;
    const double level =
        progress(exact_log10(1 + capture->stats.true_stars_shining / cells), 6, 15);
    plan->field_light =
        (float)(FIELD_EXPOSURE * level * (1 - moment->skin_light) * (1 - moment->swallowed));
    if (plan->field_light == 0) return;
    plan->field_stars =
        (float)min_f64(budget / max_f64(demand.clouds, 1), MAX_FIELD_STARS * cloud_cells(capture));
    plan->full_field_stars = (float)(FULL_FIELD_STARS * cloud_cells(capture) *
                                     min_f64(moment->closeness * moment->closeness,
                                             MAX_FIELD_STARS / FULL_FIELD_STARS / 32));
    plan->field_key = capture_key(capture, RANDOM_TINY_STARS);
}

double web_point_room(const moment *moment)
{
    const capture *capture = moment->capture;
    if (!capture->count.slots) return 0;
    double stars = 0;
    for (uint32_t kind = 0; kind < BPT_KIND_COUNT; kind++)
        stars += (double)capture->stats.kinds[kind];
    /* A lot that is changing is drawn twice. */
    return capture->count.slots + capture->gas.nodes + 2 * stars * (max_copies(moment) + 1) +
           (moment->frustum.present ? MAX_FIELD_STARS * capture->skin.side * capture->skin.side
                                    : 0);
}

/* ---- Drawing ---- */

static void draw_band(const drawing *job, uint32_t band, point_sink *sink)
{
    for (int layer = 0; layer < GAS_LAYERS; layer++)
        if (job->plan.gas[layer].light > 0)
            RUN_KERNEL(job->workers, draw_gas, &job->plan, job->plan.gas[layer], band, sink);
    RUN_KERNEL(job->workers, draw_stars, &job->plan, band, sink);
    if (job->plan.field_stars >= 1)
        RUN_KERNEL(job->workers, draw_field_stars, &job->plan, band, sink);
}

static void count_task(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const drawing *job = context;
    point_sink counter = {0};
    draw_band(job, band, &counter);
    job->scratch.band_starts[band + 1] = counter.count;
}

/* The first task draws all the bands that were not counted, and each other task one that was. */
static void draw_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const drawing *job = context;
    uint32_t *starts = job->scratch.band_starts;
    point_sink sink = job->sink;
    if (task > 0) {
        sink.count = starts[task - 1];
        if (sink.count < min_u32(sink.capacity, starts[task])) draw_band(job, task - 1, &sink);
        return;
    }
    const uint32_t bands = capture_bands(job->plan.moment->capture);
    sink.count = starts[job->counted];
    for (uint32_t band = job->counted; band < bands; band++) draw_band(job, band, &sink);
    starts[bands + 1] = sink.count;
}

/* A worker must know where its band's points go, so the bands before it are counted first. The last
 * bands, as many as one worker can draw in its share of the time, need no count. */
static uint32_t bands_to_count(const drawing *job, demand all, uint32_t bands)
{
    const uint32_t threads = job->workers->host.threads;
    if (threads == 1) return 0;
    double left = UNCOUNTED_SHARE * all.bodies / threads;
    while (bands > 0 && (left -= job->scratch.demands[bands - 1].bodies) > 0) bands--;
    return bands;
}

static void draw_bands(drawing *job, demand all, uint32_t bands)
{
    uint32_t *starts = job->scratch.band_starts;
    job->counted = bands_to_count(job, all, bands);
    workers_run(job->workers, job->counted, count_task, job);
    starts[0] = job->sink.count;
    for (uint32_t band = 0; band < job->counted; band++) starts[band + 1] += starts[band];
    workers_run(job->workers, job->counted + 1, draw_task, job);
    job->sink.count = starts[bands + 1];
}

void draw_web(const moment *moment, web_scratch scratch, const workers *workers, point_sink *sink)
{
    const capture *capture = moment->capture;
    const uint32_t bands = capture_bands(capture);
    const uint32_t budget = moment->view.point_budget - moment->galaxy_budget;
    if (!bands) return;

    drawing job = {{.moment = moment, .in_view = scratch.in_view}, scratch, workers, *sink, 0};
    const demand demand = survey(&job, bands);
    const double aim = (1 - SLACK) * budget, near = moment_approach(moment, 1.5, 6);
    const double for_gas = aim * lerp(FAR_GAS_SHARE, NEAR_GAS_SHARE, near);
    const double for_field = aim * FIELD_SHARE * near;
    plan_gas(&job.plan, demand, for_gas, gas_light(moment));
    plan_field_stars(&job.plan, demand, for_field);
    /* What the gas takes varies from tick to tick, and the stars must not flicker with it. */
    plan_stars(&job.plan, demand,
               aim - for_field - min_f64(for_gas, capture->members + capture->gas.nodes));

    const uint32_t end = sink->count + budget;
    job.sink.capacity = min_u32(sink->capacity, end);
    draw_bands(&job, demand, bands);
    sink->count = min_u32(job.sink.count, end);
}
