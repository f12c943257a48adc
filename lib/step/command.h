/* The log of a host's commands, and carrying out those that are due. */
#ifndef BPT_STEP_COMMAND_H
#define BPT_STEP_COMMAND_H

#include "core/events.h"
#include "core/state.h"
#include "core/system/workers.h"

#include <bpt/commands.h>

/* A bpt_command as the log keeps it: what its kind ignores is zero, and no zero has a sign. So two
 * peers who mean the same command hold the same bytes. */
typedef struct logged_command {
    uint32_t tick, kind;
    double ring, tube, v_ring, v_tube;
    double mass, radius, speed;
    float metals, red, green, blue;
    uint32_t count, tag;
} logged_command;

/* A zeroed log is empty. */
typedef struct command_log {
    logged_command *entries; /* In the order of acting: the applied ones, then those to come. */
    uint32_t count;
    uint32_t capacity;
} command_log;

void commands_destroy(command_log *log, const workers *workers);

/* How many commands are stamped before a tick. */
uint32_t commands_before(const command_log *log, uint32_t tick);
/* Makes room for `count` entries. Those past the log's own count are scratch. */
bpt_status commands_fit(command_log *log, uint32_t count, const workers *workers);

/* See core/state.h. Nothing is derived. */
void commands_walk(command_log *log, state_walk *walk);
bpt_status commands_check(const bpt_universe *view);

/* Makes room for what the commands of the present tick add, and changes no state. */
bpt_status commands_reserve(bpt_universe *universe);
/* Carries out the commands of the present tick, before matter moves. It cannot fail. */
void commands_apply(bpt_universe *universe, events *events);

#endif
