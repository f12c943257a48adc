/* Resolved stars: how many, of what masses and ages, and that an address names one for good. */
#include "galaxy_shots.h"
#include "scene/galaxies/lookup.h"
#include "scene/scene.h"
#include "support/imf_check.h"

typedef struct star_list {
    bpt_star *at;
    size_t count;
} star_list;

/* Tries every address that the brightest galaxy could have, without the search that frames use. */
static star_list all_stars(const bpt_scene *scene, bpt_view view)
{
    const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view, BPT_NO_ID);
    const size_t room = (size_t)(1.5 * galaxy.stars) + 100;
    star_list list = {malloc(room * sizeof *list.at), 0};
    for (uint64_t series = 64; series < 256; series++)
        for (uint64_t rank = 0;; rank++) {
            assert_true(list.count < room);
            if (bpt_scene_star(scene, &view, galaxy.id, series << 32 | rank,
                               &list.at[list.count]) == BPT_OK)
                list.count++;
            else if (strstr(bpt_error_message(), "born") || rank > 200 + galaxy.stars / 20)
                break;
        }
    return list;
}

static void masses_follow_the_mass_function_and_ages_the_history(void **state)
{
    (void)state;
    /* A third was accreted, and born in the first quarter of the life; the rest in the first half.
     */
    bpt_scene *scene =
        scene_of_one_galaxy("level=36", (recipe){.bulge_share = 1.0 / 3, .quenched = true});
    const star_list stars = all_stars(scene, view_of(1));
    assert_near(stars.count / galaxy_in_view(scene, view_of(1), BPT_NO_ID).stars, 1, 0.01);
    assert_true(stars.count > 10000);

    double *suns = malloc(stars.count * sizeof *suns), first_quarter = 0, youngest = INFINITY,
           heavy = 0;
    /* Stars are shown some four bins after they formed. */
    const double lag = 11.0 * 4 / 64;
    for (size_t i = 0; i < stars.count; i++) {
        suns[i] = stars.at[i].birth_mass;
        heavy += suns[i] > 8;
        first_quarter += stars.at[i].age_gyr > 11 * 0.75 - lag;
        youngest = fmin(youngest, stars.at[i].age_gyr);
    }
    assert_true(imf_misfit(suns, stars.count, false) < MOST_IMF_MISFIT);
    assert_near(heavy / (stars.count * (1 - reference_imf_share(8, false))), 1, 0.3);
    assert_near(first_quarter / stars.count, 1.0 / 3 + 2.0 / 3 / 2, 0.04);
    assert_near(youngest, 11 * 0.5 - lag, 0.4);
    free(suns);
    free(stars.at);
    bpt_scene_destroy(scene);
}

static void a_stars_kind_and_light_follow_the_laws_at_its_age(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("level=36", (recipe){0});
    const star_list stars = all_stars(scene, view_of(1));
    const double slack_gyr = 6 * 11.0 / 128; /* Brief stages are drawn out. */
    uint32_t seen[BPT_KIND_COUNT] = {0};
    for (const bpt_star *star = stars.at; star < stars.at + stars.count; star++) {
        const double lifetime = 10 * pow(star->birth_mass, -2.5);
        seen[star->kind]++;
        if (star->age_gyr < lifetime) {
            assert_int_equal(star->kind, bpt_law_spectral_class(star->birth_mass));
            assert_near(star->luminosity / bpt_law_luminosity(star->birth_mass), 1, 1e-6);
            assert_near(star->solar_radii * pow(star->temperature / 5772, 2) /
                            sqrt(star->luminosity),
                        1, 1e-6);
        }
        if (star->age_gyr > 1.1 * lifetime + slack_gyr)
            assert_true(star->kind >= BPT_KIND_WHITE_DWARF);
        assert_int_equal(star->kind >= BPT_KIND_WHITE_DWARF, star->age_gyr > star->lifetime_gyr);
        /* The recipe's metals grow by 0.0005 a bin. */
        assert_near(star->metals, 0.0005 * (61.5 - star->age_gyr * 64 / 11), 0.0004);
    }
    assert_true(seen[BPT_KIND_GIANT] && seen[BPT_KIND_WHITE_DWARF] && seen[BPT_KIND_NEUTRON_STAR]);
    free(stars.at);
    bpt_scene_destroy(scene);
}

