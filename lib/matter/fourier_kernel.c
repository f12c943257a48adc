/* Fourier transforms of the mesh's rows. Each lane holds a row of its own, so a butterfly needs no
 * shuffle. The sum of a row and its mirror image rides as the real part, their difference as the
 * imaginary part. */
#include "core/vector.h"
#include "matter/mesh.h"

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
INLINE void quarter_runs(const mesh *mesh, phasors *z, size_t points, size_t size)
{
    const size_t quarter = size / 4, stride = mesh->skin.side / size;
    const twiddle *table = mesh->twiddles;
    for (size_t run = 0; run < points; run += size) butterfly(z + run, quarter, NULL);
    for (size_t k = 1; k < quarter; k++) {
        const twiddle by[3] = {table[k * stride], table[2 * k * stride], table[3 * k * stride]};
        for (size_t run = 0; run < points; run += size) butterfly(z + run + k, quarter, by);
    }
}

/* `points` is a power of 4, from 16 up. Going depth first keeps the work in cache. */
static void transform_run(const mesh *mesh, phasors *z, size_t points)
{
    const size_t leaf = points < CACHED_POINTS ? points : CACHED_POINTS;
    for (size_t first = 0; first < points; first += leaf) {
        for (size_t size = points; size > leaf; size /= 4)
            if (first % size == 0) quarter_runs(mesh, z + first, size, size);
        if (leaf >= 256) quarter_runs(mesh, z + first, 256, 256);
        if (leaf >= 64) quarter_runs(mesh, z + first, leaf, 64);
        quarter_runs(mesh, z + first, leaf, 16);
        quarter_runs(mesh, z + first, leaf, 4);
    }
}

/* In place, leaving the points in bit-reversed order. */
static void transform(const mesh *mesh, phasors *z)
{
    const size_t side = mesh->skin.side, half = side / 2;
    if (mesh->skin.side_bits % 2 == 0) {
        transform_run(mesh, z, side);
        return;
    }
    for (size_t k = 0; k < half; k++) {
        const phasors gap = minus(z[k], z[k + half]);
        z[k] = plus(z[k], z[k + half]);
        z[k + half] = turned(gap, mesh->twiddles[k]);
    }
    transform_run(mesh, z, half);
    transform_run(mesh, z + half, half);
}

static phasors *line_of(const mesh *mesh, uint32_t worker)
{
    return (phasors *)(mesh->lines + (size_t)worker * mesh->skin.side * 2 * MAX_LANES);
}

static float *spectrum_at(const mesh *mesh, uint32_t mode, uint32_t row)
{
    return mesh->spectrum + (mode / MAX_LANES * mesh_chunk_rows(mesh) + row) * SPECTRUM_ROW +
           mode % MAX_LANES;
}

/* Where the transformed points first, first + direction, ... lie in a line, in floats. */
INLINE void find_points(uint32_t at[LANES], const mesh *mesh, uint32_t first, int direction)
{
    const uint32_t *reversed = mesh->reversed + first;
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        at[lane] = reversed[(ptrdiff_t)lane * direction] * POINT_FLOATS;
}

static void add_halo(const mesh *mesh, uint32_t row, const float *const *halos)
{
    float *nodes = mesh_row(mesh, row);
    const float *halo = halos[row];
    if (!halo) return;
    for (uint32_t i = 0, side = mesh->skin.side; i < side; i += LANES)
        store_floats(nodes + i, load_floats(nodes + i) + load_floats(halo + i));
}

static void load_rows(const mesh *mesh, uint32_t first, phasors *z)
{
    const uint32_t side = mesh->skin.side, pitch = side + NODE_PADDING;
    const float *rows = mesh_row(mesh, first), *mirrors = mesh_row(mesh, side - first - LANES);
    uint32_t upward[LANES], downward[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++)
        upward[lane] = downward[LANES - 1 - lane] = lane * pitch;
    for (uint32_t column = 0; column < side; column += 4) {
        floats row[4], mirror[4];
        gather_quads(row, rows + column, upward);
        gather_quads(mirror, mirrors + column, downward);
        UNROLLED
        for (uint32_t k = 0; k < 4; k++)
            z[column + k] = (phasors){row[k] + mirror[k], row[k] - mirror[k]};
    }
}

