/* Matter's memory: one block that a config fixes, and the arrays of bodies and wells, which grow.
 */
#include "core/math/exact.h"
#include "core/status.h"
#include "matter/gravity/strips.h"
#include "matter/matter.h"

#include <string.h>

/* A set is made with a thirty-second to spare, so that a few newcomers cost nothing, and grows by a
 * sixteenth at least, so that many cost little. */
enum { SPARE_SHARE = 32, GROWTH_SHARE = 16 };

/* The parts of a matter that its fixed block holds. */
typedef struct fixed_plan {
    matter *matter;
    mesh mesh;
    strips strips;
} fixed_plan;

/* The bytes of each array that grows. Each is a block of its own, and they grow in turn, so the
 * peak holds two copies of only one. */
typedef struct set_bytes {
    uint64_t records, group, slot_of, new_slots, pairs;
} set_bytes;

static void layout_fixed(void *owner, arena *arena)
{
    fixed_plan *plan = owner;
    matter *matter = plan->matter;
    const uint64_t clouds = matter->grid.side, cells = matter->grid.skin.side;
    CARVE(arena, matter->mesh, 1);
    CARVE(arena, matter->strips, 1);
    CARVE(arena, matter->grid.band_edge, clouds + 1);
    CARVE(arena, matter->clouds, clouds * clouds);
    CARVE(arena, matter->proto_wells, matter->settings.well_sites);
    CARVE(arena, matter->row_totals, cells + 1);
    CARVE(arena, matter->column_totals, (cells + 1) * plan->mesh.threads);
    particles_layout(&matter->bodies, &matter->grid, plan->mesh.threads, arena);
    particles_layout(&matter->wells, &matter->grid, plan->mesh.threads, arena);
    mesh_layout(&plan->mesh, arena);
    strips_layout(&plan->strips, &matter->grid.skin, plan->mesh.threads, arena);
}

static fixed_plan plan_fixed(matter *matter, const matter_settings *settings, uint32_t threads)
{
    *matter = (struct matter){.settings = *settings,
                              .grid = cloud_grid_of(settings),
                              .totals.scale = settings->birth_scale};
    return (fixed_plan){.matter = matter, .mesh = {.skin = settings->skin, .threads = threads}};
}

static uint32_t with_spare(uint32_t members)
{
    return members + members / SPARE_SHARE + MAX_LANES;
}

static set_bytes bytes_for(const cloud_grid *grid, uint32_t capacity, size_t record_bytes)
{
    const uint64_t stride = particles_stride(grid, capacity), word = sizeof(uint32_t);
    return (set_bytes){(uint64_t)capacity * record_bytes, GROUP_COLUMNS * stride * word,
                       capacity * word, stride * word, stride * sizeof(slot_pair)};
}

static uint64_t total_of(set_bytes bytes)
{
    return bytes.records + GROUP_COUNT * bytes.group + bytes.slot_of + bytes.new_slots +
           bytes.pairs;
}

uint64_t matter_bytes(const matter_settings *settings, uint32_t threads)
{
    matter matter;
    fixed_plan fixed = plan_fixed(&matter, settings, threads);
    return arena_measure(layout_fixed, &fixed) +
           total_of(bytes_for(&matter.grid, with_spare(settings->bodies), sizeof(body_record))) +
           total_of(bytes_for(&matter.grid, with_spare(settings->well_sites), sizeof(well_record)));
}

/* `pointer` is the address of an array's pointer. Its first `kept` bytes are carried over. */
static bpt_status regrow(void *pointer, uint64_t bytes, size_t kept, const char *what,
                         const bpt_host *host)
{
    void *old, *grown;
    memcpy(&old, pointer, sizeof old);
    TRY(memory_allocate(host, bytes, what, &grown));
    if (old) memcpy(grown, old, kept);
    memory_release(host, old);
    memcpy(pointer, &grown, sizeof grown);
    return BPT_OK;
}

