/* Walking a run's tree of boxes, down to those that hold a few stars each. */
#include "scene/galaxies/model/sight_vector.h"
#include "scene/galaxies/stars/places_vector.h"
#include "scene/galaxies/stars/search.h"

/* A leaf holds from one to two times 2^LEAF_BITS ranks, and more where most are vacant. The first
 * boxes are quadrants. */
enum { LEAF_BITS = 3, ARM_LEAF_BITS = 5, FIRST_DEPTH = 2 };

/* Stars fade out between these multiples of the near clip. */
#define NEAR_FADE 4.0F

typedef struct walk {
    star_search search;
    star_placing placing;
    const galaxy_shape *shape;
    int leaf_depth;
    bool mapped;        /* Whether the scratch has the map of its arms. */
    float limit;        /* The logarithm of the least light that is drawn at a unit of distance. */
    float reach;        /* The square of the distance within which any is. */
    float radius;       /* Of the largest star or nebula. */
    float planes[4][3]; /* The unit normals of the picture's sides, inward. */
} walk;

static void set_plane(float plane[3], const float forward[3], const float side[3], float tan,
                      float sign)
{
    const float scale = 1 / __builtin_sqrtf(1 + tan * tan);
    for (int axis = 0; axis < 3; axis++)
        plane[axis] = (forward[axis] * tan + side[axis] * sign) * scale;
}

static walk walk_of(const star_search *search)
{
    const sight *sight = search->sight;
    const star_stage *stage = search->run->stage;
    walk walk = {
        .search = *search, .placing = search->run->placing, .shape = &search->galaxy->model.shape};
    const int depth =
        31 - __builtin_clz(search->run->count) - (walk.placing.on_arms ? ARM_LEAF_BITS : LEAF_BITS);
    walk.leaf_depth = depth > FIRST_DEPTH ? depth : FIRST_DEPTH;

    walk.limit = (float)(search->galaxy->limit - LEVEL_OF_ONE) * LN_2 - search->log_gain;
    walk.reach = (float)(stage->peak * exact_exp(-walk.limit));
    walk.radius =
        3 * search->to_own_units * (float)max_f64(stage->ends[0].radius, stage->ends[1].radius);
    const float margin = 2 * STAR_MARGIN * sight->tan_y;
    for (int side = 0; side < 4; side++)
        set_plane(walk.planes[side], sight->forward, side < 2 ? sight->right : sight->up,
                  (side < 2 ? sight->tan_x : sight->tan_y) + margin, side % 2 ? -1.0F : 1.0F);
    return walk;
}

/* Stores the true lanes in order, and counts them. It may write a whole vector. */
INLINE uint32_t pack_lanes(uint32_t *to, uints values, ints mask)
{
    uint32_t count = 0;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        to[count] = values[lane];
        count -= (uint32_t)mask[lane];
    }
    return count;
}

/* ---- Boxes ---- */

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
        const int bits = depth < 32 ? bits_of_axis(axis, depth) : 0;
        size.mask[axis] = ~(UINT32_MAX >> bits);
        size.side[axis] = 1.0F / (float)(1U << bits);
    }
    const float half = (float)PI * size.side[AXIS_ANGLE];
    size.half_sine = half;
    size.half_cosine = 1 - 0.5F * half * half;
    return size;
}

/* Bounds on the distance from the axis, and on the height. */
INLINE void bound_boxes(const walk *walk, ranges share, ranges below, ranges *out, ranges *up)
{
    const star_placing *placing = &walk->placing;
    *out = *up = (ranges){splat(0), splat(0)};
    if (placing->scattered < 1) {
        const float kept = 1 - placing->scattered;
        *out =
            (ranges){kept * round_the_hole(placing, walk->shape, disk_radii(placing, share.low)),
                     kept * round_the_hole(placing, walk->shape, disk_radii(placing, share.high))};
        *up = (ranges){kept * disk_heights(placing, walk->shape, below.low),
                       kept * disk_heights(placing, walk->shape, below.high)};
    }
    if (placing->scattered > 0) {
        const floats inner = spheroid_radii(share.low), outer = spheroid_radii(share.high);
        const floats steepest = max_floats(-below.low, below.high);
        const floats flattest = positive_parts(max_floats(below.low, -below.high));
        const float wide = placing->scattered * placing->spheroid[1],
                    tall = placing->scattered * placing->spheroid[2];
        out->low += wide * inner * sqrt_floats(1.0F - steepest * steepest);
        out->high += wide * outer * sqrt_floats(1.0F - flattest * flattest);
        up->low += tall * min_floats(inner * below.low, outer * below.low);
        up->high += tall * max_floats(inner * below.high, outer * below.high);
    }
}

/* Tests a block with its sides along the radius, the turning and the axis. A bar stretches the core
 * along x; the test is made before that, which only shortens distances. */
