/* Finding the captured bodies and lots near a place. */
#ifndef BPT_SCENE_CAPTURE_NEAR_H
#define BPT_SCENE_CAPTURE_NEAR_H

#include "scene/capture/capture.h"

/* For the clouds from `first` to before `end`: see capture_slots_in() and capture_lots_in(). */
typedef void clouds_visitor(void *context, uint32_t first, uint32_t end);

/* Visits runs of clouds that between them hold, once each, every body within `radius` cells of a
 * place at the captured tick, and some others. */
void capture_visit_near(const capture *capture, place centre, double radius, clouds_visitor *visit,
                        void *context);

#endif
