/* The ripples from which the web grows, made on the mesh in stages, and their peaks. */
#ifndef BPT_MATTER_INITIAL_RIPPLES_H
#define BPT_MATTER_INITIAL_RIPPLES_H

#include "matter/matter.h"

/* In this order, they leave the density contrast at the nodes. Their scratch is the
 * mesh's potential, which nothing feels until ripples_find_displacement publishes the first. */
void ripples_draw_noise(matter *matter, const workers *workers);
void ripples_prepare_smoothing(matter *matter, const workers *workers);
void ripples_smooth(matter *matter, const workers *workers);
void ripples_prepare_cutoff(matter *matter, const workers *workers);
void ripples_cut_long_waves(matter *matter, const workers *workers);
void ripples_normalise(matter *matter, const workers *workers);

/* Lays the proto wells on the highest peaks where there is data. */
void ripples_lay_proto_wells(matter *matter, const float *amount, const workers *workers);

/* Turns the contrast into the force whose value is Zel'dovich's displacement. */
void ripples_prepare_gravity(matter *matter, const workers *workers);
void ripples_find_displacement(matter *matter, const workers *workers);

#endif
