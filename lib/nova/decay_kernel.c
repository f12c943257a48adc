/* The spiral of bodies into their wells.
 *
 * All bodies follow one flow, which closes on the nearest well by the end of the stage and winds
 * the filaments into arms. Each leaves the flow to plunge in at a tick that its id decides.
 * A step first moves a body by its velocity, and then sets the velocity that will carry it to its
 * next place, so a frame that glides on velocities never jumps. */
#include "core/math/skin_vector.h"
#include "matter/slot_vector.h"
#include "nova/decay.h"

/* The flow circles at one speed far from a well, and turns as a solid body within its core. */
static const float CIRCLING_CELLS_A_TICK = 0.5F;
static const float CORE_CELLS = 2;

enum { PLUNGE_STEPS = 6, TILES_AROUND = 9 };

/* The wells of a tile and its neighbours, once each. */
typedef struct nearby {
    uint32_t count;
    tile_well wells[TILES_AROUND];
    float axis[TILES_AROUND];
} nearby;

typedef struct fall {
    skin_floats skin;
    float light_speed;
    uint32_t key;
    decay_step step;
    motion_view at;
    uint32_t *arrived, *arrived_at;
    uint32_t arrivals;
    floats top_speed_squared;
} fall;

/* Bodies, each with its nearest well. */
typedef struct bodies {
    uints ring, tube;
    floats axis;
    ints well;
    floats ring_radians, tube_radians; /* From the well. */
    floats well_axis;
} bodies;

INLINE void find_nearby(nearby *found, const infall *map, skin_floats skin, uint32_t column,
                        uint32_t row)
{
    const uint32_t wrap = map->tile_side - 1;
    found->count = 0;
    for (uint32_t i = 0; i < TILES_AROUND; i++) {
        const tile_well well = map->wells[((row + wrap + i / 3) & wrap) * map->tile_side +
                                          ((column + wrap + i % 3) & wrap)];
        bool known = well.member == VACANT;
        for (uint32_t k = 0; k < found->count; k++) known |= found->wells[k].member == well.member;
        if (known) continue;
        found->axis[found->count] = axis_distances(skin, (uints){0} + well.at.tube)[0];
        found->wells[found->count++] = well;
    }
}

INLINE ints due_steps(const fall *job, uints member)
{
    uints bits = member ^ job->key;
    return (ints)INFALL_DUE_STEP(bits, job->step.ticks);
}

INLINE bodies moved(const fall *job, uint32_t first, floats v_ring, floats v_tube)
{
    const float turns_a_radian = (float)(TICK_FLIPS / TWO_PI);
    const uints tube = load_uints(job->at.tube + first);
    bodies now = {
        .ring = load_uints(job->at.ring + first) +
                angles_of(v_ring * turns_a_radian / axis_distances(job->skin, tube)),
        .tube = tube + angles_of(v_tube * (turns_a_radian / job->skin.tube_radius)),
        .well = (ints){0} - 1,
    };
    now.axis = now.well_axis = axis_distances(job->skin, now.tube);
    return now;
}

/* Without a well, a body is its own target, and so holds still. */
INLINE void find_nearest(bodies *now, const nearby *near, float tube_radius)
{
    floats nearest = splat(FLT_MAX);
    for (uint32_t k = 0; k < near->count; k++) {
        const floats ring =
            to_floats((ints)(now->ring - near->wells[k].at.ring)) * RADIANS_PER_STEP;
        const floats tube =
            to_floats((ints)(now->tube - near->wells[k].at.tube)) * RADIANS_PER_STEP;
        const floats squared = (ring * ring) * (now->axis * near->axis[k]) +
                               (tube * tube) * (tube_radius * tube_radius);
        const ints nearer = squared < nearest;
        nearest = min_floats(squared, nearest);
        now->well = select_ints(nearer, (ints){0} + (int32_t)near->wells[k].member, now->well);
        now->ring_radians = select_floats(nearer, ring, now->ring_radians);
        now->tube_radians = select_floats(nearer, tube, now->tube_radians);
        now->well_axis = select_floats(nearer, splat(near->axis[k]), now->well_axis);
    }
}

/* The velocity that draws each body in and turns it, by a Cayley rotation. Wells with odd and
 * even numbers turn opposite ways. */
