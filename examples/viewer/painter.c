/* Drawing a scene with OpenGL, as the first comment of each of the library's shaders says. */
#include "painter.h"

#include "../driver/fail.h"
#include "gl.h"
#include "shaders.h"

#include <stdbool.h>
#include <string.h>

enum { LEVELS = 10, SKIN_SAMPLES = 4, WIDEST_TILE = 256, NARROWEST_TILE = 4 };
enum {
    MESH_COLUMNS = 192,
    MESH_ROWS = 96,
    MESH_VERTICES = (MESH_COLUMNS + 1) * (MESH_ROWS + 1),
    MESH_INDICES = 6 * MESH_COLUMNS * MESH_ROWS
};

/* Items that add light, and the program that draws them. */
typedef struct layer {
    GLuint program;
    gl_stream stream;
    size_t count;
} layer;

enum { LINES, SPRITES, POINTS, LAYERS };

struct painter {
    bpt_buffers buffers;
    bpt_frame frame;
    float to_eye[16], projection[16];

    GLuint skin_program, downsample, upsample, tone_map;
    layer layers[LAYERS];
    gl_stream mesh, nothing;
    GLuint skin;
    bool skin_painted;
    uint32_t skin_revision;

    /* The skin is drawn with several samples a pixel, then resolved to level 0 and its depths. */
    GLuint sampled, sampled_light, sampled_depths, depths;
    gl_target levels[LEVELS];
};

static void create_streams(painter *self)
{
    static const gl_attribute VERTEX[] = {{3, GL_FLOAT, offsetof(bpt_vertex, x)},
                                          {3, GL_FLOAT, offsetof(bpt_vertex, normal)},
                                          {2, GL_FLOAT, offsetof(bpt_vertex, u)}};
    static const gl_attribute SPRITE[] = {{4, GL_FLOAT, offsetof(bpt_sprite, x)},
                                          {3, GL_FLOAT, offsetof(bpt_sprite, red)},
                                          {1, GL_UNSIGNED_INT, offsetof(bpt_sprite, shape)},
                                          {3, GL_FLOAT, offsetof(bpt_sprite, across)},
                                          {3, GL_FLOAT, offsetof(bpt_sprite, along)}};
    static const gl_attribute LINE[] = {
        {3, GL_FLOAT, offsetof(bpt_line_vertex, x)},
        {3, GL_FLOAT, offsetof(bpt_line_vertex, red)},
        {3, GL_FLOAT, sizeof(bpt_line_vertex) + offsetof(bpt_line_vertex, x)},
        {3, GL_FLOAT, sizeof(bpt_line_vertex) + offsetof(bpt_line_vertex, red)}};
    enum { POINT_ATTRIBUTES = 3 };

    self->mesh = gl_stream_create(sizeof(bpt_vertex), VERTEX, COUNT_OF(VERTEX), 0);
    self->nothing = gl_stream_create(0, NULL, 0, 0);
    self->layers[LINES].stream =
        gl_stream_create(2 * sizeof(bpt_line_vertex), LINE, COUNT_OF(LINE), 1);
    self->layers[SPRITES].stream =
        gl_stream_create(sizeof(bpt_sprite), SPRITE, COUNT_OF(SPRITE), 1);
    self->layers[POINTS].stream = gl_stream_create(sizeof(bpt_point), SPRITE, POINT_ATTRIBUTES, 1);
}

static void upload_mesh(const painter *self, const bpt_scene *scene)
{
    bpt_vertex *vertices = allocate(MESH_VERTICES, sizeof *vertices);
    uint32_t *indices = allocate(MESH_INDICES, sizeof *indices);
    GLuint buffer = 0;
    require(bpt_scene_mesh(scene, MESH_COLUMNS, MESH_ROWS, vertices, indices), NULL);
    gl_stream_fill(&self->mesh, vertices, MESH_VERTICES);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, MESH_INDICES * sizeof *indices, indices, GL_STATIC_DRAW);
    free(vertices);
    free(indices);
}

