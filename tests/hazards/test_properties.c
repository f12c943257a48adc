/* What holds for any valid config under any commands. `test_properties FIRST END` runs other
 * cases than the usual ones. */
#include "hazards/trial.h"

#include <stdio.h>

static uint32_t first_case = 0, end_case = 80;

/* The ends of a range as often as its middle, which is spread over six decades. */
static double roll_value(uint64_t *dice, const bpt_parameter *parameter)
{
    const uint32_t where = roll_below(dice, 4);
    const double share = where < 2 ? where : pow(10, roll_between(dice, -6, 0));
    const double value = fmin(
        parameter->minimum + share * (parameter->maximum - parameter->minimum), parameter->maximum);
    return parameter->type == BPT_PARAMETER_REAL ? value : round(value);
}

/* Any parameter may take any value, but for those that set the size of the run. */
static void roll_config(uint64_t *dice, bpt_config *config)
{
    const uint32_t one_in = 2 + roll_below(dice, 10);
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *parameter = bpt_parameter_at(i);
        const bool any_value =
            parameter->type != BPT_PARAMETER_SEED && strcmp(parameter->name, "span") != 0;
        if (any_value && roll_below(dice, one_in) == 0)
            assert_ok(bpt_config_set_number(config, parameter->name, roll_value(dice, parameter)));
    }
    assert_ok(bpt_config_set_number(config, "seed", roll_below(dice, UINT32_MAX)));
    assert_ok(bpt_config_set_number(config, "model_level", 3 + (roll_below(dice, 4) == 0)));
    assert_ok(bpt_config_set_number(config, "span", 1 + (roll_below(dice, 4) == 0)));
    assert_ok(bpt_config_set_number(config, "bodies", round(pow(10, roll_between(dice, 0, 3.5)))));
    assert_ok(bpt_config_set_number(config, "life", 1 + roll_below(dice, 16)));
    assert_ok(bpt_config_set_number(config, "star_budget", 5000 + roll_below(dice, 50000)));
}

static bpt_universe *roll_universe(uint64_t *dice)
{
    bpt_config *config = NULL;
    do {
        bpt_config_destroy(config);
        assert_ok(bpt_config_create(NULL, &config));
        roll_config(dice, config);
    } while (bpt_config_check(config) != BPT_OK);

    const bpt_host host = host_of_threads(1);
    bpt_universe *universe;
    assert_ok(bpt_universe_create(config, &host, &universe));
    bpt_config_destroy(config);

    const double heaviest = roll_below(dice, 4) ? 2 : log10(BPT_MAX_COMMAND_MASS);
    for (uint32_t left = roll_below(dice, 40); left > 0; left--) {
        const bpt_command command = roll_command(dice, universe, heaviest);
        assert_ok(bpt_universe_submit(universe, &command, 1));
    }
    return universe;
}

#define expect(holds, number, universe, what)                                                      \
    if (!(holds)) fail_msg("case %u, tick %u: %s", number, bpt_universe_tick(universe), what)

/* The follower is restored from the leader now and then, and steps on another host. */
static void run_case(uint32_t number, bpt_universe *follower, bpt_scene *scene)
{
    uint64_t dice = (uint64_t)number << 32;
    bpt_universe *leader = roll_universe(&dice);
    step_to(leader, BIRTH - 1 - roll_below(&dice, 80));

    while (bpt_universe_tick(leader) < last_tick(leader)) {
        const forgery snapshot = snapshot_of(leader);
        const bpt_status restored = bpt_universe_restore(follower, snapshot.bytes, snapshot.size);
        expect(restored == BPT_OK, number, leader, bpt_error_message());
        free(snapshot.bytes);

        const bool living = bpt_universe_epoch(leader) == BPT_EPOCH_EXPANDING;
        const uint32_t end = bpt_universe_tick(leader) + 1 + roll_below(&dice, living ? 20 : 60);
        while (bpt_universe_tick(leader) < end && bpt_universe_step(leader, 1) == BPT_OK)
            expect(fabs(ledger_gap(leader)) <= 1e-6, number, leader, "the ledger does not close");
        step_to(follower, end < last_tick(leader) ? end : last_tick(leader));
        expect(bpt_universe_digest(follower) == bpt_universe_digest(leader), number, leader,
               "the restored run has parted from the first");

        const char *fault = look_at(leader, scene).fault;
        expect(!fault, number, leader, fault);
    }
    bpt_universe_destroy(leader);
}

static void the_ledger_closes_the_state_is_finite_and_a_restore_equals_the_run(void **state)
{
    (void)state;
    bpt_host host = host_of_threads(2);
    host.max_lanes = 4;
    bpt_universe *follower = universe_on(&host, TINY);
    bpt_scene *scene;
    assert_ok(bpt_scene_create(NULL, &scene));
    for (uint32_t number = first_case; number < end_case; number++)
        run_case(number, follower, scene);
    bpt_scene_destroy(scene);
    bpt_universe_destroy(follower);
}

int main(int count, char **arguments)
{
    if (count == 3) {
        first_case = (uint32_t)strtoul(arguments[1], NULL, 10);
        end_case = (uint32_t)strtoul(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ledger_closes_the_state_is_finite_and_a_restore_equals_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
