/* The search for bodies within a distance, a block of slots at a time. */
#include "matter/measure/nearby.h"

#include "core/math/exact.h"
#include "matter/bodies.h"

typedef struct search {
    particle_view bodies;
    geodesic_ball *ball;
    slots_visitor *visit;
    void *context;
    const workers *workers;
} search;

static void search_run(void *context, slot_range slots)
{
    const search *job = context;
    for (uint32_t first = slots.begin; first < slots.end; first += NEARBY_BLOCK) {
        const slot_range block = {first, min_u32(first + NEARBY_BLOCK, slots.end)};
        uint32_t within[NEARBY_BLOCK];
        const uint32_t count =
            RUN_KERNEL(job->workers, select_within, &job->bodies, block, job->ball, within);
        if (count > 0) job->visit(job->context, within, count);
    }
}

void bodies_visit_within(const matter *matter, place centre, double radius, slots_visitor *visit,
                         void *context, const workers *workers)
{
    const skin *skin = &matter->settings.skin;
    geodesic_ball ball;
    geodesic_ball_init(&ball, skin, centre, min_f64(radius, SKIN_WIDEST_SIDES * skin->side));
    search job = {bodies_view(matter), &ball, visit, context, workers};
    bodies_visit_near(matter, centre, ball.radius, search_run, &job);
}
