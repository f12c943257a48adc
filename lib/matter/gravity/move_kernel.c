/* Gather, kick, drift and deposit, a block of slots at a time, with a short loop for each stage. */
#include "core/math/skin_vector.h"
#include "matter/gravity/strips.h"

enum { BLOCK = 512, CELL_BYTES = CELL_FLOATS * sizeof(float) };

/* What turns angles into cells of the mesh. */
typedef struct cell_ruler {
    uint32_t half_cell, bits;
    int32_t within; /* The bits of an angle below its cell. */
    float per_step;
} cell_ruler;

typedef struct vectors {
    floats ring, tube;
} vectors;

INLINE cell_ruler ruler_of(const skin *skin)
{
    const uint32_t half_cell = mesh_half_cell(skin);
    return (cell_ruler){half_cell, skin->side_bits, (int32_t)(2 * half_cell - 1),
                        0.5F / (float)half_cell};
}

INLINE uints node_before(cell_ruler ruler, uints angle)
{
    return (angle - ruler.half_cell) >> (32 - ruler.bits);
}

INLINE floats way_across(cell_ruler ruler, uints angle)
{
    return to_floats((ints)(angle - ruler.half_cell) & ruler.within) * ruler.per_step;
}

INLINE uints cell_index(cell_ruler ruler, uints row, uints column)
{
    return (row << ruler.bits) + row * CELL_PADDING + column;
}

INLINE floats between(floats from, floats to, floats share)
{
    return from + (to - from) * share;
}

/* A loop of its own, so that the indices are in memory well before they are loaded one by one. */
INLINE void find_forces(cell_ruler ruler, const uint32_t *ring, const uint32_t *tube,
                        uint32_t count, uint32_t *at)
{
    for (uint32_t i = 0; i < count; i += LANES)
        store_uints(at + i, 2 * cell_index(ruler, node_before(ruler, load_uints(tube + i)),
                                           node_before(ruler, load_uints(ring + i))));
}

INLINE vectors held_to(vectors p, floats *squared, float limit)
{
    *squared = p.ring * p.ring + p.tube * p.tube;
    const ints too_fast = *squared > limit * limit;
    if (__builtin_expect(any(too_fast), 0)) {
        const floats share = limit / sqrt_floats(select_floats(too_fast, *squared, splat(1)));
        p.ring = select_floats(too_fast, p.ring * share, p.ring);
        p.tube = select_floats(too_fast, p.tube * share, p.tube);
        *squared = select_floats(too_fast, splat(limit * limit), *squared);
    }
    return p;
}

/* The loops of a block each sweep other columns, too briefly for the processor to see ahead. */
INLINE void fetch_ahead(const particle_columns *at, size_t slot)
{
    prefetch_item(at->ring, slot);
    prefetch_item(at->tube, slot);
    prefetch_item(at->p_ring, slot);
    prefetch_item(at->p_tube, slot);
    prefetch_item(at->mass, slot);
}

/* The mesh that a strip will need: its forces, half a strip ahead, and the nodes that it folds. */
typedef struct upcoming {
    prefetcher forces, nodes;
} upcoming;

/* A few members are soon done, and are not worth it. */
INLINE upcoming upcoming_for(const mesh *mesh, strip_buffer buffer, slot_range slots)
{
    const size_t members = slots.end - slots.begin, side = mesh->skin.side;
    if (members < 4 * side) return (upcoming){0};
    const uint32_t first = (buffer.first_row + HALO_BELOW + 1) & (side - 1),
                   rows = buffer.rows + 1 - HALO_ROWS;
    const size_t force_bytes = rows * 2 * (side + CELL_PADDING) * sizeof(float);
    return (upcoming){
        prefetcher_over(mesh_force_row(mesh, first), force_bytes / 2, force_bytes, members / LANES),
        prefetcher_over(mesh_row(mesh, first), 0, rows * mesh_pitch(&mesh->skin) * sizeof(float),
                        members / LANES)};
}

/* A block's masses, shared among their cells' corners and waiting to be added. Members of one cell
 * must add in turn, so they add during the next block's kick, which fills the waits. */
typedef struct deposits {
    strip_buffer buffer;
    upcoming upcoming;
    uint32_t count;
    uint32_t at[BLOCK]; /* In bytes, which saves a multiplication for each member. */
    floats shares[BLOCK / LANES * 4];
} deposits;

INLINE void add_deposits(deposits *waiting, size_t first)
{
    char *cells = (char *)waiting->buffer.cells;
    prefetcher_step(&waiting->upcoming.forces);
    prefetcher_step(&waiting->upcoming.nodes);
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        const float *share = (const float *)&waiting->shares[lane % 4] + first * 4 + lane / 4 * 4;
        float *cell = (float *)(cells + waiting->at[first + lane]);
        store_quad(cell, load_quad(cell) + load_quad(share));
    }
}

/* Writes the kicked momenta of one block, and returns the greatest squares. It adds as many of
 * the `waiting` deposits, if there are any. */
