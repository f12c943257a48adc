/* A galaxy goes with its well, or spirals into its heir. */
#include "scene/galaxies/model/pose.h"

#include "scene/galaxies/model/clocks.h"
#include "scene/galaxies/model/shape.h"

/* In lives. */
static const double TURN_TIME = 0.2;
/* In turns: how far a disk may lean from the skin, and how far round a partner falls. */
static const double MOST_TILT = 0.18, INFALL_TURNS = 0.9;

offset infall_offset(const galaxy *record, double progress)
{
    const galaxy_end *end = &record->end;
    const double sense = end->offset_ring * end->v_tube < end->offset_tube * end->v_ring ? -1 : 1;
    const double turns = sense * INFALL_TURNS * progress * (0.5 + 0.5 * progress);
    /* It swings out once, as after a first pass. */
    const double left = 1 - progress, scale = (1 + 3.5 * progress) * left * left;
    const double cosine = scale * exact_cos(turns), sine = scale * exact_sin(turns);
    return (offset){end->offset_ring * cosine - end->offset_tube * sine,
                    end->offset_ring * sine + end->offset_tube * cosine};
}

/* An infalling galaxy is placed from its heir, which may be falling into another. */
place galaxy_place_at(const galaxy_catalog *catalog, const moment *moment, uint32_t member)
{
    offset from_heir = {0, 0};
    const galaxy *record = catalog_record(catalog, member);
    for (; record->end.into != NO_GALAXY; record = catalog_record(catalog, member)) {
        const offset step = infall_offset(record, infall_progress(record, moment));
        from_heir = (offset){from_heir.ring + step.ring, from_heir.tube + step.tube};
        member = record->end.into;
    }
    const place heir = moment_place(moment, catalog->entries[member].motion);
    if (from_heir.ring == 0 && from_heir.tube == 0) return heir;
    return skin_shift(&moment->capture->skin, heir, from_heir);
}

/* Turns two unit vectors in their plane, from the first toward the second. */
static void turn(vec3 *first, vec3 *second, double turns)
{
    const double cosine = exact_cos(turns), sine = exact_sin(turns);
    const vec3 turned = vec3_step(vec3_scaled(*first, cosine), *second, sine);
    *second = vec3_step(vec3_scaled(*second, cosine), *first, -sine);
    *first = turned;
}

galaxy_pose galaxy_pose_at(const moment *moment, place at, placement_axes skin, random_key key,
                           double spin)
{
    galaxy_pose pose = {.centre = placement_locate(&moment->placement, at),
                        .axes = {skin.ring, skin.tube, skin.normal}};
    turn(&pose.axes[0], &pose.axes[1], random_unit(key, DRAW_NODE));
    turn(&pose.axes[1], &pose.axes[2], MOST_TILT * random_unit(key, DRAW_TILT));
    if (spin < 0) pose.axes[1] = vec3_scaled(pose.axes[1], -1);
    turn(&pose.axes[0], &pose.axes[1], random_unit(key, DRAW_PHASE) + moment->life / TURN_TIME);
    return pose;
}
