/* The leapfrog's limits, the strips' deposit, cooling and the wells' friction. */
#include "core/math/random.h"
#include "matter/gravity/mesh.h"
#include "step/universe.h"
#include "support/placing.h"

static void nothing_outruns_light(void **state)
{
    (void)state;
    const bpt_body pair[] = {{.ring = 0.5, .tube = 0.5, .mass = 1e9},
                             {.ring = 0.25, .tube = 0.5, .mass = 1}};
    bpt_universe *universe = universe_holding("model_level=4 skin=flat gravity=1", pair, 2);
    const bpt_scale scale = scale_of(universe);
    assert_ok(bpt_universe_step(universe, 1));
    bpt_body both[2];
    bpt_universe_bodies(universe, both, 2);
    const bpt_body *light = &both[both[1].mass < both[0].mass];
    assert_near((light->ring - 0.25) * scale.side, scale.light_speed / 4, 1e-4);
    assert_near(hypot(light->v_ring, light->v_tube), scale.light_speed, 1e-4);
    bpt_universe_destroy(universe);
}

static void a_body_at_light_speed_rounds_the_throat_many_times_in_a_tick(void **state)
{
    (void)state;
    bpt_body body = {.tube = 0.5, .v_ring = 128, .mass = 1};
    bpt_universe *universe = universe_holding("gravity=0", &body, 1);
    const bpt_scale scale = scale_of(universe);
    assert_ok(bpt_universe_step(universe, 1));
    bpt_universe_bodies(universe, &body, 1);
    const double turns = 32 / (2 * M_PI * (scale.ring_radius - scale.tube_radius));
    assert_between(turns, 10, 11);
    assert_near(body.ring, turns - 10, 1e-5);
    assert_near(body.tube, 0.5, 0);
    bpt_universe_destroy(universe);
}

/* The potential that the strips left, against that of the same bodies deposited one by one. */
static void check_deposit(bpt_universe *universe)
{
    const matter *matter = &universe->matter;
    const size_t count = mesh_node_count(&matter->grid.skin);
    memset(matter->mesh->nodes, 0, count * sizeof(float));
    for (uint32_t slot = 0; slot < matter->bodies.count.slots; slot++)
        mesh_deposit(matter->mesh, particles_place(&matter->bodies, slot),
                     matter->bodies.at.mass[slot]);
    const double cells = pow(matter->grid.skin.side, 2);
    mesh_solve(matter->mesh, (mesh_source){.mean = matter->bodies.count.living / cells},
               &universe->workers);
    for (size_t i = 0; i < count; i++)
        assert_near(matter->mesh->nodes[i], matter->potential[i], 2e-3);
}

static void slow_and_straying_bodies_deposit_all_their_mass_in_place(void **state)
{
    (void)state;
    enum { COUNT = 3000 };
    const char *const settings[] = {"model_level=3", "model_level=4 hole=0.9", "model_level=5",
                                    "model_level=4 skin=flat"};
    static bpt_body bodies[COUNT];
    for (size_t trial = 0; trial < 4; trial++) {
        const random_key key = {trial};
        for (size_t i = 0; i < COUNT; i++)
            bodies[i] = (bpt_body){.ring = random_unit(key, 4 * i),
                                   .tube = random_unit(key, 4 * i + 1),
                                   .v_ring = random_unit(key, 4 * i + 2),
                                   .v_tube = 30 * pow(2 * random_unit(key, 4 * i + 3) - 1, 5),
                                   .mass = 1};
        bpt_universe *universe = universe_holding(settings[trial], bodies, COUNT);
        for (int tick = 0; tick < 12; tick++) {
            assert_ok(bpt_universe_step(universe, 1));
            check_deposit(universe);
        }
        bpt_universe_destroy(universe);
    }
}

static void a_dense_cloud_cools_toward_its_mean_and_a_thin_one_does_not(void **state)
{
    (void)state;
    const bpt_body bodies[] = {{.ring = 0.51, .tube = 0.51, .v_ring = 0.004, .mass = 1000},
                               {.ring = 0.52, .tube = 0.51, .mass = 3000},
                               {.ring = 0.01, .tube = 0.01, .v_ring = 0.004, .mass = 1},
                               {.ring = 0.02, .tube = 0.01, .mass = 3}};
    bpt_universe *universe = universe_holding("skin=flat cooling=true gravity=0", bodies, 4);
    assert_ok(bpt_universe_step(universe, 64));
    bpt_body now[4];
    bpt_universe_bodies(universe, now, 4);
    /* 2/T for 16 of 128 flips. */
    const double left = exp(-0.25);
    for (size_t i = 0; i < 4; i++) {
        const double began = now[i].mass == 1 || now[i].mass == 1000 ? 0.004 : 0;
        assert_near(now[i].v_ring, now[i].mass < 10 ? began : 0.001 + (began - 0.001) * left, 2e-6);
    }
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_outruns_light),
        cmocka_unit_test(a_body_at_light_speed_rounds_the_throat_many_times_in_a_tick),
        cmocka_unit_test(slow_and_straying_bodies_deposit_all_their_mass_in_place),
        cmocka_unit_test(a_dense_cloud_cools_toward_its_mean_and_a_thin_one_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
