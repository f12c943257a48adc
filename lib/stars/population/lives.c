/* The lives and ends of the lots' stars. */
#include "stars/population/lives.h"

#include "core/math/exact.h"
#include "core/math/random.h"
#include "matter/gas.h"

enum { CHANGES_AHEAD = 6 };

/* Ticks from a lot's birth to the ends of its stages. Each lasts at least one, so that the briefest
 * stars are seen. */
typedef struct stages {
    double main_sequence, giant;
} stages;

static double whole_ticks(double ticks)
{
    return (uint32_t)clamp(ticks + 0.5, 1, NEVER);
}

static stages stages_of(const stars_settings *settings, double suns)
{
    const double lifetime = main_sequence_gyr(suns) / settings->gyr_per_tick;
    const double main_sequence = whole_ticks(lifetime);
    return (stages){main_sequence, main_sequence + whole_ticks(GIANT_SHARE_OF_LIFETIME * lifetime)};
}

static uint32_t next_change(const stars *stars, uint32_t index)
{
    const stars_settings *settings = &stars->settings;
    const lot_columns *at = &stars->lots;
    /* Most stars outlive the universe, which shows without a root or a division: below one Sun,
     * the mass squared is more than its power 2.5. */
    const double gyr_left =
        ((double)settings->final_tick - at->born_tick[index] + 1) * settings->gyr_per_tick;
    const double suns = at->birth_suns[index];
    if (suns < 1 && suns * suns * gyr_left < SUN_LIFETIME_GYR) return NEVER;
    if (at->count[index] == 0 || !kind_shines(at->kind[index])) return NEVER;

    const stages ends = stages_of(settings, suns);
    const double tick =
        at->born_tick[index] + (at->kind[index] < BPT_KIND_GIANT ? ends.main_sequence : ends.giant);
    return tick <= settings->final_tick ? (uint32_t)tick : NEVER;
}

void lot_schedule(stars *stars, uint32_t index)
{
    stars->change_tick[index] = next_change(stars, index);
}

static uint32_t blocks_in(uint32_t lots)
{
    return (lots + LOTS_PER_BLOCK - 1) / LOTS_PER_BLOCK;
}

void lots_review_from(stars *stars, uint32_t first)
{
    for (uint32_t block = first / LOTS_PER_BLOCK; block < blocks_in(stars->totals.lots); block++)
        stars->block_change[block] = 0;
}

static slot_range lots_in_block(const stars *stars, uint32_t block)
{
    return (slot_range){block * LOTS_PER_BLOCK,
                        min_u32((block + 1) * LOTS_PER_BLOCK, stars->totals.lots)};
}

static void reschedule_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    stars *stars = context;
    const slot_range lots = lots_of_task(stars, task);
    for (uint32_t index = lots.begin; index < lots.end; index++) {
        uint32_t *earliest = &stars->block_change[index / LOTS_PER_BLOCK];
        lot_schedule(stars, index);
        *earliest = min_u32(index % LOTS_PER_BLOCK ? *earliest : NEVER, stars->change_tick[index]);
    }
}

void lots_reschedule(stars *stars, const workers *workers)
{
    workers_run(workers, stars->settings.cloud_side, reschedule_task, stars);
}

static remnant remnant_of_lot(const stars *stars, const lot *lot)
{
    return remnant_of(lot->birth_suns, lot->metal_free, stars->settings.stellar_well_share);
}

typedef struct ageing {
    stars *stars;
    matter *matter;
    uint32_t tick;
    const workers *workers;
    events *events;
} ageing;

/* Gas that would swamp its cloud goes back as widely as such a star must have drawn it. */
static void blow_away(const ageing *job, uint32_t slot, double cells)
{
    if (cells > GAS_MOST_GIVEN * cloud_sums(job->matter, body_cloud(job->matter, slot))->gas &&
        cells < GAS_MOST_GIVEN * job->stars->field_gas)
        gas_scatter(job->matter, slot, cells, job->workers);
}

static void end_lot(const ageing *job, uint32_t index)
{
    stars *stars = job->stars;
    matter *matter = job->matter;
    const lot dying = lot_at(stars, index);
    const uint32_t slot = body_slot(matter, dying.body);
    const remnant left = remnant_of_lot(stars, &dying);
    const bool explodes = left.kind != BPT_KIND_WHITE_DWARF;
    const double kept =
        min_f64(dying.cells, dying.count * left.suns * stars->settings.cells_per_sun);

    gas_unlock(matter, slot, dying.cells - kept,
               max_f64(0, dying.metals - stars->totals.background_metals));
    if (explodes) {
        blow_away(job, slot, dying.cells - kept);
        stars->supernovae[stars->supernova_count++] = (supernova){slot, dying.count};
        stars->totals.supernovae += dying.count;
    } else {
        stars->totals.planetary_nebulae += dying.count;
    }
    lot_report(stars, index, explodes ? BPT_EVENT_SUPERNOVA : BPT_EVENT_PLANETARY_NEBULA, matter,
               job->events);

    stars->lots.cells[index] = kept;
    if (left.suns > 0)
        lot_become(stars, index, left.kind);
    else
        lot_empty(stars, index);
}

static void change_lot(const ageing *job, uint32_t index)
{
    stars *stars = job->stars;
    if (stars->lots.kind[index] < BPT_KIND_GIANT)
        lot_become(stars, index, giant_kind(stars->lots.birth_suns[index]));
    else
        end_lot(job, index);
    lot_schedule(stars, index);
}

