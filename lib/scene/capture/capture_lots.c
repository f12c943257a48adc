/* Two counting sorts: by brightness, and then by slot. */
#include "scene/capture/capture_lots.h"

#include "core/math/exact.h"
#include "stars/light.h"

#include <string.h>

enum { FETCH_AHEAD = 24 };

/* A float's top bits rise with its logarithm. These make 16 steps to an octave, from 2^24 Suns
 * down; lots within a step keep the order of their births. */
enum { DIMNESS_STEPS = 768 };

static uint32_t dimness_of(float luminosity)
{
    const uint32_t brightest = (127 + 24) << 4;
    uint32_t bits;
    memcpy(&bits, &luminosity, sizeof bits);
    return min_u32(brightest - min_u32(bits >> 19, brightest), DIMNESS_STEPS - 1);
}

/* Turns counts into where each run ends. */
static void accumulate(uint32_t *counts, uint32_t length)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < length; i++) counts[i] = end += counts[i];
}

/* Writes the lots that are not empty, in the order of their births, and counts them by dimness. */
static void describe_lots(const stars *stars, const matter *matter, drawn_lot *drawn,
                          uint32_t *by_dimness)
{
    const lot *lots = stars->lots;
    const uint32_t all = stars->totals.lots;
    for (uint32_t index = 0; index < all; index++) {
        const lot *lot = &lots[index];
        body_prefetch_slot(matter, lots[min_u32(index + FETCH_AHEAD, all - 1)].member);
        if (lot->count == 0) continue;
        const float luminosity = light_of_lot(stars, lot);
        by_dimness[dimness_of(luminosity)]++;
        *drawn++ = (drawn_lot){luminosity, lot->kind, lot->count, body_slot(matter, lot->member)};
    }
}

/* Both sorts fill their runs from the end, which leaves each count at its run's beginning. */
void lots_capture(capture *capture, const stars *stars, const matter *matter)
{
    const capture_arrays at = capture->at;
    const uint32_t count = capture->count.lots, slots = capture->count.slots;
    uint32_t by_dimness[DIMNESS_STEPS] = {0};
    describe_lots(stars, matter, at.lots, by_dimness);
    accumulate(by_dimness, DIMNESS_STEPS);

    memset(at.first_lot, 0, (slots + 1) * sizeof *at.first_lot);
    for (uint32_t i = count; i-- > 0;) {
        prefetch_item(at.first_lot, at.lots[i - min_u32(i, FETCH_AHEAD)].slot);
        at.first_lot[at.lots[i].slot]++;
        at.loose_lots[--by_dimness[dimness_of(at.lots[i].luminosity)]] = at.lots[i];
    }
    accumulate(at.first_lot, slots + 1);
    for (uint32_t i = count; i-- > 0;) {
        prefetch_item(at.first_lot, at.loose_lots[i - min_u32(i, 2 * FETCH_AHEAD)].slot);
        prefetch_item(at.lots, at.first_lot[at.loose_lots[i - min_u32(i, FETCH_AHEAD)].slot] - 1);
        at.lots[--at.first_lot[at.loose_lots[i].slot]] = at.loose_lots[i];
    }
    at.lots[count] = (drawn_lot){.kind = BPT_POINT_GAS};
}
