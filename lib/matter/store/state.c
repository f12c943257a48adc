/* Matter's state: its parts, and what a snapshot of them must satisfy. */
#include "core/math/exact.h"
#include "core/status.h"
#include "matter/gravity/mesh.h"
#include "matter/store/check.h"

static const state_field TOTALS_FIELDS[] = {
    FIELD(matter_totals, initial),  FIELD(matter_totals, added),
    FIELD(matter_totals, radiated), FIELD(matter_totals, vacuum),
    FIELD(matter_totals, scale),    FIELD(matter_totals, closing_kick),
    FIELD(matter_totals, mergers),  FIELD(matter_totals, well_mergers),
    FIELD(matter_totals, strays),   FIELD(matter_totals, condensed),
};

static const state_field COUNTS_FIELDS[] = {
    FIELD(particle_counts, slots),   FIELD(particle_counts, living),
    FIELD(particle_counts, members), FIELD(particle_counts, first_id),
    FIELD(particle_counts, drift),
};

static const state_field BODY_FIELDS[] = {
    FIELD(body_record, gas),      FIELD(body_record, locked),     FIELD(body_record, metals),
    FIELD(body_record, spin),     FIELD(body_record, slide.ring), FIELD(body_record, slide.tube),
    FIELD(body_record, reserved), FIELD(body_record, colour),
};

static const state_field WELL_FIELDS[] = {
    FIELD(well_record, mass),  FIELD(well_record, store),   FIELD(well_record, eddington),
    FIELD(well_record, awake), FIELD(well_record, feeding),
};

#define WALK_PARTICLES(walk, prefix, particles, grid)                                              \
    do {                                                                                           \
        STATE_RECORD(walk, prefix ".count", (particles).count, COUNTS_FIELDS);                     \
        const uint32_t slots = (particles).count.slots;                                            \
        STATE_ARRAY(walk, prefix ".ring", (particles).at.ring, slots);                             \
        STATE_ARRAY(walk, prefix ".tube", (particles).at.tube, slots);                             \
        STATE_ARRAY(walk, prefix ".p_ring", (particles).at.p_ring, slots);                         \
        STATE_ARRAY(walk, prefix ".p_tube", (particles).at.p_tube, slots);                         \
        STATE_ARRAY(walk, prefix ".mass", (particles).at.mass, slots);                             \
        STATE_ARRAY(walk, prefix ".gas", (particles).at.gas, slots);                               \
        STATE_ARRAY(walk, prefix ".hot_until", (particles).at.hot_until, slots);                   \
        STATE_ARRAY(walk, prefix ".member", (particles).at.member, slots);                         \
        STATE_ARRAY(walk, prefix ".slot_of", (particles).slot_of, (particles).count.members);      \
        STATE_ARRAY(walk, prefix ".clouds", (particles).cloud_start, grid_start_count(&(grid)));   \
    } while (0)

void matter_walk(matter *matter, state_walk *walk)
{
    const cloud_grid grid = cloud_grid_of(&matter->settings);
    STATE_RECORD(walk, "totals", matter->totals, TOTALS_FIELDS);
    if (!matter->totals.condensed) return;
    WALK_PARTICLES(walk, "bodies", matter->bodies, grid);
    STATE_RECORDS(walk, "bodies.records", matter->body, matter->bodies.count.members, BODY_FIELDS);
    WALK_PARTICLES(walk, "wells", matter->wells, grid);
    STATE_RECORDS(walk, "wells.records", matter->well, matter->wells.count.members, WELL_FIELDS);
    STATE_ARRAY(walk, "potential", matter->potential, mesh_node_count(&grid.skin));
}

void matter_restored(matter *matter, const workers *workers)
{
    matter->stages_prepared = 0;
    matter->merged_count = 0;
    if (matter->totals.condensed) {
        mesh_factor(matter->mesh, 0, workers);
        mesh_wrap_potential(matter->mesh);
    } else {
        matter->bodies.count = matter->wells.count = (particle_counts){0};
        particles_clear(&matter->bodies, &matter->grid);
        particles_clear(&matter->wells, &matter->grid);
    }
}

