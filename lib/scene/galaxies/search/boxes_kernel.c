/* Bounding each box by a block, and testing that against the picture. */
#include "core/math/pack_vector.h"
#include "scene/galaxies/search/boxes.h"
#include "scene/galaxies/search/places_vector.h"

typedef struct ranges {
    floats low, high;
} ranges;

/* The boxes at one depth: which bits of a corner count, and how far the far side is. */
typedef struct box_size {
    uint32_t mask[AXES];
    float side[AXES];
    float half_sine, half_cosine; /* Of half its angle. */
} box_size;

static box_size box_size_at(int depth)
{
    box_size size;
    for (int axis = 0; axis < AXES; axis++) {
        const int bits = bits_of_axis(axis, depth);
        size.mask[axis] = ~(UINT32_MAX >> bits);
        size.side[axis] = 1.0F / (float)(1U << bits);
    }
    const float half = (float)PI * size.side[AXIS_ANGLE];
    size.half_sine = half;
    size.half_cosine = 1 - 0.5F * half * half;
    return size;
}

enum { BOX_VECTORS = BOX_BLOCK / LANES };

/* Round the boxes, with their sides along the radius, the turning and the axis. */
typedef struct blocks {
    uint32_t vectors;
    ranges out[BOX_VECTORS], up[BOX_VECTORS]; /* The distance from the axis, and the height. */
    phasors middle[BOX_VECTORS];
} blocks;

/* Each stage is a short loop, so that many boxes are in flight at once. */
static void find_blocks(const star_placing *placing, const galaxy_shape *shape,
                        const box_size *size, const uint32_t *codes, blocks *restrict blocks)
{
    const uint32_t vectors = blocks->vectors;
    uints corner[BOX_VECTORS][AXES];
    radial_ranks inner[BOX_VECTORS], outer[BOX_VECTORS];
    ranges below[BOX_VECTORS];
    for (uint32_t v = 0; v < vectors; v++)
        box_corners(load_uints(&codes[v * LANES]), placing->key, corner[v]);
    for (uint32_t v = 0; v < vectors; v++) {
        const floats share = shares_of(corner[v][AXIS_RADIUS] & size->mask[AXIS_RADIUS]);
        inner[v] = radial_ranks_of(share);
        outer[v] = radial_ranks_of(share + size->side[AXIS_RADIUS]);
    }
    for (uint32_t v = 0; v < vectors; v++) {
        const uint32_t mask = size->mask[AXIS_ANGLE];
        blocks->middle[v] = phasors_of((corner[v][AXIS_ANGLE] & mask) + (~mask >> 1));
        below[v].low = 2.0F * shares_of(corner[v][AXIS_HEIGHT] & size->mask[AXIS_HEIGHT]) - 1.0F;
        below[v].high = below[v].low + 2 * size->side[AXIS_HEIGHT];
        blocks->out[v] = blocks->up[v] = (ranges){splat(0), splat(0)};
    }
    for (uint32_t v = 0; v < vectors && placing->scattered < 1; v++) {
        const float kept = 1 - placing->scattered;
        blocks->out[v] = (ranges){kept * disk_radii(placing, shape, inner[v]),
                                  kept * disk_radii(placing, shape, outer[v])};
        blocks->up[v] = (ranges){kept * disk_heights(placing, shape, below[v].low),
                                 kept * disk_heights(placing, shape, below[v].high)};
    }
    for (uint32_t v = 0; v < vectors && placing->scattered > 0; v++) {
        const floats near = spheroid_radii(inner[v]), far = spheroid_radii(outer[v]);
        const floats steepest = max_floats(-below[v].low, below[v].high);
        const floats flattest = positive_parts(max_floats(below[v].low, -below[v].high));
        const float wide = placing->scattered * placing->spheroid[1],
                    tall = placing->scattered * placing->spheroid[2];
        blocks->out[v].low += wide * near * sqrt_floats(1.0F - steepest * steepest);
        blocks->out[v].high += wide * far * sqrt_floats(1.0F - flattest * flattest);
        blocks->up[v].low += tall * min_floats(near * below[v].low, far * below[v].low);
        blocks->up[v].high += tall * max_floats(near * below[v].high, far * below[v].high);
    }
}

/* A bar stretches the core along x; the test is made before that, which only shortens distances. */
INLINE ints blocks_show(const star_placing *placing, const galaxy_shape *shape,
                        const star_bounds *bounds, const box_size *size, ranges out, ranges up,
                        phasors middle)
{
    const float rounding = 1e-5F, stretch = placing->spheroid[0] / placing->spheroid[1];
    const float slack = rounding + (placing->clustering > 0 ? 1.42F * CLUSTER_SPACING : 0);
    if (placing->clustering > 0) {
        up.low = min_floats(up.low, splat(-shape->height[COMPONENT_YOUNG]));
        up.high = max_floats(up.high, splat(shape->height[COMPONENT_YOUNG]));
    }
    out.low *= size->half_cosine;
    const triples half = {0.5F * (out.high - out.low) + slack, out.high * size->half_sine + slack,
                          0.5F * (up.high - up.low) + rounding};
    const float *eye = bounds->eye, eye_x = eye[0] / stretch;
    const triples centre = {
        0.5F * (out.low + out.high) - (eye_x * middle.cosine + eye[1] * middle.sine),
        eye_x * middle.sine - eye[1] * middle.cosine, 0.5F * (up.low + up.high) - eye[2]};

    const triples gap = {positive_parts(abs_floats(centre.x) - half.x),
                         positive_parts(abs_floats(centre.y) - half.y),
                         positive_parts(abs_floats(centre.z) - half.z)};
    ints shows = dots(gap, gap) <= bounds->reach;
    UNROLLED
    for (int side = 0; side < 4; side++) {
        const float *plane = bounds->planes[side], plane_x = plane[0] * stretch;
        const triples normal = {plane_x * middle.cosine + plane[1] * middle.sine,
                                plane[1] * middle.cosine - plane_x * middle.sine, splat(plane[2])};
        const triples lean = {abs_floats(normal.x), abs_floats(normal.y), abs_floats(normal.z)};
        shows &= dots(normal, centre) + dots(lean, half) >= -bounds->radius;
    }
    return shows;
}

uint32_t KERNEL(cull_boxes)(const star_placing *placing, const galaxy_shape *shape,
                            const star_bounds *bounds, int depth, uint32_t *codes, uint32_t count)
{
    ASSERT(count <= BOX_BLOCK);
    const box_size size = box_size_at(depth);
    blocks blocks;
    blocks.vectors = (count + LANES - 1) / LANES;
    find_blocks(placing, shape, &size, codes, &blocks);
    ints shows[BOX_VECTORS];
    for (uint32_t v = 0; v < blocks.vectors; v++)
        shows[v] = blocks_show(placing, shape, bounds, &size, blocks.out[v], blocks.up[v],
                               blocks.middle[v]);
    uint32_t kept = 0;
    for (uint32_t v = 0; v < blocks.vectors; v++)
        kept += list_values(&codes[kept], load_uints(&codes[v * LANES]),
                            shows[v] & lanes_before(v * LANES, count));
    return kept;
}
