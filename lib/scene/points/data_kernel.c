/* The clouds of data: the Pulsecore as it fills, the Data Nova's eruption, and the bang's cloud. */
#include "nova/field.h"
#include "scene/points/data.h"
#include "scene/points/points_vector.h"

#define THROAT 0x80000000U /* Its tube angle. */
#define LIT_TRIES 5
/* The returning bits' light, and four times the height of their arch over the skin. */
#define RETURN_LIGHT 5.0F
#define RETURN_ARCH 0.5F

typedef struct data_points {
    uints index, seed;
} data_points;

INLINE data_points data_points_at(const moment *moment, random_purpose purpose, uint32_t first)
{
    const uints index = first + (uints)LANE_NUMBERS;
    const uint32_t key = capture_key(moment->capture, purpose);
    return (data_points){index, hashes(index ^ key)};
}

/* A point's `which`-th random word. */
INLINE uints draws(data_points points, uint32_t which)
{
    return hashes(points.seed + which * GOLDEN_STEP);
}

/* The field's colour at a place or, where that is dark, at a lit place if a few tries find one. */
static uints lit_texels(const capture *capture, data_points points, uints u, uints v)
{
    uints texels = texels_at(capture->at.field, capture->skin.side, u, v);
    for (uint32_t attempt = 1; attempt < LIT_TRIES && any(texels >> 24 == 0); attempt++) {
        const uints other = texels_at(capture->at.field, capture->skin.side,
                                      draws(points, 8 + attempt), draws(points, 16 + attempt));
        texels = (uints)select_ints(texels >> 24 == 0, (ints)other, (ints)texels);
    }
    return texels;
}

typedef struct data_look {
    floats size, light;
    uints texels;
    floats lift; /* Multiplies the sRGB colour. */
} data_look;

INLINE void put_data(const moment *moment, point_sink *sink, data_points data, triples at,
                     data_look look)
{
    const vec3 eye = moment->frustum.eye;
    lane_points points =
        plain_points((triples){at.x - (float)eye.x, at.y - (float)eye.y, at.z - (float)eye.z},
                     look.size, BPT_SHAPE_HAZE, BPT_POINT_DATA);
    points.index = data.index;
    for (int channel = 0; channel < 3; channel++)
        points.colour[channel] =
            look.light * linear_light(texel_channels(look.texels, channel) * look.lift);
    put_points(sink, &points, (ints){0} - 1);
}

INLINE triples positions_between(triples from, triples to, floats share)
{
    return (triples){lerp_floats(from.x, to.x, share), lerp_floats(from.y, to.y, share),
                     lerp_floats(from.z, to.z, share)};
}

/* Above the skin by a height at full size, and not yet relative to the frame's origin. */
INLINE triples positions_above(const placement *placement, uints ring, uints tube, floats height)
{
    const layer_floats skin = {.flat = placement->flat,
                               .square_side = (float)(SQUARE_SIDE * placement->scale),
                               .ring_radius = (float)(placement->ring_radius * placement->scale),
                               .girth = (float)(placement->tube_radius * placement->scale)};
    const skin_spots spots = skin_spots_at(&skin, ring, tube);
    return triples_step(spots.at, spots.normal, height * (float)placement->scale);
}

/* ---- The Pulsecore ---- */

typedef struct core_points {
    uints u, v; /* Where they lie on the painting. */
    triples at; /* In a ball of radius 1. */
} core_points;

/* The skin is a golden spiral from pole to pole; the data within is scattered through the ball. */
INLINE core_points core_points_at(data_points points)
{
    const ints within_ball = points.index >= CORE_SKIN_POINTS;
    const uint32_t row_step = UINT32_MAX / CORE_SKIN_POINTS;
    const uints u = points.index * GOLDEN_STEP;
    const uints v = (uints)select_ints(within_ball, (ints)draws(points, 1),
                                       (ints)(points.index * row_step + row_step / 2));
    const floats depth =
        select_floats(within_ball, sqrt_floats(shares_of(draws(points, 2))), splat(1));
    const floats height = 1.0F - 2.0F * shares_of(v);
    const floats across = sqrt_floats(1.0F - height * height);
    const phasors round = phasors_of(u + THROAT); /* The painting's middle faces +z. */
    return (core_points){
        u, v, triples_scaled((triples){across * round.sine, height, across * round.cosine}, depth)};
}

