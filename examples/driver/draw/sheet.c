/* A page of captioned pictures, in a grid. */
#include "sheet.h"

#include "../fail.h"
#include "text.h"

#include <math.h>
#include <string.h>

/* In heights of a cell, but for the two shares of its width. */
typedef struct caption_layout {
    float picture_height;
    float title_height, title_baseline, detail_height, detail_baseline;
    float left, align;
} caption_layout;

static const caption_layout LAYOUTS[] = {
    [CAPTION_BELOW] = {0.85F, 0.05F, 0.905F, 0.032F, 0.957F, 0.5F, 0.5F},
    [CAPTION_WITHIN] = {1, 0.052F, 0.9F, 0.038F, 0.958F, 0.03F, 0},
};
static const float LINE_WIDTH = 0.94F; /* Of a cell's. */
/* The foot of a picture with a caption in it is darkened by this much, over this share of it. */
static const float FOOT_SHADE = 0.85F, FOOT_HEIGHT = 0.3F;
/* Black pixels between pictures, each side, for each 1,000 of the page's shorter side. */
static const float GAP = 2;

struct sheet {
    const options *options;
    const caption_layout *layout;
    picture page;
    uint32_t columns, cell_width, cell_height, gap;
    uint32_t taken;
    bpt_renderer *renderer;
    font *font;
};

sheet *sheet_create(const options *options, uint32_t columns, uint32_t rows, caption_place place)
{
    const uint32_t width = options->camera.width, height = options->camera.height;
    const bool upright = height > width;
    sheet *self = allocate(1, sizeof *self);
    *self = (sheet){.options = options,
                    .layout = &LAYOUTS[place],
                    .page = picture_create(width, height, RGB),
                    .columns = upright ? rows : columns,
                    .renderer = renderer_for(options),
                    .font = font_open()};
    self->cell_width = width / self->columns;
    self->cell_height = height / (upright ? columns : rows);
    self->gap = (uint32_t)(GAP * (float)(upright ? width : height) / 1000) * 2;
    return self;
}

shot sheet_shot(const sheet *sheet)
{
    shot made = shot_of(sheet->options);
    made.camera.width = sheet->cell_width - sheet->gap;
    made.camera.height =
        (uint32_t)(sheet->layout->picture_height * (float)sheet->cell_height) - sheet->gap;
    return made;
}

/* Keeps a caption legible over a field of stars. */
static void shade_foot(const picture *picture, float rows)
{
    for (uint32_t y = 0; y < picture->height; y++) {
        const float rise = fminf((float)(picture->height - y) / rows, 1);
        const float kept = 1 - FOOT_SHADE * (1 - rise * rise * (3 - 2 * rise));
        uint8_t *row = picture_at(picture, 0, y);
        for (size_t i = 0; kept < 1 && i < (size_t)picture->width * RGB; i++)
            row[i] = (uint8_t)((float)row[i] * kept);
    }
}

void sheet_add(sheet *sheet, shot *shot, bpt_scene *scene, const char *title, const char *detail)
{
    const uint32_t left = sheet->taken % sheet->columns * sheet->cell_width + sheet->gap / 2;
    const uint32_t top = sheet->taken / sheet->columns * sheet->cell_height + sheet->gap / 2;
    const picture taken = shot_take(shot, sheet->renderer, scene);
    if (sheet->layout == &LAYOUTS[CAPTION_WITHIN])
        shade_foot(&taken, FOOT_HEIGHT * (float)taken.height);
    for (uint32_t y = 0; y < taken.height; y++)
        memcpy(picture_at(&sheet->page, left, top + y), picture_at(&taken, 0, y),
               (size_t)taken.width * RGB);
    free(taken.pixels);
    sheet->taken++;

    const caption_layout *l = sheet->layout;
    const float width = (float)taken.width, height = (float)(sheet->cell_height - sheet->gap);
    const float x = (float)left + l->left * width, unit = fminf(height, width);
    text_draw(&sheet->page, sheet->font, x, (float)top + height - (1 - l->title_baseline) * unit,
              (text_style){l->title_height * unit, LINE_WIDTH * width, l->align, {236, 240, 250}},
              title);
    text_draw(&sheet->page, sheet->font, x, (float)top + height - (1 - l->detail_baseline) * unit,
              (text_style){l->detail_height * unit, LINE_WIDTH * width, l->align, {176, 186, 210}},
              detail);
}

void sheet_finish(sheet *sheet, const char *path)
{
    picture_write(&sheet->page, path);
    font_close(sheet->font);
    bpt_renderer_destroy(sheet->renderer);
    free(sheet->page.pixels);
    free(sheet);
}
