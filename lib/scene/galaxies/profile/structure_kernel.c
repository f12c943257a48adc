/* Sampling a galaxy's disk. Each stage is a short loop over the batch, so that many samples are in
 * flight at once. */
#include "scene/galaxies/profile/arms_vector.h"
#include "scene/galaxies/profile/structure.h"

enum { VECTORS = SAMPLE_BATCH / LANES, OCTAVES = 7, DUST_OCTAVES = 3 };

#define FIRST_FREQUENCY 3.6F
#define LACUNARITY 2.5F
/* How strongly the noise clumps the young light, and the dust. */
#define CLUMP_CONTRAST 0.95F
#define WISP_CONTRAST 1.25F

/* The bar's light falls as exp(-(x / length)^4 - (y / width)^2), whose integral has this factor. */
#define BAR_LENGTH 1.5F
#define BAR_WIDTH 0.33F
#define BAR_INTEGRAL 3.213F
#define BAR_SHARE 0.3F

/* The optical depth of a lane near the centre, and what lies between lanes as a share of that. */
#define LANE_DEPTH 4.8F
#define BETWEEN_LANES 0.08F
/* In the arms' spacing: a lane's half width, and how far inside its arm it lies. */
#define LANE_WIDTH 0.09F
#define LANE_OFFSET 0.085F

typedef struct sheet {
    uint32_t vectors;
    floats radius[VECTORS];       /* From the axis. */
    floats young_radius[VECTORS]; /* From the rim of the hole. */
    floats turns[VECTORS];
    floats arm_blur[VECTORS]; /* In the arms' spacing. */
    arm_places arms[VECTORS];
    /* Sums over the octaves, and their variance over one octave's. */
    floats clumps[VECTORS], wisps[VECTORS], variance[VECTORS];
    noises last[VECTORS];
} sheet;

static void find_arms(const galaxy_shape *shape, const disk_samples *samples, sheet *restrict sheet)
{
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats x = load_floats(&samples->x[v * LANES]),
                     y = load_floats(&samples->y[v * LANES]);
        const floats blur = load_floats(&samples->blur[v * LANES]), square = x * x + y * y;
        sheet->radius[v] = sqrt_floats(square + 0.02F * blur * blur);
        sheet->young_radius[v] = radii_from_rim(shape->hole, square);
        sheet->turns[v] = turns_of(x, y);
    }
    find_arm_places(shape, sheet->young_radius, sheet->turns, sheet->vectors, sheet->arms);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        sheet->arm_blur[v] = load_floats(&samples->blur[v * LANES]) *
                             (shape->arms * shape->winding) / (sheet->radius[v] + 0.2F);
        sheet->clumps[v] = sheet->wisps[v] = sheet->variance[v] = splat(0);
        sheet->last[v] = sheet->arms[v].patchy;
    }
}

/* Each octave is noise on a plane of its own, bent by the octave before, so that the sum has no
 * grain from any side. */
static bool add_octave(const galaxy_shape *shape, const disk_samples *samples, int octave,
                       float frequency, sheet *restrict sheet)
{
    /* Each turns the plane's axes, and leans them out of the disk. */
    static const float PLANES[OCTAVES][4] = {
        {0.80F, 0.60F, 1.0F, 0.2F},   {0.28F, 0.96F, -0.4F, 1.1F}, {0.94F, -0.34F, 0.9F, -0.5F},
        {0.53F, 0.85F, -0.8F, -0.6F}, {0.98F, 0.20F, 0.1F, 0.9F},  {0.66F, -0.75F, 0.9F, 0.3F},
        {0.39F, 0.92F, -0.7F, 0.6F}};
    static const float STRENGTHS[OCTAVES] = {0.9F, 1, 1, 0.9F, 0.8F, 0.7F, 0.6F};
    const float *plane = PLANES[octave], bend = 0.7F;
    const float cosine = plane[0] * frequency, sine = plane[1] * frequency;
    const uint32_t key = shape->key + 2 + (uint32_t)octave * 0x632be5abU;
    floats weights[VECTORS];
    ints shows = {0};
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats blur = load_floats(&samples->blur[v * LANES]);
        weights[v] = within(1.9F - blur * (1.9F * frequency), 0, 1) * STRENGTHS[octave];
        shows |= weights[v] > 0;
    }
    if (!any(shows)) return false;

    noise_cells cells[VECTORS];
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const bool trails = octave == 0;
        const floats x = trails ? sheet->radius[v] * sheet->arms[v].trailing.cosine
                                : load_floats(&samples->grain[0][v * LANES]);
        const floats y = trails ? sheet->radius[v] * sheet->arms[v].trailing.sine
                                : load_floats(&samples->grain[1][v * LANES]);
        const floats z = load_floats(&samples->grain[2][v * LANES]) * frequency;
        cells[v] = noise_cells_at(
            x * cosine + y * sine + z * plane[2] + sheet->last[v].first * bend,
            y * cosine - x * sine + z * plane[3] + sheet->last[v].second * bend, key);
    }
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const noises noise = sheet->last[v] = noises_in(&cells[v]);
        sheet->clumps[v] += weights[v] * noise.first;
        /* Ridges along the zeros of the noise, with its variance and a mean of 0. */
        sheet->wisps[v] += weights[v] * (0.63F - 1.75F * abs_floats(noise.second));
        sheet->variance[v] += weights[v] * weights[v];
    }
    return true;
}

