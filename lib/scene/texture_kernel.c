/* Painting the skin: summing stars and gas by texel, blurring them, and turning sums to colours. */
#include "nova/field.h"
#include "scene/looks.h"
#include "scene/texture.h"
#include "scene/vector_math.h"

static const float WARM[3] = {1, 0.86F, 0.68F}, GAS_BLUE[3] = {0.30F, 0.48F, 1},
                   CREST_CYAN[3] = {0.55F, 0.95F, 1};

/* ---- Sums ---- */

enum { CELL_FLOATS = GLOW_CHANNELS * MAX_LANES, CELL_VECTORS = CELL_FLOATS / LANES };

/* Where the first channel of each body's texel is, in floats from the start of the glow. */
INLINE uints glow_places(const painting *painting, uints slots)
{
    floats motion[4];
    gather_records(motion, painting->capture->at.motions, slots * 4);
    const uint32_t side = painting->canvas.side;
    const int shift = 32 - __builtin_ctz(side);
    const uints column = (uints)motion[0] >> shift;
    const uints row = rows_of(&painting->capture->skin, (uints)motion[1]) >> shift;
    return (row / MAX_LANES * (side + 1) + column) * CELL_FLOATS + row % MAX_LANES;
}

static void deposit_lot(float *texel, const drawn_lot *lot)
{
    const float stars = lot->luminosity > 0 ? (float)lot->count : 0;
    texel[GLOW_STARS * MAX_LANES] += stars;
    for (int channel = 0; channel < 3; channel++)
        texel[(GLOW_LIGHT + channel) * MAX_LANES] +=
            stars * lot->luminosity * LOOKS[lot->kind].colour[channel];
}

/* One thread adds in slot order, so the sums are always the same. A run of bodies and its lots go
 * together, while their texels are in the cache. */
void KERNEL(deposit_glow)(const painting *painting)
{
    enum { RUN_SLOTS = 512 };
    const capture *capture = painting->capture;
    float *glow = (float *)painting->canvas.glow;
    for (uint32_t begin = 0; begin < capture->count.slots; begin += RUN_SLOTS) {
        const uint32_t count = fewer(RUN_SLOTS, capture->count.slots - begin);
        uint32_t places[RUN_SLOTS];
        for (uint32_t i = 0; i < count; i += LANES)
            store_uints(&places[i], glow_places(painting, begin + i + (uints)LANE_NUMBERS));
        for (uint32_t i = 0; i < count; i++)
            glow[places[i] + GLOW_GAS * MAX_LANES] += capture->at.gas[begin + i];
        for (uint32_t lot = capture->at.first_lot[begin];
             lot < capture->at.first_lot[begin + count]; lot++)
            deposit_lot(&glow[places[capture->at.lot_slots[lot] - begin]], &capture->at.lots[lot]);
    }
}

/* ---- Blur ---- */

INLINE floats cell_vector(const glow_cell *cell, int vector)
{
    return load_floats((const float *)cell + vector * LANES);
}

/* Sums of 2 radius + 1 cells round a closed line. The palette divides by the box's width. */
static void box_sums(glow_cell *restrict to, const glow_cell *restrict from, uint32_t side,
                     uint32_t radius)
{
    const uint32_t wrap = side - 1;
    floats sums[CELL_VECTORS] = {0};
    for (uint32_t i = 0; i <= 2 * radius; i++) {
        UNROLLED
        for (int v = 0; v < CELL_VECTORS; v++)
            sums[v] += cell_vector(&from[(i - radius) & wrap], v);
    }
    for (uint32_t i = 0; i < side; i++) {
        const glow_cell *entering = &from[(i + radius + 1) & wrap];
        const glow_cell *leaving = &from[(i - radius) & wrap];
        UNROLLED
        for (int v = 0; v < CELL_VECTORS; v++) {
            store_floats((float *)&to[i] + v * LANES, sums[v]);
            sums[v] += cell_vector(entering, v) - cell_vector(leaving, v);
        }
    }
}

void KERNEL(blur_rows)(void *context, uint32_t strip, uint32_t worker)
{
    const painting *painting = context;
    const uint32_t side = painting->canvas.side, radius = painting->palette.blur_radius;
    glow_cell *rows = canvas_strip(&painting->canvas, strip);
    glow_cell *line = canvas_lines(&painting->canvas, worker), *other = line + side;
    box_sums(line, rows, side, radius);
    box_sums(other, line, side, radius);
    box_sums(rows, other, side, radius);
}

/* Turns MAX_LANES cells that run along a row into as many that run down a column. */
static void transpose_cells(glow_cell *to, const glow_cell *from)
{
    uint32_t at[LANES];
    store_uints(at, (uints)LANE_NUMBERS * CELL_FLOATS);
    for (int channel = 0; channel < GLOW_CHANNELS; channel++)
        for (int column = 0; column < MAX_LANES; column += LANES) {
            UNROLLED
            for (int row = 0; row < MAX_LANES; row += 4) {
                floats rows[4];
                gather_quads(rows, (const float *)&from[column] + channel * MAX_LANES + row, at);
                UNROLLED
                for (int k = 0; k < 4; k++)
                    store_floats(&to[row + k].channel[channel][column], rows[k]);
            }
        }
}

