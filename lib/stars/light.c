/* How a star shines, at any mass and age. */
#include "stars/light.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "stars/law_range.h"

#include <string.h>

typedef struct dwarf {
    double suns, kelvin, log_luminosity;
} dwarf;

/* From 0.079 to 59 Suns, rows of Pecaut & Mamajek (2013; Mamajek's table of 2024). The two ends
 * are ours: a cold brown dwarf, and a star near its Eddington limit. */
static const dwarf SEQUENCE[] = {{0.012, 450, -6.5},   {0.079, 2380, -3.52}, {0.09, 2680, -3.19},
                                 {0.155, 3060, -2.52}, {0.24, 3210, -2.14},  {0.585, 3850, -1.16},
                                 {0.86, 5290, -0.32},  {1.00, 5770, 0.01},   {1.60, 7220, 0.86},
                                 {2.33, 9700, 1.58},   {4.7, 15700, 2.77},   {17.7, 31400, 4.65},
                                 {59, 45900, 5.82},    {300, 60000, 7.0}};
enum { DWARFS = sizeof SEQUENCE / sizeof *SEQUENCE };

static const double LN_10 = 2.302585092994046;

/* Where each class from O to M begins. */
static const double CLASS_FROM_SUNS[] = {
    18.2, 2.5, 1.61, 1.08, 0.875, 0.592, BROWN_DWARF_BELOW_SUNS};

static const double SUN_KELVIN = 5772;

/* A giant starts this much brighter than it was, and ends at the tip of its branch. */
static const double GIANT_FIRST_BRIGHTENING = 1.5;
static const double GIANT_TIP_SUNS = 2500;
static const double GIANT_TIP_BRIGHTENING = 4;
/* A supergiant of the least mass gains this much of its light, at first and by the end. Heavier
 * ones are nearer their Eddington limit, and gain less. */
static const double SUPERGIANT_FIRST_GAIN = 0.75;
static const double SUPERGIANT_LAST_GAIN = 3;
/* The shares of their stages in which they cross from the main sequence to the red. */
static const double GIANT_CROSSING = 0.2;
static const double SUPERGIANT_CROSSING = 0.5;
/* A red giant of one Sun has this temperature at this luminosity. */
static const double RED_KELVIN = 4800;
static const double RED_SUNS = 10;

/* Mestel's law for a carbon core: one Sun of it fades to the Sun's luminosity in this time. */
static const double MESTEL_GYR = 0.0088;
static const double MESTEL_POWER = -7.0 / 5;
/* The law has no beginning, so a white dwarf starts at this age. */
static const double YOUNGEST_WHITE_DWARF_GYR = 0.001;
/* A degenerate star's radius, in the Sun's, is this over the cube root of its mass. */
static const double WHITE_DWARF_RADIUS = 0.0107;

static const star_light NEUTRON_STAR = {600000, 0.035F};

/* The pair of rows that a mass lies between or beyond, and how far along it is in the logarithm. */
static const dwarf *rows_around(double suns, double *along)
{
    const dwarf *row = SEQUENCE;
    while (row < SEQUENCE + DWARFS - 2 && suns >= row[1].suns) row++;
    *along = (exact_log(suns) - exact_log(row->suns)) / exact_log(row[1].suns / row->suns);
    return row;
}

double bpt_law_temperature(double mass)
{
    EXACT_FLOATS;
    if (!is_positive(mass)) return OUT_OF_RANGE;
    double along;
    const dwarf *row = rows_around(mass, &along);
    return row->kelvin * exact_pow(row[1].kelvin / row->kelvin, along);
}

double bpt_law_luminosity(double mass)
{
    EXACT_FLOATS;
    if (!is_positive(mass)) return OUT_OF_RANGE;
    double along;
    const dwarf *row = rows_around(mass, &along);
    const double rise = row[1].log_luminosity - row->log_luminosity;
    return exact_exp(LN_10 * (row->log_luminosity + along * rise));
}

bpt_kind light_class(double suns)
{
    int kind = BPT_KIND_BROWN_DWARF;
    while (kind > BPT_KIND_O && suns >= CLASS_FROM_SUNS[kind - 1]) kind--;
    return (bpt_kind)kind;
}

bpt_kind bpt_law_spectral_class(double mass)
{
    EXACT_FLOATS;
    return is_positive(mass) ? light_class(mass) : BPT_KIND_COUNT;
}