/* e^(contrast * sum), over its mean. */
INLINE floats lognormals(floats sum, floats variance, float contrast)
{
    return exponentials(sum * contrast - variance * (0.5F * NOISE_VARIANCE * contrast * contrast));
}

/* Edge on, a sample stands for a long stretch of its ray, most of which is further out. */
INLINE floats smeared(const galaxy_shape *shape, floats radius)
{
    return shape->edge_on > 0
               ? sqrt_floats(radius * radius + 0.6F * shape->edge_on * shape->edge_on)
               : radius;
}

static void find_fillings(const galaxy_shape *shape, const sheet *sheet, floats *restrict fillings)
{
    for (uint32_t v = 0; v < sheet->vectors; v++)
        fillings[v] =
            arm_fillings(shape, &sheet->arms[v], sheet->young_radius[v], sheet->arm_blur[v]);
    if (!(shape->disorder > 0)) return;
    patch_places patches[VECTORS];
    for (uint32_t v = 0; v < sheet->vectors; v++)
        patches[v] = patch_places_of(shape, sheet->young_radius[v], sheet->turns[v]);
    for (uint32_t v = 0; v < sheet->vectors; v++)
        fillings[v] =
            lerp_floats(fillings[v], patch_fillings(shape, patches[v], sheet->young_radius[v]),
                        splat(shape->disorder));
}

/* The densest clumps glow. */
static void find_young_light(const galaxy_shape *shape, const sheet *sheet,
                             disk_samples *restrict samples)
{
    floats fillings[VECTORS], density[VECTORS];
    find_fillings(shape, sheet, fillings);
    for (uint32_t v = 0; v < sheet->vectors; v++)
        density[v] = young_densities(shape->hole, smeared(shape, sheet->young_radius[v]));
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats filling =
            lerp_floats(fillings[v], splat(YOUNG_FILLING), splat(0.8F * shape->edge_on));
        const floats clumps = lognormals(sheet->clumps[v], sheet->variance[v], CLUMP_CONTRAST);
        store_floats(&samples->young[v * LANES],
                     density[v] * filling * clumps * (1 / YOUNG_FILLING));
        store_floats(&samples->glow[v * LANES], within(clumps * filling * 0.35F - 0.5F, 0, 0.6F));
    }
}

static void find_old_light(const galaxy_shape *shape, const sheet *sheet,
                           disk_samples *restrict samples)
{
    const float bar_share = BAR_SHARE * shape->bar, swell_width = 0.42F;
    const float strength = 0.9F * shape->swell * (1 - shape->edge_on);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats swell =
            strength * within(sheet->young_radius[v], 0, 1) *
            (ridges(sheet->arms[v].phase, splat(swell_width)) - swell_width * (16.0F / 15));
        store_floats(&samples->old[v * LANES],
                     surface_densities(OLD_LAW, smeared(shape, sheet->radius[v])) * (1.0F + swell));
    }
    for (uint32_t i = 0; i < sheet->vectors * LANES && shape->bar > 0; i += LANES) {
        const floats x = load_floats(&samples->x[i]) * (1 / BAR_LENGTH);
        const floats y = load_floats(&samples->y[i]) * (1 / BAR_WIDTH);
        store_floats(&samples->old[i],
                     load_floats(&samples->old[i]) * (1 - bar_share) +
                         decays(x * x * x * x + y * y) *
                             (bar_share / (BAR_INTEGRAL * BAR_LENGTH * BAR_WIDTH)));
    }
}

