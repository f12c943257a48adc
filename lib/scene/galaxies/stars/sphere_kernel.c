/* A sphere made of rings of soft points, which grow finer toward its limb to keep that sharp. */
#include "scene/galaxies/profile/arms_vector.h"
#include "scene/galaxies/stars/sphere.h"
#include "scene/galaxies/tiles.h"
#include "scene/points/points_vector.h"

#include <math.h>

/* The share of the light at the centre that is gone at the limb: more of the blue. */
static const float LIMB_DARKENING[3] = {0.82F, 0.93F, 0.98F};
static const double SURFACE_LIGHT = 2.3, CORONA_LIGHT = 2.4, CORONA_RADII = 2.4;
/* The rings' spacing grows by this share of their distance from the limb. */
static const double SPACING_GROWTH = 0.25;
/* The nearest that the eye is taken to be, in radii. */
static const double NEAREST_EYE = 1.02;

typedef struct sphere {
    const near_star *star;
    vec3 toward, across, along; /* Unit vectors: from the eye to the star, and across that. */
    double distance;            /* In radii. */
    double limb;                /* Its tangent, from the eye. */
    double strength;
    float colour[3];
    float granules;   /* Across one radius. */
    float spot_depth; /* Only a cool star has spots. */
    uint32_t key;
} sphere;

static sphere sphere_of(const frustum *frustum, const near_star *star)
{
    sphere sphere = {.star = star, .toward = vec3_scaled(star->at, 1 / vec3_length(star->at))};
    sphere.across = vec3_unit_across(frustum->right, sphere.toward);
    sphere.along = vec3_unit_across(vec3_unit_across(frustum->up, sphere.toward), sphere.across);
    sphere.distance = max_f64(vec3_length(star->at) / star->radius, NEAREST_EYE);
    sphere.limb = 1 / exact_sqrt(sphere.distance * sphere.distance - 1);
    sphere.strength =
        star->fade * smooth_progress(star->pixels, SPHERE_FROM_PIXELS, SPHERE_WHOLE_PIXELS);

    /* The colour is deepened, since tone mapping washes a bright surface out. */
    const double rgb[3] = {star->colour.red, star->colour.green, star->colour.blue};
    const double deepening[3] = {1.2, 1.6, 2.3};
    const double brightest = max_f64(rgb[0], max_f64(rgb[1], rgb[2]));
    /* Green gives most of the brightness, which is kept much the same for all stars. */
    const double gain = exact_pow(brightest / rgb[1], 1.15);
    for (int c = 0; c < 3; c++)
        sphere.colour[c] = (float)(gain * exact_pow(rgb[c] / brightest, deepening[c]));
    /* A giant has a few great cells, and a dwarf many small ones. */
    sphere.granules =
        (float)clamp(19 / exact_pow(max_f64(star->source.luminosity, 1e-3), 0.12), 6, 30);
    sphere.spot_depth = (float)(0.8 * progress(rgb[0] - rgb[2], -0.1, 0.2));
    sphere.key = (uint32_t)random_mix(star->source.star);
    return sphere;
}

/* Value noise in space, from two planes of it. */
INLINE noises solid_noises(triples at, uint32_t key)
{
    const float apart = 37;
    const floats plane = round_floats(at.z), w = at.z - plane + 0.5F,
                 share = w * w * (3.0F - 2.0F * w);
    const noises low = noises_at(at.x + plane * apart, at.y, key);
    const noises high = noises_at(at.x + (plane + 1.0F) * apart, at.y, key);
    return (noises){lerp_floats(low.first, high.first, share),
                    lerp_floats(low.second, high.second, share)};
}

/* Bright cells between dark lanes, and spots. `blur` is in radii. */
INLINE floats surface_lights(const sphere *sphere, triples normal, float blur)
{
    const triples skew = {0.6F * normal.x + 0.8F * normal.y,
                          0.64F * normal.x - 0.48F * normal.y + 0.6F * normal.z,
                          0.48F * normal.x - 0.36F * normal.y - 0.8F * normal.z};
    const noises broad = solid_noises(triples_scaled(normal, splat(3.3F)), sphere->key);
    const noises cells =
        solid_noises(triples_scaled(skew, splat(sphere->granules)), sphere->key + 1);
    const noises fine =
        solid_noises(triples_scaled(normal, splat(1.7F * sphere->granules)), sphere->key + 2);
    const float sharpness = (float)clamp(1.3 - 3 * blur * sphere->granules, 0, 1);
    const floats lanes = min_floats(abs_floats(cells.first + 0.5F * fine.first),
                                    abs_floats(cells.second + 0.5F * fine.second));
    const floats spots =
        within((broad.first + 0.22F * cells.first * sharpness - 0.8F) * 7.0F, 0, 1);
    return (1.0F + 0.1F * broad.second +
            sharpness * 1.6F * (min_floats(lanes, splat(0.45F)) - 0.2F)) *
           (1.0F - sphere->spot_depth * spots);
}

