/* Searches of the few clouds round a place. */
#include "scene/pick/nearest.h"

#include "core/math/exact.h"
#include "scene/capture/near.h"

/* Bodies are looked for where they were captured. One that glides farther than this in a tick, as
 * few but the pushed and the decaying do, may be missed. */
static const double GLIDE_CELLS = 4;

typedef struct nearest {
    const moment *moment;
    place to;
    double distance; /* Cells. It starts as the reach. */
    uint32_t id;
} nearest;

static void consider(nearest *nearest, motion motion, uint32_t id)
{
    const skin *skin = &nearest->moment->capture->skin;
    const double along_tube =
        angle_between(nearest->to.tube, motion.at.tube) * TWO_PI * skin->tube_radius;
    const double glide = __builtin_fabsf(motion.v_tube) * nearest->moment->glide_flips;
    if (id == BPT_NO_ID || __builtin_fabs(along_tube) - glide > nearest->distance) return;

    const offset apart = skin_offset(skin, nearest->to, moment_place(nearest->moment, motion));
    const double distance = exact_sqrt(apart.ring * apart.ring + apart.tube * apart.tube);
    if (distance <= nearest->distance) {
        nearest->distance = distance;
        nearest->id = id;
    }
}

static void consider_slot(nearest *nearest, uint32_t slot)
{
    const capture_arrays *at = &nearest->moment->capture->at;
    consider(nearest, at->motions[slot], at->ids[slot]);
}

static void consider_bodies(void *context, uint32_t first, uint32_t end)
{
    nearest *nearest = context;
    const slot_range slots = capture_slots_in(nearest->moment->capture, first, end);
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) consider_slot(nearest, slot);
}

static void consider_lots(void *context, uint32_t first, uint32_t end)
{
    nearest *nearest = context;
    const capture *capture = nearest->moment->capture;
    const slot_range lots = capture_lots_in(capture, first, end);
    for (uint32_t lot = lots.begin; lot < lots.end; lot++)
        if (capture->at.lots[lot].last_share) consider_slot(nearest, capture->at.lots[lot].slot);
}

static uint32_t search(const moment *moment, place to, double reach, clouds_visitor *visit)
{
    nearest found = {moment, to, reach, BPT_NO_ID};
    const double margin = moment->glide_flips > 0 ? GLIDE_CELLS : 0;
    capture_visit_near(moment->capture, to, reach + margin, visit, &found);
    return found.id;
}

uint32_t nearest_body(const moment *moment, place to, double reach)
{
    return search(moment, to, reach, consider_bodies);
}

uint32_t nearest_starry_body(const moment *moment, place to, double reach)
{
    return search(moment, to, reach, consider_lots);
}

uint32_t nearest_woken_well(const moment *moment, place to, double reach)
{
    const capture *capture = moment->capture;
    nearest found = {moment, to, reach, BPT_NO_ID};
    for (const drawn_well *well = capture->at.wells;
         well < capture->at.wells + capture->count.wells; well++)
        if (well->awake) consider(&found, well->motion, well->id);
    return found.id;
}

typedef struct gathering {
    const capture *capture;
    uint32_t slot;
    lot_summary stars;
} gathering;

static void gather_lots(void *context, uint32_t first, uint32_t end)
{
    gathering *job = context;
    const slot_range lots = capture_lots_in(job->capture, first, end);
    for (uint32_t i = lots.begin; i < lots.end; i++) {
        const drawn_lot *lot = &job->capture->at.lots[i];
        if (lot->slot != job->slot || !lot->last_share) continue;
        job->stars.count += lot->count;
        if (!job->stars.brightest || lot->luminosity > job->stars.brightest->luminosity)
            job->stars.brightest = lot;
    }
}

lot_summary summarise_lots(const capture *capture, uint32_t slot)
{
    gathering job = {.capture = capture, .slot = slot};
    capture_visit_near(capture, capture->at.motions[slot].at, 0, gather_lots, &job);
    return job.stars;
}