static void upload_shapes(void)
{
    float *tiles = allocate((size_t)BPT_SHAPE_COUNT * WIDEST_TILE * WIDEST_TILE, sizeof *tiles);
    gl_texture(SHAPES, GL_TEXTURE_2D_ARRAY, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE);
    for (int level = 0, side = WIDEST_TILE; side >= NARROWEST_TILE; level++, side /= 2) {
        require(bpt_shape_atlas(tiles, (uint32_t)side), NULL);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_R16F, side, side, BPT_SHAPE_COUNT, 0, GL_RED,
                     GL_FLOAT, tiles);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, level);
    }
    free(tiles);
}

static void upload_skin(painter *self, bpt_scene *scene)
{
    const uint32_t side = bpt_scene_skin_side(scene);
    const picture skin = picture_create(side, side, RGBA);
    require(bpt_scene_paint_skin(scene, skin.pixels, (size_t)side * side), NULL);
    gl_bind(SKIN, self->skin);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)side, (GLsizei)side, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, skin.pixels);
    self->skin_painted = true;
    self->skin_revision = self->frame.skin_revision;
    free(skin.pixels);
}

painter *painter_create(const bpt_scene *scene)
{
    painter *self = allocate(1, sizeof *self);
    self->buffers.size = sizeof self->buffers;
    self->frame.size = sizeof self->frame;
    self->skin_program = gl_program(skin_glsl, NULL);
    self->layers[LINES].program = gl_program(lines_glsl, NULL);
    self->layers[SPRITES].program = gl_program(splats_glsl, "SPRITES");
    self->layers[POINTS].program = gl_program(splats_glsl, NULL);
    self->downsample = gl_program(tonemap_glsl, "DOWNSAMPLE");
    self->upsample = gl_program(tonemap_glsl, "UPSAMPLE");
    self->tone_map = gl_program(tonemap_glsl, NULL);

    create_streams(self);
    upload_mesh(self, scene);
    upload_shapes();
    self->skin = gl_texture(SKIN, GL_TEXTURE_2D, GL_LINEAR, GL_REPEAT);
    glGenFramebuffers(1, &self->sampled);
    glGenRenderbuffers(1, &self->sampled_light);
    glGenRenderbuffers(1, &self->sampled_depths);
    glGenRenderbuffers(1, &self->depths);
    return self;
}

void painter_destroy(painter *painter)
{
    free(painter->buffers.points);
    free(painter->buffers.sprites);
    free(painter->buffers.line_vertices);
    free(painter);
}