INLINE triples triples_from(vec3 v)
{
    return (triples){splat((float)v.x), splat((float)v.y), splat((float)v.z)};
}

/* The ring between two tangents from the star's centre, with points `spacing` apart. */
static void draw_ring(const sphere *sphere, double inner, double outer, double spacing,
                      uint32_t most, point_sink *sink)
{
    const double tangent =
        2 * (outer * outer + outer * inner + inner * inner) / (3 * (outer + inner));
    const uint32_t count = (uint32_t)max_f64(4, ceil(TWO_PI * tangent / spacing));
    if (sink->count + count > most) return;

    /* Where its rays meet the sphere, in radii. */
    const double square = 1 + tangent * tangent, far = sphere->distance;
    const double mu = exact_sqrt(max_f64(0, 1 - far * far * tangent * tangent / square));
    const double depth = (far - mu * exact_sqrt(square)) / square;
    const double side = HAZE_OVERLAP * spacing;
    const double light = SURFACE_LIGHT * sphere->strength * PI * (outer * outer - inner * inner) /
                         (count * side * side * TILE_MEANS[BPT_SHAPE_HAZE]);
    const double to_scene = vec3_length(sphere->star->at) / far;

    point_sink points = *sink;
    points.sources = NULL;
    for (uint32_t first = 0; first < count; first += LANES) {
        const phasors round =
            phasors_of(angles_of(to_floats(LANE_NUMBERS + (int32_t)first) / (float)count));
        const triples aside =
            triples_step(triples_scaled(triples_from(vec3_scaled(sphere->across, tangent * depth)),
                                        round.cosine),
                         triples_from(vec3_scaled(sphere->along, tangent * depth)), round.sine);
        const triples normal =
            triples_step(aside, triples_from(sphere->toward), splat((float)(depth - far)));
        const triples at =
            triples_scaled(triples_step(aside, triples_from(sphere->toward), splat((float)depth)),
                           splat((float)to_scene));
        const floats surface =
            surface_lights(sphere, normal, (float)(spacing * depth / max_f64(mu, 0.1)));
        lane_points ring = {.at = at,
                            .size = splat((float)(side * depth * to_scene)),
                            .shape = BPT_SHAPE_HAZE + (uints){0}};
        for (int c = 0; c < 3; c++)
            ring.colour[c] =
                surface * (float)(light * sphere->colour[c] *
                                  (1 - LIMB_DARKENING[c] * (1 - mu * (0.6 + 0.4 * mu))));
        put_points(&points, &ring, lanes_before(first, count));
    }
    sink->count = points.count;
}

static void hide_what_is_behind(const sphere *sphere, const point_sink *sink)
{
    const double behind = 1.001 * vec3_length(sphere->star->at), limb = sphere->limb;
    for (bpt_point *point = sink->points;
         point < sink->points + min_u32(sink->count, sink->capacity); point++) {
        const vec3 at = {point->x, point->y, point->z};
        const double depth = vec3_dot(at, sphere->toward),
                     square = vec3_dot(at, at) - depth * depth;
        if (depth < behind || square > limb * limb * depth * depth) continue;
        const double inside = 1 - exact_sqrt(max_f64(square, 0)) / (limb * depth);
        const float kept = (float)(1 - sphere->strength * min_f64(1, 50 * inside));
        point->red *= kept;
        point->green *= kept;
        point->blue *= kept;
    }
}

void KERNEL(draw_sphere)(const frustum *frustum, const near_star *star, uint32_t budget,
                         point_sink *sink)
{
    const sphere sphere = sphere_of(frustum, star);
    if (!budget) return;
    hide_what_is_behind(&sphere, sink);
    const uint32_t first = sink->count, most = first + budget;
    const float corona = (float)(CORONA_LIGHT * sphere.strength);
    sink_put(sink,
             (bpt_point){(float)star->at.x, (float)star->at.y, (float)star->at.z,
                         (float)(2 * CORONA_RADII * star->radius), corona * sphere.colour[0],
                         corona * sphere.colour[1], corona * sphere.colour[2], BPT_SHAPE_GLOW},
             star->source);

    /* Half the budget is for the face, and most of the rest for the limb. */
    const double pixel = 1 / frustum->focal_pixels, limb = sphere.limb;
    const double finest = max_f64(pixel, TWO_PI * limb / (SPACING_GROWTH * 0.4 * budget));
    const double coarsest = max_f64(FINEST_SPACING * pixel, limb * exact_sqrt(PI / (0.5 * budget)));
    double outer = limb;
    while (outer > 0) {
        const double spacing = min_f64(finest + SPACING_GROWTH * (limb - outer), coarsest);
        draw_ring(&sphere, max_f64(0, outer - spacing), outer, spacing, most, sink);
        outer -= spacing;
    }

    /* Its point and its rays have the first two numbers. */
    bpt_point_source source = star->source;
    for (uint32_t at = first; sink->sources && at < min_u32(sink->count, sink->capacity); at++) {
        source.index = 2 + at - first;
        RECORD_PUT(sink->sources, sink->source_size, at, &source);
    }
}
