/* Flashes and disks, which lie along the skin, and the novas' sprites at the centre. */
#include "scene/effects/sprites.h"

#include "core/math/exact.h"
#include "scene/capture/ranking.h"
#include "scene/math/rgb.h"

typedef struct sprite_sink {
    const frustum *frustum;
    bpt_sprite *sprites;
    uint32_t count, capacity;
} sprite_sink;

typedef struct sprite_look {
    bpt_role role;
    bpt_shape shape;
    double size;
    linear_rgb colour;
} sprite_look;

typedef struct sprite_pose {
    vec3 at, across, along;
} sprite_pose;

static void put_sprite(sprite_sink *sink, sprite_look look, sprite_pose pose, uint32_t id)
{
    if (sink->count++ >= sink->capacity) return;
    bpt_sprite *sprite = &sink->sprites[sink->count - 1];
    *sprite =
        (bpt_sprite){.size = (float)look.size, .shape = look.shape, .role = look.role, .id = id};
    vec3_store(frustum_relative(sink->frustum, pose.at), &sprite->x, &sprite->y, &sprite->z);
    rgb_store(look.colour, &sprite->red, &sprite->green, &sprite->blue);
    vec3_store(pose.across, &sprite->across[0], &sprite->across[1], &sprite->across[2]);
    vec3_store(pose.along, &sprite->along[0], &sprite->along[1], &sprite->along[2]);
}

/* Level with the skin at a place, and turned by `turns` from the ring toward the tube. */
static sprite_pose pose_on_skin(const placement *placement, place at, double turns)
{
    const placement_axes axes =
        placement_axes_at(placement, angle_turns(at.ring), angle_turns(at.tube));
    const double sine = exact_sin(turns), cosine = exact_cos(turns);
    return (sprite_pose){placement_locate(placement, at),
                         vec3_step(vec3_scaled(axes.ring, cosine), axes.tube, sine),
                         vec3_step(vec3_scaled(axes.tube, cosine), axes.ring, -sine)};
}

/* From afar a flash or a disk is far larger than its galaxy, to be seen at all. It shrinks as the
 * camera nears, to this share at least, and then gives way to the galaxy's own. */
static const double MIN_SHRINK = 0.025, SHRINK_POWER = 1.3;
/* The last of those that a view has room for fade within this share above the first left out. */
static const double CUT_FADE = 0.25;

static void put_on_skin(const moment *moment, sprite_sink *sink, sprite_look look, sprite_pose pose,
                        uint32_t id)
{
    const double depth =
        max_f64(frustum_depth(&moment->frustum, pose.at), moment->frustum.near_clip);
    const double nearness = depth * moment->look_unit_at_depth_1 / moment->look_unit;
    look.size *= moment->look_unit;
    if (moment->frustum.present && nearness < 1)
        look.size *= max_f64(exact_pow(nearness, SHRINK_POWER), MIN_SHRINK);
    if (frustum_sees(&moment->frustum, pose.at, look.size) &&
        !moment_skin_hides(moment, pose.at, look.size))
        put_sprite(sink, look, pose, id);
}

static double above_cut(double score, double cut)
{
    return cut > 0 ? progress(score, cut, CUT_FADE * cut) : 1;
}

/* ---- Flashes ---- */

static const double FLASH_FLIPS[FLASH_KINDS] = {
    [FLASH_MERGER] = 8, [FLASH_SUPERNOVA] = 16, [FLASH_NEBULA] = 10};

static const linear_rgb WARM = {1, 0.55, 0.22}, WHITE_HOT = {1, 0.95, 0.85},
                        BLUE_VIOLET = {0.30, 0.18, 1}, TEAL = {0.08, 0.75, 0.62};

/* A side, in scene units, and what it gains by the time that it is fully grown. */
typedef struct sides {
    double first, added;
} sides;

