/* Wells as points: a violet rim that turns gold as the well feeds. */
#include "core/math/exact.h"
#include "scene/points/points.h"
#include "scene/rgb.h"

static const linear_rgb PROTO_WELL = {1.8, 1.2, 4}, QUIET_WELL = {0.8, 0.4, 2.2},
                        FEEDING_WELL = {7, 2.8, 0.7};
/* A site that has not woken, beside a proto well. */
static const double SLEEPING_LIGHT = 0.04;

static linear_rgb well_colour(const moment *moment, const drawn_well *well)
{
    if (moment->epoch == BPT_EPOCH_ROAMING) return rgb_scaled(PROTO_WELL, moment->opened);
    const double light = moment->bang * (1 - moment->drained);
    if (!well->awake) return rgb_scaled(PROTO_WELL, SLEEPING_LIGHT * light);
    /* In the decay every well feeds. */
    const double feeding = max_f64(exact_sqrt(clamp(well->eddington, 0, 1)), moment->swallowed);
    return rgb_scaled(rgb_lerp(QUIET_WELL, FEEDING_WELL, feeding), light);
}

void draw_wells(const moment *moment, point_sink *sink)
{
    const capture *capture = moment->capture;
    const double unit = moment->placement.scale * placement_fineness(&capture->skin);
    for (uint32_t i = 0; i < capture->count.wells; i++) {
        const uint32_t at = sink->count++;
        if (at >= sink->capacity) continue;
        const drawn_well *well = &capture->at.wells[i];
        bpt_point *point = &sink->points[at];
        vec3_store(frustum_relative(
                       &moment->frustum,
                       placement_locate(&moment->placement, moment_place(moment, well->motion))),
                   &point->x, &point->y, &point->z);
        point->size = (float)(unit * (0.05 + 0.011 * exact_log2(1.0 + well->mass)));
        rgb_store(well_colour(moment, well), &point->red, &point->green, &point->blue);
        point->shape = BPT_SHAPE_WELL;
        if (sink->sources) {
            const bpt_point_source source = {.id = well->id,
                                             .lot = BPT_NO_ID,
                                             .kind = well->awake ? BPT_POINT_WELL
                                                                 : BPT_POINT_PROTO_WELL};
            RECORD_PUT(sink->sources, sink->source_size, at, &source);
        }
    }
}
