/* The renderer's public calls: the three steps that scene_frame.h asks of any host. */
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "core/sized.h"
#include "render/skin/surface.h"
#include "render/splats/lines.h"
#include "render/splats/splats.h"
#include "render/tonemap.h"

#include <bpt/render.h>
#include <bpt/scene_text.h>

enum { MAX_SUGGESTED_POINTS = 1 << 22 };

/* Enough for every body to have a point, and for a galaxy's haze to fill the picture. */
static const double POINTS_A_CELL = 1.25, POINTS_A_PIXEL = 0.125;

struct bpt_renderer {
    bpt_workers *workers;
    framebuffer framebuffer;
    surface surface;
    splats splats;
    buffer tonemap_rows;
    buffer points, sprites, line_vertices; /* The frame that bpt_render() emits. */
};

bpt_status bpt_renderer_create(const bpt_host *host, bpt_renderer **renderer)
{
    REQUIRE(renderer);
    bpt_workers *workers = NULL;
    TRY(bpt_workers_create(host, &workers));
    void *block = NULL;
    const bpt_status status =
        bpt_workers_allocate(workers, sizeof **renderer, "a renderer", &block);
    if (status != BPT_OK) {
        bpt_workers_destroy(workers);
        return status;
    }
    *renderer = block;
    (*renderer)->workers = workers;
    (*renderer)->framebuffer.workers = workers;
    (*renderer)->framebuffer.lanes = bpt_workers_lanes(workers);
    return BPT_OK;
}

void bpt_renderer_destroy(bpt_renderer *renderer)
{
    if (!renderer) return;
    bpt_workers *workers = renderer->workers;
    surface_release(&renderer->surface, workers);
    splats_release(&renderer->splats, workers);
    bpt_workers_release(workers, renderer->framebuffer.memory.data);
    bpt_workers_release(workers, renderer->tonemap_rows.data);
    bpt_workers_release(workers, renderer->points.data);
    bpt_workers_release(workers, renderer->sprites.data);
    bpt_workers_release(workers, renderer->line_vertices.data);
    bpt_workers_release(workers, renderer);
    bpt_workers_destroy(workers);
}

/* One picture's arguments, in this library's own layout. */
typedef struct request {
    bpt_renderer *renderer;
    bpt_scene *scene;
    bpt_view view;
    bpt_image image;
    bpt_buffers buffers;
    bpt_frame frame;
} request;

static bpt_status read_picture(request *request, const bpt_view *view, const bpt_image *image)
{
    TRY(STRUCT_READ(&request->view, view));
    TRY(STRUCT_READ(&request->image, image));
    const uint32_t width = request->view.width, height = request->view.height;
    image = &request->image;
    if (!width || !height)
        return FAIL(BPT_ERROR_ARGUMENT, "the view has no camera: fill it with bpt_camera_aim()");
    if (width > BPT_MAX_PICTURE_SIDE || height > BPT_MAX_PICTURE_SIDE)
        return FAIL(BPT_ERROR_LIMIT, "the picture is %u by %u pixels, past the limit of %d a side",
                    width, height, BPT_MAX_PICTURE_SIDE);
    if (image->channels != COLOURS && image->channels != COLOURS + 1)
        return FAIL(BPT_ERROR_ARGUMENT, "image.channels is %u, and must be 3 or 4",
                    image->channels);
    if (!(__builtin_fabs(image->exposure) <= BPT_MAX_EXPOSURE))
        return FAIL(BPT_ERROR_ARGUMENT, "the exposure must be from -%d to %d stops",
                    BPT_MAX_EXPOSURE, BPT_MAX_EXPOSURE);
    if (!image->pixels) return FAIL(BPT_ERROR_ARGUMENT, "image.pixels is NULL");
    const unsigned long long bytes = (unsigned long long)width * height * image->channels;
    if (image->capacity < bytes)
        return FAIL(BPT_ERROR_LIMIT, "the picture takes %llu bytes, and there is room for %llu",
                    bytes, (unsigned long long)image->capacity);
    return BPT_OK;
}

