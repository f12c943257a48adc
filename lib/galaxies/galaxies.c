/* The galaxies' memory and their state. */
#include "galaxies/galaxies.h"

#include "core/math/exact.h"
#include "core/status.h"
#include "stars/law_range.h"

#include <string.h>

/* Far above any real amount, and so far below overflow that every galaxy may merge into one. */
static const double MOST_AMOUNT = 1e30;

uint64_t galaxies_bytes(const galaxies_settings *settings)
{
    return (uint64_t)settings->wells * sizeof(galaxy);
}

bpt_status galaxies_create(galaxies *galaxies, const galaxies_settings *settings,
                           const workers *workers)
{
    *galaxies = (struct galaxies){.settings = *settings};
    return galaxies_reserve(galaxies, settings->wells, workers);
}

void galaxies_destroy(galaxies *galaxies, const workers *workers)
{
    memory_release(&workers->host, galaxies->records);
    *galaxies = (struct galaxies){0};
}

bpt_status galaxies_reserve(galaxies *galaxies, uint32_t well_members, const workers *workers)
{
    if (well_members <= galaxies->capacity) return BPT_OK;
    /* A quarter more at the least, so that copying costs little as wells are added. */
    const uint32_t capacity = max_u32(well_members, galaxies->capacity + galaxies->capacity / 4);
    void *block;
    TRY(memory_allocate(&workers->host, (uint64_t)capacity * sizeof(galaxy), "the galaxies",
                        &block));
    if (galaxies->totals.records > 0)
        memcpy(block, galaxies->records, galaxies->totals.records * sizeof(galaxy));
    memory_release(&workers->host, galaxies->records);
    galaxies->records = block;
    galaxies->capacity = capacity;
    return BPT_OK;
}

static const state_field TOTALS_FIELDS[] = {FIELD(galaxies_totals, records),
                                            FIELD(galaxies_totals, mergers)};

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a member's name. */
#define TRAITS_FIELDS(traits)                                                                      \
    FIELD(galaxy, traits.formed_suns), FIELD(galaxy, traits.disk_suns),                            \
        FIELD(galaxy, traits.rate), FIELD(galaxy, traits.radius), FIELD(galaxy, traits.gas),       \
        FIELD(galaxy, traits.metals), FIELD(galaxy, traits.bar), FIELD(galaxy, traits.disorder),   \
        FIELD_ARRAY(galaxy, traits.rgb)
/* NOLINTEND(bugprone-macro-parentheses) */

static const state_field GALAXY_FIELDS[] = {
    FIELD(galaxy, founded_tick),
    FIELD(galaxy, bulge_tick),
    FIELD(galaxy, last_merged),
    FIELD(galaxy, morphology),
    FIELD(galaxy, spin),
    FIELD(galaxy, owed_cells),
    FIELD(galaxy, census.at.ring),
    FIELD(galaxy, census.at.tube),
    FIELD(galaxy, census.bodies),
    FIELD(galaxy, census.shining),
    FIELD(galaxy, census.star_cells),
    FIELD(galaxy, census.gas_cells),
    FIELD(galaxy, end.into),
    FIELD(galaxy, end.tick),
    FIELD(galaxy, end.order),
    FIELD(galaxy, end.earlier),
    FIELD(galaxy, end.host_bulge_tick),
    FIELD(galaxy, end.ratio),
    FIELD(galaxy, end.offset_ring),
    FIELD(galaxy, end.offset_tube),
    FIELD(galaxy, end.v_ring),
    FIELD(galaxy, end.v_tube),
    TRAITS_FIELDS(traits),
    TRAITS_FIELDS(earlier),
    FIELD_ARRAY(galaxy, eddington),
    FIELD_ARRAY(galaxy, own),
    FIELD_ARRAY(galaxy, accreted),
    FIELD_ARRAY(galaxy, birth_metals),
    FIELD_ARRAY(galaxy, birth_disorder),
};

void galaxies_walk(galaxies *galaxies, state_walk *walk)
{
    STATE_RECORD(walk, "totals", galaxies->totals, TOTALS_FIELDS);
    STATE_RECORDS(walk, "records", galaxies->records, galaxies->totals.records, GALAXY_FIELDS);
}

static inline bool all_within(const float *values, uint32_t count, float low, float high)
{
    int sound = true; /* The loop is not vectorised with a bool. */
    for (uint32_t i = 0; i < count; i++) sound &= (values[i] >= low) & (values[i] <= high);
    return sound;
}

#define ALL_WITHIN(low, high, ...)                                                                 \
    all_within((const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}) / sizeof(float), \
               (float)(low), (float)(high))

