/* A frame as binary glTF 2.0.
 *
 * glTF has no additive light, and a path tracer gives up after a few clear layers. So soft light is
 * drawn by the library's renderer into a texture, and each bright star becomes a small solid. With
 * the whole universe in view that texture is the skin's; closer in, it is a backdrop. */
#include "glb.h"

#include "../draw/shot.h"
#include "../fail.h"
#include "gltf.h"
#include "skin_map.h"

#include <math.h>
#include <string.h>

/* A skin this opaque is written as solid, since viewers sort blended triangles badly. */
static const float SOLID_OPACITY = 0.75F;
/* In a close view the focus is this far from the eye, and the backdrop this many times as far. */
static const double CLOSE_FOCUS = 10, BACKDROP_FOCUSES = 2;
/* A star with less light than this, in pixels of white, is in the texture alone. */
static const double FAINTEST_SOLID = 0.4;
/* A solid's radius, in pixels. */
static const double MIN_RADIUS = 0.5, MAX_RADIUS = 1.2;
static const double SRGB_POWER = 2.2;

typedef struct exporter {
    gltf *gltf;
    bpt_view view;     /* Its eye and focus are in the file's units. */
    double axes[3][3]; /* The camera's right, up and back. */
    double gain;
    bpt_frame frame;
    bpt_point *points; /* The frame's points, and then its sprites. */
    bpt_line_vertex *line_vertices;
    skin_map *skin; /* NULL in a close view. */
    picture backdrop;
} exporter;

static void emit(exporter *self, bpt_scene *scene, const bpt_view *view)
{
    bpt_buffers buffers = {.size = sizeof buffers};
    require(bpt_scene_room(scene, view, &buffers.capacity), NULL);
    const bpt_counts room = buffers.capacity;
    buffers.points = self->points = allocate((size_t)room.points + room.sprites, sizeof(bpt_point));
    buffers.sprites = allocate(room.sprites, sizeof(bpt_sprite));
    buffers.line_vertices = self->line_vertices =
        allocate(room.line_vertices, sizeof(bpt_line_vertex));
    self->frame.size = sizeof self->frame;
    require(bpt_scene_emit(scene, view, &buffers, &self->frame), NULL);
    for (uint32_t i = 0; i < self->frame.written.sprites; i++)
        memcpy(&self->points[self->frame.written.points + i], &buffers.sprites[i],
               sizeof(bpt_point));
    free(buffers.sprites);
}

/* ---- The whole universe */

static void fit_colour(float *red, float *green, float *blue)
{
    const float peak = fmaxf(fmaxf(*red, *green), fmaxf(*blue, 1));
    *red /= peak;
    *green /= peak;
    *blue /= peak;
}

static void add_skin_and_lines(const exporter *self)
{
    const float opacity = self->frame.skin_opacity;
    const bool flat = self->skin->tube_radius == 0;
    gltf_add_mesh(self->gltf,
                  &(gltf_mesh){.name = "skin",
                               .mode = GLTF_TRIANGLES,
                               .vertices = self->skin->vertices,
                               .vertex_count = SKIN_VERTICES,
                               .stride = sizeof(bpt_vertex),
                               .normal_offset = offsetof(bpt_vertex, normal),
                               .uv_offset = offsetof(bpt_vertex, u),
                               .indices = self->skin->indices,
                               .index_count = SKIN_INDICES,
                               .texture = &self->skin->texture,
                               .opacity = flat || opacity >= SOLID_OPACITY ? 1 : opacity,
                               .scale = self->frame.scale});
    bpt_line_vertex *ends = self->line_vertices;
    for (uint32_t i = 0; i < self->frame.written.line_vertices; i++)
        fit_colour(&ends[i].red, &ends[i].green, &ends[i].blue);
    gltf_add_mesh(self->gltf, &(gltf_mesh){.name = "lines",
                                           .mode = GLTF_LINES,
                                           .vertices = ends,
                                           .vertex_count = self->frame.written.line_vertices,
                                           .stride = sizeof *ends,
                                           .colour_offset = offsetof(bpt_line_vertex, red),
                                           .opacity = 0.5F,
                                           .scale = 1});
}

/* ---- A close view */

