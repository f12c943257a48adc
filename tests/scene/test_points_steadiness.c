/* Nothing pops: as a tick ends, as the camera nears, or as the budget grows. */
#include "shots.h"

/* Of the flat skin. */
#define SIDE (2.22 * M_SQRT2)
#define CELL (SIDE / 128)

typedef struct sighting {
    uint32_t lot, index, kind;
    bpt_point point; /* Not relative to the origin. */
} sighting;

typedef struct sightings {
    sighting *stars;
    uint32_t count;
} sightings;

static int by_star(const void *first, const void *second)
{
    const sighting *a = first, *b = second;
    if (a->lot != b->lot) return a->lot < b->lot ? -1 : 1;
    if (a->index != b->index) return a->index < b->index ? -1 : 1;
    return (int)a->kind - (int)b->kind;
}

static bool in_picture(const bpt_view *view, const double at[3])
{
    double pixel[3];
    return !view->width || (bpt_view_project(view, at, pixel) == BPT_OK && pixel[0] > 0 &&
                            pixel[0] < view->width && pixel[1] > 0 && pixel[1] < view->height);
}

/* Of the stars that are in the picture of `bounds`. */
static sightings sight(bpt_scene *scene, bpt_view view, const bpt_view *bounds)
{
    const shot shot = shot_from(scene, view);
    const double *origin = shot.frame.origin;
    sightings seen = {calloc(shot.frame.written.points + 1, sizeof(sighting)), 0};
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point_source source = shot.sources[i];
        bpt_point point = shot.points[i];
        const double at[3] = {point.x + origin[0], point.y + origin[1], point.z + origin[2]};
        point.x = (float)at[0], point.y = (float)at[1], point.z = (float)at[2];
        if (is_lot_star(source) && in_picture(bounds, at))
            seen.stars[seen.count++] = (sighting){source.lot, source.index, source.kind, point};
    }
    qsort(seen.stars, seen.count, sizeof *seen.stars, by_star);
    shot_free(shot);
    return seen;
}

typedef struct change {
    double light;        /* The share of the stars' light that came, went or changed kind. */
    double longest_jump; /* Cells. */
    uint32_t compared;
} change;

/* It frees both. */
static change change_between(sightings before, sightings after)
{
    change change = {0};
    double total = 0;
    for (uint32_t i = 0, k = 0; i < before.count || k < after.count;) {
        const int order = i == before.count  ? 1
                          : k == after.count ? -1
                                             : by_star(&before.stars[i], &after.stars[k]);
        const bpt_point a = order <= 0 ? before.stars[i++].point : (bpt_point){0};
        const bpt_point b = order >= 0 ? after.stars[k++].point : (bpt_point){0};
        change.light += fabs(flux_of(a) - flux_of(b));
        total += fmax(flux_of(a), flux_of(b));
        if (order != 0) continue;
        change.compared++;
        change.longest_jump = fmax(
            change.longest_jump,
            hypot(hypot(remainder(a.x - b.x, SIDE), a.y - b.y), remainder(a.z - b.z, SIDE)) / CELL);
    }
    change.light /= total;
    free(before.stars);
    free(after.stars);
    return change;
}

/* Returns how many bodies merged meanwhile. */
static uint64_t check_ticks(const char *config, uint32_t first_tick, uint32_t budget)
{
    bpt_universe *universe = universe_after(first_tick, config);
    const uint64_t earlier_mergers = stats_of(universe).mergers;
    bpt_scene *scene = scene_of(universe);
    bpt_view view = view_of(budget);
    view.comoving = 1;
    for (int tick = 0; tick < 24; tick++) {
        view.glide = 1;
        const sightings before = sight(scene, view, &view);
        assert_ok(bpt_universe_step(universe, 1));
        assert_ok(bpt_scene_capture(scene, universe));
        view.glide = 0;
        const change change = change_between(before, sight(scene, view, &view));
        assert_true(change.compared > 1000);
        assert_between(change.light, 0, 0.01);
        /* What is left is the closing half kick, and the rounding of a merger's slide. */
        assert_between(change.longest_jump, 0, 0.01);
    }
    const uint64_t mergers = stats_of(universe).mergers - earlier_mergers;
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
    return mergers;
}

static void under_a_hundredth_of_the_stars_light_changes_as_a_tick_ends(void **state)
{
    (void)state;
    const char *flat = "model_level=5 skin=flat";
    assert_true(check_ticks(flat, BIRTH + 64, 7500) > 100);
    assert_true(check_ticks(flat, BIRTH + 100, 60000) > 100);
    assert_true(check_ticks("model_level=5", BIRTH + 160, 30000) > 100);
    check_ticks(flat, BIRTH + 240, 30000);           /* Across the final well. */
    check_ticks(flat, BIRTH + 256 + 32 + 12, 30000); /* As the first bodies plunge. */
}

static void a_step_of_the_budget_or_the_camera_changes_little(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 90, SMALL "skin=flat");
    bpt_scene *scene = scene_of(universe);
    bpt_view view = view_of(1);
    view.comoving = 1;
    /* Each step begins where the last ended, and may change four times its own share. */
    for (uint32_t budget = 3000; budget < 14000; budget += budget / 50) {
        bpt_view more = view;
        view.point_budget = budget;
        more.point_budget = budget + budget / 50;
        assert_between(change_between(sight(scene, view, &view), sight(scene, more, &view)).light,
                       0, 0.08);
    }
    view.point_budget = 10000;
    for (int step = 0; pow(1.02, step) < 16; step++) {
        const double zoom = pow(1.02, step);
        const bpt_view far = view_over(scene, view, 0.4, 0.6, zoom),
                       near = view_over(scene, view, 0.4, 0.6, zoom * 1.02);
        assert_between(change_between(sight(scene, far, &near), sight(scene, near, &near)).light, 0,
                       0.08);
    }
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(under_a_hundredth_of_the_stars_light_changes_as_a_tick_ends),
        cmocka_unit_test(a_step_of_the_budget_or_the_camera_changes_little),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