/* Untangles the two real transforms from modes k and -k, and turns lanes from rows to modes. */
static void store_modes(const mesh *mesh, uint32_t first, const phasors *z)
{
    const uint32_t side = mesh->skin.side;
    const float *line = (const float *)z;
    for (uint32_t mode = 0; mode < side / 2 + MAX_LANES; mode += LANES) {
        uint32_t ahead_at[LANES], behind_at[LANES];
        find_points(ahead_at, mesh, mode, 1);
        find_points(behind_at, mesh, side - mode, -1);
        float *rows = spectrum_at(mesh, mode, first);
        UNROLLED
        for (size_t part = 0; part < POINT_FLOATS; part += 4) {
            const bool real = part < LANES;
            floats ahead[4], behind[4];
            gather_quads(ahead, line + part, ahead_at);
            gather_quads(behind, line + part, behind_at);
            UNROLLED
            for (size_t k = 0; k < 4; k++) {
                float *row = rows + (part % LANES + k) * SPECTRUM_ROW;
                store_floats(row + (real ? EVEN_REAL : ODD_REAL), ahead[k] + behind[k]);
                store_floats(row + (real ? ODD_IMAGINARY : EVEN_IMAGINARY),
                             real ? behind[k] - ahead[k] : ahead[k] - behind[k]);
            }
        }
    }
}

/* Tangles them again, with k and -k swapped so that the forward transform goes back. The last
 * quad runs past mode n/2; it goes first, and the true modes overwrite what it spills. */
static void load_modes(const mesh *mesh, uint32_t first, phasors *z)
{
    const uint32_t side = mesh->skin.side;
    for (uint32_t mode = side / 2 + 4; mode > 0;) {
        mode -= 4;
        const float *rows = spectrum_at(mesh, mode, first);
        floats even[4], odd[4];
        gather_spaced_quads(even, rows + EVEN_REAL, SPECTRUM_ROW);
        gather_spaced_quads(odd, rows + ODD_IMAGINARY, SPECTRUM_ROW);
        UNROLLED
        for (uint32_t k = 0; k < 4; k++) {
            z[(side - mode - k) & (side - 1)].real = even[k] - odd[k];
            z[mode + k].real = even[k] + odd[k];
        }
        gather_spaced_quads(even, rows + EVEN_IMAGINARY, SPECTRUM_ROW);
        gather_spaced_quads(odd, rows + ODD_REAL, SPECTRUM_ROW);
        UNROLLED
        for (uint32_t k = 0; k < 4; k++) {
            z[(side - mode - k) & (side - 1)].imaginary = odd[k] + even[k];
            z[mode + k].imaginary = odd[k] - even[k];
        }
    }
}

static void store_rows(const mesh *mesh, uint32_t first, const phasors *z)
{
    const uint32_t side = mesh->skin.side;
    const size_t pitch = side + NODE_PADDING;
    const float *line = (const float *)z;
    float *rows = mesh_row(mesh, first), *mirrors = mesh_row(mesh, side - 1 - first);
    for (uint32_t column = 0; column < side; column += LANES) {
        uint32_t at[LANES];
        find_points(at, mesh, column, 1);
        UNROLLED
        for (size_t lane = 0; lane < LANES; lane += 4) {
            floats even[4], odd[4];
            gather_quads(even, line + lane, at);
            gather_quads(odd, line + LANES + lane, at);
            UNROLLED
            for (size_t k = 0; k < 4; k++) {
                store_floats(rows + (lane + k) * pitch + column, even[k] + odd[k]);
                store_floats(mirrors - (lane + k) * pitch + column, even[k] - odd[k]);
            }
        }
    }
}

static void wrap_row(const mesh *mesh, uint32_t row)
{
    float *nodes = mesh_row(mesh, row);
    nodes[-1] = nodes[mesh->skin.side - 1];
    nodes[mesh->skin.side] = nodes[0];
}

void KERNEL(rows_to_modes)(const mesh *mesh, uint32_t block, const float *const *halos,
                           uint32_t worker)
{
    phasors *z = line_of(mesh, worker);
    for (uint32_t first = block * MAX_LANES; first < (block + 1) * MAX_LANES; first += LANES) {
        for (uint32_t row = first; halos && row < first + LANES; row++) {
            add_halo(mesh, row, halos);
            add_halo(mesh, mesh->skin.side - 1 - row, halos);
        }
        load_rows(mesh, first, z);
        transform(mesh, z);
        store_modes(mesh, first, z);
    }
}

void KERNEL(modes_to_rows)(const mesh *mesh, uint32_t block, uint32_t worker)
{
    phasors *z = line_of(mesh, worker);
    for (uint32_t first = block * MAX_LANES; first < (block + 1) * MAX_LANES; first += LANES) {
        load_modes(mesh, first, z);
        transform(mesh, z);
        store_rows(mesh, first, z);
        for (uint32_t row = first; row < first + LANES; row++) {
            wrap_row(mesh, row);
            wrap_row(mesh, mesh->skin.side - 1 - row);
        }
    }
}
