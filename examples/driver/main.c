/* bpt: runs, draws and exports universes, using nothing but libbpt's public headers. */
#include "draw/film.h"
#include "draw/shot.h"
#include "draw/story.h"
#include "draw/text.h"
#include "draw/tour.h"
#include "draw/video.h"
#include "export/csv.h"
#include "export/glb.h"
#include "fail.h"
#include "life.h"
#include "output.h"
#include "progress.h"
#include "report.h"

#include <bpt/snapshot.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool writes(const options *o, const char *extension)
{
    return o->out_path && has_extension(o->out_path, extension);
}

static void check_formats(const options *o)
{
    if (o->sheet_path && !has_extension(o->sheet_path, ".png"))
        refuse("--sheet needs a name that ends in .png, not '%s'", o->sheet_path);
    if (o->gallery_path && !has_extension(o->gallery_path, ".png"))
        refuse("--gallery needs a name that ends in .png, not '%s'", o->gallery_path);
    if (o->command == RENDER && o->out_path && !writes(o, ".png") && !is_video_path(o->out_path))
        refuse("render --out needs a name that ends in .png, " VIDEO_EXTENSIONS ", not '%s'",
               o->out_path);
    if (o->command != EXPORT || writes(o, ".csv")) return;
    if (!writes(o, ".glb"))
        refuse("export --out needs a name that ends in .glb or .csv, not '%s'", o->out_path);
    if (o->table || o->cartesian)
        refuse("--table and --cartesian are for a .csv file, not '%s'", o->out_path);
}

static void write_still(bpt_scene *scene, const options *o)
{
    bpt_renderer *renderer = renderer_for(o);
    shot shot = shot_of(o);
    shot.camera.flown = 1;
    const picture still = shot_take(&shot, renderer, scene);
    bpt_renderer_destroy(renderer);
    picture_write(&still, o->out_path);
    free(still.pixels);
}

/* All that shows the tick where the run stops. */
static void write_scene(const bpt_universe *universe, const options *o)
{
    const char *flight_path = o->flight ? o->sheet_path : NULL;
    const bool flight_is_out = o->flight && !flight_path && !o->filming;
    if (!writes(o, ".png") && !writes(o, ".glb") && !flight_path && !o->gallery_path) return;

    bpt_scene *scene = scene_of(universe, o);
    if (writes(o, ".glb")) glb_write(scene, o);
    if (writes(o, ".png") && flight_is_out) flight_path = o->out_path;
    if (writes(o, ".png") && !flight_is_out) write_still(scene, o);
    if (flight_path) tour_write_flight(scene, o, flight_path);
    if (o->gallery_path) tour_write_gallery(scene, o, o->gallery_path);
    bpt_scene_destroy(scene);
}

static void live(const options *o)
{
    check_formats(o);
    options_check_files(o);
    if (o->sheet_path || o->gallery_path || (o->flight && !o->filming)) font_close(font_open());
    bpt_universe *universe = life_begin(o);
    if (writes(o, ".csv")) csv_check(universe, o);
    const uint32_t last_tick = life_last_tick(universe, o);

    bpt_speed speeds[BPT_EPOCH_COUNT] = {{0}};
    story *story = o->sheet_path && !o->flight ? story_begin(universe, o) : NULL;
    if (story) story_shoot_up_to(story, universe, last_tick);
    if (o->filming) film_write(universe, o, speeds);
    life_advance(universe, last_tick, last_tick);

    if (o->save_path) output_snapshot(o->save_path, universe);
    if (writes(o, ".csv")) csv_write(universe, o);
    write_scene(universe, o);
    report_run(universe, o, speeds);

    /* The story goes on past the stop, so its sheet is finished last. */
    if (story) story_finish(story, universe);
    progress_clear();
    bpt_universe_destroy(universe);
}

int main(int argc, char **argv)
{
    options options = options_read(argc, argv);
    if (options.command == PARAMS)
        report_parameters(&options);
    else
        live(&options);
    free(options.settings);
    if (fflush(stdout) != 0 || ferror(stdout)) give_up("cannot print: %s", strerror(errno));
    return EXIT_SUCCESS;
}
