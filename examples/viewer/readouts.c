/* All that is drawn over the picture, and where each part stands in the window. */
#include "readouts.h"

#include "../driver/fail.h"
#include "controls.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static const char WELCOME[] =
    "Data fills a core, and erupts onto a torus. After the big bang it is gas, which gravity draws "
    "into a web of galaxies. Each has its own stars, down to the last one.\n"
    "Drag to turn it, scroll to zoom, and click on anything. The bar below is its whole life.";

/* Lengths are in pixels of an ordinary screen. */
static const float MARGIN = 10, BAR_HEIGHT = 24, TRACK_HEIGHT = 4, KNOB_RADIUS = 6,
                   MARK_HEIGHT = 10;
static const float LEAST_RING_RADIUS = 14, RING_WIDTH = 1.5F, RING_MARGIN = 1.15F;
/* A ring begins to fade at this radius, in heights of the picture, and is gone at twice it. */
static const float FADING_RING_HEIGHTS = 0.04F;
static const float WIDEST_CARD = 640;
static const float SIDE_SHARE = 0.48F;
/* The lettering shrinks with a window narrower than this, down to a size that is still legible. */
static const float ROOMY_WIDTH = 1100, SMALLEST_SCALE = 0.8F;
/* In a window narrower than this, the census of the stars would hide them. */
static const float NARROW_WIDTH = 800;
static const double RUSAGE_UNIT_BYTES = 1024;

/* What is left of the window as the parts take their places. */
typedef struct layout {
    viewer *viewer;
    overlay *overlay;
    const bpt_scene *scene;
    float scale;
    box room;
    bpt_sighting pick;
} layout;

void readouts_status(const viewer *viewer, char text[BPT_TEXT_SIZE])
{
    const bpt_playback *now = &viewer->playback;
    const bpt_camera *camera = &viewer->camera;
    char pace[BPT_VALUE_TEXT_SIZE], place[BPT_VALUE_TEXT_SIZE] = "";
    if (now->pace == BPT_PACE_FIXED)
        snprintf(pace, sizeof pace, "%.3g flips a second", now->flips_per_second);
    else
        snprintf(pace, sizeof pace, now->pace == BPT_PACE_PACED ? "paced" : "flat out");
    if (camera->flown < 1)
        snprintf(place, sizeof place, " · flying");
    else if (camera->pose.zoom != 1)
        snprintf(place, sizeof place, " · zoom %.3g", camera->pose.zoom);
    snprintf(text, BPT_TEXT_SIZE, "tick %u · %s%s%s%s%s", (unsigned)now->time,
             now->seeking ? "seeking · " : "", now->paused ? "paused · " : "", pace, place,
             viewer->sound ? " · sound" : "");
}

/* Ends `text` after its first line, and returns the rest. */
static const char *split_title(char *text)
{
    char *end = text + strcspn(text, "\n");
    if (*end) *end++ = '\0';
    return end;
}

static void ring_pick(const layout *self)
{
    const viewer *viewer = self->viewer;
    const bpt_view *view = &viewer->view;
    const bpt_sighting pick = self->pick;
    double pixel[3];
    if (pick.fate == BPT_FATE_ABSENT || bpt_view_project(view, pick.position, pixel) != BPT_OK)
        return;
    const double heights = RING_MARGIN * pick.radius / (2 * pixel[2] * tan(view->fov_y / 2));
    const float radius = fmaxf(LEAST_RING_RADIUS * self->scale, (float)(heights * view->height));
    const float opacity =
        fminf((pick.hidden ? 0.3F : 0.9F), 2 - (float)heights / FADING_RING_HEIGHTS);
    if (opacity > 0)
        overlay_box(
            self->overlay,
            (box){(float)pixel[0] - radius, (float)pixel[1] - radius, 2 * radius, 2 * radius},
            radius, RING_WIDTH * self->scale, ACCENT, opacity);
}

/* From the bar's left end to a tick, or round that tick if `width` is not 0. */
static void paint_bar(const layout *self, double tick, float width, float height, style style,
                      float opacity)
{
    const box bar = self->viewer->scrub_bar;
    const uint32_t end = self->viewer->playback.milestone_ticks[BPT_MILESTONE_DISSIPATED];
    const float along = bar.width * (float)(tick / end), across = width * self->scale;
    const box part = {width > 0 ? bar.left + along - across / 2 : bar.left,
                      bar.top + (bar.height - height * self->scale) / 2, width > 0 ? across : along,
                      height * self->scale};
    overlay_box(self->overlay, part, fminf(part.width, part.height) / 2, 0, style, opacity);
}