static const sides SUPERNOVA_SIDES = {0.06, 0.5}, NEBULA_SIDES = {0.02, 0.07},
                   MERGER_SIDES = {0.04, 0.2};
static const double NEBULA_LIGHT = 0.8, MERGER_LIGHT = 4;
/* A supernova's light is spread by the first of these, plus the second times its age. */
static const double SUPERNOVA_SPREAD = 0.15, SUPERNOVA_SPREADING = 2;
/* A merger's flash grows from this strength, through so many doublings of it. */
static const double WEAK_MERGER = 4, MERGER_DOUBLINGS = 7;

static double side_at(sides sides, double grown)
{
    return sides.first + sides.added * grown;
}

/* `x` is the share of its time that has passed. */
static sprite_look flash_look(flash_kind kind, const flash *flash, double x)
{
    const double left = 1 - x, grown = exact_sqrt(x);
    if (kind == FLASH_SUPERNOVA)
        return (sprite_look){
            BPT_ROLE_SUPERNOVA, BPT_SHAPE_SHELL, side_at(SUPERNOVA_SIDES, grown),
            rgb_scaled(rgb_lerp(WHITE_HOT, BLUE_VIOLET, exact_sqrt(grown)),
                       left * left / (SUPERNOVA_SPREAD + SUPERNOVA_SPREADING * x))};
    if (kind == FLASH_NEBULA)
        return (sprite_look){BPT_ROLE_PLANETARY_NEBULA, BPT_SHAPE_SHELL,
                             side_at(NEBULA_SIDES, grown),
                             rgb_scaled(TEAL, NEBULA_LIGHT * left * left)};
    const double weight =
        min_f64(1, exact_log2(1 + flash->strength / WEAK_MERGER) / MERGER_DOUBLINGS);
    return (sprite_look){BPT_ROLE_MERGER, BPT_SHAPE_GLOW, side_at(MERGER_SIDES, weight),
                         rgb_scaled(WARM, MERGER_LIGHT * left * left)};
}

/* Flashes are numbered by age in ticks, then kind, then their place in the batch. */
typedef struct past_flash {
    const flash *flash; /* NULL if there is none by that number, or it is over. */
    flash_kind kind;
    double x;    /* The share of its time that has passed. */
    double rise; /* It lights up over its first tick. */
} past_flash;

static past_flash flash_numbered(const moment *moment, uint32_t number)
{
    const uint32_t now = moment->capture->stats.tick, index = number % FLASHES_A_TICK;
    const uint32_t age = number / (FLASHES_A_TICK * FLASH_KINDS);
    const flash_kind kind = (flash_kind)(number / FLASHES_A_TICK % FLASH_KINDS);
    const flash_batch *batch = flashes_at(&moment->capture->flashes, now - age, kind);
    const double x = (age + moment->view.glide) * TICK_FLIPS / FLASH_FLIPS[kind];
    return (past_flash){index < batch->count && x < 1 ? &batch->flashes[index] : NULL, kind, x,
                        min_f64(1, age + moment->view.glide)};
}

/* What a flash has left to show. Supernovae outrank nebulae, and those outrank most mergers. */
static float flash_score(past_flash past)
{
    const double supernova = 16, nebula = 1, heaviest_merger = 2, middling_strength = 32;
    const double strength = past.flash->strength;
    const double worth = past.kind == FLASH_SUPERNOVA ? supernova
                         : past.kind == FLASH_NEBULA
                             ? nebula
                             : heaviest_merger * strength / (strength + middling_strength);
    return (float)(worth * (1 - past.x) * past.rise);
}

