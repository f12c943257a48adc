/* Walking a run's tree of boxes, down to those that hold a few stars each. */
#include "scene/galaxies/search/places_vector.h"
#include "scene/galaxies/search/search_vector.h"
#include "scene/galaxies/sight/sight_vector.h"

/* A leaf holds from one to two times 2^LEAF_BITS ranks, and more where most are vacant. The first
 * boxes are quadrants. */
enum { LEAF_BITS = 3, ARM_LEAF_BITS = 4, FIRST_DEPTH = 2, FEW_BOXES = 8 };

typedef struct walk {
    star_search search;
    star_placing placing;
    const galaxy_shape *shape;
    star_bounds bounds;
    int leaf_depth;
    bool mapped; /* Whether the scratch has the map of its arms. */
    float limit; /* The logarithm of the least light that is drawn at a unit of distance. */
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
    walk.bounds.eye = sight->eye;
    walk.bounds.reach = (float)(stage->peak * exact_exp(-walk.limit));
    walk.bounds.radius =
        3 * search->to_own_units * (float)max_f64(stage->ends[0].radius, stage->ends[1].radius);
    const float margin = 2 * STAR_MARGIN * sight->tan_y;
    for (int side = 0; side < 4; side++)
        set_plane(walk.bounds.planes[side], sight->forward, side < 2 ? sight->right : sight->up,
                  (side < 2 ? sight->tan_x : sight->tan_y) + margin, side % 2 ? -1.0F : 1.0F);
    return walk;
}

/* ---- Stars ---- */

INLINE floats counts_as_floats(uints counts)
{
    return to_floats((ints)(counts >> 8)) * 256.0F + to_floats((ints)(counts & 255U));
}

/* Appends the ranks and places of some stars. */
INLINE void batch_add(star_batch *batch, uints rank, triples at, ints wanted)
{
    const uint32_t to = batch->count, chosen = lane_bits(wanted);
    pack_lanes(&batch->x[to], &at.x, chosen);
    pack_lanes(&batch->y[to], &at.y, chosen);
    pack_lanes(&batch->z[to], &at.z, chosen);
    batch->count = to + list_values(&batch->rank[to], rank, wanted);
}

/* Hands on a full batch, and keeps the stars past it for the next. */
static void visit_full(const star_search *search, star_batch *found)
{
    const uint32_t left = found->count - SAMPLE_BATCH;
    found->count = SAMPLE_BATCH;
    search->visit(search, found);
    float *columns[] = {found->x, found->y, found->z, found->way, found->light, found->above};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        store_floats(columns[i], load_floats(columns[i] + SAMPLE_BATCH));
    store_uints(found->rank, load_uints(found->rank + SAMPLE_BATCH));
    found->count = left;
}

