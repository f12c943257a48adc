/* The points of a block of bodies. A scalar pass lists what each point is; a vector pass then
 * places and colours them. */
#include "core/colour.h"
#include "scene/points_vector.h"

#define MOST_ORBIT_RATE 0.6F     /* Radians a flip. */
#define LEAST_ORBIT_RADIUS 0.35F /* Cells. */
#define STAR_PREFERENCE 3.0F     /* How much likelier a light body is kept if it holds stars. */
#define FIRST_POINT_CHANCE 16.0F /* Well above 1, so that a body's only point is cut last. */
#define CUT_FADE 0.02F           /* Ranks this near the cut are dimmed, so that none pops. */
#define PULSE_LIGHT 4.0F
#define PULSE_SIZE 2.5F

typedef struct makeups {
    floats mass, locked;
    uints id, colour;
} makeups;

INLINE makeups makeups_at(const capture *capture, uints slots)
{
    floats words[4];
    gather_records(words, capture->at.makeups, slots * 4);
    return (makeups){words[0], words[1], (uints)words[2], (uints)words[3]};
}

/* ---- How many points ---- */

typedef struct allotted {
    ints whole;
    floats rank; /* Of the spare point; 1 or more where there is none. */
} allotted;

INLINE allotted allot(const allotment *allotment, makeups bodies)
{
    const floats share =
        least(bodies.mass * allotment->points_per_mass, splat(allotment->most_points));
    const ints whole = to_ints(share);
    const floats preference = choose(bodies.locked > 0, splat(STAR_PREFERENCE), splat(1));
    const floats if_light =
        preference * (allotment->outnumbered ? share : splat(FIRST_POINT_CHANCE));
    const floats if_heavy = only(share - to_floats(whole) >= 0.5F, splat(1));
    const floats chance = only(bodies.id != BPT_NO_ID, choose(whole == 0, if_light, if_heavy));
    const floats draw = shares_of(hashes(bodies.id ^ allotment->key) | 0x100U);
    return (allotted){whole, draw / most(chance, splat(0x1p-24F))};
}

INLINE ints point_counts(const allotment *allotment, makeups bodies)
{
    const allotted points = allot(allotment, bodies);
    return points.whole - (points.rank < allotment->cut);
}

static uint32_t block_end(const capture *capture, uint32_t block)
{
    return fewer((block + 1) * BLOCK_SLOTS, capture->count.slots);
}

INLINE uint32_t total_of(ints counts)
{
    uint32_t total = 0;
    for (int lane = 0; lane < LANES; lane++) total += (uint32_t)counts[lane];
    return total;
}

void KERNEL(tally_block)(const matter_plan *plan, uint32_t block, rank_tally *tally)
{
    const capture *capture = plan->moment->capture;
    const uint32_t begin = block * BLOCK_SLOTS, count = block_end(capture, block) - begin;
    int32_t bins[BLOCK_SLOTS];
    ints whole = {0};
    for (uint32_t i = 0; i < count; i += LANES) {
        const allotted points =
            allot(&plan->allotment, makeups_at(capture, begin + i + (uints)LANE_NUMBERS));
        whole += points.whole;
        /* Bodies without a spare are spread over bins of their own, and need no branch. */
        store_ints(&bins[i], to_ints(least(points.rank, splat(1)) * RANK_BINS) +
                                 (LANE_NUMBERS & (points.rank >= 1)));
    }
    for (uint32_t i = 0; i < count; i++) tally->spares[bins[i]]++;
    tally->whole_points += total_of(whole);
}

/* ---- Where they are ---- */

/* Radians turned since the Physical Nova at the rate min(0.6, k a^(-3/2)), where k is the Kepler
 * rate at a = 1. As a^(3/2) is sinh x / sinh x_end, the limit holds until some phase x, and from
 * there the integral of 1 / sinh x is ln tanh(x / 2). So no phase need be kept. */
