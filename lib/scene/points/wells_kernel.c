/* A well is a violet rim that turns gold as it feeds. Close by, its galaxy draws it instead. */
#include "scene/points/visibility_vector.h"
#include "scene/points/wells.h"

static const float PROTO_WELL[3] = {1.8F, 1.2F, 4}, QUIET_WELL[3] = {0.8F, 0.4F, 2.2F},
                   FEEDING_WELL[3] = {7, 2.8F, 0.7F};
/* A site that has not woken, beside a proto well. */
static const double SLEEPING_LIGHT = 0.04;
/* Scene units: with no mass, and more for each doubling of it. */
#define WELL_SIZE 0.05F
#define WELL_GROWTH 0.011F
/* As its glow goes home to the vacuum, a well swells by this share. */
static const double DRAINING_SWELL = 2;
/* Every well is feeding by this far into the infall. */
static const double FEEDING_FROM = 0.15;

/* How gold each of a vector of wells is, 0 to 1. It follows its galaxy's nucleus. */
INLINE floats feeding_of(const moment *moment, uint32_t first)
{
    const drawn_well *wells = &moment->capture->at.wells[first];
    float gold[LANES] = {0};
    for (uint32_t lane = 0; lane < min_u32(LANES, moment->capture->count.wells - first); lane++) {
        const nucleus own = wells[lane].nucleus;
        gold[lane] =
            (float)nucleus_ease(own, moment->view.glide, exact_sqrt(own.from), exact_sqrt(own.to));
    }
    return load_floats(gold);
}

void KERNEL(draw_wells)(const moment *moment, point_sink *sink)
{
    const capture *capture = moment->capture;
    const layer_floats layer = layer_of(moment);
    const frustum_floats view = frustum_floats_of(moment);
    const double left = moment->bang * (1 - moment->drained) * (1 - moment->galaxy_share);
    const float site_light =
        (float)(moment->epoch == BPT_EPOCH_ROAMING ? moment->opened : SLEEPING_LIGHT * left);
    const double swell = 1 + DRAINING_SWELL * moment->drained;
    const float well_light = (float)(left / swell);
    const float min_feeding =
        (float)max_f64(moment->returning, progress(moment->swallowed, 0, FEEDING_FROM));
    if (moment->epoch > BPT_EPOCH_ROAMING && moment->galaxy_share == 1) return;

    for (uint32_t first = 0; first < capture->count.wells; first += LANES) {
        floats motion[4], well[4];
        gather_spaced_quads(motion, (const float *)&capture->at.wells[first].motion,
                            sizeof(drawn_well) / 4);
        gather_spaced_quads(well, (const float *)&capture->at.wells[first].id,
                            sizeof(drawn_well) / 4);
        glide_motions(&layer, motion);
        const skin_spots spots = skin_spots_at(&layer, (uints)motion[0], (uints)motion[1]);
        const triples at = spots.at;
        const floats depth = along(at, view.forward);
        const ints awake = (uints)well[1] != 0;
        const floats size = (WELL_SIZE + WELL_GROWTH / LN_2 * logarithms(1.0F + well[2])) *
                            look_units(&layer, depth) * (float)swell;
        const floats seen =
            view.camera ? visibility(&view, at, spots.normal, depth, size) : splat(1);
        const floats feeding = within(feeding_of(moment, first), min_feeding, 1);

        lane_points points = plain_points(at, size, BPT_SHAPE_WELL, BPT_POINT_PROTO_WELL);
        points.id = (uints)well[0];
        points.kind = (uints)select_ints(awake, BPT_POINT_WELL + (ints){0}, (ints)points.kind);
        for (int c = 0; c < 3; c++)
            points.colour[c] =
                seen * select_floats(awake,
                                     well_light * lerp_floats(splat(QUIET_WELL[c]),
                                                              splat(FEEDING_WELL[c]), feeding),
                                     splat(site_light * PROTO_WELL[c]));
        put_points(sink, &points, (seen > 0) & lanes_before(first, capture->count.wells));
    }
}
