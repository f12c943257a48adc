/* The story sheet: the whole life of a universe in eight captioned pictures. */
#ifndef DRIVER_DRAW_STORY_H
#define DRIVER_DRAW_STORY_H

#include "../options.h"

typedef struct story story;

/* Refuses a universe whose first picture is already past. */
story *story_begin(const bpt_universe *universe, const options *options);
/* Steps to each picture that falls no later than `tick`, and takes it. */
void story_shoot_up_to(story *story, bpt_universe *universe, uint32_t tick);
/* Takes the rest, writes the file and frees the story. */
void story_finish(story *story, bpt_universe *universe);

#endif
