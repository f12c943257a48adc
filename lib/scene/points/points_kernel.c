/* Placing and colouring a batch of matter's points. Each stage is a short loop of its own over
 * columns in the first-level cache: one long chain of them all would outrun the processor. */
#include "core/math/colour.h"
#include "scene/points/points_vector.h"

#define MOST_ORBIT_RATE 0.6F     /* Radians a flip. */
#define LEAST_ORBIT_RADIUS 0.35F /* Cells. */
#define PULSE_LIGHT 4.0F
#define PULSE_SIZE 2.5F

enum { BATCH_VECTORS = BATCH_ROOM / LANES };

/* The columns, a vector at a time. */
typedef struct sheet {
    size_t vectors;
    uints ring[BATCH_VECTORS], tube[BATCH_VECTORS];
    floats by_ring[BATCH_VECTORS], by_tube[BATCH_VECTORS]; /* The next move, in cells. */
    floats mass[BATCH_VECTORS], gas[BATCH_VECTORS];
    uints id[BATCH_VECTORS], colour[BATCH_VECTORS];
    floats luminosity[BATCH_VECTORS];
    uint32_t kinds[BATCH_ROOM];
    uints shape[BATCH_VECTORS], hue[BATCH_VECTORS];
    floats size[BATCH_VECTORS], light[BATCH_VECTORS];
    positions at[BATCH_VECTORS];
} sheet;

static void gather_bodies(const moment *moment, const batch *batch, sheet *restrict sheet)
{
    const capture_arrays at = moment->capture->at;
    const float glide = (float)moment->glide_flips;
    for (size_t v = 0; v < sheet->vectors; v++) {
        floats words[4];
        gather_records(words, at.motions, &batch->slots[v * LANES]);
        sheet->ring[v] = (uints)words[0];
        sheet->tube[v] = (uints)words[1];
        sheet->by_ring[v] = words[2] * glide;
        sheet->by_tube[v] = words[3] * glide;
        gather_records(words, at.makeups, &batch->slots[v * LANES]);
        sheet->mass[v] = words[0];
        sheet->gas[v] = max_floats(words[0] - words[1], splat(0));
        sheet->id[v] = (uints)words[2];
        sheet->colour[v] = (uints)words[3];
        gather_records(words, at.lots, &batch->lots[v * LANES]);
        sheet->luminosity[v] = words[0];
        store_uints(&sheet->kinds[v * LANES], (uints)words[1]);
    }
}

INLINE uints point_seeds(uint32_t key, uints id, const uint32_t *indices)
{
    return hashes(hashes(id ^ key) + load_uints(indices) * GOLDEN_STEP);
}

/* ---- Where they are ---- */

/* These two move by `by_ring` and `by_tube`, at the sizes of the cells where each point is. */
static void move_round_ring(skin_floats skin, sheet *restrict sheet)
{
    for (size_t v = 0; v < sheet->vectors; v++)
        sheet->by_ring[v] /= (float)TWO_PI * axis_distances(skin, sheet->tube[v]);
    for (size_t v = 0; v < sheet->vectors; v++) sheet->ring[v] += angles_of(sheet->by_ring[v]);
}

static void move_round_tube(skin_floats skin, sheet *restrict sheet)
{
    const float turns_per_cell = 1 / ((float)TWO_PI * skin.tube_radius);
    for (size_t v = 0; v < sheet->vectors; v++)
        sheet->tube[v] += angles_of(sheet->by_tube[v] * turns_per_cell);
}

/* Turns Kepler rates at a = 1 into the radians turned since the Physical Nova, at the rate
 * min(0.6, kepler a^(-3/2)). As a^(3/2) is sinh x / sinh x_end, the limit holds until some phase
 * x, and from there the integral of 1 / sinh x is ln tanh(x / 2). So no phase need be kept. */
