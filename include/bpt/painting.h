/* Reading a painting from a PNG or JPEG file, so that one file gives one universe in every host.
 *
 * The library decides all that decoders disagree on, and the host's own decoder only decompresses:
 *   1. bpt_painting_inspect() checks the file, and reads its size, gamma and orientation.
 *   2. The host decodes it to 8-bit RGBA, as stored. A 16-bit sample keeps its high byte, and a
 *      palette's alpha is expanded. Gamma, profiles, orientation and a colour key are left alone.
 *      JPEG needs libjpeg-turbo's default, accurate method.
 *   3. bpt_painting_correct() gives the pixels for bpt_universe_paint(). */
#ifndef BPT_PAINTING_H
#define BPT_PAINTING_H

#include "universe.h"

BPT_BEGIN

/** The longest file of a painting, in bytes. */
#define BPT_MAX_PAINTING_BYTES (UINT32_C(1) << 31)

/** How a painting's file is compressed. */
typedef enum bpt_painting_format { BPT_PAINTING_PNG, BPT_PAINTING_JPEG } bpt_painting_format;

/** What a painting's file says of its pixels. */
typedef struct bpt_painting {
    uint32_t size;          /**< Set to sizeof(bpt_painting) before the call. */
    uint32_t format;        /**< A bpt_painting_format. */
    uint32_t width;         /**< [pixels] Once it is upright. */
    uint32_t height;        /**< [pixels] Once it is upright. */
    uint32_t orientation;   /**< EXIF's, 1 to 8. From 5 up, the stored rows are columns. */
    uint32_t keyed;         /**< 1 if pixels of the key's colour are clear. */
    uint32_t colour_key[3]; /**< That colour's red, green and blue, as decoded. */
    uint32_t reserved;
    double gamma; /**< The power that brings a value from 0 to 1 to sRGB; usually 1. */
} bpt_painting;

/** Checks a whole file's bytes. It allocates nothing.
 *  @return BPT_ERROR_ARGUMENT names the damage, or the format if it is not one of ours.
 *          BPT_ERROR_LIMIT is for a side past BPT_MAX_PAINTING_SIDE. */
BPT_API bpt_status bpt_painting_inspect(const uint8_t *bytes, size_t count, bpt_painting *painting);

/** Applies the colour key, the gamma and the orientation.
 *  @param decoded, rgba Each has width * height pixels of 4 bytes. They must not overlap. */
BPT_API bpt_status bpt_painting_correct(const bpt_painting *painting, const uint8_t *decoded,
                                        uint8_t *rgba);

BPT_END

#endif
