/* Finding the galaxies of places and of runs of slots. */
#include "galaxies/members.h"

#include "core/math/exact.h"

/* Places that lie further apart than this would each be held against many wells for nothing. */
static const double WIDEST_EXTENT_CELLS = 24;

uint32_t galaxy_at_place(const matter *matter, place at, const workers *workers)
{
    if (wells_count(matter).living == 0) return NO_GALAXY;
    const uint32_t ring[MAX_LANES] = {at.ring}, tube[MAX_LANES] = {at.tube};
    uint32_t found[MAX_LANES];
    RUN_KERNEL(workers, find_galaxies, matter, (place_list){ring, tube, 1}, at, 0, found);
    return found[0];
}

/* The middle of some angles, and in `*half_turns` half their spread. */
static uint32_t middle_of(const uint32_t *angles, uint32_t count, double *half_turns)
{
    int32_t least = 0, most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t from_first = (int32_t)(angles[i] - angles[0]);
        least = from_first < least ? from_first : least;
        most = from_first > most ? from_first : most;
    }
    *half_turns = ((double)most - least + 2) * 0x1p-33;
    return angles[0] + (uint32_t)(((int64_t)least + most) / 2);
}

/* Takes the places a compact run at a time. `found` needs room for MAX_LANES more. */
static void find_in_runs(const matter *matter, place_list list, uint32_t *found,
                         const workers *workers)
{
    const skin *skin = &matter->settings.skin;
    for (uint32_t first = 0, count = list.count; first < list.count;) {
        const place_list run = {list.ring + first, list.tube + first, count};
        double round, up;
        const place middle = {middle_of(run.ring, count, &round), middle_of(run.tube, count, &up)};
        const double extent =
            TWO_PI * max_f64(round * skin_axis_distance(skin, angle_turns(middle.tube)),
                             up * skin->tube_radius);
        if (extent > WIDEST_EXTENT_CELLS) {
            count /= 2;
            continue;
        }
        RUN_KERNEL(workers, find_galaxies, matter, run, middle, extent, found + first);
        first += count;
        count = min_u32(2 * count, list.count - first);
    }
}

static void find_block(const matter *matter, slot_range slots, uint32_t *found,
                       const workers *workers)
{
    enum { ROOM = MOST_PLACES_FOUND + MAX_LANES };
    const particle_view bodies = bodies_view(matter);
    uint32_t ring[ROOM] = {0}, tube[ROOM] = {0}, of_living[ROOM] = {0};
    uint32_t living = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        ring[living] = bodies.ring[slot];
        tube[living] = bodies.tube[slot];
        living += bodies.member[slot] != VACANT;
    }
    find_in_runs(matter, (place_list){ring, tube, living}, of_living, workers);
    const uint32_t *next = of_living;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const bool vacant = bodies.member[slot] == VACANT;
        *found++ = vacant ? NO_GALAXY : *next;
        next += !vacant;
    }
}

void galaxies_of_slots(const matter *matter, slot_range slots, uint32_t *found,
                       const workers *workers)
{
    for (uint32_t first = slots.begin; first < slots.end; first += MOST_PLACES_FOUND)
        find_block(matter, (slot_range){first, min_u32(first + MOST_PLACES_FOUND, slots.end)},
                   found + (first - slots.begin), workers);
}
