/* Views, and the clocks of the story that a frame reads. */
#include "scene/moment.h"

#include "core/math/exact.h"
#include "core/sized.h"
#include "core/status.h"

enum { MAX_BODY_POINTS = 500000 };
static const double MIN_MASS_PER_POINT = 0.05;
static const double MAX_SECONDS = 1e12, MAX_GAIN = 100;

static const double BANG_ROOM = 0.08, FOLLOWING_POWER = 0.92;

/* Space alone is a veil that hides little. The flat skin must show its stars from below. */
static const double SPACE_OPACITY = 0.15, FLAT_OPACITY = 0.3;
/* The height of a picture that holds all of the default universe. */
static const double REFERENCE_CELLS = 180;
/* The galaxy layer's share of the budget, from afar and close by. */
static const double FAR_GALAXY_BUDGET = 0.15, NEAR_GALAXY_BUDGET = 0.8;

static const bpt_view DEFAULT_VIEW = {.size = sizeof(bpt_view),
                                      .nova_seconds = -1,
                                      .point_budget = 30000,
                                      .max_body_points = 4000,
                                      .max_flashes = 128,
                                      .max_disks = 160,
                                      .max_brightness_gain = 1.3,
                                      .max_size_gain = 1.25,
                                      .pulsar_share = 0.2};

void bpt_view_default_sized(bpt_view *view, size_t view_size)
{
    struct_write_default(view, view_size, &DEFAULT_VIEW, sizeof DEFAULT_VIEW);
}

