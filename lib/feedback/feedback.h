/* Supernovae and feeding wells push and heat the gas round them. The module keeps no state and
 * allocates nothing: all that it leaves is in the bodies' momenta and `hot_until`. */
#ifndef BPT_FEEDBACK_FEEDBACK_H
#define BPT_FEEDBACK_FEEDBACK_H

#include "galaxies/galaxies.h"

/* Lengths are in cells. */
typedef struct feedback_settings {
    double cells_per_sun;
    double supernova_reach, well_reach, halo_reach;
    double heating_flips;
    double well_coupling;
    double light_speed; /* Cells a flip. Light goes as far in a life of any length. */
    double push_flips; /* A feeding well gives one bounded push in this time, however many ticks. */
} feedback_settings;

/* This tick's supernovae, then the wells that feed above a hundredth of their Eddington rate. As a
 * flip ends, the well of each heavy elliptical also keeps its halo hot. */
void feedback_apply(const feedback_settings *settings, const stars *stars, const galaxies *galaxies,
                    matter *matter, const expansion_step *step, const workers *workers);

/* Pushes and heats as `count` supernovae at a place would, at the present scale factor. It moves
 * no mass and reports no event. The bodies must be settled; the clouds' sums are not read. */
void feedback_detonate(const feedback_settings *settings, matter *matter, place at, uint32_t count,
                       uint32_t tick, const workers *workers);

#endif
