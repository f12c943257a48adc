/* The story sheet: the whole life of a universe in eight captioned pictures. */
#include "story.h"

#include "../fail.h"
#include "../life.h"
#include "sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NULL_NOVA = -1, COLUMNS = 4, ROWS = 2 };

typedef enum chapter { FILLING, ROAMING, LIFE, RETURN, DECAY } chapter;

/* The milestones that begin and end each chapter. */
static const int CHAPTERS[][2] = {
    [FILLING] = {NULL_NOVA, BPT_MILESTONE_DATA_NOVA},
    [ROAMING] = {BPT_MILESTONE_DATA_NOVA, BPT_MILESTONE_PHYSICAL_NOVA},
    [LIFE] = {BPT_MILESTONE_PHYSICAL_NOVA, BPT_MILESTONE_FINAL_WELL},
    [RETURN] = {BPT_MILESTONE_FINAL_WELL, BPT_MILESTONE_RETURNED},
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

static const panel PANELS[COLUMNS * ROWS] = {
    {"The Pulsecore fills", FILLING, 0.8F, BY_TICK, 0, false},
    {"The data erupts", ROAMING, 0.06F, BY_TICK, 0, false},
    {"In to the pin head", ROAMING, 0.95F, BY_TICK, 0, false},
    {"The big bang", LIFE, 0.002F, 1, -1.5F, true},
    {"First light", LIFE, 0.072F, BY_TICK, 0, false},
    {"The cosmic web", LIFE, 0.3F, BY_TICK, 0, true},
    {"The return", RETURN, 0.5F, BY_TICK, 0, false},
    {"The decay", DECAY, 0.13F, BY_TICK, 0, false},
};

struct story {
    const char *path;
    sheet *sheet;
    bpt_scene *scene;
    uint32_t taken;
};

static uint32_t panel_tick(const bpt_universe *universe, const panel *panel)
{
    const int *ends = CHAPTERS[panel->chapter];
    const uint32_t from = ends[0] == NULL_NOVA ? 0 : bpt_universe_milestone_tick(universe, ends[0]);
    const uint32_t to = bpt_universe_milestone_tick(universe, ends[1]);
    return from + (uint32_t)lroundf(panel->share * (float)(to - from));
}

story *story_begin(const bpt_universe *universe, const options *options)
{
    if (bpt_universe_tick(universe) > panel_tick(universe, &PANELS[0]))
        refuse("--sheet begins at tick %u, but the snapshot is already at tick %u",
               panel_tick(universe, &PANELS[0]), bpt_universe_tick(universe));
    story *self = allocate(1, sizeof *self);
    *self = (story){.path = options->sheet_path,
                    .sheet = sheet_create(options, COLUMNS, ROWS, CAPTION_BELOW),
                    .scene = scene_of(universe, options)};
    return self;
}

static void describe(const bpt_universe *universe, char text[CAPTION_BYTES])
{
    bpt_stats stats = {.size = sizeof stats};
    require(bpt_universe_stats(universe, &stats), NULL);
    if (stats.epoch == BPT_EPOCH_EXPANDING || stats.epoch == BPT_EPOCH_RETURNING)
        snprintf(text, CAPTION_BYTES, "%.2g Gyr · %.0f%% of full size · %.2g stars born",
                 stats.age_gyr, 100 * stats.scale_factor, stats.true_stars_born);
    else
        snprintf(text, CAPTION_BYTES, "tick %u · %s", stats.tick, bpt_epoch_name(stats.epoch));
    /* The readouts write 1.2e19, without printf's plus. */
    char *plus = strchr(text, '+');
    if (plus) memmove(plus, plus + 1, strlen(plus));
}

static void shoot(story *self, const bpt_universe *universe, const panel *panel)
{
    shot shot = sheet_shot(self->sheet);
    shot.view.nova_seconds = panel->nova_seconds;
    shot.view.comoving |= panel->comoving;
    shot.exposure += panel->exposure_stops;
    char detail[CAPTION_BYTES];
    describe(universe, detail);
    require(bpt_scene_capture(self->scene, universe), NULL);
    sheet_add(self->sheet, &shot, self->scene, panel->title, detail);
}

void story_shoot_up_to(story *story, bpt_universe *universe, uint32_t tick)
{
    const uint32_t goal = panel_tick(universe, &PANELS[COUNT_OF(PANELS) - 1]);
    for (; story->taken < COUNT_OF(PANELS); story->taken++) {
        const uint32_t due = panel_tick(universe, &PANELS[story->taken]);
        if (due > tick) return;
        life_advance(universe, due, goal);
        shoot(story, universe, &PANELS[story->taken]);
    }
}

void story_finish(story *story, bpt_universe *universe)
{
    story_shoot_up_to(story, universe, UINT32_MAX);
    sheet_finish(story->sheet, story->path);
    bpt_scene_destroy(story->scene);
    free(story);
}
