/* Experiments on a universe's gravity, through the public API and in libm's arithmetic. */
#include "support/gravity_checks.h"

#include "core/math/random.h"

#include <bpt/bpt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double TURN = 2 * M_PI, PIN_HEAD = 0.0061, WEIGHTLESS = 1e-12;

typedef struct experiment {
    bpt_universe *universe;
    bpt_scale scale;
    size_t count;
    bpt_body *given, *now; /* In the same order. */
} experiment;

static void must(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "%s\n", bpt_error_message());
    abort();
}

/* Gravity alone, at the Physical Nova, with room for `count` bodies or else one a cell. A `life`
 * turns the expansion off. */
static experiment begin(int model_level, double hole, double life, double gravity, size_t count)
{
    static const char *const OFF[] = {"cooling", "mergers", "stars", "wells", "feedback"};
    bpt_config *config;
    must(bpt_config_create(NULL, &config));
    for (size_t i = 0; i < sizeof OFF / sizeof *OFF; i++)
        must(bpt_config_set(config, OFF[i], "false"));
    must(bpt_config_set_number(config, "model_level", model_level));
    must(hole > 0 ? bpt_config_set_number(config, "hole", hole)
                  : bpt_config_set(config, "skin", "flat"));
    if (life > 0) {
        must(bpt_config_set(config, "expansion", "false"));
        must(bpt_config_set_number(config, "life", life));
        must(bpt_config_set_number(config, "gravity", gravity));
    }
    experiment made = {.scale.size = sizeof made.scale};
    must(bpt_universe_create(config, NULL, &made.universe));
    bpt_config_destroy(config);
    must(bpt_universe_run(made.universe, BPT_MILESTONE_PHYSICAL_NOVA));
    must(bpt_universe_scale(made.universe, &made.scale));
    made.count = count ? count : (size_t)made.scale.side * made.scale.side;
    made.given = calloc(made.count, sizeof *made.given);
    made.now = calloc(made.count, sizeof *made.now);
    return made;
}

static void end(const experiment *done)
{
    bpt_universe_destroy(done->universe);
    free(done->given);
    free(done->now);
}

static int by_id(const void *a, const void *b)
{
    const uint32_t one = ((const bpt_body *)a)->id, other = ((const bpt_body *)b)->id;
    return (one > other) - (one < other);
}

static void release_bodies(const experiment *trial)
{
    for (size_t i = 0; i < trial->count; i++) {
        trial->given[i].ring -= floor(trial->given[i].ring);
        trial->given[i].tube -= floor(trial->given[i].tube);
    }
    must(bpt_universe_set_bodies(trial->universe, trial->given, trial->count));
}

static void advance(const experiment *trial, uint32_t ticks)
{
    must(bpt_universe_step(trial->universe, ticks));
    bpt_universe_bodies(trial->universe, trial->now, trial->count);
    qsort(trial->now, trial->count, sizeof *trial->now, by_id);
}

static double short_way(double turns)
{
    return turns - round(turns);
}

static double axis_distance(const experiment *trial, double tube)
{
    return trial->scale.ring_radius * (1 + trial->scale.eccentricity * cos(TURN * tube));
}

/* A body of unit mass in the growing mode, which ends the life displaced by so many cells. */
static bpt_body growing(const experiment *trial, double ring, double tube, double by_ring,
                        double by_tube)
{
    const double moment = 1e-8, growth = bpt_law_growth(0, PIN_HEAD);
    const double life = (double)trial->scale.life_ticks / BPT_TICKS_PER_FLIP;
    const double rate = (bpt_law_growth(moment, PIN_HEAD) - growth) / (moment * life);
    return (bpt_body){.ring = ring + growth * by_ring / (TURN * axis_distance(trial, tube)),
                      .tube = tube + growth * by_tube / (TURN * trial->scale.tube_radius),
                      .v_ring = rate * by_ring,
                      .v_tube = rate * by_tube,
                      .mass = 1};
}

