/* White noise, smoothed, cut and scaled into the ripples; and the peaks where wells begin. */
#include "matter/initial/ripples.h"

#include "core/math/exact.h"
#include "core/math/random.h"
#include "matter/gravity/strips.h"

#include <string.h>

typedef struct row_job {
    const matter *matter;
    void (*work)(const struct row_job *job, uint32_t row, float *nodes);
    const float *amount;
    float factor;
} row_job;

/* Until the first potential is published, its rows are scratch. */
static float *scratch_row(const mesh *mesh, uint32_t row)
{
    return mesh_potential_row(mesh, row);
}

static void row_task(void *context, uint32_t row, uint32_t worker)
{
    const row_job *job = context;
    (void)worker;
    job->work(job, row, mesh_row(job->matter->mesh, row));
}

static void for_each_row(row_job job, const workers *workers)
{
    workers_run(workers, job.matter->grid.skin.side, row_task, &job);
}

/* Noise that is white in true area has a variance of one over a node's area. A sum of four uniform
 * numbers is near enough to a Gaussian before so much smoothing. */
static void draw_row(const row_job *job, uint32_t row, float *nodes)
{
    const mesh *mesh = job->matter->mesh;
    const random_key key =
        random_key_of(random_key_for(job->matter->settings.seed, RANDOM_RIPPLES), row);
    const float scale = (float)(0x1p-16 / exact_sqrt(mesh->area[row]));
    for (uint32_t i = 0; i < mesh->skin.side; i++) {
        const uint64_t bits = random_bits(key, i);
        int32_t sum = -2 * UINT16_MAX;
        for (int part = 0; part < 4; part++) sum += (uint16_t)(bits >> (16 * part));
        nodes[i] = (float)sum * scale;
    }
}

/* Keeps a copy of the contrast, and turns it into masses. */
static void weigh_row(const row_job *job, uint32_t row, float *nodes)
{
    const mesh *mesh = job->matter->mesh;
    const float area = (float)mesh->area[row];
    memcpy(scratch_row(mesh, row), nodes, mesh->skin.side * sizeof *nodes);
    for (uint32_t i = 0; i < mesh->skin.side; i++) nodes[i] *= area;
}

static void subtract_from_copy(const row_job *job, uint32_t row, float *nodes)
{
    const float *copy = scratch_row(job->matter->mesh, row);
    for (uint32_t i = 0; i < job->matter->grid.skin.side; i++) nodes[i] = copy[i] - nodes[i];
}

static void square_row(const row_job *job, uint32_t row, float *nodes)
{
    const mesh *mesh = job->matter->mesh;
    double sum = 0;
    for (uint32_t i = 0; i < mesh->skin.side; i++) sum += (double)nodes[i] * nodes[i];
    job->matter->row_totals[row] = sum * mesh->area[row];
}

static void scale_row(const row_job *job, uint32_t row, float *nodes)
{
    (void)row;
    for (uint32_t i = 0; i < job->matter->grid.skin.side; i++) nodes[i] *= job->factor;
}

static void solve_for_contrast(const matter *matter, const workers *workers)
{
    for_each_row((row_job){.matter = matter, .work = weigh_row}, workers);
    mesh_solve(matter->mesh, (mesh_source){0}, workers);
}

void ripples_draw_noise(matter *matter, const workers *workers)
{
    for_each_row((row_job){.matter = matter, .work = draw_row}, workers);
}

void ripples_prepare_smoothing(matter *matter, const workers *workers)
{
    mesh_factor(matter->mesh, matter->settings.ripple_smoothing, workers);
}

void ripples_smooth(matter *matter, const workers *workers)
{
    if (matter->settings.ripple_smoothing > 0) solve_for_contrast(matter, workers);
}

void ripples_prepare_cutoff(matter *matter, const workers *workers)
{
    mesh_factor(matter->mesh, matter->settings.ripple_cutoff, workers);
}

