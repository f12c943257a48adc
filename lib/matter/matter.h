/* Bodies and wells under mesh gravity, with their clouds, cooling and mergers: the module's life
 * cycle, its tick, and editing between ticks. */
#ifndef BPT_MATTER_MATTER_H
#define BPT_MATTER_MATTER_H

#include "core/events.h"
#include "core/expansion_step.h"
#include "core/system/stopwatch.h"
#include "matter/bodies.h"
#include "matter/clouds.h"
#include "matter/wells.h"

uint64_t matter_bytes(const matter_settings *settings, uint32_t threads);
/* matter_destroy is safe after a failure, and on a zeroed struct. */
bpt_status matter_create(matter *matter, const matter_settings *settings, const workers *workers);
void matter_destroy(matter *matter, const workers *workers);

/* See core/state.h. A view needs only `settings` before its walk. */
void matter_walk(matter *matter, state_walk *walk);
bpt_status matter_check(const matter *view, const workers *workers);
bpt_status matter_fit(matter *matter, const struct matter *view, const workers *workers);
void matter_restored(matter *matter, const workers *workers);

/* Apart from matter_walk, since only the caller knows whether they stand. */
static inline void proto_wells_walk(matter *matter, state_walk *walk)
{
    static const state_field FIELDS[] = {FIELD(place, ring), FIELD(place, tube)};
    STATE_VALUE(walk, "proto_well_count", matter->proto_well_count);
    STATE_RECORDS(walk, "proto_wells", matter->proto_wells, matter->proto_well_count, FIELDS);
}

/* Condensing takes this many stages of at most a tick's work each. Proto wells stand once
 * MATTER_PROTO_WELL_STAGES are done. */
enum { MATTER_PROTO_WELL_STAGES = 9, MATTER_STAGES = 15 };

/* Does any of the first `stages` stages that are not yet done. `amount` is the data in each cell
 * of the equal-area field, or NULL if even; when it changes, forget the stages. */
void matter_prepare(matter *matter, uint32_t stages, const float *amount, const workers *workers);
static inline void matter_forget_stages(matter *matter)
{
    matter->stages_prepared = 0;
}
/* The Physical Nova. `rgba` is the data field, 4 bytes a cell. */
void matter_condense(matter *matter, const float *amount, const uint8_t *rgba,
                     const workers *workers);

/* One tick: once a round the sort and the mergers; then kick, drift, clouds, cooling and the new
 * force. Allocates nothing. */
void matter_advance(matter *matter, const expansion_step *step, const workers *workers,
                    events *events, stopwatch *watch);

/* Gives the momenta their closing half kick, so that p is a^2 dx/dt and the mesh is not needed. */
void matter_synchronise(matter *matter, const workers *workers);

/* Editing: reserve, then clear and add at will, then settle once. Only reserving can fail.
 * The counts are of members in all, as in particle_counts.members. Clearing leaves the ledger to
 * the caller, and so does adding. Between an add and the settle, nothing may search or read clouds.
 */
bpt_status matter_reserve(matter *matter, uint32_t body_members, uint32_t well_members,
                          const workers *workers);
void matter_clear_bodies(matter *matter);
void matter_clear_wells(matter *matter);
void matter_add_body(matter *matter, newcomer newcomer, body_record record);
void matter_add_well(matter *matter, newcomer newcomer, well_record record);
/* Gives one a new place and velocity. The momenta must be synchronised. */
void matter_relaunch_body(matter *matter, uint32_t slot, newcomer to);
void matter_relaunch_well(matter *matter, uint32_t slot, newcomer to);
/* Sorts both particle sets, and solves for the force afresh. */
void matter_settle(matter *matter, const workers *workers);
/* Sorts alone, for a caller that has moved members itself. */
void matter_sort(matter *matter, const workers *workers);

#endif
