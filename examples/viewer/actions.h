/* What the user can ask of the viewer. One that cannot be done leaves a notice that says why. */
#ifndef VIEWER_ACTIONS_H
#define VIEWER_ACTIONS_H

#include "viewer.h"

/* Makes the player, and steps to --from. */
void begin_playing(viewer *self);
void read_playback(viewer *self);

/* ---- Time ---- */

void pause_playing(viewer *self, bool paused);
void set_pace(viewer *self, bpt_pace pace, double flips_per_second);
/* Multiplies the pace, and fixes it there. */
void scale_pace(viewer *self, double factor);
void seek_to(viewer *self, double time);
/* `way` is 1 or -1. */
void step_once(viewer *self, int way);
void skip_to_milestone(viewer *self, int way);
void allow_decay(viewer *self);
void play_again(viewer *self);
void play_next(viewer *self);

/* ---- Space ---- */

void pick_at_pointer(viewer *self);
void fly_to(viewer *self, bpt_target target);
/* To where the command line had the camera. */
void fly_home(viewer *self);
/* Down to a star of the picked galaxy, or else of the brightest. */
void fly_to_a_star(viewer *self);
void fly_to_notable(viewer *self, size_t index);
void list_notable(viewer *self);
/* Throws something in at the pointer. */
void throw_in(viewer *self, bpt_command_kind kind);

void toggle_sound(viewer *self);

#endif
