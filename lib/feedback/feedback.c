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

/* A galaxy that has formed fewer stars cannot hold on to a hot halo. */
static const double HALO_FROM_CELLS = 350;

static const double MOST_ESCAPE_SPEEDS = 1.5;
static const double MOST_OF_LIGHT_SPEED = 0.05;
static const double LEAST_ESCAPE_RADIUS = 0.5;

enum { BATCH_BLASTS = 256, BLASTS_PER_TASK = 4 };

typedef enum source { SOURCE_SUPERNOVAE, SOURCE_FEEDING_WELL, SOURCE_HOT_HALO } source;

/* A push, before the mass that shares it is known. */
typedef struct blast {
    push push;
    source source;
    const well_record *well; /* If it is one that feeds. */
    uint32_t supernovae, cloud;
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

/* The density is the cloud's gas over the field's mean. In none, only the bounds hold the push. */
static double momentum_of_supernovae(const batch *batch, const blast *blast)
{
    const matter *matter = batch->matter;
    const double gas = gas_total(matter, bodies_in_cloud(matter, blast->cloud));
    const double mean_mass = matter_total_mass(matter) / clouds_count(matter);
    const double density = gas > 0 && mean_mass > 0 ? gas / mean_mass : DBL_MIN;
    return blast->supernovae * supernova_momentum(density) * batch->settings->cells_per_sun *
           (batch->settings->light_speed / LIGHT_SPEED_KM_S);
}

/* What it stirs its galaxy with in the time of one push. */
static double energy_of_well(const batch *batch, const well_record *well)
{
    const matter_settings *laws = &batch->matter->settings;
    const double light_speed = batch->settings->light_speed;
    const double food =
        well->eddington * well->mass / laws->salpeter_time * batch->settings->push_flips;
    return STIRRING_SHARE * laws->well_radiated * food * light_speed * light_speed;
}

/* dx/dt for pure gas next to the centre, when `mass` lies within reach. */
static double push_speed(const batch *batch, const blast *blast, double mass)
{
    const matter_settings *laws = &batch->matter->settings;
    const double gravity = laws->gravity / (batch->scale * batch->scale * batch->scale);
    const double escape =
        exact_sqrt(2 * gravity * mass / max_f64(LEAST_ESCAPE_RADIUS, blast->push.reach));
    const double most =
        min_f64(MOST_ESCAPE_SPEEDS * escape, MOST_OF_LIGHT_SPEED * batch->settings->light_speed);
    if (blast->source == SOURCE_HOT_HALO) return 0;
    if (blast->source == SOURCE_SUPERNOVAE)
        return min_f64(most, momentum_of_supernovae(batch, blast) / mass);
    const double pushes = TICK_FLIPS / batch->settings->push_flips;
    return pushes * batch->settings->well_coupling *
           min_f64(most, exact_sqrt(2 * energy_of_well(batch, blast->well) / mass));
}

/* Sets its reach and its heating. */
static void aim(const batch *batch, blast *blast)
{
    const feedback_settings *settings = batch->settings;
    const double eddington = blast->well ? blast->well->eddington : 0;
    const double reach[] = {[SOURCE_SUPERNOVAE] = settings->supernova_reach,
                            [SOURCE_FEEDING_WELL] = settings->well_reach,
                            [SOURCE_HOT_HALO] = settings->halo_reach};
    const double flips = settings->heating_flips * (1 + EDDINGTON_HEATING * eddington);
    blast->push.reach = (float)(reach[blast->source] * (1 + EDDINGTON_REACH * eddington));
    blast->push.hot_until = batch->tick + (uint32_t)ceil(flips * BPT_TICKS_PER_FLIP);
    /* A halo is heated once a flip, and stays hot in between. */
    if (blast->source == SOURCE_HOT_HALO) blast->push.hot_until += BPT_TICKS_PER_FLIP;
    blast->touched = (slot_range){UINT32_MAX, 0};
}

static void weigh_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const batch *batch = context;
    const uint32_t end = min_u32((task + 1) * BLASTS_PER_TASK, batch->count);
    for (uint32_t i = task * BLASTS_PER_TASK; i < end; i++) {
        search search = {.batch = batch, .blast = &batch->blasts[i]};
        aim(batch, search.blast);
        if (search.blast->push.reach > 0) run_search(&search, weigh_run);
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

static void flush_batch(batch *batch)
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

static void add_blast(batch *batch, blast blast)
{
    if (batch->count == BATCH_BLASTS) flush_batch(batch);
    batch->blasts[batch->count++] = blast;
}

/* The wells that act in a tick. Each task lists its own in the wells' scratch, from its first slot
 * on: those that feed in `slots`, and those with hot halos in `targets`. */
typedef struct well_lists {
    const feedback_settings *settings;
    const galaxies *galaxies;
    const matter *matter;
    bool flip_ends;
    struct {
        _Alignas(CACHE_LINE_BYTES) slot_range feeding, halos;
    } of_task[WELL_TASKS];
} well_lists;

static bool has_hot_halo(const well_lists *found, uint32_t member)
{
    ASSERT(member < found->galaxies->totals.records);
    const galaxy *own = &found->galaxies->records[member];
    return own->morphology == BPT_MORPHOLOGY_ELLIPTICAL && galaxy_lasts(own) &&
           own->traits.formed_suns * found->settings->cells_per_sun > HALO_FROM_CELLS;
}

static void list_wells(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    well_lists *found = context;
    const slot_scratch lists = wells_scratch(found->matter);
    const slot_range slots = wells_of_task(found->matter, task);
    slot_range feeding = {slots.begin, slots.begin}, halos = feeding;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t member = well_member(found->matter, slot);
        if (member == VACANT) continue;
        lists.slots[feeding.end] = slot;
        feeding.end += well_record_of(found->matter, member)->eddington >= SEYFERT_EDDINGTON;
        if (found->flip_ends && has_hot_halo(found, member)) lists.targets[halos.end++] = slot;
    }
    found->of_task[task].feeding = feeding;
    found->of_task[task].halos = halos;
}

static void add_wells(batch *batch, const galaxies *galaxies)
{
    const matter *matter = batch->matter;
    const slot_scratch lists = wells_scratch(matter);
    well_lists found = {.settings = batch->settings,
                        .galaxies = galaxies,
                        .matter = matter,
                        .flip_ends = batch->tick % BPT_TICKS_PER_FLIP == 0};
    workers_run(batch->workers, WELL_TASKS, list_wells, &found);
    for (uint32_t task = 0; task < WELL_TASKS; task++) {
        const slot_range feeding = found.of_task[task].feeding, halos = found.of_task[task].halos;
        for (uint32_t i = feeding.begin; i < feeding.end; i++)
            add_blast(batch, (blast){.push.at = well_place(matter, lists.slots[i]),
                                     .source = SOURCE_FEEDING_WELL,
                                     .well = well_record_in(matter, lists.slots[i])});
        for (uint32_t i = halos.begin; i < halos.end; i++)
            add_blast(batch, (blast){.push.at = well_place(matter, lists.targets[i]),
                                     .source = SOURCE_HOT_HALO});
    }
}

void feedback_apply(const feedback_settings *settings, const stars *stars, const galaxies *galaxies,
                    matter *matter, const expansion_step *step, const workers *workers)
{
    blast blasts[BATCH_BLASTS];
    batch batch = {settings, matter, workers, step->tick, step->scale, .blasts = blasts};

    for (uint32_t i = 0; i < stars->supernova_count; i++) {
        const supernova lot = stars->supernovae[i];
        ASSERT(body_member(matter, lot.slot) != VACANT);
        add_blast(&batch, (blast){.push.at = body_place(matter, lot.slot),
                                  .supernovae = lot.count,
                                  .cloud = body_cloud(matter, lot.slot)});
    }
    if (galaxies->lasting > 0) add_wells(&batch, galaxies);
    flush_batch(&batch);
}

void feedback_detonate(const feedback_settings *settings, matter *matter, place at, uint32_t count,
                       uint32_t tick, const workers *workers)
{
    blast only;
    batch batch = {settings, matter, workers, tick, matter->totals.scale, .blasts = &only};
    add_blast(&batch, (blast){.push.at = at, .supernovae = count, .cloud = cloud_at(matter, at)});
    flush_batch(&batch);
}
