/* Bloom's two filters, the tone curve and sRGB, a row at a time. */
#include "core/math/vector.h"
#include "render/tonemap.h"

/* Light of this strength is half bleached. */
static const float BLEACH_LIGHT = 3;
/* The share of the brightest channel that spills into the others, when fully bleached. */
static const float SPILL = 0.12F;
/* Light is held under this, where it is long since white and its square is still finite. */
static const float MAX_LIGHT = 1e6F;

static float *scratch_row(const tonemap *self, uint32_t worker)
{
    return self->scratch + worker * self->framebuffer->layers[0].row_stride + ROW_MARGIN;
}

/* Rows past the edge repeat the last. */
static const float *clamped_row(const layer *layer, int y, int colour)
{
    return layer_row(layer, clamp_int(y, 0, layer->height - 1)) + colour * layer->colour_stride;
}

static void repeat_ends(float *row, int width)
{
    row[-1] = row[0];
    row[width] = row[width + 1] = row[width - 1];
}

INLINE floats weigh_1331(floats a, floats b, floats c, floats d)
{
    return (a + d + 3 * (b + c)) * 0.125F;
}

/* A blur holds all the light of its level and the finer ones: the finer blur, halved with the
 * weights 1, 3, 3, 1 each way, plus the level's own. */
void KERNEL(bloom_downsample)(void *context, uint32_t task, uint32_t worker)
{
    const tonemap *self = context;
    const framebuffer *buffer = self->framebuffer;
    const layer *fine = self->level == 1 ? &buffer->layers[0] : &buffer->blurs[self->level - 1];
    const layer *coarse = &buffer->blurs[self->level];
    const range rows = range_of_group(task, TONEMAP_TASK_ROWS, coarse->height);
    float *mixed = scratch_row(self, worker);
    for (int y = rows.first; y < rows.end; y++)
        for (int colour = 0; colour < COLOURS; colour++) {
            const float *from[4], *own = clamped_row(&buffer->layers[self->level], y, colour);
            for (int k = 0; k < 4; k++) from[k] = clamped_row(fine, 2 * y - 1 + k, colour);
            for (int x = 0, width = fine->width; x < width; x += LANES)
                store_floats(&mixed[x],
                             weigh_1331(load_floats(&from[0][x]), load_floats(&from[1][x]),
                                        load_floats(&from[2][x]), load_floats(&from[3][x])));
            repeat_ends(mixed, fine->width);

            float *to = layer_row(coarse, y) + colour * coarse->colour_stride;
            for (int x = 0, width = coarse->width; x < width; x += LANES) {
                const float *at = &mixed[2 * x];
                const floats a = load_floats(at - 1), b = load_floats(at - 1 + LANES);
                const floats c = load_floats(at + 1), d = load_floats(at + 1 + LANES);
                store_floats(&to[x],
                             load_floats(&own[x]) + weigh_1331(even_lanes(a, b), odd_lanes(a, b),
                                                               even_lanes(c, d), odd_lanes(c, d)));
            }
        }
}

/* Multiplies one colour of row `y` by `kept`, and adds the coarser layer, enlarged bilinearly. */
static void add_enlarged(float *row, float kept, const layer *coarse, int y, int colour,
                         float *mixed)
{
    const float *own = clamped_row(coarse, y / 2, colour);
    const float *other = clamped_row(coarse, y / 2 + (y % 2 ? 1 : -1), colour);
    const int width = coarse->width;
    for (int x = 0; x < width; x += LANES)
        store_floats(&mixed[x], (3 * load_floats(&own[x]) + load_floats(&other[x])) * 0.0625F);
    repeat_ends(mixed, width);
    for (int x = 0; x < width; x += LANES, row += 2 * LANES) {
        const floats here = 3 * load_floats(&mixed[x]);
        const floats even = here + load_floats(&mixed[x - 1]);
        const floats odd = here + load_floats(&mixed[x + 1]);
        store_floats(row, load_floats(row) * kept + first_halves_woven(even, odd));
        store_floats(row + LANES, load_floats(row + LANES) * kept + second_halves_woven(even, odd));
    }
}

