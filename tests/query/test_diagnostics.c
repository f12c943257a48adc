/* Energy, momentum, the potential and the power spectrum, each against theory. */
#include "core/math/random.h"
#include "support/testing.h"
#include "support/universes.h"

#include <bpt/diagnostics.h>
#include <bpt/snapshot.h>

#define GRAVITY_ALONE "cooling=off mergers=off stars=off wells=off feedback=off "

enum { SIDE = 128, CELLS = SIDE * SIDE };
static const double G = 0.001, CONTRAST = 0.2;
static const int WAVE[2] = {3, 4};

static bpt_energy energy_of(const bpt_universe *universe)
{
    bpt_energy energy = {.size = sizeof energy};
    assert_ok(bpt_universe_energy(universe, &energy));
    return energy;
}

static double wave_at(double ring, double tube)
{
    return cos(2 * M_PI * (WAVE[0] * ring + WAVE[1] * tube) + 1);
}

/* Four bodies a cell: on a lattice with masses that follow a plane wave, or equal and at random. */
static bpt_universe *filled_universe(bool random)
{
    bpt_universe *u = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, GRAVITY_ALONE
                                  "model_level=5 skin=flat expansion=off gravity=0.001 bodies=1");
    bpt_body *bodies = calloc(4 * CELLS, sizeof *bodies);
    for (uint32_t i = 0; i < 4 * CELLS; i++) {
        const uint32_t row = i / (2 * SIDE), column = i % (2 * SIDE);
        const double ring = random ? random_unit((random_key){1}, i) : (column + 0.5) / (2 * SIDE);
        const double tube = random ? random_unit((random_key){2}, i) : (row + 0.5) / (2 * SIDE);
        bodies[i] = (bpt_body){.ring = ring,
                               .tube = tube,
                               .v_ring = 0.3,
                               .v_tube = -0.4,
                               .mass = (1 + (random ? 0 : CONTRAST * wave_at(ring, tube))) / 4};
    }
    assert_ok(bpt_universe_set_bodies(u, bodies, 4 * CELLS));
    free(bodies);
    return u;
}

static void a_plane_wave_has_poissons_potential_and_energy(void **state)
{
    (void)state;
    bpt_universe *u = filled_universe(false);
    const uint64_t digest = bpt_universe_digest(u);
    const double k = 2 * M_PI * 5 / SIDE, depth = 2 * M_PI * G * CONTRAST / (k * k);
    float grid[20][30];
    assert_ok(bpt_universe_potential(u, grid[0], 30, 20));
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 30; column++)
            assert_near(grid[row][column], -depth * wave_at((column + 0.5) / 30, (row + 0.5) / 20),
                        0.015 * depth);
    assert_near(energy_of(u).potential / (-depth * CONTRAST * CELLS / 4), 1, 0.015);
    assert_near(energy_of(u).kinetic, CELLS * 0.25 / 2, 1e-3);

    bpt_momentum momentum = {.size = sizeof momentum};
    assert_ok(bpt_universe_momentum(u, &momentum));
    assert_near(momentum.ring, 0.3 * CELLS, 1e-2);
    assert_near(momentum.tube, -0.4 * CELLS, 1e-2);
    assert_int_equal(bpt_universe_digest(u), digest);
    bpt_universe_destroy(u);
}

static void read_spectrum(bool random, bpt_power_bin bins[SIDE / 2])
{
    bpt_universe *u = filled_universe(random);
    size_t count;
    assert_ok(bpt_universe_power_spectrum(u, NULL, 0, &count));
    assert_int_equal(count, SIDE / 2);
    assert_ok(bpt_universe_power_spectrum(u, bins, count, &count));
    bpt_universe_destroy(u);
}

static void a_plane_wave_has_its_power_in_one_bin(void **state)
{
    (void)state;
    bpt_power_bin bins[SIDE / 2];
    read_spectrum(false, bins);
    assert_int_equal(bins[0].modes, 8);
    assert_near(bins[0].k, M_PI / SIDE * (1 + M_SQRT2), 1e-12);
    for (int i = 0; i < SIDE / 2; i++)
        assert_near(bins[i].power * (double)bins[i].modes / (CELLS * CONTRAST * CONTRAST / 2),
                    i == 4, i == 4 ? 0.003 : 1e-8);
}

