/* Lettering in pictures, with stb_truetype. */
#include "text.h"

#include "../fail.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stb/stb_truetype.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct font {
    stbtt_fontinfo info;
    void *bytes;
    size_t size;
};

font *font_open(void)
{
    const char *named = getenv("BPT_FONT"), *path = named ? named : DRIVER_FONT;
    font *self = allocate(1, sizeof *self);
    const int file = open(path, O_RDONLY);
    self->size = (size_t)lseek(file, 0, SEEK_END);
    self->bytes = mmap(NULL, self->size, PROT_READ, MAP_PRIVATE, file, 0);
    if (self->bytes == MAP_FAILED)
        give_up("cannot read the font %s: %s. Install DejaVu Sans, or set BPT_FONT to a .ttf file",
                path, strerror(file < 0 ? ENOENT : errno));
    close(file);
    const int offset = stbtt_GetFontOffsetForIndex(self->bytes, 0);
    if (offset < 0 || !stbtt_InitFont(&self->info, self->bytes, offset))
        give_up("%s is not a TrueType font", path);
    return self;
}

void font_close(font *font)
{
    munmap(font->bytes, font->size);
    free(font);
}

const unsigned char *font_bytes(const font *font)
{
    return font->bytes;
}

int text_next_character(const char **text)
{
    enum { CONTINUATION_BITS = 6, CONTINUATION_MASK = 0x3F, LAST_ASCII = 0x7F };
    const uint8_t lead = (uint8_t) * (*text)++;
    if (lead <= LAST_ASCII) return lead;
    const int more = __builtin_clz((uint8_t)~lead) - 25;
    int character = lead & CONTINUATION_MASK >> more;
    for (int i = 0; i < more && **text; i++)
        character = character << CONTINUATION_BITS | (*(*text)++ & CONTINUATION_MASK);
    return character;
}

/* In the font's own units. */
static int advance_of(const font *font, int character)
{
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font->info, character, &advance, NULL);
    return advance;
}

static void draw_glyph(const picture *picture, const font *font, float x, float y, float scale,
                       const uint8_t colour[RGB], int character)
{
    int width = 0, height = 0, left = 0, top = 0;
    uint8_t *cover = stbtt_GetCodepointBitmapSubpixel(&font->info, scale, scale, x - floorf(x), 0,
                                                      character, &width, &height, &left, &top);
    left += (int)floorf(x);
    top += (int)lroundf(y);
    for (int i = 0; cover && i < width * height; i++) {
        const uint32_t column = (uint32_t)(left + i % width), row = (uint32_t)(top + i / width);
        if (column >= picture->width || row >= picture->height) continue;
        uint8_t *pixel = picture_at(picture, column, row);
        for (int c = 0; c < RGB; c++)
            pixel[c] = (uint8_t)(pixel[c] + (colour[c] - pixel[c]) * cover[i] / UINT8_MAX);
    }
    stbtt_FreeBitmap(cover, NULL);
}

void text_draw(const picture *picture, const font *font, float x, float y, text_style style,
               const char *text)
{
    float length = 0;
    for (const char *at = text; *at;) length += (float)advance_of(font, text_next_character(&at));
    const float scale =
        fminf(stbtt_ScaleForMappingEmToPixels(&font->info, style.height), style.max_width / length);
    x -= style.align * length * scale;
    while (*text) {
        const int character = text_next_character(&text);
        draw_glyph(picture, font, x, y, scale, style.colour, character);
        x += (float)advance_of(font, character) * scale;
    }
}
