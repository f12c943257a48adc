/* Painting the skin: summing stars and gas by texel, blurring them, and turning sums to colours. */
#include "nova/field.h"
#include "scene/looks.h"
#include "scene/math/vector_math.h"
#include "scene/skin/texture.h"

static const float WARM[3] = {1, 0.86F, 0.68F}, GAS_BLUE[3] = {0.30F, 0.48F, 1},
                   CREST_CYAN[3] = {0.05F, 0.55F, 0.8F};

/* Solar luminosities: no one star colours more of the glow than this, or it would flicker. */
#define MAX_HUE_LIGHT 10.0F
/* Gas has half its full glow at this mass a cell. */
#define HALF_GLOW_GAS 8.0F
/* The share of its level's glow that a void keeps. The level alone would hide the web. */
#define VOID_GLOW 0.22F
/* Starlight is this much brighter than the rest of the skin, so that the level shows at a glance.
 */
#define STARLIGHT_GAIN 1.8F

/* ---- Sums ---- */

enum { CELL_FLOATS = GLOW_CHANNELS * MAX_LANES, CELL_VECTORS = CELL_FLOATS / LANES };

static float shining_stars(const drawn_lot *lot)
{
    return lot->kind == BPT_KIND_STELLAR_WELL || !lot->last_share ? 0 : lot->count;
}

static float hue_light(const drawn_lot *lot)
{
    return shining_stars(lot) * (lot->luminosity < MAX_HUE_LIGHT ? lot->luminosity : MAX_HUE_LIGHT);
}

void KERNEL(survey_glow)(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const paint_job *job = context;
    const capture *capture = job->capture;
    const uint32_t side = job->canvas.side, clouds = capture->count.cloud_side;
    const slot_range slots = capture_slots_in(capture, band * clouds, (band + 1) * clouds);
    const int shift = 32 - __builtin_ctz(side);
    uints strips = {0};
    for (uint32_t slot = slots.begin; slot < slots.end; slot += LANES) {
        floats words[4];
        load_records(words, &capture->at.motions[slot]);
        const uints column = (uints)words[0] >> shift,
                    row = rows_of(&capture->skin, (uints)words[1]) >> shift;
        store_uints(&job->canvas.places[slot],
                    (row / MAX_LANES * (side + 1) + column) * CELL_FLOATS + row % MAX_LANES);
        strips |= 1U << row / MAX_LANES & (uints)lanes_before(slot, slots.end);
    }
    glow_band found = {0};
    for (int lane = 0; lane < LANES; lane++) found.strips |= strips[lane];
    const slot_range lots = capture_lots_in(capture, band * clouds, (band + 1) * clouds);
    for (uint32_t lot = lots.begin; lot < lots.end; lot++) {
        found.stars += shining_stars(&capture->at.lots[lot]);
        found.light += hue_light(&capture->at.lots[lot]);
    }
    job->canvas.bands[band] = found;
}

static void deposit_lot(float *texel, const drawn_lot *lot)
{
    const float light = hue_light(lot) * (1.0F / 255);
    texel[GLOW_STARS * MAX_LANES] += shining_stars(lot);
    UNROLLED
    for (int c = 0; c < 3; c++)
        texel[(GLOW_LIGHT + c) * MAX_LANES] += light * LOOKS[lot->kind].hue[c];
}

/* In slot order, so the sums are always the same. */
static void deposit_strip(const paint_job *job, uint32_t strip)
{
    const capture *capture = job->capture;
    const canvas canvas = job->canvas;
    const uint32_t clouds = capture_bands(capture);
    const uint32_t length = (canvas.side + 1) * CELL_FLOATS, first = strip * length;
    float *glow = (float *)canvas.glow;
    memset(glow + first, 0, length * sizeof *glow);
    for (uint32_t band = 0; band < clouds; band++) {
        if (!(canvas.bands[band].strips >> strip & 1)) continue;
        const slot_range slots = capture_slots_in(capture, band * clouds, (band + 1) * clouds);
        const slot_range lots = capture_lots_in(capture, band * clouds, (band + 1) * clouds);
        for (uint32_t slot = slots.begin; slot < slots.end; slot += LANES)
            FOR_EACH_LANE (lane, (load_uints(&canvas.places[slot]) - first < length) &
                                     lanes_before(slot, slots.end))
                glow[canvas.places[slot + lane] + GLOW_GAS * MAX_LANES] +=
                    capture->at.gas[slot + lane];
        for (const drawn_lot *lot = &capture->at.lots[lots.begin];
             lot < &capture->at.lots[lots.end]; lot++)
            if (canvas.places[lot->slot] - first < length)
                deposit_lot(&glow[canvas.places[lot->slot]], lot);
    }
}

