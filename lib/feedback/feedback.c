/* How hard supernovae and wells push, and the order in which their pushes land.
 *
 * Pushes go in batches. Each is first weighed, which only reads. Then the slots that the batch
 * touches are cut into slabs, one for each thread, and every slab takes the pushes in order. So a
 * body's result does not depend on where the cuts fall. */
#include "feedback/feedback.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "feedback/push.h"
#include "matter/feeding.h"
#include "matter/gas.h"
#include "stars/law_range.h"

#include <math.h>

/* Kim & Ostriker (2015), with BPT's power of the density in place of their -0.17. */
static const double SUPERNOVA_MOMENTUM_SUNS_KM_S = 2.8e5;
static const double DENSITY_POWER = -2.0 / 17;
static const double LIGHT_SPEED_KM_S = 3e5;
/* Di Matteo, Springel & Hernquist (2005): the share of a well's light that stirs its galaxy. */
static const double STIRRING_SHARE = 0.05;

/* What feeding at the Eddington rate adds to a well's reach and to its heating, as multiples. */
static const double EDDINGTON_REACH = 2;
static const double EDDINGTON_HEATING = 3;

static const double MOST_ESCAPE_SPEEDS = 1.5;
static const double MOST_OF_LIGHT_SPEED = 0.05;
static const double LEAST_ESCAPE_RADIUS = 0.5;

enum { BATCH_BLASTS = 256, BLASTS_PER_TASK = 16 };

/* A push, before the mass that shares it is known. */
typedef struct blast {
    push push;
    bool from_well;
    double strength;    /* A well's energy, or supernovae's momentum. */
    slot_range touched; /* From the least slot near it to the greatest. */
} blast;

typedef struct batch {
    const feedback_settings *settings;
    matter *matter;
    const workers *workers;
    uint32_t tick;
    double scale;
    uint32_t count;
    blast *blasts;
    uint32_t first_slot, slab_slots;
} batch;

/* One blast's search for its bodies. */
typedef struct search {
    const batch *batch;
    blast *blast;
    slot_range slab;
    double mass;
} search;

static double supernova_momentum(double density)
{
    return SUPERNOVA_MOMENTUM_SUNS_KM_S * exact_pow(density, DENSITY_POWER);
}

double bpt_law_supernova_momentum(double density)
{
    EXACT_FLOATS;
    return is_positive(density) ? supernova_momentum(density) : OUT_OF_RANGE;
}

static void run_search(search *search, range_visitor *visit)
{
    const matter *matter = search->batch->matter;
    const push *push = &search->blast->push;
    bodies_visit_near(matter, push->at, push->reach, visit, search);
}

static slot_range spanning(slot_range a, slot_range b)
{
    return (slot_range){min_u32(a.begin, b.begin), max_u32(a.end, b.end)};
}

static void weigh_run(void *context, slot_range slots)
{
    search *search = context;
    matter *matter = search->batch->matter;
    const motion_view bodies = bodies_motion(matter);
    search->blast->touched = spanning(search->blast->touched, slots);
    search->mass += RUN_KERNEL(search->batch->workers, push_weigh, &bodies, slots,
                               &matter->settings.skin, &search->blast->push);
}

/* dx/dt for pure gas next to the centre, when `mass` lies within reach. */
static double push_speed(const batch *batch, const blast *blast, double mass)
{
    const matter_settings *laws = &batch->matter->settings;
    const double gravity = laws->gravity / (batch->scale * batch->scale * batch->scale);
    const double escape =
        exact_sqrt(2 * gravity * mass / max_f64(LEAST_ESCAPE_RADIUS, blast->push.reach));
    const double most =
        min_f64(MOST_ESCAPE_SPEEDS * escape, MOST_OF_LIGHT_SPEED * laws->light_speed);
    if (!blast->from_well) return min_f64(most, blast->strength / mass);
    return batch->settings->well_coupling * min_f64(most, exact_sqrt(2 * blast->strength / mass));
}

static void weigh_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const batch *batch = context;
    const uint32_t end = min_u32((task + 1) * BLASTS_PER_TASK, batch->count);
    for (uint32_t i = task * BLASTS_PER_TASK; i < end; i++) {
        search search = {.batch = batch, .blast = &batch->blasts[i]};
        run_search(&search, weigh_run);
        if (search.mass == 0) continue;
        const double speed = push_speed(batch, search.blast, search.mass);
        search.blast->push.kick = (float)(speed * batch->scale * batch->scale);
    }
}

