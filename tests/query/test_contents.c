/* Reading a universe: each query against a plain sweep over all its bodies. */
#include "core/math/geodesic.h"
#include "core/math/random.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/commands.h>
#include <bpt/snapshot.h>

static const char *const SMALL = "model_level=4 star_budget=5000";
enum { SMALL_BODIES = 4096, MOST_LOTS = 1 << 14 };

static bpt_body found[SMALL_BODIES];
static bpt_lot lots[MOST_LOTS];

static void check_search(const bpt_universe *universe, double ring, double tube, double radius)
{
    const bpt_scale scale = scale_of(universe);
    const skin skin = skin_torus(scale.side, (1 - scale.eccentricity) / (1 + scale.eccentricity));
    bool listed[SMALL_BODIES] = {0};
    size_t count;
    assert_ok(bpt_universe_bodies_near(universe, ring, tube, radius, found, SMALL_BODIES, &count));
    for (size_t i = 0; i < count; i++) {
        assert_false(listed[found[i].id]);
        listed[found[i].id] = true;
    }
    bpt_body *all = bodies_of(universe, &count);
    for (const bpt_body *body = all; body < all + count; body++) {
        const place at = {angle_of(body->ring), angle_of(body->tube)};
        if (2 * M_PI * scale.tube_radius * fabs(remainder(tube - body->tube, 1)) > radius + 1) {
            assert_false(listed[body->id]);
            continue;
        }
        const double distance =
            geodesic_distance(&skin, (place){angle_of(ring), angle_of(tube)}, at);
        if (fabs(distance - radius) > 1e-4) assert_int_equal(listed[body->id], distance < radius);
    }
    free(all);
}

static void a_search_finds_just_the_bodies_in_reach_in_life_and_in_decay(void **state)
{
    (void)state;
    const random_key key = {3};
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, SMALL);
    for (uint64_t i = 0; i < 44; i++) {
        check_search(universe, random_unit(key, 3 * i), random_unit(key, 3 * i + 1),
                     12 * random_unit(key, 3 * i + 2));
        check_search(universe, 0.999, 0.5, 3);
        check_search(universe, -1, 7, i % 4 ? 2 : INFINITY);
        assert_ok(bpt_universe_step(universe, 5));
    }
    assert_int_equal(bpt_universe_epoch(universe), BPT_EPOCH_DECAYING);
    bpt_universe_destroy(universe);
}

static void every_way_of_reading_a_body_gives_the_same_record(void **state)
{
    (void)state;
    const bpt_host host = {.size = sizeof host, .threads = 3};
    bpt_universe *universe = universe_on(&host, SMALL);
    assert_ok(bpt_universe_step(universe, 230));
    const uint64_t digest = bpt_universe_digest(universe);
    size_t count;
    bpt_body *all = bodies_of(universe, &count);
    for (size_t i = 0; i < count; i++) {
        size_t near;
        assert_ok(bpt_universe_body(universe, all[i].id, found));
        assert_memory_equal(found, &all[i], sizeof *found);
        assert_ok(bpt_universe_bodies_near(universe, all[i].ring, all[i].tube, 0, found, 1, &near));
        assert_int_equal(near, 1);
        assert_memory_equal(found, &all[i], sizeof *found);
    }
    assert_int_equal(bpt_universe_digest(universe), digest);
    free(all);
    bpt_universe_destroy(universe);
}