/* ---- Blur ---- */

INLINE floats cell_vector(const glow_cell *cell, int vector)
{
    return load_floats((const float *)cell + vector * LANES);
}

INLINE void add_cell(floats sums[CELL_VECTORS], const glow_cell *cell, float sign)
{
    UNROLLED
    for (int v = 0; v < CELL_VECTORS; v++) sums[v] += sign * cell_vector(cell, v);
}

/* Means over a sliding box round a closed line. Cell i's radius is radii[i * stride], and the box's
 * ends never move backward. */
static void box_blur(glow_cell *restrict to, const glow_cell *restrict from, uint32_t side,
                     const uint8_t *radii, size_t stride)
{
    const uint32_t wrap = side - 1;
    floats sums[CELL_VECTORS] = {0};
    uint32_t begin = side - radii[0], end = begin;
    for (uint32_t i = 0; i < side; i++) {
        const uint32_t radius = radii[i * stride];
        for (; end <= side + i + radius; end++) add_cell(sums, &from[end & wrap], 1);
        for (; begin < side + i - radius; begin++) add_cell(sums, &from[begin & wrap], -1);
        const float share = 1.0F / (float)(end - begin);
        UNROLLED
        for (int v = 0; v < CELL_VECTORS; v++)
            store_floats((float *)&to[i] + v * LANES, sums[v] * share);
    }
}

void KERNEL(blur_rows)(void *context, uint32_t strip, uint32_t worker)
{
    const paint_job *job = context;
    const uint32_t side = job->canvas.side;
    const uint8_t *radius = &job->palette.ring_radii[strip];
    glow_cell *rows = canvas_strip(&job->canvas, strip);
    glow_cell *line = canvas_lines(&job->canvas, worker), *other = line + side;
    deposit_strip(job, strip);
    box_blur(line, rows, side, radius, 0);
    box_blur(other, line, side, radius, 0);
    box_blur(rows, other, side, radius, 0);
}

/* Turns MAX_LANES cells that run along a row into as many that run down a column. */
static void transpose_cells(glow_cell *to, const glow_cell *from)
{
    for (int channel = 0; channel < GLOW_CHANNELS; channel++)
        for (int column = 0; column < MAX_LANES; column += LANES) {
            UNROLLED
            for (int row = 0; row < MAX_LANES; row += 4) {
                floats rows[4];
                gather_spaced_quads(rows, &from[column].channel[channel][row], CELL_FLOATS);
                UNROLLED
                for (int k = 0; k < 4; k++)
                    store_floats(&to[row + k].channel[channel][column], rows[k]);
            }
        }
}

/* ---- Colours ---- */

/* The sums at a vector of texels. Running sums can round to just below zero. */
INLINE floats sums_of(const glow_cell *cell, int channel, int first_lane)
{
    return max_floats(load_floats(&cell->channel[channel][first_lane]), splat(0));
}

/* A run of rows, a vector wide. Each stage is a short loop of its own, as in drawing points. */
enum { PATCH_ROWS = 64 };

typedef struct patch {
    const glow_cell *sums;
    int first_lane;
    uints u;
    uint32_t first_v, v_step;
    floats pixels[PATCH_ROWS][4];
} patch;

