/* The laws of every module by name, applied to whole arrays. */
#include "core/math/float_mode.h"
#include "core/status.h"

#include <bpt/laws.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Exactly one of the functions is set, and it tells how many arguments there are. */
typedef struct law {
    const char *name;
    const char *range;
    double (*of_one)(double);
    double (*of_two)(double, double);
    double (*of_three)(double, double, double);
    double (*of_mass_function)(double, int);
    void (*colour)(double, double[3]);
} law;

static double imf_mean_of(double metal_free)
{
    return isnan(metal_free) ? metal_free : bpt_law_imf_mean(metal_free != 0);
}

static double class_of(double mass)
{
    const bpt_kind kind = bpt_law_spectral_class(mass);
    return kind == BPT_KIND_COUNT ? (double)NAN : kind;
}

static const char A_LEVEL[] = "a level from 3 to 256";
static const char A_MASS[] = "a finite mass above 0";
static const char A_MASS_AND_SWITCH[] = "a finite mass above 0, and a switch";
static const char AN_AGE[] = "an age from 0 to 1, and a pin head above 0 and below 1";

static const law LAWS[] = {
    {"planck_ratio", A_LEVEL, .of_one = bpt_law_planck_ratio},
    {"true_stars", A_LEVEL, .of_one = bpt_law_true_stars},
    {"jeans_mass", "a sound speed, a density and a gravity, all finite and above 0",
     .of_three = bpt_law_jeans_mass},
    {"imf", A_MASS_AND_SWITCH, .of_mass_function = bpt_law_imf},
    {"imf_cumulative", A_MASS_AND_SWITCH, .of_mass_function = bpt_law_imf_cumulative},
    {"imf_quantile", "a share from 0 to 1, and a switch", .of_mass_function = bpt_law_imf_quantile},
    {"imf_mean", "a switch", .of_one = imf_mean_of},
    {"lifetime", A_MASS, .of_one = bpt_law_lifetime},
    {"luminosity", A_MASS, .of_one = bpt_law_luminosity},
    {"temperature", A_MASS, .of_one = bpt_law_temperature},
    {"spectral_class", A_MASS, .of_one = class_of},
    {"blackbody", "a finite temperature above 0", .colour = bpt_law_blackbody},
    {"supernova_momentum", "a finite density above 0", .of_one = bpt_law_supernova_momentum},
    {"expansion", AN_AGE, .of_two = bpt_law_expansion},
    {"growth", AN_AGE, .of_two = bpt_law_growth}};

static const law *law_named(const char *name)
{
    for (size_t i = 0; i < sizeof LAWS / sizeof *LAWS; i++)
        if (strcmp(LAWS[i].name, name) == 0) return &LAWS[i];
    return NULL;
}

static size_t argument_count(const law *law)
{
    if (law->of_three) return 3;
    return law->of_two || law->of_mass_function ? 2 : 1;
}

static void evaluate(const law *law, const double *in, double *out)
{
    if (law->of_one) *out = law->of_one(in[0]);
    if (law->of_two) *out = law->of_two(in[0], in[1]);
    if (law->of_three) *out = law->of_three(in[0], in[1], in[2]);
    if (law->of_mass_function)
        *out = isnan(in[1]) ? in[1] : law->of_mass_function(in[0], in[1] != 0);
    if (law->colour) law->colour(in[0], out);
}

static bpt_status refuse(const law *law, size_t item, const double *in)
{
    char given[96];
    int length = 0;
    for (size_t i = 0; i < argument_count(law); i++)
        length += snprintf(given + length, sizeof given - (size_t)length, i ? ", %g" : "%g", in[i]);
    return FAIL(BPT_ERROR_ARGUMENT, "%s takes %s, but item %llu is %s", law->name, law->range,
                (unsigned long long)item, given);
}

bpt_status bpt_law_apply(const char *name, const double *arguments, double *results, size_t count)
{
    EXACT_FLOATS;
    if (!name) return FAIL(BPT_ERROR_ARGUMENT, "the law's name is NULL");
    const law *law = law_named(name);
    if (!law) return FAIL(BPT_ERROR_ARGUMENT, "no law is called \"%.64s\"", name);
    if (count && (!arguments || !results))
        return FAIL(BPT_ERROR_ARGUMENT, "%s: an array is NULL", law->name);

    const size_t in_stride = argument_count(law);
    const size_t out_stride = law->colour ? 3 : 1;
    for (size_t item = 0; item < count; item++) {
        double out[3] = {0};
        evaluate(law, arguments + item * in_stride, out);
        if (isnan(out[0])) return refuse(law, item, arguments + item * in_stride);
        memcpy(results + item * out_stride, out, out_stride * sizeof *out);
    }
    return BPT_OK;
}
