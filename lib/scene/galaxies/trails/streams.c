/* The gas round a galaxy is summed in overlapping sectors. Each that holds more than its share
 * sends a stream from the centre of that gas, so the streams gather on the filaments. */
#include "scene/galaxies/trails/streams.h"

#include "core/math/exact.h"
#include "scene/capture/near.h"

enum { SECTORS = 12, STREAM_STRANDS = 2 };
/* Cells: the gas is summed in two overlapping rings between these. */
static const double INNER_RADIUS = 1.8, OUTER_RADIUS = 7;
/* A sector reaches to where the cosine from its middle is this. */
static const float SECTOR_COSINE = 0.8F;
static const linear_rgb STREAM = {0.55, 1.0, 1.45};
static const double STREAM_LIGHT = 0.006;
/* Streams appear as a cell grows between these, in pixels. */
static const double FROM_PIXELS = 8, WHOLE_PIXELS = 20;

/* By sector: the gas, and the gas times its place. */
typedef struct gas_sums {
    float gas[SECTORS], ring[SECTORS], tube[SECTORS];
} gas_sums;

typedef struct survey {
    const moment *moment;
    place centre;
    offset cells_a_turn;
    float middle_ring[SECTORS], middle_tube[SECTORS]; /* Unit vectors. */
    gas_sums near, far;
} survey;

static inline void add_gas(gas_sums *restrict sums, const float shares[SECTORS], double gas,
                           offset at)
{
    for (int i = 0; i < SECTORS; i++) {
        const float share = shares[i] * (float)gas;
        sums->gas[i] += share;
        sums->ring[i] += share * (float)at.ring;
        sums->tube[i] += share * (float)at.tube;
    }
}

static void survey_clouds(void *context, uint32_t first, uint32_t end)
{
    survey *survey = context;
    const capture *capture = survey->moment->capture;
    const slot_range slots = capture_slots_in(capture, first, end);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (!(capture->at.gas[slot] > 0)) continue;
        const motion *body = &capture->at.motions[slot];
        const double flips = survey->moment->glide_flips;
        const offset at = {
            angle_between(survey->centre.ring, body->at.ring) * survey->cells_a_turn.ring +
                body->v_ring * flips,
            angle_between(survey->centre.tube, body->at.tube) * survey->cells_a_turn.tube +
                body->v_tube * flips};
        const double square = at.ring * at.ring + at.tube * at.tube;
        if (square <= INNER_RADIUS * INNER_RADIUS || square >= OUTER_RADIUS * OUTER_RADIUS)
            continue;
        const double radius = exact_sqrt(square),
                     way = (radius - INNER_RADIUS) / (OUTER_RADIUS - INNER_RADIUS);
        const double gas = capture->at.gas[slot] * 4 * way * (1 - way);
        const offset toward = {at.ring / radius, at.tube / radius};
        float shares[SECTORS];
        for (int i = 0; i < SECTORS; i++) {
            const float cosine = (float)toward.ring * survey->middle_ring[i] +
                                 (float)toward.tube * survey->middle_tube[i];
            const float share = (cosine - SECTOR_COSINE) * (1 / (1 - SECTOR_COSINE));
            shares[i] = 0.5F * (share + __builtin_fabsf(share));
        }
        add_gas(&survey->near, shares, gas * (1 - way) * (1 - way), at);
        add_gas(&survey->far, shares, gas * way * way, at);
    }
}

static void survey_gas(const moment *moment, place centre, survey *survey)
{
    const skin *skin = &moment->capture->skin;
    *survey = (struct survey){
        .moment = moment,
        .centre = centre,
        .cells_a_turn = {TWO_PI * skin_axis_distance(skin, angle_turns(centre.tube)),
                         TWO_PI * skin->tube_radius}};
    for (int i = 0; i < SECTORS; i++) {
        const offset middle = {exact_cos((double)i / SECTORS), exact_sin((double)i / SECTORS)};
        survey->middle_ring[i] = (float)middle.ring;
        survey->middle_tube[i] = (float)middle.tube;
        /* A trace of gas keeps the centre of an empty sector in its middle. */
        float alone[SECTORS] = {0};
        alone[i] = 1;
        add_gas(&survey->near, alone, 0.05, (offset){3 * middle.ring, 3 * middle.tube});
        add_gas(&survey->far, alone, 0.05, (offset){5 * middle.ring, 5 * middle.tube});
    }
    capture_visit_near(moment->capture, centre, OUTER_RADIUS + 1, survey_clouds, survey);
}

