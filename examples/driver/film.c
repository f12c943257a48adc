/* A stretch of a run as numbered PNG files. */
#include "film.h"

#include "fail.h"
#include "jobs.h"
#include "life.h"
#include "output.h"
#include "progress.h"
#include "shot.h"

#include <limits.h>
#include <math.h>
#include <unistd.h>

enum { MOST_FRAMES = 1000000, LONGEST_REEL = 16 };

/* Compressing a frame takes longer than drawing it and cannot be split, so frames wait on a reel
 * until there is one for each thread. */
typedef struct reel {
    const char *folder;
    uint32_t first, count;
    struct {
        picture picture;
        uint8_t *png;
        size_t size;
    } frames[LONGEST_REEL];
} reel;

static void name_frame(char path[PATH_MAX], const char *folder, uint32_t number)
{
    if (snprintf(path, PATH_MAX, "%s/%06u.png", folder, number) >= PATH_MAX)
        refuse("the path %s is too long", folder);
}

static void encode_frame(void *context, uint32_t index)
{
    reel *reel = context;
    reel->frames[index].png =
        picture_encode(&reel->frames[index].picture, true, &reel->frames[index].size);
}

static void write_reel(reel *reel)
{
    jobs_run(reel->count, reel->count, encode_frame, reel);
    for (uint32_t i = 0; i < reel->count; i++) {
        char path[PATH_MAX];
        name_frame(path, reel->folder, reel->first + i);
        output_bytes(path, reel->frames[i].png, reel->frames[i].size);
        free(reel->frames[i].png);
        free(reel->frames[i].picture.pixels);
    }
    reel->first += reel->count;
    reel->count = 0;
}

static bpt_pacer start_pacer(const bpt_universe *universe, const options *options)
{
    bpt_pacer pacer = {.size = sizeof pacer};
    require(bpt_pacer_start(&pacer, universe), NULL);
    pacer.max_ticks = UINT32_MAX;
    pacer.last_tick = life_last_tick(universe, options);
    if (options->flips_per_second > 0) {
        pacer.pace = BPT_PACE_FIXED;
        pacer.flips_per_second = options->flips_per_second;
    }
    return pacer;
}

static uint32_t count_frames(const bpt_universe *universe, const options *options)
{
    const bpt_pacer pacer = start_pacer(universe, options);
    const uint32_t first_tick = life_first_tick(universe, options);
    if (first_tick > pacer.last_tick)
        refuse("--from is tick %u, after the stop at tick %u; give a later --until", first_tick,
               pacer.last_tick);

    /* A length that is a whole number of frames must not gain one by rounding. */
    const double SLACK_FRAMES = 1e-6;
    const double seconds =
        bpt_pacer_seconds_to(&pacer, pacer.last_tick) - bpt_pacer_seconds_to(&pacer, first_tick);
    const double frames = ceil(seconds * options->frames_per_second - SLACK_FRAMES) + 1;
    if (!(frames <= MOST_FRAMES))
        refuse("the film would have %.0f frames, past the limit of %d; raise --pace or lower --fps",
               frames, MOST_FRAMES);
    return (uint32_t)frames;
}

static void prepare_folder(const char *folder, uint32_t frames)
{
    char path[PATH_MAX];
    output_make_folder(folder);
    name_frame(path, folder, 0);
    output_check(path);
    name_frame(path, folder, frames);
    if (access(path, F_OK) == 0)
        remark("%s and the frames after it are from an earlier film, and are left there", path);
}

void film_write(bpt_universe *universe, const options *options)
{
    const uint32_t frames = count_frames(universe, options);
    const uint32_t first_tick = life_first_tick(universe, options);
    prepare_folder(options->frames_folder, frames);
    life_advance(universe, first_tick, first_tick);

    bpt_pacer pacer = start_pacer(universe, options);
    bpt_scene *scene = scene_of(universe, options);
    bpt_renderer *renderer = renderer_for(options);
    reel reel = {.folder = options->frames_folder};
    shot shot = shot_of(options);

    for (uint32_t frame = 0; frame < frames; frame++) {
        progress_show("frame", frame, frames, bpt_epoch_name(bpt_universe_epoch(universe)));
        const double seconds = frame ? 1 / options->frames_per_second : 0;
        const bool last = frame + 1 == frames;
        uint32_t ticks = 0;
        require(bpt_pacer_advance(&pacer, seconds, &shot.view, &ticks), NULL);
        if (last) {
            ticks = pacer.last_tick - bpt_universe_tick(universe);
            shot.view.glide = 0;
        }
        if (ticks) {
            require(bpt_universe_step(universe, ticks), NULL);
            require(bpt_scene_capture(scene, universe), NULL);
        }
        bpt_pose *pose = &shot.camera.pose;
        double *angle = pose->target.kind == BPT_TARGET_NONE ? &pose->azimuth : &pose->heading;
        *angle = fmod(*angle + options->turn_degrees_per_second * seconds, 360);
        if (options->flight) shot.camera.flown = last ? 1 : frame / (frames - 1.0);
        reel.frames[reel.count++].picture = shot_take(&shot, renderer, scene);
        if (last || reel.count == options->host.threads || reel.count == LONGEST_REEL)
            write_reel(&reel);
    }
    bpt_renderer_destroy(renderer);
    bpt_scene_destroy(scene);
}
