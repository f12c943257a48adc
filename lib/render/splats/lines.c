/* A line is cut to the picture, and then drawn as dots less than a pixel apart. */
#include "render/splats/lines.h"

/* A line is one pixel wide in a picture of this height. */
static const float LINE_PICTURE_PIXELS = 1000;
static const double DOTS_A_PIXEL = 1.5;

/* Shares the light among the four pixels round a place. */
static void add_dot(const layer *layer, float x, float y, const float light[COLOURS])
{
    const int left = (int)(x + 0.5F) - 1, top = (int)(y + 0.5F) - 1;
    const float right = x - 0.5F - (float)left, lower = y - 0.5F - (float)top;
    const range rows = range_overlap((range){top, top + 2}, (range){0, layer->height});
    for (int row = rows.first; row < rows.end; row++)
        for (int colour = 0; colour < COLOURS; colour++) {
            float *to = layer_row(layer, row) + colour * layer->colour_stride + left;
            const float share = light[colour] * (row == top ? 1 - lower : lower);
            to[0] += share * (1 - right);
            to[1] += share * right;
        }
}

/* Narrows a stretch of the line, 0 to 1, to where a linear function of it is not negative. */
static void clip(double stretch[2], double at_first, double at_last)
{
    if (at_first >= 0 && at_last >= 0) return;
    const double crossing = at_first / (at_first - at_last);
    if (at_first >= 0 && crossing < stretch[1]) stretch[1] = crossing;
    if (at_last >= 0 && crossing > stretch[0]) stretch[0] = crossing;
    if (!(at_first >= 0 || at_last >= 0)) stretch[1] = -1;
}

static void draw_line(const framebuffer *framebuffer, const bpt_line_vertex *a,
                      const bpt_line_vertex *b)
{
    const pinhole *pinhole = &framebuffer->pinhole;
    const double3 p = pinhole_position(pinhole, (double3){a->x, a->y, a->z});
    const double3 q = pinhole_position(pinhole, (double3){b->x, b->y, b->z});
    const float first[COLOURS] = {a->red, a->green, a->blue};
    const float change[COLOURS] = {b->red - a->red, b->green - a->green, b->blue - a->blue};
    if (!__builtin_isfinite(dot3(p, q) + change[0] + change[1] + change[2])) return;

    double stretch[2] = {0, 1};
    clip(stretch, p.z - pinhole->near_clip, q.z - pinhole->near_clip);
    clip(stretch, p.x, q.x);
    clip(stretch, p.y, q.y);
    clip(stretch, pinhole->width * p.z - p.x, pinhole->width * q.z - q.x);
    clip(stretch, pinhole->height * p.z - p.y, pinhole->height * q.z - q.y);
    if (!(stretch[0] < stretch[1])) return;

    /* Pixels and 1 / depth are linear on the screen. Rounding may leave an end just outside. */
    float x[2], y[2], nearness[2];
    for (int end = 0; end < 2; end++) {
        const double3 at = step3(p, step3(q, p, -1), stretch[end]);
        x[end] = clamp_float((float)(at.x / at.z), 0, (float)pinhole->width);
        y[end] = clamp_float((float)(at.y / at.z), 0, (float)pinhole->height);
        nearness[end] = (float)(1 / at.z);
    }
    const float dx = x[1] - x[0], dy = y[1] - y[0], length = __builtin_sqrtf(dx * dx + dy * dy);
    const int dots = (int)(DOTS_A_PIXEL * length) + 1;
    const float area = length / (float)dots * (float)pinhole->height / LINE_PICTURE_PIXELS;
    for (int i = 0; i < dots; i++) {
        const float t = ((float)i + 0.5F) / (float)dots;
        const float column = x[0] + dx * t, row = y[0] + dy * t;
        const float depth = 1 / (nearness[0] + (nearness[1] - nearness[0]) * t);
        const float share = area * framebuffer_visibility(framebuffer, column, row, depth);
        const float along = (float)(stretch[0] + (stretch[1] - stretch[0]) * t);
        float light[COLOURS];
        for (int c = 0; c < COLOURS; c++) light[c] = (first[c] + change[c] * along) * share;
        add_dot(&framebuffer->layers[0], column, row, light);
    }
}

void lines_rasterise(const framebuffer *framebuffer, const bpt_line_vertex *vertices,
                     uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i += 2)
        draw_line(framebuffer, &vertices[i], &vertices[i + 1]);
}