/* A curved lane along each leading edge. */
INLINE floats bar_lanes(const disk_samples *samples, uint32_t v, floats ragged)
{
    const floats blur = load_floats(&samples->blur[v * LANES]);
    const floats x = load_floats(&samples->x[v * LANES]), y = load_floats(&samples->y[v * LANES]);
    const floats along = abs_floats(x), ahead = (floats)((ints)y ^ ((ints)x & INT32_MIN));
    const floats off = (ahead - 0.27F + 0.09F * along * along + 0.5F * ragged) / (0.12F + blur);
    const floats lane = positive_parts(1.0F - off * off);
    return within(4.8F - 3.0F * along, 0, 1) * within(along * 4.0F, 0, 1) * lane * lane;
}

/* A lane runs along the inner edge of each arm, and feathers reach out from it across the arm. */
INLINE floats arm_lanes(const galaxy_shape *shape, const arm_places *arms, floats blur,
                        floats ragged)
{
    const floats width =
        min_floats(sqrt_floats(LANE_WIDTH * LANE_WIDTH + blur * blur), splat(0.5F));
    const floats lane = ridges(arms->phase + LANE_OFFSET + ragged, width) * (LANE_WIDTH / width);
    const floats feathers =
        ridges(5.0F * arms->branch - 6.0F * arms->phase + arms->patchy.second + 5.0F * ragged,
               splat(0.3F)) *
        ridges(arms->phase - LANE_OFFSET, splat(0.45F)) * positive_parts(1.0F - 10.0F * blur);
    const floats branches =
        shape->branching * ridges(arms->branch + 0.2F + 3.0F * ragged, splat(0.2F));
    return lane + 0.22F * feathers + 0.5F * branches;
}

static void find_dust(const galaxy_shape *shape, const sheet *sheet, disk_samples *restrict samples)
{
    floats ragged[VECTORS], lanes[VECTORS];
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const floats past_hole = within(sheet->young_radius[v] * 4.0F, 0, 1);
        ragged[v] = 0.035F * sheet->clumps[v];
        lanes[v] = BETWEEN_LANES * (0.5F + 0.5F * past_hole) +
                   past_hole * arm_lanes(shape, &sheet->arms[v], sheet->arm_blur[v], ragged[v]);
    }
    for (uint32_t v = 0; v < sheet->vectors && shape->bar > 0; v++)
        lanes[v] += 0.4F * shape->bar * bar_lanes(samples, v, ragged[v]);
    for (uint32_t v = 0; v < sheet->vectors; v++) {
        const noises patchy = sheet->arms[v].patchy;
        const floats clouds = 0.25F * within(0.5F + patchy.first + patchy.second, 0, 2);
        const floats pattern = lerp_floats(lanes[v], clouds, splat(shape->disorder));
        const floats profile = positive_parts(1.0F - sheet->radius[v] * (1 / DISK_REACH));
        const floats depth =
            profile * lerp_floats(profile * pattern, 0.14F + 0.3F * pattern, splat(shape->edge_on));
        store_floats(&samples->dust[v * LANES],
                     (LANE_DEPTH * shape->dust) * depth *
                         lognormals(sheet->wisps[v], sheet->variance[v], WISP_CONTRAST));
    }
}

static void find_structure(const galaxy_shape *shape, const disk_samples *samples, uint32_t count,
                           int octaves, sheet *sheet)
{
    sheet->vectors = (count + LANES - 1) / LANES;
    find_arms(shape, samples, sheet);
    float frequency = FIRST_FREQUENCY;
    for (int octave = 0; octave < octaves && add_octave(shape, samples, octave, frequency, sheet);
         octave++)
        frequency *= LACUNARITY;
}

void KERNEL(sample_disk)(const galaxy_shape *shape, disk_samples *samples, uint32_t count)
{
    sheet sheet;
    find_structure(shape, samples, count, OCTAVES, &sheet);
    find_young_light(shape, &sheet, samples);
    find_old_light(shape, &sheet, samples);
    find_dust(shape, &sheet, samples);
}

void KERNEL(sample_dust)(const galaxy_shape *shape, disk_samples *samples, uint32_t count)
{
    sheet sheet;
    find_structure(shape, samples, count, DUST_OCTAVES, &sheet);
    find_dust(shape, &sheet, samples);
}
