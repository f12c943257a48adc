/* The mesh's coefficients, and the order of a solve. */
#include "matter/mesh.h"

#include "core/exact.h"

void mesh_layout(mesh *mesh, arena *arena)
{
    const uint64_t side = mesh->skin.side;
    const uint64_t chunk_rows = (uint64_t)mesh_chunk_count(mesh) * mesh_chunk_rows(mesh);
    CARVE(arena, mesh->nodes, mesh_node_count(&mesh->skin));
    CARVE(arena, mesh->force, 2 * (side + 1) * (side + CELL_PADDING));
    CARVE(arena, mesh->area, side);
    CARVE(arena, mesh->coupling, side);
    CARVE(arena, mesh->ring_gradient, side);
    CARVE(arena, mesh->pivots, chunk_rows * PIVOT_ROW);
    CARVE(arena, mesh->spectrum, chunk_rows * SPECTRUM_ROW);
    CARVE(arena, mesh->twiddles, side);
    CARVE(arena, mesh->reversed, side + 1);
    CARVE(arena, mesh->lines, side * 2 * MAX_LANES * mesh->threads);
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
    mesh->smoothing = -1;
}

/* Eliminates from the throat outward, in double precision: the long waves' pivots are small
 * differences. The couplings are the rounded ones that the sweep will use. */
static void factor_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    const mesh *mesh = context;
    const uint32_t half = mesh->skin.side / 2;
    const double screening = mesh->smoothing > 0 ? 1 / (mesh->smoothing * mesh->smoothing) : 0;
    const double row_spacing = TWO_PI * mesh->skin.tube_radius / mesh->skin.side;
    float *pivots = mesh->pivots + chunk * mesh_chunk_rows(mesh) * PIVOT_ROW;
    (void)worker;

    /* A mirror face pulls on an odd row twice, and on an even row not at all. */
    double wave[PIVOT_ROW], mirror[PIVOT_ROW], pull[PIVOT_ROW];
    for (uint32_t i = 0; i < PIVOT_ROW; i++) {
        const double sine = exact_sin((chunk * MAX_LANES + i % MAX_LANES) / (4.0 * half));
        wave[i] = 4 * sine * sine;
        mirror[i] = i < MAX_LANES ? 0 : 2;
        pull[i] = mirror[i] * mesh->coupling[half];
    }
    for (uint32_t row = half; row-- > 0;) {
        const double across = 2 * row_spacing * mesh->ring_gradient[row];
        const double coupling = mesh->coupling[row];
        for (uint32_t i = 0; i < PIVOT_ROW; i++) {
            const double own = pull[i] + across * wave[i] + screening * mesh->area[row];
            const double pivot = own + coupling * (row > 0 ? 1 : mirror[i]);
            const double inverse = pivot > 0 ? 1 / pivot : 0; /* Pins the constant mode. */
            pivots[row * PIVOT_ROW + i] = (float)inverse;
            pull[i] = coupling * own * inverse;
        }
    }
}

void mesh_factor(mesh *mesh, double smoothing, const workers *workers)
{
    if (mesh->smoothing == smoothing) return;
    mesh->smoothing = smoothing;
    workers_run(workers, mesh_chunk_count(mesh), factor_chunk, mesh);
}

typedef struct solving {
    const mesh *mesh;
    const float *const *halos;
    const workers *workers;
} solving;

/* Takes the mean density, times each row's area, from the constant mode. */
static void remove_mean(const mesh *mesh)
{
    const uint32_t half = mesh->skin.side / 2;
    double total = 0;
    for (size_t row = 0; row < half; row++) total += mesh->spectrum[row * SPECTRUM_ROW];
    for (size_t row = 0; row < half; row++) {
        float *constant = &mesh->spectrum[row * SPECTRUM_ROW];
        *constant = (float)(*constant - total / half * mesh->area[row]);
    }
}

static void transform_block(void *context, uint32_t block, uint32_t worker)
{
    const solving *job = context;
    CHOOSE_KERNEL(job->workers, rows_to_modes)(job->mesh, block, job->halos, worker);
}

static void solve_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    const solving *job = context;
    const mesh *mesh = job->mesh;
    const double source = mesh->smoothing > 0 ? 1 / (mesh->smoothing * mesh->smoothing) : -1;
    /* There and back, the transforms gain n, the mirror sums 2 and the untangling 2. */
    const double gain = 4.0 * mesh->skin.side;
    (void)worker;
    if (chunk == 0 && mesh->smoothing == 0) remove_mean(mesh);
    CHOOSE_KERNEL(job->workers, sweep_chunk)(mesh, chunk, (float)(source / gain));
}

static void restore_block(void *context, uint32_t block, uint32_t worker)
{
    const solving *job = context;
    CHOOSE_KERNEL(job->workers, modes_to_rows)(job->mesh, block, worker);
}

static uint32_t block_count(const mesh *mesh)
{
    return mesh->skin.side / 2 / MAX_LANES;
}

void mesh_solve(const mesh *mesh, const float *const *halos, const workers *workers)
{
    solving job = {mesh, halos, workers};
    workers_run(workers, block_count(mesh), transform_block, &job);
    workers_run(workers, mesh_chunk_count(mesh), solve_chunk, &job);
    workers_run(workers, block_count(mesh), restore_block, &job);
}

static void differentiate_block(void *context, uint32_t block, uint32_t worker)
{
    const solving *job = context;
    const uint32_t first = block * MAX_LANES, side = job->mesh->skin.side;
    (void)worker;
    for (uint32_t i = 0; i < 2 * MAX_LANES; i++) {
        const uint32_t row = i < MAX_LANES ? first + i : side - first - 2 * MAX_LANES + i;
        CHOOSE_KERNEL(job->workers, differentiate_row)(job->mesh, row);
    }
    if (block == 0) CHOOSE_KERNEL(job->workers, differentiate_row)(job->mesh, side);
}

void mesh_differentiate(const mesh *mesh, const workers *workers)
{
    solving job = {mesh, NULL, workers};
    workers_run(workers, block_count(mesh), differentiate_block, &job);
}

void mesh_deposit(const mesh *mesh, place at, float mass)
{
    const uint32_t bits = mesh->skin.side_bits;
    const uint32_t ring = at.ring - mesh_half_cell(&mesh->skin);
    const uint32_t tube = at.tube - mesh_half_cell(&mesh->skin);
    const uint32_t column = ring >> (32 - bits), next = (column + 1) & (mesh->skin.side - 1);
    const float along = (float)angle_turns(ring << bits);
    const float upper = mass * (float)angle_turns(tube << bits);
    for (uint32_t up = 0; up < 2; up++) {
        float *row = mesh_row(mesh, (tube >> (32 - bits)) + up);
        const float share = up ? upper : mass - upper;
        row[column] += share - share * along;
        row[next] += share * along;
    }
}
