/* A stretch of a run, or a flight, as numbered PNG files or a video.
 * A frame depends on its moment alone, so the parts of a film join. */
#include "film.h"

#include "../fail.h"
#include "../life.h"
#include "../output.h"
#include "../progress.h"
#include "shot.h"
#include "video.h"

#include <bpt/workers.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_FRAMES = 1000000, MAX_WAITING = 16 };

/* ---- PNG files */

/* Compressing a frame cannot be split, so frames wait until there is one for each thread. */
typedef struct frame_queue {
    const char *folder;
    bpt_workers *workers;
    uint32_t first, count;
    struct {
        picture picture;
        uint8_t *png;
        size_t size;
    } frames[MAX_WAITING];
} frame_queue;

static void name_frame(char path[PATH_MAX], const char *folder, uint32_t number)
{
    if (snprintf(path, PATH_MAX, "%s/%06u.png", folder, number) >= PATH_MAX)
        refuse("the path %s is too long", folder);
}

static void check_folder(const options *options, uint32_t frames)
{
    char path[PATH_MAX];
    output_make_folder(options->frames_folder);
    for (uint32_t frame = 0; frame < frames; frame++) {
        name_frame(path, options->frames_folder, frame);
        options_check_clash(options, "--frames", path);
        if (frame == 0 || access(path, F_OK) == 0) output_check(path);
    }
    name_frame(path, options->frames_folder, frames);
    if (access(path, F_OK) == 0)
        remark("%s and the frames after it are from an earlier film, and are left there", path);
}

static void encode_frame(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    frame_queue *queue = context;
    queue->frames[index].png =
        picture_encode(&queue->frames[index].picture, &queue->frames[index].size);
}

static void queue_flush(frame_queue *queue)
{
    bpt_workers_run(queue->workers, queue->count, encode_frame, queue);
    for (uint32_t i = 0; i < queue->count; i++) {
        char path[PATH_MAX];
        name_frame(path, queue->folder, queue->first + i);
        output_bytes(path, BPT_FILE_QUICK, queue->frames[i].png, queue->frames[i].size);
        free(queue->frames[i].png);
        free(queue->frames[i].picture.pixels);
    }
    queue->first += queue->count;
    queue->count = 0;
}

/* Takes over the pixels. */
static void queue_add(frame_queue *queue, picture frame)
{
    queue->frames[queue->count++].picture = frame;
    if (queue->count == MAX_WAITING || queue->count == bpt_workers_threads(queue->workers))
        queue_flush(queue);
}

/* ---- Time */

typedef struct film {
    const options *options;
    bpt_universe *universe;
    bpt_scene *scene;
    shot shot;
    bpt_pacer pacer;
    uint32_t frames;
    double first_seconds; /* From the Null Nova to the first frame, at the film's pace. */
    double first_angle;   /* [degrees] The camera's, before it has turned. */
} film;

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

static uint32_t count_frames(double seconds, const options *options)
{
    /* A length that is a whole number of frames must not gain one by rounding. */
    const double SLACK_FRAMES = 1e-6;
    const double frames = ceil(seconds * options->frames_per_second - SLACK_FRAMES) + 1;
    if (!(frames <= MAX_FRAMES))
        refuse("the film would have %.0f frames, past the limit of %d; raise --pace or lower --fps",
               frames, MAX_FRAMES);
    return (uint32_t)frames;
}

static void set_length(film *self, double seconds)
{
    self->frames = count_frames(seconds, self->options);
    if (self->options->frames_folder) check_folder(self->options, self->frames);
}

/* Brings the universe to the first frame, having checked all that can be known before. */
static void wind_to_start(film *self)
{
    const options *options = self->options;
    const bpt_pacer plan = start_pacer(self->universe, options);
    const uint32_t first_tick =
        options->holds_time ? plan.last_tick : life_first_tick(self->universe, options);
    if (first_tick > plan.last_tick)
        refuse("--from is tick %u, after the stop at tick %u; give a later --until", first_tick,
               plan.last_tick);
    if (!options->holds_time) {
        self->first_seconds = bpt_pacer_seconds_to(&plan, first_tick);
        set_length(self, bpt_pacer_seconds_to(&plan, plan.last_tick) - self->first_seconds);
    } else if (options->frames_folder) {
        output_make_folder(options->frames_folder);
    }

    life_advance(self->universe, first_tick, first_tick);
    self->pacer = start_pacer(self->universe, options);
    self->scene = scene_of(self->universe, options);
    if (options->holds_time) {
        shot_aim(&self->shot, self->scene);
        set_length(self, self->shot.camera.flight_seconds);
    }
}