static bpt_status draw(const request *request)
{
    bpt_renderer *self = request->renderer;
    const bpt_frame *frame = &request->frame;
    pinhole pinhole;
    TRY(pinhole_of(&request->view, frame, &pinhole));
    TRY(framebuffer_begin(&self->framebuffer, &pinhole));
    if (request->scene)
        TRY(surface_draw(&self->surface, &self->framebuffer, request->scene, frame));
    TRY(splats_draw(&self->splats, &self->framebuffer, &request->buffers, frame->written));
    lines_rasterise(&self->framebuffer, request->buffers.line_vertices,
                    frame->written.line_vertices);
    return tonemap_picture(&self->framebuffer, &self->tonemap_rows, &request->image);
}

static bool holds(const void *items, uint32_t capacity, uint32_t written)
{
    return written == 0 || (items && written <= capacity && written <= INT32_MAX);
}

bpt_status bpt_render_frame(bpt_renderer *renderer, bpt_scene *scene, const bpt_view *view,
                            const bpt_buffers *buffers, const bpt_frame *frame,
                            const bpt_image *image)
{
    EXACT_FLOATS;
    REQUIRE(renderer);
    request request = {.renderer = renderer, .scene = scene};
    TRY(read_picture(&request, view, image));
    TRY(STRUCT_READ(&request.buffers, buffers));
    TRY(STRUCT_READ(&request.frame, frame));
    buffers = &request.buffers;
    const bpt_counts written = request.frame.written;
    if (!holds(buffers->points, buffers->capacity.points, written.points) ||
        !holds(buffers->sprites, buffers->capacity.sprites, written.sprites) ||
        !holds(buffers->line_vertices, buffers->capacity.line_vertices, written.line_vertices))
        return FAIL(BPT_ERROR_ARGUMENT, "frame.written counts more than the buffers hold");
    return draw(&request);
}

static bpt_status emit(request *request, const bpt_view *view)
{
    bpt_renderer *self = request->renderer;
    bpt_counts room;
    TRY(bpt_scene_room(request->scene, view, &room));
    TRY(buffer_reserve(&self->points, self->workers, (uint64_t)room.points * sizeof(bpt_point),
                       "the points"));
    TRY(buffer_reserve(&self->sprites, self->workers, (uint64_t)room.sprites * sizeof(bpt_sprite),
                       "the sprites"));
    TRY(buffer_reserve(&self->line_vertices, self->workers,
                       (uint64_t)room.line_vertices * sizeof(bpt_line_vertex), "the lines"));
    request->buffers = (bpt_buffers){.size = sizeof(bpt_buffers),
                                     .capacity = room,
                                     .points = self->points.data,
                                     .sprites = self->sprites.data,
                                     .line_vertices = self->line_vertices.data};
    request->frame.size = sizeof(bpt_frame);
    return bpt_scene_emit(request->scene, view, &request->buffers, &request->frame);
}

bpt_status bpt_render(bpt_renderer *renderer, bpt_scene *scene, const bpt_view *view,
                      const bpt_image *image)
{
    EXACT_FLOATS;
    REQUIRE(renderer);
    request request = {.renderer = renderer, .scene = scene};
    TRY(read_picture(&request, view, image));
    TRY(emit(&request, view));
    return draw(&request);
}

uint32_t bpt_render_point_budget(const bpt_scene *scene, uint32_t width, uint32_t height)
{
    bpt_scale scale = {.size = sizeof scale};
    if (bpt_scene_scale(scene, &scale) != BPT_OK) return bpt_view_default().point_budget;
    const double wanted = POINTS_A_CELL * scale.side * scale.side + POINTS_A_PIXEL * width * height;
    if (wanted < bpt_view_default().point_budget) return bpt_view_default().point_budget;
    return wanted < MAX_SUGGESTED_POINTS ? (uint32_t)wanted : MAX_SUGGESTED_POINTS;
}
