/* Seeded random numbers and commands. */
#include "hazards/steering.h"

#include "core/math/exact.h"
#include "core/math/random.h"

uint32_t roll_below(uint64_t *dice, uint32_t end)
{
    return (uint32_t)(random_bits((random_key){0}, (*dice)++) % end);
}

double roll_between(uint64_t *dice, double low, double high)
{
    return low + (high - low) * random_unit((random_key){0}, (*dice)++);
}

bpt_command roll_command(uint64_t *dice, const bpt_universe *universe, double heaviest)
{
    bpt_scale scale = {.size = sizeof scale};
    double wells = 0;
    (void)bpt_universe_scale(universe, &scale);
    (void)bpt_config_get_number(bpt_universe_config(universe), "wells", &wells);

    bpt_command command = {0};
    command.tick = bpt_universe_milestone_tick(universe, BPT_MILESTONE_PHYSICAL_NOVA) +
                   roll_below(dice, scale.life_ticks);
    command.kind = roll_below(dice, wells != 0 ? BPT_COMMAND_KIND_COUNT : BPT_COMMAND_ADD_WELL);
    command.ring = roll_between(dice, -1, 2);
    /* One in four is on the throat. */
    command.tube = roll_below(dice, 4) ? roll_between(dice, 0, 1) : 0.5;

    const double speed = scale.light_speed * (roll_below(dice, 8) ? 0.01 : 0.7);
    command.v_ring = roll_between(dice, -speed, speed);
    command.v_tube = roll_between(dice, -speed, speed);
    command.speed = roll_between(dice, -speed, speed);
    command.mass = exact_pow(10, roll_between(dice, -5.9, heaviest));
    command.radius = exact_pow(10, roll_between(dice, -2, 1.5));
    command.metals = (float)roll_between(dice, 0, 0.05);
    command.red = (float)roll_between(dice, 0, 1);
    command.blue = 1 - command.red;
    command.count = 1 + roll_below(dice, 20);
    return command;
}

bpt_status steer(bpt_universe *universe, uint64_t seed, uint32_t count)
{
    uint64_t dice = random_mix(seed);
    bpt_status status = BPT_OK;
    for (uint32_t i = 0; i < count && status == BPT_OK; i++) {
        const bpt_command command = roll_command(&dice, universe, 1.5);
        status = bpt_universe_submit(universe, &command, 1);
    }
    return status;
}
