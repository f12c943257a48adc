/* Sheets of one moment: the flight down to a target, and a gallery of galaxies. */
#include "tour.h"

#include "../fail.h"
#include "sheet.h"

#include <bpt/scene_galaxies.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 4, ROWS = 3, PICTURES = COLUMNS * ROWS };

/* The flight's first steps are this share of even ones, so that the web and the galaxy get their
 * due beside the long fall through the stars. */
static const double FIRST_STEP = 0.4;
/* Between these shares of the flight, the camera swings to its last side. */
static const double SWING_START = 0.3, SWING_END = 0.63;
/* How far the gallery's camera leans from each galaxy's axis, in degrees. */
static const double TILTS[PICTURES] = {15, 30, 20, 60, 0, 55, 10, 40, 75, 25, 68, 45};

/* To two figures, with commas between the thousands. */
static void name_zoom(char text[CAPTION_BYTES], double zoom)
{
    const double step = pow(10, floor(log10(zoom)) - 1);
    char digits[BPT_VALUE_TEXT_SIZE];
    snprintf(digits, sizeof digits, "%.11g", round(zoom / step) * step);
    const size_t whole = strcspn(digits, ".");
    text = stpcpy(text, "× ");
    for (size_t i = 0; digits[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0) *text++ = ',';
        *text++ = digits[i];
    }
    *text = '\0';
}

/* The first line of what the library says of a target. */
static void name_target(char text[BPT_TEXT_SIZE], shot shot, const bpt_scene *scene)
{
    const bpt_view view = shot_aim(&shot, scene);
    require(bpt_scene_describe(scene, &view, &shot.camera.pose.target, text), NULL);
    text[strcspn(text, "\n")] = '\0';
}

/* The side that the flight comes in from. A star's best side is edge-on to its galaxy, so the
 * flight begins on the galaxy's. */
static bpt_pose approach_to(shot end, const bpt_scene *scene)
{
    if (end.camera.pose.target.kind == BPT_TARGET_STAR)
        end.camera.pose.target.kind = BPT_TARGET_GALAXY;
    end.camera.pose.target.star = 0;
    shot_aim(&end, scene);
    return end.camera.pose;
}

static void swing(bpt_pose *pose, const bpt_pose *approach, double share)
{
    const double left = fmin(fmax((SWING_END - share) / (SWING_END - SWING_START), 0), 1);
    pose->heading =
        remainder(pose->heading + left * remainder(approach->heading - pose->heading, 360), 360);
    pose->tilt += left * (approach->tilt - pose->tilt);
}

void tour_write_flight(bpt_scene *scene, const options *options, const char *path)
{
    sheet *sheet = sheet_create(options, COLUMNS, ROWS, CAPTION_WITHIN);
    shot start = sheet_shot(sheet), end = start;
    end.camera.flown = 1;
    const bpt_pose approach = approach_to(end, scene);
    shot_aim(&end, scene); /* Settles the zoom and the side that suit the target. */
    const double last_zoom = end.camera.pose.zoom;
    char zoom_text[CAPTION_BYTES], detail[BPT_TEXT_SIZE];
    require(bpt_scene_text(scene, BPT_READOUT_EPOCH, detail), NULL);
    sheet_add(sheet, &start, scene, "× 1", detail);
    for (int i = 1; i < PICTURES; i++) {
        const double share = i / (PICTURES - 1.0);
        const double zoom = pow(last_zoom, share * (FIRST_STEP + (1 - FIRST_STEP) * share * share));
        shot step = end;
        swing(&step.camera.pose, &approach, share);
        detail[0] = '\0';
        if (i + 1 < PICTURES)
            step.camera.pose.zoom = fmin(zoom, BPT_MAX_ZOOM);
        else
            name_target(detail, step, scene);
        name_zoom(zoom_text, zoom);
        sheet_add(sheet, &step, scene, zoom_text, detail);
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
        portrait.camera.pose.tilt = TILTS[i];
        char title[CAPTION_BYTES], detail[CAPTION_BYTES];
        snprintf(title, sizeof title, "%s", bpt_morphology_name(galaxies[i].morphology));
        title[0] = (char)toupper(title[0]);
        snprintf(detail, sizeof detail, "galaxy:%u", galaxies[i].id);
        sheet_add(sheet, &portrait, scene, title, detail);
    }
    sheet_finish(sheet, path);
}
