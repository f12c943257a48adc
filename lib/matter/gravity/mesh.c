/* The mesh's coefficients, and the order of a solve. */
#include "matter/gravity/mesh.h"

#include "core/math/exact.h"

/* Fewer modes than this are not worth another thread. */
enum { SEAM_TASK_MODES = 256 };

/* A short wave does not reach across a slab; this keeps it from the subnormal numbers. */
static const double LEAST_COUPLING = 1e-12;

void mesh_layout(mesh *mesh, arena *arena)
{
    const uint64_t side = mesh->skin.side, slabs = mesh_slab_count(&mesh->skin);
    const uint64_t pitch = mesh_pitch(&mesh->skin),
                   coefficients = mesh_coefficient_pitch(&mesh->skin);
    CARVE(arena, mesh->nodes, mesh_node_count(&mesh->skin));
    CARVE(arena, mesh->potential, mesh_node_count(&mesh->skin));
    CARVE(arena, mesh->area, side);
    CARVE(arena, mesh->coupling, side + 1);
    CARVE(arena, mesh->ring_gradient, side + 4);
    CARVE(arena, mesh->pivots,
          mesh_slab_coefficients(&mesh->skin, slabs - 1) + 2 * coefficients * SLAB_ROWS);
    CARVE(arena, mesh->seam_pivots, slabs * coefficients);
    CARVE(arena, mesh->seam_coupling, (slabs + 1) * coefficients);
    CARVE(arena, mesh->demands, 2 * slabs * pitch);
    CARVE(arena, mesh->seam_sources, slabs * pitch);
    CARVE(arena, mesh->seams, slabs * pitch);
    CARVE(arena, mesh->twiddles, side);
    CARVE(arena, mesh->reversed, side + 1);
    CARVE(arena, mesh->scratch, mesh_scratch_floats(&mesh->skin) * mesh->threads);
}

/* The length of a column's side at a row, over the spacing of rows. Rows count from 0 at the
 * outer equator, so nodes are at halves. */
static double aspect(const skin *skin, double row)
{
    return skin_axis_distance(skin, row / skin->side) / skin->tube_radius;
}

void mesh_init(mesh *mesh)
{
    const skin *skin = &mesh->skin;
    const double side = skin->side;
    const double hat = exact_sin(0.5 / side) * side / PI;
    for (uint32_t i = 0; i < skin->side; i++) {
        const double tube = (i + 0.5) / side;
        mesh->area[i] = 1 + skin->eccentricity * exact_cos(tube) * hat * hat;
        mesh->coupling[i] = (float)aspect(skin, i);
        mesh->ring_gradient[i] = (float)(side / (2 * TWO_PI * skin_axis_distance(skin, tube)));
        mesh->twiddles[i] = (twiddle){(float)exact_cos(i / side), (float)-exact_sin(i / side)};
        mesh->reversed[i] = (mesh->reversed[i / 2] | (i % 2) << skin->side_bits) / 2;
    }
    mesh->coupling[skin->side] = mesh->coupling[0];
    mesh->ring_gradient[skin->side] = mesh->ring_gradient[0];
    mesh->tube_gradient = (float)(side / (2 * TWO_PI * skin->tube_radius));
    mesh->reach = mesh->pivots + SLAB_ROWS * mesh_coefficient_pitch(skin);
    mesh->smoothing = -1;
}

/* A mode's system is a ring of nodes, each coupled to its neighbours and leaking to zero. This is
 * what remains of a run of them, after eliminating all between the first and the latest. */
typedef struct run {
    double first_leak, coupling, last_leak;
} run;

/* Eliminates the run's last node, which has a leak of its own and a coupling onward, and returns
 * its pivot's inverse. Nothing is subtracted, so the long waves keep their precision. */
static float eliminate(run *run, double leak, double onward)
{
    const double leaks = run->last_leak + leak, inverse = 1 / (run->coupling + leaks + onward);
    run->first_leak += run->coupling * leaks * inverse;
    run->last_leak = onward * leaks * inverse;
    run->coupling *= onward * inverse;

    if (run->coupling < LEAST_COUPLING) run->coupling = 0;
    return (float)inverse;
}

