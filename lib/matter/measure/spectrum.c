/* The mesh's own row transform, applied along both sides of a mesh of the contrast.
 *
 * That leaves the coefficients of products of sines and cosines. The four of one pair of
 * wavenumbers hold the power of its four waves between them, and a shell takes all four. */
#include "matter/measure/spectrum.h"

#include "core/math/exact.h"
#include "core/status.h"
#include "matter/bodies.h"
#include "matter/gravity/mesh.h"
#include "matter/wells.h"

enum { TILE = 16 };

typedef struct analysis {
    mesh mesh; /* Matter's, but for its nodes and scratch. */
    spectrum_shell *shells;
    double *weights; /* By place in a transformed row. */
    double mean;
    float scale;
    const workers *workers;
} analysis;

static void lay_out(void *owner, arena *arena)
{
    analysis *job = owner;
    const skin *skin = &job->mesh.skin;
    CARVE(arena, job->mesh.nodes, mesh_node_count(skin));
    CARVE(arena, job->mesh.scratch, mesh_scratch_floats(skin) * job->mesh.threads);
    CARVE(arena, job->shells, skin->side / 2 + 1);
    CARVE(arena, job->weights, skin->side);
}

/* Returns their mass. */
static double deposit_all(const mesh *mesh, particle_view at, uint32_t slots)
{
    double mass = 0;
    for (uint32_t slot = 0; slot < slots; slot++) {
        mesh_deposit(mesh, (place){at.ring[slot], at.tube[slot]}, at.mass[slot]);
        mass += at.mass[slot];
    }
    return mass;
}

static void transform_slab(void *context, uint32_t slab, uint32_t worker)
{
    const analysis *job = context;
    RUN_KERNEL(job->workers, rows_to_modes, &job->mesh, slab, (mesh_source){.mean = job->mean},
               job->scale, worker);
}

/* Swaps a row of tiles with its mirror image, from the diagonal on. */
static void transpose_tiles(void *context, uint32_t task, uint32_t worker)
{
    const mesh *mesh = context;
    (void)worker;
    for (uint32_t tile = task * TILE; tile < mesh->skin.side; tile += TILE)
        for (uint32_t row = task * TILE; row < (task + 1) * TILE; row++)
            for (uint32_t column = max_u32(tile, row + 1); column < tile + TILE; column++) {
                const float value = mesh_row(mesh, row)[column];
                mesh_row(mesh, row)[column] = mesh_row(mesh, column)[row];
                mesh_row(mesh, column)[row] = value;
            }
}

static uint32_t mode_at(uint32_t index, uint32_t half)
{
    return index > half ? index - half : index;
}

/* A coefficient stands for a wave and its mirror image, but for those of modes 0 and n/2. Dividing
 * by the cloud-in-cell window, sinc^2 for each side, undoes the deposit's smoothing. */
static void find_weights(const analysis *job)
{
    const uint32_t side = job->mesh.skin.side;
    for (uint32_t index = 0; index < side; index++) {
        const double mode = mode_at(index, side / 2);
        const double sinc = mode > 0 ? exact_sin(mode / (2 * side)) / (PI * mode / side) : 1;
        job->weights[index] = (index % (side / 2) ? 2 : 1) / (sinc * sinc * sinc * sinc);
    }
}

static void sum_shells(const analysis *job)
{
    const uint32_t side = job->mesh.skin.side, half = side / 2;
    for (uint32_t row = 0; row < side; row++) {
        const float *values = mesh_row(&job->mesh, row);
        for (uint32_t column = 0; column < side; column++) {
            const double across = mode_at(row, half), along = mode_at(column, half);
            const double wavenumber = exact_sqrt(across * across + along * along);
            if (wavenumber >= half + 0.5) continue;
            spectrum_shell *shell = &job->shells[(uint32_t)(wavenumber + 0.5)];
            shell->wavenumber += wavenumber;
            shell->power +=
                job->weights[row] * job->weights[column] * values[column] * values[column];
            shell->modes++;
        }
    }
}

bpt_status matter_spectrum(const matter *matter, shell_visitor *visit, void *context,
                           const workers *workers)
{
    analysis job = {.mesh = *matter->mesh, .workers = workers};
    const uint32_t side = job.mesh.skin.side, slabs = mesh_slab_count(&job.mesh.skin);
    void *block;
    TRY(arena_build(&workers->host, lay_out, &job, "the power spectrum", &block));
    const double mass = deposit_all(&job.mesh, bodies_view(matter), bodies_count(matter).slots);
    job.mean = (mass + deposit_all(&job.mesh, wells_view(matter), wells_count(matter).slots)) /
               side / side;

    /* The power is the sum over the cells, squared, over their number; and each pass doubles. */
    job.scale = job.mean > 0 ? (float)(0.5 / job.mean) : 0;
    workers_run(workers, slabs, transform_slab, &job);
    workers_run(workers, side / TILE, transpose_tiles, &job.mesh);
    job.mean = 0;
    job.scale = 0.5F / (float)side;
    workers_run(workers, slabs, transform_slab, &job);

    find_weights(&job);
    sum_shells(&job);
    for (uint32_t index = 0; index < spectrum_shell_count(matter); index++) {
        const spectrum_shell sum = job.shells[index + 1];
        visit(context, index,
              (spectrum_shell){TWO_PI / side * sum.wavenumber / sum.modes, sum.power / sum.modes,
                               sum.modes});
    }
    memory_release(&workers->host, block);
    return BPT_OK;
}