/* Steps to a frame's moment, and sets the view's times. Returns the ticks that it took. */
static uint32_t reach_frame(film *self, uint32_t frame)
{
    if (self->options->holds_time) return 0;
    uint32_t ticks = 0;
    bpt_view *view = &self->shot.view;
    const double seconds = frame ? 1 / self->options->frames_per_second : 0;
    require(bpt_pacer_advance(&self->pacer, seconds, view, &ticks), NULL);
    const bool last = frame + 1 == self->frames;
    bpt_pacer drawn = self->pacer;
    require(bpt_pacer_seek(&drawn, last ? drawn.last_tick : drawn.tick + drawn.glide, view), NULL);

    ticks = drawn.tick - bpt_universe_tick(self->universe);
    if (ticks) require(bpt_universe_step(self->universe, ticks), NULL);
    if (ticks) require(bpt_scene_capture(self->scene, self->universe), NULL);
    return ticks;
}

static double *turning_angle(bpt_pose *pose)
{
    return pose->target.kind == BPT_TARGET_NONE ? &pose->azimuth : &pose->heading;
}

static void move_camera(film *self, uint32_t frame)
{
    const options *options = self->options;
    const bool last = frame + 1 == self->frames;
    const double seconds = last && !options->holds_time
                               ? bpt_pacer_seconds_to(&self->pacer, self->pacer.last_tick)
                               : self->first_seconds + frame / options->frames_per_second;
    *turning_angle(&self->shot.camera.pose) =
        fmod(self->first_angle + options->turn_degrees_per_second * seconds, 360);
    if (options->flight) self->shot.camera.flown = last ? 1 : frame / (self->frames - 1.0);
}

void film_write(bpt_universe *universe, const options *options, bpt_speed speeds[BPT_EPOCH_COUNT])
{
    film self = {.options = options, .universe = universe, .shot = shot_of(options)};
    bpt_camera *camera = &self.shot.camera;
    self.first_angle = *turning_angle(&camera->pose);
    video *video = NULL;
    if (is_video_path(options->out_path)) {
        /* Video keeps colour for blocks of two pixels by two. */
        camera->width += camera->width % 2;
        camera->height += camera->height % 2;
        video = video_begin(options->out_path, camera->width, camera->height,
                            options->frames_per_second);
    }
    wind_to_start(&self);
    bpt_renderer *renderer = renderer_for(options);
    frame_queue queue = {.folder = options->frames_folder};
    require(bpt_workers_create(&options->host, &queue.workers), NULL);

    for (uint32_t frame = 0; frame < self.frames; frame++) {
        progress_show("frame", frame, self.frames, bpt_epoch_name(bpt_universe_epoch(universe)));
        const double began = clock_seconds();
        const uint32_t ticks = reach_frame(&self, frame);
        const double stepped = clock_seconds();
        move_camera(&self, frame);
        const picture taken = shot_take(&self.shot, renderer, self.scene);
        const double drawn = clock_seconds();
        if (video) video_add(video, &taken);
        if (queue.folder)
            queue_add(&queue, taken);
        else
            free(taken.pixels);

        bpt_speed *speed = &speeds[bpt_universe_epoch(universe)];
        speed->wall_seconds += clock_seconds() - began;
        speed->physics_seconds += stepped - began;
        speed->drawing_seconds += drawn - stepped;
        speed->ticks += ticks;
        speed->frames++;
    }
    queue_flush(&queue);
    if (video) video_finish(video);
    bpt_workers_destroy(queue.workers);
    bpt_renderer_destroy(renderer);
    bpt_scene_destroy(self.scene);
}
