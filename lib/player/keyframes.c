/* Snapshots of a run, spread as evenly as a budget of memory allows. */
#include "player/keyframes.h"

#include "core/assert.h"
#include "core/status.h"

#include <stdbool.h>

keyframe *keyframes_before(const keyframes *self, uint32_t tick)
{
    keyframe *found = NULL;
    for (keyframe *each = self->first; each && each->tick <= tick; each = each->next) found = each;
    return found;
}

static void drop(keyframes *self, keyframe **link)
{
    keyframe *gone = *link;
    *link = gone->next;
    self->count--;
    self->bytes -= sizeof *gone + gone->size;
    bpt_workers_release(self->memory, gone);
}

void keyframes_drop_after(keyframes *self, uint32_t tick)
{
    keyframe *last = keyframes_before(self, tick);
    ASSERT(last);
    while (last->next) drop(self, &last->next);
}

void keyframes_clear(keyframes *self)
{
    while (self->first) drop(self, &self->first);
    ASSERT(self->count == 0 && self->bytes == 0);
}

bpt_status keyframes_keep(keyframes *self, const bpt_universe *universe, uint32_t commands)
{
    const size_t size = bpt_universe_snapshot_size(universe);
    void *block;
    TRY(bpt_workers_allocate(self->memory, (uint64_t)sizeof(keyframe) + size, "a keyframe",
                             &block));
    keyframe *kept = block;
    const bpt_status status = bpt_universe_snapshot(universe, kept->snapshot, size);
    if (status != BPT_OK) {
        bpt_workers_release(self->memory, block);
        return status;
    }
    kept->tick = bpt_universe_tick(universe);
    kept->commands = commands;
    kept->size = size;

    keyframe *before = keyframes_before(self, kept->tick);
    ASSERT(!before || before->tick < kept->tick);
    keyframe **link = before ? &before->next : &self->first;
    kept->next = *link;
    *link = kept;
    self->count++;
    self->bytes += sizeof *kept + size;
    return BPT_OK;
}

/* Lets go of the keyframe whose loss opens the narrowest gap, if that is no wider than `gap`. */
static bool thin_out(keyframes *self, uint32_t gap)
{
    keyframe **cheapest = NULL;
    for (keyframe *each = self->first; each->next && each->next->next; each = each->next) {
        const uint32_t opened = each->next->next->tick - each->tick;
        if (opened > gap || (cheapest && opened == gap)) continue;
        gap = opened;
        cheapest = &each->next;
    }
    if (cheapest) drop(self, cheapest);
    return cheapest != NULL;
}

void keyframes_offer(keyframes *self, const bpt_universe *universe, uint32_t commands)
{
    const uint32_t tick = bpt_universe_tick(universe);
    const uint32_t gap = tick - keyframes_before(self, tick)->tick;
    if (gap == 0 || gap % KEYFRAME_SPACING != 0) return;

    const uint64_t bytes = (uint64_t)sizeof(keyframe) + bpt_universe_snapshot_size(universe);
    if (sizeof(keyframe) + self->first->size + bytes > self->budget) return;
    while (self->bytes + bytes > self->budget)
        if (!thin_out(self, gap)) return;
    /* A keyframe that cannot be had only makes a seek slower. */
    (void)keyframes_keep(self, universe, commands);
}

void keyframes_prepend(keyframes *self, keyframes *start)
{
    ASSERT(start->count == 1 && !keyframes_before(self, start->first->tick));
    start->first->next = self->first;
    self->first = start->first;
    self->count++;
    self->bytes += start->bytes;
    *start = (keyframes){.memory = start->memory};
    while (self->first->next && self->bytes > self->budget)
        if (!thin_out(self, UINT32_MAX)) drop(self, &self->first->next);
}
