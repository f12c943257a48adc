/* The expansion of a universe of matter and vacuum, and the linear growth of its ripples. */
#include "nova/expansion.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "nova/timeline.h"

#include <bpt/laws.h>
#include <math.h>

/* The phase of our own universe at 11 Gyr, from Planck 2018. */
static const double FINAL_PHASE = 0.9389;

typedef struct growth {
    double value, slope; /* D and dD/dx, to a common factor. */
} growth;

/* The growing mode is y^(1/3) 2F1(1/3, 5/6; 11/6; y), with y = tanh^2 x the vacuum's share.
 * Since y stays below 0.55, the series gains about a bit with each term. */
static growth growth_at(double tanh_phase)
{
    const double share = tanh_phase * tanh_phase;
    double sum = 0;
    double term = 1;
    for (int k = 0; term > 0x1p-54; k++) {
        sum += term * (5.0 / (6 * k + 5));
        term *= share * ((k + 1.0 / 3) / (k + 1));
    }
    /* The slope of this hypergeometric function has a closed form. */
    const double root = exact_pow(share, 1.0 / 3);
    const double per_log_share = 5.0 / 6 * exact_pow(1 - share, -1.0 / 3) - sum / 2;
    return (growth){root * sum, root * per_log_share * 2 * (1 - share) / tanh_phase};
}

static double phase_rate(const expansion *expansion)
{
    return (FINAL_PHASE - expansion->first_phase) / expansion->life_flips;
}

/* Friedmann's equation for a mean surface density of 1: 2 pi G = 1.5 H^2 / cosh^2 x at the end. */
static double implied_gravity(const expansion *expansion)
{
    const double rate = phase_rate(expansion) / exact_sinh(FINAL_PHASE);
    return rate * rate / (3 * PI);
}

expansion expansion_of(double pin_head, double life_flips, bool expanding)
{
    expansion made = {
        .expanding = expanding,
        .pin_head = pin_head,
        .life_flips = life_flips,
        .first_phase = exact_asinh(exact_sinh(FINAL_PHASE) * pin_head * exact_sqrt(pin_head)),
        .final_growth = growth_at(exact_tanh(FINAL_PHASE)).value,
    };
    made.gravity = implied_gravity(&made);
    return made;
}

static expansion_moment expanding_moment(const expansion *expansion, double share)
{
    const double phase = expansion->first_phase * (1 - share) + FINAL_PHASE * share;
    const double tanh_phase = exact_tanh(phase);
    const growth mode = growth_at(tanh_phase);
    const double scale = share == 0
                             ? expansion->pin_head
                             : exact_pow(exact_sinh(phase) / exact_sinh(FINAL_PHASE), 2.0 / 3);
    return (expansion_moment){
        .scale = scale,
        .vacuum_share = tanh_phase * tanh_phase,
        .growth = mode.value / expansion->final_growth,
        .momentum = scale * scale * mode.slope * phase_rate(expansion) / expansion->final_growth,
    };
}

expansion_moment expansion_at(const expansion *expansion, double share)
{
    if (expansion->expanding) return expanding_moment(expansion, share);
    return (expansion_moment){.scale = 1, .growth = expanding_moment(expansion, 0).growth};
}

/* Factors that carry a linear ripple exactly, however long the step (Feng et al. 2016). */
expansion_step expansion_over(const expansion *expansion, uint32_t tick)
{
    if (!expansion->expanding) {
        const double half_kick = TWO_PI * expansion->gravity * (TICK_FLIPS / 2);
        return (expansion_step){tick, 1, half_kick, TICK_FLIPS, half_kick};
    }
    const double lived = tick - PHYSICAL_NOVA_TICK;
    const double life_ticks = expansion->life_flips * BPT_TICKS_PER_FLIP;
    const expansion_moment start = expanding_moment(expansion, (lived - 1) / life_ticks);
    const expansion_moment middle = expanding_moment(expansion, (lived - 0.5) / life_ticks);
    const expansion_moment end = expanding_moment(expansion, lived / life_ticks);
    const double strength = expansion->gravity / implied_gravity(expansion);
    return (expansion_step){
        .tick = tick,
        .scale = end.scale,
        .opening_kick = strength * (middle.momentum - start.momentum) / start.growth,
        .drift = (end.growth - start.growth) / middle.momentum,
        .closing_kick = strength * (end.momentum - middle.momentum) / end.growth,
    };
}

static expansion_moment law_moment(double age, double pin_head)
{
    if (!(age >= 0 && age <= 1 && pin_head > 0 && pin_head < 1))
        return (expansion_moment){NAN, NAN, NAN, NAN};
    const expansion made = expansion_of(pin_head, 1, true);
    return expanding_moment(&made, age);
}

double bpt_law_expansion(double age, double pin_head)
{
    EXACT_FLOATS;
    return law_moment(age, pin_head).scale;
}

double bpt_law_growth(double age, double pin_head)
{
    EXACT_FLOATS;
    return law_moment(age, pin_head).growth;
}