static void the_level_decides_how_many_stars_a_galaxy_has(void **state)
{
    (void)state;
    const struct {
        const char *settings;
        double least, most;
    } levels[] = {{"level=23", 20, 400}, {"level=28", 150, 1500}, {"level=202", 1e10, 1e11}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, levels[i].settings);
        bpt_scene *scene = scene_of(universe);
        const bpt_view view = view_of_galaxy(scene, 30000, 5, 30);
        const bpt_drawn_galaxy drawn = galaxy_in_view(scene, view, BPT_NO_ID);
        assert_between(drawn.stars, levels[i].least, levels[i].most);

        const shot shot = shot_from(scene, view);
        uint32_t own = 0;
        for (uint32_t k = 0; k < shot.frame.written.points; k++)
            own += shot.sources[k].star && shot.sources[k].id == drawn.id &&
                   shot.sources[k].index == 0;
        if (drawn.stars < 1e4) {
            bpt_galaxy galaxy;
            assert_ok(bpt_universe_galaxy(universe, drawn.id, &galaxy));
            const double true_stars =
                galaxy.suns_formed * shot.scale.star_mult / reference_imf_mean(false);
            assert_between(drawn.stars / true_stars, 0.5, 1);
            /* Brown dwarfs and remnants are too faint to draw. */
            assert_between(own / drawn.stars, 0.5, 1.05);
        }
        shot_free(shot);
        bpt_scene_destroy(scene);
        bpt_universe_destroy(universe);
    }
    bpt_scene *scene = scene_of_one_galaxy("", (recipe){.cells = 1e5});
    assert_near(galaxy_in_view(scene, view_of(1), BPT_NO_ID).stars, 1e11, 0);
    bpt_scene_destroy(scene);
}

static bpt_point point_at(const bpt_star *star, bpt_view view)
{
    return (bpt_point){.x = (float)(star->position[0] - view.eye[0]),
                       .y = (float)(star->position[1] - view.eye[1]),
                       .z = (float)(star->position[2] - view.eye[2])};
}

static int by_address(const void *a, const void *b)
{
    const uint64_t first = ((const bpt_point_source *)a)->star,
                   second = ((const bpt_point_source *)b)->star;
    return (first > second) - (first < second);
}

/* The boxes that the search leaves out must hold no star in view. */
static void a_frame_with_room_to_spare_misses_no_shining_star_in_view(void **state)
{
    (void)state;
    const recipe recipes[] = {{.bar = 1, .bulge_share = 0.2}, {.bulge_share = 0.5}};
    for (size_t r = 0; r < COUNT_OF(recipes); r++) {
        bpt_scene *scene = scene_of_one_galaxy("level=34", recipes[r]);
        const star_list stars = all_stars(scene, view_of(1));
        const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view_of(1), BPT_NO_ID);
        uint32_t checked = 0;
        for (size_t turn = 0; turn < 12; turn++) {
            const bpt_view view =
                view_at(view_of(100000), stars.at[turn * stars.count / 12].position, galaxy.axis,
                        galaxy.radius * pow(0.6, (double)turn - 2), 16.0 * (double)turn);
            const shot shot = shot_from(scene, view);
            qsort(shot.sources, shot.frame.written.points, sizeof *shot.sources, by_address);
            for (const bpt_star *star = stars.at; star < stars.at + stars.count; star++) {
                double pixel[3];
                pixel_of(view, point_at(star, view), pixel);
                if (star->kind > BPT_KIND_SUPERGIANT || star->birth_mass < 0.4 ||
                    pixel[2] < view.focus / 100 || fabs(pixel[0] - 160) > 160 ||
                    fabs(pixel[1] - 120) > 120)
                    continue;
                const bpt_point_source wanted = {.star = star->address};
                assert_non_null(bsearch(&wanted, shot.sources, shot.frame.written.points,
                                        sizeof wanted, by_address));
                checked++;
            }
            shot_free(shot);
        }
        assert_true(checked > 2000);
        free(stars.at);
        bpt_scene_destroy(scene);
    }
}