static void draw_scrub_bar(layout *self)
{
    const bpt_playback *now = &self->viewer->playback;
    const float height = BAR_HEIGHT * self->scale, inset = KNOB_RADIUS * self->scale;
    self->room.height += MARGIN * self->scale - height;
    self->viewer->scrub_bar = (box){self->room.left + inset, self->room.top + self->room.height,
                                    self->room.width - 2 * inset, height};
    paint_bar(self, now->milestone_ticks[BPT_MILESTONE_DISSIPATED], 0, TRACK_HEIGHT, FAINT, 0.25F);
    paint_bar(self, now->reached_tick, 0, TRACK_HEIGHT, FAINT, 0.4F);
    paint_bar(self, now->time, 0, TRACK_HEIGHT, TITLE, 0.9F);
    for (int i = 0; i < BPT_MILESTONE_DISSIPATED; i++)
        paint_bar(self, now->milestone_ticks[i], 2, MARK_HEIGHT, PLAIN, 0.8F);
    paint_bar(self, now->goal, 2 * KNOB_RADIUS, 2 * KNOB_RADIUS, PLAIN, 1);
}

static box side_of(box room, float x)
{
    return (box){room.left + x * (1 - SIDE_SHARE) * room.width, room.top, SIDE_SHARE * room.width,
                 room.height};
}

static void draw_universe(const layout *self, bool narrow)
{
    char epoch[BPT_TEXT_SIZE], stars[BPT_TEXT_SIZE] = "", wells[BPT_TEXT_SIZE];
    require(bpt_scene_text(self->scene, BPT_READOUT_EPOCH, epoch), NULL);
    require(bpt_scene_text(self->scene, BPT_READOUT_WELLS, wells), NULL);
    if (!narrow) require(bpt_scene_text(self->scene, BPT_READOUT_STARS, stars), NULL);
    const paragraph lines[] = {{epoch, PLAIN}, {stars, FAINT}, {wells, FAINT}};
    overlay_text(self->overlay, side_of(self->room, 0), (anchor){0, 1}, lines, COUNT_OF(lines),
                 NULL);
}

static void speed_text(const viewer *viewer, char text[BPT_TEXT_SIZE])
{
    struct rusage usage;
    bpt_speed speed;
    getrusage(RUSAGE_SELF, &usage);
    require(bpt_player_speed(viewer->player, BPT_EPOCH_COUNT, &speed), NULL);
    *text = '\0';
    if (speed.frames_per_second > 0 && !viewer->playback.paused)
        require(bpt_speed_text(&speed, (double)usage.ru_maxrss * RUSAGE_UNIT_BYTES, text), NULL);
}

static void draw_status_and_pick(const layout *self)
{
    const viewer *viewer = self->viewer;
    char status[BPT_TEXT_SIZE], speed[BPT_TEXT_SIZE], pick[BPT_TEXT_SIZE];
    readouts_status(viewer, status);
    speed_text(viewer, speed);
    const paragraph machine[] = {{status, PLAIN}, {speed, FAINT}, {"K lists the keys", FAINT}};
    box room = side_of(self->room, 1);
    room.height -=
        MARGIN * self->scale +
        overlay_text(self->overlay, room, (anchor){1, 1}, machine, COUNT_OF(machine), NULL).height;

    const bpt_target *picked = &viewer->picked, *followed = &viewer->camera.pose.target;
    const bool aloof = self->pick.fate != BPT_FATE_ABSENT &&
                       (picked->kind != followed->kind || picked->id != followed->id ||
                        picked->star != followed->star);
    require(bpt_scene_describe(self->scene, &viewer->view, picked, pick), NULL);
    const char *details = split_title(pick);
    const paragraph lines[] = {
        {pick, ACCENT}, {details, PLAIN}, {aloof ? "Enter flies there" : "", FAINT}};
    overlay_text(self->overlay, room, (anchor){1, 1}, lines, COUNT_OF(lines), NULL);
}