INLINE floats orbit_angles(const orbit_clock *clock, floats mass, floats radius)
{
    const floats r = most(radius, splat(LEAST_ORBIT_RADIUS));
    const floats kepler =
        least(square_root(clock->gravity * mass / (r * r * r)), splat(MOST_ORBIT_RATE));
    if (clock->flips_per_phase == 0) return kepler * clock->steady_flips;
    const floats pull = kepler * clock->final_sinh;
    const floats sinh =
        within(pull * (1 / MOST_ORBIT_RATE), clock->first_sinh, clock->present_sinh);
    const floats cosh = square_root(1.0F + sinh * sinh);
    const floats limited = MOST_ORBIT_RATE * (logarithms(sinh + cosh) - clock->first_phase);
    const floats slowing = pull * (clock->present_log_tanh - logarithms(sinh / (1.0F + cosh)));
    return (limited + slowing) * clock->flips_per_phase + kepler * clock->steady_flips;
}

/* From each body's centre, in cells. */
INLINE offsets scatter(const matter_plan *plan, makeups bodies, uints index, uints seeds)
{
    const float widest = 0.5F * (float)plan->moment->capture->skin.side;
    const floats reach =
        least(0.5F + 0.6F * square_root(bodies.mass * (float)(1 / PI)), splat(widest));
    const floats radius = reach * powers(shares_of(seeds | 0xff00U), 1.6F);
    const floats turns = orbit_angles(&plan->orbits, bodies.mass, radius) * (float)(1 / TWO_PI);
    const floats signed_turns = (floats)((uints)turns ^ (bodies.colour & MAKEUP_RETROGRADE));
    const phasors round = phasors_of((seeds << 16) + angles_of(signed_turns));
    return (offsets){only(index != 0, radius * round.cosine),
                     only(index != 0, radius * round.sine)};
}

/* Glides, adds the offset, and turns true lengths into angles as skin_shift() does. */
INLINE positions place_points(const moment *moment, skin_floats skin, uints slots, offsets by)
{
    floats motion[4];
    gather_records(motion, moment->capture->at.motions, slots * 4);
    const float glide = (float)moment->glide_flips;
    const uints from_tube = (uints)motion[1];
    const uints tube = from_tube + angles_of((by.tube + motion[3] * glide) *
                                             (1 / ((float)TWO_PI * skin.tube_radius)));
    const floats axis = square_root(axis_distances(skin, from_tube) * axis_distances(skin, tube));
    const uints ring =
        (uints)motion[0] + angles_of((by.ring + motion[2] * glide) / ((float)TWO_PI * axis));
    return stage_positions(&moment->stage, ring, tube, splat((float)moment->stage.lift));
}

/* ---- How they look ---- */

INLINE floats cut_fades(const allotment *allotment, makeups bodies, uints index)
{
    const float width = (float)lesser(CUT_FADE * allotment->cut, 1 - allotment->cut);
    if (width == 0) return splat(1);
    const allotted points = allot(allotment, bodies);
    const floats fade = least((allotment->cut - points.rank) * (1 / width), splat(1));
    return choose((ints)index == points.whole, fade, splat(1));
}

static ints lit_pulsars(const matter_plan *plan, ints neutron_stars, uints seeds)
{
    const bpt_view *view = &plan->moment->view;
    const uints hash = hashes(seeds ^ plan->pulsar_key);
    ints lit = {0};
    FOR_EACH_LANE (lane, neutron_stars)
        lit[lane] = -(int32_t)pulsar_is_lit(hash[lane], view->pulsar_share, view->seconds);
    return lit;
}

