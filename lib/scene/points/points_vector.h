/* Placing points in the scene and writing them out, a vector at a time. */
#ifndef BPT_SCENE_POINTS_POINTS_VECTOR_H
#define BPT_SCENE_POINTS_POINTS_VECTOR_H

#include "scene/points/points.h"
#include "scene/vector_math.h"

typedef struct positions {
    floats x, y, z;
} positions;

/* A bpt_point and its bpt_point_source in each lane. */
typedef struct lane_points {
    positions at;
    floats size;
    floats colour[3];
    uints shape;
    uints id, index, kind;
    floats luminosity;
} lane_points;

INLINE positions positions_scaled(positions at, floats by)
{
    return (positions){at.x * by, at.y * by, at.z * by};
}

INLINE positions positions_from(vec3 origin, positions at)
{
    return (positions){at.x - (float)origin.x, at.y - (float)origin.y, at.z - (float)origin.z};
}

/* A placement with its scale multiplied in. */
typedef struct placement_floats {
    bool flat;
    float scale, square_side, ring_radius, tube_radius;
} placement_floats;

INLINE placement_floats placement_floats_of(const placement *placement)
{
    return (placement_floats){placement->flat, (float)placement->scale,
                              (float)(SQUARE_SIDE * placement->scale),
                              (float)(placement->ring_radius * placement->scale),
                              (float)(placement->tube_radius * placement->scale)};
}

/* As placement_position(). */
INLINE positions placement_positions(placement_floats placement, uints ring, uints tube,
                                     floats height)
{
    if (placement.flat)
        return (positions){(shares_of(ring) - 0.5F) * placement.square_side,
                           height * placement.scale,
                           (shares_of(tube) - 0.5F) * placement.square_side};
    const phasors round_ring = phasors_of(ring), round_tube = phasors_of(tube);
    const floats girth = placement.tube_radius + height * placement.scale;
    const floats axis = placement.ring_radius + girth * round_tube.cosine;
    return (positions){axis * round_ring.sine, -girth * round_tube.sine, axis * round_ring.cosine};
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
                  (floats[]){{0}, {0}, (floats)(BPT_NO_ID + (uints){0}), {0}});
}

/* Appends the first `count` lanes, or as many of them as fit. */
INLINE void put_points(point_sink *sink, const lane_points *points, uint32_t count)
{
    const uint32_t first = sink->count;
    sink->count += count;
    if (first >= sink->capacity) return;
    const uint32_t fitting = min_u32(count, sink->capacity - first);
    if (fitting == LANES && (!sink->sources || sink->source_size == sizeof *sink->sources)) {
        store_points(&sink->points[first], sink->sources ? &sink->sources[first] : NULL, points);
        return;
    }
    bpt_point all_points[LANES];
    bpt_point_source all_sources[LANES] = {0};
    store_points(all_points, all_sources, points);
    memcpy(&sink->points[first], all_points, fitting * sizeof *all_points);
    for (uint32_t i = 0; sink->sources && i < fitting; i++)
        RECORD_PUT(sink->sources, sink->source_size, first + i, &all_sources[i]);
}

#endif
