/* Frames for the scene's tests, and ways to read them back with libm. */
#ifndef BPT_TESTS_SCENE_SHOTS_H
#define BPT_TESTS_SCENE_SHOTS_H

#include "support/staged.h"

#include <bpt/scene.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Ticks that are the same for every config. */
enum { DATA_NOVA = 96, BIRTH = 160 };

/* 4,096 bodies and a life of 128 ticks. */
#define SMALL "model_level=4 "

typedef struct shot {
    bpt_frame frame;
    bpt_scale scale;
    bpt_point *points;
    bpt_point_source *sources;
    bpt_sprite *sprites;
    bpt_line_vertex *lines;
} shot;

/* On one thread. */
bpt_scene *scene_of(const bpt_universe *universe);
/* With the room that the scene asks for; nothing may be dropped. */
shot shot_from(bpt_scene *scene, bpt_view view);
shot shot_of(const bpt_universe *universe, bpt_view view);
void shot_free(shot shot);
void assert_same_shots(shot a, shot b);

/* The default view once the bang is over, with this budget. */
bpt_view view_of(uint32_t point_budget);

bpt_universe *universe_after(uint32_t tick, const char *settings);
/* As staged(), but with a life of 64 ticks, of which the first light's 13 have passed. */
bpt_universe *still_life(const char *settings, const bpt_body *bodies, size_t count);
uint32_t id_of(const bpt_universe *universe, uint32_t member);

/* With a camera of 1280 by 720 pixels over a place, leaning 35 degrees. At a zoom of 1 the picture
 * is as high as the universe is wide. */
bpt_view view_over(const bpt_scene *scene, bpt_view view, double ring, double tube, double zoom);

/* Of a body's lot: not gas, a well or data, nor part of the galaxy layer. */
bool is_lot_star(bpt_point_source source);
uint32_t star_points(shot shot);
/* The light of a point, over all of its square. */
double flux_of(bpt_point point);
uint32_t points_of_kind(shot shot, uint32_t kind);
uint32_t sprites_of_role(shot shot, bpt_role role);
bpt_sprite first_sprite(shot shot, bpt_role role);

/* Angles in turns, and the height over the skin at full size. */
typedef struct spot {
    double ring, tube, height;
} spot;

spot spot_at(shot shot, double x, double y, double z);
#define SPOT_OF(shot, item) spot_at(shot, (item).x, (item).y, (item).z)

double srgb_of(double linear);

#endif
