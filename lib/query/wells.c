/* Reading wells. */
#include "core/math/float_mode.h"
#include "query/reading.h"

static size_t read_proto_wells(const bpt_universe *u, bpt_well *wells, size_t capacity,
                               size_t well_size)
{
    const uint32_t count = universe_proto_wells(u);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        const bpt_well well = {.id = i,
                               .ring = angle_turns(proto_well_place(&u->matter, i).ring),
                               .tube = angle_turns(proto_well_place(&u->matter, i).tube),
                               .mass = u->matter.settings.site_mass};
        RECORD_PUT(wells, well_size, i, &well);
    }
    return count;
}

static bpt_well describe_well(const matter *matter, uint32_t slot, float v_ring, float v_tube)
{
    const well_record *record = well_record_in(matter, slot);
    const place at = well_place(matter, slot);
    return (bpt_well){.id = well_id(matter, slot),
                      .awake = record->awake,
                      .ring = angle_turns(at.ring),
                      .tube = angle_turns(at.tube),
                      .v_ring = v_ring,
                      .v_tube = v_tube,
                      .mass = record->mass,
                      .store = record->store,
                      .eddington = record->eddington};
}

size_t bpt_universe_wells_sized(const bpt_universe *universe, bpt_well *wells, size_t capacity,
                                size_t well_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const matter *held = &universe->matter;
    if (!held->totals.condensed) return read_proto_wells(universe, wells, capacity, well_size);
    const slot_range slots = {0, capacity > 0 ? wells_count(held).slots : 0};
    size_t written = 0;
    FOR_EACH_BLOCK (block, slots) {
        float v_ring[READ_BLOCK];
        float v_tube[READ_BLOCK];
        wells_velocities(held, block, v_ring, v_tube, &universe->workers);
        for (uint32_t slot = block.begin; slot < block.end && written < capacity; slot++)
            if (well_member(held, slot) != VACANT) {
                const bpt_well well = describe_well(held, slot, v_ring[slot - block.begin],
                                                    v_tube[slot - block.begin]);
                RECORD_PUT(wells, well_size, written++, &well);
            }
    }
    return wells_count(held).living;
}
