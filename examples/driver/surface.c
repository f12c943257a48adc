/* Drawing the skin: its mesh rasterised at four samples a pixel, then textured. */
#include "surface.h"

#include "fail.h"
#include "jobs.h"

#include <math.h>
#include <string.h>

enum { SAMPLES = 4, NARROWEST_TEXTURE = 256, WIDEST_TEXTURE = 8192, BYTE_VALUES = 256 };

/* A rotated grid, one sample to each lane. */
static const vec4 SAMPLE_X = {0.375F, 0.875F, 0.125F, 0.625F};
static const vec4 SAMPLE_Y = {0.125F, 0.375F, 0.625F, 0.875F};
/* Samples whose depths differ by less than this share lie on one sheet, and are shaded once. */
static const float ONE_SHEET = 0.002F;
/* Keeps rounding from opening cracks between triangles. */
static const float OVERLAP = -1e-4F;

typedef struct corner {
    float x, y;
    float nearness; /* 1 / depth; 0 behind the camera. */
    vec4 blend;     /* u, v, normal . to_eye and 1, times the nearness: linear on the screen. */
} corner;

/* What varies over a triangle, as a value at its first corner and a slope each way. */
typedef struct facet {
    float x, y;
    vec4 blend, blend_dx, blend_dy;
    float second_dx, second_dy, third_dx, third_dy; /* The other two corners' weights. */
    span columns, rows;
} facet;

typedef struct samples {
    vec4 nearness; /* 0 where there is no skin. */
    mask4 facet;
} samples;

struct surface {
    corner corners[MESH_VERTICES];
    facet facets[MESH_TRIANGLES];
    bins bins;
    float linear[BYTE_VALUES];
    canvas *canvas;
    const stage *stage;
};

surface *surface_create(void)
{
    surface *self = allocate(1, sizeof *self);
    for (int i = 0; i < BYTE_VALUES; i++) {
        const float value = (float)i / (BYTE_VALUES - 1);
        self->linear[i] =
            value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
    }
    return self;
}

void surface_destroy(surface *surface)
{
    bins_destroy(&surface->bins);
    free(surface);
}

static corner project_vertex(const camera *camera, const bpt_vertex *vertex, float scale)
{
    const vec4 place = (vec4){vertex->x, vertex->y, vertex->z} * scale;
    const vec4 seen = camera_project(camera, place), to_eye = camera->eye - place;
    const vec4 normal = {vertex->normal[0], vertex->normal[1], vertex->normal[2]};
    const float nearness = seen[2] > camera->nearest ? 1 / seen[2] : 0;
    const float facing = dot(normal, to_eye) / sqrtf(dot(to_eye, to_eye));
    return (corner){seen[0], seen[1], nearness, (vec4){vertex->u, vertex->v, facing, 1} * nearness};
}