/* Hands on those that are above the limit, with their light. */
static void find_bright(const walk *walk, star_batch *restrict batch)
{
    const star_run *run = walk->search.run;
    const sight *sight = walk->search.sight;
    const uint32_t count = batch->count, vectors = (count + LANES - 1) / LANES;
    floats aged[PLACED_VECTORS], way[PLACED_VECTORS], log_light[PLACED_VECTORS];
    floats above[PLACED_VECTORS], light[PLACED_VECTORS];
    for (uint32_t v = 0; v < vectors; v++) {
        const uints rank = load_uints(&batch->rank[v * LANES]);
        aged[v] = counts_as_floats(run->count - 1 - (rank - run->first)) + run->lead;
        way[v] = run->stage->varied ? star_varieties(&walk->placing, rank)
                                    : min_floats(aged[v] / run->length, splat(1));
        way[v] = mask_floats(lanes_before(v * LANES, count), way[v]);
        log_light[v] = lerp_floats(splat(run->stage->ends[0].log_light),
                                   splat(run->stage->ends[1].log_light), way[v]);
    }
    for (uint32_t v = 0; v < vectors; v++) {
        const triples at = batch_places(batch, v);
        above[v] = (log_light[v] - logarithms(dots(at, at) + 1e-30F) - walk->limit) * (1 / LN_2);
    }
    for (uint32_t v = 0; v < vectors; v++) {
        const floats depth = dots(batch_places(batch, v), triples_of(sight->forward));
        floats fade =
            min_floats(above[v] * (1.0F / FADE_LEVELS), splat(1)) *
            within((depth - sight->near_clip) / ((NEAR_FADE - 1) * sight->near_clip), 0, 1);
        if (run->fade_in > 0) fade *= min_floats(aged[v] / run->fade_in, splat(1));
        if (run->fade_out > 0) fade *= within((run->length - aged[v]) / run->fade_out, 0, 1);
        light[v] = fade * exponentials(log_light[v] + walk->search.log_gain);
    }
    star_batch *found = &walk->search.scratch->found;
    for (uint32_t v = 0; v < vectors; v++) {
        const ints wanted = (above[v] > 0) & lanes_before(v * LANES, count);
        pack_lanes(&found->way[found->count], &way[v], lane_bits(wanted));
        pack_lanes(&found->light[found->count], &light[v], lane_bits(wanted));
        pack_lanes(&found->above[found->count], &above[v], lane_bits(wanted));
        batch_add(found, load_uints(&batch->rank[v * LANES]), batch_places(batch, v), wanted);
        if (found->count >= SAMPLE_BATCH) visit_full(&walk->search, found);
    }
    batch->count = 0;
}

/* Lists those that are in view and within reach. */
static void find_near(const walk *walk, const uint32_t *ranks, uint32_t count)
{
    star_batch *near = &walk->search.scratch->near;
    const sight *sight = walk->search.sight;
    const uint32_t vectors = (count + LANES - 1) / LANES;
    triples at[PLACED_VECTORS];
    ints wanted[PLACED_VECTORS];
    place_ranks(&walk->placing, walk->shape, ranks, vectors, at);
    for (uint32_t v = 0; v < vectors; v++) {
        at[v] = sight_from_eye(sight, at[v]);
        wanted[v] = lanes_before(v * LANES, count) & (dots(at[v], at[v]) < walk->bounds.reach) &
                    (dots(at[v], triples_of(sight->forward)) > sight->near_clip);
        UNROLLED
        for (int side = 0; side < 4; side++)
            wanted[v] &= dots(at[v], triples_of(walk->bounds.planes[side])) >= -walk->bounds.radius;
    }
    for (uint32_t v = 0; v < vectors; v++) {
        batch_add(near, load_uints(&ranks[v * LANES]), at[v], wanted[v]);
        if (near->count >= SAMPLE_BATCH) find_bright(walk, near);
    }
}

/* Keeps the ranks on the arms that hold a star, and counts them. `map` may be NULL. */
static uint32_t keep_occupied(const star_placing *placing, const galaxy_shape *shape,
                              const uint16_t *map, uint32_t *ranks, uint32_t count)
{
    const uint32_t vectors = (count + LANES - 1) / LANES;
    uints hash[PLACED_VECTORS];
    uint32_t cells[STAR_ROOM] = {0}, fillings[STAR_ROOM], kept = 0;
    for (uint32_t v = 0; v < vectors; v++) {
        const uints rank = load_uints(&ranks[v * LANES]);
        hash[v] = arm_hashes(rank, placing->key);
        store_uints(&cells[v * LANES], arm_cells(rank, placing->key, hash[v]));
    }
    for (uint32_t v = 0; v < vectors; v++) {
        const uint32_t *cell = &cells[v * LANES];
        if (map) {
            UNROLLED
            for (uint32_t lane = 0; lane < LANES; lane++)
                fillings[v * LANES + lane] = map[cell[lane]];
        } else {
            store_uints(&fillings[v * LANES], arm_cell_fillings(shape, load_uints(cell)));
        }
    }
    for (uint32_t v = 0; v < vectors; v++)
        kept += list_values(&ranks[kept], load_uints(&ranks[v * LANES]),
                            arm_stars_exist(placing, hash[v], load_uints(&fillings[v * LANES])) &
                                lanes_before(v * LANES, count));
    return kept;
}

