/* Adding the light of a frame's points, sprites and lines to the canvas.
 *
 * Nearly all are small and face the camera. Each of those is one stamp, and the skin hides it or
 * not as a whole. The rest are cards. */
#include "splats.h"

#include "fail.h"
#include "jobs.h"
#include "quad.h"

#include <math.h>
#include <string.h>

/* Points are taken a batch at a time, which bounds the memory and keeps it in the cache. */
enum { BLOCK_POINTS = 4096, BATCH_POINTS = 64 * BLOCK_POINTS };

/* Haze is smooth enough to be drawn on the layer where it is narrower than this. */
static const float WIDEST_HAZE_PIXELS = 16;
/* The depth over which a point or a line goes behind the skin, in framed radii. */
static const float SOFTNESS = 0.01F;
/* A line is one pixel wide in a picture of this height. */
static const float LINE_PICTURE_PIXELS = 1000;

typedef struct splat {
    vec4 light;
    const float *weights; /* NULL for a card. */
    int16_t left, top, side, level;
} splat;

struct splats {
    shapes *shapes;
    splat *batch;
    bins bins;
    const canvas *canvas;
    const stage *stage;
    uint32_t first, count; /* The batch in hand. Sprites are numbered after the points. */
};

splats *splats_create(void)
{
    splats *self = allocate(1, sizeof *self);
    self->shapes = shapes_create();
    self->batch = allocate(BATCH_POINTS, sizeof *self->batch);
    return self;
}

void splats_destroy(splats *splats)
{
    shapes_destroy(splats->shapes);
    bins_destroy(&splats->bins);
    free(splats->batch);
    free(splats);
}

static bpt_sprite item_at(const stage *stage, uint32_t index)
{
    const uint32_t points = stage->frame.written.points;
    if (index >= points) return stage->buffers.sprites[index - points];
    const bpt_point *p = &stage->buffers.points[index];
    return (bpt_sprite){.x = p->x,
                        .y = p->y,
                        .z = p->z,
                        .size = p->size,
                        .red = p->red,
                        .green = p->green,
                        .blue = p->blue,
                        .shape = p->shape};
}

static inline float clarity_at(const canvas *canvas, vec4 seen)
{
    return canvas_clarity(canvas, (int)clamp_f32(seen[0], 0, (float)canvas->width - 1),
                          (int)clamp_f32(seen[1], 0, (float)canvas->height - 1), seen[2],
                          SOFTNESS * canvas->camera.radius);
}

/* Splits where a stamp's shape begins into a first pixel and a phase. */
static int place_stamp(float centre, int width, int16_t *first_pixel)
{
    enum { LEAD = 4 * WIDEST_STAMP }; /* Keeps it positive, so that converting rounds down. */
    const int steps = (int)((centre - (float)width / 2 - 0.5F + LEAD) * STAMP_PHASES);
    *first_pixel = (int16_t)(steps / STAMP_PHASES - LEAD);
    return steps % STAMP_PHASES;
}

/* Returns the rows of the picture that the item touches. */
static span prepare(const splats *self, const bpt_sprite *item, splat *splat)
{
    const canvas *canvas = self->canvas;
    vec4 seen = camera_project(&canvas->camera, (vec4){item->x, item->y, item->z});
    float pixels = item->size * seen[3], shrink = 1;
    int level = 0;
    while (item->shape == BPT_SHAPE_HAZE && pixels > WIDEST_HAZE_PIXELS &&
           level + 1 < DRAWN_LAYERS) {
        level++;
        pixels /= 2;
        shrink /= 2;
    }
    const bool tilted = item->across[0] != 0 || item->across[1] != 0 || item->across[2] != 0;
    splat->weights = NULL;
    if (pixels > (tilted ? NARROWEST_STAMP : WIDEST_STAMP)) return card_rows(canvas, item);

    const float reach = (pixels / 2 + NARROWEST_STAMP) / shrink;
    const bool in_view = seen[2] > canvas->camera.nearest && seen[0] > -reach && seen[1] > -reach &&
                         seen[0] < (float)canvas->width + reach &&
                         seen[1] < (float)canvas->height + reach;
    const float strength = in_view ? clarity_at(canvas, seen) * pixels * pixels : 0;
    if (strength == 0) return (span){0, 0};

    const int width = (int)max_f32(pixels + 0.5F, NARROWEST_STAMP), side = stamp_side(width);
    const int phase = place_stamp(seen[0] * shrink, width, &splat->left) +
                      place_stamp(seen[1] * shrink, width, &splat->top) * STAMP_PHASES;
    splat->light = (vec4){item->red, item->green, item->blue} * strength;
    splat->weights =
        shapes_stamps(self->shapes, item->shape, width) + (ptrdiff_t)phase * side * side;
    splat->side = (int16_t)side;
    splat->level = (int16_t)level;
    return span_between((float)splat->top / shrink, (float)(splat->top + side - 1) / shrink,
                        (span){0, canvas->height});
}

