/* Drawing a square that is large or tilted, by casting a ray at it through each pixel. */
#include "quad.h"

#include <math.h>

/* A card fades into the skin over this share of its side, and is not cut off by it. */
static const float SOFTNESS = 0.25F;

/* In the camera's axes. The two sides are whole lengths. */
typedef struct card {
    vec4 centre, across, along;
    span columns, rows;
} card;

static vec4 cross(vec4 a, vec4 b)
{
    return (vec4){a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

static card card_of(const canvas *canvas, const bpt_sprite *sprite)
{
    const camera *camera = &canvas->camera;
    const vec4 centre = {sprite->x, sprite->y, sprite->z};
    vec4 across = {sprite->across[0], sprite->across[1], sprite->across[2]};
    vec4 along = {sprite->along[0], sprite->along[1], sprite->along[2]};
    if (dot(across, across) == 0) {
        across = camera->right;
        along = camera->down;
    }
    across *= sprite->size;
    along *= sprite->size;

    vec4 low = {INFINITY, INFINITY}, high = -low;
    for (int i = 0; i < 4; i++) {
        const vec4 corner =
            centre + across * (i & 1 ? 0.5F : -0.5F) + along * (i & 2 ? 0.5F : -0.5F);
        const vec4 seen = camera_project(camera, corner);
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = min_f32(low[axis], seen[axis]);
            high[axis] = max_f32(high[axis], seen[axis]);
        }
    }
    return (card){camera_turn(camera, centre - camera->eye), camera_turn(camera, across),
                  camera_turn(camera, along),
                  span_between(low[0], high[0], (span){0, canvas->width}),
                  span_between(low[1], high[1], (span){0, canvas->height})};
}

span card_rows(const canvas *canvas, const bpt_sprite *sprite)
{
    const card card = card_of(canvas, sprite);
    return card.columns.first < card.columns.end ? card.rows : (span){0, 0};
}

/* `u` and `v` are within 0 to 1, and the tile is at least two texels wide. */
static float tile_at(const float *tile, int side, float u, float v)
{
    const float x = clamp_f32(u * (float)side - 0.5F, 0, (float)side - 1);
    const float y = clamp_f32(v * (float)side - 0.5F, 0, (float)side - 1);
    const int left = (int)min_f32(x, (float)side - 2), top = (int)min_f32(y, (float)side - 2);
    const float right = x - (float)left, lower = y - (float)top;
    const float *above = tile + (ptrdiff_t)top * side + left, *below = above + side;
    return (above[0] * (1 - right) + above[1] * right) * (1 - lower) +
           (below[0] * (1 - right) + below[1] * right) * lower;
}

/* The finest tile whose texels, foreshortened, are about a pixel. */
static int tile_level(const camera *camera, const card *card, float volume)
{
    const float depth = max_f32(card->centre[2], camera->nearest);
    const float pixels = camera->focal_pixels * sqrtf(fabsf(volume) / (depth * depth * depth));
    int level = 2;
    while (level + 1 < TILE_LEVELS && (float)(1 << level) < pixels * (float)M_SQRT1_2) level++;
    return level;
}

void card_draw(const canvas *canvas, const shapes *shapes, const bpt_sprite *sprite, span rows)
{
    /* Cramer's rule solves depth * ray = centre + u * across + v * along. */
    const camera *camera = &canvas->camera;
    const card card = card_of(canvas, sprite);
    const vec4 normal = cross(card.across, card.along);
    const vec4 for_u = cross(card.along, card.centre), for_v = cross(card.centre, card.across);
    const float volume = dot(normal, card.centre);

    const int level = tile_level(camera, &card, volume);
    const float *tile = shapes_tile(shapes, sprite->shape, level);
    const vec4 colour = {sprite->red, sprite->green, sprite->blue};
    rows = span_within(card.rows, rows);
    for (int y = rows.first; y < rows.end; y++) {
        vec4 *light = layer_row(&canvas->layers[0], y);
        for (int x = card.columns.first; x < card.columns.end; x++) {
            const vec4 ray = {(float)x + 0.5F - camera->centre_x,
                              (float)y + 0.5F - camera->centre_y, camera->focal_pixels};
            const float scale = 1 / dot(normal, ray);
            const float u = dot(for_u, ray) * scale, v = dot(for_v, ray) * scale;
            const float depth = volume * scale * camera->focal_pixels;
            if (!(fabsf(u) < 0.5F && fabsf(v) < 0.5F && depth > camera->nearest)) continue;
            light[x] += colour * (tile_at(tile, 1 << level, u + 0.5F, v + 0.5F) *
                                  canvas_clarity(canvas, x, y, depth, SOFTNESS * sprite->size));
        }
    }
}
