/* Colours, in linear light unless it is said otherwise, for what is drawn one at a time. */
#ifndef BPT_SCENE_MATH_RGB_H
#define BPT_SCENE_MATH_RGB_H

typedef struct linear_rgb {
    double red, green, blue;
} linear_rgb;

static inline linear_rgb rgb_scaled(linear_rgb colour, double by)
{
    return (linear_rgb){colour.red * by, colour.green * by, colour.blue * by};
}

static inline linear_rgb rgb_lerp(linear_rgb from, linear_rgb to, double share)
{
    return (linear_rgb){from.red + (to.red - from.red) * share,
                        from.green + (to.green - from.green) * share,
                        from.blue + (to.blue - from.blue) * share};
}

static inline void rgb_store(linear_rgb colour, float *red, float *green, float *blue)
{
    *red = (float)colour.red;
    *green = (float)colour.green;
    *blue = (float)colour.blue;
}

#endif