/* The painting rises through it like a liquid, brightest at its surface. */
static void draw_core(const moment *moment, point_sink *sink)
{
    const float radius = (float)moment->core_radius, level = 1.2F * (float)moment->filled;
    for (uint32_t first = 0; first < CORE_POINTS; first += LANES) {
        const data_points points = data_points_at(moment, RANDOM_PULSECORE, first);
        const core_points core = core_points_at(points);
        const uints texels = texels_at(moment->capture->at.painting, PAINTING_SIDE, core.u, core.v);
        const floats under = level - (1.0F - shares_of(core.v)) - 0.06F * shares_of(points.seed);
        const floats filled = within(under * 50.0F, 0, 1) * texel_channels(texels, ALPHA);
        const floats surface = within(1.0F - under * 8.0F, 0, 1);
        put_data(moment, sink, points, triples_scaled(core.at, splat(radius)),
                 (data_look){splat(0.06F * radius), filled * (0.55F + 1.5F * surface * surface),
                             texels, splat(1)});
    }
}

/* ---- The eruption ---- */

typedef struct landings {
    uints ring, tube;
} landings;

INLINE landings landings_of(data_points points, const uint32_t ring_tubes[FIELD_RINGS])
{
    const ints on_line = shares_of(draws(points, 1)) < 0.62F;
    const uints pick = draws(points, 2) >> 16, along = draws(points, 3);
    const uints line = (pick * FIELD_LINES >> 16) * (UINT32_MAX / FIELD_LINES + 1);
    const uints ring = gather_words(ring_tubes, pick * FIELD_RINGS >> 16);
    return (landings){(uints)select_ints(on_line, (ints)line, (ints)along),
                      (uints)select_ints(on_line, (ints)along, (ints)ring)};
}

static void draw_eruption(const moment *moment, point_sink *sink)
{
    const float max_delay = 0.25F, landed_by = 0.85F, at_throat = 0.3F;
    const double age = moment->view.nova_seconds;
    const float flown = (float)progress(age, 0, ERUPTION_SECONDS);
    const float pulse = (float)(0.7 + 0.3 * exact_sin(age / (0.160 * TWO_PI)));
    const skin *skin = &moment->capture->skin;
    uint32_t ring_tubes[FIELD_RINGS];
    for (uint32_t ring = 0; ring < FIELD_RINGS; ring++)
        ring_tubes[ring] = angle_of(skin_tube_of(skin, (double)ring / FIELD_RINGS));

    for (uint32_t first = 0; first < ERUPTION_POINTS; first += LANES) {
        const data_points points = data_points_at(moment, RANDOM_ERUPTION, first);
        const landings landing = landings_of(points, ring_tubes);
        const floats delay = max_delay * shares_of(draws(points, 4));
        const floats left = 1.0F - within((flown - delay) / (landed_by - max_delay), 0, 1);
        const floats eased = 1.0F - left * left * left;
        const floats round_tube = within((eased - at_throat) / (1 - at_throat), 0, 1);
        const uints tube = THROAT + angles_of((shares_of(landing.tube) - 0.5F) * round_tube);
        const floats twist = (float)moment->lattice.twist * phasors_of(tube).sine;
        const uints ring = landing.ring + angles_of((float)moment->lattice.phase + twist);
        const triples on_skin = positions_above(&moment->placement, ring, tube,
                                                round_tube * (float)moment->placement.lift);
        const uints texels =
            lit_texels(moment->capture, points, landing.ring, rows_of(skin, landing.tube));
        put_data(
            moment, sink, points, triples_scaled(on_skin, min_floats(eased / at_throat, splat(1))),
            (data_look){splat(0.035F * (float)moment->placement.scale),
                        mask_floats(eased > 0, select_floats(left > 0, splat(1), splat(pulse))),
                        texels, splat(1)});
    }
}

/* ---- The bang ---- */

/* Inside the tube, `run` of the way along their paths from the throat. */
INLINE triples inside_tube(const placement *placement, data_points points, uints ring, float run)
{
    /* Taken in a shuffled order, as the same sequence has given each its place round the ring. */
    const uints golden = (points.seed >> 16) * GOLDEN_STEP;
    const floats share = 0.3F + 0.7F * shares_of(golden << 1);
    const floats turns = select_floats(golden < THROAT, share, -share) * (0.5F * run);
    const double swell = 1 - 0.5 * exact_sin(min_f64(1, 1.2 * run) / 2);
    return positions_above(placement, ring, THROAT + angles_of(turns),
                           splat((float)((swell - 1) * placement->tube_radius)));
}

