/* The contact sheet: the whole story of a universe in eight captioned pictures. */
#include "sheet.h"

#include "fail.h"
#include "lettering.h"
#include "life.h"
#include "shot.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NULL_NOVA = -1, LONG_SIDE_PANELS = 4, SHORT_SIDE_PANELS = 2, CAPTION_BYTES = 96 };

typedef enum chapter { FILLING, ROAMING, LIFE, DECAY } chapter;

/* The milestones that begin and end each chapter. */
static const int CHAPTERS[][2] = {
    [FILLING] = {NULL_NOVA, BPT_MILESTONE_DATA_NOVA},
    [ROAMING] = {BPT_MILESTONE_DATA_NOVA, BPT_MILESTONE_PHYSICAL_NOVA},
    [LIFE] = {BPT_MILESTONE_PHYSICAL_NOVA, BPT_MILESTONE_FINAL_WELL},
    [DECAY] = {BPT_MILESTONE_RETURNED, BPT_MILESTONE_DISSIPATED},
};

typedef struct panel {
    const char *title;
    chapter chapter;
    float share; /* Of the way through its chapter. */
    float nova_seconds;
    float exposure_stops;
    bool comoving;
} panel;

#define BY_TICK (-1)

static const panel PANELS[LONG_SIDE_PANELS * SHORT_SIDE_PANELS] = {
    {"The Pulsecore fills", FILLING, 0.8F, BY_TICK, 0, false},
    {"The data erupts", ROAMING, 0.06F, BY_TICK, 0, false},
    {"In to the pin head", ROAMING, 0.95F, BY_TICK, 0, false},
    {"The big bang", LIFE, 0.002F, 1, -1.5F, true},
    {"First light", LIFE, 0.025F, 4, 1, true},
    {"The cosmic web", LIFE, 0.3F, BY_TICK, 0, true},
    {"Late stars", LIFE, 1, BY_TICK, 0, false},
    {"The decay", DECAY, 0.12F, BY_TICK, 0, false},
};

/* The caption's place and size, in heights of its panel's cell. */
static const float CAPTION_ROOM = 0.15F, TITLE_HEIGHT = 0.032F, DETAIL_HEIGHT = 0.021F;
static const float TITLE_BASELINE = 0.905F, DETAIL_BASELINE = 0.955F;
/* The share of a cell's width that a line may take. */
static const float LINE_WIDTH = 0.92F;

struct sheet {
    const options *options;
    picture page;
    uint32_t columns, cell_width, cell_height;
    uint32_t taken;
    bpt_scene *scene;
    bpt_renderer *renderer;
};

static uint32_t panel_tick(const bpt_universe *universe, const panel *panel)
{
    const int *ends = CHAPTERS[panel->chapter];
    const uint32_t from = ends[0] == NULL_NOVA ? 0 : bpt_universe_milestone_tick(universe, ends[0]);
    const uint32_t to = bpt_universe_milestone_tick(universe, ends[1]);
    return from + (uint32_t)lroundf(panel->share * (float)(to - from));
}

sheet *sheet_begin(const bpt_universe *universe, const options *options)
{
    if (bpt_universe_tick(universe) > panel_tick(universe, &PANELS[0]))
        refuse("--sheet begins at tick %u, but the snapshot is already at tick %u",
               panel_tick(universe, &PANELS[0]), bpt_universe_tick(universe));
    sheet *self = allocate(1, sizeof *self);
    self->options = options;
    self->page = picture_create(options->width, options->height, RGB);
    self->columns = options->width >= options->height ? LONG_SIDE_PANELS : SHORT_SIDE_PANELS;
    self->cell_width = options->width / self->columns;
    self->cell_height = options->height / ((uint32_t)COUNT_OF(PANELS) / self->columns);
    self->scene = scene_of(universe, options);
    self->renderer = renderer_for(options);
    return self;
}

