/* OpenGL 3.3's plumbing: programs, textures, framebuffers and vertex layouts. */
#ifndef VIEWER_GL_H
#define VIEWER_GL_H

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <stddef.h>

/* Each of the shaders' samplers has a texture unit of its own. */
typedef enum sampler { SOURCE, SHARP, SKIN_DEPTHS, SHAPES, SKIN, SAMPLER_COUNT } sampler;

/* Builds both stages from one file of shaders/, with the macro `variant` defined unless NULL. */
GLuint gl_program(const char *source, const char *variant);

/* These two leave the texture bound to the sampler's unit, and that unit active. */
GLuint gl_texture(sampler sampler, GLenum target, GLint filter, GLint wrap);
void gl_bind(sampler sampler, GLuint texture);

/* A texture that can be drawn on. */
typedef struct gl_target {
    GLuint framebuffer, texture;
    int width, height;
} gl_target;

/* `format` is GL_RGBA16F or GL_DEPTH_COMPONENT24. It starts as zeros. */
gl_target gl_target_create(GLint format, int width, int height);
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
/* Uploads the items and draws a square for each. */
void gl_draw_squares(const gl_stream *stream, const void *items, size_t count);

#endif
