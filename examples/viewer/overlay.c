/* Text, panels and rings over the picture. stb_truetype packs the letters of Latin-1 into an atlas.
 */
#include "overlay.h"

#include "../driver/draw/text.h"
#include "../driver/fail.h"
#include "shaders.h"

#include <math.h>
#include <stb/stb_truetype.h>
#include <string.h>

enum { MOST_TILES = 8192, MOST_LINES = 64, FACES = 2, FIRST_CODE = ' ', CODES = 256 - FIRST_CODE };
enum { ATLAS_SIDE_IN_EMS = 28, OVERSAMPLING = 2 };

/* The em of each face on an ordinary screen. The rest are in ems. */
static const float FACE_PIXELS[FACES] = {14, 22};
static const float BASELINE = 1.05F, LINE_HEIGHT = 1.42F, PADDING = 0.7F, CORNER = 0.45F;
static const float PANEL_OPACITY = 0.66F;

static const struct {
    int face;
    float ink[3];
} STYLES[STYLE_COUNT] = {[PLAIN] = {0, {0.93F, 0.95F, 1}},
                         [FAINT] = {0, {0.66F, 0.72F, 0.85F}},
                         [ACCENT] = {0, {0.6F, 1, 0.86F}},
                         [TITLE] = {1, {1, 0.88F, 0.66F}},
                         [SHADE] = {0, {0.01F, 0.015F, 0.03F}}};
static const char SEPARATOR[] = " · ";

typedef struct tile {
    box box;
    float glyph[4], ink[4], edge[2];
} tile;

typedef struct line {
    const char *text, *end;
    const paragraph *paragraph;
} line;

struct overlay {
    font *font;
    GLuint program, atlas;
    int atlas_side;
    gl_stream stream;
    stbtt_packedchar glyphs[FACES][CODES];
    float scale;
    tile tiles[MOST_TILES];
    size_t tile_count;
};