static void describe(const bpt_universe *universe, char text[CAPTION_BYTES])
{
    bpt_stats stats = {.size = sizeof stats};
    require(bpt_universe_stats(universe, &stats), NULL);
    if (stats.epoch == BPT_EPOCH_EXPANDING || stats.epoch == BPT_EPOCH_RETURNING)
        snprintf(text, CAPTION_BYTES, "%.2g Gyr, %.0f%% of full size, %" PRIu64 " stars",
                 stats.age_gyr, 100 * stats.scale_factor, stats.stars_shining);
    else
        snprintf(text, CAPTION_BYTES, "tick %u, %s", stats.tick, bpt_epoch_name(stats.epoch));
}

static void caption(const sheet *self, float x, float top, const char *title, const char *detail)
{
    const float height = (float)self->cell_height, widest = LINE_WIDTH * (float)self->cell_width;
    letter(&self->page, x, roundf(top + TITLE_BASELINE * height),
           (pen){roundf(TITLE_HEIGHT * height), widest, {236, 240, 250}}, title);
    letter(&self->page, x, roundf(top + DETAIL_BASELINE * height),
           (pen){roundf(DETAIL_HEIGHT * height), widest, {156, 168, 196}}, detail);
}

static void shoot(sheet *self, const bpt_universe *universe)
{
    const panel *panel = &PANELS[self->taken];
    shot wanted = shot_of(self->options);
    wanted.view.nova_seconds = panel->nova_seconds;
    wanted.view.comoving |= panel->comoving;
    wanted.exposure += panel->exposure_stops;
    wanted.camera.width = self->cell_width;
    wanted.camera.height = (uint32_t)((1 - CAPTION_ROOM) * (float)self->cell_height);
    require(bpt_scene_capture(self->scene, universe), NULL);
    const picture shot = shot_take(&wanted, self->renderer, self->scene);

    const uint32_t left = self->taken % self->columns * self->cell_width;
    const uint32_t top = self->taken / self->columns * self->cell_height;
    for (uint32_t y = 0; y < shot.height; y++)
        memcpy(picture_at(&self->page, left, top + y), picture_at(&shot, 0, y),
               (size_t)shot.width * RGB);
    free(shot.pixels);

    char detail[CAPTION_BYTES];
    describe(universe, detail);
    caption(self, (float)left + (float)self->cell_width / 2, (float)top, panel->title, detail);
}

void sheet_shoot_up_to(sheet *sheet, bpt_universe *universe, uint32_t tick)
{
    const uint32_t goal = panel_tick(universe, &PANELS[COUNT_OF(PANELS) - 1]);
    for (; sheet->taken < COUNT_OF(PANELS); sheet->taken++) {
        const uint32_t due = panel_tick(universe, &PANELS[sheet->taken]);
        if (due > tick) return;
        life_advance(universe, due, goal);
        shoot(sheet, universe);
    }
}

void sheet_finish(sheet *sheet, bpt_universe *universe)
{
    sheet_shoot_up_to(sheet, universe, UINT32_MAX);
    picture_write(&sheet->page, sheet->options->sheet_path);
    bpt_renderer_destroy(sheet->renderer);
    bpt_scene_destroy(sheet->scene);
    free(sheet->page.pixels);
    free(sheet);
}

void sheet_write_flight(const bpt_universe *universe, const options *options, const char *path)
{
    enum { COLUMNS = 4, ROWS = 3 };
    const picture page = picture_create(options->width, options->height, RGB);
    bpt_scene *scene = scene_of(universe, options);
    bpt_renderer *renderer = renderer_for(options);
    shot wanted = shot_of(options);
    wanted.camera.width = page.width / COLUMNS;
    wanted.camera.height = page.height / ROWS;
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++) {
        wanted.camera.flown = i / (COLUMNS * ROWS - 1.0);
        const picture shot = shot_take(&wanted, renderer, scene);
        for (uint32_t y = 0; y < shot.height; y++)
            memcpy(picture_at(&page, i % COLUMNS * shot.width, i / COLUMNS * shot.height + y),
                   picture_at(&shot, 0, y), (size_t)shot.width * RGB);
        free(shot.pixels);
    }
    picture_write(&page, path);
    bpt_renderer_destroy(renderer);
    bpt_scene_destroy(scene);
    free(page.pixels);
}
