/* That the galaxy layer never jumps, and keeps the promises of every frame. */
#include "galaxy_shots.h"
#include "scene/galaxies/stars/resolve.h"

#include "matter/wells.h"

/* The most that any block of the picture differs by, once tone-mapped from 0 to 1. */
static double difference(const thumbnail *a, const thumbnail *b)
{
    double most = 0;
    for (int row = 0; row < BLOCK_ROWS; row++)
        for (int column = 0; column < BLOCK_COLUMNS; column++)
            most = fmax(most, fabs(exp(-a->light[row][column]) - exp(-b->light[row][column])));
    return most;
}

/* Two steps of an 8-bit picture, in its middle tones. */
static const double LEAST_POP = 0.008;

/* A family of views, from 0 to 1. */
typedef struct path {
    bpt_scene *scene;
    bpt_view (*view)(const struct path *path, double way);
    uint32_t galaxy;
    uint64_t star;
} path;

/* Halves a stretch toward its greatest change, until that is too small to see. A jump would stay.
 */
static void assert_no_jump(const path *path, double from, double to)
{
    thumbnail first = thumbnail_of(path->scene, path->view(path, from));
    thumbnail last = thumbnail_of(path->scene, path->view(path, to));
    for (int halving = 0; halving < 20 && difference(&first, &last) > LEAST_POP; halving++) {
        const double way = (from + to) / 2;
        const thumbnail middle = thumbnail_of(path->scene, path->view(path, way));
        if (difference(&first, &middle) > difference(&middle, &last)) {
            last = middle;
            to = way;
        } else {
            first = middle;
            from = way;
        }
    }
    if (difference(&first, &last) > LEAST_POP)
        fail_msg("a jump of %g at %.9f of the way", difference(&first, &last), from);
}

static bpt_view down_to_a_star(const path *path, double way)
{
    const bpt_star star = star_in_view(path->scene, view_of(1), path->galaxy, path->star);
    const bpt_drawn_galaxy galaxy = galaxy_in_view(path->scene, view_of(1), path->galaxy);
    return view_at(view_of(4000), star.position, galaxy.axis, 8 * pow(star.radius / 2, way),
                   20 + 50 * way);
}

static bpt_view round_a_galaxy(const path *path, double way)
{
    return view_of_galaxy(path->scene, 4000, 2, 180 * way);
}

static bpt_view with_more_points(const path *path, double way)
{
    return view_of_galaxy(path->scene, (uint32_t)(2000 * pow(10, way)), 1, 40);
}

static void nothing_pops_along_a_flight_round_a_galaxy_or_as_the_budget_grows(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 90, SMALL);
    bpt_scene *scene = scene_of(universe);
    const bpt_star star = star_in_view(scene, view_of(1), BPT_NO_ID, 0);
    const struct {
        path path;
        int stretches;
    } paths[] = {{{scene, down_to_a_star, star.galaxy, star.address}, 36},
                 {{scene, round_a_galaxy, 0, 0}, 8},
                 {{scene, with_more_points, 0, 0}, 4}};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        for (int stretch = 0; stretch < paths[i].stretches; stretch++)
            assert_no_jump(&paths[i].path, (double)stretch / paths[i].stretches,
                           (stretch + 1.0) / paths[i].stretches);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static bpt_galaxy_merger first_great_merger(const char *settings)
{
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, settings);
    bpt_galaxy_merger mergers[256], found = {0};
    const size_t count = bpt_universe_galaxy_mergers(universe, mergers, COUNT_OF(mergers));
    for (size_t i = 0; i < count && !found.tick; i++)
        if (mergers[i].mass_ratio > 0.3 && mergers[i].tick > BIRTH + 80 &&
            mergers[i].tick < BIRTH + 200)
            found = mergers[i];
    bpt_universe_destroy(universe);
    assert_true(found.tick);
    return found;
}

static bpt_view following(const bpt_scene *scene, uint32_t id, double glide)
{
    bpt_view view = view_of(6000);
    view.glide = glide;
    view.comoving = 1;
    const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view, id);
    return view_at(view, galaxy.position, galaxy.axis, 0.6, 20);
}

/* Each tick's last frame is the next tick's first, from before the wells merge until they are one.
 */