/* Returns how many it checked. */
static uint32_t check_points_against_readings(bpt_scene *scene, bpt_view view)
{
    const shot shot = shot_from(scene, view);
    uint32_t checked = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i += 7) {
        const bpt_point_source source = shot.sources[i];
        if (!source.star || source.index) continue;
        assert_true(source.star < UINT64_C(1) << 53);
        const bpt_star star = star_in_view(scene, view, source.id, source.star);
        double drawn[3], read[3];
        pixel_of(view, shot.points[i], drawn);
        pixel_of(view, point_at(&star, view), read);
        assert_true(hypot(drawn[0] - read[0], drawn[1] - read[1]) < 0.01);
        assert_int_equal(source.kind, star.kind);
        assert_true(source.luminosity == star.luminosity);

        checked++;
    }
    shot_free(shot);
    return checked;
}

static void every_star_is_drawn_where_its_address_reads_from_any_camera(void **state)
{
    (void)state;
    const char *settings[] = {SMALL, SMALL "skin=flat", "model_level=3 span=8"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        bpt_universe *universe = universe_after(BIRTH + 50, settings[i]);
        bpt_scene *scene = scene_of(universe);
        bpt_view view = view_of(8000);
        view.glide = 0.3;
        const bpt_star star = star_in_view(scene, view, BPT_NO_ID, 0);
        const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view, star.galaxy);
        for (int step = 0; step < 6; step++) {
            const double distance = fmax(galaxy.radius / 4 / pow(30, step), 3 * star.radius);
            assert_true(check_points_against_readings(
                            scene, view_at(view, star.position, galaxy.axis, distance, 50)) > 20);
        }
        bpt_scene_destroy(scene);
        bpt_universe_destroy(universe);
    }
}

static double from_centre(const bpt_scene *scene, const bpt_star *star)
{
    const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view_of(1), star->galaxy);
    double square = 0;
    for (int k = 0; k < 3; k++) square += pow(star->position[k] - galaxy.position[k], 2);
    return sqrt(square) / galaxy.radius;
}

/* Takes stars from a frame of the brightest galaxy that has no merger before it or near. */
static size_t stars_to_follow(bpt_scene *scene, const bpt_universe *ended, bpt_star *stars,
                              size_t room)
{
    bpt_drawn_galaxy galaxies[100];
    size_t count, found = 0;
    assert_ok(bpt_scene_galaxies(scene, NULL, galaxies, COUNT_OF(galaxies), &count));
    for (size_t i = 0; i < count && !found; i++) {
        bpt_galaxy galaxy;
        assert_ok(bpt_universe_galaxy(ended, galaxies[i].id, &galaxy));
        if (galaxy.well != galaxies[i].id || galaxy.mergers ||
            galaxies[i].morphology == BPT_MORPHOLOGY_LENTICULAR)
            continue;
        const bpt_star near = star_in_view(scene, view_of(1), galaxy.well, 0);
        const shot shot =
            shot_from(scene, view_at(view_of(6000), near.position, galaxies[i].axis, 1e-6, 80));
        for (uint32_t k = 0; k < shot.frame.written.points && found < room; k += 3)
            if (shot.sources[k].star && shot.sources[k].id == galaxy.well)
                stars[found++] = star_in_view(scene, view_of(1), galaxy.well, shot.sources[k].star);
        shot_free(shot);
    }
    return found;
}

