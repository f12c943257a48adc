/* Drawing a frame with OpenGL: the three steps that scene_frame.h asks of any host. */
#include "painter.h"

#include "../driver/fail.h"
#include "gl.h"
#include "shaders.h"

#include <string.h>

enum { LEVELS = 10, SKIN_SAMPLES = 4, WIDEST_TILE = 256, NARROWEST_TILE = 4 };

/* The shaders' block "Frame". */
typedef struct uniforms {
    vec4 eye_and_focal_pixels, right_and_radius, up_and_exposure, forward_and_scale;
    vec4 rim_and_gain, picture_and_centre, opacity;
} uniforms;

struct painter {
    GLuint skin_program, splat_program, line_program, shrink, gather, develop;
    gl_stream mesh, points, sprites, lines, nothing;
    GLuint skin;
    uint32_t skin_revision;

    /* The skin is drawn with several samples a pixel, then resolved to `depths` and level 0. */
    GLuint sampled, sampled_light, sampled_depths;
    gl_target depths, levels[LEVELS];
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
    self->points = gl_stream_create(sizeof(bpt_point), SPRITE, POINT_ATTRIBUTES, 1);
    self->sprites = gl_stream_create(sizeof(bpt_sprite), SPRITE, COUNT_OF(SPRITE), 1);
    self->lines = gl_stream_create(2 * sizeof(bpt_line_vertex), LINE, COUNT_OF(LINE), 1);
    self->nothing = gl_stream_create(0, NULL, 0, 0);
}

static void bind_new_buffer(GLenum target)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    if (target == GL_UNIFORM_BUFFER)
        glBindBufferBase(target, 0, buffer);
    else
        glBindBuffer(target, buffer);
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

static void upload_skin(painter *self, const stage *stage)
{
    const uint32_t side = bpt_scene_skin_side(stage->scene);
    const picture skin = picture_create(side, side, RGBA);
    require(bpt_scene_paint_skin(stage->scene, skin.pixels, (size_t)side * side), NULL);
    gl_bind(SKIN, self->skin);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)side, (GLsizei)side, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, skin.pixels);
    self->skin_revision = stage->frame.skin_revision;
    free(skin.pixels);
}

painter *painter_create(const stage *stage)
{
    painter *self = allocate(1, sizeof *self);
    self->skin_program = gl_program(skin_glsl, NULL);
    self->splat_program = gl_program(splat_glsl, NULL);
    self->line_program = gl_program(line_glsl, NULL);
    self->shrink = gl_program(film_glsl, "SHRINK");
    self->gather = gl_program(film_glsl, "GATHER");
    self->develop = gl_program(film_glsl, "DEVELOP");

    create_streams(self);
    gl_stream_fill(&self->mesh, stage->vertices, MESH_VERTICES);
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof stage->triangles, stage->triangles,
                 GL_STATIC_DRAW);
    bind_new_buffer(GL_UNIFORM_BUFFER);

    upload_shapes();
    self->skin = gl_texture(SKIN, GL_TEXTURE_2D, GL_LINEAR, GL_REPEAT);
    upload_skin(self, stage);
    glGenFramebuffers(1, &self->sampled);
    glGenRenderbuffers(1, &self->sampled_light);
    glGenRenderbuffers(1, &self->sampled_depths);
    return self;
}

static void attach_samples(GLuint samples, GLenum attachment, GLenum format, int width, int height)
{
    glBindRenderbuffer(GL_RENDERBUFFER, samples);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, SKIN_SAMPLES, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, samples);
}

void painter_resize(painter *painter, int width, int height)
{
    if (width == painter->depths.width && height == painter->depths.height) return;
    glBindFramebuffer(GL_FRAMEBUFFER, painter->sampled);
    attach_samples(painter->sampled_light, GL_COLOR_ATTACHMENT0, GL_RGBA16F, width, height);
    attach_samples(painter->sampled_depths, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width,
                   height);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        give_up("OpenGL cannot draw %d by %d pixels in floating point", width, height);

    gl_target_destroy(&painter->depths);
    painter->depths = gl_target_create(GL_DEPTH_COMPONENT24, width, height);
    for (int n = 0; n < LEVELS; n++, width = (width + 1) / 2, height = (height + 1) / 2) {
        gl_target_destroy(&painter->levels[n]);
        painter->levels[n] = gl_target_create(GL_RGBA16F, width, height);
    }
    gl_bind(SKIN_DEPTHS, painter->depths.texture);
    gl_bind(SHARP, painter->levels[0].texture);
}