static bpt_status regrow_group(particles *particles, group_role role, uint64_t bytes,
                               const char *what, const bpt_host *host)
{
    const column_group old = particles->groups[role];
    void *block;
    TRY(memory_allocate(host, bytes, what, &block));
    const column_group grown = {block, (uint32_t)(bytes / GROUP_COLUMNS / sizeof(uint32_t))};
    for (size_t k = 0; old.words && role != GROUP_SCRATCH && k < GROUP_COLUMNS; k++)
        memcpy(grown.words + k * grown.stride, old.words + k * old.stride,
               particles->count.slots * sizeof(uint32_t));
    memory_release(host, old.words);
    particles->groups[role] = grown;
    particles_name_columns(particles);
    return BPT_OK;
}

/* Makes room for `members`. After a failure some arrays are longer than they need be. */
static bpt_status grow(matter *matter, particles *particles, uint32_t members, const bpt_host *host)
{
    if (members <= particles->capacity) return BPT_OK;
    const bool bodies = particles == &matter->bodies;
    const char *what = bodies ? "the bodies" : "the wells";
    const size_t record_bytes = bodies ? sizeof(body_record) : sizeof(well_record),
                 held = particles->count.members;
    const uint32_t capacity =
        max_u32(members, particles->capacity + particles->capacity / GROWTH_SHARE);
    const set_bytes bytes = bytes_for(&matter->grid, capacity, record_bytes);

    TRY(regrow(bodies ? (void *)&matter->body : (void *)&matter->well, bytes.records,
               held * record_bytes, what, host));
    for (group_role role = 0; role < GROUP_COUNT; role++)
        TRY(regrow_group(particles, role, bytes.group, what, host));
    TRY(regrow(&particles->slot_of, bytes.slot_of, held * sizeof(uint32_t), what, host));
    TRY(regrow(&particles->new_slots, bytes.new_slots, 0, what, host));
    TRY(regrow(&particles->pairs, bytes.pairs, 0, what, host));
    particles->capacity = capacity;
    matter->merged_count = 0;
    return BPT_OK;
}

static bpt_status grow_both(matter *matter, uint32_t bodies, uint32_t wells, const workers *workers)
{
    TRY(grow(matter, &matter->bodies, bodies, &workers->host));
    return grow(matter, &matter->wells, wells, &workers->host);
}

static bool ids_remain(const particles *particles, uint32_t members)
{
    return members < MOST_MEMBERS &&
           (uint64_t)particles->count.first_id + particles->count.members + members < BPT_NO_ID;
}

bpt_status matter_reserve(matter *matter, uint32_t body_members, uint32_t well_members,
                          const workers *workers)
{
    if (!ids_remain(&matter->bodies, body_members) || !ids_remain(&matter->wells, well_members))
        return FAIL(BPT_ERROR_LIMIT, "this universe has used up its ids");
    return grow_both(matter, body_members, well_members, workers);
}

bpt_status matter_fit(matter *matter, const struct matter *view, const workers *workers)
{
    return grow_both(matter, view->bodies.count.members, view->wells.count.members, workers);
}

bpt_status matter_create(matter *matter, const matter_settings *settings, const workers *workers)
{
    fixed_plan plan = plan_fixed(matter, settings, workers->host.threads);
    TRY(arena_build(&workers->host, layout_fixed, &plan, "the gravity mesh", &matter->block));
    *matter->mesh = plan.mesh;
    *matter->strips = plan.strips;
    matter->potential = plan.mesh.potential;

    const cloud_grid *grid = &matter->grid;
    for (uint32_t band = 0; band < grid->side; band++)
        grid->band_edge[band] = angle_of(skin_tube_of(&grid->skin, (double)band / grid->side));
    mesh_init(matter->mesh);
    strips_init(matter->strips, grid);
    return grow_both(matter, with_spare(settings->bodies), with_spare(settings->well_sites),
                     workers);
}

static void release_set(const particles *particles, void *records, const bpt_host *host)
{
    for (group_role role = 0; role < GROUP_COUNT; role++)
        memory_release(host, particles->groups[role].words);
    memory_release(host, particles->slot_of);
    memory_release(host, particles->new_slots);
    memory_release(host, particles->pairs);
    memory_release(host, records);
}

void matter_destroy(matter *matter, const workers *workers)
{
    release_set(&matter->bodies, matter->body, &workers->host);
    release_set(&matter->wells, matter->well, &workers->host);
    memory_release(&workers->host, matter->block);
    *matter = (struct matter){0};
}
