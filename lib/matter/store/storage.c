/* Matter's memory: one block that a config fixes, and one each for bodies and wells, which grow. */
#include "core/math/exact.h"
#include "core/status.h"
#include "matter/gravity/strips.h"
#include "matter/matter.h"

#include <string.h>

/* The parts of a matter that its fixed block holds. */
typedef struct fixed_plan {
    matter *matter;
    mesh mesh;
    strips strips;
} fixed_plan;

typedef struct particle_plan {
    const cloud_grid *grid;
    uint32_t threads;
    size_t record_bytes;
    particles particles;
    char *records;
    merger *merged;
} particle_plan;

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
    mesh_layout(&plan->mesh, arena);
    strips_layout(&plan->strips, &matter->grid.skin, plan->mesh.threads, arena);
}

static void layout_particles(void *owner, arena *arena)
{
    particle_plan *plan = owner;
    particles_layout(&plan->particles, plan->grid, plan->threads, arena);
    CARVE(arena, plan->records, (uint64_t)plan->particles.capacity * plan->record_bytes);
    CARVE(arena, plan->merged, plan->particles.capacity / 2);
}

static fixed_plan plan_fixed(matter *matter, const matter_settings *settings, uint32_t threads)
{
    *matter = (struct matter){.settings = *settings,
                              .grid = cloud_grid_of(settings),
                              .totals.scale = settings->birth_scale};
    return (fixed_plan){.matter = matter, .mesh = {.skin = settings->skin, .threads = threads}};
}

static particle_plan plan_particles(const matter *matter, uint32_t capacity, size_t record_bytes,
                                    uint32_t threads)
{
    return (particle_plan){&matter->grid,          threads, record_bytes,
                           {.capacity = capacity}, NULL,    NULL};
}

uint64_t matter_bytes(const matter_settings *settings, uint32_t threads)
{
    matter matter;
    fixed_plan fixed = plan_fixed(&matter, settings, threads);
    particle_plan bodies = plan_particles(&matter, settings->bodies, sizeof(body_record), threads);
    particle_plan wells =
        plan_particles(&matter, settings->well_sites, sizeof(well_record), threads);
    return arena_measure(layout_fixed, &fixed) + arena_measure(layout_particles, &bodies) +
           arena_measure(layout_particles, &wells);
}

/* Makes room for `members`, keeping the particle set and its records. */
static bpt_status grow(matter *matter, particles *particles, uint32_t members,
                       const workers *workers)
{
    const bool bodies = particles == &matter->bodies;
    void **block = bodies ? &matter->body_block : &matter->well_block;
    if (*block && members <= particles->capacity) return BPT_OK;

    /* An eighth to spare keeps adding one at a time from copying the particle set each time. */
    particle_plan plan =
        plan_particles(matter, max_u32(members, particles->capacity + particles->capacity / 8),
                       bodies ? sizeof(body_record) : sizeof(well_record), workers->host.threads);
    void *grown;
    TRY(arena_build(&workers->host, layout_particles, &plan, bodies ? "the bodies" : "the wells",
                    &grown));
    if (*block) {
        particles_copy(&plan.particles, particles, &matter->grid);
        memcpy(plan.records, bodies ? (void *)matter->body : (void *)matter->well,
               particles->count.members * plan.record_bytes);
    }
    memory_release(&workers->host, *block);
    *block = grown;
    *particles = plan.particles;
    if (bodies) {
        matter->body = (body_record *)plan.records;
        matter->merged = plan.merged;
        matter->merged_count = 0;
    } else {
        matter->well = (well_record *)plan.records;
    }
    return BPT_OK;
}

static bpt_status grow_both(matter *matter, uint32_t bodies, uint32_t wells, const workers *workers)
{
    TRY(grow(matter, &matter->bodies, bodies, workers));
    return grow(matter, &matter->wells, wells, workers);
}

static bool ids_remain(const particles *particles, uint32_t members)
{
    return (uint64_t)particles->count.first_id + particles->count.members + members < BPT_NO_ID;
}

bpt_status matter_reserve(matter *matter, uint32_t body_members, uint32_t well_members,
                          const workers *workers)
{
    if (!ids_remain(&matter->bodies, body_members) || !ids_remain(&matter->wells, well_members))
        return FAIL(BPT_ERROR_LIMIT, "this universe has used up its 2^32 ids");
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
    matter->potential = plan.mesh.nodes;

    const cloud_grid *grid = &matter->grid;
    for (uint32_t band = 0; band < grid->side; band++)
        grid->band_edge[band] = angle_of(skin_tube_of(&grid->skin, (double)band / grid->side));
    mesh_init(matter->mesh);
    strips_init(matter->strips, grid);
    return grow_both(matter, settings->bodies, settings->well_sites, workers);
}

void matter_destroy(matter *matter, const workers *workers)
{
    memory_release(&workers->host, matter->block);
    memory_release(&workers->host, matter->body_block);
    memory_release(&workers->host, matter->well_block);
    *matter = (struct matter){0};
}
