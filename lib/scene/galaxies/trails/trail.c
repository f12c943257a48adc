/* Sampling a trail into points. */
#include "scene/galaxies/trails/trail.h"

#include "core/math/exact.h"
#include "scene/galaxies/tiles.h"

static const double PIXELS_A_POINT = 2.5, LEAST_POINTS = 5;
static const double PIXELS_A_SPECK = 250, LEAST_SPECK_PIXELS = 1.1;

static inline void put_sample(trail_pen *pen, trail_sample sample, double share,
                              bpt_point_source source)
{
    const frustum *frustum = &pen->moment->frustum;
    const vec3 at = vec3_step(pen->galaxy->model.pose.centre, sample.at, 1);
    const double depth = frustum_depth(frustum, at), side = HAZE_OVERLAP * sample.width;
    if (!frustum_sees(frustum, at, side / 2)) return;
    /* It fades as the eye comes into it, before it would fill the picture. */
    const double light = share * smooth_progress(depth * frustum->tan_y / side, 0.7, 2) /
                         (side * side * TILE_MEANS[BPT_SHAPE_HAZE]);
    if (!(light * sample.light.green > 0) || pen->sink->count == pen->most) return;
    bpt_point point = {.size = (float)side, .shape = BPT_SHAPE_HAZE};
    vec3_store(frustum_relative(frustum, at), &point.x, &point.y, &point.z);
    rgb_store(rgb_scaled(sample.light, light), &point.red, &point.green, &point.blue);
    sink_put(pen->sink, point, source);
}

double trail_pixels(const trail_pen *pen, double length)
{
    const sight *sight = &pen->galaxy->sight;
    return length / sight->unit * sight->focal_pixels / max_f64(sight->distance, 1);
}

void draw_specks(trail_pen *pen, speck_maker *make, const void *trail, double length, double most,
                 uint32_t kind)
{
    const double pixels = trail_pixels(pen, length);
    const double wanted = min_f64(most, pixels * pixels / PIXELS_A_SPECK) * pen->claim;
    pen->wanted += wanted;
    const double count = wanted * pen->thrift;
    for (uint32_t i = 0; i < count; i++) {
        trail_sample speck = make(trail, i);
        const frustum *frustum = &pen->moment->frustum;
        const double depth =
            frustum_depth(frustum, vec3_step(pen->galaxy->model.pose.centre, speck.at, 1));
        const double least_width = LEAST_SPECK_PIXELS / frustum_pixels_per_unit(frustum, depth);
        speck.width = exact_sqrt(speck.width * speck.width + least_width * least_width);
        put_sample(pen, speck,
                   pen->exposure * pen->galaxy->detail * min_f64(1, 2 * (count - i) / (count + 1)),
                   (bpt_point_source){
                       .id = pen->galaxy->model.id, .index = i, .kind = kind, .lot = BPT_NO_ID});
    }
}

void draw_trail(trail_pen *pen, trail_curve *curve, const void *trail, double length, double finest,
                uint32_t kind)
{
    const shown_galaxy *galaxy = pen->galaxy;
    const double wanted = min_f64(finest, trail_pixels(pen, length) / PIXELS_A_POINT) * pen->claim;
    pen->wanted += wanted;
    const double count = wanted * pen->thrift;
    if (count < LEAST_POINTS) return;
    const double share = pen->exposure * galaxy->detail *
                         smooth_progress(count, LEAST_POINTS, 2 * LEAST_POINTS) / count;
    vec3 last = curve(trail, 0).at;
    for (uint32_t i = 1; i < count; i++) {
        trail_sample sample = curve(trail, i / count);
        sample.width = max_f64(sample.width, vec3_length(vec3_step(sample.at, last, -1)));
        last = sample.at;
        put_sample(
            pen, sample, share,
            (bpt_point_source){.id = galaxy->model.id, .index = i, .kind = kind, .lot = BPT_NO_ID});
    }
}

random_key strand_key(const galaxy_model *model, uint64_t trail, int strand)
{
    return random_key_of(random_key_of((random_key){model->shape.key}, trail), (uint64_t)strand);
}
