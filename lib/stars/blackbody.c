/* A blackbody's colour, by way of its place on the Planckian locus. */
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "stars/law_range.h"

#include <bpt/laws.h>

/* Kang et al. (2002): CIE 1931 x as a cubic in 1000 K / T, and y as a cubic in x. */
typedef struct locus_piece {
    double to_kelvin;
    double x[4], y[4]; /* The highest power first. */
} locus_piece;

static const locus_piece LOCUS[] = {{2222,
                                     {-0.2661239, -0.2343589, 0.8776956, 0.179910},
                                     {-1.1063814, -1.34811020, 2.18555832, -0.20219683}},
                                    {4000,
                                     {-0.2661239, -0.2343589, 0.8776956, 0.179910},
                                     {-0.9549476, -1.37418593, 2.09137015, -0.16748867}},
                                    {DBL_MAX,
                                     {-3.0258469, 2.1070379, 0.2226347, 0.240390},
                                     {3.0817580, -5.87338670, 3.75112997, -0.37001483}}};

/* Where the fit ends. Anything colder keeps this deep orange. */
static const double COLDEST_KELVIN = 1667;

static const double XYZ_TO_LINEAR_RGB[3][3] = {
    {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};

static double cubic(const double c[4], double x)
{
    return ((c[0] * x + c[1]) * x + c[2]) * x + c[3];
}

/* IEC 61966-2-1, arranged so that 1 gives exactly 1. */
static double srgb_of(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1 + 1.055 * (exact_pow(linear, 1 / 2.4) - 1);
}

void bpt_law_blackbody(double kelvin, double rgb[3])
{
    EXACT_FLOATS;
    if (!is_positive(kelvin)) {
        rgb[0] = rgb[1] = rgb[2] = OUT_OF_RANGE;
        return;
    }
    const locus_piece *piece = LOCUS;
    while (kelvin > piece->to_kelvin) piece++;
    const double x = cubic(piece->x, 1000 / max_f64(kelvin, COLDEST_KELVIN));
    const double y = cubic(piece->y, x);

    double brightest = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double *weight = XYZ_TO_LINEAR_RGB[channel];
        rgb[channel] = max_f64(0, weight[0] * x + weight[1] * y + weight[2] * (1 - x - y));
        brightest = max_f64(brightest, rgb[channel]);
    }
    for (int channel = 0; channel < 3; channel++) rgb[channel] = srgb_of(rgb[channel] / brightest);
}