static void attach(GLuint buffer, GLenum attachment, int samples, int width, int height)
{
    const GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA16F;
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void resize(painter *self, int width, int height)
{
    if (width == self->levels[0].width && height == self->levels[0].height) return;
    glBindFramebuffer(GL_FRAMEBUFFER, self->sampled);
    attach(self->sampled_light, GL_COLOR_ATTACHMENT0, SKIN_SAMPLES, width, height);
    attach(self->sampled_depths, GL_DEPTH_ATTACHMENT, SKIN_SAMPLES, width, height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        give_up("OpenGL cannot draw %d by %d pixels in floating point", width, height);

    for (int n = 0; n < LEVELS; n++, width = (width + 1) / 2, height = (height + 1) / 2) {
        gl_target_destroy(&self->levels[n]);
        self->levels[n] = gl_target_create(width, height);
        if (n == 0) attach(self->depths, GL_DEPTH_ATTACHMENT, 0, width, height);
    }
    gl_bind(SHARP, self->levels[0].texture);
}

static void emit(painter *self, bpt_scene *scene, const bpt_view *view)
{
    bpt_buffers *to = &self->buffers;
    bpt_counts room;
    require(bpt_scene_room(scene, view, &room), NULL);
    MAKE_ROOM(to->points, to->capacity.points, room.points);
    MAKE_ROOM(to->sprites, to->capacity.sprites, room.sprites);
    MAKE_ROOM(to->line_vertices, to->capacity.line_vertices, room.line_vertices);
    require(bpt_scene_emit(scene, view, to, &self->frame), NULL);
    require(bpt_view_matrices(view, self->to_eye, self->projection), NULL);

    const bpt_counts written = self->frame.written;
    const void *const items[LAYERS] = {to->line_vertices, to->sprites, to->points};
    const size_t counts[LAYERS] = {written.line_vertices / 2, written.sprites, written.points};
    for (int i = 0; i < LAYERS; i++)
        gl_stream_fill(&self->layers[i].stream, items[i], self->layers[i].count = counts[i]);
}

static void use(const painter *self, GLuint program, const float model_view[16])
{
    glUseProgram(program);
    glUniformMatrix4fv(gl_uniform("modelViewMatrix"), 1, GL_FALSE, model_view);
    glUniformMatrix4fv(gl_uniform("projectionMatrix"), 1, GL_FALSE, self->projection);
    glUniform2f(gl_uniform("viewport"), (float)self->levels[0].width,
                (float)self->levels[0].height);
}

static void draw_skin(painter *self, bpt_scene *scene)
{
    const bpt_frame *frame = &self->frame;
    if (!self->skin_painted || frame->skin_revision != self->skin_revision)
        upload_skin(self, scene);
    float model_view[16] = {[15] = 1};
    for (int i = 0; i < 12; i++) {
        model_view[i] = self->to_eye[i] * frame->scale;
        model_view[12 + i % 4] -= (float)(self->to_eye[i] * frame->origin[i / 4]);
    }
    const gl_target *sharp = &self->levels[0];
    glBindFramebuffer(GL_FRAMEBUFFER, self->sampled);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    use(self, self->skin_program, model_view);
    glUniform1f(gl_uniform("skin_gain"), frame->skin_gain);
    glUniform3fv(gl_uniform("skin_rim"), 1, frame->skin_rim);
    glBindVertexArray(self->mesh.layout);
    glDrawElements(GL_TRIANGLES, MESH_INDICES, GL_UNSIGNED_INT, NULL);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, sharp->framebuffer);
    glBlitFramebuffer(0, 0, sharp->width, sharp->height, 0, 0, sharp->width, sharp->height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

static void add_lights(const painter *self, GLenum depth_test, float gain)
{
    glDepthFunc(depth_test);
    for (const layer *layer = self->layers; layer < self->layers + LAYERS; layer++) {
        use(self, layer->program, self->to_eye);
        glUniform1f(gl_uniform("gain"), gain);
        gl_draw_squares(&layer->stream, layer->count);
    }
}

static void pass(const gl_target *from, const gl_target *to)
{
    gl_bind(SOURCE, from->texture);
    gl_draw_on(to);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* The coarsest level is never drawn on: it is the black that the bloom starts from. */
static void tone_map(const painter *self, double exposure)
{
    const gl_target *levels = self->levels;
    glBindVertexArray(self->nothing.layout);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    use(self, self->downsample, self->to_eye);
    for (int n = 1; n < LEVELS - 1; n++) pass(&levels[n - 1], &levels[n]);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC_ALPHA);
    use(self, self->upsample, self->to_eye);
    for (int n = LEVELS - 2; n > 0; n--) {
        glUniform1i(gl_uniform("level"), n);
        pass(&levels[n + 1], &levels[n]);
    }

    glDisable(GL_BLEND);
    use(self, self->tone_map, self->to_eye);
    glUniform1f(gl_uniform("exposure"), (float)exposure);
    pass(&levels[1], &(gl_target){.width = levels[0].width, .height = levels[0].height});
}

void painter_draw(painter *painter, bpt_scene *scene, const bpt_view *view, double exposure)
{
    resize(painter, (int)view->width, (int)view->height);
    emit(painter, scene, view);
    const bpt_frame *frame = &painter->frame;
    const bool has_skin = frame->skin_gain + frame->skin_opacity + frame->skin_rim[0] +
                              frame->skin_rim[1] + frame->skin_rim[2] >
                          0;
    gl_draw_on(&painter->levels[0]);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    if (has_skin)
        draw_skin(painter, scene);
    else
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    gl_draw_on(&painter->levels[0]);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    add_lights(painter, GL_LEQUAL, 1);
    if (has_skin && frame->skin_opacity < 1)
        add_lights(painter, GL_GREATER, 1 - frame->skin_opacity);
    tone_map(painter, exposure);
}

picture painter_read(const painter *painter)
{
    const int width = painter->levels[0].width, height = painter->levels[0].height;
    const picture upturned = picture_create((uint32_t)width, (uint32_t)height, RGB);
    const picture upright = picture_create(upturned.width, upturned.height, RGB);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, upturned.pixels);
    for (uint32_t y = 0; y < upright.height; y++)
        memcpy(picture_at(&upright, 0, y), picture_at(&upturned, 0, upright.height - 1 - y),
               (size_t)width * RGB);
    free(upturned.pixels);
    return upright;
}
