/* Placing points in the scene and writing them out, a vector at a time. */
#ifndef BPT_SCENE_POINTS_POINTS_VECTOR_H
#define BPT_SCENE_POINTS_POINTS_VECTOR_H

#include "core/math/pack_vector.h"
#include "scene/math/vector_math.h"
#include "scene/moment.h"
#include "scene/points/sink.h"

/* ---- Positions ---- */

/* The layer of points at one moment. Lengths are in scene units. */
typedef struct layer_floats {
    bool flat;
    float square_side, ring_radius, girth; /* The girth is the lift alone on the flat skin. */
    float origin[3];
    float cell;
    skin_floats skin;
    float glide; /* The flips since the tick, over 2 pi. */
    float look_unit, look_unit_at_depth_1;
} layer_floats;

INLINE layer_floats layer_of(const moment *moment)
{
    const placement *placement = &moment->placement;
    const vec3 eye = moment->frustum.eye;
    return (layer_floats){placement->flat,
                          (float)(SQUARE_SIDE * placement->scale),
                          (float)(placement->ring_radius * placement->scale),
                          (float)((placement->tube_radius + placement->lift) * placement->scale),
                          {(float)eye.x, (float)eye.y, (float)eye.z},
                          (float)moment->cell,
                          skin_floats_of(&moment->capture->skin),
                          (float)(moment->glide_flips / TWO_PI),
                          (float)moment->look_unit,
                          (float)moment->look_unit_at_depth_1};
}

/* What multiplies a look's size. It shrinks near the camera, so that a star stays a sharp point. */
INLINE floats look_units(const layer_floats *layer, floats depth)
{
    if (layer->look_unit_at_depth_1 == 0) return splat(layer->look_unit);
    return min_floats(depth * layer->look_unit_at_depth_1, splat(layer->look_unit));
}

/* Places in the layer, relative to the frame's origin, and the unit vectors there. */
typedef struct skin_spots {
    triples at, ring, tube, normal;
} skin_spots;

/* As placement_locate() and placement_axes_at(). */
INLINE skin_spots skin_spots_at(const layer_floats *layer, uints ring, uints tube)
{
    const floats zero = splat(0), one = splat(1);
    const float *origin = layer->origin;
    if (layer->flat)
        return (skin_spots){{(shares_of(ring) - 0.5F) * layer->square_side - origin[0],
                             splat(layer->girth - origin[1]),
                             (shares_of(tube) - 0.5F) * layer->square_side - origin[2]},
                            {one, zero, zero},
                            {zero, zero, one},
                            {zero, one, zero}};
    const phasors round = phasors_of(ring), down = phasors_of(tube);
    const floats axis = layer->ring_radius + layer->girth * down.cosine;
    return (skin_spots){{axis * round.sine - origin[0], -layer->girth * down.sine - origin[1],
                         axis * round.cosine - origin[2]},
                        {round.cosine, zero, -round.sine},
                        {-down.sine * round.sine, -down.cosine, -down.sine * round.cosine},
                        {down.cosine * round.sine, -down.sine, down.cosine * round.cosine}};
}

/* Moves a vector of motions' places by two lengths, each times 2 pi `by` cells. */
INLINE void shift_motions(const layer_floats *layer, floats by_ring, floats by_tube, float by,
                          floats motion[4])
{
    const uints ring = (uints)motion[0], tube = (uints)motion[1];
    motion[0] = (floats)(ring + angles_of(by_ring * by / axis_distances(layer->skin, tube)));
    motion[1] = (floats)(tube + angles_of(by_tube * (by / layer->skin.tube_radius)));
}

/* As moment_place(). */
INLINE void glide_motions(const layer_floats *layer, floats motion[4])
{
    if (layer->glide != 0) shift_motions(layer, motion[2], motion[3], layer->glide, motion);
}

/* ---- Writing ---- */

/* A bpt_point and its bpt_point_source in each lane. */
typedef struct lane_points {
    triples at;
    floats size;
    floats colour[3];
    uints shape;
    uints id, index, kind, lot;
    floats luminosity;
} lane_points;

/* Of no body, well or lot, and as yet without light. */
INLINE lane_points plain_points(triples at, floats size, bpt_shape shape, uint32_t kind)
{
    const uints zero = {0};
    return (lane_points){.at = at,
                         .size = size,
                         .shape = (uint32_t)shape + zero,
                         .id = BPT_NO_ID + zero,
                         .kind = kind + zero,
                         .lot = BPT_NO_ID + zero};
}

INLINE void store_points(bpt_point *to, bpt_point_source *sources, const lane_points *points)
{
    const floats *colour = points->colour;
    store_records(&to->x, sizeof *to / 4,
                  (floats[]){points->at.x, points->at.y, points->at.z, points->size});
    store_records(&to->red, sizeof *to / 4,
                  (floats[]){colour[0], colour[1], colour[2], (floats)points->shape});
    if (!sources) return;
    store_records(&sources->id, sizeof *sources / 4,
                  (floats[]){(floats)points->id, (floats)points->index, (floats)points->kind,
                             points->luminosity});
    store_records(&sources->star, sizeof *sources / 4,
                  (floats[]){{0}, {0}, (floats)points->lot, {0}});
}

/* Appends the lanes of a mask. */
INLINE void put_points(point_sink *sink, const lane_points *points, ints shown)
{
    const uint32_t first = sink->count;
    if (!any(~shown) && first + LANES <= sink->capacity &&
        (!sink->sources || sink->source_size == sizeof *sink->sources)) {
        store_points(&sink->points[first], sink->sources ? &sink->sources[first] : NULL, points);
        sink->count += LANES;
    } else if (first >= sink->capacity || !any(shown)) {
        sink->count += count_lanes(shown);
    } else {
        bpt_point all_points[LANES];
        bpt_point_source all_sources[LANES];
        store_points(all_points, all_sources, points);
        FOR_EACH_LANE (lane, shown) sink_put(sink, all_points[lane], all_sources[lane]);
    }
}

/* Whether points need only be counted: there is no room for them, and none can be culled. */
INLINE bool sink_is_counting(const point_sink *sink, const moment *moment)
{
    return !moment->frustum.present && sink->count >= sink->capacity;
}

/* Counts a batch and returns true, if it is empty or that is all there is to do. */
INLINE bool sink_only_counts(point_sink *sink, const moment *moment, uint32_t count)
{
    if (count && !sink_is_counting(sink, moment)) return false;
    sink->count += count;
    return true;
}

/* Starts fetching the host's memory for a vector of points, `ahead` of those that are written. */
INLINE void sink_prefetch(const point_sink *sink, uint32_t ahead)
{
    if (sink->count >= sink->capacity) return;
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane += CACHE_LINE_BYTES / sizeof *sink->points)
        prefetch_item(sink->points, sink->count + ahead + lane);
}

#endif
