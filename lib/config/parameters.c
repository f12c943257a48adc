/* The parameter table. It drives validation, setting by name, JSON, snapshots and the manual. */
#include "config/parameters.h"

#include "config/typed_text.h"
#include "core/arguments.h"

#include <bpt/contents.h>
#include <string.h>

typedef struct row {
    bpt_parameter parameter; /* First, so that a parameter's address is its row's. */
    size_t offset;
} row;

#define ROW(name, type, initial, least, most, choices, unit, help)                                 \
    {                                                                                              \
        {#name, unit, help, #initial, choices, least, most, BPT_PARAMETER_##type, 0},              \
            offsetof(parameters, name)                                                             \
    }
#define INTEGER(name, initial, least, most, unit, help)                                            \
    ROW(name, INTEGER, initial, least, most, "", unit, help)
#define REAL(name, initial, least, most, unit, help)                                               \
    ROW(name, REAL, initial, least, most, "", unit, help)
#define SWITCH(name, help)                                                                         \
    {                                                                                              \
        {#name, "", help, "true", "", 0, 1, BPT_PARAMETER_SWITCH, 0}, offsetof(parameters, name)   \
    }

static const row TABLE[] = {
    ROW(seed, SEED, 1, 0, 0x1p64, "", "", "Decides every random draw"),
    INTEGER(level, 202, 3, 256, "", "The universe's depth; ours is 202, and stars need 23"),
    INTEGER(model_level, auto, 3, 6, "",
            "The level of the scale model that is stepped; auto is the level, up to 6"),
    INTEGER(span, 1, 1, 16, "", "Widens the field at the same cell size: 1, 2, 4, 8 or 16"),
    INTEGER(bodies, auto, 1, BPT_MAX_BODIES, "", "Bodies at the Physical Nova; auto is one a cell"),
    ROW(skin, CHOICE, torus, 0, 1, "torus|flat", "", "A ring torus, or a flat periodic square"),
    REAL(hole, 0.0061, 0.0061, 0.9, "", "The torus's inner radius over its outer radius"),
    INTEGER(star_budget, 25000, 5000, 1e8, "stars", "The most stars that are due at span 1"),

    SWITCH(expansion, "Space expands; otherwise the scale factor is 1"),
    SWITCH(cooling, "Gas in dense clouds loses its random motion"),
    SWITCH(mergers, "Close, bound bodies merge"),
    SWITCH(stars, "Clouds form stars"),
    SWITCH(wells, "Wells are laid at the peaks of the ripples"),
    SWITCH(feedback, "Supernovae and feeding wells push and heat the gas"),

    REAL(pin_head, 0.0061, 0.0001, 0.9, "", "The scale factor at the Physical Nova"),
    REAL(gravity, auto, 0, 1000, "cells^2/(mass flip^2)",
         "G; auto is what the expansion implies, 0.07965/life^2 at the default pin head"),
    INTEGER(life, auto, 1, 65536, "flips",
            "From the Physical Nova to the final well; auto is 2^(model_level + 1)"),

    REAL(ripple_rms, 8, 0, 100, "", "The linear density contrast at the end of the life"),
    REAL(ripple_smoothing, 1, 0.1, 64, "cells", "Shorter ripples are smoothed away"),
    REAL(ripple_cutoff, 8, 1, 512, "clouds", "Ripples of a longer wavelength are removed"),

    REAL(cooling_overdensity, 2, 0, 1000, "", "Clouds cool above this many times the mean mass"),
    REAL(cooling_rate, 2, 0, 100, "1/life", "How fast gas takes on its cloud's mean velocity"),
    REAL(merger_radius, 0.15, 0, 2, "cells", "Bodies this close merge if they are bound"),
    REAL(merger_softening, 0.5, 0.001, 100, "cells",
         "The distance in the escape speed that decides whether they are bound"),
    REAL(merger_mass_limit, 256, 0, 1e9, "mass", "No merger makes a body this heavy"),
    REAL(full, 64, 0.001, 1e9, "mass", "A body this heavy wears a disk, and may be a planet"),

    REAL(sound_speed, auto, 1e-9, 100, "cells/flip",
         "Of cold gas at full size without infall, for the Jeans mass; auto is 0.008378 in the "
         "default universe"),
    REAL(infall_heating, 0.25, 0, 100, "",
         "The heat of gas from its fall into the web, over the rest, at full size"),
    REAL(depletion_time, 1.2, 0.01, 1000, "Gyr",
         "How long a cloud rich in metals takes to turn its gas into stars"),
    REAL(stellar_well_share, 0.3333, 0.01, 0.8, "",
         "The share of a star above 25 Suns that is left as a stellar well"),
    REAL(metal_yield, 0.05, 0, 0.2, "",
         "The share of the mass of stars above 8 Suns that enriches the gas"),
    REAL(background_share, 0.01, 0, 1, "", "The share of those metals that reaches all gas"),
    REAL(metal_free_below, 0.0003162, 0, 1, "solar", "Gas with fewer metals makes giant stars"),
    REAL(shielding_metals, 0.25, 0, 10, "solar", "Gas with fewer metals forms stars more slowly"),

    REAL(site_density, 385, 0, 4096, "1/(65536 cells)", "How many well sites are laid"),
    REAL(site_mass, 0.05, 1e-6, 100, "mass", "Of each well site"),
    REAL(well_friction, 0.05, 0, 1, "1/tick",
         "How fast a woken well settles on the bodies round it, in a life of 512 ticks"),
    REAL(well_merger_radius, 1, 0, 8, "cells", "Wells this close merge"),
    REAL(well_share, 0.002, 0, 0.5, "",
         "Gas that a well sets aside, over gas turned into stars in its galaxy"),
    REAL(well_trigger, 0.5, 0.001, 100, "",
         "A well feeds once its store is this share of its mass"),
    REAL(well_radiated, 0.1, 0, 0.5, "", "The share of a well's food that is radiated"),
    REAL(salpeter_time, 0.045, 0.001, 100, "Gyr",
         "A well's mass over its Eddington rate of feeding"),

    REAL(feedback_reach, 2, 0, 16, "cells", "How far a push reaches in the default universe"),
    REAL(heating_time, 2, 0, 1000, "flips",
         "How long pushed gas stays hot, in a life of 128 flips"),
    REAL(well_coupling, 0.135, 0, 10, "", "Multiplies the push of a feeding well"),
};

enum { PARAMETER_COUNT = sizeof TABLE / sizeof *TABLE };

_Static_assert(sizeof(parameters) == PARAMETER_COUNT * sizeof(double), "a value lacks its row");

double parameter_value(const parameters *values, const bpt_parameter *parameter)
{
    double value;
    memcpy(&value, (const char *)values + ((const row *)parameter)->offset, sizeof value);
    return value;
}

void parameter_store(parameters *values, const bpt_parameter *parameter, double value)
{
    memcpy((char *)values + ((const row *)parameter)->offset, &value, sizeof value);
}

uint32_t bpt_parameter_count(void)
{
    return PARAMETER_COUNT;
}

const bpt_parameter *bpt_parameter_at(uint32_t index)
{
    return index < PARAMETER_COUNT ? &TABLE[index].parameter : NULL;
}

static const char *nearest_name(word typed)
{
    const char *nearest = "";
    size_t least = SIZE_MAX;
    for (uint32_t i = 0; i < PARAMETER_COUNT; i++) {
        const size_t distance = word_distance(typed, TABLE[i].parameter.name);
        if (distance >= least) continue;
        least = distance;
        nearest = TABLE[i].parameter.name;
    }
    return nearest;
}

bpt_status bpt_parameter_find(const char *name, const bpt_parameter **parameter)
{
    REQUIRE(name);
    REQUIRE(parameter);
    const word typed = word_of(name);
    for (uint32_t i = 0; i < PARAMETER_COUNT; i++) {
        if (!word_is(typed, TABLE[i].parameter.name)) continue;
        *parameter = &TABLE[i].parameter;
        return BPT_OK;
    }
    const excerpt quoted = word_excerpt(typed);
    return FAIL(BPT_ERROR_ARGUMENT, "unknown parameter \"%s\"; the nearest is \"%s\"", quoted.text,
                nearest_name(typed));
}
