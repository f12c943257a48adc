/* The brightest mergers and stellar deaths of each recent tick. */
#include "step/flashes.h"

#include "core/math/exact.h"
#include "core/status.h"

#include <string.h>

void flashes_begin_tick(flash_history *history, uint32_t tick)
{
    memset(history->batches[tick % FLASH_TICKS], 0, sizeof *history->batches);
}

static flash_kind kind_of(uint32_t event_kind)
{
    switch (event_kind) {
    case BPT_EVENT_MERGER: return FLASH_MERGER;
    case BPT_EVENT_SUPERNOVA: return FLASH_SUPERNOVA;
    case BPT_EVENT_PLANETARY_NEBULA: return FLASH_NEBULA;
    default: return FLASH_KINDS;
    }
}

/* A batch runs from the brightest down, so one comparison turns most events away. */
void flashes_note(flash_history *history, const bpt_event *event)
{
    const flash_kind kind = kind_of(event->kind);
    if (kind == FLASH_KINDS) return;
    const bool merged = kind == FLASH_MERGER;
    const float strength = merged ? event->mass : event->mass * (float)event->count;
    flash_batch *batch = &history->batches[event->tick % FLASH_TICKS][kind];
    if (batch->count < FLASHES_A_TICK)
        batch->count++;
    else if (strength <= batch->flashes[FLASHES_A_TICK - 1].strength)
        return;
    uint32_t rank = batch->count - 1;
    for (; rank > 0 && batch->flashes[rank - 1].strength < strength; rank--)
        batch->flashes[rank] = batch->flashes[rank - 1];
    batch->flashes[rank] = (flash){.at = {angle_of(event->ring), angle_of(event->tube)},
                                   .body = merged ? event->other : event->id,
                                   .strength = strength};
}

void flashes_walk(flash_history *history, state_walk *walk)
{
    static const state_field FIELDS[] = {
        FIELD(flash_batch, count),
        FIELD_OF_EACH(flash_batch, flashes, at.ring),
        FIELD_OF_EACH(flash_batch, flashes, at.tube),
        FIELD_OF_EACH(flash_batch, flashes, body),
        FIELD_OF_EACH(flash_batch, flashes, strength),
    };
    walk->value(walk, "flashes", LAYOUT_OF(flash_batch, FIELDS), history->batches,
                sizeof history->batches / sizeof(flash_batch));
}

static bool batch_is_sound(const flash_batch *batch)
{
    if (batch->count > FLASHES_A_TICK) return false;
    for (uint32_t i = 0; i < batch->count; i++)
        if (!(batch->flashes[i].strength >= 0 && batch->flashes[i].strength <= FLT_MAX))
            return false;
    return true;
}

bpt_status flashes_check(const flash_history *history)
{
    for (uint32_t tick = 0; tick < FLASH_TICKS; tick++)
        for (uint32_t kind = 0; kind < FLASH_KINDS; kind++)
            if (!batch_is_sound(&history->batches[tick][kind]))
                return FAIL(BPT_ERROR_SNAPSHOT, "the recent flashes are not valid");
    return BPT_OK;
}
