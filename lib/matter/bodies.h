/* How other modules reach the bodies.
 *
 * A body has two handles. Its member is its id less the first id, and names it for good. Its slot
 * is where it lies in the order of places, and lasts until the next sort: matter_advance, or an
 * edit. The bodies of a cloud are a run of slots. Any slot may be vacant, with no mass or gas. */
#ifndef BPT_MATTER_BODIES_H
#define BPT_MATTER_BODIES_H

#include "matter/types.h"

/* All zero before the Physical Nova. */
static inline particle_counts bodies_count(const matter *matter)
{
    return matter->totals.condensed ? matter->bodies.count : (particle_counts){0};
}

/* ---- One body ---- */

/* VACANT in a vacant slot. */
static inline uint32_t body_member(const matter *matter, uint32_t slot)
{
    ASSERT(slot < matter->bodies.count.slots);
    return matter->bodies.at.member[slot];
}

/* VACANT once the body is gone. */
static inline uint32_t body_slot(const matter *matter, uint32_t member)
{
    return particles_slot_of(&matter->bodies, member);
}

/* Starts fetching what body_slot will read. Any member will do. */
static inline void body_prefetch_slot(const matter *matter, uint32_t member)
{
    prefetch_item(matter->bodies.slot_of, member);
}

static inline uint32_t body_id_of_member(const matter *matter, uint32_t member)
{
    return matter->bodies.count.first_id + member;
}

static inline uint32_t body_id(const matter *matter, uint32_t slot)
{
    return body_id_of_member(matter, body_member(matter, slot));
}

/* The slot of the body with an id, or VACANT. Any id will do. */
static inline uint32_t body_find(const matter *matter, uint32_t id)
{
    const particle_counts count = bodies_count(matter);
    const uint32_t member = id - count.first_id;
    return member < count.members ? body_slot(matter, member) : VACANT;
}

static inline place body_place(const matter *matter, uint32_t slot)
{
    return particles_place(&matter->bodies, slot);
}

/* The cloud that it was in at the last sort. */
static inline uint32_t body_cloud(const matter *matter, uint32_t slot)
{
    return particles_cloud_of(&matter->bodies, &matter->grid, slot);
}

static inline const body_record *body_record_of(const matter *matter, uint32_t member)
{
    ASSERT(member < matter->bodies.count.members);
    return &matter->body[member];
}

static inline const body_record *body_record_in(const matter *matter, uint32_t slot)
{
    return body_record_of(matter, body_member(matter, slot));
}

/* For changing the record. Follow a change of mass with matter_refresh_body. */
static inline body_record *body_edit(matter *matter, uint32_t slot)
{
    ASSERT(body_member(matter, slot) != VACANT);
    return &matter->body[body_member(matter, slot)];
}

/* Vacates its slot. The ledger is the caller's. */
static inline void body_remove(matter *matter, uint32_t slot)
{
    particles_remove(&matter->bodies, slot, VACANT);
}

/* The same, noting the well that took it. */
static inline void body_remove_into_well(matter *matter, uint32_t slot, uint32_t well)
{
    particles_remove(&matter->bodies, slot, SWALLOWED_BY + well);
}

/* Starts fetching a record. Any member will do. */
static inline void body_prefetch_record(const matter *matter, uint32_t member)
{
    prefetch_item(matter->body, member);
}

static inline bool body_is_hot(const matter *matter, uint32_t slot, uint32_t tick)
{
    return tick < matter->bodies.at.hot_until[slot];
}

/* ---- Runs of slots ---- */

static inline slot_range bodies_in_cloud(const matter *matter, uint32_t cloud)
{
    return particles_cloud(&matter->bodies, &matter->grid, cloud);
}

/* It begins at a multiple of MAX_LANES, so tasks that take a band each share no vector. */
static inline slot_range bodies_in_band(const matter *matter, uint32_t band)
{
    return particles_band(&matter->bodies, &matter->grid, band);
}

/* Visits runs that between them hold, once each, every body within `radius` cells of a place, and
 * some others. The runs do not depend on the vector width. */
static inline void bodies_visit_near(const matter *matter, place centre, double radius,
                                     range_visitor *visit, void *context)
{
    particles_visit_near(&matter->bodies, &matter->grid, centre, radius, visit, context);
}

static inline particle_view bodies_view(const matter *matter)
{
    return particles_view(&matter->bodies);
}

/* Whoever changes places through it must call bodies_moved. */
static inline motion_view bodies_motion(matter *matter)
{
    return particles_motion(&matter->bodies);
}

/* Notes that no body has been moved by more than `cells`, so that searches still find them all. */
static inline void bodies_moved(matter *matter, double cells)
{
    matter->bodies.count.drift += cells;
}

/* dx/dt now; item 0 of each output is for `slots.begin`. The outputs need room for a whole number
 * of MAX_LANES. Thread-safe. */
void bodies_velocities(const matter *matter, slot_range slots, float *v_ring, float *v_tube,
                       const workers *workers);

/* The records by member, for kernels that gather from them. */
static inline const body_record *bodies_records(const matter *matter)
{
    return matter->body;
}

/* By member: see MERGED_INTO. A snapshot's heirs are not checked, so whoever follows them must keep
 * within the members and bound the steps. */
static inline const uint32_t *bodies_whereabouts(const matter *matter)
{
    return matter->bodies.slot_of;
}

/* Lists with an item for each slot, for use within one phase of a tick. */
static inline slot_scratch bodies_scratch(const matter *matter)
{
    return matter->bodies.scratch;
}

/* ---- The mergers of this tick. No body is in two. ---- */

static inline uint32_t bodies_merger_count(const matter *matter)
{
    return matter->merged_count;
}

static inline merger bodies_merger(const matter *matter, uint32_t index)
{
    ASSERT(index < matter->merged_count);
    return (merger){matter->bodies.pairs[index].one, matter->bodies.pairs[index].other};
}

#endif