/* Leaves in `runs` what remains of a slab for each lane, with its seam's own leak. */
static void factor_slab(const mesh *mesh, uint32_t slab, size_t column,
                        const double wave[MAX_LANES], run runs[MAX_LANES])
{
    const double screening = mesh->smoothing > 0 ? 1 / (mesh->smoothing * mesh->smoothing) : 0;
    const double row_spacing = TWO_PI * mesh->skin.tube_radius / mesh->skin.side;
    for (size_t row = (size_t)slab * SLAB_ROWS; row < (size_t)(slab + 1) * SLAB_ROWS; row++) {
        const double round_ring = 2 * row_spacing * mesh->ring_gradient[row],
                     onward = mesh->coupling[row + 1];
        const size_t first = mesh_slab_coefficients(&mesh->skin, slab) +
                             row % SLAB_ROWS * mesh_coefficient_pitch(&mesh->skin) + column;
        float *pivots = mesh->pivots + first, *reach = mesh->reach + first;
        for (size_t lane = 0; lane < MAX_LANES; lane++) {
            const double leak = round_ring * wave[lane] + screening * mesh->area[row];
            if (row % SLAB_ROWS == 0) {
                runs[lane] = (run){leak, onward, 0};
                reach[lane] = 1;
            } else {
                pivots[lane] = eliminate(&runs[lane], leak, onward);
                reach[lane] = (float)(runs[lane].coupling / onward);
            }
        }
    }
}

/* Factors MAX_LANES columns of the coefficients: each slab, and then the ring of seams. */
static void factor_columns(void *context, uint32_t task, uint32_t worker)
{
    const mesh *mesh = context;
    const uint32_t side = mesh->skin.side, slabs = mesh_slab_count(&mesh->skin);
    const size_t column = (size_t)task * MAX_LANES, pitch = mesh_coefficient_pitch(&mesh->skin);
    double wave[MAX_LANES], leak_from_below[MAX_LANES];
    run seams[MAX_LANES], slab_runs[MAX_LANES];
    (void)worker;

    for (size_t lane = 0; lane < MAX_LANES; lane++) {
        const size_t mode = column + lane > side / 2 ? lane : column + lane;
        const double sine = exact_sin((double)mode / (2 * side));
        wave[lane] = 4 * sine * sine;
    }
    for (uint32_t slab = 0; slab < slabs; slab++) {
        factor_slab(mesh, slab, column, wave, slab_runs);
        for (size_t lane = 0; lane < MAX_LANES; lane++) {
            const run *above = &slab_runs[lane];
            if (slab == 0)
                seams[lane] = (run){above->first_leak, above->coupling, 0};
            else
                mesh->seam_pivots[slab * pitch + column + lane] = eliminate(
                    &seams[lane], leak_from_below[lane] + above->first_leak, above->coupling);
            leak_from_below[lane] = above->last_leak;
            mesh->seam_coupling[(slab + 1) * pitch + column + lane] = (float)above->coupling;
        }
    }
    /* The ring closes on the first seam. Poisson's constant mode has no leak, and is pinned. */
    for (size_t lane = 0; lane < MAX_LANES; lane++) {
        const double leak = seams[lane].first_leak + seams[lane].last_leak + leak_from_below[lane];
        mesh->seam_pivots[column + lane] = leak > 0 ? (float)(1 / leak) : 0;
    }
}

void mesh_factor(mesh *mesh, double smoothing, const workers *workers)
{
    if (mesh->smoothing == smoothing) return;
    mesh->smoothing = smoothing;
    workers_run(workers, (uint32_t)mesh_coefficient_pitch(&mesh->skin) / MAX_LANES, factor_columns,
                mesh);
}

typedef struct solving {
    const mesh *mesh;
    mesh_source source;
    const workers *workers;
} solving;

