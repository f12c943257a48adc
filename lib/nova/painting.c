/* What the Pulsecore is painted with: a host's image, or the seeded pattern. */
#include "nova/painting.h"

#include "core/math/exact.h"
#include "core/math/random.h"

#include <string.h>

/* The pattern is a phase that picks from a wheel of hues. It winds once round the ring, so that
 * every seed shows every hue, and waves bend it. The waves are worked out at a few knots. */
enum { KNOTS = 32, WAVES = 5, SHADES = 1024 };

static const double HUES[][3] = {
    {1.00, 0.22, 0.55}, /* Rose. */
    {1.00, 0.42, 0.16}, /* Ember. */
    {1.00, 0.78, 0.22}, /* Gold. */
    {0.10, 1.00, 0.78}, /* Aqua. */
    {0.14, 0.52, 1.00}, /* Azure. */
    {0.58, 0.28, 1.00}, /* Violet. */
};
enum { HUE_COUNT = sizeof HUES / sizeof *HUES };

/* Whole numbers of crests round the ring and the tube, and the height in turns of the wheel. */
static const struct {
    int ring, tube;
    double height;
} WAVE_SHAPES[WAVES] = {{0, 1, 0.20}, {1, 1, 0.13}, {2, -1, 0.11}, {1, -2, 0.06}, {3, 2, 0.035}};

/* How far, in turns, the waves are themselves bent. */
static const double SWIRL = 0.09;

typedef struct pattern {
    field *field;
    uint8_t shades[SHADES][PIXEL_BYTES];
    float phase[KNOTS + 1][KNOTS + 1]; /* In shades, and above 0. */
} pattern;

/* Each blend is lifted to full brightness, or the borders between hues would be dull. */
static void blend_shade(uint8_t pixel[PIXEL_BYTES], uint32_t shade)
{
    const uint32_t hue = shade * HUE_COUNT / SHADES;
    const double along = (double)(shade * HUE_COUNT % SHADES) / SHADES;
    const double eased = along * along * (3 - 2 * along);
    double rgb[3];
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] =
            HUES[hue][channel] * (1 - eased) + HUES[(hue + 1) % HUE_COUNT][channel] * eased;
    const double lift = OPAQUE / max_f64(rgb[0], max_f64(rgb[1], rgb[2]));
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)(rgb[channel] * lift + 0.5);
    pixel[ALPHA] = OPAQUE;
}

/* In turns of the wheel, from 1 up. */
static double phase_at(random_key key, double ring, double row)
{
    enum { START = WAVES, SENSE, RING_SWIRL, ROW_SWIRL };
    const double x = ring + SWIRL * exact_sin(row + random_unit(key, RING_SWIRL));
    const double y = row + SWIRL * exact_sin(2 * ring + random_unit(key, ROW_SWIRL));
    double phase = 3 + random_unit(key, START) + (random_unit(key, SENSE) < 0.5 ? x : -x);
    for (uint32_t i = 0; i < WAVES; i++)
        phase += WAVE_SHAPES[i].height *
                 exact_sin(WAVE_SHAPES[i].ring * x + WAVE_SHAPES[i].tube * y + random_unit(key, i));
    return phase;
}

static void shade_row(void *context, uint32_t row, uint32_t worker)
{
    (void)worker;
    const pattern *plan = context;
    const uint32_t run = plan->field->side / KNOTS;
    const float *above = plan->phase[row / run];
    const float *below = plan->phase[row / run + 1];
    const float down = (float)(row % run) / (float)run;
    uint8_t *pixel = field_pixel(plan->field, 0, row);
    for (uint32_t knot = 0; knot < KNOTS; knot++) {
        const float left = above[knot] + down * (below[knot] - above[knot]);
        const float right = above[knot + 1] + down * (below[knot + 1] - above[knot + 1]);
        const float slope = (right - left) / (float)run;
        for (uint32_t i = 0; i < run; i++, pixel += PIXEL_BYTES)
            memcpy(pixel, plan->shades[(uint32_t)(left + slope * (float)i) % SHADES], PIXEL_BYTES);
    }
}

void painting_from_seed(field *field, uint64_t seed, const workers *workers)
{
    const random_key key = random_key_for(seed, RANDOM_PAINTING);
    pattern plan = {.field = field};
    for (uint32_t shade = 0; shade < SHADES; shade++) blend_shade(plan.shades[shade], shade);
    for (uint32_t y = 0; y <= KNOTS; y++)
        for (uint32_t x = 0; x <= KNOTS; x++)
            plan.phase[y][x] =
                (float)(SHADES * phase_at(key, (double)x / KNOTS, (double)y / KNOTS));
    workers_run(workers, field->side, shade_row, &plan);
    field->state.generations = 0;
}

