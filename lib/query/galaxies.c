/* Reading wells, and the galaxies round them. */
#include "core/math/float_mode.h"
#include "matter/feeding.h"
#include "query/reading.h"

/* A place this many cells from a well is the well's own, to within rounding. */
static const float SAME_PLACE = 1e-3F;

static size_t read_proto_wells(const bpt_universe *u, bpt_well *wells, size_t capacity,
                               size_t well_size)
{
    const uint32_t count = universe_proto_wells(u);
    for (uint32_t i = 0; i < count && i < capacity; i++) {
        const bpt_well well = {.id = i,
                               .ring = angle_turns(proto_well_place(&u->matter, i).ring),
                               .tube = angle_turns(proto_well_place(&u->matter, i).tube),
                               .mass = u->matter.settings.site_mass};
        RECORD_PUT(wells, well_size, i, &well);
    }
    return count;
}

static bpt_well describe_well(const matter *matter, uint32_t slot, float v_ring, float v_tube)
{
    const well_record *record = well_record_in(matter, slot);
    const place at = well_place(matter, slot);
    return (bpt_well){.id = well_id(matter, slot),
                      .awake = record->awake,
                      .ring = angle_turns(at.ring),
                      .tube = angle_turns(at.tube),
                      .v_ring = v_ring,
                      .v_tube = v_tube,
                      .mass = record->mass,
                      .store = record->store,
                      .eddington = record->eddington};
}

size_t bpt_universe_wells_sized(const bpt_universe *universe, bpt_well *wells, size_t capacity,
                                size_t well_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const matter *held = &universe->matter;
    if (!held->totals.condensed) return read_proto_wells(universe, wells, capacity, well_size);
    const slot_range slots = {0, capacity > 0 ? wells_count(held).slots : 0};
    size_t written = 0;
    FOR_EACH_BLOCK (block, slots) {
        float v_ring[READ_BLOCK];
        float v_tube[READ_BLOCK];
        wells_velocities(held, block, v_ring, v_tube, &universe->workers);
        for (uint32_t slot = block.begin; slot < block.end && written < capacity; slot++)
            if (well_member(held, slot) != VACANT) {
                const bpt_well well = describe_well(held, slot, v_ring[slot - block.begin],
                                                    v_tube[slot - block.begin]);
                RECORD_PUT(wells, well_size, written++, &well);
            }
    }
    return wells_count(held).living;
}

static bpt_galaxy_label label_of(const bpt_galaxy *galaxy)
{
    if (galaxy->eddington < SEYFERT_EDDINGTON) return BPT_GALAXY_QUIET;
    if (galaxy->stars == 0) return BPT_GALAXY_FEEDING;
    return galaxy->eddington < QUASAR_EDDINGTON ? BPT_GALAXY_SEYFERT : BPT_GALAXY_QUASAR;
}

static void add_bodies(const bpt_universe *u, bpt_galaxy *galaxy)
{
    const slot_range slots = bodies_in_cloud(&u->matter, galaxy->cloud);
    double cold_gas = 0;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        const uint32_t member = body_member(&u->matter, slot);
        if (member == VACANT) continue;
        const body_record *body = body_record_of(&u->matter, member);
        galaxy->bodies++;
        galaxy->gas += body->gas;
        galaxy->star_mass += body->locked;
        if (!body_is_hot(&u->matter, slot, u->tick)) cold_gas += body->gas;
        if (body->locked == 0) continue;
        FOR_EACH_LOT (index, &u->stars, member)
            if (kind_shines(u->stars.lots[index].kind)) galaxy->stars += u->stars.lots[index].count;
    }
    if (u->tick <= u->settings.stars.final_tick)
        galaxy->formation_rate =
            stars_formation_rate(&u->stars, galaxy->gas + galaxy->star_mass, cold_gas);
}

static bpt_galaxy describe_galaxy(const bpt_universe *u, uint32_t cloud, uint32_t well_slot)
{
    const bpt_well well = describe_well(&u->matter, well_slot, 0, 0);
    bpt_galaxy galaxy = {.well = well.id,
                         .cloud = cloud,
                         .ring = well.ring,
                         .tube = well.tube,
                         .well_mass = well.mass,
                         .eddington = well.eddington};
    add_bodies(u, &galaxy);
    galaxy.label = label_of(&galaxy);
    return galaxy;
}

/* The galaxies that are written, each with its cloud filled in. */
typedef struct survey {
    const bpt_universe *universe;
    bpt_galaxy *galaxies;
    size_t galaxy_size;
} survey;

static void survey_task(void *context, uint32_t index, uint32_t worker)
{
    (void)worker;
    const survey *job = context;
    bpt_galaxy galaxy;
    RECORD_GET(job->galaxies, job->galaxy_size, index, &galaxy);
    galaxy = describe_galaxy(job->universe, galaxy.cloud,
                             feeding_central_well(&job->universe->matter, galaxy.cloud));
    RECORD_PUT(job->galaxies, job->galaxy_size, index, &galaxy);
}

size_t bpt_universe_galaxies_sized(const bpt_universe *universe, bpt_galaxy *galaxies,
                                   size_t capacity, size_t galaxy_size)
{
    EXACT_FLOATS;
    background_await(universe);
    const matter *held = &universe->matter;
    if (!held->totals.condensed) return 0;
    uint32_t count = 0;
    for (uint32_t cloud = 0; cloud < clouds_count(held); cloud++) {
        if (feeding_central_well(held, cloud) == VACANT) continue;
        if (count < capacity)
            RECORD_PUT(galaxies, galaxy_size, count, &(bpt_galaxy){.cloud = cloud});
        count++;
    }
    workers_run(&universe->workers, count < capacity ? count : (uint32_t)capacity, survey_task,
                &(survey){universe, galaxies, galaxy_size});
    return count;
}

typedef struct locating {
    const bpt_universe *universe;
    place at;
    uint32_t cloud;
} locating;

/* A well stays in its cloud until the next sort, even if it has crossed the border. */
static void follow_central_well(void *context, slot_range slots)
{
    locating *query = context;
    const matter *held = &query->universe->matter;
    const particle_view wells = wells_view(held);
    FOR_EACH_BLOCK (block, slots) {
        uint32_t near[READ_BLOCK];
        const uint32_t count = RUN_KERNEL(&query->universe->workers, select_near, &wells,
                                          &held->settings.skin, block, query->at, SAME_PLACE, near);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t cloud = well_cloud(held, near[i]);
            if (feeding_central_well(held, cloud) == near[i]) query->cloud = cloud;
        }
    }
}

bpt_status bpt_universe_galaxy_at_sized(const bpt_universe *universe, double ring, double tube,
                                        bpt_galaxy *galaxy, size_t galaxy_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    REQUIRE(galaxy);
    TRY(RECORDS_CHECK(galaxy, galaxy_size, 0));
    const matter *held = &universe->matter;
    locating query = {.universe = universe};
    TRY(place_from_host(ring, tube, &query.at));
    if (!held->totals.condensed)
        return FAIL(BPT_ERROR_NOT_FOUND, "there is no galaxy before the Physical Nova");
    query.cloud = cloud_at(held, query.at);
    wells_visit_near(held, query.at, SAME_PLACE, follow_central_well, &query);
    const uint32_t well_slot = feeding_central_well(held, query.cloud);
    if (well_slot == VACANT)
        return FAIL(BPT_ERROR_NOT_FOUND, "there is no galaxy there: the cloud has no woken well");
    const bpt_galaxy found = describe_galaxy(universe, query.cloud, well_slot);
    RECORD_PUT(galaxy, galaxy_size, 0, &found);
    return BPT_OK;
}