static vec4 with_last(vec4 three, float last)
{
    three[3] = last;
    return three;
}

static void upload_uniforms(const painter *self, const bpt_frame *frame, const camera *camera,
                            float exposure)
{
    const float width = (float)self->depths.width, height = (float)self->depths.height;
    const uniforms values = {
        with_last(camera->eye, camera->focal_pixels),
        with_last(camera->right, camera->radius),
        with_last(-camera->down, exposure),
        with_last(camera->forward, frame->scale),
        {frame->skin_rim[0], frame->skin_rim[1], frame->skin_rim[2], frame->skin_gain},
        {width, height, camera->centre_x, height - camera->centre_y},
        {frame->skin_opacity}};
    glBufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
}

static void resolve(const painter *self, const gl_target *target, GLbitfield part)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, self->sampled);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      part, GL_NEAREST);
}

static void draw_skin(const painter *self)
{
    gl_draw_on(&(gl_target){self->sampled, 0, self->depths.width, self->depths.height});
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(self->skin_program);
    glBindVertexArray(self->mesh.layout);
    glDrawElements(GL_TRIANGLES, 3 * MESH_TRIANGLES, GL_UNSIGNED_INT, NULL);
    glDisable(GL_DEPTH_TEST);
    resolve(self, &self->depths, GL_DEPTH_BUFFER_BIT);
    resolve(self, &self->levels[0], GL_COLOR_BUFFER_BIT);
}

static void add_lights(const painter *self, const stage *stage, const bpt_sprite *marker)
{
    const bpt_counts written = stage->frame.written;
    gl_draw_on(&self->levels[0]);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glUseProgram(self->line_program);
    gl_draw_squares(&self->lines, stage->buffers.line_vertices, written.line_vertices / 2);
    glUseProgram(self->splat_program);
    gl_draw_squares(&self->sprites, stage->buffers.sprites, written.sprites);
    gl_draw_squares(&self->sprites, marker, marker != NULL);

    /* Drawing the sprites leaves undefined the two inputs that points lack. */
    glVertexAttrib3f(3, 0, 0, 0);
    glVertexAttrib3f(4, 0, 0, 0);
    gl_draw_squares(&self->points, stage->buffers.points, written.points);
}

static void pass(const gl_target *from, const gl_target *to)
{
    gl_bind(SOURCE, from->texture);
    gl_draw_on(to);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* The coarsest level is never drawn on: it is the black that the gathering starts from. */
static void develop(const painter *self)
{
    const gl_target *levels = self->levels;
    glBindVertexArray(self->nothing.layout);
    glDisable(GL_BLEND);
    glUseProgram(self->shrink);
    for (int n = 1; n < LEVELS - 1; n++) pass(&levels[n - 1], &levels[n]);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_SRC_ALPHA);
    glUseProgram(self->gather);
    for (int n = LEVELS - 2; n > 0; n--) {
        glUniform1i(glGetUniformLocation(self->gather, "level"), n);
        pass(&levels[n + 1], &levels[n]);
    }

    glDisable(GL_BLEND);
    glUseProgram(self->develop);
    pass(&levels[1], &(gl_target){.width = levels[0].width, .height = levels[0].height});
}

void painter_draw(painter *painter, const stage *stage, const camera *camera, float exposure,
                  const bpt_sprite *marker)
{
    const bpt_frame *frame = &stage->frame;
    if (frame->skin_gain > 0 && frame->skin_revision != painter->skin_revision)
        upload_skin(painter, stage);
    upload_uniforms(painter, frame, camera, exposure);
    draw_skin(painter);
    add_lights(painter, stage, marker);
    develop(painter);
}

picture painter_read(const painter *painter)
{
    const int width = painter->depths.width, height = painter->depths.height;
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