static void draw_bang(const moment *moment, point_sink *sink)
{
    const double at_throat = 0.4, fades_from = 0.65;
    const double grown = min_f64(1, 1.4 * moment->bang), eased = 1 - (1 - grown) * (1 - grown);
    const float run = (float)progress(eased, at_throat, 1 - at_throat);
    const floats out = splat((float)progress(eased, 0, at_throat));
    const floats light = splat((float)(0.3 * (1 - progress(grown, fades_from, 1 - fades_from))));
    const floats radius = splat((float)true_core_radius(moment->capture));

    for (uint32_t first = 0; first < CORE_POINTS; first += LANES) {
        const data_points points = data_points_at(moment, RANDOM_BANG, first);
        const core_points core = core_points_at(points);
        const uints texels = lit_texels(moment->capture, points, core.u, core.v);
        const floats brightest =
            max_floats(max_floats(texel_channels(texels, 0), texel_channels(texels, 1)),
                       max_floats(texel_channels(texels, 2), splat(1.0F / 255)));
        const uints ring = core.u + THROAT + (draws(points, 3) >> 8);
        put_data(moment, sink, points,
                 positions_between(triples_scaled(core.at, radius),
                                   inside_tube(&moment->placement, points, ring, run), out),
                 (data_look){splat(0.14F * (float)moment->placement.scale), light, texels,
                             min_floats(0.85F / brightest, splat(1.6F))});
    }
}

/* ---- The return ---- */

/* The eruption backward: bits rise from the wells, run round the tube to the throat, and go in. */
static void draw_return(const moment *moment, point_sink *sink)
{
    const float trips = 2.5F, at_throat = 0.9F, scatter_cells = 1.2F;
    const capture *capture = moment->capture;
    const double began = timeline_milestone(capture->timeline, BPT_MILESTONE_FINAL_WELL);
    const float clock = trips * (float)progress(moment->tick, began, RETURNING_TICKS);
    const float scatter = scatter_cells / (float)capture->skin.side;
    for (uint32_t first = 0; first < RETURN_POINTS; first += LANES) {
        const data_points points = data_points_at(moment, RANDOM_ERUPTION, first);
        const uints well =
            (uints)to_ints(shares_of(draws(points, 1)) * ((float)capture->count.wells - 0.5F));
        const uint32_t *words = &capture->at.wells->motion.at.ring;
        const uints at = well * (uint32_t)(sizeof(drawn_well) / 4);
        const uints ring = gather_words(words, at), tube = gather_words(words + 1, at);
        const ints awake = gather_words(&capture->at.wells->awake, at) != 0;

        const floats trip = clock + shares_of(draws(points, 2)),
                     gone = trip - to_floats(to_ints(trip));
        const floats run = min_floats(gone * gone / at_throat, splat(1));
        const floats inward = 1.0F - within((gone * gone - at_throat) / (1 - at_throat), 0, 1);
        const uints stray = angles_of((shares_of(draws(points, 3)) - 0.5F) * scatter * gone);
        const triples on_skin = positions_above(
            &moment->placement, ring + stray, tube + angles_of((0.5F - shares_of(tube)) * run),
            (float)moment->placement.lift + RETURN_ARCH * run * (1.0F - run));
        const floats light =
            RETURN_LIGHT * (float)moment->returning * min_floats(8.0F * gone, splat(1)) * inward;
        put_data(moment, sink, points, triples_scaled(on_skin, inward),
                 (data_look){
                     splat(0.022F * (float)moment->placement.scale), mask_floats(awake, light),
                     lit_texels(capture, points, ring, rows_of(&capture->skin, tube)), splat(1)});
    }
}

void KERNEL(draw_data)(const moment *moment, point_sink *sink)
{
    const bool roaming = moment->epoch == BPT_EPOCH_ROAMING;
    if (moment->epoch == BPT_EPOCH_FILLING ||
        (roaming && moment->view.nova_seconds < ERUPTION_SECONDS))
        draw_core(moment, sink);
    if (roaming) draw_eruption(moment, sink);
    if (moment->returning > 0 && moment->capture->stats.wells) draw_return(moment, sink);
    if (moment->epoch >= BPT_EPOCH_EXPANDING && 1.4 * moment->bang < 1) draw_bang(moment, sink);
}
