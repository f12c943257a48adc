/* The step in flight on another thread, and how the other calls keep out of its way. */
#ifndef BPT_STEP_BACKGROUND_H
#define BPT_STEP_BACKGROUND_H

#include <bpt/background.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

enum { BACKGROUND_MESSAGE_SIZE = 1024 };

/* Zeroed, it has no step in flight. */
typedef struct background {
    bool in_flight; /* Only the host's thread touches these two. */
    bool joinable;
    pthread_t thread;
    uint32_t ticks;
    atomic_uint_least32_t tick; /* The last whole tick. */
    atomic_bool cancelled, landed;
    bpt_status status;
    char message[BACKGROUND_MESSAGE_SIZE];
} background;

/* Opens every public call on a universe that returns a status. */
bpt_status background_refuse(const bpt_universe *universe);
/* Opens every public call that reads the state and returns no status: lets a step end first. */
void background_await(const bpt_universe *universe);

#endif
