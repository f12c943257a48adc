/* All that a host can read of a universe's state, as named numbers in a text. */
#include "snapshot/readings.h"

#include <stdlib.h>

#define PUT(prefix, record, field) put(out, prefix "." #field, (double)(record).field)

static void put(FILE *out, const char *name, double value)
{
    (void)fprintf(out, "%s %.17g\n", name, value);
}

/* From 1 to 2. */
static double weight_of(uint64_t key)
{
    return 1 + (double)(key * UINT64_C(0x9e3779b97f4a7c15) >> 44) * 0x1p-20;
}

/* Declares `rows` and `count`. */
#define READ_TABLE(type, name)                                                                     \
    const size_t count = bpt_universe_##name(universe, NULL, 0);                                   \
    type *rows = calloc(count + 1, sizeof *rows); /* NOLINT(bugprone-macro-parentheses) */         \
    bpt_universe_##name(universe, rows, count);                                                    \
    put(out, #name, (double)count)

/* `key` is an expression in `i`. */
#define COLUMN(table, key, field)                                                                  \
    do {                                                                                           \
        double sum = 0;                                                                            \
        for (size_t i = 0; i < count; i++) {                                                       \
            sum += weight_of(key) * (double)rows[i].field;                                         \
        }                                                                                          \
        if (count > 0) put(out, table "." #field, sum);                                            \
    } while (0)

/* clang-format off */
static void read_bodies(FILE *out, const bpt_universe *universe)
{
    READ_TABLE(bpt_body, bodies);
#define OF(field) COLUMN("bodies", rows[i].id, field)
    OF(id); OF(flags); OF(ring); OF(tube); OF(v_ring); OF(v_tube); OF(mass); OF(gas); OF(metals);
    OF(spin); OF(red); OF(green); OF(blue); OF(cloud);
#undef OF
    free(rows);
}

static void read_wells(FILE *out, const bpt_universe *universe)
{
    READ_TABLE(bpt_well, wells);
#define OF(field) COLUMN("wells", rows[i].id, field)
    OF(id); OF(awake); OF(ring); OF(tube); OF(v_ring); OF(v_tube); OF(mass); OF(store);
    OF(eddington);
#undef OF
    free(rows);
}

static void read_lots(FILE *out, const bpt_universe *universe)
{
    READ_TABLE(bpt_lot, lots);
#define OF(field) COLUMN("lots", (uint64_t)rows[i].body << 32 | rows[i].born_tick, field)
    OF(body); OF(count); OF(kind); OF(born_tick); OF(mass); OF(birth_mass); OF(metals);
    OF(metal_free);
#undef OF
    free(rows);
}

static void read_history(FILE *out, const bpt_universe *universe)
{
    READ_TABLE(bpt_history_row, history);
#define OF(field) COLUMN("history", i, field)
    OF(tick); OF(bodies); OF(wells); OF(wells_feeding); OF(stars_born); OF(supernovae);
    OF(suns_formed); OF(metal_free_suns_formed); OF(age_gyr); OF(scale_factor);
#undef OF
    free(rows);
}

static void read_commands(FILE *out, const bpt_universe *universe)
{
    READ_TABLE(bpt_command, commands);
#define OF(field) COLUMN("commands", i, field)
    OF(tick); OF(kind); OF(ring); OF(tube); OF(v_ring); OF(v_tube); OF(mass); OF(radius);
    OF(speed); OF(metals); OF(red); OF(green); OF(blue); OF(count); OF(tag);
#undef OF
    free(rows);
}

static void read_field(FILE *out, const bpt_universe *universe)
{
    bpt_scale scale = {.size = sizeof scale};
    (void)bpt_universe_scale(universe, &scale);
    const size_t count = (size_t)scale.side * scale.side;
    struct {
        uint8_t red, green, blue, lit;
    } *rows = calloc(count, sizeof *rows);
    (void)bpt_universe_field(universe, (uint8_t *)rows, count);
#define OF(field) COLUMN("field", i, field)
    OF(red); OF(green); OF(blue); OF(lit);
#undef OF
    free(rows);
}

static void put_stats(FILE *out, const bpt_stats *stats)
{
#define OF(field) PUT("stats", *stats, field)
    OF(tick); OF(epoch); OF(bodies); OF(lots); OF(wells); OF(well_sites); OF(wells_feeding);
    OF(first_star_tick); OF(peak_tick); OF(stars_born); OF(metal_free_stars_born);
    OF(stars_shining); OF(supernovae); OF(planetary_nebulae); OF(mergers); OF(well_mergers);
    OF(true_stars_born); OF(true_stars_shining); OF(suns_formed); OF(metal_free_suns_formed);
    OF(epoch_progress); OF(age_gyr); OF(scale_factor); OF(vacuum_share); OF(fade);
    OF(heaviest_well);
#undef OF
    double kinds = 0;
    for (uint32_t kind = 0; kind < BPT_KIND_COUNT; kind++)
        kinds += weight_of(kind) * (double)stats->kinds[kind];
    put(out, "stats.kinds", kinds);
}

static void read_totals(FILE *out, const bpt_universe *universe)
{
    bpt_stats stats = {.size = sizeof stats};
    bpt_ledger ledger = {.size = sizeof ledger};
    if (bpt_universe_stats(universe, &stats) == BPT_OK) put_stats(out, &stats);
    if (bpt_universe_summary(universe, &stats) == BPT_OK) put_stats(out, &stats);
    (void)bpt_universe_ledger(universe, &ledger);
#define OF(field) PUT("ledger", ledger, field)
    OF(initial); OF(added); OF(gas); OF(stars); OF(remnants); OF(wells); OF(radiated); OF(vacuum);
#undef OF
}

/* clang-format on */

void readings_write(FILE *out, const bpt_universe *universe)
{
    static const char *const PARAMETERS[] = {"seed", "model_level",    "bodies",
                                             "skin", "depletion_time", "life"};
    for (size_t i = 0; i < sizeof PARAMETERS / sizeof *PARAMETERS; i++) {
        double value = -1;
        (void)bpt_config_get_number(bpt_universe_config(universe), PARAMETERS[i], &value);
        put(out, PARAMETERS[i], value);
    }
    read_totals(out, universe);
    read_field(out, universe);
    read_bodies(out, universe);
    read_wells(out, universe);
    read_lots(out, universe);
    read_history(out, universe);
    read_commands(out, universe);
}