INLINE ints boxes_show(const walk *walk, const box_size *size, uints codes)
{
    uints corner[AXES];
    box_corners(codes, walk->placing.key, corner);
    const floats share = shares_of(corner[AXIS_RADIUS] & size->mask[AXIS_RADIUS]);
    const floats below = 2.0F * shares_of(corner[AXIS_HEIGHT] & size->mask[AXIS_HEIGHT]) - 1.0F;
    ranges out, up;
    bound_boxes(walk, (ranges){share, share + size->side[AXIS_RADIUS]},
                (ranges){below, below + 2 * size->side[AXIS_HEIGHT]}, &out, &up);
    const phasors middle =
        phasors_of((corner[AXIS_ANGLE] & size->mask[AXIS_ANGLE]) + (~size->mask[AXIS_ANGLE] >> 1));

    const float rounding = 1e-5F, stretch = walk->placing.spheroid[0] / walk->placing.spheroid[1];
    const float slack = rounding + (walk->placing.clustering > 0 ? 1.42F * CLUSTER_SPACING : 0);
    if (walk->placing.clustering > 0) {
        up.low = min_floats(up.low, splat(-walk->shape->height[COMPONENT_YOUNG]));
        up.high = max_floats(up.high, splat(walk->shape->height[COMPONENT_YOUNG]));
    }
    out.low *= size->half_cosine;
    const triples half = {0.5F * (out.high - out.low) + slack, out.high * size->half_sine + slack,
                          0.5F * (up.high - up.low) + rounding};
    const float *eye = walk->search.sight->eye, eye_x = eye[0] / stretch;
    const triples centre = {
        0.5F * (out.low + out.high) - (eye_x * middle.cosine + eye[1] * middle.sine),
        eye_x * middle.sine - eye[1] * middle.cosine, 0.5F * (up.low + up.high) - eye[2]};

    const triples gap = {positive_parts(abs_floats(centre.x) - half.x),
                         positive_parts(abs_floats(centre.y) - half.y),
                         positive_parts(abs_floats(centre.z) - half.z)};
    ints shows = dots(gap, gap) <= walk->reach;
    UNROLLED
    for (int side = 0; side < 4; side++) {
        const float *plane = walk->planes[side], plane_x = plane[0] * stretch;
        const triples normal = {plane_x * middle.cosine + plane[1] * middle.sine,
                                plane[1] * middle.cosine - plane_x * middle.sine, splat(plane[2])};
        const triples lean = {abs_floats(normal.x), abs_floats(normal.y), abs_floats(normal.z)};
        shows &= dots(normal, centre) + dots(lean, half) >= -walk->radius;
    }
    return shows;
}

/* Keeps those that may show, in order, and counts them. */
static uint32_t cull_boxes(const walk *walk, int depth, uint32_t *codes, uint32_t count)
{
    const box_size size = box_size_at(depth);
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        const uints block = load_uints(&codes[first]);
        kept += pack_lanes(&codes[kept], block,
                           boxes_show(walk, &size, block) & lanes_before(first, count));
    }

    return kept;
}

/* ---- Stars ---- */

INLINE floats counts_as_floats(uints counts)
{
    return to_floats((ints)(counts >> 8)) * 256.0F + to_floats((ints)(counts & 255U));
}

INLINE void find_stars(const walk *walk, uints rank, ints wanted)
{
    const star_run *run = walk->search.run;
    const sight *sight = walk->search.sight;
    const uints index = rank - run->first;

    const star_places places = star_places_of(&walk->placing, walk->shape, rank);
    const triples at = sight_from_eye(sight, places.at);
    const floats square = dots(at, at), depth = dots(at, triples_of(sight->forward));
    wanted &= (square < walk->reach) & (depth > sight->near_clip);
    UNROLLED
    for (int side = 0; side < 4; side++)
        wanted &= dots(at, triples_of(walk->planes[side])) >= -walk->radius;
    if (!any(wanted)) return;

    const floats aged = counts_as_floats(run->count - 1 - index) + run->lead;
    const floats way =
        run->stage->varied ? star_varieties(&places) : min_floats(aged / run->length, splat(1));
    const floats log_light =
        lerps(splat(run->stage->ends[0].log_light), splat(run->stage->ends[1].log_light), way);
    const floats above = (log_light - logarithms(square + 1e-30F) - walk->limit) * (1 / LN_2);
    wanted &= above > 0;
    if (!any(wanted)) return;

    floats fade = min_floats(above * (1.0F / FADE_LEVELS), splat(1)) *
                  within((depth - sight->near_clip) / ((NEAR_FADE - 1) * sight->near_clip), 0, 1);
    if (run->fade_in > 0) fade *= min_floats(aged / run->fade_in, splat(1));
    if (run->fade_out > 0) fade *= within((run->length - aged) / run->fade_out, 0, 1);
    const floats light = fade * exponentials(log_light + walk->search.log_gain);

    star_batch *batch = &walk->search.scratch->batch;
    FOR_EACH_LANE (lane, wanted) {
        const uint32_t to = batch->count++;
        batch->rank[to] = rank[lane];
        batch->x[to] = at.x[lane];
        batch->y[to] = at.y[lane];
        batch->z[to] = at.z[lane];
        batch->way[to] = way[lane];
        batch->light[to] = light[lane];
        batch->above[to] = above[lane];
        if (batch->count < SAMPLE_BATCH) continue;
        walk->search.visit(&walk->search, batch);
        batch->count = 0;
    }
}

