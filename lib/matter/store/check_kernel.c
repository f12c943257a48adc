/* The long checks of a snapshot's matter. */
#include "core/math/vector.h"
#include "matter/store/check.h"

bool KERNEL(potential_is_sound)(const void *potential, size_t begin, size_t end)
{
    ints sound = ~(ints){0};
    for (size_t i = begin; i < end; i += LANES)
        sound &= abs_floats(load_floats((const float *)potential + i)) <= MOST_POTENTIAL;
    return !any(~sound);
}

bool KERNEL(slots_are_sound)(const void *context, size_t begin, size_t end)
{
    const particles *particles = context;
    const particle_columns at = particles->at;
    ints sound = ~(ints){0};
    for (size_t slot = begin; slot < end; slot += LANES) {
        const uints member = load_uints(at.member + slot);
        const ints empty = (load_floats(at.mass + slot) == 0) & (load_floats(at.gas + slot) == 0);
        sound &= (abs_floats(load_floats(at.p_ring + slot)) <= MOST_MOMENTUM) &
                 (abs_floats(load_floats(at.p_tube + slot)) <= MOST_MOMENTUM) &
                 ((member < particles->count.members) | ((member == VACANT) & empty));
    }
    return !any(~sound);
}

uint32_t KERNEL(count_occupied)(const uint32_t *links, uint32_t count)
{
    uints occupied = {0};
    uint32_t i = 0, rest = 0;
    for (; count - i >= LANES; i += LANES) occupied -= (uints)(load_uints(links + i) < MERGED_INTO);
    for (; i < count; i++) rest += links[i] < MERGED_INTO;
    return sum_lanes(occupied) + rest;
}

/* By member, since neighbours at birth stay near each other in the columns, which are far smaller
 * than the records. The fields of a record are compared as two short vectors. The last two lanes
 * are no floats. */
bool KERNEL(bodies_are_sound)(const void *context, size_t begin, size_t end)
{
    enum { MEMBERS_A_BLOCK = 1024, LOOKAHEAD = 16 };
    typedef double amounts __attribute__((vector_size(16)));
    typedef int32_t verdicts __attribute__((vector_size(16)));
    const quad least_values = {0, -FLT_MAX, 0, 0}, most_values = {1, FLT_MAX, 0, 0};
    const matter *view = context;
    const particle_columns at = view->bodies.at;
    const uint32_t *slot_of = view->bodies.slot_of;
    verdicts amounts_sound = ~(verdicts){0}, values_sound = amounts_sound;

    for (size_t first = begin; first < end; first += MEMBERS_A_BLOCK) {
        /* Listed without a branch, since those that have merged come at random. */
        uint32_t living[MEMBERS_A_BLOCK] = {0}, count = 0;
        const size_t last = end - first < MEMBERS_A_BLOCK ? end : first + MEMBERS_A_BLOCK;
        for (size_t member = first; member < last; member++) {
            living[count] = (uint32_t)member;
            count += slot_of[member] < MERGED_INTO;
        }
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t slot = slot_of[living[i]];
            const uint32_t coming = slot_of[living[i + LOOKAHEAD < count ? i + LOOKAHEAD : i]];
            prefetch_item(at.member, coming);
            prefetch_item(at.gas, coming);
            prefetch_item(at.mass, coming);
            const body_record *body = &view->body[living[i]];
            const amounts held = {body->gas, body->locked};
            const quad values = load_quad(&body->metals);
            amounts_sound &= (verdicts)(held >= 0) & (verdicts)(held <= (double)MOST_MASS);
            values_sound &= (values >= least_values) & (values <= most_values);
            if (slot >= view->bodies.count.slots || at.member[slot] != living[i] ||
                at.gas[slot] != (float)body->gas ||
                at.mass[slot] != (float)(body->gas + body->locked))
                return false;
        }
    }
    return amounts_sound[0] && amounts_sound[2] && values_sound[0] && values_sound[1];
}