/* Returns the width that it takes. */
static float draw_notable(const layout *self)
{
    viewer *viewer = self->viewer;
    char rows[MOST_NOTABLE][2 * BPT_VALUE_TEXT_SIZE];
    paragraph lines[1 + MOST_NOTABLE] = {
        {viewer->notable_count ? "Galaxies" : "No galaxies yet", TITLE}};
    box places[1 + MOST_NOTABLE];
    for (size_t i = 0; i < viewer->notable_count; i++) {
        const bpt_drawn_galaxy *galaxy = &viewer->notable[i];
        const bool picked =
            viewer->picked.kind >= BPT_TARGET_WELL && viewer->picked.id == galaxy->id;
        snprintf(rows[i], sizeof rows[i], "%zu   %s · galaxy %u", i + 1,
                 bpt_morphology_name(galaxy->morphology), galaxy->id);
        lines[1 + i] = (paragraph){rows[i], picked ? ACCENT : PLAIN};
    }
    const box panel = overlay_text(self->overlay, side_of(self->room, 0), (anchor){0, 0}, lines,
                                   1 + (int)viewer->notable_count, places);
    memcpy(viewer->notable_rows, places + 1, viewer->notable_count * sizeof *places);
    return panel.width;
}

/* A card that the user asked for, else the summary once the run has stopped, else any banner. */
static void draw_card(const layout *self)
{
    const viewer *viewer = self->viewer;
    const bpt_playback *now = &viewer->playback;
    const bool gone = now->time == now->milestone_ticks[BPT_MILESTONE_DISSIPATED];
    const bool ended = now->ended && viewer->camera.pose.target.kind == BPT_TARGET_NONE &&
                       (gone || now->time == now->milestone_ticks[BPT_MILESTONE_RETURNED]);
    char title[BPT_TEXT_SIZE];
    require(bpt_scene_text(self->scene, ended ? BPT_READOUT_SUMMARY : BPT_READOUT_BANNER, title),
            NULL);
    const char *details = split_title(title);
    const char *choices = gone ? "R: play again · N: next universe"
                               : "R: play again · N: next universe · D: full decay";
    paragraph lines[] = {{title, TITLE}, {details, PLAIN}, {ended ? choices : "", ACCENT}};
    if (viewer->card != NO_CARD) {
        const bool keys = viewer->card == KEYS_CARD;
        lines[0].text = keys ? "Controls" : "A toy universe";
        lines[1].text = keys ? CONTROLS_HELP : WELCOME;
        lines[2].text = keys ? "" : "J skips ahead · T flies down to a star · K lists the keys";
    }
    const float x = ended && viewer->card == NO_CARD ? 0 : 0.5F;
    box room = self->room;
    room.width = fminf(room.width, WIDEST_CARD * self->scale);
    room.left += x * (self->room.width - room.width);
    if (*viewer->notice) {
        const paragraph notice = {viewer->notice, ACCENT};
        room.top += MARGIN * self->scale +
                    overlay_text(self->overlay, room, (anchor){x, 0}, &notice, 1, NULL).height;
    }
    overlay_text(self->overlay, room, (anchor){x, 0}, lines, COUNT_OF(lines), NULL);
}

void readouts_draw(viewer *viewer, overlay *overlay)
{
    viewer->scrub_bar = (box){0};
    memset(viewer->notable_rows, 0, sizeof viewer->notable_rows);
    if (viewer->readouts_hidden) return;

    const float width = (float)viewer->view.width, height = (float)viewer->view.height;
    const float roominess = width / (viewer->ui_scale * ROOMY_WIDTH);
    const float scale = viewer->ui_scale * fminf(fmaxf(roominess, SMALLEST_SCALE), 1);
    const float margin = roundf(MARGIN * scale);
    layout self = {viewer,
                   overlay,
                   bpt_player_scene(viewer->player),
                   scale,
                   {margin, margin, width - 2 * margin, height - 2 * margin},
                   {.size = sizeof(bpt_sighting)}};
    require(bpt_scene_sight(self.scene, &viewer->view, &viewer->picked, &self.pick), NULL);
    overlay_begin(overlay, scale);
    ring_pick(&self);
    draw_scrub_bar(&self);
    draw_universe(&self, width < NARROW_WIDTH * viewer->ui_scale);
    draw_status_and_pick(&self);
    if (viewer->notable_shown) {
        const float taken = draw_notable(&self) + margin;
        self.room.left += taken;
        self.room.width -= taken;
    }
    draw_card(&self);
    overlay_draw(overlay, (int)width, (int)height);
}