void ripples_cut_long_waves(matter *matter, const workers *workers)
{
    solve_for_contrast(matter, workers);
    for_each_row((row_job){.matter = matter, .work = subtract_from_copy}, workers);
}

void ripples_normalise(matter *matter, const workers *workers)
{
    const uint32_t side = matter->grid.skin.side;
    for_each_row((row_job){.matter = matter, .work = square_row}, workers);
    double squares = 0;
    for (uint32_t row = 0; row < side; row++) squares += matter->row_totals[row];
    const double factor =
        squares > 0 ? matter->settings.ripple_rms * side / exact_sqrt(squares) : 0;
    for_each_row((row_job){.matter = matter, .work = scale_row, .factor = (float)factor}, workers);
}

void ripples_prepare_gravity(matter *matter, const workers *workers)
{
    mesh_factor(matter->mesh, 0, workers);
}

void ripples_find_displacement(matter *matter, const workers *workers)
{
    solve_for_contrast(matter, workers);
    strips_publish(matter);
}

static float higher(float a, float b)
{
    return a > b ? a : b;
}

/* Lists a row's peaks in its scratch, as pairs of height and column, and counts them. */
static void find_peaks(const row_job *job, uint32_t row, float *nodes)
{
    const mesh *mesh = job->matter->mesh;
    const uint32_t side = mesh->skin.side, wrap = side - 1;
    const float *below = mesh_row(mesh, row - 1), *above = mesh_row(mesh, row + 1);
    const size_t field_row = (size_t)(skin_row_of(&mesh->skin, (row + 0.5) / side) * side);
    float *peaks = scratch_row(mesh, row);
    size_t count = 0;
    for (uint32_t i = 0; i < side; i++) {
        const uint32_t left = (i - 1) & wrap, right = (i + 1) & wrap;
        const float sides = higher(higher(nodes[left], nodes[right]), higher(below[i], above[i]));
        const float corners =
            higher(higher(below[left], below[right]), higher(above[left], above[right]));
        if (nodes[i] <= higher(higher(sides, corners), 0)) continue;
        if (job->amount && job->amount[field_row * side + i] == 0) continue;
        peaks[2 * count] = nodes[i];
        peaks[2 * count++ + 1] = (float)i;
    }
    job->matter->row_totals[row] = (double)count;
}

/* Counts the peaks above a height, and writes the places of up to `room` of them. */
static uint32_t peaks_above(const matter *matter, float height, place *places, uint32_t room)
{
    const skin *skin = &matter->grid.skin;
    const uint32_t half_cell = mesh_half_cell(skin);
    uint32_t count = 0;
    for (uint32_t row = 0; row < skin->side; row++) {
        const float *peak = scratch_row(matter->mesh, row);
        for (uint32_t left = (uint32_t)matter->row_totals[row]; left > 0; left--, peak += 2) {
            if (count < room)
                places[count] =
                    (place){(2 * (uint32_t)peak[1] + 1) * half_cell, (2 * row + 1) * half_cell};
            count += peak[0] > height;
        }
    }
    return count;
}

void ripples_lay_proto_wells(matter *matter, const float *amount, const workers *workers)
{
    const uint32_t wanted = matter->settings.well_sites;
    matter->proto_well_count = 0;
    if (wanted == 0) return;
    for_each_row((row_job){.matter = matter, .work = find_peaks, .amount = amount}, workers);

    /* Bisects for the greatest height with enough peaks above it. Positive floats are in the
     * order of their bits. */
    union {
        uint32_t bits;
        float height;
    } low = {0}, trial;
    for (uint32_t bit = UINT32_C(1) << 30; bit > 0; bit /= 2) {
        trial.bits = low.bits | bit;
        if (peaks_above(matter, trial.height, NULL, 0) >= wanted) low = trial;
    }
    matter->proto_well_count =
        min_u32(peaks_above(matter, low.height, matter->proto_wells, wanted), wanted);
}
