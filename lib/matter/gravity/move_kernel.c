/* Gather, kick, drift and deposit, a block of slots at a time, with a short loop for each stage. */
#include "core/math/skin_vector.h"
#include "matter/gravity/prefetcher.h"
#include "matter/gravity/strips.h"

enum { BLOCK = 256 };

/* What turns angles into cells of the mesh, counted from a first row. */
typedef struct cell_ruler {
    uint32_t first_ring, first_tube, shift, pitch;
    int32_t within; /* The bits of an angle below its cell. */
    float per_step;
} cell_ruler;

typedef struct vectors {
    floats ring, tube;
} vectors;

/* The cell that holds each place, and how far across it the place is. */
typedef struct spots {
    uints row, column;
    floats up, along;
} spots;

/* A block's spots. The cells are in memory well before they are loaded one by one. */
typedef struct spot_list {
    uint32_t cell[BLOCK];
    float up[BLOCK], along[BLOCK];
} spot_list;

INLINE cell_ruler ruler_of(const skin *skin, uint32_t first_row)
{
    const uint32_t half_cell = mesh_half_cell(skin), shift = 32 - skin->side_bits;
    return (cell_ruler){half_cell,
                        half_cell + (first_row << shift),
                        shift,
                        skin->side + CELL_PADDING,
                        (int32_t)(2 * half_cell - 1),
                        0.5F / (float)half_cell};
}

INLINE spots spots_of(cell_ruler ruler, uints ring, uints tube)
{
    ring -= ruler.first_ring;
    tube -= ruler.first_tube;
    return (spots){tube >> ruler.shift, ring >> ruler.shift,
                   to_floats((ints)tube & ruler.within) * ruler.per_step,
                   to_floats((ints)ring & ruler.within) * ruler.per_step};
}

INLINE void list_spots(spot_list *list, size_t i, spots at, uints cell)
{
    store_uints(list->cell + i, cell);
    store_floats(list->up + i, at.up);
    store_floats(list->along + i, at.along);
}

INLINE floats between(floats from, floats to, floats share)
{
    return from + (to - from) * share;
}

INLINE floats squares_of(vectors p)
{
    return p.ring * p.ring + p.tube * p.tube;
}

INLINE vectors held_to(vectors p, float limit)
{
    const ints too_fast = squares_of(p) > limit * limit;
    if (__builtin_expect(!any(too_fast), 1)) return p;
    const floats share = limit / sqrt_floats(select_floats(too_fast, squares_of(p), splat(1)));
    return (vectors){select_floats(too_fast, p.ring * share, p.ring),
                     select_floats(too_fast, p.tube * share, p.tube)};
}

/* ---- The force at any place, straight from the potential ---- */

/* Each place reads the four by four nodes round it. */
INLINE vectors forces_at(const mesh *mesh, spots at)
{
    const uint32_t wrap = mesh->skin.side - 1, pitch = (uint32_t)mesh_pitch(&mesh->skin);
    uint32_t first[4][LANES], rows[LANES];
    floats u[4][4], gradient[4];
    UNROLLED
    for (uint32_t k = 0; k < 4; k++)
        store_uints(first[k], ((at.row + k - 1) & wrap) * pitch + at.column);
    store_uints(rows, at.row);
    UNROLLED
    for (uint32_t k = 0; k < 4; k++) gather_quads(u[k], mesh_potential_row(mesh, 0) - 1, first[k]);
    gather_quads(gradient, mesh->ring_gradient, rows);

    const floats lower = between(u[1][0] - u[1][2], u[1][1] - u[1][3], at.along) * gradient[0];
    const floats upper = between(u[2][0] - u[2][2], u[2][1] - u[2][3], at.along) * gradient[1];
    const floats near = between(u[0][1] - u[2][1], u[1][1] - u[3][1], at.up);
    const floats far = between(u[0][2] - u[2][2], u[1][2] - u[3][2], at.up);
    return (vectors){between(lower, upper, at.up),
                     between(near, far, at.along) * mesh->tube_gradient};
}

INLINE vectors kicked(const mesh *mesh, const particle_columns *at, size_t slot, float kick)
{
    const vectors force =
        forces_at(mesh, spots_of(ruler_of(&mesh->skin, 0), load_uints(at->ring + slot),
                                 load_uints(at->tube + slot)));
    return (vectors){load_floats(at->p_ring + slot) + force.ring * kick,
                     load_floats(at->p_tube + slot) + force.tube * kick};
}