static void a_merger_plays_out_without_a_cut(void **state)
{
    (void)state;
    const bpt_galaxy_merger merger = first_great_merger("model_level=5");
    bpt_universe *universe = universe_after(merger.tick - 6, "model_level=5");
    bpt_scene *scene = scene_of(universe);
    const bpt_star star = star_in_view(scene, view_of(1), merger.id, 0);
    uint32_t ticks_as_two = 0;
    for (int tick = 0; tick < 40; tick++) {
        const thumbnail before = thumbnail_of(scene, following(scene, merger.into, 1));
        assert_ok(bpt_universe_step(universe, 1));
        assert_ok(bpt_scene_capture(scene, universe));
        const bpt_view view = following(scene, merger.into, 0);
        const thumbnail after = thumbnail_of(scene, view);
        assert_between(difference(&before, &after), 0, 3 * LEAST_POP);
        bpt_star later;
        ticks_as_two += bpt_scene_star(scene, &view, star.galaxy, star.address, &later) == BPT_OK;
    }
    /* The infall takes a tenth of the life's 256 ticks. */
    assert_near(ticks_as_two, 5 + 25.6, 1);
    assert_non_null(strstr(bpt_error_message(), "has merged"));
    const bpt_drawn_galaxy heir = galaxy_in_view(scene, view_of(1), merger.id);
    assert_int_equal(heir.id, galaxy_in_view(scene, view_of(1), merger.into).id);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static bpt_scene *scene_on(const bpt_universe *universe, uint32_t threads, uint32_t lanes)
{
    bpt_host host = bpt_host_default();
    host.threads = threads;
    host.max_lanes = lanes;
    bpt_scene *scene;
    assert_ok(bpt_scene_create(&host, &scene));
    assert_ok(bpt_scene_capture(scene, universe));
    return scene;
}

static void threads_widths_and_earlier_frames_change_no_byte(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 70, SMALL);
    enum { SCENES = 3 };
    bpt_scene *scenes[SCENES] = {scene_on(universe, 1, 4), scene_on(universe, 3, 8),
                                 scene_on(universe, 2, 16)};
    const bpt_star star = star_in_view(scenes[0], view_of(1), BPT_NO_ID, 0);
    const path path = {scenes[0], down_to_a_star, star.galaxy, star.address};
    for (int step = 0; step <= 12; step++) {
        bpt_view view = down_to_a_star(&path, step / 12.0);
        view.point_budget = 15000;
        bpt_scene *fresh = scene_of(universe);
        const shot first = shot_from(fresh, view);
        for (size_t i = 0; i < SCENES; i++) {
            const shot other = shot_from(scenes[i], view);
            assert_same_shots(first, other);
            shot_free(other);
        }
        shot_free(first);
        bpt_scene_destroy(fresh);
    }
    for (size_t i = 0; i < SCENES; i++) bpt_scene_destroy(scenes[i]);
    bpt_universe_destroy(universe);
}

static void more_stars_than_the_workers_can_keep_change_no_byte(void **state)
{
    (void)state;
    bpt_universe *universe = universe_of_one_galaxy("", (recipe){0});
    bpt_scene *alone = scene_on(universe, 1, 0), *shared = scene_on(universe, 3, 0);
    bpt_view view = view_of_galaxy(alone, 2000000, 0.1, 80);
    view.width = 2560;
    view.height = 1920;
    const shot first = shot_from(alone, view), second = shot_from(shared, view);
    assert_true(light_in(first).stars > KEPT_BATCHES * SAMPLE_BATCH);
    assert_same_shots(first, second);
    shot_free(first);
    shot_free(second);
    bpt_scene_destroy(alone);
    bpt_scene_destroy(shared);
    bpt_universe_destroy(universe);
}

static void a_small_buffer_gets_the_start_of_the_frame(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 70, SMALL);
    bpt_scene *scene = scene_on(universe, 2, 0);
    const bpt_star star = star_in_view(scene, view_of(1), BPT_NO_ID, 0);
    const bpt_view view = down_to_a_star(&(path){scene, NULL, star.galaxy, star.address}, 1);
    const shot whole = shot_from(scene, view);
    const uint32_t all = whole.frame.written.points;
    for (uint32_t room = 1; room < all; room += all / 9) {
        bpt_point *points = malloc(room * sizeof *points);
        bpt_point_source *sources = malloc(room * sizeof *sources);
        const bpt_buffers buffers = {
            .size = sizeof buffers, .capacity.points = room, .points = points, .sources = sources};
        bpt_frame frame = {.size = sizeof frame};
        assert_ok(bpt_scene_emit(scene, &view, &buffers, &frame));
        assert_int_equal(frame.dropped.points, all - room);
        assert_memory_equal(points, whole.points, room * sizeof *points);
        assert_memory_equal(sources, whole.sources, room * sizeof *sources);
        free(points);
        free(sources);
    }
    shot_free(whole);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
}

