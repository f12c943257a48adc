/* Gravity measured against theory. The quick tests and the validation share these. */
#ifndef BPT_TESTS_GRAVITY_CHECKS_H
#define BPT_TESTS_GRAVITY_CHECKS_H

#include <stdbool.h>
#include <stdint.h>

/* A Zel'dovich pancake on the flat skin: one body a cell on a square grid, and one wave that ends
 * 0.8 of the way to its caustic. The rms error of the displacement, over the rms displacement. */
double pancake_error(int model_level, bool along_tube);

/* A long, weak wave on the torus: its growth through a life over linear theory's, less 1. */
double curved_growth_error(int model_level, double hole);

/* Free bodies that take 512 steps of a quarter cell on the default field. The worst change in
 * Clairaut's constant, distance from the axis times v_ring, over R times the speed. */
double clairaut_error(double hole);

/* The mean pull on a ring of test bodies `distance` cells from a point mass at a tube angle of the
 * default torus, over G m / distance, less 1. */
double point_mass_error(double tube, double distance);

/* Our solve of random masses against conjugate gradients in double precision: the rms error over
 * the rms value. A hole of 0 is the flat skin, and a smoothing of 0 is Poisson's equation. */
double mesh_solve_error(uint32_t side, double hole, double smoothing);

/* A bound clump on the flat skin with expansion off. */
typedef struct clump_drift {
    double crossings; /* Crossing times that it ran for. */
    double momentum;  /* The change in total momentum, over mass times rms speed. */
    double energy;    /* The last quarter's mean energy less the first's, over the kinetic. */
} clump_drift;

clump_drift bound_clump_drift(void);

#endif
