/* Steering a living universe with commands stamped with a tick.
 *
 * A command for tick T acts as the universe steps from T to T + 1. The commands of one tick act
 * in an order that follows from their contents, so peers agree however the commands reach them. */
#ifndef BPT_COMMANDS_H
#define BPT_COMMANDS_H

#include "universe.h"

BPT_BEGIN

/** The most commands that a universe keeps, applied ones included. */
#define BPT_MAX_COMMANDS (UINT32_C(1) << 20)
/** The most mass that one command adds. */
#define BPT_MAX_COMMAND_MASS 1e6
/** The least. */
#define BPT_MIN_COMMAND_MASS 1e-6

/** In the order in which they act within a tick. Each reads `tick`, `ring`, `tube` and the
 *  fields named here, and ignores the rest. */
typedef enum bpt_command_kind {
    /** Adds `v_ring`, `v_tube`, and `speed` away from the place, to the velocity of each body
     *  within `radius`. */
    BPT_COMMAND_PUSH,
    /** Pushes and heats the gas as `count` supernovae do, with their flash. It adds no mass. */
    BPT_COMMAND_SUPERNOVA,
    /** Shares `mass` of gas with `v_ring`, `v_tube`, `metals` and colour evenly among the bodies
     *  within `radius`. Where there are none, it becomes a body. */
    BPT_COMMAND_ADD_GAS,
    /** Adds a body of gas with `mass`, `v_ring`, `v_tube`, `metals` and colour. */
    BPT_COMMAND_ADD_BODY,
    /** Adds a woken well with `mass`, `v_ring` and `v_tube`. */
    BPT_COMMAND_ADD_WELL,
    BPT_COMMAND_KIND_COUNT
} bpt_command_kind;

/** One thing done to a universe. Start from zeros. */
typedef struct bpt_command {
    uint32_t tick;     /**< [ticks] From the Physical Nova's up to, but not, the final well's. */
    uint32_t kind;     /**< A bpt_command_kind. */
    double ring, tube; /**< [turns] Where it acts, round the ring and round the tube. */
    double v_ring, v_tube;  /**< [cells/flip] A velocity along the ring, and the tube. */
    double mass;            /**< [cell masses] What it adds. */
    double radius;          /**< [cells] How far it reaches, in true distance. */
    double speed;           /**< [cells/flip] Away from the place; negative pulls inward. */
    float metals;           /**< The share of the gas, 0 to 1. */
    float red, green, blue; /**< Lineage colour in sRGB, 0 to 1. */
    uint32_t count;         /**< How many supernovae. */
    uint32_t tag; /**< The host's own, such as a player's number. It is kept in the log. */
} bpt_command;

/** A lower-case name, such as "add_gas"; NULL when out of range. */
BPT_API const char *bpt_command_kind_name(bpt_command_kind kind);

/** Queues all of these commands, or none if one is refused. They may come in any order, from
 *  any thread, and during a step, which they do not wait for.
 *  @return BPT_ERROR_STATE if a command's tick has passed, or is being stepped from: restore an
 *          earlier snapshot, then submit it again. */
BPT_API bpt_status bpt_universe_submit_sized(bpt_universe *universe, const bpt_command *commands,
                                             size_t count, size_t command_size);
#define bpt_universe_submit(...) bpt_universe_submit_sized(__VA_ARGS__, sizeof(bpt_command))

/** The log: every command submitted, in the order of acting, with ignored fields zeroed. Those
 *  stamped before the present tick have been applied. Submitting the log to a new universe with
 *  the same config and painting replays the run. Reads as the calls of contents.h do. */
BPT_API size_t bpt_universe_commands_sized(const bpt_universe *universe, bpt_command *commands,
                                           size_t capacity, size_t command_size);
#define bpt_universe_commands(...) bpt_universe_commands_sized(__VA_ARGS__, sizeof(bpt_command))

BPT_END

#endif