static bool totals_are_sound(const matter *view)
{
    const matter_totals *totals = &view->totals;
    const double most_kick = 1e6;
    return is_within(totals->initial, 0, MOST_MASS) &&
           is_within(totals->added, -totals->initial, MOST_MASS) &&
           is_within(totals->radiated, 0, MOST_MASS) && is_within(totals->vacuum, 0, MOST_MASS) &&
           is_within(totals->scale, view->settings.birth_scale / 2, 2) &&
           is_within(totals->closing_kick, 0, most_kick) && totals->condensed <= 1;
}

/* Bands follow each other in whole vectors, with vacant slots between them and nothing after. */
static bool bands_are_sound(const particles *particles, const cloud_grid *grid)
{
    const uint32_t *start = particles->cloud_start;
    uint32_t slot = 0;
    for (uint32_t band = 0; band < grid->side; band++, start += grid->side + 1) {
        if (start[0] != slot || start[grid->side] > particles->count.slots) return false;
        for (uint32_t cloud = 0; cloud < grid->side; cloud++)
            if (start[cloud] > start[cloud + 1]) return false;
        for (slot = start[grid->side]; slot % MAX_LANES; slot++)
            if (particles->at.member[slot] != VACANT) return false;
    }
    return slot == particles->count.slots;
}

/* With as many slots in use as members that claim one, and each slot's member claiming it, as the
 * records' checks find, slots and living members are one to one. */
static bool particles_is_sound(const particles *particles, const cloud_grid *grid,
                               const workers *workers)
{
    const particle_counts count = particles->count;
    return count.slots % MAX_LANES == 0 && count.members < MOST_MEMBERS &&
           count.slots <= (uint64_t)count.members + (uint64_t)grid->side * MAX_LANES &&
           (uint64_t)count.first_id + count.members < BPT_NO_ID &&
           is_within(count.drift, 0, 1e18) && bands_are_sound(particles, grid) &&
           RUN_KERNEL(workers, count_occupied, particles->at.member, count.slots) == count.living &&
           RUN_KERNEL(workers, count_occupied, particles->slot_of, count.members) == count.living &&
           state_all_sound(workers, count.slots, CHOOSE_KERNEL(workers, slots_are_sound),
                           particles);
}

static bool wells_are_sound(const void *context, size_t begin, size_t end)
{
    const matter *view = context;
    const particles *wells = &view->wells;
    for (size_t slot = begin; slot < end; slot++) {
        const uint32_t member = wells->at.member[slot];
        if (member == VACANT) continue;
        const well_record *well = &view->well[member];
        if (!is_within(well->mass, 0, MOST_MASS) || !is_within(well->store, 0, MOST_MASS) ||
            !is_within(well->eddington, 0, 1) || well->awake > 1 || well->feeding > 1 ||
            wells->slot_of[member] != slot || wells->at.gas[slot] != 0 ||
            wells->at.mass[slot] != (float)(well->mass + well->store))
            return false;
    }
    return true;
}

bpt_status matter_check(const matter *view, const workers *workers)
{
    const cloud_grid grid = cloud_grid_of(&view->settings);
    if (!totals_are_sound(view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's totals of matter are out of range");
    if (view->proto_well_count > view->settings.well_sites)
        return FAIL(BPT_ERROR_SNAPSHOT, "there are more proto wells than the config has sites");
    if (!view->totals.condensed) return BPT_OK;
    if (!particles_is_sound(&view->bodies, &grid, workers) ||
        !state_all_sound(workers, view->bodies.count.members,
                         CHOOSE_KERNEL(workers, bodies_are_sound), view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's bodies do not hold together");
    if (!particles_is_sound(&view->wells, &grid, workers) ||
        !state_all_sound(workers, view->wells.count.slots, wells_are_sound, view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's wells do not hold together");
    if (!state_all_sound(workers, mesh_node_count(&grid.skin),
                         CHOOSE_KERNEL(workers, potential_is_sound), view->potential))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's potential is out of range");
    return BPT_OK;
}
