/* bpt: runs, draws and exports universes, using nothing but libbpt's public headers. */
#include "csv.h"
#include "fail.h"
#include "film.h"
#include "glb.h"
#include "life.h"
#include "output.h"
#include "progress.h"
#include "report.h"
#include "sheet.h"
#include "shot.h"

#include <bpt/snapshot.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void check_formats(const options *o)
{
    if (o->sheet_path && !has_extension(o->sheet_path, ".png"))
        refuse("--sheet needs a name that ends in .png, not '%s'", o->sheet_path);
    if (o->command == RENDER && o->out_path && !has_extension(o->out_path, ".png"))
        refuse("render --out needs a name that ends in .png, not '%s'", o->out_path);
    if (o->command != EXPORT) return;
    if (has_extension(o->out_path, ".csv"))
        csv_check_table(o);
    else if (!has_extension(o->out_path, ".glb"))
        refuse("export --out needs a name that ends in .glb or .csv, not '%s'", o->out_path);
    else if (o->table)
        refuse("--table is for a .csv file, not '%s'", o->out_path);
}

/* No output may replace an input or another output, except that a run may save where it loaded. */
static void check_paths(const options *o)
{
    enum { OUTPUTS = 3 };
    const struct {
        const char *role, *path;
    } files[] = {
        {"--out", o->out_path},     {"--sheet", o->sheet_path},     {"--save", o->save_path},
        {"--paint", o->paint_path}, {"the config", o->config_path}, {"--load", o->load_path},
    };
    for (size_t i = 0; i < OUTPUTS; i++) {
        if (!files[i].path) continue;
        output_check(files[i].path);
        for (size_t k = i + 1; k < COUNT_OF(files); k++) {
            const bool saves_over_load =
                files[i].path == o->save_path && files[k].path == o->load_path;
            if (files[k].path && !saves_over_load && output_same_file(files[i].path, files[k].path))
                refuse("%s and %s both name %s", files[i].role, files[k].role, files[i].path);
        }
    }
}

static void write_still(const bpt_universe *universe, const options *o)
{
    bpt_scene *scene = scene_of(universe, o);
    bpt_renderer *renderer = renderer_for(o);
    shot shot = shot_of(o);
    const picture still = shot_take(&shot, renderer, scene);
    picture_write(&still, o->out_path);
    free(still.pixels);
    bpt_renderer_destroy(renderer);
    bpt_scene_destroy(scene);
}

static void write_out(const bpt_universe *universe, const options *o)
{
    if (o->command == RENDER && o->flight)
        sheet_write_flight(universe, o, o->out_path);
    else if (o->command == RENDER)
        write_still(universe, o);
    else if (has_extension(o->out_path, ".glb"))
        glb_write(universe, o);
    else
        csv_write(universe, o);
}

static void live(options *o)
{
    check_formats(o);
    check_paths(o);
    bpt_universe *universe = life_begin(o);
    life_fit_points(universe, o);
    const uint32_t last_tick = life_last_tick(universe, o);

    sheet *sheet = o->sheet_path && !o->flight ? sheet_begin(universe, o) : NULL;
    if (sheet) sheet_shoot_up_to(sheet, universe, last_tick);
    if (o->frames_folder) film_write(universe, o);
    life_advance(universe, last_tick, last_tick);

    if (o->save_path && bpt_universe_save(universe, o->save_path) != BPT_OK)
        give_up("--save: %s", bpt_error_message());
    if (o->out_path) write_out(universe, o);
    if (o->sheet_path && o->flight) sheet_write_flight(universe, o, o->sheet_path);
    report_run(universe, o);

    /* The story goes on past the stop, so the sheet is finished last. */
    if (sheet) sheet_finish(sheet, universe);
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