/* Replaces a blur with all that its level and the coarser ones give the picture. */
void KERNEL(bloom_upsample)(void *context, uint32_t task, uint32_t worker)
{
    const tonemap *self = context;
    const int level = self->level;
    const layer *blur = &self->framebuffer->blurs[level];
    const range rows = range_of_group(task, TONEMAP_TASK_ROWS, blur->height);
    const float bloom = self->bloom[level], unspread = self->unspread[level];
    for (int y = rows.first; y < rows.end; y++)
        for (int colour = 0; colour < COLOURS; colour++) {
            float *row = layer_row(blur, y) + colour * blur->colour_stride;
            const float *own = clamped_row(&self->framebuffer->layers[level], y, colour);
            for (int x = 0, width = blur->width; x < width; x += LANES)
                store_floats(&row[x],
                             load_floats(&row[x]) * bloom + load_floats(&own[x]) * unspread);
            if (level + 1 < LEVELS)
                add_enlarged(row, 1, blur + 1, y, colour, scratch_row(self, worker));
        }
}

/* The curve, over the light: it follows 1 - exp(-light) at first, and keeps detail for longer. */
INLINE floats tone_gain(floats light)
{
    const floats rise = 1 + light * 0.25F;
    return rise / (1 + light * rise);
}

/* sRGB's byte. The power is fitted to within a fifth of a step. */
INLINE uints encode_srgb(floats light)
{
    const floats root = sqrt_floats(light);
    const floats curved =
        0.29891482F * sqrt_floats(root) + 0.83434739F * root - 0.05667718F * light - 0.07732502F;
    const floats value = select_floats(light < 0.0031308F, 12.92F * light, curved);
    return (uints)to_ints(value * 255 + 0.5F);
}

/* Faint light takes the gain of its brightest channel, which keeps the hue. Bright light spills
 * into the other channels and lets each saturate alone, so that a blaze runs through yellow to
 * white as on film. Red is the low byte. */
INLINE uints pixels_of(const floats light[COLOURS])
{
    const floats peak = max_floats(light[0], max_floats(light[1], light[2]));
    const floats bleach = peak / (peak + BLEACH_LIGHT), shared = tone_gain(peak);
    uints pixels = (uints){0} + 0xFF000000U;
    UNROLLED
    for (int colour = 0; colour < COLOURS; colour++) {
        const floats spilt = light[colour] + (peak - light[colour]) * (SPILL * bleach);
        const floats shown = spilt * (shared + (tone_gain(spilt) - shared) * bleach);
        pixels |= encode_srgb(shown) << (8 * colour);
    }
    return pixels;
}

/* Each pixel's fourth byte is overwritten by the next pixel. */
static void store_pixels(uint8_t *bytes, const uint32_t *pixels, size_t count, size_t channels)
{
    for (size_t i = 0; i + 1 < count; i++) memcpy(&bytes[i * channels], &pixels[i], sizeof *pixels);
    memcpy(&bytes[(count - 1) * channels], &pixels[count - 1], channels);
}

void KERNEL(tonemap_rows)(void *context, uint32_t task, uint32_t worker)
{
    const tonemap *self = context;
    const layer sharp = self->framebuffer->layers[0];
    const range rows = range_of_group(task, TONEMAP_TASK_ROWS, sharp.height);
    const size_t width = (size_t)sharp.width, channels = self->image->channels;
    const float gain = self->gain;
    float *scratch = scratch_row(self, worker);
    for (int y = rows.first; y < rows.end; y++) {
        float *row = layer_row(&sharp, y);
        for (int colour = 0; colour < COLOURS; colour++)
            add_enlarged(row + colour * sharp.colour_stride, self->unspread[0],
                         &self->framebuffer->blurs[1], y, colour, scratch);
        for (int x = 0; x < sharp.width; x += LANES) {
            floats light[COLOURS];
            UNROLLED
            for (int colour = 0; colour < COLOURS; colour++) {
                const floats exposed = load_floats(&row[colour * sharp.colour_stride + x]) * gain;
                light[colour] = min_floats(max_floats(exposed, splat(0)), splat(MAX_LIGHT));
            }
            store_floats(&scratch[x], (floats)pixels_of(light));
        }
        store_pixels(self->image->pixels + (size_t)y * width * channels, (uint32_t *)scratch, width,
                     channels);
    }
}
