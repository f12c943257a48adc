/* Reading and drawing everything that a host can, as a check on a universe. */
#include "hazards/looks.h"

#include <math.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { DENSITY_SIDE = 8, NEAR_BODIES = 16, POINT_BUDGET = 3000 };

static void note(looks *looks, const void *bytes, size_t size)
{
    looks->hash = XXH3_64bits_withSeed(bytes, size, looks->hash);
}

/* One number that is not finite spoils a sum, so a sum stands for all of its terms. */
static void need_finite(looks *looks, const char *what, double sum)
{
    if (!isfinite(sum)) looks->fault = what;
}

static void need_ok(looks *looks, const char *what, bpt_status status)
{
    if (status != BPT_OK) looks->fault = what;
}

/* Reads one of the lists as `item`, and checks a sum of each item's fields. */
#define LOOK_AT_LIST(type, read, sum)                                                              \
    do {                                                                                           \
        const size_t count = read(universe, NULL, 0);                                              \
        type *items = calloc(count + 1, sizeof *items); /* NOLINT(bugprone-macro-parentheses) */   \
        read(universe, items, count);                                                              \
        note(looks, items, count * sizeof *items);                                                 \
        for (const type *item = items; item < items + count; item++)                               \
            need_finite(looks, #read, sum);                                                        \
        free(items);                                                                               \
    } while (0)

static void look_at_lists(looks *looks, const bpt_universe *universe)
{
    LOOK_AT_LIST(bpt_body, bpt_universe_bodies,
                 item->v_ring + item->v_tube + item->mass + item->gas + item->metals + item->spin);
    LOOK_AT_LIST(bpt_lot, bpt_universe_lots,
                 item->mass + item->birth_mass + item->temperature + item->luminosity +
                     item->metals);
    LOOK_AT_LIST(bpt_well, bpt_universe_wells,
                 item->v_ring + item->v_tube + item->mass + item->store + item->eddington);
    LOOK_AT_LIST(bpt_galaxy, bpt_universe_galaxies,
                 item->star_mass + item->gas + item->formation_rate + item->well_mass);
    LOOK_AT_LIST(bpt_history_row, bpt_universe_history,
                 item->suns_formed + item->metal_free_suns_formed + item->scale_factor);
}

static void look_at_numbers(looks *looks, const bpt_universe *universe)
{
    bpt_stats stats = {.size = sizeof stats};
    need_ok(looks, "bpt_universe_stats", bpt_universe_stats(universe, &stats));
    need_finite(looks, "the stats",
                stats.true_stars_born + stats.suns_formed + stats.scale_factor +
                    stats.heaviest_well);
    note(looks, &stats, sizeof stats);

    bpt_ledger ledger = {.size = sizeof ledger};
    need_ok(looks, "bpt_universe_ledger", bpt_universe_ledger(universe, &ledger));
    need_finite(looks, "the ledger",
                ledger.gas + ledger.stars + ledger.remnants + ledger.wells + ledger.radiated +
                    ledger.vacuum);
    note(looks, &ledger, sizeof ledger);
}

static void look_at_places(looks *looks, const bpt_universe *universe)
{
    float density[DENSITY_SIDE * DENSITY_SIDE] = {0};
    if (bpt_universe_density(universe, density, DENSITY_SIDE, DENSITY_SIDE) == BPT_OK)
        for (int i = 0; i < DENSITY_SIDE * DENSITY_SIDE; i++)
            need_finite(looks, "the density", density[i]);
    note(looks, density, sizeof density);

    bpt_body near[NEAR_BODIES] = {0};
    size_t count = 0;
    if (bpt_universe_bodies_near(universe, 0.3, 0.5, 2, near, NEAR_BODIES, &count) == BPT_OK &&
        count > 0)
        need_ok(looks, "bpt_universe_body", bpt_universe_body(universe, near[0].id, &near[0]));
    note(looks, near, sizeof near);

    bpt_galaxy galaxy = {0};
    if (bpt_universe_galaxy_at(universe, 0.7, 0.1, &galaxy) == BPT_OK)
        note(looks, &galaxy, sizeof galaxy);
}

void look_at_frame(looks *looks, bpt_scene *scene)
{
    bpt_view view = bpt_view_default();
    view.glide = 0.5;
    view.seconds = 3;
    view.point_budget = POINT_BUDGET;
    bpt_buffers buffers = {.size = sizeof buffers};
    need_ok(looks, "bpt_scene_room", bpt_scene_room(scene, &view, &buffers.capacity));
    buffers.capacity.line_vertices = 0;
    buffers.points = malloc((buffers.capacity.points + 1) * sizeof *buffers.points);
    buffers.sprites = malloc((buffers.capacity.sprites + 1) * sizeof *buffers.sprites);

    bpt_frame frame = {.size = sizeof frame};
    need_ok(looks, "bpt_scene_emit", bpt_scene_emit(scene, &view, &buffers, &frame));
    for (const bpt_point *at = buffers.points; at < buffers.points + frame.written.points; at++)
        need_finite(looks, "a point", (double)at->x + at->y + at->z + at->size + at->red);
    for (const bpt_sprite *at = buffers.sprites; at < buffers.sprites + frame.written.sprites; at++)
        need_finite(looks, "a sprite", (double)at->x + at->y + at->z + at->size + at->red);
    note(looks, buffers.points, frame.written.points * sizeof *buffers.points);
    note(looks, buffers.sprites, frame.written.sprites * sizeof *buffers.sprites);
    free(buffers.points);
    free(buffers.sprites);
}

looks look_at(const bpt_universe *universe, bpt_scene *scene)
{
    looks looks = {0};
    look_at_lists(&looks, universe);
    look_at_numbers(&looks, universe);
    look_at_places(&looks, universe);
    if (!scene) return looks;

    need_ok(&looks, "bpt_scene_capture", bpt_scene_capture(scene, universe));
    look_at_frame(&looks, scene);
    return looks;
}
