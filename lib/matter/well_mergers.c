/* Finding the wells that have met, and merging them. */
#include "matter/well_mergers.h"

#include "core/math/exact.h"
#include "matter/clouds.h"

/* A well looks at this many others at most, so that a heap of them does not cost its square. */
enum { MOST_WELLS_SEEN = 256 };

typedef struct search {
    const matter *matter;
    uint32_t slot, seen;
    uint32_t partner;
    double nearest_squared;
} search;

static void look_for_partner(void *context, slot_range slots)
{
    search *search = context;
    const matter *matter = search->matter;
    const skin *skin = &matter->settings.skin;
    const place at = well_place(matter, search->slot);
    /* Each pair is found from its earlier slot. */
    for (uint32_t slot = max_u32(slots.begin, search->slot + 1); slot < slots.end; slot++) {
        if (search->seen++ >= MOST_WELLS_SEEN) return;
        const place other = well_place(matter, slot);
        const double up = angle_between(at.tube, other.tube) * TWO_PI * skin->tube_radius;
        if (up * up >= search->nearest_squared || well_member(matter, slot) == VACANT) continue;
        const double round = skin_offset(skin, at, other).ring;
        if (round * round + up * up >= search->nearest_squared) continue;
        search->nearest_squared = round * round + up * up;
        search->partner = slot;
    }
}

/* Lists a band's pairs in the scratch from its first slot on, and ends a short list with VACANT. */
static void pair_band(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const matter *matter = context;
    const slot_scratch pairs = wells_scratch(matter);
    const slot_range slots = wells_in_band(matter, band);
    const double radius = matter->settings.well_merger_radius;
    uint32_t end = slots.begin;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (well_member(matter, slot) == VACANT) continue;
        search search = {matter, slot, .partner = VACANT, .nearest_squared = radius * radius};
        wells_visit_near(matter, well_place(matter, slot), radius, look_for_partner, &search);
        pairs.slots[end] = slot;
        pairs.targets[end] = search.partner;
        pairs.values[slot] = 0;
        end += search.partner != VACANT;
    }
    if (end < slots.end) pairs.slots[end] = VACANT;
}

static bool outranks(const matter *matter, uint32_t slot, uint32_t other)
{
    const well_record *one = well_record_in(matter, slot), *two = well_record_in(matter, other);
    if (one->awake != two->awake) return one->awake;
    if (one->mass + one->store != two->mass + two->store)
        return one->mass + one->store > two->mass + two->store;
    return well_member(matter, slot) < well_member(matter, other);
}

static void merge_two(matter *matter, uint32_t absorbed, uint32_t kept, events *events)
{
    const motion_view at = wells_motion(matter);
    well_record *from = well_edit(matter, absorbed), *into = well_edit(matter, kept);
    const double mass = from->mass + from->store;
    const double share = mass > 0 ? mass / (mass + into->mass + into->store) : 0;

    at.p_ring[kept] = (float)(at.p_ring[kept] * (1 - share) + at.p_ring[absorbed] * share);
    at.p_tube[kept] = (float)(at.p_tube[kept] * (1 - share) + at.p_tube[absorbed] * share);
    into->mass += from->mass;
    into->store += from->store;
    into->feeding |= from->feeding;
    *from = (well_record){0};
    matter_refresh_well(matter, kept);

    matter->totals.well_mergers++;
    events_report(events, well_place(matter, kept),
                  (bpt_event){.kind = BPT_EVENT_WELL_MERGER,
                              .id = well_id(matter, absorbed),
                              .other = well_id(matter, kept),
                              .mass = at.mass[kept],
                              .count = 1});
    well_remove(matter, absorbed);
}

void wells_merge(matter *matter, merger_watcher watcher, const workers *workers, events *events)
{
    if (wells_count(matter).living < 2) return;
    workers_run(workers, clouds_side(matter), pair_band, matter);

    const slot_scratch pairs = wells_scratch(matter);
    float *has_merged = pairs.values;
    for (uint32_t band = 0; band < clouds_side(matter); band++) {
        const slot_range slots = wells_in_band(matter, band);
        for (uint32_t i = slots.begin; i < slots.end && pairs.slots[i] != VACANT; i++) {
            const uint32_t one = pairs.slots[i], other = pairs.targets[i];
            if (has_merged[one] != 0 || has_merged[other] != 0) continue;
            has_merged[one] = has_merged[other] = 1;
            const uint32_t kept = outranks(matter, one, other) ? one : other;
            watcher.see(watcher.context, one + other - kept, kept);
            merge_two(matter, one + other - kept, kept, events);
        }
    }
}