/* The pixels under one cell, along one axis. Lengths are in units that make both whole: a pixel
 * is `side` long, and a cell is as long as the image has pixels. */
typedef struct footprint {
    uint32_t begin, end, pixel_length;
    uint32_t first_pixel, last_pixel;
} footprint;

static footprint footprint_of(uint32_t cell, uint32_t pixels, uint32_t side)
{
    const uint32_t begin = cell * pixels;
    const uint32_t end = begin + pixels;
    const int side_bits = __builtin_ctz(side);
    return (footprint){begin, end, side, begin >> side_bits, (end - 1) >> side_bits};
}

static uint64_t overlap(footprint under, uint32_t pixel)
{
    return min_u32(under.end, (pixel + 1) * under.pixel_length) -
           max_u32(under.begin, pixel * under.pixel_length);
}

static const uint8_t *image_pixel(image source, uint32_t x, uint32_t y)
{
    return source.rgba + ((size_t)y * source.width + x) * PIXEL_BYTES;
}

/* Colours are weighted by alpha, so that whatever hides under clear pixels does not bleed in. */
static void average_cell(uint8_t *cell, image source, footprint across, footprint down)
{
    colour_sum sum = {0};
    for (uint32_t y = down.first_pixel; y <= down.last_pixel; y++) {
        const uint64_t height = overlap(down, y);
        for (uint32_t x = across.first_pixel; x <= across.last_pixel; x++) {
            const uint8_t *pixel = image_pixel(source, x, y);
            colour_sum_add(&sum, pixel, height * overlap(across, x) * pixel[ALPHA]);
        }
    }
    const double area = (double)source.width * source.height;
    colour_sum_mean(&sum, cell);
    cell[ALPHA] = (uint8_t)((double)(int64_t)sum.weight / area + 0.5);
}

typedef struct stretch {
    field *field;
    image source;
} stretch;

static void stretch_row(void *context, uint32_t row, uint32_t worker)
{
    (void)worker;
    const stretch *job = context;
    const uint32_t side = job->field->side;
    const footprint down = footprint_of(row, job->source.height, side);
    for (uint32_t column = 0; column < side; column++) {
        const footprint across = footprint_of(column, job->source.width, side);
        uint8_t *cell = field_pixel(job->field, column, row);
        if (across.first_pixel == across.last_pixel && down.first_pixel == down.last_pixel)
            memcpy(cell, image_pixel(job->source, across.first_pixel, down.first_pixel),
                   PIXEL_BYTES);
        else
            average_cell(cell, job->source, across, down);
    }
}

/* A painting whose mean colour has no channel this bright is dark. */
enum { DARK_PAINTING = 140 };

/* Slate under a bright painting, and silver under a dark one. Neither is black, since matter shines
 * in the colour of its place. */
static const uint8_t *ground_for(const colour_sum *painted)
{
    static const uint8_t GROUNDS[2][PIXEL_BYTES] = {{72, 84, 120, OPAQUE}, {200, 208, 228, OPAQUE}};
    uint8_t mean[PIXEL_BYTES];
    colour_sum_mean(painted, mean);
    const bool is_dark = max_u32(mean[0], max_u32(mean[1], mean[2])) < DARK_PAINTING;
    return GROUNDS[is_dark];
}

bool painting_lay_on_ground(field *field)
{
    uint8_t *const end = field->rgba + field_cells(field) * PIXEL_BYTES;
    colour_sum painted = {0};
    for (const uint8_t *cell = field->rgba; cell < end; cell += PIXEL_BYTES)
        colour_sum_add(&painted, cell, cell[ALPHA]);
    if (painted.weight == 0) return false;

    const uint8_t *ground = ground_for(&painted);
    for (uint8_t *cell = field->rgba; cell < end; cell += PIXEL_BYTES) {
        if (cell[ALPHA] == OPAQUE) continue;
        colour_sum blend = {0};
        colour_sum_add(&blend, cell, cell[ALPHA]);
        colour_sum_add(&blend, ground, OPAQUE - cell[ALPHA]);
        colour_sum_mean(&blend, cell);
    }
    return true;
}

bool painting_from_image(field *field, image image, const workers *workers)
{
    stretch job = {field, image};
    workers_run(workers, field->side, stretch_row, &job);
    field->state.generations = 0;
    return painting_lay_on_ground(field);
}