static void bodies_at_random_have_the_power_of_shot_noise(void **state)
{
    (void)state;
    bpt_power_bin bins[SIDE / 2];
    read_spectrum(true, bins);
    double power = 0, modes = 0;
    for (int i = 0; bins[i].k < M_PI / 2; i++) {
        power += bins[i].power * (double)bins[i].modes;
        modes += (double)bins[i].modes;
    }
    assert_near(power / modes, 0.25, 0.25 * 3 * sqrt(2 / modes));
}

/* Layzer and Irvine's equation: d(K + W) = -(2 K + W) da / a. The mesh's force is the gradient of
 * its potential only for waves many cells long. */
static void an_expanding_universe_loses_energy_by_the_cosmic_equation(void **state)
{
    (void)state;
    const char *const worlds[] = {
        GRAVITY_ALONE "model_level=5 ripple_smoothing=6 ripple_cutoff=32 ripple_rms=1 skin=flat",
        GRAVITY_ALONE "model_level=5 ripple_smoothing=6 ripple_cutoff=32 ripple_rms=1"};
    for (int world = 0; world < 2; world++) {
        bpt_universe *u = universe_at(BPT_MILESTONE_SPACETIME, worlds[world]);
        bpt_energy last = energy_of(u);
        double expected = last.kinetic + last.potential, scale = stats_of(u).scale_factor;
        while (bpt_universe_epoch(u) == BPT_EPOCH_EXPANDING) {
            assert_ok(bpt_universe_step(u, 8));
            const bpt_energy now = energy_of(u);
            expected -= (last.kinetic + now.kinetic + (last.potential + now.potential) / 2) *
                        log(stats_of(u).scale_factor / scale);
            scale = stats_of(u).scale_factor;
            last = now;
        }
        assert_near(last.kinetic + last.potential, expected, -0.03 * last.potential);
        bpt_universe_destroy(u);
    }
}

static void free_bodies_keep_their_angular_momentum_about_the_axis(void **state)
{
    (void)state;
    bpt_universe *u =
        universe_at(BPT_MILESTONE_PHYSICAL_NOVA, GRAVITY_ALONE "model_level=4 hole=0.3 gravity=0");
    const bpt_scale scale = scale_of(u);
    const double a = stats_of(u).scale_factor;
    assert_ok(bpt_universe_set_bodies(
        u, &(bpt_body){.tube = 0.25, .v_ring = 8, .v_tube = 5, .mass = 3}, 1));
    for (int i = 0; i < 4; i++) {
        double value;
        assert_ok(bpt_universe_angular_momentum(u, &value));
        assert_near(value / (3 * a * a * 8 * scale.ring_radius), 1, 1e-3);
        assert_ok(bpt_universe_step(u, 20));
    }
    bpt_universe_destroy(u);
}