INLINE floats kick_block(const mesh *mesh, const particle_columns *from, uint32_t first,
                         uint32_t count, motion motion, float *ring_out, float *tube_out,
                         deposits *waiting)
{
    const cell_ruler ruler = ruler_of(&mesh->skin);
    const uint32_t *ring = from->ring + first, *tube = from->tube + first;
    const float *p_ring = from->p_ring + first, *p_tube = from->p_tube + first;
    const float *lower_row = mesh_force_row(mesh, 0), *upper_row = mesh_force_row(mesh, 1);
    uint32_t at[BLOCK];
    floats fastest = {0};

    find_forces(ruler, ring, tube, count, at);
    for (uint32_t i = 0; i < count; i += LANES) {
        const floats along = way_across(ruler, load_uints(ring + i));
        const floats up = way_across(ruler, load_uints(tube + i));
        floats f[4];
        gather_quads(f, lower_row, at + i);
        const vectors lower = {between(f[0], f[2], along), between(f[1], f[3], along)};
        gather_quads(f, upper_row, at + i);
        const vectors upper = {between(f[0], f[2], along), between(f[1], f[3], along)};

        floats squared;
        const vectors p = held_to(
            (vectors){load_floats(p_ring + i) + between(lower.ring, upper.ring, up) * motion.kick,
                      load_floats(p_tube + i) + between(lower.tube, upper.tube, up) * motion.kick},
            &squared, motion.momentum_limit);
        fastest = max_floats(fastest, squared);
        store_floats(ring_out + i, p.ring);
        store_floats(tube_out + i, p.tube);
        fetch_ahead(from, (size_t)first + BLOCK + i);
        if (waiting && i < waiting->count) add_deposits(waiting, i);
    }
    return fastest;
}

/* Light crosses an eighth of the flat skin in a tick at most, so a step needs no wrapping. */
INLINE void drift_straight(const skin *skin, const particle_columns *at, uint32_t first,
                           uint32_t end, float drift)
{
    const float steps = drift * (0x1p32F / (float)skin->side);
    for (uint32_t i = first; i < end; i += LANES) {
        store_uints(at->ring + i,
                    load_uints(at->ring + i) + (uints)to_ints(load_floats(at->p_ring + i) * steps));
        store_uints(at->tube + i,
                    load_uints(at->tube + i) + (uints)to_ints(load_floats(at->p_tube + i) * steps));
    }
}

/* The mean of p and of p turned through 2 atan(half_turn). Doubling it and taking p away gives
 * Cayley's rotation, which keeps the speed and needs no sine. */
INLINE vectors midway(vectors p, floats half_turn)
{
    const floats shrink = 1.0F / (1.0F + half_turn * half_turn);
    return (vectors){(p.ring + half_turn * p.tube) * shrink,
                     (p.tube - half_turn * p.ring) * shrink};
}

/* The midpoint rule along a geodesic. The local frame turns by the slope of the distance from the
 * axis, times the angle gone round the ring. The stages are short loops of their own, since one
 * long chain of divisions would leave the processor idle. */
INLINE void drift_curved(const skin *skin, const particle_columns *at, uint32_t first,
                         uint32_t count, float drift)
{
    const skin_floats shape = skin_floats_of(skin);
    const float half_steps = 0.5F * drift / (shape.tube_radius * RADIANS_PER_STEP);
    uint32_t *ring = at->ring + first, *tube = at->tube + first;
    float *p_ring = at->p_ring + first, *p_tube = at->p_tube + first;
    float radians[BLOCK], bend[BLOCK]; /* Round the ring, and half the turn, for each unit of p. */

    for (uint32_t i = 0; i < count; i += LANES) {
        const uints middle =
            load_uints(tube + i) + (uints)to_ints(load_floats(p_tube + i) * half_steps);
        const floats round_ring = drift / axis_distances(shape, middle);
        store_floats(radians + i, round_ring);
        store_floats(bend + i, (axis_slopes(shape, middle) * -0.5F) * round_ring);
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        const vectors p = {load_floats(p_ring + i), load_floats(p_tube + i)};
        const vectors mean = midway(p, load_floats(bend + i) * p.ring);
        const floats turns = mean.ring * (load_floats(radians + i) * (float)(1 / TWO_PI));
        store_uints(ring + i, load_uints(ring + i) + angles_of(turns));
        store_uints(tube + i, load_uints(tube + i) + ((uints)to_ints(mean.tube * half_steps) << 1));
        store_floats(bend + i, load_floats(bend + i) * mean.ring);
    }
    for (uint32_t i = 0; i < count; i += LANES) {
        const vectors p = {load_floats(p_ring + i), load_floats(p_tube + i)};
        const floats half_turn = load_floats(bend + i);
        const vectors mean = midway(p, half_turn);
        store_floats(p_ring + i, p.ring + (half_turn + half_turn) * mean.tube);
        store_floats(p_tube + i, p.tube - (half_turn + half_turn) * mean.ring);
    }
}