INLINE void dress_points(const matter_plan *plan, makeups bodies, uints lots, uints seeds,
                         lane_points *points)
{
    floats lot[4], hue[4], rest[4];
    gather_records(lot, plan->moment->capture->at.lots, lots * 4);
    const uints looks = (uints)lot[2] * (uint32_t)(sizeof(look) / 4);
    gather_records(hue, LOOKS, looks);
    gather_records(rest, LOOKS, looks + 4);
    points->luminosity = lot[1];
    points->kind = (uints)lot[2];
    points->shape = (uints)rest[2];

    const ints is_gas = points->kind == BPT_POINT_GAS;
    const floats gas = most(bodies.mass - bodies.locked, splat(0));
    const floats haze_size = 0.075F + 0.035F * least(gas * (1.0F / 64), splat(1));
    const floats haze_light = 0.025F + 0.04F * least(square_root(gas * (1.0F / 32)), splat(1));
    points->size = choose(is_gas, haze_size * plan->haze_size, lot[0] * plan->star_size);
    floats light = choose(is_gas, haze_light * plan->haze_light, rest[0] * plan->star_light) *
                   cut_fades(&plan->allotment, bodies, points->index);

    const ints neutron_stars = points->kind == BPT_KIND_NEUTRON_STAR;
    if (any(neutron_stars)) {
        const ints lit = lit_pulsars(plan, neutron_stars, seeds);
        light = choose(lit, light * PULSE_LIGHT, light);
        points->size = choose(lit, points->size * PULSE_SIZE, points->size);
    }

    const bool by_lineage = plan->moment->view.colour_by == BPT_COLOUR_BY_LINEAGE;
    const floats tint = by_lineage ? only(~is_gas, hue[3]) : hue[3];
    UNROLLED
    for (int channel = 0; channel < 3; channel++) {
        const ints level = (ints)((bodies.colour >> (COLOUR_BITS * channel)) & COLOUR_FULL);
        const floats under = by_lineage ? to_floats(level) * (1.0F / COLOUR_FULL) : splat(1);
        points->colour[channel] = light * linear_light(under + (hue[channel] - under) * tint);
    }
}

/* ---- What they are ---- */

enum { BATCH_POINTS = 512, BATCH_ROOM = BATCH_POINTS + 2 * MAX_LANES };

/* Points that are listed and not yet drawn. */
typedef struct batch {
    const matter_plan *plan;
    point_sink *sink;
    uint32_t slots[BATCH_ROOM], indices[BATCH_ROOM], lots[BATCH_ROOM];
} batch;

static void draw_batch(batch *batch, uint32_t count)
{
    const matter_plan *plan = batch->plan;
    point_sink sink = *batch->sink;
    if (sink.count >= sink.capacity) {
        batch->sink->count += count;
        return;
    }
    const capture *capture = plan->moment->capture;
    const skin_floats skin = skin_floats_of(&capture->skin);
    store_uints(&batch->slots[count], (uints){0});
    store_uints(&batch->indices[count], (uints){0});
    store_uints(&batch->lots[count], (uints){0});

    /* A loop for each stage: one long chain of them all would outrun the processor's window. */
    uint32_t seeds[BATCH_ROOM];
    float by_ring[BATCH_ROOM], by_tube[BATCH_ROOM];
    for (uint32_t i = 0; i < count; i += LANES) {
        const makeups bodies = makeups_at(capture, load_uints(&batch->slots[i]));
        const uints index = load_uints(&batch->indices[i]);
        const uints seed = hashes(hashes(bodies.id ^ plan->scatter_key) + index * GOLDEN_STEP);
        const offsets by = any(index != 0) ? scatter(plan, bodies, index, seed) : (offsets){0};
        store_uints(&seeds[i], seed);
        store_floats(&by_ring[i], by.ring);
        store_floats(&by_tube[i], by.tube);
    }
    positions places[BATCH_ROOM / LANES];
    for (uint32_t i = 0; i < count; i += LANES)
        places[i / LANES] =
            place_points(plan->moment, skin, load_uints(&batch->slots[i]),
                         (offsets){load_floats(&by_ring[i]), load_floats(&by_tube[i])});
    for (uint32_t i = 0; i < count; i += LANES) {
        const makeups bodies = makeups_at(capture, load_uints(&batch->slots[i]));
        lane_points points;
        points.at = places[i / LANES];
        points.id = bodies.id;
        points.index = load_uints(&batch->indices[i]);
        dress_points(plan, bodies, load_uints(&batch->lots[i]), load_uints(&seeds[i]), &points);
        put_points(&sink, &points, fewer(LANES, count - i));
    }
    batch->sink->count = sink.count;
}

/* Lists points `begin` to `end` of a body, all of one lot, after the `listed` that there are.
 * It writes whole vectors, so a short run takes no branch. */
