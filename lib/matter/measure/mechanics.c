/* Energies and momenta, summed in double precision over a fixed number of parts. */
#include "matter/measure/mechanics.h"

#include "core/math/exact.h"
#include "matter/bodies.h"
#include "matter/gravity/mesh.h"
#include "matter/wells.h"

enum { PARTS = 64, BLOCK = 256 };

typedef struct summing {
    const matter *matter;
    const workers *workers;
    place centre;
    double mean; /* Of the mesh's u. */
    mechanics parts[PARTS];
} summing;

typedef struct sampling {
    const matter *matter;
    float *grid;
    uint32_t columns, rows;
    double mean;
} sampling;

/* The mesh's u solves laplacian(u) = density - mean. */
static double potential_per_u(const matter *matter)
{
    return TWO_PI * matter->settings.gravity / matter->totals.scale;
}

static void add_block(const summing *job, particle_view at, velocity_reader *read_velocities,
                      slot_range block, mechanics *sum)
{
    const skin *skin = &job->matter->settings.skin;
    float v_ring[BLOCK], v_tube[BLOCK];
    read_velocities(job->matter, block, v_ring, v_tube, job->workers);
    for (uint32_t slot = block.begin; slot < block.end; slot++) {
        const place here = {at.ring[slot], at.tube[slot]};
        const double mass = at.mass[slot];
        const double ring = v_ring[slot - block.begin], tube = v_tube[slot - block.begin];
        sum->kinetic += mass * (ring * ring + tube * tube);
        sum->potential += mass * (mesh_sample(job->matter->mesh, here) - job->mean);
        sum->p_ring += mass * ring;
        sum->p_tube += mass * tube;
        if (skin->eccentricity > 0)
            sum->about_axis += mass * ring * skin_axis_distance(skin, angle_turns(here.tube));
        else
            sum->about_centre += mass * skin->side *
                                 (angle_between(job->centre.ring, here.ring) * tube -
                                  angle_between(job->centre.tube, here.tube) * ring);
    }
}

static void sum_part(void *context, uint32_t part, uint32_t worker)
{
    summing *job = context;
    const matter *matter = job->matter;
    const uint32_t slots[2] = {bodies_count(matter).slots, wells_count(matter).slots};
    const particle_view views[2] = {bodies_view(matter), wells_view(matter)};
    velocity_reader *const readers[2] = {bodies_velocities, wells_velocities};
    mechanics sum = {0};
    (void)worker;
    for (int set = 0; set < 2; set++) {
        const uint32_t share = (slots[set] / (PARTS * BLOCK) + 1) * BLOCK;
        const uint32_t end = min_u32((part + 1) * share, slots[set]);
        for (uint32_t first = part * share; first < end; first += BLOCK)
            add_block(job, views[set], readers[set],
                      (slot_range){first, min_u32(first + BLOCK, end)}, &sum);
    }
    job->parts[part] = sum;
}

mechanics matter_mechanics(const matter *matter, place centre, const workers *workers)
{
    summing job = {
        .matter = matter, .workers = workers, .centre = centre, .mean = mesh_mean(matter->mesh)};
    workers_run(workers, PARTS, sum_part, &job);

    const double scale_squared = matter_scale_squared(matter);
    mechanics total = {0};
    for (const mechanics *part = job.parts; part < job.parts + PARTS; part++) {
        total.kinetic += part->kinetic * scale_squared / 2;
        total.potential += part->potential * potential_per_u(matter) / 2;
        total.p_ring += part->p_ring * scale_squared;
        total.p_tube += part->p_tube * scale_squared;
        total.about_axis += part->about_axis * scale_squared;
        total.about_centre += part->about_centre * scale_squared;
    }
    return total;
}

static void sample_row(void *context, uint32_t row, uint32_t worker)
{
    const sampling *job = context;
    const uint32_t tube =
        angle_of(skin_tube_of(&job->matter->settings.skin, (row + 0.5) / job->rows));
    const double factor = potential_per_u(job->matter);
    float *values = job->grid + (size_t)row * job->columns;
    (void)worker;
    for (uint32_t column = 0; column < job->columns; column++) {
        const place at = {angle_of((column + 0.5) / job->columns), tube};
        values[column] = (float)(factor * (mesh_sample(job->matter->mesh, at) - job->mean));
    }
}

void matter_potential(const matter *matter, float *grid, uint32_t columns, uint32_t rows,
                      const workers *workers)
{
    workers_run(workers, rows, sample_row,
                &(sampling){matter, grid, columns, rows, mesh_mean(matter->mesh)});
}
