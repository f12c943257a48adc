/* Sheets of one moment: the flight down to a target, and a gallery of galaxies. */
#include "tour.h"

#include "../fail.h"
#include "sheet.h"

#include <bpt/scene_galaxies.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum { COLUMNS = 4, ROWS = 3, PICTURES = COLUMNS * ROWS };

/* The flight's steps grow with this power, so that the web and the galaxy get their share. */
static const double STEP_POWER = 1.6;

/* The height of the picture at what it looks at, in scene units. */
static double height_seen(shot shot, const bpt_scene *scene)
{
    const bpt_view view = shot_aim(&shot, scene);
    return 2 * view.focus * tan(view.fov_y / 2);
}

static void name_zoom(char text[CAPTION_BYTES], double zoom)
{
    const double LONGEST = 1e5, decade = floor(log10(zoom));
    const double step = pow(10, decade - 1), rounded = round(zoom / step) * step;
    if (zoom < LONGEST)
        snprintf(text, CAPTION_BYTES, "× %g", rounded);
    else
        snprintf(text, CAPTION_BYTES, "× %.2ge%.0f", rounded / pow(10, decade), decade);
}

void tour_write_flight(bpt_scene *scene, const options *options, const char *path)
{
    sheet *sheet = sheet_create(options, COLUMNS, ROWS, CAPTION_WITHIN);
    shot end = sheet_shot(sheet);
    end.camera.flown = 1;
    shot afar = end;
    afar.camera.pose.zoom = 1;
    const double last_zoom = end.camera.pose.zoom
                                 ? end.camera.pose.zoom
                                 : height_seen(afar, scene) / height_seen(end, scene);
    for (int i = 0; i < PICTURES; i++) {
        const double zoom = pow(last_zoom, pow(i / (PICTURES - 1.0), STEP_POWER));
        shot step = end;
        if (i + 1 < PICTURES) step.camera.pose.zoom = fmin(zoom, BPT_MAX_ZOOM);
        char title[CAPTION_BYTES];
        name_zoom(title, zoom);
        sheet_add(sheet, &step, scene, "", title);
    }
    sheet_finish(sheet, path);
}

void tour_write_gallery(bpt_scene *scene, const options *options, const char *path)
{
    bpt_drawn_galaxy galaxies[PICTURES];
    size_t count = 0;
    require(bpt_scene_notable_galaxies(scene, &options->view, galaxies, PICTURES, &count), NULL);
    if (count == 0) refuse("--gallery: the universe has no galaxy at this tick");

    sheet *sheet = sheet_create(options, COLUMNS, ROWS, CAPTION_WITHIN);
    for (size_t i = 0; i < count; i++) {
        shot portrait = sheet_shot(sheet);
        portrait.camera.flown = 1;
        portrait.camera.pose.target = (bpt_target){.kind = BPT_TARGET_GALAXY, .id = galaxies[i].id};
        portrait.camera.pose.zoom = 0;
        char title[CAPTION_BYTES], detail[CAPTION_BYTES];
        snprintf(title, sizeof title, "%s", bpt_morphology_name(galaxies[i].morphology));
        title[0] = (char)toupper(title[0]);
        snprintf(detail, sizeof detail, "galaxy:%u", galaxies[i].id);
        sheet_add(sheet, &portrait, scene, title, detail);
    }
    sheet_finish(sheet, path);
}