static void search_ranks(const walk *walk, const uint32_t *ranks, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += LANES)
        find_stars(walk, load_uints(&ranks[first]), lanes_before(first, count));
}

INLINE ints stars_exist(const star_placing *placing, const galaxy_shape *shape, const uint16_t *map,
                        uints rank)
{
    if (!placing->on_arms) return ~(ints){0};
    const uints hash = arm_hashes(rank, placing->key), cells = arm_cells(rank, placing->key, hash);
    uints fillings = {0};
    if (map) {
        UNROLLED
        for (int lane = 0; lane < LANES; lane++) fillings[lane] = map[cells[lane]];
    } else {
        fillings = arm_cell_fillings(shape, cells);
    }
    return arm_stars_exist(placing, hash, fillings);
}

/* Lists the ranks that hold a star, so that whole vectors of them are placed. */
static void search_leaves(const walk *walk, const uint32_t *codes, uint32_t count)
{
    const star_run *run = walk->search.run;
    const uint32_t stride = 1U << walk->leaf_depth;
    const uint16_t *map = walk->mapped ? walk->search.scratch->arm_map : NULL;
    uint32_t *ranks = walk->search.scratch->ranks, listed = 0;
    for (uint32_t turn = 0; turn <= (run->count - 1) >> walk->leaf_depth; turn++)
        for (uint32_t first = 0; first < count; first += LANES) {
            const uints index =
                ((load_uints(&codes[first]) - run->first) & (stride - 1)) + turn * stride;
            const uints rank = index + run->first;
            listed += pack_lanes(&ranks[listed], rank,
                                 (index < run->count) & lanes_before(first, count) &
                                     stars_exist(&walk->placing, walk->shape, map, rank));
            if (listed < SAMPLE_BATCH) continue;
            search_ranks(walk, ranks, listed);
            listed = 0;
        }
    search_ranks(walk, ranks, listed);
}

/* A long run pays for the map. */
static bool map_arms(const star_search *search)
{
    const galaxy_shape *shape = &search->galaxy->model.shape;
    search_scratch *scratch = search->scratch;
    if (!search->run->placing.on_arms) return false;
    if (memcmp(&scratch->mapped, shape, offsetof(galaxy_shape, bar)) == 0) return true;
    if (search->run->count < ARM_MAP_SIDE * ARM_MAP_SIDE / 2) return false;
    for (uint32_t first = 0; first < sizeof scratch->arm_map / sizeof *scratch->arm_map;
         first += LANES) {
        const uints fillings = arm_cell_fillings(shape, first + (uints)LANE_NUMBERS);
        for (uint32_t lane = 0; lane < LANES; lane++)
            scratch->arm_map[first + lane] = (uint16_t)fillings[lane];
    }
    scratch->mapped = *shape;
    return true;
}

/* The boxes of one depth are in the scratch. A box's code is the low bits of its ranks. */
static void search_boxes(const walk *walk, int depth, uint32_t count)
{
    uint32_t *codes = walk->search.scratch->boxes[depth];
    count = cull_boxes(walk, depth, codes, count);
    if (depth == walk->leaf_depth) {
        search_leaves(walk, codes, count);
        return;
    }
    uint32_t *halves = walk->search.scratch->boxes[depth + 1];
    for (uint32_t first = 0; first < count; first += BOX_BLOCK) {
        const uint32_t block = min_u32(BOX_BLOCK, count - first);
        for (uint32_t i = 0; i < block; i++) {
            halves[2 * i] = codes[first + i];
            halves[2 * i + 1] = codes[first + i] | 1U << depth;
        }
        search_boxes(walk, depth + 1, 2 * block);
    }
}

void KERNEL(search_run)(const star_search *search)
{
    walk walk = walk_of(search);
    walk.mapped = map_arms(search);
    star_batch *batch = &search->scratch->batch;
    batch->count = 0;
    for (uint32_t code = 0; code < 1 << FIRST_DEPTH; code++)
        search->scratch->boxes[FIRST_DEPTH][code] = code;
    search_boxes(&walk, FIRST_DEPTH, 1 << FIRST_DEPTH);
    if (batch->count) search->visit(search, batch);
}

star_place KERNEL(place_star)(const star_placing *placing, const galaxy_shape *shape, uint32_t rank)
{
    const uints ranks = rank + (uints){0};
    const star_places places = star_places_of(placing, shape, ranks);
    return (star_place){stars_exist(placing, shape, NULL, ranks)[0] != 0,
                        {places.at.x[0], places.at.y[0], places.at.z[0]},
                        star_varieties(&places)[0]};
}
