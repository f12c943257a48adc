/* Matter's state: its parts, and what a snapshot of them must satisfy. */
#include "core/exact.h"
#include "core/status.h"
#include "matter/matter.h"
#include "matter/mesh.h"

/* Far above anything that a run reaches, and low enough that no later sum or product overflows. */
static const float MOST_MASS = 1e24F, MOST_POTENTIAL = 1e30F, MOST_MOMENTUM = 1e12F;

#define WALK_SWARM(walk, prefix, swarm, grid)                                                      \
    do {                                                                                           \
        STATE_VALUE(walk, prefix ".count", (swarm).count);                                         \
        const uint32_t slots = (swarm).count.slots;                                                \
        STATE_ARRAY(walk, prefix ".ring", (swarm).at.ring, slots);                                 \
        STATE_ARRAY(walk, prefix ".tube", (swarm).at.tube, slots);                                 \
        STATE_ARRAY(walk, prefix ".p_ring", (swarm).at.p_ring, slots);                             \
        STATE_ARRAY(walk, prefix ".p_tube", (swarm).at.p_tube, slots);                             \
        STATE_ARRAY(walk, prefix ".mass", (swarm).at.mass, slots);                                 \
        STATE_ARRAY(walk, prefix ".gas", (swarm).at.gas, slots);                                   \
        STATE_ARRAY(walk, prefix ".hot_until", (swarm).at.hot_until, slots);                       \
        STATE_ARRAY(walk, prefix ".member", (swarm).at.member, slots);                             \
        STATE_ARRAY(walk, prefix ".slot_of", (swarm).slot_of, (swarm).count.members);              \
        STATE_ARRAY(walk, prefix ".clouds", (swarm).cloud_start, grid_start_count(&(grid)));       \
    } while (0)

void matter_walk(matter *matter, state_walk *walk)
{
    const cloud_grid grid = grid_of(&matter->settings);
    STATE_VALUE(walk, "totals", matter->totals);
    if (!matter->totals.condensed) return;
    WALK_SWARM(walk, "bodies", matter->bodies, grid);
    STATE_ARRAY(walk, "bodies.records", matter->body, matter->bodies.count.members);
    WALK_SWARM(walk, "wells", matter->wells, grid);
    STATE_ARRAY(walk, "wells.records", matter->well, matter->wells.count.members);
    STATE_ARRAY(walk, "potential", matter->potential, mesh_node_count(&grid.skin));
}

void matter_restored(matter *matter, const workers *workers)
{
    matter->stages_prepared = 0;
    matter->merged_count = 0;
    if (matter->totals.condensed) {
        mesh_factor(matter->mesh, 0, workers);
        mesh_differentiate(matter->mesh, workers);
    } else {
        matter->bodies.count = matter->wells.count = (swarm_counts){0};
        swarm_clear(&matter->bodies, &matter->grid);
        swarm_clear(&matter->wells, &matter->grid);
    }
}

/* False for NaN. */
static bool within(double value, double low, double high)
{
    return value >= low && value <= high;
}

/* `count` is a whole number of vectors, which lets the compiler use them. */
static bool all_below(const float *values, size_t count, float most)
{
    int32_t beyond[MAX_LANES] = {0}, any = 0;
    for (size_t i = 0; i < count; i += MAX_LANES)
        for (size_t lane = 0; lane < MAX_LANES; lane++)
            beyond[lane] |= !(__builtin_fabsf(values[i + lane]) <= most);
    for (size_t lane = 0; lane < MAX_LANES; lane++) any |= beyond[lane];
    return !any;
}

static bool totals_are_sound(const matter *view)
{
    const matter_totals *totals = &view->totals;
    const double most_kick = 1e6;
    return within(totals->initial, 0, MOST_MASS) && within(totals->added, 0, MOST_MASS) &&
           within(totals->radiated, 0, MOST_MASS) && within(totals->vacuum, 0, MOST_MASS) &&
           within(totals->scale, view->settings.birth_scale / 2, 2) &&
           within(totals->closing_kick, 0, most_kick) && totals->condensed <= 1;
}

/* Bands follow each other in whole vectors, with vacant slots between them and nothing after. */
static bool bands_are_sound(const swarm *swarm, const cloud_grid *grid)
{
    const uint32_t *start = swarm->cloud_start;
    uint32_t slot = 0;
    for (uint32_t band = 0; band < grid->side; band++, start += grid->side + 1) {
        if (start[0] != slot || start[grid->side] > swarm->count.slots) return false;
        for (uint32_t cloud = 0; cloud < grid->side; cloud++)
            if (start[cloud] > start[cloud + 1]) return false;
        for (slot = start[grid->side]; slot % MAX_LANES; slot++)
            if (swarm->at.member[slot] != VACANT) return false;
    }
    return slot == swarm->count.slots;
}