static void assert_sound_frame(bpt_scene *scene, bpt_view view)
{
    const shot shot = shot_from(scene, view);
    uint32_t own = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point point = shot.points[i];
        own += is_of_galaxy(shot.sources[i]);
        assert_true(isfinite(point.x + point.y + point.z + light_of(point)));
        assert_true(point.size >= 0 && point.red >= 0 && point.green >= 0 && point.blue >= 0);
    }
    assert_true(own <= view.point_budget);
    shot_free(shot);
}

static void any_camera_and_budget_give_finite_points_within_the_budget(void **state)
{
    (void)state;
    bpt_scene *scene =
        scene_of_one_galaxy("", (recipe){.metals = 0.02, .eddington = 1, .bulge_share = 0.3});
    const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view_of(1), BPT_NO_ID);
    const bpt_star star = star_in_view(scene, view_of(1), BPT_NO_ID, 0);
    const double distances[] = {1e-15, 1e-10, 1e-5, 0.1, 3, 1e5}, lenses[] = {1e-3, 0.6, 3.1};
    const uint32_t budgets[] = {1, 7, 60, 2000}, sides[] = {1, 300, 16384};
    uint32_t turn = 0;
    for (size_t d = 0; d < COUNT_OF(distances); d++)
        for (size_t l = 0; l < COUNT_OF(lenses); l++)
            for (size_t k = 0; k < 12; k++, turn++) {
                bpt_view view =
                    view_at(view_of(budgets[k % 4]), turn / 5 % 2 ? star.position : galaxy.position,
                            galaxy.axis, distances[d], 90.0 * (turn / 7 % 3));
                view.fov_y = lenses[l];
                view.width = sides[k % 3];
                view.height = sides[turn / 2 % 3];
                assert_sound_frame(scene, view);
            }
    bpt_scene_destroy(scene);
}

/* Among a sweep's galaxies are some on the throat, at the flat skin's edge, and without stars. */
static void every_galaxy_can_be_visited_on_any_skin_and_at_any_level(void **state)
{
    (void)state;
    const char *settings[] = {SMALL "hole=0.02", SMALL "skin=flat", SMALL "level=23",
                              SMALL "level=22",  SMALL "life=2",    SMALL "stars=0"};
    uint32_t visited = 0;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, settings[i]);
        bpt_scene *scene = scene_of(universe);
        bpt_galaxy galaxies[64];
        const size_t count = bpt_universe_galaxies(universe, galaxies, COUNT_OF(galaxies));
        for (size_t k = 0; k < count; k++) {
            const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view_of(1), galaxies[k].well);
            const bpt_view view =
                view_at(view_of(2000), galaxy.position, galaxy.axis, 3 * galaxy.radius, 30);
            assert_sound_frame(scene, view);
            if (galaxy.stars < 20) continue;
            const thumbnail picture = thumbnail_of(scene, view);
            assert_true(difference(&picture, &(thumbnail){0}) > 0.01);
            visited++;
        }
        bpt_scene_destroy(scene);
        bpt_universe_destroy(universe);
    }
    assert_true(visited > 20);
}

static void a_galaxy_on_the_throat_is_whole(void **state)
{
    (void)state;
    double lights[2];
    for (int throat = 0; throat < 2; throat++) {
        bpt_universe *universe = universe_of_one_galaxy("", (recipe){0});
        const motion_view wells = wells_motion(&universe->matter);
        for (uint32_t slot = 0; slot < wells_count(&universe->matter).slots; slot++)
            wells.tube[slot] = throat ? 1U << 31 : 0;
        bpt_scene *scene = scene_of(universe);
        bpt_view view = view_of_galaxy(scene, 10000, 30, 0);
        view.fov_y = 0.125;
        const shot shot = shot_from(scene, view);
        lights[throat] = light_in(shot).haze + light_in(shot).resolved;
        shot_free(shot);
        bpt_scene_destroy(scene);
        bpt_universe_destroy(universe);
    }
    assert_near(lights[1] / lights[0], 1, 0.02);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_pops_along_a_flight_round_a_galaxy_or_as_the_budget_grows),
        cmocka_unit_test(a_merger_plays_out_without_a_cut),
        cmocka_unit_test(threads_widths_and_earlier_frames_change_no_byte),
        cmocka_unit_test(more_stars_than_the_workers_can_keep_change_no_byte),
        cmocka_unit_test(a_small_buffer_gets_the_start_of_the_frame),
        cmocka_unit_test(any_camera_and_budget_give_finite_points_within_the_budget),
        cmocka_unit_test(every_galaxy_can_be_visited_on_any_skin_and_at_any_level),
        cmocka_unit_test(a_galaxy_on_the_throat_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
