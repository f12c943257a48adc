/* What the skin's colours are at a tick, and the order of painting them. */
#include "scene/skin/texture.h"

#include "core/math/exact.h"
#include "scene/math/rgb.h"
#include "scene/moment.h"

/* Every third tick of the default life: the glows are blurred over several cells. */
enum { REVISIONS_A_LIFE = 170 };
_Static_assert(MAX_SKIN_SIDE / MAX_LANES <= 32, "a glow_band has a bit for each strip");

/* Voids hold this share of the mean (Sheth & van de Weygaert 2004). */
static const double VOID_FLOOR = 0.12;
/* The glow rises until there is this share of the stars due: by the logarithm alone, the first
 * drawn star would light the whole skin. */
static const double RISEN_STARS = 0.5;
/* A knot has this many times the mean. */
static const double KNOT_STARS = 3;
/* How strongly the data on the skin is lit, beside its own glow. */
static const double DATA_LIGHTING = 0.3, DATA_GLOW = 0.1;
/* Behind the matter it is dimmed further, or its colours would drown the web. */
static const double BEHIND_MATTER = 0.4;
/* The most that patches of the first light stray from its heat, as a share of it. */
static const double MOTTLING = 0.1;

void canvas_lay_out(canvas *canvas, capture_sizes room, uint32_t threads, arena *arena)
{
    const uint32_t side = canvas->side =
        min_u32(max_u32(room.field_side, MIN_SKIN_SIDE), MAX_SKIN_SIDE);
    CARVE(arena, canvas->glow, side / MAX_LANES * (side + 1));
    CARVE(arena, canvas->lines, threads * 2 * side);
    CARVE(arena, canvas->texels, side * side);
    CARVE(arena, canvas->places, room.slots);
    CARVE(arena, canvas->bands, room.cloud_side);
}

/* The tick, but held wherever the texture stands still, and in steps where it changes slowly. */
static uint32_t skin_tick(const capture *capture)
{
    const timeline line = capture->timeline;
    const uint32_t tick = capture->stats.tick, lived = timeline_lived(line, tick);
    const uint32_t decayed =
        timeline_decayed(line, DECAY_INFALL, tick) + timeline_decayed(line, DECAY_DRAIN, tick) / 2;
    if (tick < PHYSICAL_NOVA_TICK) return min_u32(tick, DATA_NOVA_TICK + OPENING_TICKS);
    if (first_light_heat(capture, tick) > 0) return tick;
    const uint32_t step = max_u32(1, line.life_ticks / REVISIONS_A_LIFE);
    return PHYSICAL_NOVA_TICK + (lived + step - 1) / step * step + decayed;
}

uint32_t skin_revision(const capture *capture)
{
    if (capture->stats.epoch == BPT_EPOCH_FILLING) return 1;
    return (uint32_t)random_bits((random_key){capture->identity}, skin_tick(capture));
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

/* The vacuum darkens the skin behind the matter, and the wells' glow lights it as they drain. */
static double data_shade(const capture *capture)
{
    const bpt_stats *stats = &capture->stats;
    const double vacuum = stats->vacuum_share, full = DATA_LIGHTING + DATA_GLOW;
    if (stats->epoch == BPT_EPOCH_FILLING) return 0;
    if (stats->epoch == BPT_EPOCH_ROAMING) return full;
    const double dark = BEHIND_MATTER * (DATA_LIGHTING * 0.62 * max_f64(0.3, 1 - 1.2 * vacuum) +
                                         DATA_GLOW * (1 - vacuum));
    return dark + (full - dark) * timeline_decayed(capture->timeline, DECAY_DRAIN, stats->tick) /
                      DECAY_STAGE_TICKS;
}

/* A texel is as much wider than a cell as its ring is longer than the mean, and as much shorter.
 * The blur follows that, to be round. */
static void find_blur(const skin *skin, uint32_t side, palette *palette)
{
    const double radius = (double)max_u32(1, (3 * skin->side + 128) / 256) * side / skin->side;
    double widths = 0;
    for (uint32_t row = 0; row < side; row++) {
        const double width =
            skin_axis_distance(skin, skin_tube_of(skin, (row + 0.5) / side)) / skin->ring_radius;
        palette->tube_radii[row] = (uint8_t)(radius * width + 0.5);
        widths += width;
        if ((row + 1) % MAX_LANES) continue;
        palette->ring_radii[row / MAX_LANES] = (uint8_t)(radius * MAX_LANES / widths + 0.5);
        widths = 0;
    }
}

static palette palette_of(const capture *capture, const canvas *canvas)
{
    const uint32_t side = canvas->side;
    const uint32_t field_side = capture->skin.side;
    const double texels = (double)side * side, cells = (double)field_side * field_side;
    double stars = 0, light = 0;
    for (uint32_t band = 0; band < capture_bands(capture); band++) {
        stars += canvas->bands[band].stars;
        light += canvas->bands[band].light;
    }

    const double heat = first_light_heat(capture, capture->stats.tick);
    const double star_mult = capture->scale.star_mult;
    /* Past this the skin is as bright as it gets, and a float would overflow. */
    const double max_stars = 1e30;
    const double backdrop = first_light_clearing(heat);
    palette palette = {
        .stars_per_sum = (float)(min_f64(star_mult, max_stars) * texels / cells),
        .gas_per_sum = (float)(texels / cells),
        .knot_stars = (float)clamp(KNOT_STARS * stars * star_mult / cells, 1, max_stars),
        .min_stars = (float)min_f64(VOID_FLOOR * max_f64(stars, 0) * star_mult / cells, max_stars),
        .min_light = (float)max_f64(VOID_FLOOR * light / texels, 1e-20),
        .backdrop = (float)backdrop,
        .starlight = (float)(backdrop *
                             exact_sqrt(progress(
                                 stars, 0, max_f64(1, RISEN_STARS * capture->scale.drawn_stars)))),
        .data_shade = (float)(backdrop * data_shade(capture)),
        .opened = (float)max_f64(0.02, skin_opened(capture->stats.tick)),
        .mottling_key = capture_key(capture, RANDOM_BANG),
        .wave_strain = (float)(0.7 * heat * heat),
        .wave_phase = angle_of(capture->stats.tick / 24.0)};
    for (int patch = 0; patch < 3; patch++) {
        float *light = palette.first_light[patch];
        rgb_store(first_light_glow(min_f64(1, heat * (1 + MOTTLING * (patch - 1)))), &light[0],
                  &light[1], &light[2]);
    }
    find_blur(&capture->skin, side, &palette);
    return palette;
}

void texture_paint(const capture *capture, canvas canvas, const workers *workers)
{
    paint_job job = {.capture = capture, .canvas = canvas};
    const uint32_t strips = canvas.side / MAX_LANES;
    workers_run(workers, capture_bands(capture), CHOOSE_KERNEL(workers, survey_glow), &job);
    job.palette = palette_of(capture, &canvas);
    workers_run(workers, strips, CHOOSE_KERNEL(workers, blur_rows), &job);
    workers_run(workers, strips, CHOOSE_KERNEL(workers, paint_columns), &job);
}
