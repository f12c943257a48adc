/* Finding a target in a moment. */
#include "scene/pick/target.h"

#include "core/arguments.h"

#include <math.h>

/* What a camera frames round each. */
static const double PLACE_RADIUS_CELLS = 24, BODY_RADIUS_CELLS = 6, WELL_RADIUS_CELLS = 3;

bpt_status target_check(const bpt_target *target)
{
    REQUIRE(target);
    if (target->kind >= BPT_TARGET_KIND_COUNT)
        return FAIL(BPT_ERROR_ARGUMENT, "target.kind is %u, which is no bpt_target_kind",
                    target->kind);
    if (!isfinite(target->ring) || !isfinite(target->tube))
        return FAIL(BPT_ERROR_ARGUMENT, "the target's place (%g, %g) is not finite", target->ring,
                    target->tube);
    return BPT_OK;
}

static sighting on_the_skin(const moment *moment, bpt_target target, double radius_cells)
{
    return (sighting){.named = target,
                      .id = target.id,
                      .at = {target.ring, target.tube, 0},
                      .normal =
                          placement_axes_at(&moment->placement, target.ring, target.tube).normal,
                      .radius = radius_cells * moment->cell};
}

sighting target_place(const moment *moment, const bpt_target *target)
{
    bpt_target place = *target;
    if (!(place.ring >= 0 && place.ring <= 1)) place.ring = wrapped_turns(place.ring);
    if (!(place.tube >= 0 && place.tube <= 1)) place.tube = wrapped_turns(place.tube);
    return on_the_skin(moment, place, PLACE_RADIUS_CELLS);
}

static sighting gliding(const moment *moment, bpt_target target, motion motion, double radius_cells)
{
    const place at = moment_place(moment, motion);
    target.ring = angle_turns(at.ring);
    target.tube = angle_turns(at.tube);
    return on_the_skin(moment, target, radius_cells);
}

static bpt_status find_body(const moment *moment, bpt_target target, sighting *found)
{
    const capture *capture = moment->capture;
    for (uint32_t slot = 0; slot < capture->count.slots && target.id != BPT_NO_ID; slot++)
        if (capture->at.makeups[slot].id == target.id) {
            *found = gliding(moment, target, capture->at.motions[slot], BODY_RADIUS_CELLS);
            return BPT_OK;
        }
    return FAIL(BPT_ERROR_NOT_FOUND, "there is no body %u at tick %u", target.id,
                capture->stats.tick);
}

static bpt_status find_well(const moment *moment, bpt_target target, sighting *found)
{
    const capture *capture = moment->capture;
    const drawn_well *best = NULL;
    for (const drawn_well *well = capture->at.wells;
         well < capture->at.wells + capture->count.wells; well++)
        if (well->awake &&
            (target.id == BPT_NO_ID ? !best || well->mass > best->mass : well->id == target.id))
            best = well;
    if (!best)
        return FAIL(BPT_ERROR_NOT_FOUND, "there is no such well or galaxy at tick %u",
                    capture->stats.tick);
    target.id = best->id;
    *found = gliding(moment, target, best->motion, WELL_RADIUS_CELLS);
    return BPT_OK;
}

bpt_status target_find(const moment *moment, const bpt_target *target, sighting *found)
{
    if (target->kind == BPT_TARGET_BODY) return find_body(moment, *target, found);
    if (target->kind == BPT_TARGET_STAR)
        return FAIL(BPT_ERROR_NOT_FOUND, "no star is resolved in this scene");
    if (target_moves(target)) return find_well(moment, *target, found);
    *found = target_place(moment, target);
    return BPT_OK;
}
