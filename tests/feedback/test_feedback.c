/* The pushes of supernovae and wells, against their formulas. */
#include "core/math/random.h"
#include "support/staged.h"

#include <math.h>

enum { CENTRE, EAST, SOUTH, BEYOND, BODIES };
static const double LIGHT_SPEED = 128;

/* Three bodies within two cells that share `mass`, and one just past. The last brings the cloud's
 * gas to `density` times the field's mean, by way of a body far away. */
static bpt_universe *with_ring(const char *settings, double mass, double density)
{
    const double cloud_gas = mass * 4 / 3;
    const bpt_body bodies[] = {staged_body(0, 0, mass / 3), staged_body(1, 0, mass / 3),
                               staged_body(0, -1.5, mass / 3), staged_body(-2.1, 0, mass / 3),
                               staged_body(128, 128, cloud_gas * (1024 / density - 1))};
    return staged(settings, bodies, BODIES + 1);
}

static place place_of_member(const bpt_universe *universe, uint32_t member)
{
    return particles_place(&universe->matter.bodies, universe->matter.bodies.slot_of[member]);
}

static void detonate(bpt_universe *universe, place at, uint32_t count)
{
    feedback_detonate(&universe->settings.feedback, &universe->matter, at, count, universe->tick,
                      &universe->workers);
}

static offset momentum_of(const bpt_universe *universe, uint32_t member)
{
    const particles *bodies = &universe->matter.bodies;
    const uint32_t slot = bodies->slot_of[member];
    return (offset){bodies->at.p_ring[slot], bodies->at.p_tube[slot]};
}

static uint32_t ticks_hot(const bpt_universe *universe, uint32_t member)
{
    const particles *bodies = &universe->matter.bodies;
    const uint32_t until = bodies->at.hot_until[bodies->slot_of[member]];
    return until > universe->tick ? until - universe->tick : 0;
}

/* The push next to the centre, judged from the body one cell east. */
static double push_speed(const bpt_universe *universe, double reach)
{
    return momentum_of(universe, EAST).ring / (1 - 0.5 / reach);
}

static double speed_from(const char *settings, double mass, double density, uint32_t count)
{
    bpt_universe *universe = with_ring(settings, mass, density);
    detonate(universe, place_of_member(universe, CENTRE), count);
    const double speed = push_speed(universe, universe->settings.feedback.supernova_reach);
    bpt_universe_destroy(universe);
    return speed;
}

static void one_supernova_gives_450_units_of_momentum(void **state)
{
    (void)state;
    const double speed = speed_from("gravity=1", 300, 1, 1);
    assert_near(speed * 300, 450, 5);
    assert_near(speed_from("gravity=1", 300, 1, 3) / speed, 3, 1e-5);
    assert_near(speed_from("gravity=1", 300, 100, 1) / speed, pow(100, -2.0 / 17), 1e-5);
}

static void a_push_is_held_to_the_escape_speed_and_to_light(void **state)
{
    (void)state;
    assert_near(speed_from("gravity=1e-4", 30, 1, 1), 1.5 * sqrt(2 * 1e-4 * 30 / 2), 1e-4);
    assert_near(speed_from("gravity=100", 30, 1, 1), 0.05 * LIGHT_SPEED, 1e-5);
}

static void a_push_goes_outward_and_fades_with_distance(void **state)
{
    (void)state;
    bpt_universe *universe = with_ring("gravity=100", 30, 1);
    const double reach = universe->settings.feedback.supernova_reach;
    assert_near(reach, 2, 0.005);
    detonate(universe, place_of_member(universe, CENTRE), 1);
    const offset expected[BODIES] = {
        [EAST] = {6.4 * (1 - 0.5 / reach), 0}, [SOUTH] = {0, -6.4 * (1 - 0.75 / reach)}};
    for (uint32_t member = 0; member < BODIES; member++) {
        assert_near(momentum_of(universe, member).ring, expected[member].ring, 1e-5);
        assert_near(momentum_of(universe, member).tube, expected[member].tube, 1e-5);
        assert_int_equal(ticks_hot(universe, member), member == BEYOND ? 0 : 8);
    }
    bpt_universe_destroy(universe);
}

static void a_body_is_pushed_by_its_share_of_gas(void **state)
{
    (void)state;
    bpt_universe *universe = with_ring("gravity=100", 30, 1);
    plant_stars(universe, EAST, 0.5F, 4, false);
    detonate(universe, place_of_member(universe, CENTRE), 1);
    assert_near(push_speed(universe, universe->settings.feedback.supernova_reach),
                6.4 * body_of_member(universe, EAST).gas / 10, 1e-5);
    bpt_universe_destroy(universe);
}

