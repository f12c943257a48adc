/* OpenGL 3.3's plumbing: programs, textures, framebuffers and vertex layouts. */
#ifndef VIEWER_GL_H
#define VIEWER_GL_H

#include <epoxy/gl.h>
#include <stddef.h>

/* Each of the shaders' samplers has a texture unit of its own. */
typedef enum sampler { SOURCE, SHARP, SHAPES, SKIN, SAMPLER_COUNT } sampler;

/* Builds both stages from one shader file, with the macro `variant` defined unless NULL. */
GLuint gl_program(const char *source, const char *variant);
/* Of the program in use; -1, which OpenGL ignores, if it has none of that name. */
GLint gl_uniform(const char *name);

/* These two leave the texture bound to the sampler's unit, and that unit active. */
GLuint gl_texture(sampler sampler, GLenum target, GLint filter, GLint wrap);
void gl_bind(sampler sampler, GLuint texture);

/* A texture that can be drawn on. */
typedef struct gl_target {
    GLuint framebuffer, texture;
    int width, height;
} gl_target;

/* Of half floats. It starts as zeros, and is left bound. */
gl_target gl_target_create(int width, int height);
void gl_target_destroy(gl_target *target);
void gl_draw_on(const gl_target *target);

typedef struct gl_attribute {
    GLint count;
    GLenum type;
    size_t offset;
} gl_attribute;

/* A buffer of like items, and where in an item each of a shader's inputs lies. */
typedef struct gl_stream {
    GLuint layout, buffer;
    size_t stride;
} gl_stream;

/* `divisor` is 1 if each item is an instance, and 0 if it is a vertex. */
gl_stream gl_stream_create(size_t stride, const gl_attribute *attributes, GLuint count,
                           GLuint divisor);
void gl_stream_fill(const gl_stream *stream, const void *items, size_t count);
/* Draws a square for each item. */
void gl_draw_squares(const gl_stream *stream, size_t count);

#endif