INLINE offsets aimed(const fall *job, const bodies *now, floats steps_left)
{
    const floats mean_axis = sqrt_floats(now->axis * now->well_axis);
    const floats x = now->ring_radians * mean_axis;
    const floats y = now->tube_radians * job->skin.tube_radius;
    const floats angle = CIRCLING_CELLS_A_TICK / (sqrt_floats(x * x + y * y) + CORE_CELLS);
    const floats half = 0.5F * select_floats((now->well & 1) == 0, angle, -angle);
    const floats shrink = (steps_left - 1.0F) / (steps_left * (1.0F + half * half));
    const floats keep = shrink * (1.0F - half * half) - 1.0F;
    const floats turn = shrink * (2.0F * half);
    const floats v_ring = (keep * x - turn * y) * (now->axis / mean_axis) * BPT_TICKS_PER_FLIP;
    const floats v_tube = (turn * x + keep * y) * BPT_TICKS_PER_FLIP;
    const floats speed = sqrt_floats(v_ring * v_ring + v_tube * v_tube);
    const floats held = job->light_speed / max_floats(speed, splat(job->light_speed));
    return (offsets){v_ring * held, v_tube * held};
}

/* The first step does not move: the velocities that it finds are those of the life. */
INLINE void fall_vector(fall *job, const nearby *near, uint32_t first, slot_range slots)
{
    const uints member = load_uints(job->at.member + first);
    const ints ours = lanes_within(first, slots) & (member != VACANT);
    const floats p_ring = load_floats(job->at.p_ring + first);
    const floats p_tube = load_floats(job->at.p_tube + first);
    const ints moving = ours & (job->step.done > 1 ? -1 : 0);
    const floats v_ring = mask_floats(moving, p_ring);
    const floats v_tube = mask_floats(moving, p_tube);
    bodies now = moved(job, first, v_ring, v_tube);
    job->top_speed_squared = max_floats(job->top_speed_squared, v_ring * v_ring + v_tube * v_tube);
    store_uints(job->at.ring + first, now.ring);
    store_uints(job->at.tube + first, now.tube);

    find_nearest(&now, near, job->skin.tube_radius);
    const ints steps_left = due_steps(job, member) - (int32_t)job->step.done;
    const floats steps_to_close = select_floats(steps_left <= PLUNGE_STEPS, to_floats(steps_left),
                                                splat((float)(job->step.ticks - job->step.done)));
    const offsets next = aimed(job, &now, max_floats(steps_to_close, splat(1)));
    store_floats(job->at.p_ring + first, select_floats(ours, next.ring, p_ring));
    store_floats(job->at.p_tube + first, select_floats(ours, next.tube, p_tube));
    FOR_EACH_LANE (lane, ours & (steps_left <= 0)) {
        job->arrived[job->arrivals] = first + lane;
        job->arrived_at[job->arrivals++] = (uint32_t)now.well[lane];
    }
}

band_fall KERNEL(fall_band)(const infall *infall, matter *matter, decay_step step, uint32_t band)
{
    const slot_scratch due = bodies_scratch(matter);
    const uint32_t clouds_across = clouds_side(matter) / infall->tile_side;
    const uint32_t first_slot = bodies_in_band(matter, band).begin;
    fall job = {.skin = skin_floats_of(&matter->settings.skin),
                .light_speed = (float)matter->settings.light_speed,
                .key = infall_key(matter->settings.seed),
                .step = step,
                .at = bodies_motion(matter),
                .arrived = due.slots + first_slot,
                .arrived_at = due.targets + first_slot};

    for (uint32_t column = 0; column < infall->tile_side; column++) {
        const uint32_t first_cloud = band * clouds_side(matter) + column * clouds_across;
        const slot_range slots = {bodies_in_cloud(matter, first_cloud).begin,
                                  bodies_in_cloud(matter, first_cloud + clouds_across - 1).end};
        if (slots.begin == slots.end) continue;
        nearby near;
        find_nearby(&near, infall, job.skin, column, band / clouds_across);
        /* Whole vectors from the band's start never reach into a band of another task. */
        for (uint32_t first = slots.begin - slots.begin % LANES; first < slots.end; first += LANES)
            fall_vector(&job, &near, first, slots);
    }

    return (band_fall){job.arrivals, __builtin_sqrtf(greatest_lane(job.top_speed_squared))};
}
