/* The expansion and the growth of ripples, against their equations and their check values. */
#include "nova/expansion.h"
#include "nova/timeline.h"
#include "support/testing.h"

#include <bpt/laws.h>

static const double PIN_HEAD = 0.0061;
static const double FINAL_PHASE = 0.9389;

static void the_scale_factor_follows_the_sinh_law(void **state)
{
    (void)state;
    const double first_phase = asinh(sinh(FINAL_PHASE) * pow(PIN_HEAD, 1.5));
    for (int i = 0; i <= 20; i++) {
        const double phase = first_phase + (FINAL_PHASE - first_phase) * i / 20;
        assert_near(bpt_law_expansion(i / 20.0, PIN_HEAD),
                    pow(sinh(phase) / sinh(FINAL_PHASE), 2.0 / 3), 1e-14);
    }
    assert_true(bpt_law_expansion(0, PIN_HEAD) == PIN_HEAD);
    assert_true(bpt_law_expansion(1, PIN_HEAD) == 1);
}

/* Heath's D = H * integral of da / (a H)^3, by the midpoint rule in the root of a. */
static double heath_growth(double scale)
{
    enum { PANELS = 20000 };
    const double vacuum = pow(sinh(FINAL_PHASE), 2);
    const double width = sqrt(scale) / PANELS;
    double integral = 0;
    for (int i = 0; i < PANELS; i++) {
        const double root = (i + 0.5) * width;
        integral += 2 * root * width / pow(1 / (root * root) + vacuum * pow(root, 4), 1.5);
    }
    return sqrt(pow(scale, -3) + vacuum) * integral;
}

static void the_growth_is_heaths_integral(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++)
        assert_near(bpt_law_growth(i / 4.0, PIN_HEAD),
                    heath_growth(bpt_law_expansion(i / 4.0, PIN_HEAD)) / heath_growth(1), 1e-8);
}

/* Each to one unit in its last place. */
static void growth_vacuum_and_gravity_have_their_check_values(void **state)
{
    (void)state;
    assert_near(bpt_law_growth(0, PIN_HEAD), 0.00712, 0.000005);
    assert_near(bpt_law_growth(0.25, PIN_HEAD), 0.4198, 0.0001);
    assert_near(bpt_law_growth(0.5, PIN_HEAD), 0.6582, 0.0001);
    assert_near(bpt_law_growth(0.75, PIN_HEAD), 0.8464, 0.0001);
    assert_true(bpt_law_growth(1, PIN_HEAD) == 1);
    const expansion law = expansion_of(PIN_HEAD, 128, true);
    assert_near(expansion_at(&law, 1).vacuum_share, 0.540, 0.0005);
    assert_near(law.gravity, 4.861e-6, 0.0005e-6);
}

/* dD/dt = P/a^2 and dP/dt = 2 pi G D/a, by central differences. */
static void the_growth_solves_the_equations_of_motion(void **state)
{
    (void)state;
    const double life = 32;
    const double h = 1e-5;
    const expansion law = expansion_of(0.05, life, true);
    for (int i = 1; i < 10; i++) {
        const expansion_moment before = expansion_at(&law, i / 10.0 - h);
        const expansion_moment now = expansion_at(&law, i / 10.0);
        const expansion_moment after = expansion_at(&law, i / 10.0 + h);
        const double growth_rate = (after.growth - before.growth) / (2 * h * life);
        const double force = (after.momentum - before.momentum) / (2 * h * life);
        assert_near(growth_rate * now.scale * now.scale / now.momentum, 1, 1e-7);
        assert_near(force * now.scale / (2 * M_PI * law.gravity * now.growth), 1, 1e-7);
    }
}

/* The mesh's force on a linear ripple is its displacement. */
static double ripple_at_the_end(const expansion *law)
{
    const expansion_moment birth = expansion_at(law, 0);
    double displacement = birth.growth;
    double momentum = birth.momentum;
    for (uint32_t lived = 1; lived <= law->life_flips * BPT_TICKS_PER_FLIP; lived++) {
        const expansion_step step = expansion_over(law, PHYSICAL_NOVA_TICK + lived);
        momentum += step.opening_kick * displacement;
        displacement += step.drift * momentum;
        momentum += step.closing_kick * displacement;
    }
    return displacement;
}

static void steps_of_any_length_carry_a_ripple_exactly(void **state)
{
    (void)state;
    for (int life = 1; life <= 256; life *= 4) {
        const expansion law = expansion_of(PIN_HEAD, life, true);
        assert_near(ripple_at_the_end(&law), 1, 1e-12);
    }
}

static void without_expansion_a_ripple_grows_as_a_cosh(void **state)
{
    (void)state;
    expansion law = expansion_of(PIN_HEAD, 100, false);
    law.gravity = 1e-4;
    assert_true(expansion_at(&law, 0.3).scale == 1);
    assert_near(ripple_at_the_end(&law) / expansion_at(&law, 0).growth,
                cosh(sqrt(2 * M_PI * law.gravity) * 100), 1e-4);
}

static void another_gravity_scales_the_kicks_alone(void **state)
{
    (void)state;
    expansion law = expansion_of(PIN_HEAD, 16, true);
    const expansion_step usual = expansion_over(&law, PHYSICAL_NOVA_TICK + 9);
    law.gravity *= 3;
    const expansion_step strong = expansion_over(&law, PHYSICAL_NOVA_TICK + 9);
    assert_near(strong.opening_kick / usual.opening_kick, 3, 1e-14);
    assert_near(strong.closing_kick / usual.closing_kick, 3, 1e-14);
    assert_true(strong.drift == usual.drift);
}

static void the_laws_give_nan_outside_their_range(void **state)
{
    (void)state;
    const double bad[][2] = {{-0.1, 0.1}, {1.1, 0.1}, {NAN, 0.1}, {0.5, 0}, {0.5, 1}, {0.5, NAN}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_true(isnan(bpt_law_expansion(bad[i][0], bad[i][1])));
        assert_true(isnan(bpt_law_growth(bad[i][0], bad[i][1])));
    }
    assert_between(bpt_law_growth(0, 1e-61), 1.16e-61, 1.17e-61);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scale_factor_follows_the_sinh_law),
        cmocka_unit_test(the_growth_is_heaths_integral),
        cmocka_unit_test(growth_vacuum_and_gravity_have_their_check_values),
        cmocka_unit_test(the_growth_solves_the_equations_of_motion),
        cmocka_unit_test(steps_of_any_length_carry_a_ripple_exactly),
        cmocka_unit_test(without_expansion_a_ripple_grows_as_a_cosh),
        cmocka_unit_test(another_gravity_scales_the_kicks_alone),
        cmocka_unit_test(the_laws_give_nan_outside_their_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
