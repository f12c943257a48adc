/* Which clouds of a band may be seen, and what they hold. */
#include "scene/points/visibility_vector.h"
#include "scene/points/web/plan.h"

/* How far a cloud's points reach beyond it: in spacings of the gas grid's finest level, and for
 * coarser levels as a share of the picture's height. */
static const double REACH_SPACINGS = 2.2;
#define REACH_OF_PICTURE 0.04F
/* A cloud's demand fades over this share of its radius once it is out of view. */
#define MARGIN 0.25F

/* Clouds near the throat are long and thin, and are tested in up to this many parts. */
enum { MAX_PARTS = 6 };

/* A sphere round a part of any one cloud of a band, and a cone round its normals. */
typedef struct bounds {
    uint32_t parts;
    float radius, radians;
} bounds;

static bounds bounds_of(const moment *moment, const band *band)
{
    const capture *capture = moment->capture;
    const skin *skin = &capture->skin;
    const double turns = band->last_tube - band->first_tube;
    const double squares =
        TWO_PI * turns * skin->tube_radius * capture->count.cloud_side / skin->side;
    const uint32_t parts = (uint32_t)clamp(squares + 0.5, 1, MAX_PARTS);
    const double half_tube = PI * turns / parts, half_ring = PI / capture->count.cloud_side;
    const double widest = max_f64(skin_axis_distance(skin, band->first_tube),
                                  skin_axis_distance(skin, band->last_tube));
    const double across = half_ring * widest, down = half_tube * skin->tube_radius;
    const double cells =
        exact_sqrt(across * across + down * down) + REACH_SPACINGS * capture->gas.levels[0].spacing;
    return (bounds){parts, (float)(cells * moment->cell), (float)(half_tube + half_ring)};
}

/* 1 where visibility() may be above 0 anywhere in the bounds. */
INLINE floats nearness_to_view(const frustum_floats *view, skin_spots centre, bounds bounds)
{
    const floats depth = along(centre.at, view->forward), nearest = depth - bounds.radius;
    const floats reach = bounds.radius + 2 * REACH_OF_PICTURE * view->tan_y * abs_floats(depth);
    const float margin = MARGIN * bounds.radius;
    const floats outside =
        max_floats(max_floats(beyond_edges(view, centre.at, depth), -depth) - reach,
                   nearest - FOG_ENDS * view->focus);
    const floats facing =
        (bounds.radius - dots(centre.at, centre.normal)) / distances(centre.at) + bounds.radians;
    const floats through = ramps(nearest - BACK_FOG_ENDS * view->focus, margin, 0) *
                           (float)min_f64(view->see_through, 1);
    const floats sunk =
        (penetrations(view, centre.at) - THROUGH_ENDS) * view->ball_radius - bounds.radius;
    const floats in_front =
        ramps(facing - BACK_ENDS, -MARGIN * bounds.radians, 0) * ramps(sunk, margin, 0);
    const floats unhidden = max_floats(max_floats(in_front, through), splat(view->hiding < 1));
    return mask_floats(outside < margin,
                       select_floats(outside <= 0, splat(1), 1.0F - outside / margin)) *
           unhidden;
}

demand KERNEL(survey_band)(const moment *moment, uint32_t row, float *in_view)
{
    const capture_arrays at = moment->capture->at;
    const uint32_t side = moment->capture->count.cloud_side, step = UINT32_MAX / side + 1;
    const band *band = &at.bands[row];
    const frustum_floats view = frustum_floats_of(moment);
    const layer_floats layer = layer_of(moment);
    const bounds bounds = bounds_of(moment, band);
    const uint32_t first_tube = angle_of(band->first_tube);
    const uint32_t half_part = angle_of((band->last_tube - band->first_tube) / (2 * bounds.parts));
    const floats glide = splat((float)moment->view.glide);
    ASSERT(side % MAX_LANES == 0);

    lane_sum clouds = {0}, bodies = {0}, weight = {0}, covered = {0};
    for (uint32_t column = 0; column < side; column += LANES) {
        const uint32_t cloud = row * side + column, part = column / LANES % SUM_PARTS;
        const uints ring = (column + (uints)LANE_NUMBERS) * step + step / 2;
        floats share = splat(!view.camera);
        for (uint32_t i = 0; i < bounds.parts && view.camera; i++) {
            const uints tube = first_tube + (2 * i + 1) * half_part + (uints){0};
            share = max_floats(share,
                               nearness_to_view(&view, skin_spots_at(&layer, ring, tube), bounds));
        }
        store_floats(&in_view[cloud], share);
        clouds.part[part] += share;
        bodies.part[part] += share * load_floats(&at.cloud_bodies[cloud]);
        floats weights[4];
        load_records(weights, &at.cloud_weights[cloud]);
        weight.part[part] += share * lerp_floats(weights[0], weights[1], glide);
        covered.part[part] += share * lerp_floats(weights[2], weights[3], glide);
    }
    return (demand){lane_sum_total(clouds), lane_sum_total(bodies), lane_sum_total(weight),
                    lane_sum_total(covered)};
}
