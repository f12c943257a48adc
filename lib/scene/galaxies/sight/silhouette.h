/* The part of the picture that a sphere or an ellipsoid round a galaxy's centre covers. */
#ifndef BPT_SCENE_GALAXIES_SIGHT_SILHOUETTE_H
#define BPT_SCENE_GALAXIES_SIGHT_SILHOUETTE_H

#include "scene/galaxies/sight/sight.h"

/* A span of the picture, as tangents from its centre. It is empty unless `from` < `to`. */
typedef struct extent {
    double from, to;
} extent;

/* The line from the eye through column x of a row meets it where a x^2 + 2 b x + c is positive, and
 * does so ahead where `along` + x `across` is negative. Arrays are polynomials in the row. */
typedef struct silhouette {
    bool everywhere;
    double a, b[2], c[3];
    double along[2], across;
    double limit; /* No column is further from the centre. */
} silhouette;

/* `margin` widens the picture, and is a tangent too. */
silhouette silhouette_of(const sight *sight, const double semi_axes[3], double margin);
extent silhouette_row(const silhouette *silhouette, double row);

/* The rows, and the columns, that a sphere may cover. */
extent sphere_rows(const sight *sight, double radius, double margin);
extent sphere_columns(const sight *sight, double radius, double margin);

#endif
