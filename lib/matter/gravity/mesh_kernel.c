/* The tridiagonal sweeps down the tube, with a mode in each lane, and the potential's gradient. */
#include "core/math/vector.h"
#include "matter/gravity/mesh.h"

/* A short wave dies away over empty rows. This floor under the source stops it short of the
 * subnormal numbers, on which some processors crawl. */
static const float SOURCE_FLOOR = 1e-20F;

/* Rows 1 to count - 1 of a tridiagonal system, for a run of modes. */
typedef struct ladder {
    size_t count, half, pitch;
    size_t first_mode, end_mode;
    const float *pivots;
    size_t pivot_pitch;
    const float *couplings; /* With the row before. */
    size_t coupling_pitch;  /* 0 where all modes share them. */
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
        ladder->coupling_pitch
            ? coefficients(ladder, ladder->couplings + link * ladder->coupling_pitch, mode)
            : (modes){splat(ladder->couplings[link]), splat(ladder->couplings[link])};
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

INLINE ladder slab_ladder(const mesh *mesh, uint32_t slab)
{
    const size_t first = (size_t)slab * SLAB_ROWS, pitch = mesh_coefficient_pitch(&mesh->skin);
    return (ladder){.count = SLAB_ROWS,
                    .half = mesh->skin.side / 2,
                    .pitch = mesh_pitch(&mesh->skin),
                    .end_mode = mesh->skin.side / 2,
                    .pivots = mesh->pivots + first * pitch,
                    .pivot_pitch = pitch,
                    .couplings = mesh->coupling + first};
}

void KERNEL(find_demands)(const mesh *mesh, uint32_t slab, uint32_t worker)
{
    const ladder rows = slab_ladder(mesh, slab);
    const float *sources = mesh_row(mesh, slab * SLAB_ROWS);
    float *held = mesh_scratch(mesh, worker); /* The solution with both seams held at zero. */
    float *below = mesh->demands + 2 * slab * rows.pitch, *above = below + rows.pitch;
    climb(&rows, sources, NULL, NULL, held);
    FOR_EACH_MODE (mode, &rows) {
        store_modes(
            &rows, below, mode,
            plus(load_modes(&rows, sources, mode), pull_of(&rows, held + rows.pitch, 1, mode)));
        store_modes(&rows, above, mode,
                    pull_of(&rows, held + (SLAB_ROWS - 1) * rows.pitch, SLAB_ROWS, mode));
    }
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
                         mesh->pivots,
                         SLAB_ROWS * coefficient_pitch,
                         mesh->seam_coupling,
                         coefficient_pitch};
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

void KERNEL(solve_slab)(const mesh *mesh, uint32_t slab)
{
    const ladder rows = slab_ladder(mesh, slab);
    const float *below = mesh->seams + slab * rows.pitch;
    const float *above = mesh->seams + (slab + 1) % mesh_slab_count(&mesh->skin) * rows.pitch;
    float *nodes = mesh_row(mesh, slab * SLAB_ROWS);
    memcpy(nodes, below, mesh->skin.side * sizeof *nodes);
    climb(&rows, nodes, nodes, above, nodes);
}

/* Row n is row 0 again. */
void KERNEL(differentiate_row)(const mesh *mesh, uint32_t row)
{
    const size_t side = mesh->skin.side;
    const float *here = mesh_row(mesh, row);
    const float *below = mesh_row(mesh, row - 1), *above = mesh_row(mesh, row + 1);
    const float per_column = mesh->ring_gradient[row & (side - 1)];
    const float per_row = (float)(mesh->skin.side / (2 * TWO_PI * mesh->skin.tube_radius));
    float *force = mesh_force_row(mesh, row);
    for (size_t i = 0; i < side; i += LANES)
        store_pairs(force + 2 * i,
                    (load_floats(here + i - 1) - load_floats(here + i + 1)) * per_column,
                    (load_floats(below + i) - load_floats(above + i)) * per_row);
    memcpy(force + 2 * side, force, 2 * sizeof *force);
}