void KERNEL(kicked_momenta)(const mesh *mesh, const particles *particles, slot_range slots,
                            motion motion, float *ring_out, float *tube_out)
{
    const struct mesh own = *mesh; /* No store can change a copy. */
    const particle_columns at = particles->at;
    for (size_t slot = slots.begin; slot < slots.end; slot += LANES) {
        const vectors p = held_to(kicked(&own, &at, slot, motion.kick), motion.momentum_limit);
        store_floats(ring_out + (slot - slots.begin), p.ring * motion.drift);
        store_floats(tube_out + (slot - slots.begin), p.tube * motion.drift);
    }
}

/* ---- A block ---- */

/* The next strip's potential, and the nodes that this one folds into: a step for each vector. */
INLINE prefetcher upcoming_mesh(const mesh *mesh, strip_buffer buffer, slot_range slots)
{
    return prefetcher_for(mesh_potential_row(mesh, buffer.first_row + buffer.rows + 2),
                          mesh_row(mesh, buffer.first_row + HALO_BELOW),
                          (buffer.rows + 1 - HALO_ROWS) * mesh_pitch(&mesh->skin) * sizeof(float),
                          (slots.end - slots.begin) / LANES);
}

/* A run of slots on its way through a strip. */
typedef struct mover {
    const mesh *mesh;
    strip_buffer buffer;
    motion motion;
    particle_columns at; /* From the block's first slot on. */
    uint32_t first, count;
    uint32_t *strays;
    prefetcher upcoming;
    const float *upper_kicks; /* The buffer's second row. */
    spot_list gathering, depositing;
} mover;

__attribute__((noinline)) static void kick_strays(const mover *job, size_t i, const ints *strayed)
{
    float *p_ring = job->at.p_ring + i, *p_tube = job->at.p_tube + i;
    const vectors p = kicked(job->mesh, &job->at, i, job->motion.kick);
    store_floats(p_ring, select_floats(*strayed, p.ring, load_floats(p_ring)));
    store_floats(p_tube, select_floats(*strayed, p.tube, load_floats(p_tube)));
}

/* Members outside the strip's rows are kicked here, and then gather zeros from the padding. */
INLINE void find_kicks(mover *job)
{
    const cell_ruler ruler = ruler_of(&job->mesh->skin, job->buffer.first_row);
    const uint32_t *ring = job->at.ring, *tube = job->at.tube;
    const int32_t last_row = (int32_t)job->buffer.rows - 1;
    for (size_t i = 0, count = job->count; i < count; i += LANES) {
        const spots at = spots_of(ruler, load_uints(ring + i), load_uints(tube + i));
        const uints cell = at.row * ruler.pitch + at.column;
        list_spots(&job->gathering, i, at, cell);
        if (__builtin_expect(!any((ints)at.row > last_row), 1)) continue;
        const ints strayed = (ints)at.row > last_row;
        store_ints((int32_t *)job->gathering.cell + i,
                   select_ints(strayed, (ints){0} + (int32_t)ruler.pitch - 2, (ints)cell));
        kick_strays(job, i, &strayed);
    }
}

/* Shares a vector of masses among their cells' corners, and adds them in the order of the slots. */
INLINE void deposit_vector(float *cells, const spot_list *list, const float *mass, size_t i)
{
    const floats along = load_floats(list->along + i);
    const floats upper = load_floats(mass + i) * load_floats(list->up + i);
    const floats lower = load_floats(mass + i) - upper;
    floats corners[4] = {lower - lower * along, upper - upper * along, lower * along,
                         upper * along};
    transpose_quads(corners);
    UNROLLED
    for (size_t lane = 0; lane < LANES; lane++) {
        /* The analyzer cannot see that only a full block has another after it. */
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
        float *cell = cells + 2 * (size_t)list->cell[i + lane];
        store_quad(cell, quad_of(corners[lane % 4], lane / 4) + load_quad(cell));
    }
}

/* Each quad of a vector holds one member's kicks: ring and tube, at the near and the far column. */
#define KICKS_ACROSS(k)                                                                            \
    between(load_spread_quads(lower_row, cell + (k), 2),                                           \
            load_spread_quads(upper_row, cell + (k), 2), SHUFFLE_QUADS(up, up, k, k, k, k))

INLINE vectors gather_vector(const float *lower_row, const float *upper_row, const spot_list *list,
                             size_t i)
{
    const uint32_t *cell = list->cell + i;
    const floats along = load_floats(list->along + i), up = load_floats(list->up + i);
    floats f[4] = {KICKS_ACROSS(0), KICKS_ACROSS(1), KICKS_ACROSS(2), KICKS_ACROSS(3)};
    transpose_quads(f);
    return (vectors){between(f[0], f[2], along), between(f[1], f[3], along)};
}