overlay *overlay_create(void)
{
    static const gl_attribute TILE[] = {{4, GL_FLOAT, offsetof(tile, box)},
                                        {4, GL_FLOAT, offsetof(tile, glyph)},
                                        {4, GL_FLOAT, offsetof(tile, ink)},
                                        {2, GL_FLOAT, offsetof(tile, edge)}};
    overlay *self = allocate(1, sizeof *self);
    self->font = font_open();
    self->program = gl_program(overlay_glsl, NULL);
    self->stream = gl_stream_create(sizeof(tile), TILE, COUNT_OF(TILE), 1);
    self->atlas = gl_texture(SOURCE, GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    return self;
}

void overlay_destroy(overlay *overlay)
{
    font_close(overlay->font);
    free(overlay);
}

static float em_of(const overlay *self, style style)
{
    return roundf(FACE_PIXELS[STYLES[style].face] * self->scale);
}

static void pack_atlas(overlay *self)
{
    const int side = self->atlas_side = ATLAS_SIDE_IN_EMS * (int)em_of(self, TITLE);
    unsigned char *cover = allocate((size_t)side, (size_t)side);
    stbtt_pack_context packer;
    stbtt_PackBegin(&packer, cover, side, side, 0, 1, NULL);
    stbtt_PackSetOversampling(&packer, OVERSAMPLING, 1);
    for (int face = 0; face < FACES; face++)
        stbtt_PackFontRange(&packer, font_bytes(self->font), 0,
                            STBTT_POINT_SIZE(em_of(self, face ? TITLE : PLAIN)), FIRST_CODE, CODES,
                            self->glyphs[face]);
    stbtt_PackEnd(&packer);
    gl_bind(SOURCE, self->atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, cover);
    free(cover);
}

void overlay_begin(overlay *overlay, float scale)
{
    overlay->tile_count = 0;
    if (scale == overlay->scale) return;
    overlay->scale = scale;
    pack_atlas(overlay);
}

static void add_tile(overlay *self, tile tile, style style, float opacity)
{
    memcpy(tile.ink, STYLES[style].ink, sizeof STYLES[style].ink);
    tile.ink[3] = opacity;
    if (self->tile_count < MOST_TILES) self->tiles[self->tile_count++] = tile;
}

void overlay_box(overlay *overlay, box box, float radius, float outline, style style, float opacity)
{
    add_tile(overlay, (tile){.box = box, .edge = {radius, outline}}, style, opacity);
}

/* ---- Text ---- */

static int next_glyph(const char **text)
{
    const int code = text_next_character(text);
    return code >= FIRST_CODE && code < FIRST_CODE + CODES ? code - FIRST_CODE : '?' - FIRST_CODE;
}

static float length_of(const overlay *self, line line)
{
    const stbtt_packedchar *glyphs = self->glyphs[STYLES[line.paragraph->style].face];
    float length = 0;
    while (line.text < line.end) length += glyphs[next_glyph(&line.text)].xadvance;
    return length;
}

/* Cuts the line at marks, from its end, until it fits or has none left. */
static line cut_to_fit(const overlay *self, line line, const char *mark, float widest)
{
    for (const char *at = line.end - 1; at > line.text; at--)
        if (strncmp(at, mark, strlen(mark)) == 0 && length_of(self, line) > widest) line.end = at;
    return line;
}

static int break_lines(const overlay *self, const paragraph *paragraphs, int count, float widest,
                       line lines[MOST_LINES])
{
    int found = 0;
    for (const paragraph *p = paragraphs; p < paragraphs + count; p++)
        for (const char *text = p->text; *text && found < MOST_LINES;) {
            const line whole = {text, text + strcspn(text, "\n"), p};
            lines[found] =
                cut_to_fit(self, cut_to_fit(self, whole, SEPARATOR, widest), " ", widest);
            text = lines[found++].end;
            if (*text) text += strncmp(text, SEPARATOR, strlen(SEPARATOR)) ? 1 : strlen(SEPARATOR);
        }
    return found;
}

static void set_line(overlay *self, line line, float x, float top)
{
    const style style = line.paragraph->style;
    float y = roundf(top + BASELINE * em_of(self, style));
    while (line.text < line.end) {
        stbtt_aligned_quad q;
        stbtt_GetPackedQuad(self->glyphs[STYLES[style].face], self->atlas_side, self->atlas_side,
                            next_glyph(&line.text), &x, &y, &q, 0);
        add_tile(self,
                 (tile){.box = {q.x0, q.y0, q.x1 - q.x0, q.y1 - q.y0},
                        .glyph = {q.s0, q.t0, q.s1, q.t1}},
                 style, 1);
    }
}

static float height_of(const overlay *self, line line)
{
    return roundf(LINE_HEIGHT * em_of(self, line.paragraph->style));
}

box overlay_text(overlay *overlay, box room, anchor anchor, const paragraph *paragraphs, int count,
                 box *places)
{
    const float padding = roundf(PADDING * em_of(overlay, PLAIN));
    line lines[MOST_LINES];
    const int line_count = break_lines(overlay, paragraphs, count, room.width - 2 * padding, lines);
    float width = 0, height = line_count ? padding : 0;
    for (int i = 0; i < line_count; i++) {
        width = fmaxf(width, ceilf(length_of(overlay, lines[i])));
        height += height_of(overlay, lines[i]);
    }
    const box panel = {roundf(room.left + anchor.x * (room.width - width - 2 * padding)),
                       roundf(room.top + anchor.y * (room.height - height)), width + 2 * padding,
                       height};
    overlay_box(overlay, panel, CORNER * em_of(overlay, PLAIN), 0, SHADE, PANEL_OPACITY);

    float top = panel.top + padding / 2;
    for (int i = 0; i < line_count; top += height_of(overlay, lines[i++])) {
        const float slack = width - length_of(overlay, lines[i]);
        set_line(overlay, lines[i], panel.left + padding + anchor.x * slack, top);
        if (!places) continue;
        box *place = &places[lines[i].paragraph - paragraphs];
        if (lines[i].text == lines[i].paragraph->text)
            *place = (box){panel.left, top, panel.width, 0};
        place->height += height_of(overlay, lines[i]);
    }
    return panel;
}

void overlay_draw(const overlay *overlay, int width, int height)
{
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(overlay->program);
    glUniform2f(gl_uniform("viewport"), (float)width, (float)height);
    gl_bind(SOURCE, overlay->atlas);
    gl_stream_fill(&overlay->stream, overlay->tiles, overlay->tile_count);
    gl_draw_squares(&overlay->stream, overlay->tile_count);
}
