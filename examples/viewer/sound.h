/* Striking the player's cues as bells, with OpenAL. */
#ifndef VIEWER_SOUND_H
#define VIEWER_SOUND_H

#include <bpt/player.h>

typedef struct sound sound;

/* NULL if there is no audio device. */
sound *sound_open(void);
/* Accepts NULL. */
void sound_close(sound *sound);

/* What is out of the view's picture is quieter. A cue that finds every voice busy is let go. */
void sound_strike(sound *sound, const bpt_cue *cue, const bpt_view *view);

#endif
