/* The parameter table, and the values that it describes. */
#ifndef BPT_CONFIG_PARAMETERS_H
#define BPT_CONFIG_PARAMETERS_H

#include "core/symbols.h"

#include <bpt/config.h>

/* The value of a parameter that follows from the others. No range reaches below zero. */
#define AUTO (-1.0)

enum { SKIN_TORUS, SKIN_FLAT };

/* Units and meanings are in the table. A switch is 0 or 1, and a choice is its position. */
typedef struct parameters {
    uint64_t seed;
    double level, model_level, span, bodies, skin, hole, star_budget;
    double expansion, cooling, mergers, stars, wells, feedback;
    double pin_head, gravity, life;
    double ripple_rms, ripple_smoothing, ripple_cutoff;
    double cooling_overdensity, cooling_rate;
    double merger_radius, merger_softening, merger_mass_limit, full;
    double sound_speed, infall_heating, depletion_time, stellar_well_share;
    double metal_yield, background_share, metal_free_below, shielding_metals;
    double site_density, site_mass, well_friction, well_merger_radius;
    double well_share, well_trigger, well_radiated, salpeter_time;
    double feedback_reach, heating_time, well_coupling;
} parameters;

/* For a row of the table other than the seed's. */
double parameter_value(const parameters *values, const bpt_parameter *parameter);
void parameter_store(parameters *values, const bpt_parameter *parameter, double value);

#endif