static void a_short_array_is_filled_and_never_overrun(void **state)
{
    (void)state;
    static const size_t CAPACITIES[] = {1, 255, 256, 700};
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, SMALL);
    size_t count;
    bpt_body *all = bodies_of(universe, &count);
    for (size_t i = 0; i < 4; i++) {
        size_t near;
        const size_t capacity = CAPACITIES[i];
        found[capacity].id = BPT_NO_ID;
        assert_int_equal(bpt_universe_bodies(universe, found, capacity), count);
        assert_memory_equal(found, all, capacity * sizeof *found);
        assert_ok(bpt_universe_bodies_near(universe, 0, 0, 1e300, found, capacity, &near));
        assert_int_equal(near, count);
        assert_int_equal(found[capacity].id, BPT_NO_ID);
    }
    bpt_well wells[2] = {0};
    bpt_galaxy galaxies[2] = {0};
    lots[1].count = 0;
    assert_true(bpt_universe_wells(universe, wells, 1) > 1 && wells[1].mass == 0);
    assert_true(bpt_universe_galaxies(universe, galaxies, 1) > 1 && galaxies[1].well_mass == 0);
    assert_true(bpt_universe_lots(universe, lots, 1) > 1 && lots[1].count == 0);
    free(all);
    bpt_universe_destroy(universe);
}

static void the_density_is_a_histogram_in_equal_areas(void **state)
{
    (void)state;
    enum { COLUMNS = 5, ROWS = 7, BINS = COLUMNS * ROWS };
    bpt_universe *universe = universe_at(BPT_MILESTONE_FINAL_WELL, SMALL);
    const double eccentricity = scale_of(universe).eccentricity;
    double expected[ROWS][COLUMNS] = {0};
    size_t count;
    bpt_body *all = bodies_of(universe, &count);
    for (const bpt_body *body = all; body < all + count; body++) {
        const double row = body->tube + eccentricity * sin(2 * M_PI * body->tube) / (2 * M_PI);
        expected[(int)(row * ROWS)][(int)(body->ring * COLUMNS)] +=
            body->mass * BINS / SMALL_BODIES;
    }
    float density[BINS];
    assert_ok(bpt_universe_density(universe, density, COLUMNS, ROWS));
    for (int i = 0; i < BINS; i++)
        assert_near(density[i], expected[i / COLUMNS][i % COLUMNS], 1e-5);
    assert_refused(bpt_universe_density(universe, density, 0, 1), BPT_ERROR_ARGUMENT, "0 by 1");
    assert_refused(bpt_universe_density(universe, density, 1, 8193), BPT_ERROR_LIMIT, "8192");
    free(all);
    bpt_universe_destroy(universe);
}

static void count_shining(const bpt_universe *universe, uint64_t by_id[SMALL_BODIES])
{
    const size_t count = bpt_universe_lots(universe, lots, MOST_LOTS);
    assert_true(count <= MOST_LOTS);
    memset(by_id, 0, SMALL_BODIES * sizeof *by_id);
    for (const bpt_lot *lot = lots; lot < lots + count; lot++)
        if (lot->kind <= BPT_KIND_M || lot->kind == BPT_KIND_GIANT ||
            lot->kind == BPT_KIND_SUPERGIANT)
            by_id[lot->body] += lot->count;
}

static void check_galaxy(const bpt_galaxy *galaxy, size_t bodies, const uint64_t *shining)
{
    bpt_galaxy summed = {0};
    for (const bpt_body *body = found; body < found + bodies; body++) {
        if (body->galaxy != galaxy->well) continue;
        summed.bodies++;
        summed.gas += body->gas;
        summed.star_mass += body->mass - body->gas;
        summed.stars += shining[body->id];
    }
    assert_int_equal(galaxy->bodies, summed.bodies);
    assert_int_equal(galaxy->stars, summed.stars);
    assert_near(galaxy->gas, summed.gas, 1e-5 * summed.gas);
    assert_near(galaxy->star_mass, summed.star_mass, 1e-5 * (summed.gas + summed.star_mass));
}

