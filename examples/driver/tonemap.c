/* Turning the canvas's light into a picture: bloom, tone mapping and sRGB. */
#include "tonemap.h"

#include "fail.h"
#include "jobs.h"

#include <math.h>
#include <string.h>

enum { JOB_ROWS = 16, ENCODING_STEPS = 1 << 14, SMALLEST_SHARED_LAYER = 1 << 15 };

/* Bloom moves light and makes none. Each octave of blur between two widths, in heights of the
 * picture, takes up to this share; the last few octaves take less and less. */
static const float BLOOM_PER_OCTAVE = 0.09F;
static const float FINEST_BLOOM = 0.002F, COARSEST_BLOOM = 0.2F, FALLING_OCTAVES = 4;
/* Light of this strength is half bleached. */
static const float BLEACH_LIGHT = 3;
/* The share of the brightest channel that spills into the others, when fully bleached. */
static const float SPILL = 0.12F;

struct darkroom {
    layer blurs[LAYERS]; /* From level 1: all the light drawn on that layer or a finer one. */
    float bloom[LAYERS];
    float unspread[LAYERS]; /* The share of a layer's own light that no bloom takes. */
    uint8_t encoded[ENCODING_STEPS + 1];
    const canvas *canvas;
    int level;
    float gain;
    picture picture;
};

darkroom *darkroom_create(const canvas *canvas)
{
    darkroom *self = allocate(1, sizeof *self);
    float unspread = 1;
    for (int level = LAYERS - 1; level > 0; level--) {
        self->blurs[level] =
            layer_create(canvas->layers[level].width, canvas->layers[level].height);
        const float width = (float)(1 << level) / (float)canvas->height;
        const float rising = clamp_f32(log2f(width / FINEST_BLOOM), 0, 1);
        const float falling = clamp_f32(log2f(COARSEST_BLOOM / width) / FALLING_OCTAVES, 0, 1);
        self->bloom[level] = BLOOM_PER_OCTAVE * rising * falling * falling;
        unspread -= self->bloom[level];
        self->unspread[level] = unspread;
    }
    self->unspread[0] = unspread;

    for (int i = 0; i <= ENCODING_STEPS; i++) {
        const float light = (float)i / ENCODING_STEPS;
        const float value =
            light <= 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
        self->encoded[i] = (uint8_t)lrintf(value * UINT8_MAX);
    }
    return self;
}

void darkroom_destroy(darkroom *darkroom)
{
    for (int level = 1; level < LAYERS; level++) free(darkroom->blurs[level].light);
    free(darkroom);
}

