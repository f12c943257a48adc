/* What a PNG or JPEG file says of its pixels, and bringing decoded pixels into line with that. */
#include "core/arguments.h"
#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "nova/pixel.h"

#include <bpt/painting.h>
#include <stdbool.h>
#include <string.h>

enum { UPRIGHT = 1, FIRST_TRANSPOSED = 5, LAST_ORIENTATION = 8 };

typedef struct byte_span {
    const uint8_t *at;
    size_t count;
} byte_span;

static bool has_text(byte_span span, size_t offset, const char *text, size_t length)
{
    return offset + length <= span.count && memcmp(span.at + offset, text, length) == 0;
}

#define HAS_TEXT(span, offset, text) has_text(span, offset, text, sizeof(text) - 1)

/* A number of `size` bytes, or 0 past the end. */
static uint32_t number_at(byte_span span, uint64_t offset, size_t size, bool little_endian)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size && offset + size <= span.count; i++)
        value = value << 8 | span.at[offset + (little_endian ? size - 1 - i : i)];
    return value;
}

static uint32_t big_endian_at(byte_span span, size_t offset, size_t size)
{
    return number_at(span, offset, size, false);
}

/* EXIF is a TIFF header and a directory of tagged values. */
static uint32_t exif_orientation(byte_span exif)
{
    enum { ORIENTATION_TAG = 0x0112, ENTRY_BYTES = 12, VALUE_OFFSET = 8 };
    const bool little = HAS_TEXT(exif, 0, "II");
    const uint64_t directory = number_at(exif, 4, 4, little);
    for (uint64_t i = 0; i < number_at(exif, directory, 2, little); i++) {
        const uint64_t entry = directory + 2 + i * ENTRY_BYTES;
        if (number_at(exif, entry, 2, little) != ORIENTATION_TAG) continue;
        const uint32_t value = number_at(exif, entry + VALUE_OFFSET, 2, little);
        return value >= UPRIGHT && value <= LAST_ORIENTATION ? value : UPRIGHT;
    }
    return UPRIGHT;
}

static bpt_status set_sides(bpt_painting *painting, uint32_t width, uint32_t height)
{
    painting->width = width;
    painting->height = height;
    if (width > BPT_MAX_PAINTING_SIDE || height > BPT_MAX_PAINTING_SIDE)
        return FAIL(BPT_ERROR_LIMIT, "the image is %u by %u pixels, past the limit of %d a side",
                    width, height, BPT_MAX_PAINTING_SIDE);
    if (!width || !height) return FAIL(BPT_ERROR_ARGUMENT, "the image has no pixels");
    return BPT_OK;
}

static bpt_status damaged(const char *format, const char *how)
{
    return FAIL(BPT_ERROR_ARGUMENT, "the %s is damaged: %s", format, how);
}

/* ---- PNG */

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
enum { PNG_GREY = 0, PNG_RGB = 2, CHUNK_OVERHEAD = 12, BYTE_VALUES = 256 };

typedef struct png_reader {
    bpt_painting *painting;
    uint32_t depth, colour_type;
    bool has_pixels, has_palette, is_srgb;
    uint32_t crc_table[BYTE_VALUES];
} png_reader;

static void fill_crc_table(uint32_t table[BYTE_VALUES])
{
    const uint32_t POLYNOMIAL = 0xEDB88320;
    for (uint32_t byte = 0; byte < BYTE_VALUES; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ POLYNOMIAL : crc >> 1;
        table[byte] = crc;
    }
}

/* Some decoders skip the pixels' checksums, so they are all checked here. */
static uint32_t crc_of(const png_reader *reader, byte_span span)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < span.count; i++)
        crc = reader->crc_table[(crc ^ span.at[i]) & UINT8_MAX] ^ crc >> 8;
    return ~crc;
}

static void read_colour_key(png_reader *reader, byte_span data)
{
    const size_t samples = reader->colour_type == PNG_RGB ? 3 : 1;
    if (data.count != 2 * samples || reader->depth == 0 || reader->depth > 16) return;
    const uint32_t full = (1U << reader->depth) - 1;
    reader->painting->keyed = 1;
    for (size_t c = 0; c < 3; c++) {
        const uint32_t sample = big_endian_at(data, 2 * (c % samples), 2) & full;
        reader->painting->colour_key[c] = reader->depth > 8 ? sample >> 8 : sample * OPAQUE / full;
    }
}

/* sRGB is close to a power of 2.2. Like libpng, take a gamma within 5% of that to mean it. */
static void read_gamma(bpt_painting *painting, uint32_t stored)
{
    const double UNIT = 100000, SRGB_POWER = 2.2, TOLERANCE = 0.05;
    const double power = stored ? UNIT / (stored * SRGB_POWER) : 1;
    painting->gamma = __builtin_fabs(power - 1) < TOLERANCE ? 1 : power;
}