/* Returns the greatest squares of the new momenta. Members of one cell must deposit in turn, so
 * the block before does so meanwhile, and the kicks fill the waits. */
INLINE floats kick_block(mover *job, bool depositing)
{
    const float *lower_row = job->buffer.kicks, *upper_row = job->upper_kicks;
    const particle_columns at = job->at;
    float *cells = job->buffer.cells;
    prefetcher upcoming = job->upcoming;
    floats fastest = {0};
    for (size_t group = 0, count = job->count; group < count; group += MAX_LANES) {
        UNROLLED
        for (size_t part = 0; part < SUM_PARTS; part++) {
            const size_t i = group + part * LANES;
            const vectors kick = gather_vector(lower_row, upper_row, &job->gathering, i);
            const vectors p = {load_floats(at.p_ring + i) + kick.ring,
                               load_floats(at.p_tube + i) + kick.tube};
            fastest = max_floats(fastest, squares_of(p));
            store_floats(at.p_ring + i, p.ring);
            store_floats(at.p_tube + i, p.tube);
            if (depositing) deposit_vector(cells, &job->depositing, at.mass - BLOCK, i);
            prefetcher_advance(&upcoming);
        }
        /* A block's loops are too short for the processor to see ahead. */
        prefetch_motions(&at, BLOCK + group);
    }
    job->upcoming = upcoming;
    return fastest;
}

static void hold_block(const mover *job)
{
    float *p_ring = job->at.p_ring, *p_tube = job->at.p_tube;
    for (size_t i = 0; i < job->count; i += LANES) {
        const vectors p = held_to((vectors){load_floats(p_ring + i), load_floats(p_tube + i)},
                                  job->motion.momentum_limit);
        store_floats(p_ring + i, p.ring);
        store_floats(p_tube + i, p.tube);
    }
}

/* For each unit of p: the radians gone round the ring in a step, and half the turn of the frame. */
typedef struct bends {
    float radians[BLOCK], half_turn[BLOCK];
} bends;

/* Below this many radians round the ring, a step's turn needs only its first order. */
static const float GENTLE_RADIANS = 0x1p-7F;

/* The angle that one unit of p goes along the tube in half a step. */
INLINE float half_tube_steps(const mover *job)
{
    return 0.5F * job->motion.drift / ((float)job->mesh->skin.tube_radius * RADIANS_PER_STEP);
}

/* At the middle of each step. Returns the greatest radians. */
INLINE floats find_bends(const mover *job, bends *found)
{
    const skin_floats shape = skin_floats_of(&job->mesh->skin);
    const float drift = job->motion.drift, half_steps = half_tube_steps(job);
    const particle_columns at = job->at;
    floats most = {0};
    for (size_t i = 0, count = job->count; i < count; i += LANES) {
        const uints middle =
            load_uints(at.tube + i) + (uints)to_ints(load_floats(at.p_tube + i) * half_steps);
        const floats half = half_from_throat(middle), sine = quarter_sine(half);
        const floats radians = drift / (shape.throat + shape.girth * (sine * sine));
        store_floats(found->radians + i, radians);
        store_floats(found->half_turn + i,
                     ((-0.5F * shape.slope * sine) * quarter_cosine(half)) * radians);
        most = max_floats(most, radians);
    }
    return most;
}

/* The mean of p and of p turned through 2 atan(half_turn). Doubling it and taking p away gives
 * Cayley's rotation, which keeps the speed and needs no sine. */
INLINE vectors midway(vectors p, floats half_turn, bool gentle)
{
    const vectors mean = {p.ring + half_turn * p.tube, p.tube - half_turn * p.ring};
    if (gentle) return mean;
    const floats shrink = 1.0F / (1.0F + half_turn * half_turn);
    return (vectors){mean.ring * shrink, mean.tube * shrink};
}

/* The midpoint rule along a geodesic. The local frame turns by the slope of the distance from the
 * axis, times the angle gone round the ring. */