const char *bpt_kind_name(bpt_kind kind)
{
    static const char *const NAMES[BPT_KIND_COUNT] = {
        "O",           "B",           "A",     "F",          "G",           "K",
        "M",           "brown_dwarf", "giant", "supergiant", "white_dwarf", "neutron_star",
        "stellar_well"};
    return (uint32_t)kind < BPT_KIND_COUNT ? NAMES[kind] : NULL;
}

void light_tabulate(light_table *table)
{
    for (uint32_t i = 0; i < sizeof table->at / sizeof *table->at; i++) {
        const uint32_t bits = FIRST_MASS_BITS + (i << FRACTION_BITS);
        float suns;
        memcpy(&suns, &bits, sizeof suns);
        table->at[i] =
            (star_light){(float)bpt_law_temperature(suns), (float)bpt_law_luminosity(suns)};
    }
}

static double fourth_root(double x)
{
    return exact_sqrt(exact_sqrt(x));
}

/* The Hayashi line: brighter is cooler, as the sixteenth root, and heavier is warmer, as the
 * eighth. Until `crossed` reaches 1 the star is on its way there, evenly in 1 / T. */
static star_light reddened(double birth_suns, star_light young, double luminosity, double crossed)
{
    const double red =
        RED_KELVIN * fourth_root(fourth_root(birth_suns * birth_suns * RED_SUNS / luminosity));
    const double way = min_f64(crossed, 1);
    return (star_light){(float)(1 / ((1 - way) / young.kelvin + way / red)), (float)luminosity};
}

/* The core grows with the light that it gives, so the climb runs away: 1 / L falls evenly. */
static star_light giant_light(double birth_suns, star_light young, double progress)
{
    const double first = GIANT_FIRST_BRIGHTENING * young.suns;
    const double tip = max_f64(GIANT_TIP_SUNS, GIANT_TIP_BRIGHTENING * young.suns);
    return reddened(birth_suns, young, 1 / ((1 - progress) / first + progress / tip),
                    progress / GIANT_CROSSING);
}

static star_light supergiant_light(double birth_suns, star_light young, double progress)
{
    const double gain =
        (SUPERGIANT_FIRST_GAIN + progress * (SUPERGIANT_LAST_GAIN - SUPERGIANT_FIRST_GAIN)) *
        exact_sqrt(SUPERNOVA_FROM_SUNS / birth_suns);
    return reddened(birth_suns, young, young.suns * (1 + gain), progress / SUPERGIANT_CROSSING);
}

star_light light_of_giant(double birth_suns, star_light young, double progress)
{
    return giant_kind(birth_suns) == BPT_KIND_GIANT ? giant_light(birth_suns, young, progress)
                                                    : supergiant_light(birth_suns, young, progress);
}

double luminosity_of_remnant(remnant left, double age_gyr)
{
    if (left.kind != BPT_KIND_WHITE_DWARF)
        return left.kind == BPT_KIND_NEUTRON_STAR ? NEUTRON_STAR.suns : 0;
    return left.suns * exact_pow((age_gyr + YOUNGEST_WHITE_DWARF_GYR) / MESTEL_GYR, MESTEL_POWER);
}

star_light light_of_remnant(remnant left, double age_gyr)
{
    if (left.kind == BPT_KIND_NEUTRON_STAR) return NEUTRON_STAR;
    if (left.kind == BPT_KIND_STELLAR_WELL) return (star_light){0, 0};
    const double luminosity = luminosity_of_remnant(left, age_gyr);
    const double radius = WHITE_DWARF_RADIUS * exact_pow(left.suns, -1.0 / 3);
    return (star_light){(float)(SUN_KELVIN * fourth_root(luminosity / (radius * radius))),
                        (float)luminosity};
}

static star_look look_of(bpt_kind kind, double suns, star_light light)
{
    return (star_look){kind, suns, light.kelvin, light.suns};
}

star_look star_at_age(double birth_suns, double age_gyr, bool metal_free, double well_share)
{
    const double lifetime = main_sequence_gyr(birth_suns);
    const star_light young = {(float)bpt_law_temperature(birth_suns),
                              (float)bpt_law_luminosity(birth_suns)};
    if (age_gyr < lifetime) return look_of(light_class(birth_suns), birth_suns, young);

    const double giant_gyr = GIANT_SHARE_OF_LIFETIME * lifetime;
    const double since = age_gyr - lifetime;
    if (since < giant_gyr)
        return look_of(giant_kind(birth_suns), birth_suns,
                       light_of_giant(birth_suns, young, since / giant_gyr));
    const remnant left = remnant_of(birth_suns, metal_free, well_share);
    return look_of(left.kind, left.suns, light_of_remnant(left, since - giant_gyr));
}