static void a_young_universe_is_pushed_by_its_stronger_gravity(void **state)
{
    (void)state;
    bpt_universe *universe = with_ring("expansion=true pin_head=0.25 gravity=1e-6", 30, 1);
    const double reach = universe->settings.feedback.supernova_reach;
    const double before = body_of_member(universe, EAST).v_ring;
    detonate(universe, place_of_member(universe, CENTRE), 1);
    assert_near((body_of_member(universe, EAST).v_ring - before) / (1 - 0.5 / reach),
                1.5 * sqrt(2 * 1e-6 * 64 * 30 / reach), 1e-6);
    bpt_universe_destroy(universe);
}

static void reach_follows_the_budget_and_heating_the_model_level(void **state)
{
    (void)state;
    bpt_universe *rich = universe_with("star_budget=1e6");
    assert_near(rich->settings.feedback.supernova_reach, 2 / sqrt(40), 0.001);
    bpt_universe_destroy(rich);
    bpt_universe *phone = with_ring("model_level=4", 30, 1);
    assert_near(phone->settings.feedback.supernova_reach, 0.5, 0.001);
    detonate(phone, place_of_member(phone, CENTRE), 1);
    assert_int_equal(ticks_hot(phone, CENTRE), 2);
    bpt_universe_destroy(phone);
}

static void a_dying_star_pushes_only_with_feedback_on(void **state)
{
    (void)state;
    for (uint32_t on = 0; on <= 1; on++) {
        bpt_universe *universe = with_ring(on ? "feedback=true" : "", 300, 1);
        plant_stars(universe, CENTRE, 20, 1, false);
        assert_ok(bpt_universe_step(universe, 2));
        assert_int_equal(ticks_hot(universe, EAST), 8 * on);
        assert_int_equal(momentum_of(universe, EAST).ring > 1e-6, on);
        bpt_universe_destroy(universe);
    }
}

static bpt_universe *after_a_well_fed_at(double eddington, const char *settings)
{
    bpt_universe *universe = with_ring(settings, 3000, 1);
    bpt_well well = staged_well(0, 0, 2);
    well.awake = 1;
    assert_ok(bpt_universe_set_wells(universe, &well, 1));
    universe->matter.well[0].eddington = eddington;
    feedback_apply(&universe->settings.feedback, &universe->stars, &universe->galaxies,
                   &universe->matter, &(expansion_step){.tick = universe->tick, .scale = 1},
                   &universe->workers);
    return universe;
}

static void a_feeding_well_pushes_further_and_heats_longer(void **state)
{
    (void)state;
    bpt_universe *universe = after_a_well_fed_at(0.5, "gravity=1");
    const double food_a_flip = 0.5 * 2 / (0.045 / 11 * 128);
    const double energy = 0.005 * food_a_flip * LIGHT_SPEED * LIGHT_SPEED / 4;
    assert_near(push_speed(universe, 4), 0.135 * sqrt(2 * energy / 4000), 1e-7);
    assert_int_equal(ticks_hot(universe, BEYOND), 20);
    bpt_universe_destroy(universe);
}

static void a_quiet_well_pushes_nothing(void **state)
{
    (void)state;
    bpt_universe *universe = after_a_well_fed_at(0.0099, "gravity=1");
    assert_true(momentum_of(universe, EAST).ring == 0);
    assert_int_equal(ticks_hot(universe, EAST), 0);
    bpt_universe_destroy(universe);
}

/* At the throat, across both seams, and on the outer equator. */
static void a_push_on_the_torus_reaches_by_true_distance(void **state)
{
    (void)state;
    enum { CROWD = 400 };
    static const place CENTRES[] = {{0x10000000, 0x80000000}, {0xfff00000, 0x7f000000}, {0, 0}};
    const skin torus = skin_torus(256, 0.0061);
    for (size_t c = 0; c < sizeof CENTRES / sizeof *CENTRES; c++) {
        static bpt_body bodies[CROWD];
        for (uint32_t i = 0; i < CROWD; i++) {
            const offset by = {6 * random_unit((random_key){c}, 2 * i) - 3,
                               6 * random_unit((random_key){c}, 2 * i + 1) - 3};
            const place at = skin_shift(&torus, CENTRES[c], by);
            bodies[i] = (bpt_body){
                .ring = angle_turns(at.ring), .tube = angle_turns(at.tube), .mass = 0.01};
        }
        bpt_universe *universe = staged("skin=torus gravity=1000", bodies, CROWD);
        const double reach = universe->settings.feedback.supernova_reach;
        detonate(universe, CENTRES[c], 1);
        for (uint32_t i = 0; i < CROWD; i++) {
            const offset way = skin_offset(&torus, CENTRES[c], place_of_member(universe, i));
            const double distance = hypot(way.ring, way.tube);
            const double gain = distance < reach ? 6.4 * (1 / distance - 0.5 / reach) : 0;
            assert_near(momentum_of(universe, i).ring, gain * way.ring, 1e-3);
            assert_near(momentum_of(universe, i).tube, gain * way.tube, 1e-3);
        }
        bpt_universe_destroy(universe);
    }
}

