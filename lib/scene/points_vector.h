/* Placing points on the stage and writing them out, a vector at a time. */
#ifndef BPT_SCENE_POINTS_VECTOR_H
#define BPT_SCENE_POINTS_VECTOR_H

#include "scene/points.h"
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

/* As stage_position(). */
INLINE positions stage_positions(const stage *stage, uints ring, uints tube, floats height)
{
    const floats scale = splat((float)stage->scale);
    if (stage->flat)
        return positions_scaled((positions){(shares_of(ring) - 0.5F) * (float)SQUARE_SIDE, height,
                                            (shares_of(tube) - 0.5F) * (float)SQUARE_SIDE},
                                scale);
    const phasors round_ring = phasors_of(ring), round_tube = phasors_of(tube);
    const floats girth = (float)stage->tube_radius + height;
    const floats axis = (float)stage->ring_radius + girth * round_tube.cosine;
    return positions_scaled(
        (positions){axis * round_ring.sine, -girth * round_tube.sine, axis * round_ring.cosine},
        scale);
}

/* Writes four words to each of the first `count` records, which are `stride` words apart. */
INLINE void store_records(void *records, uint32_t stride, uint32_t count, const floats words[4])
{
    uint32_t at[LANES];
    if (count == LANES) {
        UNROLLED
        for (uint32_t lane = 0; lane < LANES; lane++) at[lane] = lane * stride;
        scatter_quads(records, at, words);
        return;
    }
    uint32_t columns[4][LANES];
    memcpy(columns, words, sizeof columns);
    for (uint32_t lane = 0; lane < count; lane++)
        for (uint32_t word = 0; word < 4; word++)
            memcpy((uint32_t *)records + lane * stride + word, &columns[word][lane], 4);
}

/* Appends the first `count` lanes, or as many of them as fit. */
INLINE void put_points(point_sink *sink, const lane_points *points, uint32_t count)
{
    const uint32_t first = sink->count, stride = sizeof(bpt_point) / 4;
    sink->count += count;
    if (first >= sink->capacity) return;
    const uint32_t fitting = fewer(count, sink->capacity - first);
    const floats *colour = points->colour;
    store_records(&sink->points[first].x, stride, fitting,
                  (floats[]){points->at.x, points->at.y, points->at.z, points->size});
    store_records(&sink->points[first].red, stride, fitting,
                  (floats[]){colour[0], colour[1], colour[2], (floats)points->shape});
    if (sink->sources)
        store_records(&sink->sources[first], sizeof(bpt_point_source) / 4, fitting,
                      (floats[]){(floats)points->id, (floats)points->index, (floats)points->kind,
                                 points->luminosity});
}

#endif
