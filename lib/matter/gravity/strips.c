/* The strips' shapes, and the order of the work in each. */
#include "matter/gravity/strips.h"

#include "core/math/exact.h"

#include <string.h>

/* Floats before a buffer's first cell, which folding uses. */
enum { FOLD_MARGIN = 16 };

static uint32_t row_before(const skin *skin, uint32_t tube)
{
    return (tube - mesh_half_cell(skin)) >> (32 - skin->side_bits);
}

static size_t buffer_pitch(const skin *skin)
{
    return (size_t)(skin->side + CELL_PADDING) * CELL_FLOATS;
}

void strips_layout(strips *strips, const skin *skin, uint32_t threads, arena *arena)
{
    strips->count = skin->side / STRIP_ROWS;
    /* Strips have equal areas, so those at the throat have the most rows. */
    const double throat_turns = 0.5 - skin_tube_of(skin, 0.5 - 1.0 / strips->count);
    const uint32_t most_rows = (uint32_t)(throat_turns * skin->side) + 2;
    strips->cell_floats = FOLD_MARGIN + (most_rows + HALO_ROWS) * buffer_pitch(skin);
    strips->kick_floats = (most_rows + HALO_ROWS) * strip_kick_pitch(skin);
    CARVE(arena, strips->each, strips->count);
    CARVE(arena, strips->cells, (uint64_t)strips->cell_floats * threads);
    CARVE(arena, strips->kicks, (uint64_t)strips->kick_floats * threads);
    CARVE(arena, strips->halos, (uint64_t)strips->count * HALO_ROWS * skin->side);
    CARVE(arena, strips->halo_of_row, skin->side);
}

/* The halo that holds a strip's row, counted from its lowest, or NULL if the strip owns it. */
static float *halo_for(const strips *strips, const skin *skin, uint32_t index, uint32_t row)
{
    const uint32_t owned = strips->each[index].rows;
    if (row >= HALO_BELOW && row < HALO_BELOW + owned) return NULL;
    const size_t halo = (size_t)index * HALO_ROWS + (row < HALO_BELOW ? row : row - owned);
    return strips->halos + halo * skin->side;
}

/* The shortest strip has half the mean number of rows, so no row is in two halos. */
void strips_init(strips *strips, const cloud_grid *grid)
{
    const skin *skin = &grid->skin;
    const uint32_t wrap = skin->side - 1;
    strips->bands_each = grid->side / strips->count;
    for (uint32_t index = 0; index < strips->count; index++) {
        const uint32_t *edge = grid->band_edge + (size_t)index * strips->bands_each;
        const uint32_t first = row_before(skin, edge[0]);
        const uint32_t rows = (row_before(skin, edge[strips->bands_each]) - first) & wrap;
        strips->each[index] = (strip){.first_row = first, .rows = rows};
        for (uint32_t row = 0; row < rows + HALO_ROWS; row++) {
            const float *halo = halo_for(strips, skin, index, row);
            if (halo) strips->halo_of_row[(first - HALO_BELOW + row) & wrap] = halo;
        }
    }
}

typedef struct moving {
    const matter *matter;
    motion motion;
    const expansion_step *step;
    const workers *workers;
} moving;

static slot_range strip_slots(const matter *matter, const particles *particles, uint32_t index)
{
    const uint32_t bands = matter->strips->bands_each;
    return (slot_range){
        particles_band(particles, &matter->grid, index * bands).begin,
        whole_vectors(particles_band(particles, &matter->grid, (index + 1) * bands - 1).end)};
}

static float *nodes_for(const matter *matter, uint32_t index, uint32_t row)
{
    float *halo = halo_for(matter->strips, &matter->grid.skin, index, row);
    return halo ? halo
                : mesh_row(matter->mesh, matter->strips->each[index].first_row - HALO_BELOW + row);
}

