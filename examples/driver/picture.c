/* Pictures in 8-bit sRGB, and writing them as PNG.
 * libdeflate compresses several times as fast as the zlib under libpng, and the rest is framing. */
#include "picture.h"

#include "fail.h"
#include "output.h"

#include <libdeflate.h>
#include <string.h>

enum { QUICK_LEVEL = 1, USUAL_LEVEL = 3, FILTER_UP = 2, TYPE_RGB = 2, TYPE_RGBA = 6 };
enum { WORD_BYTES = 4, HEADER_BYTES = 13, FRAMING_BYTES = 128 };

picture picture_create(uint32_t width, uint32_t height, uint32_t channels)
{
    return (picture){width, height, channels, allocate((size_t)width * height, channels)};
}

bpt_image picture_as_image(const picture *picture, double exposure)
{
    return (bpt_image){.size = sizeof(bpt_image),
                       .channels = picture->channels,
                       .exposure = exposure,
                       .capacity = (uint64_t)picture->width * picture->height * picture->channels,
                       .pixels = picture->pixels};
}

static uint8_t *put_word(uint8_t *at, uint32_t word)
{
    for (int shift = 24; shift >= 0; shift -= 8) *at++ = (uint8_t)(word >> shift);
    return at;
}

static uint8_t *chunk_data(uint8_t *chunk)
{
    return chunk + (size_t)2 * WORD_BYTES;
}

/* Frames the data that is in place already, and returns where the next chunk begins. */
static uint8_t *close_chunk(uint8_t *chunk, const char name[WORD_BYTES], size_t length)
{
    uint8_t *named = memcpy(put_word(chunk, (uint32_t)length), name, WORD_BYTES);
    return put_word(chunk_data(chunk) + length, libdeflate_crc32(0, named, WORD_BYTES + length));
}

static void subtract_row(uint8_t *restrict row, const uint8_t *restrict above, size_t count)
{
    for (size_t i = 0; i < count; i++) row[i] -= above[i];
}

/* Each row is a filter's number, and its differences from the row above. */
static uint8_t *filter_rows(const picture *picture, size_t *size)
{
    const size_t row_bytes = (size_t)picture->width * picture->channels;
    *size = (row_bytes + 1) * picture->height;
    uint8_t *filtered = allocate(*size, 1);
    for (uint32_t y = 0; y < picture->height; y++) {
        uint8_t *row = filtered + y * (row_bytes + 1);
        *row++ = FILTER_UP;
        memcpy(row, picture_at(picture, 0, y), row_bytes);
        if (y) subtract_row(row, picture_at(picture, 0, y - 1), row_bytes);
    }
    return filtered;
}

uint8_t *picture_encode(const picture *picture, bool hurry, size_t *size)
{
    static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    struct libdeflate_compressor *compressor =
        libdeflate_alloc_compressor(hurry ? QUICK_LEVEL : USUAL_LEVEL);
    if (!compressor) give_up("out of memory for compressing a PNG");
    size_t filtered_size = 0;
    uint8_t *filtered = filter_rows(picture, &filtered_size);
    const size_t room = libdeflate_zlib_compress_bound(compressor, filtered_size);

    /* It starts as zeros, which is what the rest of the header and the sRGB chunk hold. */
    uint8_t *png = memcpy(allocate(room + FRAMING_BYTES, 1), SIGNATURE, sizeof SIGNATURE);
    uint8_t *chunk = png + sizeof SIGNATURE;
    uint8_t *field = put_word(put_word(chunk_data(chunk), picture->width), picture->height);
    field[0] = 8;
    field[1] = picture->channels == RGBA ? TYPE_RGBA : TYPE_RGB;
    chunk = close_chunk(chunk, "IHDR", HEADER_BYTES);
    chunk = close_chunk(chunk, "sRGB", 1);
    chunk = close_chunk(
        chunk, "IDAT",
        libdeflate_zlib_compress(compressor, filtered, filtered_size, chunk_data(chunk), room));
    *size = (size_t)(close_chunk(chunk, "IEND", 0) - png);

    free(filtered);
    libdeflate_free_compressor(compressor);
    return png;
}

void picture_write(const picture *picture, const char *path)
{
    size_t size = 0;
    uint8_t *bytes = picture_encode(picture, false, &size);
    output_bytes(path, 0, bytes, size);
    free(bytes);
}
