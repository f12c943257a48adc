/* The laws of the model, as pure functions that give the same bits on every platform.
 *
 * Masses and luminosities are in Suns. A law returns NaN for an argument that is not finite or
 * is outside the range given here; bpt_law_apply() takes whole arrays and names the fault. */
#ifndef BPT_LAWS_H
#define BPT_LAWS_H

#include "base.h"

BPT_BEGIN

/** Kinds of star, living and dead. The model fixes this set. */
typedef enum bpt_kind {
    BPT_KIND_O,
    BPT_KIND_B,
    BPT_KIND_A,
    BPT_KIND_F,
    BPT_KIND_G,
    BPT_KIND_K,
    BPT_KIND_M,
    BPT_KIND_BROWN_DWARF,
    BPT_KIND_GIANT,
    BPT_KIND_SUPERGIANT,
    BPT_KIND_WHITE_DWARF,
    BPT_KIND_NEUTRON_STAR,
    BPT_KIND_STELLAR_WELL,
    BPT_KIND_COUNT
} bpt_kind;

/** "O" to "M", then such names as "brown_dwarf"; NULL when out of range. */
BPT_API const char *bpt_kind_name(bpt_kind kind);

/** The Planck mass over the proton's, at a level from 3 to 256. */
BPT_API double bpt_law_planck_ratio(double level);
/** The stars of a universe at that level: 0 where gravity outweighs the electric force. */
BPT_API double bpt_law_true_stars(double level);

/** The least mass of gas that collapses, in any consistent units. All three are above 0. */
BPT_API double bpt_law_jeans_mass(double sound_speed, double density, double gravity);

/** The mass function: Kroupa's from 0.012 to 150 Suns or, if `metal_free` is nonzero, Salpeter's
 *  slope from 10 to 300. This is its share of stars for each Sun of mass, at a mass above 0. */
BPT_API double bpt_law_imf(double mass, int metal_free);
/** The share of stars lighter than `mass`. */
BPT_API double bpt_law_imf_cumulative(double mass, int metal_free);
/** Its inverse, for a share from 0 to 1. */
BPT_API double bpt_law_imf_quantile(double share, int metal_free);
/** The mean mass at birth. */
BPT_API double bpt_law_imf_mean(int metal_free);
/** Draws `count` masses. A longer draw from one seed begins with the shorter one. */
BPT_API bpt_status bpt_law_sample_imf(uint64_t seed, int metal_free, double *masses, size_t count);

/** Gyr on the main sequence, for a mass above 0; infinity for a brown dwarf. */
BPT_API double bpt_law_lifetime(double mass);
/** On the main sequence, for a mass above 0. */
BPT_API double bpt_law_luminosity(double mass);
/** Kelvin at the surface, likewise. */
BPT_API double bpt_law_temperature(double mass);
/** BPT_KIND_O to BPT_KIND_BROWN_DWARF; BPT_KIND_COUNT unless the mass is finite and above 0. */
BPT_API bpt_kind bpt_law_spectral_class(double mass);
/** A blackbody's colour in sRGB, with its brightest channel at 1, for a temperature above 0. */
BPT_API void bpt_law_blackbody(double kelvin, double rgb[3]);

/** The momentum of one supernova in Suns km/s, in gas of `density` times the reference density,
 *  which is above 0. */
BPT_API double bpt_law_supernova_momentum(double density);

/** The scale factor a, from `pin_head` at the Physical Nova to 1 at the final well.
 *  @param age      The share of the life that has passed, 0 to 1.
 *  @param pin_head Above 0 and below 1; a universe's default is 0.0061. */
BPT_API double bpt_law_expansion(double age, double pin_head);
/** The linear growth of ripples, over its value at the end of the life. */
BPT_API double bpt_law_growth(double age, double pin_head);

/** Applies a law to `count` items.
 *  @param name      What follows "bpt_law_", such as "luminosity"; any law but "sample_imf".
 *  @param arguments Each item's arguments in turn, in the order of the law's own parameters.
 *  @param results   One for each item, or three for "blackbody". A class is its bpt_kind.
 *  @return BPT_ERROR_ARGUMENT names the first item that is out of range, and the range. The
 *          results before that item have been written. */
BPT_API bpt_status bpt_law_apply(const char *name, const double *arguments, double *results,
                                 size_t count);

BPT_END

#endif