static void integrate_orbits(orbit_clock clock, const sheet *sheet, floats *restrict orbits)
{
    if (clock.flips_per_phase == 0) {
        for (size_t v = 0; v < sheet->vectors; v++) orbits[v] *= clock.steady_flips;
        return;
    }
    floats exp_phase[BATCH_VECTORS], half_tanh[BATCH_VECTORS], limited[BATCH_VECTORS];
    for (size_t v = 0; v < sheet->vectors; v++) {
        const floats sinh = within(orbits[v] * (clock.final_sinh / MOST_ORBIT_RATE),
                                   clock.first_sinh, clock.present_sinh);
        const floats cosh = sqrt_floats(1.0F + sinh * sinh);
        exp_phase[v] = sinh + cosh;
        half_tanh[v] = sinh / (1.0F + cosh);
    }
    for (size_t v = 0; v < sheet->vectors; v++)
        limited[v] = (logarithms(exp_phase[v]) - clock.first_phase) *
                     (MOST_ORBIT_RATE * clock.flips_per_phase);
    for (size_t v = 0; v < sheet->vectors; v++)
        orbits[v] = limited[v] + orbits[v] * ((clock.present_log_tanh - logarithms(half_tanh[v])) *
                                                  (clock.final_sinh * clock.flips_per_phase) +
                                              clock.steady_flips);
}

static void scatter(const matter_plan *plan, const batch *batch, sheet *restrict sheet)
{
    const float widest = 0.5F * (float)plan->moment->capture->skin.side;
    const float gravity = plan->orbits.gravity;
    uints seeds[BATCH_VECTORS];
    floats radius[BATCH_VECTORS], orbits[BATCH_VECTORS];
    for (size_t v = 0; v < sheet->vectors; v++)
        seeds[v] = point_seeds(plan->scatter_key, sheet->id[v], &batch->indices[v * LANES]);
    for (size_t v = 0; v < sheet->vectors; v++)
        radius[v] = 1.6F * logarithms(shares_of(seeds[v] | 0xff00U));
    for (size_t v = 0; v < sheet->vectors; v++)
        radius[v] =
            exponentials(radius[v]) *
            min_floats(0.5F + 0.6F * sqrt_floats(sheet->mass[v] * (float)(1 / PI)), splat(widest));
    for (size_t v = 0; v < sheet->vectors; v++) {
        const floats r = max_floats(radius[v], splat(LEAST_ORBIT_RADIUS));
        orbits[v] =
            min_floats(sqrt_floats(gravity * sheet->mass[v] / (r * r * r)), splat(MOST_ORBIT_RATE));
    }
    integrate_orbits(plan->orbits, sheet, orbits);
    for (size_t v = 0; v < sheet->vectors; v++) {
        const uints signed_radians = (uints)orbits[v] ^ (sheet->colour[v] & MAKEUP_RETROGRADE);
        seeds[v] = (seeds[v] << 16) + angles_of((floats)signed_radians * (float)(1 / TWO_PI));
    }
    for (size_t v = 0; v < sheet->vectors; v++) {
        const phasors round = phasors_of(seeds[v]);
        sheet->by_ring[v] = radius[v] * round.cosine;
        sheet->by_tube[v] = radius[v] * round.sine;
    }
}

static void place_points(const moment *moment, sheet *restrict sheet, const bpt_point *coming)
{
    const placement_floats placement = placement_floats_of(&moment->placement);
    const floats lift = splat((float)moment->placement.lift);
    for (size_t v = 0; v < sheet->vectors; v++) {
        /* The host's buffer comes from memory while this, the longest stage, runs. */
        UNROLLED
        for (int lane = 0; lane < LANES; lane += 2)
            __builtin_prefetch(&coming[v * LANES + lane], 1);
        sheet->at[v] =
            positions_from(moment->frustum.eye,
                           placement_positions(placement, sheet->ring[v], sheet->tube[v], lift));
    }
}

/* ---- How they look ---- */

static void dress_points(const matter_plan *shared, const batch *batch, sheet *restrict sheet)
{
    const matter_plan plan = *shared;
    for (size_t v = 0; v < sheet->vectors; v++) {
        floats look[4];
        gather_records(look, LOOKS, &sheet->kinds[v * LANES]);
        const ints is_gas = load_uints(&sheet->kinds[v * LANES]) == BPT_POINT_GAS;
        const floats gas = sheet->gas[v];
        const floats haze_size = 0.075F + 0.035F * min_floats(gas * (1.0F / 64), splat(1));
        const floats haze_light =
            0.025F + 0.04F * min_floats(sqrt_floats(gas * (1.0F / 32)), splat(1));
        sheet->size[v] =
            select_floats(is_gas, haze_size * plan.haze_size, look[0] * plan.star_size);
        sheet->light[v] =
            select_floats(is_gas, haze_light * plan.haze_light, look[1] * plan.star_light) *
            load_floats(&batch->fades[v * LANES]);
        sheet->hue[v] = (uints)look[2];
        sheet->shape[v] = (uints)look[3];
    }
}