static void a_galaxy_is_its_members_and_is_found_at_its_own_place(void **state)
{
    (void)state;
    static uint64_t shining[SMALL_BODIES];
    bpt_universe *universe = universe_at(BPT_MILESTONE_SPACETIME, SMALL);
    double forming = 0;
    while (bpt_universe_epoch(universe) == BPT_EPOCH_EXPANDING) {
        bpt_galaxy galaxies[24];
        const size_t count = bpt_universe_galaxies(universe, galaxies, 24);
        const size_t bodies = bpt_universe_bodies(universe, found, SMALL_BODIES);
        assert_between((double)count, 3, stats_of(universe).wells);
        count_shining(universe, shining);
        for (const bpt_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
            bpt_galaxy there;
            assert_ok(bpt_universe_galaxy_at(universe, galaxy->ring, galaxy->tube, &there));
            assert_memory_equal(&there, galaxy, sizeof there);
            check_galaxy(galaxy, bodies, shining);
            forming += galaxy->formation_rate;
        }
        assert_ok(bpt_universe_step(universe, BPT_TICKS_PER_FLIP));
    }
    assert_true(forming > 0);
    bpt_universe_destroy(universe);
}

static const char *label_at(const bpt_universe *universe, const bpt_well *well)
{
    bpt_galaxy galaxy;
    assert_ok(bpt_universe_galaxy_at(universe, well->ring, well->tube, &galaxy));
    return bpt_galaxy_label_name(galaxy.label);
}

static void a_feeding_well_is_a_quasar_then_a_seyfert_then_quiet(void **state)
{
    (void)state;
    static const char *const STORY[] = {"quasar", "seyfert", "quiet"};
    const char *const still = "skin=flat bodies=1 expansion=off gravity=1e-5 feedback=off "
                              "well_share=0 depletion_time=0.5";
    const bpt_body gas = {.ring = 0.015, .tube = 0.015, .mass = 5000, .metals = 0.02F};
    const bpt_well wells[] = {{.ring = 0.015, .tube = 0.015, .mass = 1, .store = 1, .awake = 1},
                              {.ring = 0.515, .tube = 0.515, .mass = 1, .store = 1, .awake = 1}};
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, still);
    assert_ok(bpt_universe_set_bodies(universe, &gas, 1));
    assert_ok(bpt_universe_step(universe, 1));
    assert_ok(bpt_universe_set_wells(universe, wells, 2));
    assert_ok(bpt_universe_step(universe, 1));
    assert_string_equal(label_at(universe, &wells[1]), "feeding");
    assert_refused(bpt_universe_galaxy_at(universe, 0.2, 0.2, &(bpt_galaxy){0}),
                   BPT_ERROR_NOT_FOUND, "no woken well");
    for (int stage = 0; stage < 2; stage++) {
        assert_string_equal(label_at(universe, wells), STORY[stage]);
        for (int ticks = 0; ticks < 20 && !strcmp(label_at(universe, wells), STORY[stage]); ticks++)
            assert_ok(bpt_universe_step(universe, 1));
    }
    assert_string_equal(label_at(universe, wells), STORY[2]);
    bpt_universe_destroy(universe);
}

static void a_planet_is_full_has_metals_and_holds_no_living_star(void **state)
{
    (void)state;
    static uint64_t shining[SMALL_BODIES];
    bpt_universe *universe =
        universe_at(BPT_MILESTONE_SPACETIME, "model_level=4 star_budget=5000 full=1.5");
    count_shining(universe, shining);
    const size_t count = bpt_universe_bodies(universe, found, SMALL_BODIES);
    int planets = 0;
    for (const bpt_body *body = found; body < found + count; body++) {
        const bool planet = body->mass >= 1.5 && body->metals > 0 && shining[body->id] == 0;
        assert_int_equal((body->flags & BPT_BODY_PLANET) != 0, planet);
        planets += planet;
    }
    assert_between(planets, 1, (double)count / 2);
    const bpt_body pristine = {.mass = 100};
    assert_ok(bpt_universe_set_bodies(universe, &pristine, 1));
    assert_int_equal(bpt_universe_bodies(universe, found, 1), 1);
    assert_int_equal(found->flags, 0);
    bpt_universe_destroy(universe);
}