/* An even disk under a 1/d force turns as a solid body, at sqrt(G M) on its rim. */
static void a_sandbox_holds_a_disk_of_any_mass_together(void **state)
{
    (void)state;
    enum { COUNT = 4000, RADIUS = 12 };
    static bpt_body disk[COUNT];
    for (int trial = 0; trial < 2; trial++) {
        const double mass = trial ? 1e9 : 0.5;
        bpt_config *config = config_with("model_level=5");
        bpt_universe *u;
        assert_refused(bpt_config_sandbox(config, NAN), BPT_ERROR_ARGUMENT, "total mass");
        assert_ok(bpt_config_sandbox(config, mass));
        assert_ok(bpt_universe_create(config, NULL, &u));
        assert_int_equal(scale_of(u).life_ticks, 4 * SIDE * BPT_TICKS_PER_FLIP);
        assert_ok(bpt_universe_run(u, BPT_MILESTONE_PHYSICAL_NOVA));
        for (int i = 0; i < COUNT; i++) {
            const double out = sqrt((i + 0.5) / COUNT), angle = i * M_PI * (3 - sqrt(5));
            const double x = out * cos(angle), y = out * sin(angle);
            disk[i] = (bpt_body){.ring = 0.5 + x * RADIUS / SIDE,
                                 .tube = 0.5 + y * RADIUS / SIDE,
                                 .v_ring = -y,
                                 .v_tube = x,
                                 .mass = mass / COUNT};
        }
        assert_ok(bpt_universe_set_bodies(u, disk, COUNT));
        const bpt_energy first = energy_of(u);
        assert_near(first.kinetic / mass, 0.25, 1e-4);
        assert_ok(bpt_universe_step(u, 300));

        const bpt_energy last = energy_of(u);
        double middle, aside;
        size_t held;
        assert_near(last.kinetic + last.potential, first.kinetic + first.potential,
                    0.01 * first.kinetic);
        assert_ok(bpt_universe_angular_momentum(u, &middle));
        assert_ok(bpt_universe_angular_momentum_about(u, 0.4, 0.6, &aside));
        assert_near(middle / mass, RADIUS / 2.0, 0.03);
        assert_near(aside / middle, 1, 1e-3);
        assert_ok(bpt_universe_bodies_near(u, 0.5, 0.5, 1.3 * RADIUS, NULL, 0, &held));
        assert_true(held > 0.95 * COUNT);
        bpt_universe_destroy(u);
        bpt_config_destroy(config);
    }
}

static void what_has_no_meaning_is_refused_by_name(void **state)
{
    (void)state;
    bpt_universe *u = universe_with("model_level=3");
    bpt_energy energy = {.size = sizeof energy};
    bpt_momentum momentum = {.size = sizeof momentum};
    double value;
    float potential;
    size_t count;
    assert_refused(bpt_universe_energy(u, &energy), BPT_ERROR_STATE, "before physical_nova");
    assert_ok(bpt_universe_run(u, BPT_MILESTONE_RETURNED));
    assert_ok(bpt_universe_energy(u, &energy));
    assert_refused(bpt_universe_momentum(u, &momentum), BPT_ERROR_STATE,
                   "momentum has no meaning on the curved skin");
    assert_refused(bpt_universe_angular_momentum_about(u, 0, 0, &value), BPT_ERROR_STATE,
                   "about a place has no meaning");
    assert_refused(bpt_universe_power_spectrum(u, NULL, 0, &count), BPT_ERROR_STATE,
                   "power spectrum has no meaning");
    assert_refused(bpt_universe_potential(u, &potential, 0, 1), BPT_ERROR_ARGUMENT, "sides");
    assert_ok(bpt_universe_step(u, 1));
    assert_refused(bpt_universe_potential(u, &potential, 1, 1), BPT_ERROR_STATE, "decay");
    bpt_universe_destroy(u);
}

static void an_empty_universe_measures_zero(void **state)
{
    (void)state;
    bpt_universe *u = universe_at(BPT_MILESTONE_PHYSICAL_NOVA, "model_level=3 skin=flat wells=off");
    bpt_power_bin bin;
    size_t count;
    assert_ok(bpt_universe_set_bodies(u, NULL, 0));
    assert_ok(bpt_universe_power_spectrum(u, &bin, 1, &count));
    assert_true(bin.power == 0 && energy_of(u).kinetic == 0 && energy_of(u).potential == 0);
    bpt_universe_destroy(u);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_wave_has_poissons_potential_and_energy),
        cmocka_unit_test(a_plane_wave_has_its_power_in_one_bin),
        cmocka_unit_test(bodies_at_random_have_the_power_of_shot_noise),
        cmocka_unit_test(an_expanding_universe_loses_energy_by_the_cosmic_equation),
        cmocka_unit_test(free_bodies_keep_their_angular_momentum_about_the_axis),
        cmocka_unit_test(a_sandbox_holds_a_disk_of_any_mass_together),
        cmocka_unit_test(what_has_no_meaning_is_refused_by_name),
        cmocka_unit_test(an_empty_universe_measures_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