static int inside(int index, int count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static span job_rows(const layer *layer, uint32_t job)
{
    return span_within((span){(int)job * JOB_ROWS, (int)(job + 1) * JOB_ROWS},
                       (span){0, layer->height});
}

/* Halves the finer blur with the weights 1, 3, 3, 1 each way, and adds this level's own light. */
static void shrink_rows(void *context, uint32_t job)
{
    const darkroom *self = context;
    const layer *fine = self->level == 1 ? &self->canvas->layers[0] : &self->blurs[self->level - 1];
    const layer *coarse = &self->blurs[self->level];
    const span rows = job_rows(coarse, job);
    for (int y = rows.first; y < rows.end; y++) {
        const vec4 *from[4], *own = layer_row(&self->canvas->layers[self->level], y);
        for (int k = 0; k < 4; k++) from[k] = layer_row(fine, inside(2 * y - 1 + k, fine->height));
        vec4 *to = layer_row(coarse, y);
        vec4 before = from[0][0] + from[3][0] + 3 * (from[1][0] + from[2][0]), left = before;
        for (int x = 0; x < coarse->width; x++) {
            const int i = inside(2 * x + 1, fine->width), k = inside(2 * x + 2, fine->width);
            const vec4 right = from[0][i] + from[3][i] + 3 * (from[1][i] + from[2][i]);
            const vec4 after = from[0][k] + from[3][k] + 3 * (from[1][k] + from[2][k]);
            to[x] = own[x] + (before + after + 3 * (left + right)) / 64;
            before = right;
            left = after;
        }
    }
}

/* Adds a coarser layer, enlarged bilinearly, to row `y` of a layer `width` wide. */
static void add_enlarged(vec4 *row, int width, int y, const layer *coarse)
{
    const vec4 *own = layer_row(coarse, y / 2);
    const vec4 *other = layer_row(coarse, inside(y / 2 + (y % 2 ? 1 : -1), coarse->height));
    vec4 here = (3 * own[0] + other[0]) / 16, before = here;
    for (int x = 0; x < width; x += 2) {
        const int next = inside(x / 2 + 1, coarse->width);
        const vec4 after = (3 * own[next] + other[next]) / 16;
        row[x] += 3 * here + before;
        if (x + 1 < width) row[x + 1] += 3 * here + after;
        before = here;
        here = after;
    }
}

/* Replaces a blur with all that this level and the coarser ones give the picture. */
static void gather_rows(void *context, uint32_t job)
{
    const darkroom *self = context;
    const int level = self->level;
    const layer *blur = &self->blurs[level];
    const span rows = job_rows(blur, job);
    for (int y = rows.first; y < rows.end; y++) {
        vec4 *row = layer_row(blur, y), *own = layer_row(&self->canvas->layers[level], y);
        for (int x = 0; x < blur->width; x++) {
            row[x] = row[x] * self->bloom[level] + own[x] * self->unspread[level];
            own[x] = (vec4){0};
        }
        if (level + 1 < LAYERS) add_enlarged(row, blur->width, y, &self->blurs[level + 1]);
    }
}

/* The curve follows 1 - exp(-light) at first, and keeps detail for longer. Faint light takes the
 * gain of its brightest channel, which keeps the hue. Bright light spills into the other channels
 * and lets each saturate alone, so that a blaze runs through yellow to white as on film. */
static vec4 tone(vec4 light)
{
    const float peak = max_f32(light[0], max_f32(light[1], light[2]));
    const float bleach = peak / (peak + BLEACH_LIGHT);
    light += (peak - light) * (SPILL * bleach);
    light[3] = peak;
    const vec4 rise = 1 + light / 4, gains = rise / (1 + light * rise);
    return light * (gains[3] + (gains - gains[3]) * bleach);
}

static void print_rows(void *context, uint32_t job)
{
    const darkroom *self = context;
    const layer *sharp = &self->canvas->layers[0];
    const span rows = job_rows(sharp, job);
    const float kept = self->unspread[0], gain = self->gain;
    const uint8_t *encoded = self->encoded;
    const int width = sharp->width;
    for (int y = rows.first; y < rows.end; y++) {
        vec4 *row = layer_row(sharp, y);
        uint8_t *bytes = picture_at(&self->picture, 0, (uint32_t)y);
        for (int x = 0; x < width; x++) row[x] *= kept;
        add_enlarged(row, width, y, &self->blurs[1]);
        for (int x = 0; x < width; x++, bytes += RGB) {
            const vec4 shown = tone(row[x] * gain) * (float)ENCODING_STEPS + 0.5F;
            const mask4 steps = __builtin_convertvector(shown, mask4);
            /* No tone is out of range, but a table must not depend on that. */
            const mask4 safe = steps & (steps >= 0) & (steps <= ENCODING_STEPS);
            bytes[0] = encoded[safe[0]];
            bytes[1] = encoded[safe[1]];
            bytes[2] = encoded[safe[2]];
        }
    }
}

static void run_pass(darkroom *self, int level, bpt_job *pass)
{
    const layer *layer = &self->canvas->layers[level];
    const bool small = layer->width * layer->height < SMALLEST_SHARED_LAYER;
    self->level = level;
    jobs_run(small ? 1 : self->canvas->threads, (uint32_t)(layer->height - 1) / JOB_ROWS + 1, pass,
             self);
}

picture develop(darkroom *darkroom, const canvas *canvas, float gain)
{
    darkroom->canvas = canvas;
    darkroom->gain = gain;
    darkroom->picture = picture_create((uint32_t)canvas->width, (uint32_t)canvas->height, RGB);
    for (int level = 1; level < LAYERS; level++) run_pass(darkroom, level, shrink_rows);
    for (int level = LAYERS - 1; level > 0; level--) run_pass(darkroom, level, gather_rows);
    run_pass(darkroom, 0, print_rows);
    return darkroom->picture;
}