static void draw_flashes(const moment *moment, sprite_sink *sink)
{
    const double fades_from_closeness = 30, gone_by_closeness = 120;
    const double deaths = 1 - moment_approach(moment, fades_from_closeness, gone_by_closeness);
    const double shown[FLASH_KINDS] = {[FLASH_MERGER] = 1 - moment->galaxy_share,
                                       [FLASH_SUPERNOVA] = deaths,
                                       [FLASH_NEBULA] = deaths};
    const uint32_t most = moment->view.max_flashes;
    ranking brightest = {.limit = most + 1};
    for (uint32_t number = 0; number < FLASH_TICKS * FLASH_KINDS * FLASHES_A_TICK; number++) {
        const past_flash past = flash_numbered(moment, number);
        if (past.flash && shown[past.kind] > 0)
            ranking_offer(&brightest, flash_score(past) * (float)shown[past.kind], number);
    }
    const double cut = brightest.count > most ? brightest.best[most].score : 0;
    for (uint32_t rank = 0; rank < min_u32(brightest.count, most); rank++) {
        const past_flash past = flash_numbered(moment, brightest.best[rank].item);
        if (!past.flash) continue;
        sprite_look look = flash_look(past.kind, past.flash, past.x);
        look.colour = rgb_scaled(look.colour, shown[past.kind] * past.rise *
                                                  above_cut(brightest.best[rank].score, cut));
        put_on_skin(moment, sink, look, pose_on_skin(&moment->placement, past.flash->at, 0),
                    BPT_NO_ID);
    }
}

/* ---- Disks ---- */

static const linear_rgb DISK = {0.9, 0.55, 0.25}, PLANET_DISK = {0.25, 0.55, 1.1};

/* A disk gains the second for each doubling of its mass, from DISK_CELLS on. */
static const sides DISK_SIDES = {0.08, 0.05};
static const double DISK_CELLS = 64;

/* Radians a second. */
static const double MIN_DISK_RATE = 0.6, MAX_DISK_RATE = 2.6;

/* A disk's rate comes from its id: one that followed its spin would jump at every merger. */
static sprite_pose disk_pose(const moment *moment, const drawn_disk *disk, uint32_t id)
{
    const capture *capture = moment->capture;
    const double share = random_unit(random_key_for(capture->seed, RANDOM_SCATTER), id);
    const double turns =
        (MIN_DISK_RATE + (MAX_DISK_RATE - MIN_DISK_RATE) * share) * moment->view.seconds / TWO_PI;
    const double sense = disk->spin < 0 ? -1 : 1;
    sprite_pose pose = pose_on_skin(
        &moment->placement, moment_place(moment, capture->at.motions[disk->slot]), sense * turns);
    pose.along = vec3_scaled(pose.along, sense); /* So that the arms trail either way. */
    return pose;
}

static void draw_disks(const moment *moment, sprite_sink *sink)
{
    const capture *capture = moment->capture;
    const float *masses = capture->at.masses;
    const uint32_t most = moment->view.max_disks;
    const double cut =
        capture->disk_count > most ? masses[capture->disks[most].slot] : capture->disk_mass;
    const double light = moment->bang * (1 - moment->galaxy_share);
    for (uint32_t rank = 0; rank < min_u32(capture->disk_count, most) && moment->galaxy_share < 1;
         rank++) {
        const drawn_disk *disk = &capture->disks[rank];
        const float mass = masses[disk->slot];
        const uint32_t id = capture->at.ids[disk->slot];
        ASSERT(id != BPT_NO_ID);
        const double size = side_at(DISK_SIDES, exact_log2(1 + mass / DISK_CELLS)) /
                            exact_sqrt(moment->placement.scale);
        const linear_rgb colour =
            rgb_scaled(disk->planet ? PLANET_DISK : DISK, light * above_cut(mass, cut));
        put_on_skin(moment, sink, (sprite_look){BPT_ROLE_DISK, BPT_SHAPE_DISK, size, colour},
                    disk_pose(moment, disk, id), id);
    }
}

/* ---- The novas ---- */

static const linear_rgb CORE = {0.55, 0.70, 1}, BLAZE = {1, 0.7, 0.4}, SHOCK = {2.5, 5, 8};
static const sprite_pose CENTRE = {0};
/* An opacity of 1, as light. A blaze is far brighter than white. */
static const double BLAZE_LIGHT = 20;