static void a_star_keeps_its_mass_and_place_and_ages_with_the_clock(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 150, "model_level=5");
    bpt_universe *ended = universe_at(BPT_MILESTONE_FINAL_WELL, "model_level=5");
    bpt_scene *scene = scene_of(universe);
    bpt_star stars[300];
    const size_t count = stars_to_follow(scene, ended, stars, COUNT_OF(stars));
    assert_true(count > 100);
    double places[COUNT_OF(stars)];
    for (size_t i = 0; i < count; i++) places[i] = from_centre(scene, &stars[i]);

    uint32_t changes = 0;
    double moved = 0;
    for (int step = 0; step < 20; step++) {
        assert_ok(bpt_universe_step(universe, 5));
        assert_ok(bpt_scene_capture(scene, universe));
        for (size_t i = 0; i < count; i++) {
            const bpt_star now = star_in_view(scene, view_of(1), stars[i].galaxy, stars[i].address);
            assert_true(now.birth_mass == stars[i].birth_mass && now.metals == stars[i].metals);
            assert_near(now.age_gyr - stars[i].age_gyr, 5 * scale_of(universe).gyr_per_tick, 1e-9);
            assert_true(now.kind >= stars[i].kind);
            /* The galaxy itself changes shape a little, as a bar grows or a dwarf settles. */
            assert_near(from_centre(scene, &now), places[i], 0.02 + 0.1 * places[i]);
            moved += fabs(from_centre(scene, &now) - places[i]);
            changes += now.kind != stars[i].kind;
            places[i] = from_centre(scene, &now);
            stars[i] = now;
        }
    }
    assert_true(changes > 20);
    assert_between(moved / 20 / count, 0, 0.01);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(universe);
    bpt_universe_destroy(ended);
}

static void a_snapshot_gives_the_same_stars_and_an_earlier_tick_has_not_all_of_them(void **state)
{
    (void)state;
    bpt_universe *universe = universe_after(BIRTH + 100, SMALL), *restored = universe_with("");
    const size_t size = bpt_universe_snapshot_size(universe);
    void *bytes = malloc(size);
    assert_ok(bpt_universe_snapshot(universe, bytes, size));
    assert_ok(bpt_universe_restore(restored, bytes, size));
    bpt_scene *scene = scene_of(universe), *again = scene_of(restored);
    bpt_drawn_galaxy spiral;
    assert_ok(bpt_scene_notable_galaxies(scene, NULL, &spiral, 1, &(size_t){0}));
    const bpt_view view = view_at(view_of(60000), spiral.position, spiral.axis, spiral.radius, 40);
    const shot first = shot_from(scene, view), second = shot_from(again, view);
    assert_same_shots(first, second);

    bpt_universe *earlier = universe_after(BIRTH + 80, SMALL);
    assert_ok(bpt_scene_capture(again, earlier));
    uint32_t unborn = 0;
    for (uint32_t i = 0; i < first.frame.written.points; i += 11) {
        const bpt_point_source source = first.sources[i];
        bpt_star star;
        if (!source.star || source.kind != BPT_KIND_O) continue;
        assert_int_equal(bpt_scene_star(again, &view, source.id, source.star, &star),
                         BPT_ERROR_NOT_FOUND);
        unborn += strstr(bpt_error_message(), "not been born") != NULL;
    }
    assert_true(unborn > 10);
    bpt_star star;
    assert_refused(bpt_scene_star(scene, &view, BPT_NO_ID, 1, &star), BPT_ERROR_NOT_FOUND,
                   "not the address");
    assert_refused(bpt_scene_star(scene, &view, BPT_NO_ID, UINT64_MAX, &star), BPT_ERROR_NOT_FOUND,
                   "not the address");
    free(bytes);
    shot_free(first);
    shot_free(second);
    bpt_scene_destroy(scene);
    bpt_scene_destroy(again);
    bpt_universe_destroy(universe);
    bpt_universe_destroy(restored);
    bpt_universe_destroy(earlier);
}

static void a_ray_through_a_drawn_star_picks_it(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("", (recipe){0});
    const bpt_view view = view_of_galaxy(scene, 8000, 0.1, 30);
    const shot shot = shot_from(scene, view);
    moment moment;
    assert_ok(scene_moment(scene, &view, &moment));
    uint32_t picked = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i += 31) {
        if (!shot.sources[i].star) continue;
        const vec3 at = {shot.points[i].x, shot.points[i].y, shot.points[i].z};
        bpt_star star;
        assert_true(lookup_star_toward(&scene->galaxies, &moment, &scene->workers,
                                       vec3_scaled(at, 1 / vec3_length(at)), 0.002, &star));
        assert_true(star.address == shot.sources[i].star);
        picked++;
    }
    assert_true(picked > 10);
    shot_free(shot);
    bpt_scene_destroy(scene);
}

