/* The limit on flux, and the runs' way through the workers. */
#include "scene/galaxies/stars/resolve.h"

#include "core/math/exact.h"
#include "scene/galaxies/stars/census.h"

#include <stdatomic.h>
#include <string.h>

/* No star is drawn whose light, summed over pixels, is less than 2 to this power. */
static const double FAINTEST_LOG2_FLUX = -6, BRIGHTEST_LOG2_FLUX = 26;
/* The census is rough, so it aims well below the share of the budget that may be used. */
static const double BUDGET_USED = 0.46, MOST_BUDGET_USED = 0.96;
/* A galaxy that spans less of the picture's height counts as wholly in view, at one distance. */
static const double SMALL_IN_VIEW = 0.5;
enum { BISECTIONS = 16 };

/* None of its stars is nearer. */
static double nearest_distance(const shown_galaxy *galaxy)
{
    return max_f64(0, galaxy->sight.distance - model_reach(&galaxy->model) - 0.3);
}

void resolve_prepare(const stage_table *table, const workers *workers, shown_galaxy *galaxy)
{
    const double nearest = nearest_distance(galaxy), gain = shown_flux_gain(galaxy);
    if (!(gain > 0)) return;
    luminosity_resolve(table, &galaxy->model,
                       exact_exp2(FAINTEST_LOG2_FLUX) * nearest * nearest / gain,
                       &galaxy->luminosity);
    if (!galaxy->luminosity.stages) return;
    const sight *sight = &galaxy->sight;
    if (model_reach(&galaxy->model) > SMALL_IN_VIEW * sight->tan_y * sight->distance) {
        RUN_KERNEL(workers, take_census, galaxy);
        galaxy->shell_count = CENSUS_SHELLS;
        return;
    }
    galaxy->shell_count = 1;
    galaxy->shells[0].log2_square = (float)(2 * exact_log2(sight->distance));
    for (int i = 0; i < COMPONENTS; i++) galaxy->shells[0].share[i] = 1;
}

double resolve_mean_light(const shown_galaxy *galaxy)
{
    double flux = 0;
    for (int shell = 0; galaxy->luminosity.stages && shell < galaxy->shell_count; shell++) {
        const star_census_shell *own = &galaxy->shells[shell];
        const double dilution = exact_exp2(-own->log2_square);
        for (int i = 0; i < COMPONENTS; i++)
            flux += own->share[i] * rgb_mean(galaxy->luminosity.total[i]) * dilution;
    }
    return max_f64(0, flux) * galaxy->luminosity.gain /
           (4.0 * galaxy->sight.tan_x * galaxy->sight.tan_y);
}

/* Each galaxy's `limit` is for a flux of 1. */
static double stars_above(const shown_galaxy *galaxies, uint32_t count, double log2_flux)
{
    double stars = 0;
    for (const shown_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++)
        for (int shell = 0; galaxy->luminosity.stages && shell < galaxy->shell_count; shell++) {
            const star_census_shell *own = &galaxy->shells[shell];
            const double level = galaxy->limit + log2_flux + own->log2_square;
            stars += luminosity_count(&galaxy->luminosity, own->share, level);
        }
    return stars;
}

/* Finds one faintest flux at which the census expects the stars to be within the budget. */
static void set_limits(shown_galaxy *galaxies, uint32_t count, double budget)
{
    for (uint32_t i = 0; i < count; i++)
        galaxies[i].limit = galaxies[i].luminosity.stages
                                ? LEVEL_OF_ONE - exact_log2(shown_flux_gain(&galaxies[i]))
                                : 0;
    double faint = FAINTEST_LOG2_FLUX, bright = BRIGHTEST_LOG2_FLUX;
    if (stars_above(galaxies, count, faint) <= BUDGET_USED * budget) bright = faint;
    for (int step = 0; step < BISECTIONS && faint < bright; step++) {
        const double middle = (faint + bright) / 2;
        if (stars_above(galaxies, count, middle) > BUDGET_USED * budget)
            faint = middle;
        else
            bright = middle;
    }
    for (uint32_t i = 0; i < count; i++) galaxies[i].limit += bright;
}

void resolve_runs(const stage_table *table, const shown_galaxy *galaxy, run_visitor *visit,
                  void *context)
{
    if (!galaxy->luminosity.stages || galaxy->detail == 0) return;
    const double nearest = nearest_distance(galaxy);
    const double least_light = exact_exp2(galaxy->limit - LEVEL_OF_ONE) * nearest * nearest;
    for (const star_stage *stage = table->stages; stage < table->stages + galaxy->luminosity.stages;
         stage++)
        if (stage->peak * luminosity_stage_gain(&galaxy->luminosity, table, stage) > least_light)
            stage_runs(table, stage, &galaxy->model, visit, context);
}

star_search resolve_search(const stage_table *table, const moment *moment,
                           const shown_galaxy *galaxy, const star_run *run, search_scratch *scratch)
{
    const bool star = run->stage->shape == BPT_SHAPE_STAR;
    return (star_search){
        .galaxy = galaxy,
        .sight = &galaxy->sight,
        .run = run,
        .log_gain = (float)exact_log(luminosity_stage_gain(&galaxy->luminosity, table, run->stage)),
        .to_own_units = star ? (float)(moment->placement.scale / galaxy->model.pose.unit) : 1,
        .scratch = scratch};
}

