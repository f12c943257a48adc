/* The web: the bodies' gas and stars, at the detail that the budget allows for what is in view. */
#ifndef BPT_SCENE_POINTS_WEB_WEB_H
#define BPT_SCENE_POINTS_WEB_WEB_H

#include "scene/points/web/plan.h"

/* Memory that drawing the web works in. */
typedef struct web_scratch {
    float *in_view;        /* By cloud. */
    demand *demands;       /* By band. */
    uint32_t *band_starts; /* By band and one more; and then where the last band ends. */
} web_scratch;

void web_lay_out(web_scratch *scratch, uint32_t cloud_side, arena *arena);
/* The most points that it has for this view from any camera, whatever the budget. */
double web_point_room(const moment *moment);
void draw_web(const moment *moment, web_scratch scratch, const workers *workers, point_sink *sink);

#endif
