/* The lives and ends of stars. */
#include "stars/lives.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "matter/gas.h"
#include "stars/law_range.h"
#include "stars/light.h"
#include "stars/lots.h"

static const double SUN_LIFETIME_GYR = 10;
static const double GIANT_SHARE_OF_LIFETIME = 0.1;

/* A lighter star lasts over 13 Gyr. Most are, so this saves working their lifetimes out. */
static const float OUTLASTS_A_LIFE_SUNS = 0.9F;

static const double SUPERNOVA_FROM_SUNS = 8;
static const double STELLAR_WELL_ABOVE_SUNS = 25;
static const double NEUTRON_STAR_SUNS = 1.4;
/* Kalirai et al. (2008). */
static const double WHITE_DWARF_SLOPE = 0.109;
static const double WHITE_DWARF_BASE_SUNS = 0.394;
/* Heger & Woosley (2002). */
static const double PAIR_INSTABILITY_FROM_SUNS = 140;
static const double PAIR_INSTABILITY_TO_SUNS = 260;

typedef struct remnant {
    bpt_kind kind;
    double suns; /* 0 if nothing is left. */
} remnant;

static double lifetime_gyr(double suns)
{
    return SUN_LIFETIME_GYR / (suns * suns * exact_sqrt(suns));
}

double bpt_law_lifetime(double mass)
{
    EXACT_FLOATS;
    if (!is_positive(mass)) return OUT_OF_RANGE;
    return mass < BROWN_DWARF_BELOW_SUNS ? __builtin_inf() : lifetime_gyr(mass);
}

/* At least one, so that the briefest stars are seen. */
static uint64_t whole_ticks(double ticks)
{
    return (uint32_t)clamp(ticks + 0.5, 1, NEVER);
}

uint32_t lot_change_tick(const stars_settings *settings, const lot *lot)
{
    /* Most stars outlive the universe, which shows without a root or a division: below one Sun,
     * the mass squared is more than its power 2.5. */
    const double gyr_left =
        ((double)settings->final_tick - lot->born_tick + 1) * settings->gyr_per_tick;
    const double suns = lot->birth_suns;
    if (suns < 1 && suns * suns * gyr_left < SUN_LIFETIME_GYR) return NEVER;
    if (lot->birth_suns < OUTLASTS_A_LIFE_SUNS || lot->count == 0 || !kind_shines(lot->kind))
        return NEVER;
    const double lifetime = lifetime_gyr(lot->birth_suns) / settings->gyr_per_tick;
    uint64_t tick = lot->born_tick + whole_ticks(lifetime);
    if (lot->kind >= BPT_KIND_GIANT) tick += whole_ticks(GIANT_SHARE_OF_LIFETIME * lifetime);
    return tick <= settings->final_tick ? (uint32_t)tick : NEVER;
}

/* An entry is the tick above the lot's index. That order is total, so changes come off the heap in
 * the same order however it was built. */
void lot_schedule(stars *stars, uint32_t index)
{
    const uint32_t tick = lot_change_tick(&stars->settings, &stars->lots[index]);
    if (tick == NEVER) return;
    const uint64_t entry = (uint64_t)tick << 32 | index;
    uint64_t *heap = stars->changes;
    uint32_t at = stars->change_count++;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint64_t take_first_change(stars *stars)
{
    uint64_t *heap = stars->changes;
    const uint64_t first = heap[0];
    const uint32_t count = --stars->change_count;
    const uint64_t last = heap[count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return first;
}

static remnant remnant_of(const stars_settings *settings, const lot *lot)
{
    const double suns = lot->birth_suns;
    if (suns < SUPERNOVA_FROM_SUNS)
        return (remnant){BPT_KIND_WHITE_DWARF, WHITE_DWARF_SLOPE * suns + WHITE_DWARF_BASE_SUNS};
    if (suns <= STELLAR_WELL_ABOVE_SUNS) return (remnant){BPT_KIND_NEUTRON_STAR, NEUTRON_STAR_SUNS};
    const bool torn_apart =
        lot->metal_free && is_within(suns, PAIR_INSTABILITY_FROM_SUNS, PAIR_INSTABILITY_TO_SUNS);
    return (remnant){BPT_KIND_STELLAR_WELL, torn_apart ? 0 : settings->stellar_well_share * suns};
}

static void scatter_metals(stars *stars, matter *matter, uint32_t slot, double star_cells)
{
    const double yield = stars->settings.metal_yield * star_cells;
    const double escaped = stars->settings.background_share * yield;
    const uint32_t cloud = body_cloud(matter, slot);
    gas_enrich(matter, bodies_in_cloud(matter, cloud), yield - escaped);
    if (escaped > 0) {
        const double added = escaped / max_f64(stars->field_gas, star_cells);
        stars->totals.background_metals = min_f64(1, stars->totals.background_metals + added);
    }
}

static void end_lot(stars *stars, matter *matter, uint32_t index, events *events)
{
    lot *lot = &stars->lots[index];
    const uint32_t slot = body_slot(matter, lot->member);
    const remnant left = remnant_of(&stars->settings, lot);
    const bool explodes = left.kind != BPT_KIND_WHITE_DWARF;
    const double kept = min_f64(lot->cells, lot->count * left.suns * stars->settings.cells_per_sun);

    gas_unlock(matter, slot, lot->cells - kept,
               max_f64(0, lot->metals - stars->totals.background_metals));
    if (explodes) {
        scatter_metals(stars, matter, slot, lot->cells);
        stars->supernovae[stars->supernova_count++] = (supernova){slot, lot->count};
        stars->totals.supernovae += lot->count;
    } else {
        stars->totals.planetary_nebulae += lot->count;
    }
    lot_report(lot, explodes ? BPT_EVENT_SUPERNOVA : BPT_EVENT_PLANETARY_NEBULA, matter, events);

    lot->cells = kept;
    if (left.suns > 0)
        lot_become(stars, lot, left.kind);
    else
        lot_remove(stars, index);
}

void stars_age(stars *stars, matter *matter, uint32_t tick, events *events)
{
    stars->supernova_count = 0;
    while (stars->change_count > 0 && stars->changes[0] >> 32 <= tick) {
        const uint64_t entry = take_first_change(stars);
        const uint32_t index = (uint32_t)entry;
        lot *lot = &stars->lots[index];
        if (lot_change_tick(&stars->settings, lot) != entry >> 32) continue;

        if (lot->kind >= BPT_KIND_GIANT) {
            end_lot(stars, matter, index, events);
        } else {
            const bool heavy = lot->birth_suns >= SUPERNOVA_FROM_SUNS;
            lot_become(stars, lot, heavy ? BPT_KIND_SUPERGIANT : BPT_KIND_GIANT);
            lot_schedule(stars, index);
        }
    }
}
