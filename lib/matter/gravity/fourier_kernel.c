/* Fourier transforms of the mesh's rows. Each lane holds a row of its own, so a butterfly needs no
 * shuffle. A row from the lower half of a slab rides as the real part, and one from the upper half
 * as the imaginary part. */
#include "core/math/vector.h"
#include "matter/gravity/mesh.h"
#include "matter/gravity/prefetcher.h"

typedef struct phasors {
    floats real, imaginary;
} phasors;

/* A transform of this many points stays in the first-level cache. */
enum { CACHED_POINTS = 256, POINT_FLOATS = 2 * LANES };

INLINE phasors plus(phasors a, phasors b)
{
    return (phasors){a.real + b.real, a.imaginary + b.imaginary};
}

INLINE phasors minus(phasors a, phasors b)
{
    return (phasors){a.real - b.real, a.imaginary - b.imaginary};
}

INLINE phasors turned(phasors a, twiddle by)
{
    return (phasors){a.real * by.real - a.imaginary * by.imaginary,
                     a.real * by.imaginary + a.imaginary * by.real};
}

/* Radix 4, decimating in frequency. `by` is NULL where every twiddle is 1. */
INLINE void butterfly(phasors *z, size_t quarter, const twiddle by[3])
{
    const phasors even_sum = plus(z[0], z[2 * quarter]), even_gap = minus(z[0], z[2 * quarter]);
    const phasors odd_sum = plus(z[quarter], z[3 * quarter]);
    const phasors odd_gap = minus(z[quarter], z[3 * quarter]);
    const phasors first = {even_gap.real + odd_gap.imaginary, even_gap.imaginary - odd_gap.real};
    const phasors second = minus(even_sum, odd_sum);
    const phasors third = {even_gap.real - odd_gap.imaginary, even_gap.imaginary + odd_gap.real};
    z[0] = plus(even_sum, odd_sum);
    z[quarter] = by ? turned(second, by[1]) : second;
    z[2 * quarter] = by ? turned(first, by[0]) : first;
    z[3 * quarter] = by ? turned(third, by[2]) : third;
}

/* Splits each run of `size` points, of `points` in all, into four. */
INLINE void quarter_runs(const mesh *mesh, phasors *z, size_t points, size_t size,
                         prefetcher *ahead)
{
    const size_t quarter = size / 4, stride = mesh->skin.side / size;
    const twiddle *table = mesh->twiddles;
    for (size_t run = 0; run < points; run += size) {
        butterfly(z + run, quarter, NULL);
        prefetcher_advance(ahead);
    }
    for (size_t k = 1; k < quarter; k++) {
        const twiddle by[3] = {table[k * stride], table[2 * k * stride], table[3 * k * stride]};
        for (size_t run = 0; run < points; run += size) {
            butterfly(z + run + k, quarter, by);
            prefetcher_advance(ahead);
        }
    }
}

/* `points` is a power of 4, from 16 up. Going depth first keeps the work in cache. */
static void transform_run(const mesh *mesh, phasors *z, size_t points, prefetcher *upcoming)
{
    prefetcher ahead = *upcoming;
    const size_t leaf = points < CACHED_POINTS ? points : CACHED_POINTS;
    for (size_t first = 0; first < points; first += leaf) {
        for (size_t size = points; size > leaf; size /= 4)
            if (first % size == 0) quarter_runs(mesh, z + first, size, size, &ahead);
        if (leaf >= 256) quarter_runs(mesh, z + first, 256, 256, &ahead);
        if (leaf >= 64) quarter_runs(mesh, z + first, leaf, 64, &ahead);
        quarter_runs(mesh, z + first, leaf, 16, &ahead);
        quarter_runs(mesh, z + first, leaf, 4, &ahead);
    }
    *upcoming = ahead;
}