static void begin_slab(void *context, uint32_t slab, uint32_t worker)
{
    const solving *job = context;
    const mesh *mesh = job->mesh;
    const double strength = mesh->smoothing > 0 ? 1 / (mesh->smoothing * mesh->smoothing) : -1;
    /* There and back, the transforms gain n and the untangling 2. */
    const float scale = (float)(strength / (2.0 * mesh->skin.side));
    RUN_KERNEL(job->workers, rows_to_modes, mesh, slab, job->source, scale, worker);
    RUN_KERNEL(job->workers, find_demands, mesh, slab);
}

static void join_slabs(void *context, uint32_t task, uint32_t worker)
{
    const solving *job = context;
    const uint32_t first = task * SEAM_TASK_MODES;
    (void)worker;
    RUN_KERNEL(job->workers, solve_seams, job->mesh, first,
               min_u32(first + SEAM_TASK_MODES, job->mesh->skin.side / 2));
}

static void finish_slab(void *context, uint32_t slab, uint32_t worker)
{
    const solving *job = context;
    RUN_KERNEL(job->workers, solve_slab, job->mesh, slab);
    RUN_KERNEL(job->workers, modes_to_rows, job->mesh, slab, worker);
}

void mesh_solve(const mesh *mesh, mesh_source source, const workers *workers)
{
    solving job = {mesh, source, workers};
    workers_run(workers, mesh_slab_count(&mesh->skin), begin_slab, &job);
    workers_run(workers, max_u32(mesh->skin.side / 2 / SEAM_TASK_MODES, 1), join_slabs, &job);
    workers_run(workers, mesh_slab_count(&mesh->skin), finish_slab, &job);
}

float *mesh_publish(mesh *mesh)
{
    float *solved = mesh->nodes;
    mesh->nodes = mesh->potential;
    return mesh->potential = solved;
}

void mesh_wrap_potential(const mesh *mesh)
{
    for (uint32_t row = 0; row < mesh->skin.side; row++)
        mesh_wrap_row(mesh_potential_row(mesh, row), mesh->skin.side);
}

/* The four nodes round a place, and how far it is from the first. */
typedef struct stencil {
    uint32_t row, column, next_column;
    float up, along;
} stencil;

static stencil stencil_at(const skin *skin, place at)
{
    const uint32_t bits = skin->side_bits;
    const uint32_t ring = at.ring - mesh_half_cell(skin), tube = at.tube - mesh_half_cell(skin);
    const uint32_t column = ring >> (32 - bits);
    return (stencil){tube >> (32 - bits), column, (column + 1) & (skin->side - 1),
                     (float)angle_turns(tube << bits), (float)angle_turns(ring << bits)};
}

void mesh_deposit(const mesh *mesh, place at, float mass)
{
    const stencil near = stencil_at(&mesh->skin, at);
    const float upper = mass * near.up;
    for (uint32_t up = 0; up < 2; up++) {
        float *row = mesh_row(mesh, near.row + up);
        const float share = up ? upper : mass - upper;
        row[near.column] += share - share * near.along;
        row[near.next_column] += share * near.along;
    }
}

double mesh_sample(const mesh *mesh, place at)
{
    const stencil near = stencil_at(&mesh->skin, at);
    double values[2];
    for (uint32_t up = 0; up < 2; up++) {
        const float *row = mesh_potential_row(mesh, near.row + up);
        values[up] =
            row[near.column] + ((double)row[near.next_column] - row[near.column]) * near.along;
    }
    return values[0] + (values[1] - values[0]) * near.up;
}

double mesh_mean(const mesh *mesh)
{
    const uint32_t side = mesh->skin.side;
    double total = 0;
    for (uint32_t row = 0; row < side; row++) {
        const float *nodes = mesh_potential_row(mesh, row);
        double sum = 0;
        for (uint32_t column = 0; column < side; column++) sum += nodes[column];
        total += sum * mesh->area[row];
    }
    return total / side / side;
}