double pancake_error(int model_level, bool along_tube)
{
    const experiment trial = begin(model_level, 0, 0, 0, 0);
    const size_t side = trial.scale.side;
    const double amplitude = -0.8 * side / TURN;
    for (size_t i = 0; i < trial.count; i++) {
        const size_t row = i / side;
        const double wave = (i % side + 0.5) / side, across = (row + 0.5) / side;
        const double shift = amplitude * sin(TURN * wave);
        trial.given[i] = along_tube ? growing(&trial, across, wave, 0, shift)
                                    : growing(&trial, wave, across, shift, 0);
    }
    release_bodies(&trial);
    advance(&trial, trial.scale.life_ticks);

    double errors = 0, shifts = 0;
    for (size_t i = 0; i < trial.count; i++) {
        const double wave = (i % side + 0.5) / side, shift = amplitude * sin(TURN * wave);
        const double moved = short_way((along_tube ? trial.now[i].tube : trial.now[i].ring) - wave);
        errors += pow(moved * side - shift, 2);
        shifts += shift * shift;
    }
    end(&trial);
    return sqrt(errors / shifts);
}

/* A point of the golden lattice, with the gradient there of x + y in the space round the torus.
 * Every gradient grows in step with D, in linear theory. */
typedef struct lattice_point {
    double ring, tube, by_ring, by_tube;
} lattice_point;

static lattice_point lattice_at(const experiment *trial, size_t index)
{
    const double row = (index + 0.5) / trial->count, ring = fmod(index * (sqrt(5) - 1) / 2, 1);
    double tube = 0;
    for (double step = 0.5; step > 1e-9;) {
        const double next = tube + step;
        if (next + trial->scale.eccentricity * sin(TURN * next) / TURN < row) tube = next;
        step /= 2;
    }
    return (lattice_point){ring, tube, -sin(TURN * ring),
                           cos(TURN * tube) - sin(TURN * tube) * cos(TURN * ring)};
}

/* The wave's amplitude at the end, over what it should be. */
static double curved_growth(int model_level, double hole, double share_of_tube)
{
    const experiment trial = begin(model_level, hole, 0, 0, 0);
    const double amplitude = share_of_tube * trial.scale.tube_radius;
    for (size_t i = 0; i < trial.count; i++) {
        const lattice_point at = lattice_at(&trial, i);
        trial.given[i] =
            growing(&trial, at.ring, at.tube, amplitude * at.by_ring, amplitude * at.by_tube);
    }
    release_bodies(&trial);
    advance(&trial, trial.scale.life_ticks);

    double measured = 0, predicted = 0;
    for (size_t i = 0; i < trial.count; i++) {
        const lattice_point at = lattice_at(&trial, i);
        measured +=
            TURN *
            (short_way(trial.now[i].ring - at.ring) * axis_distance(&trial, at.tube) * at.by_ring +
             short_way(trial.now[i].tube - at.tube) * trial.scale.tube_radius * at.by_tube);
        predicted += amplitude * (at.by_ring * at.by_ring + at.by_tube * at.by_tube);
    }
    end(&trial);
    return measured / predicted;
}

/* The lattice's own unevenness grows too, but alike in a wave and its opposite, so it cancels. */
double curved_growth_error(int model_level, double hole)
{
    return (curved_growth(model_level, hole, 0.03) + curved_growth(model_level, hole, -0.03)) / 2 -
           1;
}

double clairaut_error(double hole)
{
    const experiment trial = begin(6, hole, 128, 0, 500);
    const random_key key = {1};
    for (size_t i = 0; i < trial.count; i++) {
        const double heading = TURN * random_unit(key, i);
        trial.given[i] = (bpt_body){.tube = (double)i / trial.count,
                                    .v_ring = cos(heading),
                                    .v_tube = sin(heading),
                                    .mass = WEIGHTLESS};
    }
    release_bodies(&trial);
    advance(&trial, 512);

    double worst = 0;
    for (size_t i = 0; i < trial.count; i++)
        worst =
            fmax(worst, fabs(axis_distance(&trial, trial.now[i].tube) * trial.now[i].v_ring -
                             axis_distance(&trial, trial.given[i].tube) * trial.given[i].v_ring));
    end(&trial);
    return worst / trial.scale.ring_radius;
}

/* Follows a geodesic from `body` for `length` cells at unit speed, in many small steps. */
static bpt_body along_geodesic(const experiment *trial, bpt_body body, double length)
{
    const int steps = 2000;
    const double step = length / steps;
    for (int i = 0; i < steps; i++) {
        const double round_ring = body.v_ring * step / axis_distance(trial, body.tube);
        const double turn = sin(TURN * body.tube) * round_ring, v_ring = body.v_ring;
        body.ring += round_ring / TURN;
        body.tube += body.v_tube * step / (TURN * trial->scale.tube_radius);
        body.v_ring = v_ring * cos(turn) + body.v_tube * sin(turn);
        body.v_tube = body.v_tube * cos(turn) - v_ring * sin(turn);
    }
    return body;
}

