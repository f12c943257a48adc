/* A window of the painted skin at any size, with tiny stars scattered over it. */
#include "nova/field.h"
#include "scene/looks.h"
#include "scene/math/vector_math.h"
#include "scene/skin/texture.h"

/* Each grid has twice the places of the last, each way. */
enum { GRIDS = 3, FIRST_GRID_COLUMN_BITS = 10, FIRST_GRID_ROW_BITS = 9 };
static const float GRID_LIGHT[GRIDS] = {1, 0.7F, 0.5F};

/* The texels of the window along one axis, in angles. */
typedef struct axis {
    uint32_t first; /* The centre of the first. */
    uint32_t step;
    double turns; /* The step, unwrapped. */
} axis;

static axis axis_of(double begin, double length, uint32_t texels)
{
    const double turns = length / texels;
    return (axis){angle_of(begin + turns / 2), angle_of(turns), turns};
}

/* Blends the two rows of the painted skin about `v` into a quad for each column, and repeats the
 * first column at the end. */
static void blend_rows(const canvas *canvas, uint32_t v, float *quads)
{
    const uint32_t side = canvas->side;
    const int bits = __builtin_ctz(side);
    const uint32_t from_centre = v - (0x80000000U >> bits), row = from_centre >> (32 - bits);
    const float share = (float)angle_turns(from_centre << bits);
    const uint32_t *upper = &canvas->texels[row * side];
    const uint32_t *lower = &canvas->texels[((row + 1) & (side - 1)) * side];
    for (uint32_t column = 0; column < side; column += LANES) {
        floats blend[4];
        UNROLLED
        for (int c = 0; c < 4; c++) {
            const floats above = texel_channels(load_uints(&upper[column]), c);
            blend[c] = above + (texel_channels(load_uints(&lower[column]), c) - above) * share;
        }
        store_records(&quads[column * 4], 4, blend);
    }
    memcpy(&quads[side * 4], quads, sizeof(quad));
}

/* A run of a row's texels. Each stage is a short loop of its own, as in drawing points. */
enum { RUN_TEXELS = 256, RUN_VECTORS = RUN_TEXELS / LANES };

typedef struct run {
    uint32_t vectors;
    uint32_t v;
    uints u[RUN_VECTORS];
    floats pixels[RUN_VECTORS][4];
} run;

static void sample_row(run *restrict run, const float *quads, uint32_t side)
{
    const int bits = __builtin_ctz(side);
    const uint32_t half_texel = 0x80000000U >> bits;
    uint32_t columns[RUN_TEXELS];
    for (uint32_t i = 0; i < run->vectors; i++)
        store_uints(&columns[i * LANES], (run->u[i] - half_texel) >> (32 - bits));
    for (uint32_t i = 0; i < run->vectors; i++) {
        const floats share = shares_of((run->u[i] - half_texel) << bits);
        floats left[4], right[4];
        gather_records(left, quads, &columns[i * LANES]);
        gather_records(right, quads + 4, &columns[i * LANES]);
        UNROLLED
        for (int c = 0; c < 4; c++) run->pixels[i][c] = left[c] + (right[c] - left[c]) * share;
    }
}

typedef struct grid {
    int column_bits, row_bits;
    uint32_t key;
    float light;
    float half_width, half_height; /* Of a texel, in places. */
} grid;

/* A star is held as one bright texel while its place is at least half a texel wide, and fades
 * into the glow by the time that it is a quarter. */
static grid grid_of(const bake_job *job, int level, axis across, axis down)
{
    const int column_bits = FIRST_GRID_COLUMN_BITS + level, row_bits = FIRST_GRID_ROW_BITS + level;
    const double width = across.turns * (1 << column_bits), height = down.turns * (1 << row_bits);
    const double shown = clamp(4 / max_f64(width, height) - 1, 0, 1);
    return (grid){column_bits,
                  row_bits,
                  job->key + (uint32_t)level * GOLDEN_STEP,
                  (float)(GRID_LIGHT[level] * shown),
                  (float)(width / 2),
                  (float)(height / 2)};
}

/* Whether the texels hold a star that lies at `spot` within the place, along one axis. A star
 * keeps half a texel from its place's edges, so that the texel's centre is in the same place. */
INLINE ints holds_star(uints within_place, uints spot, float half_texel)
{
    if (half_texel >= 0.5F) return (ints){0} - 1;
    const floats star = half_texel + shares_of(spot) * (1 - 2 * half_texel);
    const floats apart = shares_of(within_place) - star;
    return (apart >= -half_texel) & (apart < half_texel);
}

static void add_stars(run *restrict run, grid grid)
{
    const uint32_t first_place = run->v >> (32 - grid.row_bits) << grid.column_bits;
    const uints within_row = (run->v << grid.row_bits) + (uints){0};
    uints hash[RUN_VECTORS];
    ints lit[RUN_VECTORS];
    for (uint32_t i = 0; i < run->vectors; i++)
        hash[i] = hashes((first_place + (run->u[i] >> (32 - grid.column_bits))) ^ grid.key);
    for (uint32_t i = 0; i < run->vectors; i++) {
        const uints spot = hash[i] * GOLDEN_STEP;
        lit[i] = (shares_of(hash[i] << 20) < run->pixels[i][ALPHA]) &
                 holds_star(run->u[i] << grid.column_bits, spot, grid.half_width) &
                 holds_star(within_row, spot << 12, grid.half_height);
    }
    for (uint32_t i = 0; i < run->vectors; i++) {
        /* Most are faint, and a few stand out. */
        const floats rank = shares_of(hash[i]), squared = rank * rank, fourth = squared * squared;
        const floats light = mask_floats(lit[i], grid.light * (0.05F + fourth * fourth * fourth));
        const floats heat = shares_of(hash[i] << 12);
        UNROLLED
        for (int c = 0; c < 3; c++)
            run->pixels[i][c] +=
                light * (COOL_TINY_STAR[c] + (HOT_TINY_STAR[c] - COOL_TINY_STAR[c]) * heat);
    }
}

void KERNEL(bake_row)(void *context, uint32_t row, uint32_t worker)
{
    const bake_job *job = context;
    const bpt_window *window = &job->window;
    const uint32_t width = job->width;
    const axis across = axis_of(window->u, window->width, width);
    const axis down = axis_of(window->v, window->height, job->height);
    const uint32_t v = down.first + row * down.step;
    float *quads = (float *)canvas_lines(&job->canvas, worker);
    blend_rows(&job->canvas, v, quads);

    grid grids[GRIDS];
    for (int level = 0; level < GRIDS; level++) grids[level] = grid_of(job, level, across, down);
    uint8_t *out = &job->rgba[(size_t)row * width * PIXEL_BYTES];
    for (uint32_t column = 0; column < width; column += RUN_TEXELS) {
        const uint32_t count = min_u32(RUN_TEXELS, width - column);
        run run;
        run.vectors = (count + LANES - 1) / LANES;
        run.v = v;
        for (uint32_t i = 0; i < run.vectors; i++)
            run.u[i] = across.first + (column + i * LANES + (uints)LANE_NUMBERS) * across.step;
        sample_row(&run, quads, job->canvas.side);
        for (int level = 0; level < GRIDS && grids[level].light > 0; level++)
            add_stars(&run, grids[level]);

        uints texels[RUN_VECTORS];
        for (uint32_t i = 0; i < run.vectors; i++)
            texels[i] = texels_of(run.pixels[i]) | (uint32_t)OPAQUE << 24;
        memcpy(&out[column * PIXEL_BYTES], texels, count * PIXEL_BYTES);
    }
}