/* Starts fetching all that a change will read, since lots and bodies lie scattered. */
static void prefetch_change(const ageing *job, uint32_t index)
{
    const lot_columns *at = &job->stars->lots;
    prefetch_item(at->cells, index);
    prefetch_item(at->birth_suns, index);
    prefetch_item(at->metals, index);
    prefetch_item(at->count, index);
    prefetch_item(at->born_tick, index);
    prefetch_item(at->kind, index);
    prefetch_item(at->metal_free, index);
    prefetch_item(job->stars->in_body, at->body[index]);
    body_prefetch_slot(job->matter, at->body[index]);
    body_prefetch_record(job->matter, at->body[index]);
}

/* Lists the lots of its share that are due in `changing`, from the share's first index on. Each
 * block that it looks at is left with its earliest other change. */
static void find_changes(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const ageing *job = context;
    stars *stars = job->stars;
    const slot_range share = lots_of_task(stars, task);
    uint32_t end = share.begin;
    for (uint32_t block = blocks_in(share.begin); block < blocks_in(share.end); block++) {
        if (stars->block_change[block] > job->tick) continue;
        const slot_range lots = lots_in_block(stars, block);
        uint32_t earliest = NEVER;
        for (uint32_t index = lots.begin; index < lots.end; index++) {
            if (stars->change_tick[index] <= job->tick)
                stars->changing[end++] = index;
            else
                earliest = min_u32(earliest, stars->change_tick[index]);
        }
        stars->block_change[block] = earliest;
    }
    stars->tallies[task].changes = (slot_range){share.begin, end};
}

void stars_age(stars *stars, matter *matter, uint32_t tick, const workers *workers, events *events)
{
    ageing job = {stars, matter, tick, workers, events};
    stars->supernova_count = 0;
    if (stars->totals.lots == 0) return;
    workers_run(workers, stars->settings.cloud_side, find_changes, &job);

    uint32_t count = 0;
    for (uint32_t task = 0; task < stars->settings.cloud_side; task++) {
        const slot_range found = stars->tallies[task].changes;
        for (uint32_t i = found.begin; i < found.end; i++)
            stars->changing[count++] = stars->changing[i];
    }
    for (uint32_t i = 0; i < count + CHANGES_AHEAD; i++) {
        if (i < count) prefetch_change(&job, stars->changing[i]);
        if (i < CHANGES_AHEAD) continue;
        const uint32_t index = stars->changing[i - CHANGES_AHEAD];
        uint32_t *earliest = &stars->block_change[index / LOTS_PER_BLOCK];
        change_lot(&job, index);
        *earliest = min_u32(*earliest, stars->change_tick[index]);
    }
}

static double ticks_lived(const stars *stars, const lot *lot, uint32_t tick)
{
    return (double)min_u32(tick, stars->settings.final_tick) - lot->born_tick;
}

bpt_kind lot_kind_at(const stars *stars, uint32_t index, uint32_t tick)
{
    const lot seen = lot_at(stars, index);
    const stages ends = stages_of(&stars->settings, seen.birth_suns);
    const double age = ticks_lived(stars, &seen, tick);
    if (age < ends.main_sequence) return light_class(seen.birth_suns);
    if (age < ends.giant) return giant_kind(seen.birth_suns);
    const remnant left = remnant_of_lot(stars, &seen);
    return left.suns > 0 ? left.kind : BPT_KIND_COUNT;
}

/* A heavy star's stages are one tick each. Its lot is seen at a moment of the tick that the id
 * decides, so that such stars lie all along their tracks. */
static double age_seen(const stars *stars, const lot *lot, uint32_t index, uint32_t tick)
{
    return ticks_lived(stars, lot, tick) +
           random_unit((random_key){stars->settings.seed}, lot_id(stars, index));
}

star_light stars_light(const stars *stars, uint32_t index, uint32_t tick)
{
    const lot seen = lot_at(stars, index);
    const stages ends = stages_of(&stars->settings, seen.birth_suns);
    const star_light young = main_sequence_light(stars->light, seen.birth_suns);
    const double age = age_seen(stars, &seen, index, tick);
    if (age < ends.main_sequence) return young;
    if (age < ends.giant)
        return light_of_giant(seen.birth_suns, young,
                              (age - ends.main_sequence) / (ends.giant - ends.main_sequence));
    return light_of_remnant(remnant_of_lot(stars, &seen),
                            (age - ends.giant) * stars->settings.gyr_per_tick);
}

old_lot old_lot_at(const stars *stars, uint32_t index, uint32_t tick)
{
    const lot seen = lot_at(stars, index);
    const stages ends = stages_of(&stars->settings, seen.birth_suns);
    const double age = age_seen(stars, &seen, index, tick),
                 before = ticks_lived(stars, &seen, tick - 1);
    if (age < ends.giant)
        return (old_lot){stars_light(stars, index, tick).suns, before < ends.main_sequence};
    return (old_lot){
        (float)luminosity_of_remnant(remnant_of_lot(stars, &seen),
                                     (age - ends.giant) * stars->settings.gyr_per_tick),
        before < ends.giant};
}

bpt_lot stars_describe(const stars *stars, const matter *matter, uint32_t index, uint32_t tick)
{
    const lot seen = lot_at(stars, index);
    const star_light light = seen.kind < BPT_KIND_GIANT
                                 ? main_sequence_light(stars->light, seen.birth_suns)
                                 : stars_light(stars, index, tick);
    return (bpt_lot){.id = lot_id(stars, index),
                     .body = body_id_of_member(matter, seen.body),
                     .count = seen.count,
                     .kind = seen.kind,
                     .born_tick = seen.born_tick,
                     .mass = seen.cells / (seen.count * stars->settings.cells_per_sun),
                     .birth_mass = seen.birth_suns,
                     .temperature = light.kelvin,
                     .luminosity = light.suns,
                     .metals = seen.metals,
                     .metal_free = seen.metal_free};
}