/* `chunk` is its name and its data. */
static bpt_status read_chunk(png_reader *reader, byte_span chunk)
{
    enum { DEPTH_OFFSET = 8, COLOUR_TYPE_OFFSET = 9, PALETTE = 3 };
    const byte_span data = {chunk.at + 4, chunk.count - 4};
    if (HAS_TEXT(chunk, 0, "IHDR")) {
        if (reader->painting->width) return damaged("PNG", "it has two headers");
        reader->depth = big_endian_at(data, DEPTH_OFFSET, 1);
        reader->colour_type = big_endian_at(data, COLOUR_TYPE_OFFSET, 1);
        return set_sides(reader->painting, big_endian_at(data, 0, 4), big_endian_at(data, 4, 4));
    }
    if (!reader->painting->width) return damaged("PNG", "it does not begin with its header");
    if (HAS_TEXT(chunk, 0, "eXIf")) reader->painting->orientation = exif_orientation(data);
    if (reader->has_pixels) return BPT_OK;

    if (HAS_TEXT(chunk, 0, "sRGB")) reader->is_srgb = true;
    if (HAS_TEXT(chunk, 0, "PLTE")) reader->has_palette = true;
    if (HAS_TEXT(chunk, 0, "gAMA")) read_gamma(reader->painting, big_endian_at(data, 0, 4));
    if (HAS_TEXT(chunk, 0, "tRNS") &&
        (reader->colour_type == PNG_GREY || reader->colour_type == PNG_RGB))
        read_colour_key(reader, data);
    reader->has_pixels = HAS_TEXT(chunk, 0, "IDAT");
    if (reader->has_pixels && reader->colour_type == PALETTE && !reader->has_palette)
        return damaged("PNG", "its palette is missing");
    return BPT_OK;
}

static bpt_status inspect_png(byte_span file, bpt_painting *painting)
{
    png_reader reader = {.painting = painting};
    fill_crc_table(reader.crc_table);
    for (size_t at = sizeof PNG_SIGNATURE - 1;;) {
        const size_t length = big_endian_at(file, at, 4);
        if (file.count - at < CHUNK_OVERHEAD || length > file.count - at - CHUNK_OVERHEAD)
            return damaged("PNG", "it is cut short");
        const byte_span chunk = {file.at + at + 4, length + 4};
        at += length + CHUNK_OVERHEAD;
        if (crc_of(&reader, chunk) != big_endian_at(file, at - 4, 4))
            return damaged("PNG", "a chunk's CRC is wrong");
        if (HAS_TEXT(chunk, 0, "IEND")) break;
        TRY(read_chunk(&reader, chunk));
    }
    if (reader.is_srgb) painting->gamma = 1;
    return reader.has_pixels ? BPT_OK : damaged("PNG", "it has no pixels");
}

/* ---- JPEG */

enum {
    MARKER = 0xFF,
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLE = 0xC4,
    LAST_FRAME = 0xCF,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA,
    EXIF_SEGMENT = 0xE1,
};

static bpt_status read_jpeg_frame(uint32_t marker, byte_span data, bpt_painting *painting)
{
    enum { HEIGHT_OFFSET = 1, WIDTH_OFFSET = 3, CHANNELS_OFFSET = 5 };
    const uint32_t channels = big_endian_at(data, CHANNELS_OFFSET, 1);
    if (painting->width) return damaged("JPEG", "it has two frames");
    if (marker > PROGRESSIVE_FRAME || big_endian_at(data, 0, 1) != 8)
        return FAIL(BPT_ERROR_ARGUMENT, "the JPEG is lossless, arithmetic-coded or of over 8 bits: "
                                        "save it as an ordinary JPEG or as PNG");
    if (channels != 1 && channels != 3)
        return FAIL(BPT_ERROR_ARGUMENT, "the JPEG is CMYK, or not grey or RGB: save it as RGB");
    return set_sides(painting, big_endian_at(data, WIDTH_OFFSET, 2),
                     big_endian_at(data, HEIGHT_OFFSET, 2));
}

/* Compressed data never holds a marker by chance. */
static bool reaches_end_of_image(byte_span file, size_t at)
{
    for (; at + 1 < file.count; at++)
        if (file.at[at] == MARKER && file.at[at + 1] == END_OF_IMAGE) return true;
    return false;
}

static bpt_status inspect_jpeg(byte_span file, bpt_painting *painting)
{
    bool has_exif = false;
    size_t at = 2;
    for (uint32_t marker = 0; marker != START_OF_SCAN;) {
        /* Some cameras leave padding between segments. */
        while (at + 1 < file.count &&
               (file.at[at] != MARKER || file.at[at + 1] == MARKER || file.at[at + 1] == 0))
            at++;
        marker = big_endian_at(file, at + 1, 1);
        const size_t length = big_endian_at(file, at + 2, 2);
        if (length < 2 || length > file.count - at - 2) return damaged("JPEG", "it is cut short");
        const byte_span data = {file.at + at + 4, length - 2};
        at += 2 + length;

        if (marker >= BASELINE_FRAME && marker <= LAST_FRAME && marker != HUFFMAN_TABLE)
            TRY(read_jpeg_frame(marker, data, painting));
        if (marker == EXIF_SEGMENT && !has_exif && HAS_TEXT(data, 0, "Exif\0\0")) {
            const size_t skip = sizeof "Exif\0";
            painting->orientation =
                exif_orientation((byte_span){data.at + skip, data.count - skip});
            has_exif = true;
        }
    }
    if (!painting->width) return damaged("JPEG", "it has no frame");
    return reaches_end_of_image(file, at) ? BPT_OK : damaged("JPEG", "it is cut short");
}

