/* Pictures in 8-bit sRGB, and writing them as PNG.
 * Compressing is most of the cost. On our pictures ISA-L takes a third of libdeflate's time for
 * files 3% larger, and far less than the zlib under libpng. The rest is framing. */
#include "picture.h"

#include "fail.h"
#include "output.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

enum { FILTER_UP = 2, TYPE_RGB = 2, TYPE_RGBA = 6 };
enum { WORD_BYTES = 4, HEADER_BYTES = 13, FRAMING_BYTES = 1024, BATCH_ROWS = 32 };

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
    return put_word(chunk_data(chunk) + length, crc32_gzip_refl(0, named, WORD_BYTES + length));
}

static void subtract_row(uint8_t *restrict to, const uint8_t *row, const uint8_t *above,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) to[i] = (uint8_t)(row[i] - above[i]);
}

/* Each row is a filter's number, and its differences from the row above. Returns the bytes used. */
static size_t compress_rows(const picture *picture, uint8_t *to, size_t room)
{
    const size_t row_bytes = (size_t)picture->width * picture->channels;
    uint8_t *batch = allocate(BATCH_ROWS, row_bytes + 1), *black = allocate(row_bytes, 1);
    struct isal_zstream *stream = allocate(1, sizeof *stream);
    isal_deflate_init(stream);
    stream->gzip_flag = IGZIP_ZLIB;
    stream->level = 1;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->level_buf = allocate(stream->level_buf_size, 1);
    stream->next_out = to;
    stream->avail_out = (uint32_t)room;
    for (uint32_t y = 0; y < picture->height;) {
        uint8_t *end = batch;
        for (int i = 0; i < BATCH_ROWS && y < picture->height; i++, y++, end += row_bytes) {
            *end++ = FILTER_UP;
            subtract_row(end, picture_at(picture, 0, y), y ? picture_at(picture, 0, y - 1) : black,
                         row_bytes);
        }
        stream->next_in = batch;
        stream->avail_in = (uint32_t)(end - batch);
        stream->end_of_stream = y == picture->height;
        if (isal_deflate(stream) != COMP_OK || stream->avail_out == 0)
            give_up("cannot compress a PNG");
    }
    const size_t used = stream->total_out;
    free(stream->level_buf);
    free(stream);
    free(black);
    free(batch);
    return used;
}

uint8_t *picture_encode(const picture *picture, size_t *size)
{
    static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    /* Deflate never doubles its input. Most of this is never touched. */
    const size_t room =
        2 * ((size_t)picture->width * picture->channels + 1) * picture->height + FRAMING_BYTES;
    uint8_t *png = malloc(room + FRAMING_BYTES);
    if (!png) give_up("out of memory for a PNG");
    /* The rest of the header and the sRGB chunk are zeros. */
    memcpy(memset(png, 0, FRAMING_BYTES), SIGNATURE, sizeof SIGNATURE);
    uint8_t *chunk = png + sizeof SIGNATURE;
    uint8_t *field = put_word(put_word(chunk_data(chunk), picture->width), picture->height);
    field[0] = 8;
    field[1] = picture->channels == RGBA ? TYPE_RGBA : TYPE_RGB;
    chunk = close_chunk(chunk, "IHDR", HEADER_BYTES);
    chunk = close_chunk(chunk, "sRGB", 1);
    chunk = close_chunk(chunk, "IDAT", compress_rows(picture, chunk_data(chunk), room));
    *size = (size_t)(close_chunk(chunk, "IEND", 0) - png);
    return png;
}

void picture_write(const picture *picture, const char *path)
{
    size_t size = 0;
    uint8_t *bytes = picture_encode(picture, &size);
    output_bytes(path, 0, bytes, size);
    free(bytes);
}