/* Puts the eye at the origin, at a scale that other programs' floats and clip distances suit. */
static void rescale(exporter *self)
{
    const float factor = (float)(CLOSE_FOCUS / self->view.focus);
    for (uint32_t i = 0; i < self->frame.written.points + self->frame.written.sprites; i++) {
        bpt_point *point = &self->points[i];
        point->x *= factor, point->y *= factor, point->z *= factor, point->size *= factor;
    }
    memset(self->view.eye, 0, sizeof self->view.eye);
    self->view.focus = CLOSE_FOCUS;
}

static void add_backdrop(const exporter *self)
{
    enum { CORNERS = 4 };
    static const uint32_t INDICES[] = {0, 2, 1, 1, 2, 3};
    const double depth = BACKDROP_FOCUSES * CLOSE_FOCUS;
    const double height = 2 * depth * tan(self->view.fov_y / 2);
    const double width = height * self->view.width / self->view.height;
    struct corner {
        float position[3], u, v;
    } corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        corners[i].u = (float)(i & 1);
        corners[i].v = (float)(i >> 1);
        for (int k = 0; k < 3; k++)
            corners[i].position[k] = (float)(self->axes[0][k] * (corners[i].u - 0.5) * width +
                                             self->axes[1][k] * (0.5 - corners[i].v) * height -
                                             self->axes[2][k] * depth);
    }
    gltf_add_mesh(self->gltf, &(gltf_mesh){.name = "backdrop",
                                           .mode = GLTF_TRIANGLES,
                                           .vertices = corners,
                                           .vertex_count = CORNERS,
                                           .stride = sizeof *corners,
                                           .uv_offset = offsetof(struct corner, u),
                                           .indices = INDICES,
                                           .index_count = COUNT_OF(INDICES),
                                           .texture = &self->backdrop,
                                           .opacity = 1,
                                           .scale = 1});
}

/* ---- Stars */

/* A solid is an octahedron. */
enum { SOLID_VERTICES = 6, SOLID_INDICES = 24 };

static double along_axis(const exporter *self, const bpt_point *point, int axis)
{
    const double *eye = self->view.eye, *unit = self->axes[axis];
    return (point->x - eye[0]) * unit[0] + (point->y - eye[1]) * unit[1] +
           (point->z - eye[2]) * unit[2];
}

/* The texel that has the star's own glow, or NULL. */
static const uint8_t *texel_behind(const exporter *self, const bpt_point *star, double pixel_size)
{
    const picture *texture = self->skin ? &self->skin->texture : &self->backdrop;
    double uv[2] = {0.5 + along_axis(self, star, 0) / (pixel_size * self->view.width),
                    0.5 - along_axis(self, star, 1) / (pixel_size * self->view.height)};
    if (self->skin && !skin_map_locate(self->skin, star, uv)) return NULL;
    if (!(uv[0] >= 0 && uv[0] < 1 && uv[1] >= 0 && uv[1] < 1)) return NULL;
    return picture_at(texture, (uint32_t)(uv[0] * texture->width),
                      (uint32_t)(uv[1] * texture->height));
}

/* False if the star is to have no solid. `mean` is its shape's. */
static bool shape_solid(const exporter *self, const bpt_point *star, float mean,
                        bpt_line_vertex corners[SOLID_VERTICES])
{
    const double depth = -along_axis(self, star, 2);
    if (!(depth > 0 && (self->skin || depth < BACKDROP_FOCUSES * CLOSE_FOCUS))) return false;
    const double pixel_size = 2 * depth * tan(self->view.fov_y / 2) / self->view.height;
    const double colour[RGB] = {star->red, star->green, star->blue};
    const double peak = fmax(colour[0], fmax(colour[1], colour[2]));
    const double flux = self->gain * peak * mean * pow(star->size / pixel_size, 2);
    const uint8_t *texel = texel_behind(self, star, pixel_size);
    if (flux < (texel || !self->skin ? FAINTEST_SOLID : FAINTEST_SOLID / 10)) return false;

    /* It must never be darker than the glow that it hides. */
    const double radius = fmin(fmax(pow(flux, 0.25) / 3, MIN_RADIUS), MAX_RADIUS);
    float shown[RGB];
    for (int c = 0; c < RGB; c++)
        shown[c] = (float)fmax(-expm1(-flux / (2 * radius * radius)) * colour[c] / peak,
                               texel ? pow((double)texel[c] / UINT8_MAX, SRGB_POWER) : 0);
    for (int i = 0; i < SOLID_VERTICES; i++) {
        const double *axis = self->axes[i / 2], reach = (i % 2 ? -radius : radius) * pixel_size;
        corners[i] = (bpt_line_vertex){(float)(star->x + axis[0] * reach),
                                       (float)(star->y + axis[1] * reach),
                                       (float)(star->z + axis[2] * reach),
                                       shown[0],
                                       shown[1],
                                       shown[2]};
    }
    return true;
}

