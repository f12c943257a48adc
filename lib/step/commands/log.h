/* The log of a host's commands, and the queue through which a tick takes those that are due. */
#ifndef BPT_STEP_COMMANDS_LOG_H
#define BPT_STEP_COMMANDS_LOG_H

#include "core/state.h"
#include "core/system/threads.h"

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

/* A zeroed log is empty. Submitting only appends, so that its cost does not grow with the log. */
typedef struct command_log {
    logged_command *entries; /* In the order of acting, and then the unsorted ones. */
    uint32_t count;
    uint32_t unsorted;      /* At the end, none of them applied. There is room to sort them. */
    uint32_t earliest_tick; /* Of those. */
    uint32_t capacity;
} command_log;

/* What a universe can carry out. */
typedef struct command_rules {
    uint32_t first_tick, end_tick;
    bool wells;
    double light_speed;
} command_rules;

/* It lets one thread submit while another steps: a tick works on its own copy of what is due. */
typedef struct command_queue {
    mutex lock;         /* Held for any use of the log, and of `open_tick`. */
    uint32_t open_tick; /* The first whose commands have not been taken. */
    logged_command *due;
    uint32_t due_count, due_capacity;
} command_queue;

bpt_command command_for_host(const logged_command *command);

/* Adds all of a host's commands, or none. */
bpt_status commands_add(command_log *log, const command_rules *rules, uint32_t open_tick,
                        const bpt_command *commands, size_t count, size_t command_size,
                        const bpt_host *host);
void commands_sort(command_log *log);
/* How many of the sorted commands are stamped before a tick. */
uint32_t commands_before(const command_log *log, uint32_t tick);

/* Copies a tick's commands to `due`, and closes that tick to more. Both take the lock. */
bpt_status commands_take_due(command_queue *queue, command_log *log, uint32_t tick,
                             const bpt_host *host);
/* For a tick that could not be run after all. */
void commands_reopen(command_queue *queue, uint32_t tick);

/* See core/state.h. The log must be sorted. */
void commands_walk(command_log *log, state_walk *walk);
bpt_status commands_check(const command_log *log, const command_rules *rules);
bpt_status commands_fit(command_log *log, uint32_t count, const bpt_host *host);

#endif