static void gas_near_a_supernova_is_hot_for_the_heating_time(void **state)
{
    (void)state;
    bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA,
                                         "model_level=4 stars=off wells=off heating_time=8");
    const bpt_command blast = {.tick = 160, .kind = BPT_COMMAND_SUPERNOVA, .count = 1};
    assert_ok(bpt_universe_set_bodies(universe, &(bpt_body){.mass = 1}, 1));
    assert_ok(bpt_universe_submit(universe, &blast, 1));
    for (uint32_t ticks = 1; ticks < 12; ticks++) {
        assert_ok(bpt_universe_step(universe, 1));
        assert_int_equal(bpt_universe_bodies(universe, found, 1), 1);
        assert_int_equal(found->flags, ticks < 8 ? BPT_BODY_HOT : 0);
    }
    bpt_universe_destroy(universe);
}

static void before_the_physical_nova_there_are_proto_wells_and_nothing_else(void **state)
{
    (void)state;
    bpt_well first[24];
    bpt_well now[24];
    bpt_universe *u = universe_with(SMALL);
    for (uint32_t tick = 0; tick < 160; tick++) {
        size_t near;
        float density;
        assert_ok(bpt_universe_bodies_near(u, 0, 0, 100, NULL, 0, &near));
        assert_ok(bpt_universe_density(u, &density, 1, 1));
        assert_true(near + bpt_universe_bodies(u, found, 9) + stats_of(u).bodies == 0);
        assert_true(density == 0 && ledger_of(u).gas == 0 &&
                    bpt_universe_galaxies(u, NULL, 0) == 0);
        assert_refused(bpt_universe_body(u, 0, found), BPT_ERROR_NOT_FOUND, "no body");
        assert_int_equal(bpt_universe_wells(u, tick == 96 ? first : now, 24), tick < 96 ? 0 : 24);
        if (tick > 96) assert_memory_equal(now, first, sizeof now);
        assert_ok(bpt_universe_step(u, 1));
        if (tick % 16 != 15) continue;
        bpt_universe *copy;
        assert_ok(bpt_universe_clone(u, NULL, &copy));
        bpt_universe_destroy(u);
        u = copy;
    }
    assert_int_equal(stats_of(u).well_sites, 24);
    bpt_universe_destroy(u);
}

static void a_bad_query_is_refused_by_name(void **state)
{
    (void)state;
    size_t count;
    bpt_universe *u = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "level=3");
    assert_refused(bpt_universe_bodies_near(u, NAN, 0, 1, NULL, 0, &count), BPT_ERROR_ARGUMENT,
                   "ring");
    assert_refused(bpt_universe_bodies_near(u, 0, 0, -1, NULL, 0, &count), BPT_ERROR_ARGUMENT,
                   "radius");
    assert_refused(bpt_universe_bodies_near(u, 0, 0, 1, NULL, 3, &count), BPT_ERROR_ARGUMENT,
                   "bodies");
    assert_refused(bpt_universe_galaxy_at(u, 0, INFINITY, &(bpt_galaxy){0}), BPT_ERROR_ARGUMENT,
                   "tube");
    assert_refused(bpt_universe_body(u, BPT_NO_ID, found), BPT_ERROR_NOT_FOUND, "no body");
    assert_refused(bpt_universe_step(NULL, 1), BPT_ERROR_ARGUMENT, "`universe` is NULL");
    bpt_universe_destroy(u);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_finds_just_the_bodies_in_reach_in_life_and_in_decay),
        cmocka_unit_test(every_way_of_reading_a_body_gives_the_same_record),
        cmocka_unit_test(a_short_array_is_filled_and_never_overrun),
        cmocka_unit_test(the_density_is_a_histogram_in_equal_areas),
        cmocka_unit_test(a_galaxy_is_its_members_and_is_found_at_its_own_place),
        cmocka_unit_test(a_feeding_well_is_a_quasar_then_a_seyfert_then_quiet),
        cmocka_unit_test(a_planet_is_full_has_metals_and_holds_no_living_star),
        cmocka_unit_test(gas_near_a_supernova_is_hot_for_the_heating_time),
        cmocka_unit_test(before_the_physical_nova_there_are_proto_wells_and_nothing_else),
        cmocka_unit_test(a_bad_query_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