typedef struct resolving {
    const stage_table *table;
    const moment *moment;
    const workers *workers;
    resolve_scratch scratch;
    const shown_galaxy *galaxy; /* The one whose runs are being queued. */
    uint32_t queued;
    atomic_uint batches_found;
    point_sink sink;
    uint32_t most; /* The sink's count stops here. */
    near_star nearest;
} resolving;

/* A search's context, for one run. */
typedef struct run_pen {
    star_pen pen; /* First, so that its address is this one's. */
    resolving *job;
    kept_batch *first, **link; /* `link` is where the next goes: NULL once one had no room. */
} run_pen;

static void count_and_keep(const star_search *search, const star_batch *batch)
{
    run_pen *self = search->context;
    RUN_KERNEL(self->job->workers, draw_resolved, search, batch);
    const uint32_t index = atomic_fetch_add(&self->job->batches_found, 1);
    if (index >= KEPT_BATCHES) self->link = NULL;
    if (!self->link) return;
    kept_batch *kept = *self->link = &self->job->scratch.kept[index];
    kept->stars = *batch;
    kept->next = NULL;
    self->link = &kept->next;
}

typedef enum pass { PASS_ONLY, PASS_COUNTING, PASS_DRAWING } pass;

static void draw_run(resolving *job, queued_run *queued, pass pass, uint32_t worker)
{
    run_pen self = {{.table = job->table,
                     .sink = job->sink,
                     .tally = pass == PASS_DRAWING ? NULL : &job->scratch.tallies[worker]},
                    .job = job,
                    .link = &self.first};
    self.pen.sink.count = queued->start;
    if (pass == PASS_COUNTING) self.pen.sink.capacity = 0;
    star_search search = resolve_search(job->table, job->moment, queued->galaxy, &queued->run,
                                        &job->scratch.searches[worker]);
    search.visit =
        pass == PASS_COUNTING ? count_and_keep : CHOOSE_KERNEL(job->workers, draw_resolved);
    search.context = &self;
    if (!queued->kept) RUN_KERNEL(job->workers, search_run, &search);
    for (const kept_batch *kept = queued->kept; kept; kept = kept->next)
        search.visit(&search, &kept->stars);
    queued->count = self.pen.sink.count - queued->start;
    queued->nearest = self.pen.nearest;
    queued->kept = self.link ? self.first : NULL;
}

static void count_task(void *context, uint32_t task, uint32_t worker)
{
    resolving *job = context;
    draw_run(job, &job->scratch.queue[task], PASS_COUNTING, worker);
}

static void draw_task(void *context, uint32_t task, uint32_t worker)
{
    resolving *job = context;
    queued_run *queued = &job->scratch.queue[task];
    if (queued->count && queued->start < job->sink.capacity)
        draw_run(job, queued, PASS_DRAWING, worker);
}

/* Several workers must count the runs first, to know where each one's points go. */
static void empty_queue(resolving *job)
{
    const bool alone = job->workers->host.threads == 1;
    if (!alone) workers_run(job->workers, job->queued, count_task, job);
    for (queued_run *queued = job->scratch.queue; queued < job->scratch.queue + job->queued;
         queued++) {
        queued->start = job->sink.count;
        if (alone) draw_run(job, queued, PASS_ONLY, 0);
        job->sink.count += min_u32(queued->count, job->most - job->sink.count);
        if (queued->nearest.pixels > job->nearest.pixels) job->nearest = queued->nearest;
    }
    if (!alone) workers_run(job->workers, job->queued, draw_task, job);
    job->queued = 0;
    atomic_store(&job->batches_found, 0);
}

static void queue_run(void *context, const star_run *run)
{
    resolving *job = context;
    job->scratch.queue[job->queued++] = (queued_run){.galaxy = job->galaxy, .run = *run};
    if (job->queued == RUN_QUEUE) empty_queue(job);
}

static void draw_galaxies(resolving *job, const shown_galaxy *galaxies, uint32_t count)
{
    memset(job->scratch.tallies, 0, job->workers->host.threads * sizeof *job->scratch.tallies);
    for (job->galaxy = galaxies; job->galaxy < galaxies + count; job->galaxy++)
        resolve_runs(job->table, job->galaxy, queue_run, job);
    empty_queue(job);
}

/* How many levels the limit must rise for so many of the tallied points to be left. */
static double levels_too_faint(const resolving *job, double points)
{
    for (int bin = TALLY_BINS - 1; bin >= 0; bin--) {
        uint64_t here = 0;
        for (uint32_t worker = 0; worker < job->workers->host.threads; worker++)
            here += job->scratch.tallies[worker].points[bin];
        if ((double)here > points) return (bin + 1 - points / (double)here) / TALLY_BINS_A_LEVEL;
        points -= (double)here;
    }
    return 0;
}

near_star resolve_draw(const stage_table *table, const moment *moment, shown_galaxy *galaxies,
                       uint32_t count, resolve_scratch scratch, const workers *workers,
                       uint32_t budget, point_sink *sink)
{
    set_limits(galaxies, count, budget);
    resolving first = {table,   moment,        workers,
                       scratch, .sink = *sink, .most = sink->count + budget};
    first.sink.capacity = min_u32(sink->capacity, first.most);
    resolving job = first;
    draw_galaxies(&job, galaxies, count);

    /* The census can be far out, as it is beside a cluster. Then the count decides. */
    const double rise = levels_too_faint(&job, MOST_BUDGET_USED * budget);
    if (rise > 0) {
        for (uint32_t i = 0; i < count; i++) galaxies[i].limit += rise;
        job = first;
        draw_galaxies(&job, galaxies, count);
    }
    sink->count = job.sink.count;
    return job.nearest;
}