static bool traits_are_sound(const galaxy_traits *traits)
{
    return ALL_WITHIN(0, MOST_AMOUNT, traits->formed_suns, traits->disk_suns, traits->rate,
                      traits->gas) &&
           ALL_WITHIN(0, 1, traits->metals, traits->bar, traits->disorder) &&
           all_within(traits->rgb, 3, 0, 1) && is_positive(traits->radius) &&
           traits->radius <= GALAXY_REACH_CELLS;
}

static bool amounts_are_sound(const galaxy *galaxy)
{
    const galaxy_end *end = &galaxy->end;
    return galaxy->morphology < BPT_MORPHOLOGY_COUNT && (galaxy->spin == 1 || galaxy->spin == -1) &&
           ALL_WITHIN(0, MOST_AMOUNT, galaxy->owed_cells, galaxy->census.star_cells,
                      galaxy->census.gas_cells) &&
           ALL_WITHIN(-MOST_AMOUNT, MOST_AMOUNT, end->offset_ring, end->offset_tube, end->v_ring,
                      end->v_tube) &&
           is_within(end->ratio, 0, 1) && traits_are_sound(&galaxy->traits) &&
           traits_are_sound(&galaxy->earlier) &&
           all_within(galaxy->eddington, NUCLEUS_SURVEYS, 0, 1) &&
           all_within(galaxy->own, GALAXY_AGE_BINS, 0, (float)MOST_AMOUNT) &&
           all_within(galaxy->accreted, GALAXY_AGE_BINS, 0, (float)MOST_AMOUNT) &&
           all_within(galaxy->birth_metals, GALAXY_AGE_BINS, 0, 1) &&
           all_within(galaxy->birth_disorder, GALAXY_AGE_BINS, 0, 1);
}

/* Whether `member` is none, or a galaxy that went into `into` before merger number `order`. */
static bool went_into(const galaxies *view, uint32_t member, uint32_t into, uint32_t order)
{
    if (member == NO_GALAXY) return true;
    return member < view->totals.records && view->records[member].founded_tick != 0 &&
           view->records[member].end.into == into && view->records[member].end.order < order;
}

/* Every link runs one way through the order of the mergers, so no walk along them can loop. */
static bool links_are_sound(const galaxies *view, uint32_t member)
{
    const galaxy *own = &view->records[member];
    const galaxy_end *end = &own->end;
    if (!galaxy_has_merged(own))
        return went_into(view, own->last_merged, member, view->totals.mergers);
    if (end->tick == 0 || end->into >= view->totals.records || end->order >= view->totals.mergers)
        return false;
    const galaxy *host = &view->records[end->into];
    return host->founded_tick != 0 && (!galaxy_has_merged(host) || host->end.order > end->order) &&
           went_into(view, own->last_merged, member, end->order) &&
           went_into(view, end->earlier, end->into, end->order);
}

typedef struct views {
    const galaxies *galaxies;
    const matter *matter;
} views;

static bool records_are_sound(const void *context, size_t begin, size_t end)
{
    const views *view = context;
    for (uint32_t member = (uint32_t)begin; member < end; member++) {
        const galaxy *galaxy = &view->galaxies->records[member];
        const bool has_well = well_slot(view->matter, member) != VACANT;
        const bool awake = has_well && well_record_of(view->matter, member)->awake;
        if (galaxy_lasts(galaxy) != awake) return false;
        if (galaxy->founded_tick == 0) continue;
        /* A well that outlived its galaxy would wake without one. */
        if (has_well && !awake) return false;
        if (!amounts_are_sound(galaxy) || !links_are_sound(view->galaxies, member)) return false;
    }
    return true;
}

/* With as many that have merged as there were mergers, and each in its place in the order. */
static bool mergers_are_counted(const galaxies *view)
{
    uint64_t merged = 0, orders = 0;
    for (const galaxy *each = view->records; each < view->records + view->totals.records; each++) {
        if (galaxy_has_merged(each)) orders += each->end.order - merged++;
    }
    return merged == view->totals.mergers && orders == 0;
}

bpt_status galaxies_check(const galaxies *view, const matter *matter_view, const workers *workers)
{
    if (view->totals.records == 0 && view->totals.mergers == 0 && view->untracked) return BPT_OK;
    if (view->totals.records != wells_count(matter_view).members ||
        (view->totals.records > 0 ? !mergers_are_counted(view) : view->totals.mergers > 0) ||
        !state_all_sound(workers, view->totals.records, records_are_sound,
                         &(views){view, matter_view}))
        return FAIL(BPT_ERROR_SNAPSHOT, "the snapshot's galaxies do not hold together");
    return BPT_OK;
}

bpt_status galaxies_fit(galaxies *galaxies, const struct galaxies *view, const workers *workers)
{
    return galaxies_reserve(galaxies, view->totals.records, workers);
}

void galaxies_restored(galaxies *galaxies)
{
    galaxies->lasting = 0;
    for (uint32_t member = 0; member < galaxies->totals.records; member++)
        galaxies->lasting += galaxy_lasts(&galaxies->records[member]);
}