static void add_solids(const exporter *self, const bpt_point *stars, uint32_t count)
{
    static const uint32_t FACES[SOLID_INDICES] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                                  2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    float means[BPT_SHAPE_COUNT];
    require(bpt_shape_atlas(means, 1), NULL);
    bpt_line_vertex(*corners)[SOLID_VERTICES] = allocate(count, sizeof *corners);
    uint32_t solids = 0;
    for (uint32_t i = 0; i < count; i++)
        if (stars[i].shape == BPT_SHAPE_STAR)
            solids += shape_solid(self, &stars[i], means[BPT_SHAPE_STAR], corners[solids]);

    uint32_t *indices = allocate(solids, sizeof FACES);
    for (size_t i = 0; i < (size_t)solids * SOLID_INDICES; i++)
        indices[i] = (uint32_t)(i / SOLID_INDICES * SOLID_VERTICES) + FACES[i % SOLID_INDICES];
    gltf_add_mesh(self->gltf, &(gltf_mesh){.name = "bright_stars",
                                           .mode = GLTF_TRIANGLES,
                                           .vertices = corners,
                                           .vertex_count = solids * SOLID_VERTICES,
                                           .stride = sizeof **corners,
                                           .colour_offset = offsetof(bpt_line_vertex, red),
                                           .indices = indices,
                                           .index_count = solids * SOLID_INDICES,
                                           .opacity = 1,
                                           .scale = 1});
    free(indices);
    free(corners);
}

/* Points are data for a host's own material. Theirs is clear, since viewers draw dark dots. */
static void add_points(gltf *gltf, const char *name, bpt_point *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        fit_colour(&points[i].red, &points[i].green, &points[i].blue);
    gltf_add_mesh(gltf, &(gltf_mesh){.name = name,
                                     .mode = GLTF_POINTS,
                                     .vertices = points,
                                     .vertex_count = count,
                                     .stride = sizeof *points,
                                     .colour_offset = offsetof(bpt_point, red),
                                     .size_offset = offsetof(bpt_point, size),
                                     .opacity = 0,
                                     .scale = 1});
}

/* Moves the haze after the other points, and returns how many those are. */
static uint32_t set_haze_apart(bpt_point *points, uint32_t count)
{
    uint32_t sharp = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].shape == BPT_SHAPE_HAZE) continue;
        const bpt_point point = points[i];
        points[i] = points[sharp];
        points[sharp++] = point;
    }
    return sharp;
}

void glb_write(bpt_scene *scene, const options *options)
{
    shot shot = shot_of(options);
    exporter self = {
        .gltf = gltf_create(), .view = shot_aim(&shot, scene), .gain = exp2(shot.exposure)};
    camera_axes(&self.view, self.axes);
    bpt_renderer *renderer = renderer_for(options);
    if (options->camera.pose.zoom > 0 && options->camera.pose.zoom <= 1) {
        bpt_view all_round = self.view;
        all_round.width = all_round.height = 0;
        emit(&self, scene, &all_round);
        self.skin =
            skin_map_create(scene, renderer, &self.frame, self.points,
                            self.frame.written.points + self.frame.written.sprites, shot.exposure);
        add_skin_and_lines(&self);
    } else {
        emit(&self, scene, &self.view);
        self.backdrop = shot_take(&shot, renderer, scene);
        rescale(&self);
        add_backdrop(&self);
    }
    bpt_renderer_destroy(renderer);

    const bpt_counts written = self.frame.written;
    const uint32_t sharp = set_haze_apart(self.points, written.points);
    add_solids(&self, self.points, sharp);
    add_points(self.gltf, "stars", self.points, sharp);
    add_points(self.gltf, "gas", self.points + sharp, written.points - sharp);
    add_points(self.gltf, "flashes", self.points + written.points, written.sprites);
    gltf_add_camera(self.gltf, &self.view);
    gltf_finish(self.gltf, options->out_path);

    if (self.skin) free(self.skin->texture.pixels);
    free(self.skin);
    free(self.backdrop.pixels);
    free(self.points);
    free(self.line_vertices);
}