static facet facet_of(const canvas *canvas, const corner *a, const corner *b, const corner *c)
{
    const float area = (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
    if (area == 0 || a->nearness * b->nearness * c->nearness == 0) return (facet){.rows = {0, 0}};
    facet f = {
        .x = a->x,
        .y = a->y,
        .blend = a->blend,
        .second_dx = (c->y - a->y) / area,
        .second_dy = (a->x - c->x) / area,
        .third_dx = (a->y - b->y) / area,
        .third_dy = (b->x - a->x) / area,
        .columns = span_between(min_f32(a->x, min_f32(b->x, c->x)),
                                max_f32(a->x, max_f32(b->x, c->x)), (span){0, canvas->width}),
        .rows = span_between(min_f32(a->y, min_f32(b->y, c->y)), max_f32(a->y, max_f32(b->y, c->y)),
                             (span){0, canvas->height}),
    };
    f.blend_dx = (b->blend - a->blend) * f.second_dx + (c->blend - a->blend) * f.third_dx;
    f.blend_dy = (b->blend - a->blend) * f.second_dy + (c->blend - a->blend) * f.third_dy;
    return f;
}

static void cover(const facet *restrict f, int32_t index, span rows, samples *restrict band,
                  int width)
{
    const span own = span_within(f->rows, rows);
    for (int y = own.first; y < own.end; y++) {
        const vec4 dy = SAMPLE_Y + ((float)y - f->y);
        samples *row = band + (size_t)(y - rows.first) * (size_t)width;
        for (int x = f->columns.first; x < f->columns.end; x++) {
            const vec4 dx = SAMPLE_X + ((float)x - f->x);
            const vec4 second = dx * f->second_dx + dy * f->second_dy;
            const vec4 third = dx * f->third_dx + dy * f->third_dy;
            const vec4 nearness = f->blend[3] + dx * f->blend_dx[3] + dy * f->blend_dy[3];
            const mask4 wins = (second >= OVERLAP) & (third >= OVERLAP) &
                               (1 - second - third >= OVERLAP) & (nearness > row[x].nearness);
            row[x].nearness = (vec4)(((mask4)nearness & wins) | ((mask4)row[x].nearness & ~wins));
            row[x].facet = (index & wins) | (row[x].facet & ~wins);
        }
    }
}

static inline vec4 decode(const surface *self, const uint8_t *texel)
{
    return (vec4){self->linear[texel[0]], self->linear[texel[1]], self->linear[texel[2]]};
}

static vec4 texture_at(const surface *self, float u, float v)
{
    /* A whole turn is added, so that converting to a whole number rounds down. */
    const picture *skin = &self->stage->skin;
    const int width = (int)skin->width, height = (int)skin->height;
    const float x = (clamp_f32(u, 0, 1) + 1) * (float)width - 0.5F;
    const float y = (clamp_f32(v, 0, 1) + 1) * (float)height - 0.5F;
    const int left = (int)x, top = (int)y;
    const float right = x - (float)left, lower = y - (float)top;
    const int first = (left & (width - 1)) * RGBA, second = ((left + 1) & (width - 1)) * RGBA;
    const uint8_t *above = picture_at(skin, 0, top & (height - 1));
    const uint8_t *below = picture_at(skin, 0, (top + 1) & (height - 1));
    return (decode(self, above + first) * (1 - right) + decode(self, above + second) * right) *
               (1 - lower) +
           (decode(self, below + first) * (1 - right) + decode(self, below + second) * right) *
               lower;
}

static inline vec4 shade_sample(const surface *self, const samples *pixel, int lane, int x, int y)
{
    const bpt_frame *frame = &self->stage->frame;
    const facet *f = &self->facets[pixel->facet[lane]];
    const vec4 blend = (f->blend + f->blend_dx * (SAMPLE_X[lane] + (float)x - f->x) +
                        f->blend_dy * (SAMPLE_Y[lane] + (float)y - f->y)) /
                       pixel->nearness[lane];
    const float edge_on = max_f32(1 - fabsf(blend[2]), 0);
    const vec4 rim = {frame->skin_rim[0], frame->skin_rim[1], frame->skin_rim[2]};
    const vec4 light = rim * (edge_on * edge_on * edge_on);
    if (frame->skin_gain == 0) return light;
    return light + texture_at(self, blend[0], blend[1]) * frame->skin_gain;
}

static vec4 shade_pixel(const surface *self, const samples *pixel, int x, int y, float *depth)
{
    const vec4 n = pixel->nearness;
    const float nearest = max_f32(max_f32(n[0], n[1]), max_f32(n[2], n[3]));
    const float farthest = min_f32(min_f32(n[0], n[1]), min_f32(n[2], n[3]));
    *depth = farthest > 0 ? 1 / farthest : INFINITY;
    vec4 sum = {0};
    if (nearest == 0) return sum;
    if (nearest - farthest < ONE_SHEET * nearest) return shade_sample(self, pixel, 0, x, y);
    for (int lane = 0; lane < SAMPLES; lane++)
        if (n[lane] > 0) sum += shade_sample(self, pixel, lane, x, y);
    return sum / SAMPLES;
}

static void paint_band(void *context, uint32_t band)
{
    const surface *self = context;
    canvas *canvas = self->canvas;
    const span rows = band_rows(canvas, band, 0);
    samples *covered = allocate((size_t)BAND_ROWS * (size_t)canvas->width, sizeof *covered);
    for (size_t i = self->bins.starts[band]; i < self->bins.starts[band + 1]; i++) {
        const uint32_t index = self->bins.items[i];
        cover(&self->facets[index], (int32_t)index, rows, covered, canvas->width);
    }

    const samples *pixel = covered;
    float *depth = canvas->skin_depth + (size_t)rows.first * (size_t)canvas->width;
    for (int y = rows.first; y < rows.end; y++) {
        vec4 *light = layer_row(&canvas->layers[0], y);
        for (int x = 0; x < canvas->width; x++)
            light[x] = shade_pixel(self, pixel++, x, y, depth++);
    }
    free(covered);
}

/* A power of two that gives the nearest part of the equator a texel for every pixel or two. */
static uint32_t texture_width(const camera *camera, float scale)
{
    const float radius = (float)BPT_OUTER_RADIUS * scale;
    const float depth = max_f32(sqrtf(dot(camera->eye, camera->eye)) - radius, camera->nearest);
    const float equator_pixels = 2 * (float)M_PI * radius * camera->focal_pixels / depth;
    uint32_t width = NARROWEST_TEXTURE;
    while (width < WIDEST_TEXTURE && (float)width * 2 < equator_pixels) width *= 2;
    return width;
}

void surface_draw(surface *surface, canvas *canvas, stage *stage)
{
    const float scale = stage->frame.scale;
    if (stage->frame.skin_gain != 0) stage_bake_skin(stage, texture_width(&canvas->camera, scale));
    surface->canvas = canvas;
    surface->stage = stage;

    corner *corners = surface->corners;
    for (int i = 0; i < MESH_VERTICES; i++)
        corners[i] = project_vertex(&canvas->camera, &stage->vertices[i], scale);
    bins_begin(&surface->bins, canvas, MESH_TRIANGLES);
    for (uint32_t i = 0; i < MESH_TRIANGLES; i++) {
        const uint32_t *t = stage->triangles[i];
        surface->facets[i] = facet_of(canvas, &corners[t[0]], &corners[t[1]], &corners[t[2]]);
        bins_place(&surface->bins, i, surface->facets[i].rows);
    }
    bins_sort(&surface->bins, canvas, MESH_TRIANGLES);
    jobs_run(canvas->threads, canvas->bands, paint_band, surface);
}