INLINE void drift_curved(const mover *job, const bends *by, bool gentle)
{
    const float tube_steps = half_tube_steps(job);
    const particle_columns at = job->at;
    for (size_t i = 0, count = job->count; i < count; i += LANES) {
        const vectors p = {load_floats(at.p_ring + i), load_floats(at.p_tube + i)};
        const floats bend = load_floats(by->half_turn + i);
        const vectors mean = midway(p, bend * p.ring, gentle);
        const floats radians = mean.ring * load_floats(by->radians + i),
                     half_turn = bend * mean.ring;
        const uints round = gentle ? (uints)to_ints(radians * (1 / RADIANS_PER_STEP))
                                   : angles_of(radians * (float)(1 / TWO_PI));
        store_uints(at.ring + i, load_uints(at.ring + i) + round);
        const uints up = gentle ? (uints)to_ints(mean.tube * (2 * tube_steps))
                                : (uints)to_ints(mean.tube * tube_steps) << 1;
        store_uints(at.tube + i, load_uints(at.tube + i) + up);

        const vectors turned = midway(p, half_turn, gentle);
        store_floats(at.p_ring + i, p.ring + (half_turn + half_turn) * turned.tube);
        store_floats(at.p_tube + i, p.tube - (half_turn + half_turn) * turned.ring);
    }
}

/* `squares` bounds the block's momenta. Blocks are the same at any width, and so is the choice. */
INLINE void drift_on_torus(const mover *job, floats squares)
{
    bends by;
    const float radians = greatest_lane(find_bends(job, &by));
    if (any(squares * (radians * radians) > GENTLE_RADIANS * GENTLE_RADIANS))
        drift_curved(job, &by, false);
    else
        drift_curved(job, &by, true);
}

/* Lists where the block deposits, after a straight drift if asked. Light crosses an eighth of the
 * flat skin in a tick at most, so that step needs no wrapping. */
INLINE void find_deposits(mover *job, bool drift_straight)
{
    const cell_ruler ruler = ruler_of(&job->mesh->skin, job->buffer.first_row);
    const particle_columns at = job->at;
    const float steps = job->motion.drift * (0x1p32F / (float)job->mesh->skin.side);
    const int32_t last_row = (int32_t)job->buffer.rows - 1;
    for (size_t i = 0, count = job->count; i < count; i += LANES) {
        uints ring = load_uints(at.ring + i), tube = load_uints(at.tube + i);
        if (drift_straight) {
            ring += (uints)to_ints(load_floats(at.p_ring + i) * steps);
            tube += (uints)to_ints(load_floats(at.p_tube + i) * steps);
            store_uints(at.ring + i, ring);
            store_uints(at.tube + i, tube);
        }
        spots to = spots_of(ruler, ring, tube);
        const ints strayed = (ints)to.row > last_row;
        if (__builtin_expect(any(strayed), 0)) {
            FOR_EACH_LANE (lane, strayed) *job->strays++ = job->first + (uint32_t)i + lane;
            to.row = (uints)select_ints(strayed, (ints){0} + last_row + 1, (ints)to.row);
        }
        list_spots(&job->depositing, i, to, CELL_FLOATS / 2 * (to.row * ruler.pitch + to.column));
    }
}

INLINE void deposit_block(const mover *job, const float *mass, size_t begin, size_t end)
{
    float *cells = job->buffer.cells;
    for (size_t i = begin; i < end; i += LANES) deposit_vector(cells, &job->depositing, mass, i);
}

movement KERNEL(move_slots)(const mesh *mesh, const particles *particles, slot_range slots,
                            motion motion, strip_buffer buffer)
{
    const float limit_squared = motion.momentum_limit * motion.momentum_limit;
    uint32_t *const first_stray = particles->scratch.slots + slots.begin;
    floats fastest = {0};
    mover job;
    job.mesh = mesh;
    job.buffer = buffer;
    job.upper_kicks = buffer.kicks + strip_kick_pitch(&mesh->skin);
    job.motion = motion;
    job.upcoming = upcoming_mesh(mesh, buffer, slots);
    job.strays = first_stray;
    for (job.first = slots.begin; job.first < slots.end; job.first += BLOCK) {
        job.at = columns_from(&particles->at, job.first);
        job.count = min_u32(BLOCK, slots.end - job.first);
        find_kicks(&job);
        const floats squares =
            job.first > slots.begin ? kick_block(&job, true) : kick_block(&job, false);
        if (job.first > slots.begin) deposit_block(&job, job.at.mass - BLOCK, job.count, BLOCK);
        if (any(squares > limit_squared)) hold_block(&job);
        fastest = max_floats(fastest, min_floats(squares, splat(limit_squared)));
        if (mesh->skin.eccentricity > 0) {
            drift_on_torus(&job, squares);
            find_deposits(&job, false);
        } else {
            find_deposits(&job, true);
        }
        if (job.first + BLOCK >= slots.end) deposit_block(&job, job.at.mass, 0, job.count);
    }
    return (movement){(uint32_t)(job.strays - first_stray), greatest_lane(fastest)};
}