/* Returns the new end of the list of strays. */
INLINE uint32_t *share_block(const skin *skin, const particle_columns *from, uint32_t first,
                             uint32_t count, deposits *out, uint32_t *strays)
{
    const strip_buffer buffer = out->buffer;
    const cell_ruler ruler = ruler_of(skin);
    const uint32_t *ring = from->ring + first, *tube = from->tube + first;
    const float *mass = from->mass + first;
    const uint32_t first_angle = buffer.first_row << (32 - ruler.bits);

    for (uint32_t i = 0; i < count; i += LANES) {
        const uints rings = load_uints(ring + i), tubes = load_uints(tube + i) - first_angle;
        ints row = (ints)node_before(ruler, tubes);
        const ints strayed = row > (int32_t)buffer.rows - 1;
        if (__builtin_expect(any(strayed), 0)) {
            FOR_EACH_LANE (lane, strayed) *strays++ = first + i + lane;
            row = select_ints(strayed, (ints){0} + (int32_t)buffer.rows, row);
        }
        store_uints(out->at + i,
                    CELL_BYTES * cell_index(ruler, (uints)row, node_before(ruler, rings)));

        const floats along = way_across(ruler, rings);
        const floats upper = load_floats(mass + i) * way_across(ruler, tubes);
        const floats lower = load_floats(mass + i) - upper;
        floats corners[4] = {lower - lower * along, upper - upper * along, lower * along,
                             upper * along};
        transpose_quads(corners);
        UNROLLED
        for (int k = 0; k < 4; k++) out->shares[i / LANES * 4 + k] = corners[k];
    }
    out->count = count;
    return strays;
}

movement KERNEL(move_slots)(const mesh *mesh, const particles *particles, slot_range slots,
                            motion motion, strip_buffer buffer)
{
    const particle_columns at = particles->at;
    uint32_t *const first_stray = particles->scratch.slots + slots.begin;
    uint32_t *strays = first_stray;
    deposits waiting;
    waiting.buffer = buffer;
    waiting.upcoming = upcoming_for(mesh, buffer, slots);
    waiting.count = 0;
    floats fastest = {0};
    for (uint32_t first = slots.begin; first < slots.end; first += BLOCK) {
        const uint32_t count = min_u32(BLOCK, slots.end - first);
        fastest = max_floats(fastest, kick_block(mesh, &at, first, count, motion, at.p_ring + first,
                                                 at.p_tube + first, &waiting));
        for (uint32_t i = count; i < waiting.count; i += LANES) add_deposits(&waiting, i);
        if (mesh->skin.eccentricity > 0)
            drift_curved(&mesh->skin, &at, first, count, motion.drift);
        else
            drift_straight(&mesh->skin, &at, first, first + count, motion.drift);
        strays = share_block(&mesh->skin, &at, first, count, &waiting, strays);
    }
    for (uint32_t i = 0; i < waiting.count; i += LANES) add_deposits(&waiting, i);
    movement moved = {.strays = (uint32_t)(strays - first_stray)};
    for (int lane = 0; lane < LANES; lane++)
        moved.fastest = fastest[lane] > moved.fastest ? fastest[lane] : moved.fastest;
    return moved;
}

void KERNEL(kicked_momenta)(const mesh *mesh, const particles *particles, slot_range slots,
                            motion motion, float *ring_out, float *tube_out)
{
    for (uint32_t first = slots.begin; first < slots.end; first += BLOCK) {
        const uint32_t count = min_u32(BLOCK, slots.end - first);
        float *ring = ring_out + (first - slots.begin), *tube = tube_out + (first - slots.begin);
        kick_block(mesh, &particles->at, first, count, motion, ring, tube, NULL);
        for (uint32_t i = 0; i < count; i += LANES) {
            store_floats(ring + i, load_floats(ring + i) * motion.drift);
            store_floats(tube + i, load_floats(tube + i) * motion.drift);
        }
    }
}

/* A cell holds its near corners, lower and upper, and then its far ones, which are the near
 * corners of the next. */
float KERNEL(fold_cells)(float *cells, uint32_t side, float *below, float *above)
{
    const floats last = load_floats(cells + (size_t)side * CELL_FLOATS - LANES);
    lane_sum mass = {0};
    floats far_before = odd_pairs(last, last);
    for (size_t group = 0; group < side; group += MAX_LANES) {
        UNROLLED
        for (size_t part = 0; part < SUM_PARTS; part++) {
            const size_t i = group + part * LANES;
            floats nodes[2]; /* Lower and upper in turn. */
            UNROLLED
            for (size_t half = 0; half < 2; half++) {
                float *from = cells + i * CELL_FLOATS + half * 2 * LANES;
                const floats first = load_floats(from), second = load_floats(from + LANES);
                const floats far = odd_pairs(first, second);
                nodes[half] = even_pairs(first, second) + one_pair_back(far_before, far);
                far_before = far;
                store_floats(from, (floats){0});
                store_floats(from + LANES, (floats){0});
            }
            const floats lower = even_lanes(nodes[0], nodes[1]),
                         upper = odd_lanes(nodes[0], nodes[1]);
            store_floats(below + i, load_floats(below + i) + lower);
            store_floats(above + i, upper);
            mass.part[part] += lower + upper;
        }
    }
    return lane_sum_total(mass);
}