/* Nothing at a million stars to a cell, and full at 1e21. */
static void find_levels(const palette *palette, const patch *patch, floats *restrict levels)
{
    floats contrast[PATCH_ROWS];
    for (int row = 0; row < PATCH_ROWS; row++) {
        const floats sums = sums_of(&patch->sums[row], GLOW_STARS, patch->first_lane);
        const floats stars =
            min_floats(sums * palette->stars_per_sum + palette->min_stars, splat(1e35F));
        contrast[row] = VOID_GLOW + (1 - VOID_GLOW) * stars / (stars + palette->knot_stars);
        levels[row] = within((logarithms(1.0F + stars) * LOG10_E - 6.0F) * (1.0F / 15), 1e-6F, 1);
    }
    for (int row = 0; row < PATCH_ROWS; row++) levels[row] = 1.2F * logarithms(levels[row]);
    for (int row = 0; row < PATCH_ROWS; row++)
        levels[row] = 0.45F * palette->starlight * contrast[row] * exponentials(levels[row]);
}

static void paint_glow(const palette *palette, patch *restrict patch)
{
    floats levels[PATCH_ROWS];
    find_levels(palette, patch, levels);
    for (int row = 0; row < PATCH_ROWS; row++) {
        const glow_cell *cell = &patch->sums[row];
        floats light[3], *pixel = patch->pixels[row];
        UNROLLED
        for (int c = 0; c < 3; c++)
            light[c] =
                sums_of(cell, GLOW_LIGHT + c, patch->first_lane) + palette->min_light * WARM[c];
        const floats per_light = 0.6F / max_floats(light[0], max_floats(light[1], light[2]));
        const floats gas = sums_of(cell, GLOW_GAS, patch->first_lane) * palette->gas_per_sum;
        const floats gas_glow = 0.32F * palette->backdrop * gas / (gas + HALF_GLOW_GAS);
        UNROLLED
        for (int c = 0; c < 3; c++)
            light[c] = levels[row] * (light[c] * per_light + 0.4F * WARM[c]);
        const floats luma = 0.2126F * light[0] + 0.7152F * light[1] + 0.0722F * light[2];
        UNROLLED
        for (int c = 0; c < 3; c++) pixel[c] = STARLIGHT_GAIN * light[c] + gas_glow * GAS_BLUE[c];
        pixel[ALPHA] = min_floats(2.4F * luma, splat(0.92F));
    }
}

INLINE floats smooth_steps(floats x)
{
    return x * x * (3.0F - 2.0F * x);
}

/* Three plane waves with whole wave numbers, so that they close on themselves. */
INLINE floats wave_crests(const palette *palette, uints u, uints v)
{
    const uints round_ring = u * 24 - palette->wave_phase,
                round_tube = v * 12 - palette->wave_phase;
    const floats mean = (phasors_of(round_ring).cosine + phasors_of(round_tube).cosine +
                         phasors_of(round_ring + round_tube).cosine) *
                        (1.0F / 3);
    const floats rise = within((mean - 0.45F) * (1 / (0.85F - 0.45F)), 0, 1);
    return palette->wave_strain * smooth_steps(rise);
}

/* Smooth noise from -1 to 1, with 2^bits knots round the ring and a quarter as many round the
 * tube, which makes round patches at the outer equator. */
INLINE floats noise_at(uint32_t key, int bits, uints u, uints v)
{
    floats corners[4];
    UNROLLED
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uints column = (u + ((corner & 1) << (32 - bits))) >> (32 - bits);
        const uints row = (v + ((corner >> 1) << (34 - bits))) >> (34 - bits);
        corners[corner] = shares_of(hashes((row << 16 | column) ^ (key + (uint32_t)bits)));
    }
    const floats across = smooth_steps(shares_of(u << bits));
    const floats upper = corners[0] + (corners[1] - corners[0]) * across;
    const floats lower = corners[2] + (corners[3] - corners[2]) * across;
    return 2.0F * (upper + (lower - upper) * smooth_steps(shares_of(v << (bits - 2)))) - 1.0F;
}

