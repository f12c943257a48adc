/* The drawing of stars in lots.
 *
 * Each band first plans its draws, and is then given indices for their lots. It draws them from its
 * clouds' own gas. The few stars that are too heavy for one cloud wait until every band is done,
 * and then draw on the clouds round about. A lot that cannot be had stays empty. */
#include "stars/population/form.h"

#include "core/math/exact.h"
#include "core/math/random.h"
#include "matter/feeding.h"
#include "matter/gas.h"
#include "stars/imf.h"
#include "stars/population/gate.h"
#include "stars/population/lives.h"

/* A lot that its cloud refuses draws on others if it needs this share of the cloud's cold gas. A
 * lighter one was refused only because the cloud is spent. */
static const double HEAVY_SHARE = 0.125;

typedef struct forming {
    stars *stars;
    matter *matter;
    const workers *workers;
    uint32_t tick;
    random_key mass_key, host_key;
    double field_cold_gas;
} forming;

static void plan_task(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const forming *job = context;
    gate_plan_band(job->stars, job->matter, band, job->tick);
}

static void wake_wells(const forming *job, uint32_t band, events *events)
{
    const uint32_t side = clouds_side(job->matter);
    for (uint32_t cloud = band * side; cloud < (band + 1) * side; cloud++)
        if (gate_is_passed(job->stars, cloud_sums(job->matter, cloud)))
            feeding_wake(job->matter, cloud, events);
}

/* Gives each band its lots' indices. Returns the metals that escaped to all gas, in cells. */
static double gather_plans(forming *job, events *events)
{
    stars *stars = job->stars;
    /* Holding to the bound keeps it firm even if the clouds' sums and the ledger disagree. */
    uint32_t room = gate_most_lots(&stars->settings, matter_total_mass(job->matter));
    double metal_cells = 0;
    stars->field_gas = 0;
    for (uint32_t band = 0; band < stars->settings.cloud_side; band++) {
        band_tally *tally = &stars->tallies[band];
        tally->first_lot = stars->totals.lots;
        tally->lots = min_u32(tally->lots, room);
        room -= tally->lots;
        stars->totals.lots += tally->lots;
        stars->field_gas += tally->gas;
        job->field_cold_gas += tally->cold_gas;
        metal_cells += tally->metal_cells;
        if (tally->wakes_wells) wake_wells(job, band, events);
    }
    return metal_cells;
}

static double cells_needed(const stars *stars, const lot *drawn)
{
    return stars->settings.cells_per_sun * drawn->birth_suns * drawn->count;
}

/* Turns gas that the host has gathered into the stars that were drawn. */
static void bear_lot(const forming *job, uint32_t index, lot drawn, uint32_t host, uint32_t cloud,
                     band_tally *tally)
{
    stars *stars = job->stars;
    const double metals = body_record_of(job->matter, drawn.body)->metals +
                          (drawn.metal_free ? 0 : stars->pending_metals[cloud]) +
                          stars->totals.background_metals;
    drawn.metals = (float)min_f64(metals, 1);
    drawn.cells = gas_lock(job->matter, host, cells_needed(stars, &drawn));
    lot_write(stars, index, drawn);
    lot_enter(stars, index, &tally->census);
    lot_schedule(stars, index);
    tally->born[drawn.metal_free] += drawn.count;
    tally->suns_formed[drawn.metal_free] += drawn.cells / stars->settings.cells_per_sun;
}

static void refuse_lot(stars *stars, uint32_t index, lot drawn, uint32_t cloud)
{
    stars->pending_suns[cloud] += drawn.count * imf_mean(drawn.metal_free);
    drawn.count = 0;
    lot_write(stars, index, drawn);
    lot_schedule(stars, index);
}

/* A lot waits with its stars counted and no mass yet. */
static bool is_waiting(const stars *stars, uint32_t index)
{
    return stars->lots.count[index] > 0 && stars->lots.cells[index] == 0;
}

static void draw_cloud(const forming *job, cloud_draw draw, slot_range lots, band_tally *tally)
{
    matter *matter = job->matter;
    const gas_cloud gas = gas_cloud_at(matter, draw.cloud, job->tick);
    const double cold_gas = gas_line_up(matter, gas);
    const random_key mass_key = random_key_of(job->mass_key, draw.cloud);
    const random_key host_key = random_key_of(job->host_key, draw.cloud);
    const uint32_t masses = lots.end - lots.begin;

    for (uint32_t i = 0; i < masses; i++) {
        const uint32_t host = gas_pick(matter, gas, random_unit(host_key, i));
        const uint32_t member = cold_gas > 0 ? body_member(matter, host) : 0;
        body_prefetch_record(matter, member);
        prefetch_item(job->stars->in_body, member);
        const float suns = (float)imf_quantile(random_unit(mass_key, i), draw.metal_free);
        const lot drawn = {.birth_suns = suns,
                           .count = draw.stars / masses + (i < draw.stars % masses),
                           .body = member,
                           .born_tick = job->tick,
                           .kind = (uint8_t)light_class(suns),
                           .metal_free = draw.metal_free};
        const double cells = cells_needed(job->stars, &drawn);
        const bool heavy = cold_gas > 0 && cells > HEAVY_SHARE * cold_gas;
        if (cold_gas > 0 && gas_gather(matter, gas, host, cells)) {
            bear_lot(job, lots.begin + i, drawn, host, draw.cloud, tally);
        } else if (heavy && cells < GAS_MOST_GIVEN * job->field_cold_gas) {
            lot_write(job->stars, lots.begin + i, drawn);
            tally->waiting++;
        } else {
            refuse_lot(job->stars, lots.begin + i, drawn, draw.cloud);
        }
    }
}

