/* Pictures in 8-bit sRGB, and writing them as PNG. */
#ifndef DRIVER_PICTURE_H
#define DRIVER_PICTURE_H

#include <bpt/render.h>
#include <stdbool.h>

enum { RGB = 3, RGBA = 4 };

typedef struct picture {
    uint32_t width, height;
    uint32_t channels; /* RGB, or RGBA with straight alpha. */
    uint8_t *pixels;   /* Top row first. The owner frees them. */
} picture;

/* All black. */
picture picture_create(uint32_t width, uint32_t height, uint32_t channels);

static inline uint8_t *picture_at(const picture *picture, uint32_t x, uint32_t y)
{
    return picture->pixels + ((size_t)y * picture->width + x) * picture->channels;
}

/* For the renderer to draw on. */
bpt_image picture_as_image(const picture *picture, double exposure);

/* The bytes of a PNG file, which the caller frees. */
uint8_t *picture_encode(const picture *picture, size_t *size);
void picture_write(const picture *picture, const char *path);

#endif
