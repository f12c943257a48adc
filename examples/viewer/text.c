/* Setting blocks of text over the picture, in the driver's lettering. */
#include "text.h"

#include "../driver/fail.h"
#include "../driver/lettering.h"
#include "gl.h"
#include "shaders.h"

#include <math.h>
#include <string.h>

enum { MOST_TILES = 8192, MOST_LINES = 64, CODES = 256, ATLAS_COLUMNS = 16, FACES = 2 };

/* Capitals are this many pixels high on an ordinary screen. The rest are in capitals' heights. */
static const float FACE_PIXELS[FACES] = {11, 19};
static const float CELL = 2, BASELINE = 1.4F, LINE_HEIGHT = 1.85F, PADDING = 0.9F;

static const vec4 PANEL = {0.01F, 0.015F, 0.03F, 0.66F};
static const struct {
    int face;
    vec4 ink;
} STYLES[STYLE_COUNT] = {[PLAIN] = {0, {0.93F, 0.95F, 1, 1}},
                         [FAINT] = {0, {0.68F, 0.74F, 0.86F, 1}},
                         [ACCENT] = {0, {0.6F, 1, 0.86F, 1}},
                         [TITLE] = {1, {1, 0.88F, 0.66F, 1}}};
static const char SEPARATOR[] = " · ";

typedef struct tile {
    vec4 box, glyph, ink;
} tile;

typedef struct face {
    float height, cell, top;
} face;

typedef struct line {
    const char *text, *end;
    style style;
} line;

struct type {
    GLuint program, atlas;
    gl_stream stream;
    face faces[FACES];
    float scale, width, height;
    tile tiles[MOST_TILES];
    size_t tile_count;
};

type *type_create(void)
{
    static const gl_attribute TILE[] = {{4, GL_FLOAT, offsetof(tile, box)},
                                        {4, GL_FLOAT, offsetof(tile, glyph)},
                                        {4, GL_FLOAT, offsetof(tile, ink)}};
    type *self = allocate(1, sizeof *self);
    self->program = gl_program(text_glsl, NULL);
    self->stream = gl_stream_create(sizeof(tile), TILE, COUNT_OF(TILE), 1);
    self->atlas = gl_texture(SOURCE, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    return self;
}

static vec4 cell_of(const face *face, unsigned char code)
{
    const int column = code % ATLAS_COLUMNS, row = code / ATLAS_COLUMNS;
    return (vec4){(float)column * face->cell, face->top + (float)row * face->cell, face->cell,
                  face->cell};
}

/* Each glyph is centred in a square cell. The first texel is solid, for the panels. */
static void bake_atlas(type *self)
{
    float top = 0;
    for (int i = 0; i < FACES; i++) {
        const float height = roundf(FACE_PIXELS[i] * self->scale);
        self->faces[i] = (face){height, CELL * height, top};
        top += CELL * height * CODES / ATLAS_COLUMNS;
    }
    const picture atlas =
        picture_create((uint32_t)self->faces[FACES - 1].cell * ATLAS_COLUMNS, (uint32_t)top, RGBA);
    for (const face *face = self->faces; face < self->faces + FACES; face++)
        for (int code = 1; code < CODES; code++) {
            const vec4 cell = cell_of(face, (unsigned char)code);
            letter_one(&atlas, cell[0] + face->cell / 2, cell[1] + roundf(BASELINE * face->height),
                       (pen){face->height, face->cell, {UINT8_MAX}}, (char)code);
        }
    atlas.pixels[0] = UINT8_MAX;
    gl_bind(SOURCE, self->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, (GLsizei)atlas.width, (GLsizei)atlas.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, atlas.pixels);
    free(atlas.pixels);
}

void type_begin(type *type, int width, int height, float scale)
{
    type->width = (float)width;
    type->height = (float)height;
    type->tile_count = 0;
    if (scale == type->scale) return;
    type->scale = scale;
    bake_atlas(type);
}

static const face *face_of(const type *self, style style)
{
    return &self->faces[STYLES[style].face];
}

static float length_of(const type *self, line line)
{
    float length = 0;
    for (const char *c = line.text; c < line.end; c++) length += letter_advance(*c);
    return length * face_of(self, line.style)->height;
}

/* Cuts the line at marks, from its end, until it fits or has none left. */
static line cut_to_fit(const type *self, line line, const char *mark, float widest)
{
    for (const char *at = line.end - 1; at > line.text && length_of(self, line) > widest; at--)
        if (strncmp(at, mark, strlen(mark)) == 0) line.end = at;
    return line;
}

static int break_lines(const type *self, const paragraph *paragraphs, int count, float widest,
                       line lines[MOST_LINES])
{
    int found = 0;
    for (const paragraph *p = paragraphs; p < paragraphs + count; p++)
        for (const char *text = p->text; *text && found < MOST_LINES;) {
            const line whole = {text, text + strcspn(text, "\n"), p->style};
            lines[found] =
                cut_to_fit(self, cut_to_fit(self, whole, SEPARATOR, widest), " ", widest);
            text = lines[found++].end;
            if (*text) text += strncmp(text, SEPARATOR, strlen(SEPARATOR)) ? 1 : strlen(SEPARATOR);
        }
    return found;
}

static void add_tile(type *self, vec4 box, vec4 glyph, vec4 ink)
{
    if (self->tile_count < MOST_TILES) self->tiles[self->tile_count++] = (tile){box, glyph, ink};
}

static void set_line(type *self, line line, float left, float top)
{
    const face *face = face_of(self, line.style);
    for (const char *c = line.text; c < line.end; c++) {
        const float advance = letter_advance(*c) * face->height;
        add_tile(self,
                 (vec4){left + (advance - face->cell) / 2, roundf(top), face->cell, face->cell},
                 cell_of(face, (unsigned char)*c), STYLES[line.style].ink);
        left += advance;
    }
}

float type_block(type *type, anchor anchor, float share, float inset, const paragraph *paragraphs,
                 int count)
{
    const float padding = PADDING * type->faces[0].height;
    line lines[MOST_LINES];
    const int line_count =
        break_lines(type, paragraphs, count, share * type->width - 4 * padding, lines);
    if (line_count == 0) return 0;

    float width = 0, height = 0;
    for (int i = 0; i < line_count; i++) {
        width = max_f32(width, length_of(type, lines[i]));
        height += LINE_HEIGHT * face_of(type, lines[i].style)->height;
    }
    const float left = 2 * padding + anchor.x * (type->width - width - 4 * padding);
    float top =
        inset + 1.5F * padding + anchor.y * (type->height - height - 3 * padding - 2 * inset);
    add_tile(type, (vec4){left - padding, top - padding / 2, width + 2 * padding, height + padding},
             (vec4){0}, PANEL);
    for (int i = 0; i < line_count; i++) {
        set_line(type, lines[i], left + anchor.x * (width - length_of(type, lines[i])), top);
        top += LINE_HEIGHT * face_of(type, lines[i].style)->height;
    }
    return height + 2 * padding;
}

void type_draw(const type *type)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(type->program);
    gl_bind(SOURCE, type->atlas);
    gl_draw_squares(&type->stream, type->tiles, type->tile_count);
}