/* Starts fetching the columns that a draw reads. */
static void prefetch_cloud(const matter *matter, uint32_t cloud)
{
    const particle_view bodies = bodies_view(matter);
    const slot_range slots = bodies_in_cloud(matter, cloud);
    for (uint32_t slot = slots.begin; slot < slots.end; slot += CACHE_LINE_BYTES / sizeof(float)) {
        prefetch_item(bodies.gas, slot);
        prefetch_item(bodies.hot_until, slot);
        prefetch_item(bodies.member, slot);
    }
}

static void draw_task(void *context, uint32_t band, uint32_t worker)
{
    (void)worker;
    const forming *job = context;
    band_tally *tally = &job->stars->tallies[band];
    const cloud_draw *draws = job->stars->draws + (size_t)band * job->stars->settings.cloud_side;
    const uint32_t end = tally->first_lot + tally->lots;
    for (uint32_t first = tally->first_lot; first < end; draws++) {
        const uint32_t masses = min_u32(min_u32(draws->stars, MOST_CLOUD_LOTS), end - first);
        if (first + masses < end) prefetch_cloud(job->matter, draws[1].cloud);
        draw_cloud(job, *draws, (slot_range){first, first + masses}, tally);
        first += masses;
    }
}

static void bear_waiting_lots(const forming *job, uint32_t band)
{
    stars *stars = job->stars;
    band_tally *tally = &stars->tallies[band];
    for (uint32_t index = tally->first_lot; index < tally->first_lot + tally->lots; index++) {
        if (!is_waiting(stars, index)) continue;
        const lot drawn = lot_at(stars, index);
        const uint32_t host = body_slot(job->matter, drawn.body);
        const uint32_t cloud = body_cloud(job->matter, host);
        if (gas_gather_widely(job->matter, host, cells_needed(stars, &drawn), job->tick,
                              job->workers))
            bear_lot(job, index, drawn, host, cloud, tally);
        else
            refuse_lot(stars, index, drawn, cloud);
    }
}

static void count_births(const forming *job)
{
    stars *stars = job->stars;
    stars_totals *totals = &stars->totals;
    for (uint32_t band = 0; band < stars->settings.cloud_side; band++) {
        const band_tally *tally = &stars->tallies[band];
        if (tally->waiting > 0) bear_waiting_lots(job, band);
        if (tally->census.lots == 0) continue;
        if (totals->born == 0) totals->first_star_tick = job->tick;
        totals->born += tally->born[false] + tally->born[true];
        totals->suns_formed += tally->suns_formed[false] + tally->suns_formed[true];
        totals->metal_free_born += tally->born[true];
        totals->metal_free_suns_formed += tally->suns_formed[true];
        census_add(&stars->census, &tally->census);
    }
}

void stars_form(stars *stars, matter *matter, uint32_t tick, const workers *workers, events *events)
{
    const uint64_t seed = stars->settings.seed;
    const uint32_t first_lot = stars->totals.lots, lots_before = stars->census.lots;
    forming job = {.stars = stars,
                   .matter = matter,
                   .workers = workers,
                   .tick = tick,
                   .mass_key = random_key_of(random_key_for(seed, RANDOM_STAR_MASS), tick),
                   .host_key = random_key_of(random_key_for(seed, RANDOM_STAR_HOST), tick)};

    stars->gate = gate_of(&stars->settings, matter->totals.scale);
    if (tick % stars->settings.survey_ticks == 1) stars->first_new_lot = first_lot;
    lots_follow_mergers(stars, matter, tick, workers);
    workers_run(workers, stars->settings.cloud_side, plan_task, &job);
    const double metal_cells = gather_plans(&job, events);
    workers_run(workers, stars->settings.cloud_side, draw_task, &job);
    count_births(&job);
    lots_review_from(stars, first_lot);

    if (metal_cells > 0)
        stars->totals.background_metals =
            min_f64(stars->totals.background_metals + metal_cells / stars->field_gas, 1);
    if (events_skip(events, BPT_EVENT_STARS_BORN, stars->census.lots - lots_before)) return;
    for (uint32_t index = first_lot; index < stars->totals.lots; index++)
        if (stars->lots.count[index] > 0)
            lot_report(stars, index, BPT_EVENT_STARS_BORN, matter, events);
}