static void draw_core(const moment *moment, sprite_sink *sink)
{
    const double shrunk = 1 - moment->core_radius / FILLING_CORE_RADIUS;
    const double light = 0.3 + 0.3 * moment->filled + BLAZE_LIGHT * shrunk * shrunk;
    put_sprite(sink,
               (sprite_look){BPT_ROLE_PULSECORE, BPT_SHAPE_GLOW, 4 * moment->core_radius,
                             rgb_scaled(CORE, light)},
               CENTRE, BPT_NO_ID);
}

static void draw_bang(const moment *moment, sprite_sink *sink)
{
    const placement *placement = &moment->placement;
    const double eased = ease_out(moment->bang);
    const double hole = placement->flat ? true_core_radius(moment->capture)
                                        : placement->ring_radius - placement->tube_radius;
    const double opacity = 0.9, flash_fading = 1.1, first_side = 0.6, first_radius = 0.3;
    const double flash_opacity = max_f64(0, opacity - flash_fading * moment->bang);
    put_sprite(sink,
               (sprite_look){BPT_ROLE_BANG_FLASH, BPT_SHAPE_SPARK,
                             first_side + (2 * hole - first_side) * eased,
                             rgb_scaled(BLAZE, BLAZE_LIGHT * flash_opacity)},
               CENTRE, BPT_NO_ID);

    const double radius =
        (first_radius + (BPT_OUTER_RADIUS - first_radius) * eased) * placement->scale;
    put_sprite(sink,
               (sprite_look){BPT_ROLE_BANG_RING, BPT_SHAPE_RING, 2 * radius / RING_SHAPE_RADIUS,
                             rgb_scaled(SHOCK, opacity * (1 - moment->bang))},
               (sprite_pose){.across = {1, 0, 0}, .along = {0, 0, 1}}, BPT_NO_ID);
}

/* Where the last bits go home. */
static void draw_source(const moment *moment, sprite_sink *sink)
{
    put_sprite(sink,
               (sprite_look){BPT_ROLE_PULSECORE, BPT_SHAPE_GLOW, 4 * FILLING_CORE_RADIUS,
                             rgb_scaled(CORE, BLAZE_LIGHT * moment->returning)},
               CENTRE, BPT_NO_ID);
}

/* Above the throat, where the skin cannot hide it. */
static void draw_spark(const moment *moment, sprite_sink *sink)
{
    const double frames_a_second = 5, frames_a_cycle = 20;
    const double frame = moment->view.seconds * frames_a_second, hue = frame / frames_a_cycle;
    const double breath = 1 + 0.6 * __builtin_fabs(exact_sin(0.6 * frame / TWO_PI));
    const linear_rgb colour = {5 + 4 * exact_cos(hue), 5 + 4 * exact_cos(hue - 1.0 / 3),
                               5 + 4 * exact_cos(hue + 1.0 / 3)};
    put_sprite(sink, (sprite_look){BPT_ROLE_SPARK, BPT_SHAPE_SPARK, 0.5 * breath, colour},
               (sprite_pose){.at = {0, moment->placement.tube_radius + 0.3, 0}}, BPT_NO_ID);
}

uint32_t draw_sprites(const moment *moment, bpt_sprite *sprites, uint32_t capacity)
{
    sprite_sink sink = {&moment->frustum, sprites, 0, capacity};
    if (moment->fade == 1) return 0;
    if (moment->bang < 1) draw_core(moment, &sink);
    if (moment->epoch < BPT_EPOCH_EXPANDING) return sink.count;
    if (moment->bang < 1) draw_bang(moment, &sink);
    if (moment->returning > 0) draw_source(moment, &sink);
    if (moment->epoch == BPT_EPOCH_RETURNED) draw_spark(moment, &sink);
    draw_flashes(moment, &sink);
    draw_disks(moment, &sink);
    return sink.count;
}