/* A cubic Bezier curve, from the galaxy outward. */
typedef struct stream {
    const galaxy_model *model;
    random_key key;
    vec3 controls[4];
    double cell, light, flow;
} stream;

static trail_sample stream_at(const void *trail, double way)
{
    const stream *stream = trail;
    const double back = 1 - way;
    const double weights[4] = {back * back * back, 3 * back * back * way, 3 * back * way * way,
                               way * way * way};
    vec3 at = {0, 0, 0};
    for (int i = 0; i < 4; i++) at = vec3_step(at, stream->controls[i], weights[i]);
    const vec3 *sways[] = {&stream->model->skin.ring, &stream->model->skin.tube,
                           &stream->model->skin.normal};
    for (uint64_t i = 0; i < 3; i++)
        at = vec3_step(at, *sways[i],
                       stream->cell * (0.1 + 0.7 * way) *
                           (ripple(random_key_of(stream->key, i), way, 4) - 0.5));
    const double knot = ripple(stream->key, way + stream->flow, 12);
    return (trail_sample){
        at, stream->cell * (0.06 + 0.2 * way * way),
        rgb_scaled(STREAM, stream->light * 12 * way * way * back * (0.4 + 1.8 * knot * knot))};
}

static vec3 centre_of(const gas_sums *sums, int sector, const galaxy_model *model, double scale)
{
    scale /= sums->gas[sector];
    return vec3_step(vec3_scaled(model->skin.ring, sums->ring[sector] * scale), model->skin.tube,
                     sums->tube[sector] * scale);
}

/* It comes down into the plane of the disk, and winds in the way that the disk turns. */
static void aim_stream(const survey *survey, int sector, stream *stream)
{
    const galaxy_pose *pose = &stream->model->pose;
    stream->controls[3] = centre_of(&survey->far, sector, stream->model, 1.4 * stream->cell);
    stream->controls[2] = centre_of(&survey->near, sector, stream->model, 1.1 * stream->cell);
    const vec3 own = pose_own_direction(pose, stream->controls[2]);
    const double scale =
        pose->unit / exact_sqrt(own.x * own.x + own.y * own.y + 1e-4 * pose->unit * pose->unit);
    const vec3 out =
        vec3_step(vec3_scaled(pose->axes[0], own.x * scale), pose->axes[1], own.y * scale);
    const vec3 ahead =
        vec3_step(vec3_scaled(pose->axes[0], -own.y * scale), pose->axes[1], own.x * scale);
    stream->controls[1] = vec3_step(vec3_scaled(out, 3), ahead, 4.5);
    stream->controls[0] = vec3_step(vec3_scaled(out, -1.5), ahead, 3);
}

void draw_streams(trail_pen *pen)
{
    const galaxy_model *model = &pen->galaxy->model;
    const double cell = pen->moment->cell, flow_a_life = 6;
    const double size =
        model->suns / (model->suns + 0.3 * typical_galaxy_suns(pen->moment->capture));
    const double strength = model->presence * size *
                            smooth_progress(trail_pixels(pen, cell), FROM_PIXELS, WHOLE_PIXELS);
    if (!(strength > 0)) return;
    if (pen->thrift == 0) {
        /* Counting them would take the survey, so this counts a typical number. */
        pen->wanted += pen->claim * 5 * STREAM_STRANDS * min_f64(60, trail_pixels(pen, 3 * cell));
        return;
    }
    survey survey;
    survey_gas(pen->moment, model->place, &survey);
    double mean = 0;
    for (int i = 0; i < SECTORS; i++) mean += (survey.near.gas[i] + survey.far.gas[i]) / SECTORS;
    for (int i = 0; i < SECTORS; i++) {
        const double excess = survey.near.gas[i] + survey.far.gas[i] - 1.2 * mean;
        for (int strand = 0; strand < STREAM_STRANDS && excess > 0; strand++) {
            stream stream = {.model = model,
                             .key = strand_key(model, TRAIL_STREAMS, i * STREAM_STRANDS + strand),
                             .cell = cell,
                             .light = STREAM_LIGHT * strength * cell * cell * excess / (excess + 4),
                             .flow = flow_a_life * pen->moment->life};
            aim_stream(&survey, i, &stream);
            draw_trail(pen, stream_at, &stream, 7.5 * cell, 60, BPT_POINT_STREAM);
        }
    }
}