static void deliver_run(void *context, slot_range slots)
{
    const search *search = context;
    matter *matter = search->batch->matter;
    const motion_view bodies = bodies_motion(matter);
    const slot_range mine = {max_u32(slots.begin, search->slab.begin),
                             min_u32(slots.end, search->slab.end)};
    if (mine.begin >= mine.end) return;
    RUN_KERNEL(search->batch->workers, push_deliver, &bodies, mine, &matter->settings.skin,
               &search->blast->push);
}

static void deliver_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const batch *batch = context;
    const uint32_t begin = batch->first_slot + task * batch->slab_slots;
    search search = {.batch = batch, .slab = {begin, begin + batch->slab_slots}};
    for (uint32_t i = 0; i < batch->count; i++) {
        search.blast = &batch->blasts[i];
        const slot_range touched = search.blast->touched;
        if (touched.begin < search.slab.end && search.slab.begin < touched.end)
            run_search(&search, deliver_run);
    }
}

static void land(batch *batch)
{
    const uint32_t tasks = (batch->count + BLASTS_PER_TASK - 1) / BLASTS_PER_TASK;
    workers_run(batch->workers, tasks, weigh_task, batch);

    slot_range touched = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < batch->count; i++)
        touched = spanning(touched, batch->blasts[i].touched);
    if (touched.begin < touched.end) {
        const uint32_t slabs = max_u32(1, min_u32(tasks, batch->workers->host.threads));
        batch->first_slot = touched.begin - touched.begin % MAX_LANES;
        batch->slab_slots =
            ((touched.end - batch->first_slot) / (slabs * MAX_LANES) + 1) * MAX_LANES;
        workers_run(batch->workers, slabs, deliver_task, batch);
    }
    batch->count = 0;
}

static void enlist(batch *batch, place at, double reach, double heating_flips, blast blast)
{
    const double hot_until = batch->tick + ceil(heating_flips * BPT_TICKS_PER_FLIP);
    blast.push = (push){at, (float)reach, 0, (uint32_t)min_f64(hot_until, UINT32_MAX)};
    blast.touched = (slot_range){UINT32_MAX, 0};
    if (blast.push.reach == 0) return;
    if (batch->count == BATCH_BLASTS) land(batch);
    batch->blasts[batch->count++] = blast;
}

/* The density is the cloud's gas over the field's mean. In none, only the bounds hold the push. */
static void enlist_supernovae(batch *batch, place at, uint32_t cloud, uint32_t count)
{
    const matter *matter = batch->matter;
    const feedback_settings *settings = batch->settings;
    const double clouds = clouds_count(matter);
    const double gas = gas_total(matter, bodies_in_cloud(matter, cloud));
    const double mean_mass = matter_total_mass(matter) / clouds;
    const double density = gas > 0 && mean_mass > 0 ? gas / mean_mass : DBL_MIN;
    const double momentum = count * supernova_momentum(density) * settings->cells_per_sun *
                            (matter->settings.light_speed / LIGHT_SPEED_KM_S);
    enlist(batch, at, settings->supernova_reach, settings->heating_flips,
           (blast){.strength = momentum});
}

static void enlist_well(batch *batch, place at, const well_record *well)
{
    const matter_settings *laws = &batch->matter->settings;
    const double food = well->eddington * well->mass / laws->salpeter_time * TICK_FLIPS;
    const double energy =
        STIRRING_SHARE * laws->well_radiated * food * laws->light_speed * laws->light_speed;
    enlist(batch, at, batch->settings->well_reach * (1 + EDDINGTON_REACH * well->eddington),
           batch->settings->heating_flips * (1 + EDDINGTON_HEATING * well->eddington),
           (blast){.from_well = true, .strength = energy});
}

void feedback_apply(const feedback_settings *settings, const stars *stars, matter *matter,
                    const expansion_step *step, const workers *workers)
{
    blast blasts[BATCH_BLASTS];
    batch batch = {settings, matter, workers, step->tick, step->scale, .blasts = blasts};

    for (uint32_t i = 0; i < stars->supernova_count; i++) {
        const supernova lot = stars->supernovae[i];
        enlist_supernovae(&batch, body_place(matter, lot.slot), body_cloud(matter, lot.slot),
                          lot.count);
    }
    for (uint32_t slot = 0; slot < wells_count(matter).slots; slot++) {
        const uint32_t member = well_member(matter, slot);
        if (member != VACANT && well_record_of(matter, member)->eddington >= SEYFERT_EDDINGTON)
            enlist_well(&batch, well_place(matter, slot), well_record_of(matter, member));
    }
    land(&batch);
}

void feedback_detonate(const feedback_settings *settings, matter *matter, place at, uint32_t count,
                       uint32_t tick, const workers *workers)
{
    blast only;
    batch batch = {settings, matter, workers, tick, matter->totals.scale, .blasts = &only};
    enlist_supernovae(&batch, at, cloud_at(matter, at), count);
    land(&batch);
}