double point_mass_error(double tube, double distance)
{
    enum { TEST_BODIES = 64 };
    const double gravity = 1e-4, mass = 100;
    const experiment trial = begin(6, 0.0061, 8, gravity, TEST_BODIES + 1);
    const bpt_body source = {.ring = 0.3, .tube = tube, .mass = mass};
    bpt_body outward[TEST_BODIES];
    for (size_t i = 0; i < TEST_BODIES; i++) {
        const double heading = TURN * i / TEST_BODIES;
        outward[i] = along_geodesic(
            &trial,
            (bpt_body){
                .ring = source.ring, .tube = tube, .v_ring = cos(heading), .v_tube = sin(heading)},
            distance);
        trial.given[i] =
            (bpt_body){.ring = outward[i].ring, .tube = outward[i].tube, .mass = WEIGHTLESS};
    }
    trial.given[TEST_BODIES] = source;
    release_bodies(&trial);
    advance(&trial, 1);

    double inward = 0;
    for (size_t i = 0; i < TEST_BODIES; i++)
        inward -= trial.now[i].v_ring * outward[i].v_ring + trial.now[i].v_tube * outward[i].v_tube;
    end(&trial);
    return inward / TEST_BODIES * BPT_TICKS_PER_FLIP / (gravity * mass / distance) - 1;
}

typedef struct clump_totals {
    double p_ring, p_tube, kinetic, energy;
} clump_totals;

/* Unit masses. The pair potential is G log d, softened over a cell as the mesh softens it, with the
 * leading term for the mean density. */
static clump_totals total_up(const experiment *trial, const bpt_body *bodies)
{
    const double side = trial->scale.side;
    clump_totals totals = {0};
    for (size_t i = 0; i < trial->count; i++) {
        totals.p_ring += bodies[i].v_ring;
        totals.p_tube += bodies[i].v_tube;
        totals.kinetic += (pow(bodies[i].v_ring, 2) + pow(bodies[i].v_tube, 2)) / 2;
        for (size_t j = 0; j < i; j++) {
            const double turns_squared = pow(short_way(bodies[i].ring - bodies[j].ring), 2) +
                                         pow(short_way(bodies[i].tube - bodies[j].tube), 2);
            totals.energy += trial->scale.gravity *
                             (log(turns_squared * side * side + 1) - M_PI * turns_squared) / 2;
        }
    }
    totals.energy += totals.kinetic;
    return totals;
}

static double gaussian(random_key key, uint64_t counter)
{
    return sqrt(-2 * log(1 - random_unit(key, 2 * counter))) *
           cos(TURN * random_unit(key, 2 * counter + 1));
}

clump_drift bound_clump_drift(void)
{
    enum { BODIES = 600, SAMPLES = 16, QUARTER = SAMPLES / 4 };
    /* The virial theorem for this force gives a mean square speed of G M / 2, which is 1 here. */
    const double width = 8, life = 256, speed = 1;
    const experiment trial = begin(5, 0, life, 2.0 * speed * speed / BODIES, BODIES);
    const random_key key = {2};
    for (size_t i = 0; i < BODIES; i++)
        trial.given[i] = (bpt_body){.ring = width * gaussian(key, 4 * i) / trial.scale.side,
                                    .tube = width * gaussian(key, 4 * i + 1) / trial.scale.side,
                                    .v_ring = speed * M_SQRT1_2 * gaussian(key, 4 * i + 2),
                                    .v_tube = speed * M_SQRT1_2 * gaussian(key, 4 * i + 3),
                                    .mass = 1};
    release_bodies(&trial);

    const clump_totals first = total_up(&trial, trial.given);
    clump_drift drift = {.crossings = life * speed / (2 * width)};
    for (int sample = 0; sample < SAMPLES; sample++) {
        advance(&trial, trial.scale.life_ticks / SAMPLES);
        const clump_totals now = total_up(&trial, trial.now);
        const int weight = (sample >= SAMPLES - QUARTER) - (sample < QUARTER);
        drift.energy += weight * now.energy / QUARTER / first.kinetic;
        drift.momentum =
            fmax(drift.momentum,
                 hypot(now.p_ring - first.p_ring, now.p_tube - first.p_tube) / (BODIES * speed));
    }
    end(&trial);
    return drift;
}
