/* Reading bodies: all of them, one by id, those near a place, and their lots. */
#include "core/math/colour.h"
#include "core/math/float_mode.h"
#include "galaxies/members.h"
#include "matter/measure/nearby.h"
#include "query/reading.h"

#include <inttypes.h>
#include <math.h>

/* Reading all bodies is cut into at most this many tasks. */
enum { MAX_TASKS = 64 };

bpt_status place_from_host(double ring, double tube, place *at)
{
    if (!isfinite(ring) || !isfinite(tube))
        return FAIL(BPT_ERROR_ARGUMENT, "%s is not finite", isfinite(ring) ? "tube" : "ring");
    *at = (place){angle_of(ring), angle_of(tube)};
    return BPT_OK;
}

/* All but the velocity and the galaxy. */
static inline bpt_body describe_body(const bpt_universe *u, uint32_t slot, uint32_t cloud)
{
    const uint32_t member = body_member(&u->matter, slot);
    const place at = body_place(&u->matter, slot);
    const body_record *record = body_record_of(&u->matter, member);
    const double mass = record->gas + record->locked;
    const double metals = min_f64(record->metals + u->stars.totals.background_metals, 1);
    const bool hot = body_is_hot(&u->matter, slot, u->tick);
    const bool planet =
        mass >= u->config.values.full && metals > 0 && stars_shining_in(&u->stars, member) == 0;
    return (bpt_body){
        .id = body_id(&u->matter, slot),
        .flags = (hot ? BPT_BODY_HOT : 0) | (planet ? BPT_BODY_PLANET : 0),
        .ring = angle_turns(at.ring),
        .tube = angle_turns(at.tube),
        .mass = mass,
        .gas = record->gas,
        .metals = (float)metals,
        .spin = record->spin,
        .red = (float)colour_channel(record->colour, 0),
        .green = (float)colour_channel(record->colour, 1),
        .blue = (float)colour_channel(record->colour, 2),
        .cloud = cloud,
    };
}

_Static_assert((int)NEARBY_BLOCK <= (int)READ_BLOCK, "a search hands over whole blocks");

/* Writes bodies to a host's array. Their slots must come in order, a block at a time. */
typedef struct body_writer {
    const bpt_universe *universe;
    bpt_body *out;
    size_t body_size, capacity, count;
} body_writer;

static void write_bodies(void *context, const uint32_t *slots, uint32_t count)
{
    body_writer *to = context;
    const size_t first = to->count;
    to->count += count;
    if (count == 0 || first >= to->capacity) return;
    if (to->count > to->capacity) count = (uint32_t)(to->capacity - first);

    const matter *held = &to->universe->matter;
    const slot_range block = {slots[0], slots[count - 1] + 1};
    /* Records lie in the order of birth; they arrive while the velocities are worked out. */
    for (uint32_t i = 0; i < count; i++) body_prefetch_record(held, body_member(held, slots[i]));
    float v_ring[READ_BLOCK];
    float v_tube[READ_BLOCK];
    bodies_velocities(held, block, v_ring, v_tube, &to->universe->workers);
    uint32_t homes[READ_BLOCK];
    galaxies_of_slots(held, block, homes, &to->universe->workers);
    uint32_t cloud = body_cloud(held, block.begin);
    for (uint32_t i = 0; i < count; i++) {
        while (slots[i] >= bodies_in_cloud(held, cloud).end) cloud++;
        bpt_body body = describe_body(to->universe, slots[i], cloud);
        body.v_ring = v_ring[slots[i] - block.begin];
        body.v_tube = v_tube[slots[i] - block.begin];
        const uint32_t home = homes[slots[i] - block.begin];
        body.galaxy = home == NO_GALAXY ? BPT_NO_ID : well_id_of_member(held, home);
        RECORD_PUT(to->out, to->body_size, first + i, &body);
    }
}

typedef struct read_job {
    body_writer whole;
    uint32_t slots_per_task;
    uint32_t before[MAX_TASKS]; /* The living bodies in earlier tasks' slots. */
} read_job;

