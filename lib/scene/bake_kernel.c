/* A window of the painted skin at any size, with tiny stars scattered over it. */
#include "nova/field.h"
#include "scene/texture.h"
#include "scene/vector_math.h"

/* Each grid has twice the places of the last, each way. */
enum { GRIDS = 3, FIRST_GRID_COLUMN_BITS = 10, FIRST_GRID_ROW_BITS = 9 };
static const float GRID_LIGHT[GRIDS] = {0.55F, 0.4F, 0.3F};
static const float COOL_STAR[3] = {1, 0.82F, 0.62F}, HOT_STAR[3] = {0.72F, 0.84F, 1};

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
    uint32_t at[LANES];
    store_uints(at, (uints)LANE_NUMBERS * 4);
    for (uint32_t column = 0; column < side; column += LANES) {
        floats blend[4];
        UNROLLED
        for (int c = 0; c < 4; c++) {
            const floats above = texel_channels(load_uints(&upper[column]), c);
            blend[c] = above + (texel_channels(load_uints(&lower[column]), c) - above) * share;
        }
        scatter_quads(&quads[column * 4], at, blend);
    }
    memcpy(&quads[side * 4], quads, sizeof(quad));
}

INLINE void sample_row(floats pixel[4], const float *quads, uint32_t side, uints u)
{
    const int bits = __builtin_ctz(side);
    const uints from_centre = u - (0x80000000U >> bits), column = from_centre >> (32 - bits);
    const floats share = shares_of(from_centre << bits);
    floats right[4];
    gather_records(pixel, quads, column * 4);
    gather_records(right, quads, column * 4 + 4);
    UNROLLED
    for (int c = 0; c < 4; c++) pixel[c] += (right[c] - pixel[c]) * share;
}

typedef struct grid {
    int column_bits, row_bits;
    uint32_t key;
    float light;
    float half_width, half_height; /* Of a texel, in places. */
} grid;

/* A star is held as one bright texel while its place is at least half a texel wide, and fades
 * into the glow by the time that it is a quarter. */
static grid grid_of(const baking *baking, int level, axis across, axis down)
{
    const int column_bits = FIRST_GRID_COLUMN_BITS + level, row_bits = FIRST_GRID_ROW_BITS + level;
    const double width = across.turns * (1 << column_bits), height = down.turns * (1 << row_bits);
    const double shown = clamp(4 / greater(width, height) - 1, 0, 1);
    return (grid){column_bits,
                  row_bits,
                  baking->key + (uint32_t)level * GOLDEN_STEP,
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

INLINE void add_stars(floats pixel[4], const grid *grid, uints u, uints v)
{
    const uints place =
        (v >> (32 - grid->row_bits) << grid->column_bits) + (u >> (32 - grid->column_bits));
    const uints hash = hashes(place ^ grid->key), spot = hash * GOLDEN_STEP;
    const ints lit = (shares_of(hash << 20) < pixel[ALPHA]) &
                     holds_star(u << grid->column_bits, spot, grid->half_width) &
                     holds_star(v << grid->row_bits, spot << 12, grid->half_height);
    /* Most are faint, and a few stand out. */
    const floats rank = shares_of(hash), squared = rank * rank, fourth = squared * squared;
    const floats light = only(lit, grid->light * (0.12F + fourth * fourth * fourth));
    const floats heat = shares_of(hash << 12);
    UNROLLED
    for (int c = 0; c < 3; c++)
        pixel[c] += light * (COOL_STAR[c] + (HOT_STAR[c] - COOL_STAR[c]) * heat);
}

void KERNEL(bake_row)(void *context, uint32_t row, uint32_t worker)
{
    const baking *baking = context;
    const bpt_window *window = &baking->window;
    const uint32_t width = baking->width;
    const axis across = axis_of(window->u, window->width, width);
    const axis down = axis_of(window->v, window->height, baking->height);
    const uint32_t v = down.first + row * down.step;
    float *quads = (float *)canvas_lines(&baking->canvas, worker);
    blend_rows(&baking->canvas, v, quads);

    grid grids[GRIDS];
    for (int level = 0; level < GRIDS; level++) grids[level] = grid_of(baking, level, across, down);
    uint8_t *out = &baking->rgba[(size_t)row * width * PIXEL_BYTES];
    for (uint32_t column = 0; column < width; column += LANES) {
        const uints u = across.first + (column + (uints)LANE_NUMBERS) * across.step;
        floats pixel[4];
        sample_row(pixel, quads, baking->canvas.side, u);
        for (int level = 0; level < GRIDS && grids[level].light > 0; level++)
            add_stars(pixel, &grids[level], u, v + (uints){0});
        pixel[ALPHA] = splat(1);
        const uints texels = texels_of(pixel);
        if (width - column >= LANES)
            memcpy(&out[column * PIXEL_BYTES], &texels, sizeof texels);
        else
            memcpy(&out[column * PIXEL_BYTES], &texels, (width - column) * PIXEL_BYTES);
    }
}
