/* How each kind of star shines. */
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

/* Typical figures. A light star swells by far more than a heavy one brightens. */
static const double FAINTEST_GIANT_KELVIN = 5000;
static const float SUPERGIANT_KELVIN = 3700;
static const float GIANT_BRIGHTENING = 2;
static const float GIANT_SHELL_SUNS = 60;
static const star_light WHITE_DWARF = {10000, 0.0013F};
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

/* A brighter giant is cooler, as the sixteenth root of its light. */
static float giant_kelvin(double suns)
{
    const double root = exact_sqrt(exact_sqrt(exact_sqrt(exact_sqrt(suns / GIANT_SHELL_SUNS))));
    return (float)(FAINTEST_GIANT_KELVIN / root);
}

star_light stars_light(const stars *stars, const lot *lot)
{
    const star_light young = main_sequence_light(stars->light, lot->birth_suns);
    const float swollen_suns = GIANT_SHELL_SUNS + GIANT_BRIGHTENING * young.suns;
    switch (lot->kind) {
    case BPT_KIND_GIANT: return (star_light){giant_kelvin(swollen_suns), swollen_suns};
    case BPT_KIND_SUPERGIANT: return (star_light){SUPERGIANT_KELVIN, swollen_suns};
    case BPT_KIND_WHITE_DWARF: return WHITE_DWARF;
    case BPT_KIND_NEUTRON_STAR: return NEUTRON_STAR;
    case BPT_KIND_STELLAR_WELL: return (star_light){0, 0};
    default: return young;
    }
}
