/* What the skin's colours are at a tick, and the order of painting them. */
#include "scene/skin/texture.h"

#include "core/math/exact.h"
#include "scene/moment.h"
#include "scene/rgb.h"

enum { LEAST_SIDE = 256, MOST_SIDE = 512 };
_Static_assert(MOST_SIDE / MAX_LANES <= 32, "a glow_run has a bit for each strip");

/* Voids hold this share of the mean (Sheth & van de Weygaert 2004). */
static const double VOID_FLOOR = 0.12;
/* How strongly the data on the skin is lit, beside its own glow. */
static const double DATA_LIGHTING = 0.3;
/* The most that patches of the first light stray from its heat, as a share of it. */
static const double MOTTLING = 0.22;

uint32_t texture_side(uint32_t field_side)
{
    return min_u32(max_u32(field_side, LEAST_SIDE), MOST_SIDE);
}

linear_rgb first_light_glow(double heat)
{
    static const struct {
        double heat;
        linear_rgb colour;
    } RAMP[] = {{0, {0.2, 0.02, 0.01}},
                {0.2, {0.75, 0.16, 0.05}},
                {0.45, {1, 0.5, 0.18}},
                {0.7, {1, 0.82, 0.45}},
                {1, {1, 0.97, 0.9}}};
    size_t above = 1;
    while (RAMP[above].heat < heat) above++;
    const double below = RAMP[above - 1].heat;
    const linear_rgb colour = rgb_lerp(RAMP[above - 1].colour, RAMP[above].colour,
                                       (heat - below) / (RAMP[above].heat - below));
    return rgb_scaled(colour, 0.75 * exact_pow(heat, 1.3));
}

/* Once there are stars, the vacuum darkens the skin behind them. */
static double data_shade(const bpt_stats *stats)
{
    if (stats->epoch == BPT_EPOCH_FILLING) return 0;
    if (!stats->stars_born) return DATA_LIGHTING + 0.1;
    const double vacuum = stats->vacuum_share;
    return DATA_LIGHTING * 0.62 * max_f64(0.3, 1 - 1.2 * vacuum) + 0.1 * (1 - vacuum);
}

static palette palette_of(const capture *capture, const canvas *canvas)
{
    const uint32_t side = canvas->side;
    const uint32_t field_side = capture->skin.side;
    const uint32_t radius = max_u32(1, (3 * field_side + 128) / 256) * side / field_side;
    const double box = 2.0 * radius + 1, blur_gain = box * box * box * box * box * box;
    const double texels = (double)side * side, cells = (double)field_side * field_side;
    double stars = -(double)capture->stats.kinds[BPT_KIND_STELLAR_WELL], light = 0;
    for (uint32_t run = 0; run < glow_run_count(capture->count.slots); run++) {
        stars += canvas->runs[run].stars;
        light += canvas->runs[run].light;
    }

    const double heat = first_light_heat(capture, capture->stats.tick);
    const double star_mult = capture->scale.star_mult;
    /* Past this the skin is as bright as it gets, and a float would overflow. */
    const double most_stars = 1e30;
    const double backdrop = first_light_clearing(heat);
    palette palette = {
        .blur_radius = radius,
        .stars_per_sum = (float)(min_f64(star_mult, most_stars) * texels / cells / blur_gain),
        .gas_per_sum = (float)(texels / cells / blur_gain),
        .least_stars =
            (float)min_f64(VOID_FLOOR * max_f64(stars, 0) * star_mult / cells, most_stars),
        .least_light = (float)max_f64(VOID_FLOOR * light / texels * blur_gain, 1e-20),
        .backdrop = (float)backdrop,
        .data_shade = (float)(backdrop * data_shade(&capture->stats)),
        .opened = (float)max_f64(0.02, skin_opened(capture->stats.tick)),
        .mottling_key = capture_key(capture, RANDOM_BANG),
        .wave_strain = (float)(0.7 * heat * heat),
        .wave_phase = angle_of(capture->stats.tick / 24.0)};
    for (int patch = 0; patch < 3; patch++) {
        float *light = palette.first_light[patch];
        rgb_store(first_light_glow(min_f64(1, heat * (1 + MOTTLING * (patch - 1)))), &light[0],
                  &light[1], &light[2]);
    }
    return palette;
}

void texture_paint(const capture *capture, canvas canvas, const workers *workers)
{
    painting painting = {.capture = capture, .canvas = canvas};
    const uint32_t strips = canvas.side / MAX_LANES, runs = glow_run_count(capture->count.slots);
    workers_run(workers, (runs + GLOW_TASK_RUNS - 1) / GLOW_TASK_RUNS,
                CHOOSE_KERNEL(workers, survey_runs), &painting);
    painting.palette = palette_of(capture, &canvas);
    workers_run(workers, strips, CHOOSE_KERNEL(workers, blur_rows), &painting);
    workers_run(workers, strips, CHOOSE_KERNEL(workers, paint_columns), &painting);
}
