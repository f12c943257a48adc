/* Which bodies belong to which galaxy, against a search of every well. */
#include "core/math/random.h"
#include "step/state.h"
#include "support/staged.h"

enum { MOST_GALAXIES = 512 };

/* The library's local measure, in double precision. */
static double apart(const bpt_scale *scale, const bpt_body *body, const bpt_galaxy *galaxy)
{
    const double turn = 2 * M_PI;
    const double axes = (1 + scale->eccentricity * cos(turn * body->tube)) *
                        (1 + scale->eccentricity * cos(turn * galaxy->tube));
    return turn * hypot(remainder(body->ring - galaxy->ring, 1) * scale->ring_radius * sqrt(axes),
                        remainder(body->tube - galaxy->tube, 1) * scale->tube_radius);
}

static void assert_body_is_in_its_nearest(const bpt_scale *scale, const bpt_body *body,
                                          const bpt_galaxy *galaxies, size_t count)
{
    double nearest = BPT_GALAXY_REACH, own = BPT_GALAXY_REACH;
    for (const bpt_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
        nearest = fmin(nearest, apart(scale, body, galaxy));
        if (galaxy->well == body->galaxy) own = apart(scale, body, galaxy);
    }
    assert_near(own, nearest, 1e-4);
}

/* Returns how many bodies are in galaxies. */
static uint32_t assert_members_agree(const bpt_universe *universe)
{
    static bpt_galaxy galaxies[MOST_GALAXIES];
    const bpt_scale scale = scale_of(universe);
    const size_t count = bpt_universe_galaxies(universe, galaxies, MOST_GALAXIES);
    size_t body_count;
    bpt_body *bodies = bodies_of(universe, &body_count);
    assert_true(count <= MOST_GALAXIES);
    for (size_t i = 0; i < body_count; i++)
        assert_body_is_in_its_nearest(&scale, &bodies[i], galaxies, count);

    uint32_t members = 0;
    for (const bpt_galaxy *galaxy = galaxies; galaxy < galaxies + count; galaxy++) {
        uint32_t own = 0;
        double mass = 0;
        for (const bpt_body *body = bodies; body < bodies + body_count; body++) {
            own += body->galaxy == galaxy->well;
            mass += body->galaxy == galaxy->well ? body->mass : 0;
        }
        assert_int_equal(galaxy->bodies, own);
        assert_near(galaxy->gas + galaxy->star_mass, mass, 1e-5 * mass);
        members += own;
    }
    free(bodies);
    return members;
}

static void a_body_is_in_the_nearest_galaxy_through_a_life_and_the_decay(void **state)
{
    (void)state;
    static const char *const CONFIGS[] = {"model_level=4", "model_level=4 skin=flat seed=2",
                                          "model_level=3 hole=0.9 site_density=4096",
                                          "model_level=5 bodies=300", "model_level=4 life=128"};
    for (size_t i = 0; i < sizeof CONFIGS / sizeof *CONFIGS; i++) {
        bpt_universe *universe = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, CONFIGS[i]);
        uint32_t members = 0;
        while (bpt_universe_epoch(universe) != BPT_EPOCH_DISSIPATED) {
            assert_ok(bpt_universe_step(universe, 4 * BPT_TICKS_PER_FLIP));
            members += assert_members_agree(universe);
        }
        assert_true(members > 100);
        assert_int_equal(bpt_universe_galaxies(universe, NULL, 0), 0);
        bpt_universe_destroy(universe);
    }
}

/* Wells and bodies strewn within 12 cells of the throat, and across both seams. */
static void members_are_found_through_the_throat_and_across_the_seams(void **state)
{
    (void)state;
    enum { BODIES = 3000, WELLS = 24 };
    static bpt_body bodies[BODIES];
    bpt_well wells[WELLS];
    for (uint64_t trial = 0; trial < 8; trial++) {
        const double middle = trial % 2 ? 0.5 : 0, round = trial % 2 ? 1 : 0.05;
        for (uint32_t i = 0; i < BODIES + WELLS; i++) {
            const double ring = round * (random_unit((random_key){trial}, 2 * i) - 0.5);
            const double tube = middle + 0.09 * (random_unit((random_key){trial}, 2 * i + 1) - 0.5);
            if (i < BODIES)
                bodies[i] = (bpt_body){.ring = ring, .tube = tube, .mass = 1};
            else
                wells[i - BODIES] =
                    (bpt_well){.ring = ring, .tube = tube, .mass = 1, .awake = i % 4};
        }
        bpt_universe *universe = staged("skin=torus", bodies, BODIES);
        assert_ok(bpt_universe_set_wells(universe, wells, WELLS));
        assert_true(assert_members_agree(universe) > BODIES / 4);
        bpt_universe_destroy(universe);
    }
}

static void of_two_wells_equally_near_the_elder_takes_the_body(void **state)
{
    (void)state;
    const bpt_body body = staged_body(0, 0, 1);
    bpt_well wells[] = {staged_well(2, 0, 1), staged_well(-2, 0, 1), staged_well(0, 1, 1)};
    wells[0].awake = wells[1].awake = 1;
    bpt_universe *universe = staged("", &body, 1);
    assert_ok(bpt_universe_set_wells(universe, wells, 3));
    assert_int_equal(body_of_member(universe, 0).galaxy, well_id_of_member(&universe->matter, 0));
    assert_int_equal(assert_members_agree(universe), 1);
    bpt_universe_destroy(universe);
}

static void a_heap_of_wells_on_a_heap_of_bodies_stays_quick_and_sound(void **state)
{
    (void)state;
    enum { HEAP = 5000 };
    static bpt_body bodies[HEAP];
    static bpt_well wells[HEAP];
    for (uint32_t i = 0; i < HEAP; i++) {
        bodies[i] = staged_body(0, 0, 1);
        wells[i] = staged_well(0, 0, 1);
        wells[i].awake = 1;
    }
    bpt_universe *universe = staged(OPEN_GATE, bodies, HEAP);
    assert_ok(bpt_universe_set_wells(universe, wells, HEAP));
    assert_ok(bpt_universe_step(universe, 2 * BPT_TICKS_PER_FLIP));
    assert_true(bpt_universe_galaxy_mergers(universe, NULL, 0) > 0);
    assert_near(ledger_gap(universe), 0, 1e-12);
    assert_ok(universe_check(universe, &universe->workers));
    bpt_universe_destroy(universe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_is_in_the_nearest_galaxy_through_a_life_and_the_decay),
        cmocka_unit_test(members_are_found_through_the_throat_and_across_the_seams),
        cmocka_unit_test(of_two_wells_equally_near_the_elder_takes_the_body),
        cmocka_unit_test(a_heap_of_wells_on_a_heap_of_bodies_stays_quick_and_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
