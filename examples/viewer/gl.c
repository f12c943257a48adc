/* OpenGL 3.3's plumbing: programs, textures, framebuffers and vertex layouts. */
#include "gl.h"

#include "../driver/fail.h"

#include <stdio.h>

enum { LOG_SIZE = 4096, HEADER_SIZE = 128 };

static const char *const SAMPLER_NAMES[SAMPLER_COUNT] = {[SOURCE] = "source",
                                                         [SHARP] = "sharp",

                                                         [SHAPES] = "shapes",
                                                         [SKIN] = "skin"};

static void attach_stage(GLuint program, GLenum stage, const char *source, const char *variant)
{
    char header[HEADER_SIZE], log[LOG_SIZE];
    snprintf(header, sizeof header, "#version 330 core\n#define %s\n#define %s\n",
             stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT", variant ? variant : "PLAIN");
    const char *const parts[] = {header, source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!compiled) give_up("OpenGL cannot compile a shader: %s", log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gl_program(const char *source, const char *variant)
{
    const GLuint program = glCreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, source, variant);
    attach_stage(program, GL_FRAGMENT_SHADER, source, variant);
    glLinkProgram(program);

    char log[LOG_SIZE];
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked) give_up("OpenGL cannot link a shader: %s", log);

    glUseProgram(program);
    for (int unit = 0; unit < SAMPLER_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program, SAMPLER_NAMES[unit]), unit);
    return program;
}

GLint gl_uniform(const char *name)
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}

GLuint gl_texture(sampler sampler, GLenum target, GLint filter, GLint wrap)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + sampler);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void gl_bind(sampler sampler, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + sampler);
    glBindTexture(GL_TEXTURE_2D, texture);
}

gl_target gl_target_create(int width, int height)
{
    gl_target target = {.width = width, .height = height};
    target.texture = gl_texture(SOURCE, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return target;
}

void gl_target_destroy(gl_target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
}

void gl_draw_on(const gl_target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

gl_stream gl_stream_create(size_t stride, const gl_attribute *attributes, GLuint count,
                           GLuint divisor)
{
    gl_stream stream = {.stride = stride};
    glGenVertexArrays(1, &stream.layout);
    glGenBuffers(1, &stream.buffer);
    glBindVertexArray(stream.layout);
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer);
    for (GLuint i = 0; i < count; i++) {
        const gl_attribute *a = &attributes[i];
        const void *offset = (const void *)a->offset;
        if (a->type == GL_FLOAT)
            glVertexAttribPointer(i, a->count, a->type, GL_FALSE, (GLsizei)stride, offset);
        else
            glVertexAttribIPointer(i, a->count, a->type, (GLsizei)stride, offset);
        glVertexAttribDivisor(i, divisor);
        glEnableVertexAttribArray(i);
    }
    return stream;
}

void gl_stream_fill(const gl_stream *stream, const void *items, size_t count)
{
    glBindVertexArray(stream->layout);
    glBindBuffer(GL_ARRAY_BUFFER, stream->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * stream->stride), items, GL_STREAM_DRAW);
}

void gl_draw_squares(const gl_stream *stream, size_t count)
{
    glBindVertexArray(stream->layout);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)count);
}