/* Runs the jobs backward, which no pool would. */
static void backward(void *user, uint32_t count, bpt_job *job, void *context)
{
    (void)user;
    while (count > 0) job(context, --count);
}

static uint64_t digest_after_a_storm(const bpt_host *host)
{
    bpt_universe *universe = universe_on(
        host,
        "model_level=5 star_budget=300000 site_density=4096 site_mass=0.001 heating_time=0.1");
    assert_ok(bpt_universe_run(universe, BPT_MILESTONE_SPACETIME));
    uint32_t most_feeding = 0;
    bpt_history_row rows[64];
    assert_int_equal(bpt_universe_history(universe, rows, 64), 64);
    for (int i = 0; i < 64; i++) most_feeding = max_u32(most_feeding, rows[i].wells_feeding);
    assert_between(most_feeding, 48, INFINITY);
    const uint64_t digest = bpt_universe_digest(universe);
    bpt_universe_destroy(universe);
    return digest;
}

static void many_pushes_land_alike_on_any_threads_and_vectors(void **state)
{
    (void)state;
    bpt_host host = bpt_host_default();
    host.threads = 1;
    const uint64_t serial = digest_after_a_storm(&host);
    host.threads = 2;
    assert_int_equal(digest_after_a_storm(&host), serial);
    host.threads = 5;
    host.max_lanes = 4;
    host.parallel_for = backward;
    assert_int_equal(digest_after_a_storm(&host), serial);
}

static void a_well_pushes_and_heats_alike_at_any_length_of_tick(void **state)
{
    (void)state;
    double speeds[2], hot[2];
    for (int i = 0; i < 2; i++) {
        const double life = i ? 512 : 64;
        bpt_universe *universe =
            after_a_well_fed_at(0.5, i ? "life=512 gravity=1e-6" : "life=64 gravity=64e-6");
        /* Cells a life, gained in a life; and lives. */
        speeds[i] = push_speed(universe, 4) * life * (4 * life);
        hot[i] = ticks_hot(universe, EAST) / (4 * life);
        bpt_universe_destroy(universe);
    }
    assert_near(speeds[0] / speeds[1], 1, 1e-5);
    assert_near(hot[0] / hot[1], 1, 1e-9);
}

static void a_heavy_elliptical_keeps_its_gas_hot_and_pushes_none(void **state)
{
    (void)state;
    for (int heavy = 0; heavy <= 1; heavy++) {
        bpt_universe *universe = with_ring("feedback=true well_friction=0", 300, 1);
        bpt_well well = staged_well(0, 0, 2);
        well.awake = 1;
        assert_ok(bpt_universe_set_wells(universe, &well, 1));
        universe->galaxies.records[0].traits.formed_suns =
            (float)((heavy ? 360 : 340) / universe->settings.scale.cells_per_sun);
        assert_ok(bpt_universe_step(universe, 2 * BPT_TICKS_PER_FLIP));
        for (int tick = 0; tick < 20; tick++) {
            assert_int_equal(ticks_hot(universe, BEYOND) > 0, heavy);
            assert_ok(bpt_universe_step(universe, 1));
        }
        assert_near(momentum_of(universe, EAST).ring, 0, 1e-8);
        bpt_universe_destroy(universe);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_supernova_gives_450_units_of_momentum),
        cmocka_unit_test(a_push_is_held_to_the_escape_speed_and_to_light),
        cmocka_unit_test(a_push_goes_outward_and_fades_with_distance),
        cmocka_unit_test(a_body_is_pushed_by_its_share_of_gas),
        cmocka_unit_test(a_young_universe_is_pushed_by_its_stronger_gravity),
        cmocka_unit_test(reach_follows_the_budget_and_heating_the_model_level),
        cmocka_unit_test(a_dying_star_pushes_only_with_feedback_on),
        cmocka_unit_test(a_feeding_well_pushes_further_and_heats_longer),
        cmocka_unit_test(a_quiet_well_pushes_nothing),
        cmocka_unit_test(a_push_on_the_torus_reaches_by_true_distance),
        cmocka_unit_test(many_pushes_land_alike_on_any_threads_and_vectors),
        cmocka_unit_test(a_well_pushes_and_heats_alike_at_any_length_of_tick),
        cmocka_unit_test(a_heavy_elliptical_keeps_its_gas_hot_and_pushes_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