/* Drops the vacant ones of the scratch's ranks from `checked` to `listed`, and places all that are
 * left if they are `enough`. Returns how many still wait. */
static uint32_t check_ranks(const walk *walk, uint32_t checked, uint32_t listed, uint32_t enough)
{
    search_scratch *scratch = walk->search.scratch;
    if (walk->placing.on_arms)
        listed = checked + keep_occupied(&walk->placing, walk->shape,
                                         walk->mapped ? scratch->arm_map : NULL,
                                         &scratch->ranks[checked], listed - checked);
    if (listed < enough) return listed;
    for (uint32_t first = 0; first < listed; first += STAR_ROOM)
        find_near(walk, &scratch->ranks[first], min_u32(STAR_ROOM, listed - first));
    return 0;
}

/* Lists the ranks that hold a star, so that whole vectors of them are placed. */
static void search_leaves(const walk *walk, const uint32_t *codes, uint32_t count)
{
    const uint32_t first_rank = walk->search.run->first, all = walk->search.run->count;
    const uint32_t stride = 1U << walk->leaf_depth;
    uint32_t *ranks = walk->search.scratch->ranks, checked = 0, listed = 0;
    for (uint32_t turn = 0; turn <= (all - 1) >> walk->leaf_depth; turn++)
        for (uint32_t first = 0; first < count; first += LANES) {
            const uints index =
                ((load_uints(&codes[first]) - first_rank) & (stride - 1)) + turn * stride;
            listed += list_values(&ranks[listed], index + first_rank,
                                  (index < all) & lanes_before(first, count));
            if (listed - checked >= SAMPLE_BATCH)
                checked = listed = check_ranks(walk, checked, listed, SAMPLE_BATCH);
        }
    check_ranks(walk, checked, listed, 0);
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

/* The boxes of one depth are in the scratch. A few are not worth testing. */
static void search_boxes(const walk *walk, int depth, uint32_t count)
{
    uint32_t *codes = walk->search.scratch->boxes[depth];
    if (count > FEW_BOXES || depth == walk->leaf_depth)
        count = KERNEL(cull_boxes)(&walk->placing, walk->shape, &walk->bounds, depth, codes, count);
    if (depth == walk->leaf_depth) {
        search_leaves(walk, codes, count);
        return;
    }
    uint32_t *halves = walk->search.scratch->boxes[depth + 1];
    for (uint32_t first = 0; first < count; first += BOX_BLOCK / 2) {
        const uint32_t block = min_u32(BOX_BLOCK / 2, count - first);
        for (uint32_t i = 0; i < block; i += LANES) {
            const uints code = load_uints(&codes[first + i]);
            const floats low = (floats)code, high = (floats)(code | 1U << depth);
            store_uints(&halves[2 * i], (uints)first_halves_woven(low, high));
            store_uints(&halves[2 * i + LANES], (uints)second_halves_woven(low, high));
        }
        search_boxes(walk, depth + 1, 2 * block);
    }
}

void KERNEL(search_run)(const star_search *search)
{
    walk walk = walk_of(search);
    walk.mapped = map_arms(search);
    search_scratch *scratch = search->scratch;
    scratch->near.count = scratch->found.count = 0;
    for (uint32_t code = 0; code < 1 << FIRST_DEPTH; code++)
        scratch->boxes[FIRST_DEPTH][code] = code;
    search_boxes(&walk, FIRST_DEPTH, 1 << FIRST_DEPTH);
    find_bright(&walk, &scratch->near);
    if (scratch->found.count) search->visit(search, &scratch->found);
}

star_place KERNEL(place_star)(const star_placing *placing, const galaxy_shape *shape, uint32_t rank)
{
    const uints ranks = rank + (uints){0};
    uint32_t listed[LANES];
    triples at;
    store_uints(listed, ranks);
    place_ranks(placing, shape, listed, 1, &at);
    return (star_place){!placing->on_arms || keep_occupied(placing, shape, NULL, listed, 1),
                        {at.x[0], at.y[0], at.z[0]},
                        star_varieties(placing, ranks)[0]};
}