static void near_enough_a_star_is_a_sphere_of_its_size_with_a_darker_limb(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("", (recipe){0});
    const bpt_star star = star_in_view(scene, view_of(1), BPT_NO_ID, 0);
    const bpt_view view =
        view_at(view_of(30000), star.position, (double[]){0, 1, 0}, 6 * star.radius, 40);
    const double limb = view.height / (2 * tan(view.fov_y / 2)) / sqrt(6 * 6 - 1);
    const shot shot = shot_from(scene, view);
    double inner = 0, outer = 0, red = 0, blue = 0, behind = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        const bpt_point point = shot.points[i];
        double pixel[3];
        pixel_of(view, point, pixel);
        const double out = hypot(pixel[0] - 160, pixel[1] - 120) / limb,
                     light = light_of(point) / (pixel[2] * pixel[2]);
        if (shot.sources[i].star != star.address)
            behind += out < 0.95 && pixel[2] > view.focus ? light : 0;
        if (shot.sources[i].star != star.address || point.shape != BPT_SHAPE_HAZE) continue;
        const bpt_point centre = point_at(&star, view);
        assert_near(
            hypot(hypot((double)point.x - centre.x, point.y - centre.y), point.z - centre.z) /
                star.radius,
            1, 1e-3);
        assert_true(out < 1);
        inner += out < 0.5 ? light / 0.25 : 0;
        outer += out > 0.85 ? light / (1 - 0.85 * 0.85) : 0;
        red += point.red;
        blue += point.blue;
    }
    assert_between(outer / inner, 0.25, 0.6);
    assert_true(star.temperature < 5772 && blue < 0.7 * red);
    assert_true(behind < 1e-4 * inner);
    shot_free(shot);
    bpt_scene_destroy(scene);
}

static void young_stars_come_in_clusters_and_dying_ones_have_shells(void **state)
{
    (void)state;
    bpt_scene *scene = scene_of_one_galaxy("", (recipe){0});
    const bpt_star star = star_in_view(scene, view_of(1), BPT_NO_ID, 0);
    const bpt_drawn_galaxy galaxy = galaxy_in_view(scene, view_of(1), BPT_NO_ID);
    const bpt_view view =
        view_at(view_of(100000), star.position, galaxy.axis, 0.1 * galaxy.radius, 0);
    const shot shot = shot_from(scene, view);
    static double counts[24][32];
    double total = 0, squares = 0;
    uint32_t shells = 0;
    for (uint32_t i = 0; i < shot.frame.written.points; i++) {
        double pixel[3];
        pixel_of(view, shot.points[i], pixel);
        shells +=
            shot.sources[i].kind == BPT_POINT_NEBULA && shot.points[i].shape == BPT_SHAPE_SHELL;
        if (!shot.sources[i].star || shot.sources[i].kind != BPT_KIND_O ||
            fabs(pixel[0] - 160) >= 160 || fabs(pixel[1] - 120) >= 120)
            continue;
        squares += 2 * counts[(int)pixel[1] / 10][(int)pixel[0] / 10]++ + 1;
        total++;
    }
    /* Stars scattered at random would have a variance equal to their mean. */
    const double mean = total / (24 * 32);
    assert_true(total > 300 && squares / (24 * 32) - mean * mean > 5 * mean);
    assert_true(shells > 10);
    shot_free(shot);
    bpt_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masses_follow_the_mass_function_and_ages_the_history),
        cmocka_unit_test(a_stars_kind_and_light_follow_the_laws_at_its_age),
        cmocka_unit_test(the_level_decides_how_many_stars_a_galaxy_has),
        cmocka_unit_test(a_frame_with_room_to_spare_misses_no_shining_star_in_view),
        cmocka_unit_test(every_star_is_drawn_where_its_address_reads_from_any_camera),
        cmocka_unit_test(a_star_keeps_its_mass_and_place_and_ages_with_the_clock),
        cmocka_unit_test(a_snapshot_gives_the_same_stars_and_an_earlier_tick_has_not_all_of_them),
        cmocka_unit_test(a_ray_through_a_drawn_star_picks_it),
        cmocka_unit_test(near_enough_a_star_is_a_sphere_of_its_size_with_a_darker_limb),
        cmocka_unit_test(young_stars_come_in_clusters_and_dying_ones_have_shells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