static bpt_status view_check(const bpt_view *view)
{
    const struct {
        const char *name;
        double value, least, most;
    } fields[] = {
        {"colour_by", view->colour_by, 0, BPT_COLOUR_BY_KIND},
        {"glide", view->glide, 0, 1},
        {"seconds", view->seconds, -MAX_SECONDS, MAX_SECONDS},
        {"nova_seconds", view->nova_seconds, -MAX_SECONDS, MAX_SECONDS},
        {"point_budget", view->point_budget, 1, BPT_MAX_POINT_BUDGET},
        {"max_body_points", view->max_body_points, 1, MAX_BODY_POINTS},
        {"max_flashes", view->max_flashes, 0, BPT_MAX_SPRITES_OF_A_ROLE},
        {"max_disks", view->max_disks, 0, BPT_MAX_SPRITES_OF_A_ROLE},
        {"max_brightness_gain", view->max_brightness_gain, 1, MAX_GAIN},
        {"max_size_gain", view->max_size_gain, 1, MAX_GAIN},
        {"pulsar_share", view->pulsar_share, 0, 1},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        if (!(fields[i].value >= fields[i].least && fields[i].value <= fields[i].most))
            return FAIL(BPT_ERROR_ARGUMENT, "view.%s is %.10g, and must be from %.10g to %.10g",
                        fields[i].name, fields[i].value, fields[i].least, fields[i].most);
    return BPT_OK;
}

double skin_opened(double tick)
{
    const double k = progress(tick, DATA_NOVA_TICK, OPENING_TICKS);
    return k < 0.5 ? 2 * k * k : 1 - (2 - 2 * k) * (2 - 2 * k) / 2;
}

double first_light_heat(const capture *capture, double tick)
{
    const expansion *expansion = &capture->expansion;
    if (tick < PHYSICAL_NOVA_TICK) return 0;
    const double dark_by = clamp(0.35 / expansion->pin_head, 4, 40);
    /* Where the universe never grows that much, it cools over 20 s of a paced run. */
    if (!expansion->expanding || dark_by * expansion->pin_head > 1)
        return 1 - progress(paced_nova_seconds(capture->timeline, tick), 0, 20);
    const double life = progress(tick, PHYSICAL_NOVA_TICK, capture->timeline.life_ticks);
    const double grown = expansion_at(expansion, life).scale / expansion->pin_head;
    /* By the logarithm of the growth, the white heat would be over within a tick. */
    const double cooled = progress(grown, 1, dark_by - 1);
    return 1 - cooled * cooled;
}

double first_light_clearing(double heat)
{
    return exact_pow(1 - heat, 4);
}

static double drawn_scale(const moment *moment)
{
    const double pin_head = moment->capture->expansion.pin_head;
    if (moment->epoch < BPT_EPOCH_EXPANDING)
        return 1 - moment->roamed * moment->roamed * (1 - pin_head);
    const double grown = moment->view.comoving ? 1 : max_f64(pin_head, moment->scale_factor);
    return lerp(pin_head, grown, ease_out(moment->bang));
}

double true_core_radius(const capture *capture)
{
    return capture->expansion.pin_head * BPT_OUTER_RADIUS;
}

/* A camera follows most of the way in, so that the small universe can be watched and still be seen
 * to grow. It stands back from the pin head, for the bang. */
static double framed_radius(const moment *moment)
{
    const double scale = moment->placement.scale;
    const double standing_back = BANG_ROOM * (1 - ease_out(moment->bang)) * (1 - scale);
    return HARMONIC_REACH * BPT_OUTER_RADIUS * (exact_pow(scale, FOLLOWING_POWER) + standing_back);
}

/* It shrinks to its true size as the data leaves it, and is gone early in the bang. */
static double core_radius(const moment *moment)
{
    const double true_radius = true_core_radius(moment->capture);
    if (moment->epoch >= BPT_EPOCH_EXPANDING)
        return true_radius * max_f64(0.001, 1 - 3 * moment->bang);
    if (moment->epoch == BPT_EPOCH_FILLING) return FILLING_CORE_RADIUS;
    const double emptied = ease_out(progress(moment->view.nova_seconds, 0, ERUPTION_SECONDS));
    return lerp(FILLING_CORE_RADIUS, true_radius, emptied);
}

static void read_clocks(moment *moment)
{
    const timeline line = moment->capture->timeline;
    const double tick = moment->tick, decay = timeline_milestone(line, BPT_MILESTONE_RETURNED);
    moment->filled = progress(tick, 0, FILLING_TICKS);
    moment->roamed = progress(tick, DATA_NOVA_TICK, ROAMING_TICKS);
    moment->opened = skin_opened(tick);
    moment->life = progress(tick, PHYSICAL_NOVA_TICK, line.life_ticks);
    const double returned = progress(tick, decay - RETURNING_TICKS, RETURNING_TICKS);
    moment->returning = smooth_progress(returned, 0, 0.2) * smooth_progress(returned, 1, 0.8);
    moment->swallowed = progress(tick, decay, DECAY_STAGE_TICKS);
    moment->drained = progress(tick, decay + DECAY_DRAIN * DECAY_STAGE_TICKS, DECAY_STAGE_TICKS);
    moment->fade = progress(tick, decay + DECAY_FADE * DECAY_STAGE_TICKS, DECAY_STAGE_TICKS);
    if (moment->view.nova_seconds < 0) moment->view.nova_seconds = paced_nova_seconds(line, tick);
    if (moment->epoch >= BPT_EPOCH_EXPANDING)
        moment->bang = progress(moment->view.nova_seconds, 0, BANG_SECONDS);
}

double moment_solidity(const moment *moment)
{
    if (moment->epoch < BPT_EPOCH_EXPANDING) return moment->opened;
    return progress(moment->bang, 0.5, 0.5) * (1 - moment->fade);
}

double moment_approach(const moment *moment, double from, double to)
{
    return smooth_progress(exact_log2(moment->closeness), exact_log2(from), exact_log2(to));
}

/* A small universe has large cells, and must still look whole in a picture that holds it. */
static double closeness(const moment *moment)
{
    if (!moment->frustum.present) return 1;
    const double height = 2 * moment->frustum.tan_y * moment->frustum.focus;
    const double diameter = 2 * HARMONIC_REACH * BPT_OUTER_RADIUS * moment->placement.scale;
    return min_f64(REFERENCE_CELLS * moment->cell, diameter) / height;
}

static void read_camera(moment *moment)
{
    moment->closeness = closeness(moment);
    moment->skin_light = 1 - moment_approach(moment, 1.5, 9);
    const double solid = moment->placement.flat ? FLAT_OPACITY : 1;
    const double veil = SPACE_OPACITY * (1 - (1 - LAST_VEIL_SHARE) * moment->fade);
    moment->skin_opacity =
        lerp(veil, solid, moment_solidity(moment)) * (1 - moment_approach(moment, 3, 10));
    moment->see_through = moment_approach(moment, 2.2, 3) + moment_approach(moment, 3, 10);
    moment->look_unit = moment->placement.scale * placement_fineness(&moment->capture->skin);
    moment->look_unit_at_depth_1 = moment->frustum.tan_y / (HARMONIC_REACH * BPT_OUTER_RADIUS);
    if (moment->view.host_draws_galaxies) return;
    moment->galaxy_share = moment_approach(moment, 1.5, 6);
    moment->galaxy_budget =
        (uint32_t)(moment->view.point_budget *
                   lerp(FAR_GALAXY_BUDGET, NEAR_GALAXY_BUDGET, moment_approach(moment, 1.5, 24)));
}

/* The skin is the union of balls round the ring. It tries the ball nearest to the sphere. */
bool moment_skin_hides(const moment *moment, vec3 centre, double radius)
{
    const placement *placement = &moment->placement;
    if (!moment->frustum.present || moment->skin_opacity < 1) return false;
    const vec3 ball = frustum_relative(&moment->frustum, placement_tube_centre(placement, centre));
    const vec3 sphere = frustum_relative(&moment->frustum, centre);
    const double along = vec3_dot(ball, sphere) / vec3_dot(sphere, sphere);
    const double clearance = placement->tube_radius * placement->scale - radius;
    return along > 0 && along * vec3_length(sphere) < vec3_length(sphere) - radius &&
           vec3_length(ball) > placement->tube_radius * placement->scale &&
           vec3_length(vec3_step(ball, sphere, -along)) < clearance;
}

bpt_status moment_of(const capture *capture, const bpt_view *view, moment *moment)
{
    *moment = (struct moment){
        .capture = capture, .view = DEFAULT_VIEW, .epoch = (bpt_epoch)capture->stats.epoch};
    if (view) TRY(STRUCT_READ(&moment->view, view));
    TRY(view_check(&moment->view));
    moment->tick = capture->stats.tick + moment->view.glide;
    if (moment->epoch == BPT_EPOCH_EXPANDING || moment->epoch == BPT_EPOCH_DECAYING)
        moment->glide_flips = moment->view.glide * TICK_FLIPS;
    read_clocks(moment);
    moment->scale_factor = expansion_at(&capture->expansion, moment->life).scale;
    moment->core_radius = core_radius(moment);
    moment->placement = placement_of(&capture->skin, drawn_scale(moment));
    /* The scaffold winds up as it draws in. On the flat skin that would tear it at the edges. */
    const double winding = moment->placement.flat ? 0 : moment->roamed * moment->roamed;
    moment->lattice = (lattice_turn){0.05 * winding, 0.08 * winding};

    moment->mass_per_point =
        max_f64(MIN_MASS_PER_POINT, capture->total_mass / moment->view.point_budget);

    const double scale = moment->placement.scale;
    moment->cell = moment->placement.cell * scale;
    moment->radius = framed_radius(moment);
    TRY(frustum_of(&moment->view, moment->radius, &moment->frustum));
    read_camera(moment);
    return BPT_OK;
}

place moment_place(const moment *moment, motion motion)
{
    const skin *skin = &moment->capture->skin;
    const double axis = skin_axis_distance(skin, angle_turns(motion.at.tube));
    const double turns = moment->glide_flips / TWO_PI;
    return (place){motion.at.ring + angle_of(motion.v_ring * turns / axis),
                   motion.at.tube + angle_of(motion.v_tube * turns / skin->tube_radius)};
}