static void paint_first_light(const palette *palette, patch *restrict patch)
{
    const float(*light)[3] = palette->first_light;
    const uint32_t key = palette->mottling_key;

    for (uint32_t row = 0; row < PATCH_ROWS; row++) {
        const uints v = patch->first_v + row * patch->v_step + (uints){0};
        const floats crests = wave_crests(palette, patch->u, v);
        const floats mottle =
            within(noise_at(key, 6, patch->u, v) + noise_at(key, 8, patch->u, v), -1, 1);
        const floats cooler = max_floats(-mottle, splat(0)), hotter = max_floats(mottle, splat(0));
        UNROLLED
        for (int c = 0; c < 3; c++) {
            const floats glow = light[1][c] + cooler * (light[0][c] - light[1][c]) +
                                hotter * (light[2][c] - light[1][c]);
            /* Added to white, cyan would not show. */
            patch->pixels[row][c] += lerp_floats(glow, splat(CREST_CYAN[c]), crests);
        }
    }
}

/* The mask hides 0.7 of the data beyond a soft edge that moves out from the throat. */
static float mask_at(const palette *palette, uint32_t v)
{
    const double from_throat = __builtin_fabs(2 * angle_turns(v) - 1), edge = 0.1;
    return (float)(1 - 0.7 * clamp((from_throat - palette->opened) / edge, 0, 1));
}

static void paint_data(const paint_job *job, patch *restrict patch)
{
    const palette *palette = &job->palette;
    const skin *skin = &job->capture->skin;
    const uints columns = patch->u >> (32 - skin->side_bits);
    const bool adjacent = skin->side == job->canvas.side;
    for (uint32_t row = 0; row < PATCH_ROWS; row++) {
        const uint32_t v = patch->first_v + row * patch->v_step;
        const uint32_t *cells = &job->capture->at.field[(v >> (32 - skin->side_bits)) * skin->side];
        const uints data = adjacent ? load_uints(&cells[columns[0]]) : gather_words(cells, columns);
        const float shade = palette->data_shade * (palette->opened < 1 ? mask_at(palette, v) : 1);
        const floats lit = mask_floats((ints)data < 0, splat(shade));
        UNROLLED
        for (int c = 0; c < 3; c++) patch->pixels[row][c] += lit * texel_channels(data, c);
    }
}

static void paint_patch(const paint_job *job, const glow_cell *line, uint32_t column,
                        uint32_t first_row)
{
    const uint32_t side = job->canvas.side, step = UINT32_MAX / side + 1;
    patch patch;
    patch.sums = &line[first_row];
    patch.first_lane = (int)(column % MAX_LANES);
    patch.u = (column + (uints)LANE_NUMBERS) * step + step / 2;
    patch.first_v = first_row * step + step / 2;
    patch.v_step = step;
    paint_glow(&job->palette, &patch);
    if (job->palette.wave_strain > 0) paint_first_light(&job->palette, &patch);
    paint_data(job, &patch);
    uint32_t *texels = &job->canvas.texels[first_row * side + column];
    for (uint32_t row = 0; row < PATCH_ROWS; row++)
        store_uints(&texels[row * side], texels_of(patch.pixels[row]));
}

void KERNEL(paint_columns)(void *context, uint32_t strip, uint32_t worker)
{
    const paint_job *job = context;
    const canvas *canvas = &job->canvas;
    const palette *palette = &job->palette;
    const uint32_t side = canvas->side;
    glow_cell *line = canvas_lines(canvas, worker), *other = line + side;
    for (uint32_t row = 0; row < side; row += MAX_LANES)
        transpose_cells(&other[row], canvas_strip(canvas, row / MAX_LANES) + strip * MAX_LANES);
    box_blur(line, other, side, palette->tube_radii, 1);
    box_blur(other, line, side, palette->tube_radii, 1);
    box_blur(line, other, side, palette->tube_radii, 1);

    for (uint32_t row = 0; row < side; row += PATCH_ROWS)
        for (uint32_t lane = 0; lane < MAX_LANES; lane += LANES)
            paint_patch(job, line, strip * MAX_LANES + lane, row);
}
