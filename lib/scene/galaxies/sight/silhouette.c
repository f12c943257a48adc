/* Each shape is shrunk to the unit sphere, with the eye and its rays. */
#include "scene/galaxies/sight/silhouette.h"

#include "core/math/exact.h"

static const extent NOTHING = {0, 0};

/* The ray of a row and a column goes along `ahead` + row `up` + column `aside`. */
static silhouette of_unit_sphere(vec3 eye, vec3 ahead, vec3 up, vec3 aside, double limit)
{
    const double outside = vec3_dot(eye, eye) - 1, across = vec3_dot(eye, aside);
    const double along = vec3_dot(eye, ahead), rise = vec3_dot(eye, up);
    const double a = across * across - outside * vec3_dot(aside, aside);
    return (silhouette){.everywhere = outside <= 0 || a == 0,
                        .a = a,
                        .b = {along * across - outside * vec3_dot(ahead, aside),
                              rise * across - outside * vec3_dot(up, aside)},
                        .c = {along * along - outside * vec3_dot(ahead, ahead),
                              2 * (along * rise - outside * vec3_dot(ahead, up)),
                              rise * rise - outside * vec3_dot(up, up)},
                        .along = {along, rise},
                        .across = across,
                        .limit = limit};
}

static vec3 shrunk(const float v[3], const double by[3])
{
    return (vec3){v[0] / by[0], v[1] / by[1], v[2] / by[2]};
}

silhouette silhouette_of(const sight *sight, const double semi_axes[3], double margin)
{
    return of_unit_sphere(shrunk(sight->eye, semi_axes), shrunk(sight->forward, semi_axes),
                          shrunk(sight->up, semi_axes), shrunk(sight->right, semi_axes),
                          sight->tan_x + margin);
}

extent silhouette_row(const silhouette *silhouette, double row)
{
    const double a = silhouette->a, b = silhouette->b[0] + row * silhouette->b[1];
    const double c = silhouette->c[0] + row * (silhouette->c[1] + row * silhouette->c[2]);
    const double limit = silhouette->limit;
    if (silhouette->everywhere) return (extent){-limit, limit};
    if (b * b <= a * c) return NOTHING;

    const double per_a = 1 / a, middle = -b * per_a;
    const double half = __builtin_fabs(exact_sqrt(b * b - a * c) * per_a);
    extent hit = {middle - half, middle + half};
    if (a > 0)
        hit = silhouette->across < 0 ? (extent){hit.to, limit} : (extent){-limit, hit.from};
    else if (silhouette->along[0] + row * silhouette->along[1] + middle * silhouette->across > 0)
        return NOTHING;
    return (extent){max_f64(hit.from, -limit), min_f64(hit.to, limit)};
}

/* Seen along one of the picture's axes, a sphere is a circle. */
static extent sphere_extent(const sight *sight, const float side[3], double radius, double limit)
{
    const vec3 eye = vec3_scaled(vec3_load(sight->eye), 1 / radius);
    const vec3 flat = {vec3_dot(eye, vec3_load(sight->forward)), vec3_dot(eye, vec3_load(side)), 0};
    const silhouette circle =
        of_unit_sphere(flat, (vec3){1, 0, 0}, (vec3){0, 0, 0}, (vec3){0, 1, 0}, limit);
    return silhouette_row(&circle, 0);
}

extent sphere_rows(const sight *sight, double radius, double margin)
{
    return sphere_extent(sight, sight->up, radius, sight->tan_y + margin);
}

extent sphere_columns(const sight *sight, double radius, double margin)
{
    return sphere_extent(sight, sight->right, radius, sight->tan_x + margin);
}
