/* Each jet is a knotted spine along the galaxy's axis, in strands that billow into a lobe. */
#include "scene/galaxies/trails/jets.h"

#include "core/math/exact.h"

/* In the galaxy's units. */
static const double JET_LENGTH = 7.5;
/* Sets their light, as a share of the galaxy's. */
static const double JET_LIGHT = 0.04;
enum { JET_STRANDS = 6 };
static const linear_rgb JET_SPINE = {0.75, 0.85, 1.4}, JET_LOBE = {0.62, 0.68, 1.7};

typedef struct jet {
    const galaxy_pose *pose;
    random_key key;
    double side; /* Its length, over JET_LENGTH and with the sign of its side. */
    double light, flow;
    bool spine;
} jet;

static trail_sample jet_at(const void *trail, double way)
{
    const jet *jet = trail;
    const double out = way * (0.3 + 0.7 * way),
                 billow = jet->spine ? 0.1 * out * out : 0.06 * out + 1.9 * out * out * out * out;
    const double aside[2] = {ripple(random_key_of(jet->key, 0), out, 6) - 0.5,
                             ripple(random_key_of(jet->key, 1), out, 6) - 0.5};
    const vec3 own = {billow * aside[0] * jet->side, billow * aside[1] * jet->side,
                      jet->side * JET_LENGTH * out};
    const double knot = ripple(jet->key, 1 - way + jet->flow, jet->spine ? 22 : 9);
    const double light = jet->spine ? 3 * (1 - way) * (0.35 + 2 * knot * knot * knot)
                                    : 12 * out * out * (1 - out) * (0.3 + 1.4 * knot) / JET_STRANDS;
    return (trail_sample){vec3_step(pose_to_scene(jet->pose, own), jet->pose->centre, -1),
                          jet->pose->unit *
                              (jet->spine ? 0.012 + 0.1 * out : 0.04 + 0.33 * out * out),
                          rgb_scaled(jet->spine ? JET_SPINE : JET_LOBE, light * jet->light)};
}

void draw_jets(trail_pen *pen)
{
    const galaxy_model *model = &pen->galaxy->model;
    const double power = model->jets, flow_a_life = 4;

    if (power == 0) return;
    const double light = JET_LIGHT * power * (1 + model->eddington) * model->light *
                         model->pose.unit * model->pose.unit;
    for (int side = 0; side < 2; side++)
        for (int strand = 0; strand < JET_STRANDS; strand++) {
            const jet jet = {&model->pose,
                             strand_key(model, side ? TRAIL_SOUTH_JET : TRAIL_NORTH_JET, strand),
                             (side ? -1 : 1) * exact_sqrt(power),
                             light,
                             flow_a_life * pen->moment->life,
                             strand == 0};
            draw_trail(pen, jet_at, &jet, JET_LENGTH * model->pose.unit, jet.spine ? 200 : 60,
                       BPT_POINT_JET);
        }
}
