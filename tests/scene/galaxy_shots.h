/* Galaxies made to order, cameras on them, and measures of their points. */
#ifndef BPT_TESTS_SCENE_GALAXY_SHOTS_H
#define BPT_TESTS_SCENE_GALAXY_SHOTS_H

#include "shots.h"

/* Zeros give a spiral without dust that has formed stars evenly all its life. */
typedef struct recipe {
    double cells; /* The mass of its stars; 0 is 250. */
    double bulge_share, bar, disorder, metals, eddington;
    bool quenched; /* It formed all its stars in the first half of the life. */
} recipe;

/* A small universe at the end of its life, in which this is the only galaxy with stars. */
bpt_universe *universe_of_one_galaxy(const char *settings, recipe recipe);
bpt_scene *scene_of_one_galaxy(const char *settings, recipe recipe);

bpt_drawn_galaxy galaxy_in_view(const bpt_scene *scene, bpt_view view, uint32_t id);
bpt_star star_in_view(const bpt_scene *scene, bpt_view view, uint32_t galaxy, uint64_t address);

/* A camera of 320 by 240 pixels that looks at a position from a distance, leaning from an axis. */
bpt_view view_at(bpt_view view, const double position[3], const double axis[3], double distance,
                 double lean_degrees);
/* On the brightest galaxy, from so many of its radii. From 6 the picture holds all of it. */
bpt_view view_of_galaxy(const bpt_scene *scene, uint32_t budget, double radii, double lean_degrees);

/* Of the galaxy layer. */
bool is_of_galaxy(bpt_point_source source);
/* Mean colour times area, with the tile's mean from the atlas. */
double light_of(bpt_point point);

typedef struct galaxy_light {
    double haze, resolved; /* Stars, nebulae and clusters are resolved. */
    double rgb[3];
    uint32_t stars;
} galaxy_light;

galaxy_light light_in(shot shot);

/* Where a point is drawn, in pixels from the top left, and its depth. */
void pixel_of(bpt_view view, bpt_point point, double pixel[3]);

/* The layer's light in the picture, averaged over blocks of pixels. */
enum { BLOCK_PIXELS = 16, BLOCK_COLUMNS = 320 / BLOCK_PIXELS, BLOCK_ROWS = 240 / BLOCK_PIXELS };
typedef struct thumbnail {
    double light[BLOCK_ROWS][BLOCK_COLUMNS];
} thumbnail;

thumbnail thumbnail_of(bpt_scene *scene, bpt_view view);

#endif