/* The few kinds that a table does not settle. */
static void dress_rare_stars(const matter_plan *plan, const batch *batch, sheet *restrict sheet)
{
    const bpt_view *view = &plan->moment->view;
    for (size_t v = 0; v < sheet->vectors; v++) {
        const uints kinds = load_uints(&sheet->kinds[v * LANES]);
        const ints blue = (ints)kinds <= BPT_KIND_B, neutron = kinds == BPT_KIND_NEUTRON_STAR;
        if (!any(blue | neutron)) continue;
        const floats decades = logarithms(1.0F + sheet->luminosity[v]) * LOG10_E;
        const floats blue_size = min_floats(1.35F * (0.018F + 0.012F * decades), splat(0.12F));
        sheet->size[v] = select_floats(blue, blue_size * plan->star_size, sheet->size[v]);

        const uints hash = point_seeds(plan->pulsar_key, sheet->id[v], &batch->indices[v * LANES]);
        FOR_EACH_LANE (lane, neutron)
            if (pulsar_is_lit(hash[lane], view->pulsar_share, view->seconds)) {
                sheet->light[v][lane] *= PULSE_LIGHT;
                sheet->size[v][lane] *= PULSE_SIZE;
            }
    }
}

/* A kind's tint lies over the data's colour, or over white. Gas wears the data's colour plain. */
INLINE void write_points(const batch *batch, const sheet *sheet, bool by_lineage, point_sink *sink)
{
    for (size_t v = 0; v < sheet->vectors; v++) {
        lane_points points = {.at = sheet->at[v],
                              .size = sheet->size[v],
                              .shape = sheet->shape[v],
                              .id = sheet->id[v],
                              .index = load_uints(&batch->indices[v * LANES]),
                              .kind = load_uints(&sheet->kinds[v * LANES]),
                              .luminosity = sheet->luminosity[v]};
        const floats own_tint = texel_channels(sheet->hue[v], 3);
        const floats tint =
            by_lineage ? mask_floats(points.kind != BPT_POINT_GAS, own_tint) : own_tint;
        UNROLLED
        for (int c = 0; c < 3; c++) {
            const ints level = (ints)((sheet->colour[v] >> (COLOUR_BITS * c)) & COLOUR_FULL);
            const floats under = by_lineage ? to_floats(level) * (1.0F / COLOUR_FULL) : splat(1);
            const floats srgb = under + (texel_channels(sheet->hue[v], c) - under) * tint;
            points.colour[c] = sheet->light[v] * linear_light(srgb);
        }
        put_points(sink, &points, min_u32(LANES, batch->count - (uint32_t)v * LANES));
    }
}

void KERNEL(draw_batch)(void *context, const batch *batch)
{
    matter_pen *pen = context;
    const matter_plan *plan = pen->plan;
    point_sink sink = pen->sink;
    if (sink.count >= sink.capacity) return;

    sheet sheet;
    sheet.vectors = (batch->count + LANES - 1) / LANES;
    gather_bodies(plan->moment, batch, &sheet);
    /* A body glides as one, by the cells at its centre, just as the next tick will move it. */
    const skin_floats skin = skin_floats_of(&plan->moment->capture->skin);
    move_round_ring(skin, &sheet);
    move_round_tube(skin, &sheet);
    if (batch->scattered) {
        scatter(plan, batch, &sheet);
        move_round_tube(skin, &sheet);
        move_round_ring(skin, &sheet);
    }
    place_points(plan->moment, &sheet, &sink.points[sink.count]);
    dress_points(plan, batch, &sheet);
    dress_rare_stars(plan, batch, &sheet);
    if (plan->moment->view.colour_by == BPT_COLOUR_BY_LINEAGE)
        write_points(batch, &sheet, true, &sink);
    else
        write_points(batch, &sheet, false, &sink);
    pen->sink.count = sink.count;
}
