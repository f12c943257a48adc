/* The mass functions from their slopes and breaks, with libm. */
#include "support/imf_check.h"

#include <math.h>
#include <stdlib.h>

/* The integral of m^power times the unnormalised density, up to `suns`. */
static double moment(double suns, int power, bool metal_free)
{
    static const double BREAKS[2][4] = {{0.012, 0.08, 0.5, 150}, {10, 300, 300, 300}};
    static const double SLOPES[2][3] = {{0.3, 1.3, 2.3}, {2.35, 2.35, 2.35}};
    double sum = 0;
    double density = 1;
    for (int i = 0; i < 3 && suns > BREAKS[metal_free][i]; i++) {
        const double low = BREAKS[metal_free][i];
        const double high = BREAKS[metal_free][i + 1];
        const double rise = power + 1 - SLOPES[metal_free][i];
        sum += density * pow(low, power + 1) * (pow(fmin(suns, high) / low, rise) - 1) / rise;
        density *= pow(high / low, -SLOPES[metal_free][i]);
    }
    return sum;
}

double reference_imf_share(double suns, bool metal_free)
{
    return moment(suns, 0, metal_free) / moment(INFINITY, 0, metal_free);
}

double reference_imf_mean(bool metal_free)
{
    return moment(INFINITY, 1, metal_free) / moment(INFINITY, 0, metal_free);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double imf_misfit(double *suns, size_t count, bool metal_free)
{
    qsort(suns, count, sizeof *suns, ascending);
    double distance = 0;
    for (size_t i = 0; i < count; i++) {
        const double gap = reference_imf_share(suns[i], metal_free) - (double)i / (double)count;
        distance = fmax(distance, fmax(gap, 1.0 / (double)count - gap));
    }
    return distance * sqrt((double)count);
}