static slot_range task_slots(const read_job *job, uint32_t task)
{
    const uint32_t slots = bodies_count(&job->whole.universe->matter).slots;
    return (slot_range){task * job->slots_per_task,
                        min_u32((task + 1) * job->slots_per_task, slots)};
}

static uint32_t count_living(const uint32_t *member, slot_range slots)
{
    uint32_t lanes[MAX_LANES] = {0};
    for (size_t first = slots.begin; first < slots.end; first += MAX_LANES)
        for (size_t lane = 0; lane < MAX_LANES; lane++)
            lanes[lane] += member[first + lane] != VACANT;
    uint32_t living = 0;
    for (size_t lane = 0; lane < MAX_LANES; lane++) living += lanes[lane];
    return living;
}

static void write_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const read_job *job = context;
    const uint32_t *member = bodies_view(&job->whole.universe->matter).member;
    const slot_range slots = task_slots(job, task);
    body_writer part = job->whole;
    part.count = job->before[task];
    FOR_EACH_BLOCK (block, slots) {
        uint32_t living[READ_BLOCK];
        uint32_t count = 0;
        for (uint32_t slot = block.begin; slot < block.end; slot++) {
            living[count] = slot;
            count += member[slot] != VACANT;
        }
        write_bodies(&part, living, count);
    }
}

size_t bpt_universe_bodies_sized(const bpt_universe *universe, bpt_body *bodies, size_t capacity,
                                 size_t body_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const particle_counts count = bodies_count(&universe->matter);
    read_job job = {.whole = {universe, bodies, body_size, capacity, 0},
                    .slots_per_task = (count.slots / (MAX_TASKS * READ_BLOCK) + 1) * READ_BLOCK};
    uint32_t tasks = 0;
    for (uint32_t living = 0; living < count.living && living < capacity; tasks++) {
        job.before[tasks] = living;
        living += count_living(bodies_view(&universe->matter).member, task_slots(&job, tasks));
    }
    workers_run(&universe->workers, tasks, write_task, &job);
    return count.living;
}

bpt_status bpt_universe_body_sized(const bpt_universe *universe, uint32_t id, bpt_body *body,
                                   size_t body_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(body);
    TRY(RECORDS_CHECK(body, body_size, 0));
    const particle_counts count = bodies_count(&universe->matter);
    if (id >= count.first_id + count.members)
        return FAIL(BPT_ERROR_NOT_FOUND, "no body has had the id %" PRIu32, id);
    const uint32_t slot = body_find(&universe->matter, id);
    if (slot == VACANT)
        return FAIL(BPT_ERROR_NOT_FOUND,
                    "body %" PRIu32 " is gone: it has merged, been swallowed or been removed", id);
    write_bodies(&(body_writer){universe, body, body_size, 1, 0}, &slot, 1);
    return BPT_OK;
}

bpt_status bpt_universe_bodies_near_sized(const bpt_universe *universe, double ring, double tube,
                                          double radius, bpt_body *bodies, size_t capacity,
                                          size_t *count, size_t body_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(count);
    if (capacity > 0) REQUIRE(bodies);
    TRY(RECORDS_CHECK(bodies, body_size, 0));
    if (!(radius >= 0)) return FAIL(BPT_ERROR_ARGUMENT, "radius is negative, or not a number");
    const matter *held = &universe->matter;
    body_writer found = {universe, bodies, body_size, capacity, 0};
    place centre;
    TRY(place_from_host(ring, tube, &centre));
    if (held->totals.condensed)
        bodies_visit_within(held, centre, radius, write_bodies, &found, &universe->workers);
    *count = found.count;
    return BPT_OK;
}

size_t bpt_universe_lots_sized(const bpt_universe *universe, bpt_lot *lots, size_t capacity,
                               size_t lot_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const stars *all = &universe->stars;
    size_t written = 0;
    for (uint32_t index = 0; index < all->totals.lots && written < capacity; index++)
        if (all->lots.count[index] > 0) {
            const bpt_lot lot = stars_describe(all, &universe->matter, index, universe->tick);
            RECORD_PUT(lots, lot_size, written++, &lot);
        }
    return all->census.lots;
}