/* In place, leaving the points in bit-reversed order. */
static void transform(const mesh *mesh, phasors *z, prefetcher *upcoming)
{
    const size_t side = mesh->skin.side, half = side / 2;
    if (mesh->skin.side_bits % 2 == 0) {
        transform_run(mesh, z, side, upcoming);
        return;
    }
    for (size_t k = 0; k < half; k++) {
        const phasors gap = minus(z[k], z[k + half]);
        z[k] = plus(z[k], z[k + half]);
        z[k + half] = turned(gap, mesh->twiddles[k]);
    }
    transform_run(mesh, z, half, upcoming);
    transform_run(mesh, z + half, half, upcoming);
}

/* LANES rows of each half of a slab. */
typedef struct row_pair {
    float *lower, *upper;
    uint32_t side, pitch;
} row_pair;

static row_pair rows_from(const mesh *mesh, uint32_t first)
{
    return (row_pair){mesh_row(mesh, first), mesh_row(mesh, first + MAX_LANES), mesh->skin.side,
                      (uint32_t)mesh_pitch(&mesh->skin)};
}

/* Where the transformed points first, first + direction, ... lie in a line, in floats. */
INLINE void find_points(uint32_t at[LANES], const mesh *mesh, uint32_t first, int direction)
{
    const uint32_t *reversed = mesh->reversed + first;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        at[lane] = reversed[(ptrdiff_t)lane * direction] * POINT_FLOATS;
}

static void add_halo(const mesh *mesh, uint32_t row, const float *halo)
{
    float *nodes = mesh_row(mesh, row);
    for (size_t i = 0, side = mesh->skin.side; i < side; i += LANES)
        store_floats(nodes + i, load_floats(nodes + i) + load_floats(halo + i));
}

static floats mean_masses(const mesh *mesh, uint32_t first, double mean)
{
    floats masses = {0};
    for (uint32_t lane = 0; lane < LANES; lane++)
        masses[lane] = (float)(mean * mesh->area[first + lane]);
    return masses;
}

static void load_rows(row_pair rows, const phasors *mean, float scale, phasors *z)
{
    for (uint32_t column = 0; column < rows.side; column += 4) {
        floats lower[4], upper[4];
        gather_spaced_quads(lower, rows.lower + column, rows.pitch);
        gather_spaced_quads(upper, rows.upper + column, rows.pitch);
        UNROLLED
        for (uint32_t k = 0; k < 4; k++)
            z[column + k] =
                (phasors){(lower[k] - mean->real) * scale, (upper[k] - mean->imaginary) * scale};
    }
}

/* Untangles the two real transforms from modes k and -k, and turns lanes from rows to modes. */
static void store_modes(const mesh *mesh, row_pair rows, const phasors *z)
{
    const size_t half = rows.side / 2;
    const float *line = (const float *)z;
    for (uint32_t mode = 0; mode < half; mode += LANES) {
        uint32_t ahead_at[LANES], behind_at[LANES];
        find_points(ahead_at, mesh, mode, 1);
        find_points(behind_at, mesh, rows.side - mode, -1);
        UNROLLED
        for (size_t part = 0; part < POINT_FLOATS; part += 4) {
            const bool real = part < LANES;
            floats ahead[4], behind[4];
            gather_quads(ahead, line + part, ahead_at);
            gather_quads(behind, line + part, behind_at);
            UNROLLED
            for (size_t k = 0; k < 4; k++) {
                const size_t at = (part % LANES + k) * rows.pitch + mode;
                store_floats((real ? rows.lower : rows.upper) + at, ahead[k] + behind[k]);
                store_floats((real ? rows.upper : rows.lower) + at + half,
                             real ? behind[k] - ahead[k] : ahead[k] - behind[k]);
            }
        }
    }
    const phasors shortest = plus(z[mesh->reversed[half]], z[mesh->reversed[half]]);
    for (size_t lane = 0; lane < LANES; lane++) {
        rows.lower[lane * rows.pitch + half] = shortest.real[lane];
        rows.upper[lane * rows.pitch + half] = shortest.imaginary[lane];
    }
}