/* ---- Colours ---- */

/* Nothing at a million stars to a cell, and full at 1e21. */
INLINE floats starlight_levels(floats stars)
{
    const floats decades = logarithms(1.0F + least(stars, splat(1e30F))) * 0.43429448F;
    const floats level = least((decades - 6.0F) * (1.0F / 15), splat(1));
    return only(level > 0, powers(most(level, splat(1e-6F)), 1.2F));
}

/* Three plane waves with whole wave numbers, so that they close on themselves. */
INLINE floats wave_crests(const palette *palette, uints u, uints v)
{
    const uints round_ring = u * 24 - palette->wave_phase,
                round_tube = v * 12 - palette->wave_phase;
    const floats mean = (phasors_of(round_ring).sine + phasors_of(round_tube).sine +
                         phasors_of(round_ring + round_tube + palette->wave_phase).sine) *
                        (1.0F / 3);
    const floats rise = within((mean - 0.45F) * (1 / (0.85F - 0.45F)), 0, 1);
    return palette->wave_strain * rise * rise * (3.0F - 2.0F * rise);
}

/* The mask hides 0.7 of the data beyond a soft edge that moves out from the throat. */
static float mask_at(const palette *palette, uint32_t v)
{
    const double from_throat = __builtin_fabs(2 * angle_turns(v) - 1), edge = 0.1;
    return (float)(1 - 0.7 * clamp((from_throat - palette->opened) / edge, 0, 1));
}

/* The sums at a vector of texels. Running sums can round to just below zero. */
INLINE floats sums_of(const glow_cell *cell, int channel, int first_lane)
{
    return most(load_floats(&cell->channel[channel][first_lane]), splat(0));
}

INLINE uints paint_texels(const painting *painting, const glow_cell *cell, int first_lane, uints u,
                          uint32_t v, floats level)
{
    const palette *palette = &painting->palette;
    floats light[3], pixel[4];
    UNROLLED
    for (int c = 0; c < 3; c++)
        light[c] = sums_of(cell, GLOW_LIGHT + c, first_lane) + palette->least_light * WARM[c];
    const floats per_light = 0.6F / most(light[0], most(light[1], light[2]));
    const floats gas = sums_of(cell, GLOW_GAS, first_lane) * palette->gas_per_sum;
    const floats gas_glow = 0.32F * gas / (gas + 4.0F);
    UNROLLED
    for (int c = 0; c < 3; c++)
        pixel[c] = 0.45F * level * (light[c] * per_light + 0.4F * WARM[c]) + gas_glow * GAS_BLUE[c];
    pixel[ALPHA] =
        least(2.4F * (0.2126F * pixel[0] + 0.7152F * pixel[1] + 0.0722F * pixel[2]), splat(0.92F));

    const capture *capture = painting->capture;
    const uints data = texels_at(capture->at.field, capture->skin.side, u, v + (uints){0});
    const floats shade = texel_channels(data, ALPHA) * (palette->data_shade * mask_at(palette, v));
    const floats crests =
        palette->wave_strain > 0 ? wave_crests(palette, u, v + (uints){0}) : splat(0);
    UNROLLED
    for (int c = 0; c < 3; c++)
        pixel[c] +=
            shade * texel_channels(data, c) + palette->first_light[c] + crests * CREST_CYAN[c];
    return texels_of(pixel);
}

void KERNEL(paint_columns)(void *context, uint32_t strip, uint32_t worker)
{
    const painting painting = *(const struct painting *)context;
    const canvas *canvas = &painting.canvas;
    const palette *palette = &painting.palette;
    const uint32_t side = canvas->side, step = UINT32_MAX / side + 1;
    glow_cell *line = canvas_lines(canvas, worker), *other = line + side;
    for (uint32_t row = 0; row < side; row += MAX_LANES)
        transpose_cells(&other[row], canvas_strip(canvas, row / MAX_LANES) + strip * MAX_LANES);
    box_sums(line, other, side, palette->blur_radius);
    box_sums(other, line, side, palette->blur_radius);
    box_sums(line, other, side, palette->blur_radius);

    for (int lane = 0; lane < MAX_LANES; lane += LANES) {
        const uint32_t column = strip * MAX_LANES + (uint32_t)lane;
        const uints u = (column + (uints)LANE_NUMBERS) * step + step / 2;
        /* The levels get a loop of their own, as their chain of operations is long. */
        float *levels = (float *)other;
        for (uint32_t row = 0; row < side; row++)
            store_floats(
                &levels[row * LANES],
                starlight_levels(sums_of(&line[row], GLOW_STARS, lane) * palette->stars_per_sum +
                                 palette->least_stars));
        for (uint32_t row = 0; row < side; row++)
            store_uints(&canvas->texels[row * side + column],
                        paint_texels(&painting, &line[row], lane, u, row * step + step / 2,
                                     load_floats(&levels[row * LANES])));
    }
}
