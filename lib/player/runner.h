/* The work behind the picture: bringing the universe to a tick and capturing it, on a thread of its
 * own if there is one. While a job is in hand, the caller touches nothing that the job does. */
#ifndef BPT_PLAYER_RUNNER_H
#define BPT_PLAYER_RUNNER_H

#include "player/cues.h"
#include "player/history.h"

#include <bpt/task.h>
#include <stdatomic.h>

enum { MESSAGE_SIZE = 512 };

typedef struct job {
    bpt_scene *scene; /* Receives the capture. */
    uint32_t tick;
    uint32_t heard_tick; /* The ticks after this one give cues: none, for a seek. */
    uint32_t most_steps; /* After these it stops, without a capture. */
} job;

typedef struct runner {
    history history;
    listener listener;
    bpt_task *task; /* NULL without a thread. */
    void *texels;   /* Scratch, for painting the skin. */

    job job;
    /* The job gives up once it sees that it has more steps than this to go. */
    atomic_uint_least32_t patience;

    /* What came of it. */
    bpt_status status;
    bool captured;
    char message[MESSAGE_SIZE];
    cue_queue cues;
} runner;

/* `self` is zeroed. Destroy it even if this fails. */
bpt_status runner_create(runner *self, const bpt_universe *universe, const bpt_host *host,
                         const bpt_workers *memory, const bpt_player_options *options);
void runner_destroy(runner *self);

/* Without a thread, the job is done when this returns. */
void runner_start(runner *self, job job);
bool runner_is_done(const runner *self);
/* Has the job give up if it is more than `steps` from its end. */
void runner_lose_patience(runner *self, uint32_t steps);
/* Waits for the job, and gives its status and message. */
bpt_status runner_finish(runner *self);

#endif
