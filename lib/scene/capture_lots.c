/* Three counting sorts: by part, then within a part by brightness and by slot. */
#include "scene/capture_lots.h"

#include "core/exact.h"
#include "stars/light.h"

#include <string.h>

enum { FETCH_AHEAD = 32 };

/* Turns counts into where each run begins. */
static void accumulate(uint32_t *counts, uint32_t length, uint32_t begin)
{
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t count = counts[i];
        counts[i] = begin;
        begin += count;
    }
}

void lots_deal(capture *capture, const stars *stars, const swarm *bodies)
{
    const capture_arrays at = capture->at;
    const uint32_t parts = capture_parts(capture->count.slots), all = stars->totals.lots;
    memset(at.part_ends, 0, parts * sizeof *at.part_ends);
    const lot *lots = stars->lots;
    const uint32_t *slot_of = bodies->slot_of;
    uint32_t count = 0;
    for (uint32_t index = 0; index < all; index++) {
        const lot *lot = &lots[index];
        fetch_item(slot_of, lots[fewer(index + FETCH_AHEAD, all - 1)].member);
        if (lot->count)
            at.loose_lots[count++] = (drawn_lot){light_of_lot(stars, lot), lot->kind, lot->count, slot_of[lot->member]};
    }
    for (uint32_t i = 0; i < count; i++) at.part_ends[at.loose_lots[i].slot / PART_SLOTS]++;
    accumulate(at.part_ends, parts, 0);
    for (uint32_t i = 0; i < count; i++)
        at.lots[at.part_ends[at.loose_lots[i].slot / PART_SLOTS]++] = at.loose_lots[i];
    at.lots[count] = (drawn_lot){.kind = BPT_POINT_GAS};
    at.first_lot[capture->count.slots] = count;
}

/* A float's top bits rise with its logarithm. These make 16 steps to an octave, from 2^24 Suns
 * down; lots within a step keep the order of their births. */
enum { DIMNESS_STEPS = 768 };

static uint32_t dimness_of(float luminosity)
{
    const uint32_t brightest = (127 + 24) << 4;
    uint32_t bits;
    memcpy(&bits, &luminosity, sizeof bits);
    return fewer(brightest - fewer(bits >> 19, brightest), DIMNESS_STEPS - 1);
}

void lots_order(capture *capture, uint32_t part)
{
    const capture_arrays at = capture->at;
    const uint32_t begin = part ? at.part_ends[part - 1] : 0, end = at.part_ends[part];
    const uint32_t slots = fewer(PART_SLOTS, capture->count.slots - part * PART_SLOTS);
    uint32_t by_dimness[DIMNESS_STEPS] = {0}, by_slot[PART_SLOTS] = {0};
    for (uint32_t i = begin; i < end; i++) {
        by_dimness[dimness_of(at.lots[i].luminosity)]++;
        by_slot[at.lots[i].slot % PART_SLOTS]++;
    }
    accumulate(by_dimness, DIMNESS_STEPS, begin);
    accumulate(by_slot, slots, begin);
    memcpy(&at.first_lot[part * PART_SLOTS], by_slot, slots * sizeof *by_slot);
    for (uint32_t i = begin; i < end; i++)
        at.loose_lots[by_dimness[dimness_of(at.lots[i].luminosity)]++] = at.lots[i];
    for (uint32_t i = begin; i < end; i++)
        at.lots[by_slot[at.loose_lots[i].slot % PART_SLOTS]++] = at.loose_lots[i];
}
