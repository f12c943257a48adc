/* Colours, in linear light unless it is said otherwise, for what is drawn one at a time. */
#ifndef BPT_SCENE_RGB_H
#define BPT_SCENE_RGB_H

typedef struct tone {
    double red, green, blue;
} tone;

static inline tone tone_scaled(tone colour, double by)
{
    return (tone){colour.red * by, colour.green * by, colour.blue * by};
}

static inline tone tone_between(tone from, tone to, double share)
{
    return (tone){from.red + (to.red - from.red) * share,
                  from.green + (to.green - from.green) * share,
                  from.blue + (to.blue - from.blue) * share};
}

static inline void tone_store(tone colour, float *red, float *green, float *blue)
{
    *red = (float)colour.red;
    *green = (float)colour.green;
    *blue = (float)colour.blue;
}

#endif
