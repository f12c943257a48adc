/* The partner sheds a tail as it falls in, and a heavy one draws another out of the host. */
#include "scene/galaxies/trails/tails.h"

#include "core/math/exact.h"

enum { TAIL_STRANDS = 6 };
/* Cells that stripped stars fly in the time of an infall. */
static const double TAIL_SPEED = 2.3;
static const linear_rgb OLD_STARS = {1.25, 0.98, 0.77}, YOUNG_STARS = {0.72, 0.92, 1.36};

typedef struct tail {
    const galaxy_model *host;
    const galaxy *partner;
    random_key key;
    double cell;
    double time; /* Since the merger, in infalls. */
    double side; /* 1 for the partner's, and negative for the host's. */
    double speed, rise, light, youth;
} tail;

/* Stars leave all along the partner's way in, and fly outward: the first to leave are the tip. */
static trail_sample tail_at(const void *trail, double way)
{
    const tail *tail = trail;
    const double left = min_f64(tail->time, 0.85) * (1 - way), flown = tail->time - left;
    const double out = TAIL_SPEED * tail->speed * flown / (1 + 0.3 * flown);
    const offset from = infall_offset(tail->partner, left);
    const double start = exact_sqrt(from.ring * from.ring + from.tube * from.tube) + 1e-9;
    const double scale = tail->side * tail->cell * (out + (tail->side > 0 ? start : 0.4)) / start;
    const placement_axes *skin = &tail->host->skin;
    vec3 at = vec3_step(vec3_scaled(skin->ring, from.ring * scale), skin->tube, from.tube * scale);
    at = vec3_step(at, skin->normal, tail->rise * out * tail->cell);

    const double knot = ripple(tail->key, left, 30), clump = knot * knot * knot;
    const double light = tail->light * 6 * way * (1 - way) * (0.7 + 1.6 * clump * tail->youth);
    return (trail_sample){
        at, tail->cell * (0.06 + 0.05 * out),
        rgb_scaled(rgb_lerp(OLD_STARS, YOUNG_STARS, min_f64(1, tail->youth * (0.4 + way + clump))),
                   light)};
}

static void draw_tails_of(trail_pen *pen, uint32_t member, const galaxy *partner, double progress)
{
    const galaxy_model *host = &pen->galaxy->model;
    const double cell = pen->moment->cell,
                 ratio = min_f64(1, partner->end.ratio / MAJOR_MERGER_RATIO);
    const double light =
        0.2 *
        light_of_suns(pen->moment->capture, min_f64(partner->traits.formed_suns, host->suns)) *
        cell * cell * host->presence * smooth_progress(progress, 0, 0.25) *
        (1 - smooth_progress(progress, 0.35, 1)) / TAIL_STRANDS;
    for (int strand = 0; strand < 2 * TAIL_STRANDS && light > 0; strand++) {
        const random_key key = strand_key(host, TRAIL_TAILS + (uint64_t)member, strand);
        const bool own = strand >= TAIL_STRANDS;
        if (own && ratio < 0.3) break;
        const double spread = (strand % TAIL_STRANDS + random_unit(key, 0)) / TAIL_STRANDS;
        const tail tail = {host,
                           partner,
                           key,
                           cell,
                           2 * progress,
                           own ? -1 : 1,
                           1 - 0.4 * spread * spread,
                           (own ? -0.15 : 0.15) + 0.2 * (random_unit(key, 1) - 0.5),
                           light * (own ? ratio * ratio : 1),
                           min_f64(1, 2 * host->youth)};
        draw_trail(pen, tail_at, &tail, 8 * cell, 110, BPT_POINT_GALAXY);
    }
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