static double fold_strip(const moving *job, uint32_t index, strip_buffer buffer)
{
    const skin *skin = &job->matter->grid.skin;
    double mass = 0;
    memset(nodes_for(job->matter, index, 0), 0, skin->side * sizeof(float));
    for (uint32_t row = 0; row < buffer.rows; row++)
        mass += RUN_KERNEL(job->workers, fold_cells, buffer.cells + row * buffer_pitch(skin),
                           skin->side, nodes_for(job->matter, index, row),
                           nodes_for(job->matter, index, row + 1));
    const strip *strip = &job->matter->strips->each[index];
    if (strip->bodies.strays + strip->wells.strays > 0)
        memset(buffer.cells + buffer.rows * buffer_pitch(skin), 0,
               buffer_pitch(skin) * sizeof(float));
    return mass;
}

static movement move_particles(const moving *job, const particles *particles, uint32_t index,
                               strip_buffer buffer)
{
    return RUN_KERNEL(job->workers, move_slots, job->matter->mesh, particles,
                      strip_slots(job->matter, particles, index), job->motion, buffer);
}

static void move_strip(void *context, uint32_t index, uint32_t worker)
{
    const moving *job = context;
    const matter *matter = job->matter;
    const strips *strips = matter->strips;
    strip *strip = &strips->each[index];
    const strip_buffer buffer = {strips->kicks + strips->kick_floats * worker,
                                 strips->cells + strips->cell_floats * worker + FOLD_MARGIN,
                                 strip->first_row - HALO_BELOW, strip->rows + HALO_ROWS - 1};

    RUN_KERNEL(job->workers, fill_kicks, matter->mesh, buffer, job->motion.kick);
    strip->bodies = move_particles(job, &matter->bodies, index, buffer);
    strip->wells = move_particles(job, &matter->wells, index, buffer);
    strip->mass = fold_strip(job, index, buffer);
    for (uint32_t i = 0; job->step && matter->settings.clouds && i < strips->bands_each; i++)
        RUN_KERNEL(job->workers, sum_and_cool_band, matter, index * strips->bands_each + i,
                   job->step->tick);
}

/* Deposits a particle set's strays, and notes how far its fastest member may have gone. */
static void finish_particles(matter *matter, particles *particles, float drift)
{
    double fastest = 0;
    for (uint32_t index = 0; index < matter->strips->count; index++) {
        const strip *strip = &matter->strips->each[index];
        const movement moved = particles == &matter->bodies ? strip->bodies : strip->wells;
        const uint32_t *strays =
            particles->scratch.slots + strip_slots(matter, particles, index).begin;
        for (uint32_t i = 0; i < moved.strays; i++) {
            mesh_deposit(matter->mesh, particles_place(particles, strays[i]),
                         particles->at.mass[strays[i]]);
            matter->strips->mass += particles->at.mass[strays[i]];
        }
        matter->totals.strays += moved.strays;
        fastest = max_f64(fastest, moved.fastest);
    }
    particles->count.drift += exact_sqrt(fastest) * drift;
}

void strips_move(matter *matter, motion motion, const expansion_step *step, const workers *workers)
{
    moving job = {matter, motion, step, workers};
    workers_run(workers, matter->strips->count, move_strip, &job);
    matter->strips->mass = 0;
    for (uint32_t index = 0; index < matter->strips->count; index++)
        matter->strips->mass += matter->strips->each[index].mass;
    finish_particles(matter, &matter->bodies, motion.drift);
    finish_particles(matter, &matter->wells, motion.drift);
}

void strips_publish(matter *matter)
{
    matter->potential = mesh_publish(matter->mesh);
}

void strips_solve(matter *matter, const workers *workers)
{
    const double cells = (double)matter->grid.skin.side * matter->grid.skin.side;
    mesh_solve(matter->mesh,
               (mesh_source){matter->strips->halo_of_row, matter->strips->mass / cells}, workers);
    strips_publish(matter);
}