INLINE uint32_t list_run(batch *batch, uint32_t listed, uint32_t slot, uint32_t lot, uint32_t begin,
                         uint32_t end)
{
    do {
        store_uints(&batch->slots[listed], slot + (uints){0});
        store_uints(&batch->indices[listed], begin + (uints)LANE_NUMBERS);
        store_uints(&batch->lots[listed], lot + (uints){0});
        listed += fewer(LANES, end - begin);
        if (listed >= BATCH_POINTS) {
            draw_batch(batch, listed);
            listed = 0;
        }
        begin += LANES;
    } while (begin < end);
    return listed;
}

static bool stays_in_a_galaxy(uint32_t kind)
{
    return kind == BPT_KIND_WHITE_DWARF || kind == BPT_KIND_NEUTRON_STAR;
}

/* A body's first `stars` points go round its lots, with one for each star of a lot. */
INLINE uint32_t list_stars(batch *batch, uint32_t listed, uint32_t slot, uint32_t stars)
{
    const moment *moment = batch->plan->moment;
    const capture *capture = moment->capture;
    const uint32_t first = capture->at.first_lot[slot], end = capture->at.first_lot[slot + 1];
    const bool left_to_host =
        moment->view.host_draws_galaxies && capture->at.makeups[slot].colour & MAKEUP_IN_GALAXY;
    for (uint32_t index = 0, lot = first; index < stars; lot = lot + 1 < end ? lot + 1 : first) {
        const uint32_t left = stars - index;
        const uint32_t run = end - first == 1 ? left : fewer(capture->at.lots[lot].count, left);
        if (!left_to_host || stays_in_a_galaxy(capture->at.lots[lot].kind))
            listed = list_run(batch, listed, slot, lot, index, index + run);
        index += run;
    }
    return listed;
}

/* The stars' share of the points. A lone point is a star only for one as bright as the Sun. */
INLINE ints star_counts(const capture *capture, uint32_t first_slot, makeups bodies, ints points)
{
    const uints first_lot = load_uints(&capture->at.first_lot[first_slot]);
    const ints has_stars = load_uints(&capture->at.first_lot[first_slot + 1]) != first_lot;
    floats brightest[4];
    gather_records(brightest, capture->at.lots, first_lot * 4);
    const floats share = least(bodies.locked / most(bodies.mass, splat(FLT_MIN)), splat(1));
    const ints by_share = to_ints(to_floats(points) * share + 0.5F);
    return has_stars & choose_ints(points == 1, -(brightest[1] >= 1), by_share);
}

void KERNEL(draw_block)(const matter_plan *plan, uint32_t block, point_sink *sink)
{
    const capture *capture = plan->moment->capture;
    const uint32_t begin = block * BLOCK_SLOTS, count = block_end(capture, block) - begin;
    uint32_t points[BLOCK_SLOTS], stars[BLOCK_SLOTS];
    for (uint32_t i = 0; i < count; i += LANES) {
        const makeups bodies = makeups_at(capture, begin + i + (uints)LANE_NUMBERS);
        const ints counts = point_counts(&plan->allotment, bodies);
        store_uints(&points[i], (uints)counts);
        store_uints(&stars[i], (uints)star_counts(capture, begin + i, bodies, counts));
    }

    batch batch;
    batch.plan = plan;
    batch.sink = sink;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (stars[i]) listed = list_stars(&batch, listed, begin + i, stars[i]);
        listed = list_run(&batch, listed, begin + i, capture->count.lots, stars[i], points[i]);
    }
    draw_batch(&batch, listed);
}

uint32_t KERNEL(count_block)(const matter_plan *plan, uint32_t block)
{
    const capture *capture = plan->moment->capture;
    if (plan->moment->view.host_draws_galaxies) {
        point_sink nowhere = {0};
        KERNEL(draw_block)(plan, block, &nowhere);
        return nowhere.count;
    }
    ints counts = {0};
    for (uint32_t slot = block * BLOCK_SLOTS; slot < block_end(capture, block); slot += LANES)
        counts += point_counts(&plan->allotment, makeups_at(capture, slot + (uints)LANE_NUMBERS));
    return total_of(counts);
}