/* Tangles them again, with k and -k swapped so that the forward transform goes back. */
static void load_modes(row_pair rows, phasors *z)
{
    const uint32_t half = rows.side / 2, wrap = rows.side - 1;
    for (uint32_t mode = 0; mode < half; mode += 4) {
        floats real[4], imaginary[4];
        gather_spaced_quads(real, rows.lower + mode, rows.pitch);
        gather_spaced_quads(imaginary, rows.upper + half + mode, rows.pitch);
        UNROLLED
        for (uint32_t k = 0; k < 4; k++) {
            z[(0 - mode - k) & wrap].real = real[k] - imaginary[k];
            z[mode + k].real = real[k] + imaginary[k];
        }
        gather_spaced_quads(real, rows.upper + mode, rows.pitch);
        gather_spaced_quads(imaginary, rows.lower + half + mode, rows.pitch);
        UNROLLED
        for (uint32_t k = 0; k < 4; k++) {
            z[(0 - mode - k) & wrap].imaginary = real[k] + imaginary[k];
            z[mode + k].imaginary = real[k] - imaginary[k];
        }
    }
    for (uint32_t mode = 0; mode <= half; mode += half)
        for (size_t lane = 0; lane < LANES; lane++) {
            z[mode].real[lane] = rows.lower[lane * rows.pitch + mode];
            z[mode].imaginary[lane] = rows.upper[lane * rows.pitch + mode];
        }
}

static void store_rows(const mesh *mesh, row_pair rows, const phasors *z)
{
    const float *line = (const float *)z;
    for (uint32_t column = 0; column < rows.side; column += LANES) {
        uint32_t at[LANES];
        find_points(at, mesh, column, 1);
        UNROLLED
        for (size_t part = 0; part < POINT_FLOATS; part += 4) {
            floats values[4];
            gather_quads(values, line + part, at);
            UNROLLED
            for (size_t k = 0; k < 4; k++)
                store_floats((part < LANES ? rows.lower : rows.upper) +
                                 (part % LANES + k) * rows.pitch + column,
                             values[k]);
        }
    }
}

/* The next slab's nodes, and the coefficients that the next sweep needs: a step for each butterfly.
 */
static prefetcher upcoming_slab(const mesh *mesh, uint32_t slab, uint32_t swept)
{
    const skin *skin = &mesh->skin;
    return prefetcher_for(mesh_row(mesh, (slab + 1) * SLAB_ROWS),
                          mesh->pivots +
                              mesh_slab_coefficients(skin, swept % mesh_slab_count(skin)),
                          SLAB_ROWS * mesh_pitch(skin) * sizeof(float),
                          (size_t)SUM_PARTS * (skin->side / 4) * (skin->side_bits / 2));
}

void KERNEL(rows_to_modes)(const mesh *mesh, uint32_t slab, mesh_source source, float scale,
                           uint32_t worker)
{
    phasors *z = (phasors *)mesh_scratch(mesh, worker);
    const uint32_t seam = slab * SLAB_ROWS;
    prefetcher upcoming = upcoming_slab(mesh, slab, slab);
    for (uint32_t row = seam; source.halos && row < seam + SLAB_ROWS; row++)
        if (source.halos[row]) add_halo(mesh, row, source.halos[row]);
    for (uint32_t first = seam; first < seam + MAX_LANES; first += LANES) {
        const phasors mean = {mean_masses(mesh, first, source.mean),
                              mean_masses(mesh, first + MAX_LANES, source.mean)};
        load_rows(rows_from(mesh, first), &mean, scale, z);
        transform(mesh, z, &upcoming);
        store_modes(mesh, rows_from(mesh, first), z);
    }
}

void KERNEL(modes_to_rows)(const mesh *mesh, uint32_t slab, uint32_t worker)
{
    phasors *z = (phasors *)mesh_scratch(mesh, worker);
    const uint32_t seam = slab * SLAB_ROWS, side = mesh->skin.side;
    prefetcher upcoming = upcoming_slab(mesh, slab, slab + 1);
    for (uint32_t first = seam; first < seam + MAX_LANES; first += LANES) {
        load_modes(rows_from(mesh, first), z);
        transform(mesh, z, &upcoming);
        store_rows(mesh, rows_from(mesh, first), z);
    }
    for (uint32_t row = seam; row < seam + SLAB_ROWS; row++)
        mesh_wrap_row(mesh_row(mesh, row), side);
}