static void prepare_block(void *context, uint32_t block)
{
    splats *self = context;
    for (uint32_t i = block * BLOCK_POINTS; i < (block + 1) * BLOCK_POINTS && i < self->count;
         i++) {
        const bpt_sprite item = item_at(self->stage, self->first + i);
        bins_place(&self->bins, i, prepare(self, &item, &self->batch[i]));
    }
}

static void stamp(const layer *layer, const splat *splat, span rows)
{
    const span columns =
        span_within((span){splat->left, splat->left + splat->side}, (span){0, layer->width});
    rows = span_within((span){splat->top, splat->top + splat->side}, rows);
    const vec4 colour = splat->light;
    for (int y = rows.first; y < rows.end; y++) {
        const float *weights = splat->weights + (ptrdiff_t)(y - splat->top) * splat->side;
        vec4 *light = layer_row(layer, y);
        for (int x = columns.first; x < columns.end; x++)
            light[x] += colour * weights[x - splat->left];
    }
}

static void draw_band(void *context, uint32_t band)
{
    const splats *self = context;
    const canvas *canvas = self->canvas;
    for (size_t i = self->bins.starts[band]; i < self->bins.starts[band + 1]; i++) {
        const uint32_t index = self->bins.items[i];
        const splat *splat = &self->batch[index];
        if (splat->weights) {
            stamp(&canvas->layers[splat->level], splat, band_rows(canvas, band, splat->level));
        } else {
            const bpt_sprite item = item_at(self->stage, self->first + index);
            card_draw(canvas, self->shapes, &item, band_rows(canvas, band, 0));
        }
    }
}

/* Shares the light among the four pixels round a place. */
static void dab(const canvas *canvas, vec4 seen, vec4 light)
{
    const float x = seen[0] - 0.5F, y = seen[1] - 0.5F;
    if (!(x >= 0 && y >= 0 && x < (float)canvas->width - 1 && y < (float)canvas->height - 1))
        return;
    const int left = (int)x, top = (int)y;
    const float right = x - (float)left, lower = y - (float)top;
    vec4 *above = layer_row(&canvas->layers[0], top) + left, *below = above + canvas->width;
    light *= clarity_at(canvas, seen);
    above[0] += light * ((1 - right) * (1 - lower));
    above[1] += light * (right * (1 - lower));
    below[0] += light * ((1 - right) * lower);
    below[1] += light * (right * lower);
}

static void draw_line(const canvas *canvas, const bpt_line_vertex *a, const bpt_line_vertex *b)
{
    const vec4 from = camera_project(&canvas->camera, (vec4){a->x, a->y, a->z});
    const vec4 to = camera_project(&canvas->camera, (vec4){b->x, b->y, b->z});
    if (min_f32(from[2], to[2]) <= canvas->camera.nearest) return;
    const vec4 first = {a->red, a->green, a->blue}, last = {b->red, b->green, b->blue};
    const float length = hypotf(to[0] - from[0], to[1] - from[1]);
    const int dabs = (int)(2 * length) + 1;
    const float area = length / (float)dabs * (float)canvas->height / LINE_PICTURE_PIXELS;
    for (int i = 0; i < dabs; i++) {
        const float along = ((float)i + 0.5F) / (float)dabs;
        dab(canvas, from + (to - from) * along, (first + (last - first) * along) * area);
    }
}

void splats_draw(splats *splats, const canvas *canvas, const stage *stage)
{
    const bpt_counts written = stage->frame.written;
    const uint32_t total = written.points + written.sprites;
    splats->canvas = canvas;
    splats->stage = stage;
    for (splats->first = 0; splats->first < total; splats->first += splats->count) {
        const uint32_t left = total - splats->first;
        splats->count = left < BATCH_POINTS ? left : BATCH_POINTS;
        bins_begin(&splats->bins, canvas, splats->count);
        jobs_run(canvas->threads, (splats->count - 1) / BLOCK_POINTS + 1, prepare_block, splats);
        bins_sort(&splats->bins, canvas, splats->count);
        jobs_run(canvas->threads, canvas->bands, draw_band, splats);
    }
    for (uint32_t i = 0; i + 1 < written.line_vertices; i += 2)
        draw_line(canvas, &stage->buffers.line_vertices[i], &stage->buffers.line_vertices[i + 1]);
}
