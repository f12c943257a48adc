/* The partner sheds a tail as it falls in, and a heavy one draws another out of the host. */
#include "scene/galaxies/trails/tails.h"

#include "core/math/exact.h"

enum { TAIL_STRANDS = 6, TAIL_CLUMPS = 70 };
/* The share of the partner's light that a tail has, and of that the share that sets its clusters'.
 */
static const double TAIL_LIGHT = 0.17, CLUSTER_LIGHT = 0.0013;
/* In cells, roughly; and in infalls. */
static const double TAIL_LENGTH = 8, LAST_LEAVING = 0.85;
/* Cells that stripped stars fly in the time of an infall. */
static const double TAIL_SPEED = 2.3;
static const linear_rgb OLD_STARS = {1.25, 0.98, 0.77}, YOUNG_STARS = {0.6, 0.92, 1.48},
                        GLOWING_GAS = {1.85, 0.42, 0.73};

typedef struct tail {
    const galaxy_model *host;
    const galaxy *partner;
    random_key key;
    double cell;
    double time;   /* Since the merger, in infalls. */
    double side;   /* 1 for the partner's, and negative for the host's. */
    double spread; /* Of one strand. */
    double light, youth;
} tail;

/* The last of the infall in which stars leave. */
static double last_leaving(const tail *tail)
{
    return min_f64(tail->time, LAST_LEAVING);
}

/* Stars leave all along the partner's way in, and fly outward: the first to leave are the tip.
 * `spread` and `rise` place one across the tail, from 0 to 1. */
static trail_sample tail_place(const tail *tail, double left, double spread, double rise)
{
    const double flown = tail->time - left;
    const double out = TAIL_SPEED * (1 - 0.45 * spread * spread) * flown / (1 + 0.3 * flown);
    const offset from = infall_offset(tail->partner, left);
    const double start = exact_sqrt(from.ring * from.ring + from.tube * from.tube) + 1e-9;
    const double scale = tail->side * tail->cell *
                         (out + (tail->side > 0 ? start : 0.4) + 0.35 * (0.5 - spread)) / start;
    const placement_axes *skin = &tail->host->skin;
    const vec3 at =
        vec3_step(vec3_scaled(skin->ring, from.ring * scale), skin->tube, from.tube * scale);
    return (trail_sample){
        .at = vec3_step(at, skin->normal,
                        (0.15 * tail->side + 0.2 * (rise - 0.5)) * out * tail->cell),
        .width = tail->cell * (0.07 + 0.06 * out)};
}

static trail_sample strand_at(const void *trail, double way)
{
    const tail *tail = trail;
    const double left = last_leaving(tail) * (1 - way);
    trail_sample sample =
        tail_place(tail, left, tail->spread, random_unit(random_key_of(tail->key, 0), 0));
    const double knot = ripple(tail->key, left, 26);
    sample.light = rgb_scaled(rgb_lerp(OLD_STARS, YOUNG_STARS, tail->youth * way),
                              tail->light * 12 * way * (1 - way) * (1 - way) *
                                  (0.55 + 1.4 * knot * knot) / TAIL_STRANDS);
    return sample;
}

/* Clusters form in a tail's gas, in clumps. */
static trail_sample cluster_at(const void *trail, uint32_t index)
{
    const tail *tail = trail;
    const random_key own = random_key_of(tail->key, index),
                     clump = random_key_of(tail->key, ~(uint64_t)(index % TAIL_CLUMPS));
    const double loose = random_unit(own, 3) * random_unit(own, 4);
    double draws[3];
    for (uint64_t i = 0; i < 3; i++)
        draws[i] = random_unit(clump, i) + (random_unit(own, i) - random_unit(clump, i)) * loose;
    const double left = LAST_LEAVING * draws[0];
    if (left >= tail->time) return (trail_sample){0};
    trail_sample sample = tail_place(tail, left, draws[1], draws[2]);
    sample.width = 0.0007 * tail->cell;
    const double light = tail->light * CLUSTER_LIGHT * (0.3 + tail->youth) *
                         smooth_progress(tail->time - left, 0, 0.3) / exact_sqrt(index + 8.0);
    sample.light = rgb_scaled(
        index % 9 == 4 ? GLOWING_GAS : rgb_lerp(OLD_STARS, YOUNG_STARS, tail->youth), light);
    return sample;
}

static void draw_tail(trail_pen *pen, uint32_t member, tail tail)
{
    if (!(tail.light > 0)) return;
    const int first = tail.side > 0 ? 0 : TAIL_STRANDS + 1;
    for (int strand = 0; strand < TAIL_STRANDS; strand++) {
        tail.key = strand_key(tail.host, TRAIL_TAILS + (uint64_t)member, first + strand);
        tail.spread = (strand + 0.5) / TAIL_STRANDS;
        draw_trail(pen, strand_at, &tail, TAIL_LENGTH * tail.cell, 100, BPT_POINT_GALAXY);
    }
    tail.key = strand_key(tail.host, TRAIL_TAILS + (uint64_t)member, first + TAIL_STRANDS);
    draw_specks(pen, cluster_at, &tail, TAIL_LENGTH * tail.cell, 1500, BPT_POINT_GALAXY);
}

static void draw_tails_of(trail_pen *pen, uint32_t member, const galaxy *partner, double progress)
{
    const galaxy_model *host = &pen->galaxy->model;
    const double cell = pen->moment->cell;
    const double whole =
        light_of_suns(pen->moment->capture, min_f64(partner->traits.formed_suns, host->suns)) *
        cell * cell;
    tail tail = {.host = host,
                 .partner = partner,
                 .cell = cell,
                 .time = 2 * progress,
                 .side = 1,
                 .light = TAIL_LIGHT * whole * host->presence * smooth_progress(progress, 0, 0.4) *
                          (1 - smooth_progress(progress, 0.4, 1)),
                 .youth = min_f64(1, 2 * host->youth)};
    draw_tail(pen, member, tail);
    tail.side = -1;
    tail.light *= smooth_progress(partner->end.ratio, 0.3 * MAJOR_MERGER_RATIO, MAJOR_MERGER_RATIO);
    draw_tail(pen, member, tail);
}

void draw_tails(trail_pen *pen)
{
    const galaxy_catalog *catalog = pen->catalog;
    for (uint32_t member = catalog_record(catalog, pen->galaxy->model.member)->last_merged;
         member != NO_GALAXY;) {
        const galaxy *partner = catalog_record(catalog, member);
        const double progress = tail_progress(partner, pen->moment);
        if (progress == 1) break;
        draw_tails_of(pen, member, partner, progress);
        member = partner->end.earlier;
    }
}
