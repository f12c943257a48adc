/* How other modules reach the wells. They have slots and members as bodies do: see
 * matter/bodies.h. */
#ifndef BPT_MATTER_WELLS_H
#define BPT_MATTER_WELLS_H

#include "matter/types.h"

/* All zero before the Physical Nova. */
static inline particle_counts wells_count(const matter *matter)
{
    return matter->totals.condensed ? matter->wells.count : (particle_counts){0};
}

/* ---- One well ---- */

/* VACANT in a vacant slot. */
static inline uint32_t well_member(const matter *matter, uint32_t slot)
{
    ASSERT(slot < matter->wells.count.slots);
    return matter->wells.at.member[slot];
}

/* VACANT once the well is gone. */
static inline uint32_t well_slot(const matter *matter, uint32_t member)
{
    return particles_slot_of(&matter->wells, member);
}

static inline uint32_t well_id_of_member(const matter *matter, uint32_t member)
{
    return matter->wells.count.first_id + member;
}

static inline uint32_t well_id(const matter *matter, uint32_t slot)
{
    return well_id_of_member(matter, well_member(matter, slot));
}

/* The slot of the well with an id, or VACANT. Any id will do. */
static inline uint32_t well_find(const matter *matter, uint32_t id)
{
    const particle_counts count = wells_count(matter);
    const uint32_t member = id - count.first_id;
    return member < count.members ? well_slot(matter, member) : VACANT;
}

static inline place well_place(const matter *matter, uint32_t slot)
{
    return particles_place(&matter->wells, slot);
}

/* The cloud that it was in at the last sort. */
static inline uint32_t well_cloud(const matter *matter, uint32_t slot)
{
    return particles_cloud_of(&matter->wells, &matter->grid, slot);
}

static inline const well_record *well_record_of(const matter *matter, uint32_t member)
{
    ASSERT(member < matter->wells.count.members);
    return &matter->well[member];
}

static inline const well_record *well_record_in(const matter *matter, uint32_t slot)
{
    return well_record_of(matter, well_member(matter, slot));
}

/* For changing the record. Follow a change of mass with matter_refresh_well. */
static inline well_record *well_edit(matter *matter, uint32_t slot)
{
    ASSERT(well_member(matter, slot) != VACANT);
    return &matter->well[well_member(matter, slot)];
}

/* Vacates its slot. The ledger is the caller's. */
static inline void well_remove(matter *matter, uint32_t slot)
{
    particles_remove(&matter->wells, slot, VACANT);
}

/* ---- Runs of slots ---- */

static inline slot_range wells_in_cloud(const matter *matter, uint32_t cloud)
{
    return particles_cloud(&matter->wells, &matter->grid, cloud);
}

/* It begins at a multiple of MAX_LANES, so tasks that take a band each share no vector. */
static inline slot_range wells_in_band(const matter *matter, uint32_t band)
{
    return particles_band(&matter->wells, &matter->grid, band);
}

/* Visits runs that between them hold, once each, every well within `radius` cells of a place, and
 * some others. The runs do not depend on the vector width. */
static inline void wells_visit_near(const matter *matter, place centre, double radius,
                                    range_visitor *visit, void *context)
{
    particles_visit_near(&matter->wells, &matter->grid, centre, radius, visit, context);
}

static inline particle_view wells_view(const matter *matter)
{
    return particles_view(&matter->wells);
}

/* For changing momenta. Searches would miss a well whose place was changed through it. */
static inline motion_view wells_motion(matter *matter)
{
    return particles_motion(&matter->wells);
}

/* dx/dt now; item 0 of each output is for `slots.begin`. The outputs need room for a whole number
 * of MAX_LANES. Thread-safe. */
void wells_velocities(const matter *matter, slot_range slots, float *v_ring, float *v_tube,
                      const workers *workers);

/* Lists with an item for each slot, for use within one phase of a tick. */
static inline slot_scratch wells_scratch(const matter *matter)
{
    return matter->wells.scratch;
}

/* ---- Proto wells, which stand once MATTER_PROTO_WELL_STAGES are done ---- */

static inline uint32_t proto_well_count(const matter *matter)
{
    return matter->proto_well_count;
}

static inline place proto_well_place(const matter *matter, uint32_t index)
{
    ASSERT(index < matter->proto_well_count);
    return matter->proto_wells[index];
}

#endif