static uint32_t count_occupied(const uint32_t *links, uint32_t count)
{
    uint32_t occupied = 0;
    for (uint32_t i = 0; i < count; i++) occupied += links[i] != VACANT;
    return occupied;
}

/* Momenta are in range, and a vacant slot is empty. */
static bool slots_are_sound(const void *context, size_t begin, size_t end)
{
    const swarm_columns *at = &((const swarm *)context)->at;
    int32_t haunted[MAX_LANES] = {0}, any = 0;
    for (size_t i = begin; i < end; i += MAX_LANES)
        for (size_t lane = 0; lane < MAX_LANES; lane++)
            haunted[lane] |= (at->member[i + lane] == VACANT) &
                             ((at->mass[i + lane] != 0) | (at->gas[i + lane] != 0));
    for (size_t lane = 0; lane < MAX_LANES; lane++) any |= haunted[lane];
    return !any && all_below(at->p_ring + begin, end - begin, MOST_MOMENTUM) &&
           all_below(at->p_tube + begin, end - begin, MOST_MOMENTUM);
}

/* With as many slots in use as there are living members, and each of those in its own slot, as
 * the records' checks find, every slot in use holds a living member. */
static bool swarm_is_sound(const swarm *swarm, const cloud_grid *grid, const workers *workers)
{
    const swarm_counts count = swarm->count;
    return count.slots % MAX_LANES == 0 &&
           count.slots <= (uint64_t)count.members + (uint64_t)grid->side * MAX_LANES &&
           (uint64_t)count.first_id + count.members < BPT_NO_ID && within(count.drift, 0, 1e18) &&
           bands_are_sound(swarm, grid) &&
           count_occupied(swarm->at.member, count.slots) == count.living &&
           count_occupied(swarm->slot_of, count.members) == count.living &&
           state_all_sound(workers, count.slots, slots_are_sound, swarm);
}

/* A member is gone, or its slot names it and holds its amounts. Which of the two cannot be
 * predicted, so one that is gone looks at slot 0 and ignores what it finds. */
static inline bool slot_agrees(const swarm *swarm, size_t member, float mass, float gas)
{
    const uint32_t claimed = swarm->slot_of[member];
    const int gone = claimed == VACANT;
    const uint32_t slot = claimed & (uint32_t)(gone - 1);
    if (slot >= swarm->count.slots) return gone;
    return gone | ((swarm->at.member[slot] == member) & (swarm->at.mass[slot] == mass) &
                   (swarm->at.gas[slot] == gas));
}

static bool bodies_are_sound(const void *context, size_t begin, size_t end)
{
    const matter *view = context;
    const swarm *bodies = &view->bodies;
    for (size_t member = begin; member < end; member++) {
        const body_record *body = &view->body[member];
        if (member + CHECK_LOOKAHEAD < end) {
            const uint32_t slot =
                fewer(bodies->slot_of[member + CHECK_LOOKAHEAD], bodies->count.slots);
            __builtin_prefetch(bodies->at.member + slot);
            __builtin_prefetch(bodies->at.mass + slot);
            __builtin_prefetch(bodies->at.gas + slot);
        }
        if (!within(body->gas, 0, MOST_MASS) || !within(body->locked, 0, MOST_MASS) ||
            !within(body->metals, 0, 1) || !within(body->spin, -FLT_MAX, FLT_MAX) ||
            !within(body->settled_mass, 0, MOST_MASS) ||
            !slot_agrees(bodies, member, (float)(body->gas + body->locked), (float)body->gas))
            return false;
    }
    return true;
}

static bool wells_are_sound(const void *context, size_t begin, size_t end)
{
    const matter *view = context;
    for (size_t member = begin; member < end; member++) {
        const well_record *well = &view->well[member];
        if (!within(well->mass, 0, MOST_MASS) || !within(well->store, 0, MOST_MASS) ||
            !within(well->eddington, 0, 1) || well->awake > 1 || well->feeding > 1 ||
            !slot_agrees(&view->wells, member, (float)(well->mass + well->store), 0))
            return false;
    }
    return true;
}

static bool nodes_are_sound(const void *potential, size_t begin, size_t end)
{
    return all_below((const float *)potential + begin, end - begin, MOST_POTENTIAL);
}

bpt_status matter_check(const matter *view, const workers *workers)
{
    const cloud_grid grid = grid_of(&view->settings);
    if (!totals_are_sound(view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's totals of matter are out of range");
    if (!view->totals.condensed) return BPT_OK;
    if (!swarm_is_sound(&view->bodies, &grid, workers) ||
        !state_all_sound(workers, view->bodies.count.members, bodies_are_sound, view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's bodies do not hold together");
    if (!swarm_is_sound(&view->wells, &grid, workers) ||
        !state_all_sound(workers, view->wells.count.members, wells_are_sound, view))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's wells do not hold together");
    if (!state_all_sound(workers, mesh_node_count(&grid.skin), nodes_are_sound, view->potential))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's potential is out of range");
    return BPT_OK;
}
