/* Pictures in 8-bit sRGB, to and from PNG. */
#include "picture.h"

#include "fail.h"
#include "output.h"

#include <bpt/universe.h>
#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* Pictures that people rename to .png, by the mark near the start of the file. */
static const struct {
    const char *format;
    size_t offset;
    const char *mark;
} IMPOSTORS[] = {
    {"JPEG", 0, "\xFF\xD8\xFF"}, {"GIF", 0, "GIF8"},      {"BMP", 0, "BM"},
    {"WebP", 8, "WEBP"},         {"TIFF", 0, "II*"},      {"TIFF", 0, "MM"},
    {"HEIC", 4, "ftyphei"},      {"AVIF", 4, "ftypavif"}, {"SVG", 0, "<svg"},
};

picture picture_create(uint32_t width, uint32_t height, uint32_t channels)
{
    return (picture){width, height, channels, allocate((size_t)width * height, channels)};
}

typedef struct source {
    const char *path;
    FILE *file;
} source;

static _Noreturn void refuse_painting(png_structp png, const char *message)
{
    const source *from = png_get_error_ptr(png);
    const char *path = from->path;
    if (ferror(from->file)) refuse("cannot read %s: %s", path, strerror(errno));
    const bool cut_short = feof(from->file);
    uint8_t start[16] = {0};
    rewind(from->file);
    if (fread(start, 1, sizeof start, from->file) == 0)
        refuse("%s is empty, not a PNG image", path);

    for (size_t i = 0; i < COUNT_OF(IMPOSTORS); i++)
        if (memcmp(start + IMPOSTORS[i].offset, IMPOSTORS[i].mark, strlen(IMPOSTORS[i].mark)) == 0)
            refuse("%s holds a %s image, not a PNG; convert it to PNG", path, IMPOSTORS[i].format);
    if (png_sig_cmp(start, 0, sizeof start) != 0) refuse("%s is not a PNG image", path);
    refuse("%s is a damaged PNG: %s", path, cut_short ? "it is cut short" : message);
}

/* Warnings are about what an editor noted beside the pixels, such as a colour profile. */
static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

/* libpng's simplified reader would be shorter, but in Debian 12 it garbles interlaced 16-bit
 * files without a word. */
picture picture_read(const char *path)
{
    source from = {path, fopen(path, "rb")};
    if (!from.file) refuse("cannot read %s: %s", path, strerror(errno));
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &from, refuse_painting, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) give_up("out of memory for reading %s", path);
    png_init_io(png, from.file);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* Ours, below, is lower. */
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width > BPT_MAX_PAINTING_SIDE || height > BPT_MAX_PAINTING_SIDE)
        refuse("%s is %u by %u pixels, past the limit of %d a side", path, width, height,
               BPT_MAX_PAINTING_SIDE);

    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    png_set_alpha_mode(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB);
    const picture painting = picture_create(width, height, RGBA);
    png_bytep *rows = allocate(height, sizeof *rows);
    for (uint32_t y = 0; y < height; y++) rows[y] = picture_at(&painting, 0, y);
    png_read_image(png, rows);

    free(rows);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(from.file);
    return painting;
}

uint8_t *picture_encode(const picture *picture, bool hurry, size_t *size)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = picture->channels == RGBA ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                       .flags = hurry ? PNG_IMAGE_FLAG_FAST : 0};
    png_alloc_size_t room = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *bytes = allocate(room, 1);
    if (!png_image_write_to_memory(&image, bytes, &room, 0, picture->pixels, 0, NULL))
        give_up("cannot encode a PNG: %s", image.message);
    *size = room;
    return bytes;
}

void picture_write(const picture *picture, const char *path)
{
    size_t size = 0;
    uint8_t *bytes = picture_encode(picture, false, &size);
    output_bytes(path, bytes, size);
    free(bytes);
}
