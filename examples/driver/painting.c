/* Reading a painting's file: the three steps of bpt/painting.h, with libpng and libjpeg. */
#include "painting.h"

#include "fail.h"

#include <bpt/painting.h>
#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* It needs stdio.h first. */
#include <jpeglib.h>

typedef struct painting_file {
    const char *path;
    uint8_t *bytes;
    size_t count;
} painting_file;

/* A pipe does not say how long it is. */
static painting_file read_whole(const char *path)
{
    enum { PART_BYTES = 1 << 16 };
    FILE *from = fopen(path, "rb");
    struct stat about;
    if (!from || fstat(fileno(from), &about) != 0)
        refuse("cannot read %s: %s", path, strerror(errno));
    char *bytes = NULL, part[PART_BYTES];
    size_t count = 0;
    FILE *to = open_memstream(&bytes, &count);
    for (size_t got; to && (got = fread(part, 1, sizeof part, from)) > 0;) {
        if (about.st_size > BPT_MAX_PAINTING_BYTES || ftell(to) > BPT_MAX_PAINTING_BYTES)
            refuse("%s: the file is past the limit of %u bytes", path, BPT_MAX_PAINTING_BYTES);
        if (fwrite(part, 1, got, to) != got) give_up("out of memory for reading %s", path);
    }
    if (ferror(from)) refuse("cannot read %s: %s", path, strerror(errno));
    if (!to || fclose(to) != 0) give_up("out of memory for reading %s", path);
    fclose(from);
    return (painting_file){path, (uint8_t *)bytes, count};
}

static _Noreturn void refuse_png(png_structp png, const char *message)
{
    refuse("%s: the PNG is damaged: %s", (const char *)png_get_error_ptr(png), message);
}

/* Warnings are about what an editor noted beside the pixels, such as a colour profile. */
static void ignore_png_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

/* libpng's simplified reader would be shorter, but it applies gamma, and in Debian 12 it garbles
 * interlaced 16-bit files without a word. */
static picture decode_png(const painting_file *file)
{
    FILE *stream = fmemopen(file->bytes, file->count, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)file->path, refuse_png,
                                             ignore_png_warning);
    png_infop info = png_create_info_struct(png);
    if (!stream || !info) give_up("out of memory for reading %s", file->path);
    png_init_io(png, stream);
    png_read_info(png, info);
    const int type = png_get_color_type(png, info);
    if (type == PNG_COLOR_TYPE_PALETTE) png_set_palette_to_rgb(png);
    if (type == PNG_COLOR_TYPE_GRAY) png_set_expand_gray_1_2_4_to_8(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);

    const picture decoded =
        picture_create(png_get_image_width(png, info), png_get_image_height(png, info), RGBA);
    png_bytep *rows = allocate(decoded.height, sizeof *rows);
    for (uint32_t y = 0; y < decoded.height; y++) rows[y] = picture_at(&decoded, 0, y);
    png_read_image(png, rows);
    free(rows);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    return decoded;
}

static _Noreturn void refuse_jpeg(j_common_ptr jpeg)
{
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    refuse("%s: the JPEG is damaged: %s", (const char *)jpeg->client_data, message);
}

/* Cameras leave stray bytes that every viewer passes over. */
static void ignore_jpeg_warning(j_common_ptr jpeg)
{
    (void)jpeg;
}

static picture decode_jpeg(const painting_file *file)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors),
                                          .client_data = (void *)file->path};
    errors.error_exit = refuse_jpeg;
    errors.output_message = ignore_jpeg_warning;
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, file->bytes, file->count);
    jpeg_read_header(&jpeg, TRUE);
    jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);

    const picture decoded = picture_create(jpeg.output_width, jpeg.output_height, RGBA);
    while (jpeg.output_scanline < decoded.height)
        jpeg_read_scanlines(&jpeg, &(JSAMPROW){picture_at(&decoded, 0, jpeg.output_scanline)}, 1);
    jpeg_destroy_decompress(&jpeg);
    return decoded;
}

picture painting_read(const char *path)
{
    const painting_file file = read_whole(path);
    bpt_painting painting = {.size = sizeof painting};
    require(bpt_painting_inspect(file.bytes, file.count, &painting), path);
    const picture decoded =
        painting.format == BPT_PAINTING_PNG ? decode_png(&file) : decode_jpeg(&file);
    free(file.bytes);
    if ((size_t)decoded.width * decoded.height != (size_t)painting.width * painting.height)
        refuse("%s: the image is damaged: its pixels do not match its header", path);

    const picture upright = picture_create(painting.width, painting.height, RGBA);
    require(bpt_painting_correct(&painting, decoded.pixels, upright.pixels), path);
    free(decoded.pixels);
    return upright;
}
