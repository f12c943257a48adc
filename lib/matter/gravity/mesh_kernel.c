/* The tridiagonal sweeps down the tube, with a mode in each lane. */
#include "core/math/vector.h"
#include "matter/gravity/mesh.h"

/* A short wave dies away over empty rows. This floor under the source stops it short of the
 * subnormal numbers, on which some processors crawl. */
static const float SOURCE_FLOOR = 1e-20F;

/* Rows 1 to count - 1 of the seams' tridiagonal system, for a run of modes. */
typedef struct ladder {
    size_t count, half, pitch;
    size_t first_mode, end_mode;
    const float *pivots;
    size_t pivot_pitch;
    const float *couplings; /* With the row before, laid out as the pivots. */
} ladder;

typedef struct modes {
    floats real, imaginary;
} modes;

INLINE modes load_modes(const ladder *ladder, const float *row, size_t mode)
{
    return row ? (modes){load_floats(row + mode), load_floats(row + ladder->half + mode)}
               : (modes){{0}, {0}};
}

INLINE void store_modes(const ladder *ladder, float *row, size_t mode, modes value)
{
    store_floats(row + mode, value.real);
    store_floats(row + ladder->half + mode, value.imaginary);
}

INLINE modes coefficients(const ladder *ladder, const float *row, size_t mode)
{
    return (modes){load_floats(row + mode),
                   load_floats(row + mode + (mode < MAX_LANES ? ladder->half : 0))};
}

INLINE modes pivots_at(const ladder *ladder, size_t row, size_t mode)
{
    return coefficients(ladder, ladder->pivots + row * ladder->pivot_pitch, mode);
}

INLINE modes times(modes a, modes b)
{
    return (modes){a.real * b.real, a.imaginary * b.imaginary};
}

INLINE modes plus(modes a, modes b)
{
    return (modes){a.real + b.real, a.imaginary + b.imaginary};
}

/* A row of values, times the coupling between rows `link` - 1 and `link`. */
INLINE modes pull_of(const ladder *ladder, const float *values, size_t link, size_t mode)
{
    const modes coupling =
        coefficients(ladder, ladder->couplings + link * ladder->pivot_pitch, mode);
    return times(coupling, load_modes(ladder, values, mode));
}

#define FOR_EACH_MODE(mode, ladder)                                                                \
    for (size_t mode = (ladder)->first_mode; (mode) < (ladder)->end_mode; (mode) += LANES)

INLINE void sweep_up(const ladder *ladder, size_t row, const float *source, const float *below,
                     float *out)
{
    const modes floor = {splat(SOURCE_FLOOR), splat(SOURCE_FLOOR)};
    FOR_EACH_MODE (mode, ladder)
        store_modes(
            ladder, out, mode,
            times(pivots_at(ladder, row, mode), plus(plus(load_modes(ladder, source, mode), floor),
                                                     pull_of(ladder, below, row, mode))));
}

INLINE void sweep_down(const ladder *ladder, size_t row, const float *above, float *out)
{
    FOR_EACH_MODE (mode, ladder)
        store_modes(
            ladder, out, mode,
            plus(load_modes(ladder, out, mode),
                 times(pivots_at(ladder, row, mode), pull_of(ladder, above, row + 1, mode))));
}

/* Thomas's algorithm, between two given rows, or zeros where they are NULL. */
INLINE void climb(const ladder *ladder, const float *sources, const float *below,
                  const float *above, float *out)
{
    const size_t pitch = ladder->pitch, last = ladder->count - 1;
    if (last == 0) return;
    sweep_up(ladder, 1, sources + pitch, below, out + pitch);
    for (size_t row = 2; row <= last; row++)
        sweep_up(ladder, row, sources + row * pitch, out + (row - 1) * pitch, out + row * pitch);
    if (above) sweep_down(ladder, last, above, out + last * pitch);
    for (size_t row = last - 1; row > 0; row--)
        sweep_down(ladder, row, out + (row + 1) * pitch, out + row * pitch);
}

/* Once with the first seam held at zero, to find that seam; then again with it known. */
void KERNEL(solve_seams)(const mesh *mesh, uint32_t first_mode, uint32_t end_mode)
{
    const size_t count = mesh_slab_count(&mesh->skin), pitch = mesh_pitch(&mesh->skin);
    const size_t coefficient_pitch = mesh_coefficient_pitch(&mesh->skin);
    const ladder ring = {count,
                         mesh->skin.side / 2,
                         pitch,
                         first_mode,
                         end_mode,
                         mesh->seam_pivots,
                         coefficient_pitch,
                         mesh->seam_coupling};
    float *sources = mesh->seam_sources, *seams = mesh->seams;

    for (size_t seam = 0; seam < count; seam++) {
        const float *from_above = mesh->demands + 2 * seam * pitch;
        const float *from_below = mesh->demands + (2 * (seam ? seam : count) - 1) * pitch;
        FOR_EACH_MODE (mode, &ring)
            store_modes(
                &ring, sources + seam * pitch, mode,
                plus(load_modes(&ring, from_above, mode), load_modes(&ring, from_below, mode)));
    }
    climb(&ring, sources, NULL, NULL, seams);
    const float *next = count > 1 ? seams + pitch : NULL,
                *last = count > 1 ? seams + (count - 1) * pitch : NULL;
    FOR_EACH_MODE (mode, &ring) {
        const modes pulls = plus(pull_of(&ring, next, 1, mode), pull_of(&ring, last, count, mode));
        store_modes(
            &ring, seams, mode,
            times(pivots_at(&ring, 0, mode), plus(load_modes(&ring, sources, mode), pulls)));
    }
    climb(&ring, sources, seams, seams, seams);
}