/* ---- The public calls */

static bpt_status refuse_format(byte_span file)
{
    static const struct {
        const char *name;
        size_t offset;
        const char *mark;
    } OTHERS[] = {
        {"GIF", 0, "GIF8"},     {"BMP", 0, "BM"},        {"WebP", 8, "WEBP"}, {"TIFF", 0, "II*"},
        {"TIFF", 0, "II+"},     {"TIFF", 0, "MM"},       {"SVG", 0, "<svg"},  {"PDF", 0, "%PDF"},
        {"HEIC", 4, "ftyphei"}, {"AVIF", 4, "ftypavif"}, {"PSD", 0, "8BPS"},
    };
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++)
        if (has_text(file, OTHERS[i].offset, OTHERS[i].mark, strlen(OTHERS[i].mark)))
            return FAIL(BPT_ERROR_ARGUMENT, "the file is in %s format: convert it to PNG or JPEG",
                        OTHERS[i].name);
    return FAIL(BPT_ERROR_ARGUMENT, "the file is %snot a PNG or JPEG image",
                file.count ? "" : "empty, ");
}

bpt_status bpt_painting_inspect(const uint8_t *bytes, size_t count, bpt_painting *painting)
{
    EXACT_FLOATS;
    TRY(STRUCT_CHECK(painting));
    if (count) REQUIRE(bytes);
    if (count > BPT_MAX_PAINTING_BYTES)
        return FAIL(BPT_ERROR_LIMIT, "the file is past the limit of 2 GiB");

    const byte_span file = {bytes, count};
    bpt_painting own = {.size = sizeof own, .orientation = UPRIGHT, .gamma = 1};
    if (HAS_TEXT(file, 0, PNG_SIGNATURE)) {
        own.format = BPT_PAINTING_PNG;
        TRY(inspect_png(file, &own));
    } else if (HAS_TEXT(file, 0, "\xFF\xD8\xFF")) {
        own.format = BPT_PAINTING_JPEG;
        TRY(inspect_jpeg(file, &own));
    } else {
        return refuse_format(file);
    }
    if (own.orientation >= FIRST_TRANSPOSED) {
        const uint32_t stored_width = own.width;
        own.width = own.height;
        own.height = stored_width;
    }
    return STRUCT_WRITE(painting, &own);
}

/* Where the upright picture's first pixel is stored, and the steps to its right and down. */
typedef struct pixel_walk {
    ptrdiff_t first, right, down;
} pixel_walk;

static pixel_walk walk_of(const bpt_painting *painting)
{
    /* Whether upright x, and y, run against the way that they are stored. The four transposed
     * orientations repeat the first four. */
    static const bool BACKWARD[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const ptrdiff_t width = (ptrdiff_t)painting->width, height = (ptrdiff_t)painting->height;
    pixel_walk walk = painting->orientation >= FIRST_TRANSPOSED ? (pixel_walk){0, height, 1}
                                                                : (pixel_walk){0, 1, width};
    const bool *backward = BACKWARD[(painting->orientation - UPRIGHT) % 4];
    if (backward[0]) walk.first += (width - 1) * walk.right, walk.right = -walk.right;
    if (backward[1]) walk.first += (height - 1) * walk.down, walk.down = -walk.down;
    return walk;
}

bpt_status bpt_painting_correct(const bpt_painting *painting, const uint8_t *decoded, uint8_t *rgba)
{
    EXACT_FLOATS;
    bpt_painting own = {.size = sizeof own};
    TRY(STRUCT_READ(&own, painting));
    REQUIRE(decoded);
    REQUIRE(rgba);
    TRY(check_sides("a painting", own.width, own.height, BPT_MAX_PAINTING_SIDE));
    if (own.orientation < UPRIGHT || own.orientation > LAST_ORIENTATION ||
        !(own.gamma > 0 && own.gamma < DBL_MAX))
        return FAIL(BPT_ERROR_ARGUMENT, "`painting` must come from bpt_painting_inspect()");

    uint8_t curve[BYTE_VALUES];
    for (int value = 0; value < BYTE_VALUES; value++)
        curve[value] = (uint8_t)(OPAQUE * exact_pow((double)value / OPAQUE, own.gamma) + 0.5);
    const pixel_walk walk = walk_of(&own);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)own.height; y++)
        for (ptrdiff_t x = 0; x < (ptrdiff_t)own.width; x++, rgba += PIXEL_BYTES) {
            const uint8_t *from =
                &decoded[(walk.first + y * walk.down + x * walk.right) * PIXEL_BYTES];
            const bool clear = own.keyed && from[0] == own.colour_key[0] &&
                               from[1] == own.colour_key[1] && from[2] == own.colour_key[2];
            for (int channel = 0; channel < ALPHA; channel++) rgba[channel] = curve[from[channel]];
            rgba[ALPHA] = clear ? 0 : from[ALPHA];
        }
    return BPT_OK;
}
