/* The epochs of a run. */
#include "nova/timeline.h"

#include "core/math/exact.h"

uint32_t timeline_milestone(timeline timeline, bpt_milestone milestone)
{
    const uint32_t final_well = PHYSICAL_NOVA_TICK + timeline.life_ticks;
    switch (milestone) {
    case BPT_MILESTONE_DATA_NOVA: return DATA_NOVA_TICK;
    case BPT_MILESTONE_PHYSICAL_NOVA: return PHYSICAL_NOVA_TICK;
    case BPT_MILESTONE_SPACETIME: return PHYSICAL_NOVA_TICK + timeline.life_ticks / 4;
    case BPT_MILESTONE_FINAL_WELL: return final_well;
    case BPT_MILESTONE_RETURNED: return final_well + RETURNING_TICKS;
    default: return final_well + RETURNING_TICKS + DECAY_STAGES * DECAY_STAGE_TICKS;
    }
}

bpt_epoch timeline_epoch(timeline timeline, uint32_t tick)
{
    const uint32_t returned = timeline_milestone(timeline, BPT_MILESTONE_RETURNED);
    if (tick < DATA_NOVA_TICK) return BPT_EPOCH_FILLING;
    if (tick < PHYSICAL_NOVA_TICK) return BPT_EPOCH_ROAMING;
    if (tick < timeline_milestone(timeline, BPT_MILESTONE_FINAL_WELL)) return BPT_EPOCH_EXPANDING;
    if (tick < returned) return BPT_EPOCH_RETURNING;
    if (tick == returned) return BPT_EPOCH_RETURNED;
    if (tick < timeline_milestone(timeline, BPT_MILESTONE_DISSIPATED)) return BPT_EPOCH_DECAYING;
    return BPT_EPOCH_DISSIPATED;
}

static uint32_t ticks_since(uint32_t start, uint32_t tick, uint32_t at_most)
{
    return min_u32(max_u32(tick, start) - start, at_most);
}

static double share_since(uint32_t start, uint32_t tick, uint32_t length)
{
    return (double)ticks_since(start, tick, length) / length;
}

double timeline_progress(timeline timeline, uint32_t tick)
{
    const uint32_t returned = timeline_milestone(timeline, BPT_MILESTONE_RETURNED);
    switch (timeline_epoch(timeline, tick)) {
    case BPT_EPOCH_FILLING: return share_since(0, tick, FILLING_TICKS);
    case BPT_EPOCH_ROAMING: return share_since(DATA_NOVA_TICK, tick, ROAMING_TICKS);
    case BPT_EPOCH_EXPANDING: return share_since(PHYSICAL_NOVA_TICK, tick, timeline.life_ticks);
    case BPT_EPOCH_RETURNING: return share_since(returned - RETURNING_TICKS, tick, RETURNING_TICKS);
    case BPT_EPOCH_DECAYING: return share_since(returned, tick, DECAY_STAGES * DECAY_STAGE_TICKS);
    default: return 1;
    }
}

uint32_t timeline_lived(timeline timeline, uint32_t tick)
{
    return ticks_since(PHYSICAL_NOVA_TICK, tick, timeline.life_ticks);
}

uint32_t timeline_decayed(timeline timeline, decay_stage stage, uint32_t tick)
{
    const uint32_t returned = timeline_milestone(timeline, BPT_MILESTONE_RETURNED);
    return ticks_since(returned + (uint32_t)stage * DECAY_STAGE_TICKS, tick, DECAY_STAGE_TICKS);
}