/* ---- A slab: one sweep up before its seams are known, and one down after ---- */

/* A pass takes this many rows, and carries each mode from one to the next in registers. */
enum { PASS_ROWS = 4 };

typedef struct pass {
    ladder layout;
    float *rows;
    const float *pivots, *reach;
    float couplings[PASS_ROWS + 1];
} pass;

INLINE pass pass_from(const mesh *mesh, uint32_t slab, uint32_t first)
{
    const size_t pitch = mesh_coefficient_pitch(&mesh->skin);
    const size_t table = mesh_slab_coefficients(&mesh->skin, slab) + first * pitch;
    pass made = {
        {.half = mesh->skin.side / 2, .pitch = mesh_pitch(&mesh->skin), .pivot_pitch = pitch},
        mesh_row(mesh, slab * SLAB_ROWS + first),
        mesh->pivots + table,
        mesh->reach + table,
        {0}};
    UNROLLED
    for (uint32_t k = 0; k <= PASS_ROWS; k++)
        made.couplings[k] = mesh->coupling[slab * SLAB_ROWS + first + k];
    return made;
}

INLINE modes scaled(modes value, float factor)
{
    return (modes){value.real * factor, value.imaginary * factor};
}

/* `pull` holds what the row before gives to the first, and then what the last gives to the next. */
INLINE void eliminate_rows(const pass *at, size_t mode, float *demand, float *pull)
{
    const ladder *layout = &at->layout;
    const modes floor = {splat(SOURCE_FLOOR), splat(SOURCE_FLOOR)};
    modes asked = load_modes(layout, demand, mode), carried = load_modes(layout, pull, mode);
    UNROLLED
    for (size_t k = 0; k < PASS_ROWS; k++) {
        float *row = at->rows + k * layout->pitch;
        const modes source = plus(plus(load_modes(layout, row, mode), floor), carried);
        const modes value =
            times(source, coefficients(layout, at->pivots + k * layout->pivot_pitch, mode));
        asked = plus(
            asked, times(source, coefficients(layout, at->reach + k * layout->pivot_pitch, mode)));
        store_modes(layout, row, mode, value);
        carried = scaled(value, at->couplings[k + 1]);
    }
    store_modes(layout, demand, mode, asked);
    store_modes(layout, pull, mode, carried);
}

/* The system is symmetric, so a row's source reaches the seam below as that seam reaches the row.
 * The seam's own row has no pivot and a reach of 1, so it needs no case of its own. */
void KERNEL(find_demands)(const mesh *mesh, uint32_t slab)
{
    const size_t pitch = mesh_pitch(&mesh->skin);
    float *below = mesh->demands + 2 * slab * pitch, *above = below + pitch;
    memset(below, 0, 2 * pitch * sizeof *below);
    for (uint32_t first = 0; first < SLAB_ROWS; first += PASS_ROWS) {
        const pass at = pass_from(mesh, slab, first);
        for (size_t mode = 0; mode < MAX_LANES; mode += LANES)
            eliminate_rows(&at, mode, below, above);
        for (size_t mode = MAX_LANES; mode < at.layout.half; mode += LANES)
            eliminate_rows(&at, mode, below, above);
    }
}

INLINE void substitute_rows(const pass *at, size_t mode, const float *seam, const float *above)
{
    const ladder *layout = &at->layout;
    const modes below = load_modes(layout, seam, mode);
    modes value = load_modes(layout, above, mode);
    UNROLLED
    for (size_t k = PASS_ROWS; k-- > 0;) {
        float *row = at->rows + k * layout->pitch;
        const modes pivots = coefficients(layout, at->pivots + k * layout->pivot_pitch, mode);
        const modes reach = coefficients(layout, at->reach + k * layout->pivot_pitch, mode);
        value = plus(plus(load_modes(layout, row, mode), times(reach, below)),
                     times(scaled(pivots, at->couplings[k + 1]), value));
        store_modes(layout, row, mode, value);
    }
}

void KERNEL(solve_slab)(const mesh *mesh, uint32_t slab)
{
    const size_t pitch = mesh_pitch(&mesh->skin);
    const float *seam = mesh->seams + slab * pitch;
    const float *above = mesh->seams + (slab + 1) % mesh_slab_count(&mesh->skin) * pitch;
    for (uint32_t end = SLAB_ROWS; end > 0; end -= PASS_ROWS) {
        const pass at = pass_from(mesh, slab, end - PASS_ROWS);
        for (size_t mode = 0; mode < MAX_LANES; mode += LANES)
            substitute_rows(&at, mode, seam, above);
        for (size_t mode = MAX_LANES; mode < at.layout.half; mode += LANES)
            substitute_rows(&at, mode, seam, above);
        above = at.rows;
    }
}
