/* Writing configs and run reports as JSON.
 *
 * cJSON's printer loses bits, so the text is put together here. Every string is one of the
 * library's own names or numerals, and needs no escaping. */
#include "config/config.h"
#include "config/number_text.h"
#include "core/math/float_mode.h"

#include <bpt/json.h>
#include <bpt/snapshot.h>
#include <bpt/stats.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct writer {
    char *text;
    size_t capacity;
    size_t length; /* Of the whole text, however much of it fits. */
    int depth;
    bool has_members; /* Whether the innermost object has any yet. */
} writer;

static void put(writer *out, const char *text)
{
    for (; *text; text++, out->length++)
        if (out->length + 1 < out->capacity) out->text[out->length] = *text;
}

static void new_line(writer *out)
{
    put(out, "\n");
    for (int i = 0; i < out->depth; i++) put(out, "  ");
}

static void put_quoted(writer *out, const char *text)
{
    put(out, "\"");
    put(out, text);
    put(out, "\"");
}

/* Returns `out`, ready for the value. */
static writer *key(writer *out, const char *name)
{
    if (out->has_members) put(out, ",");
    out->has_members = true;
    new_line(out);
    put_quoted(out, name);
    put(out, ": ");
    return out;
}

static void open_object(writer *out)
{
    put(out, "{");
    out->depth++;
    out->has_members = false;
}

static void close_object(writer *out)
{
    out->depth--;
    new_line(out);
    put(out, "}");
}

static size_t finish(writer *out)
{
    if (out->capacity)
        out->text[out->length < out->capacity ? out->length : out->capacity - 1] = '\0';
    return out->length;
}

static void put_count(writer *out, uint64_t count)
{
    char text[BPT_VALUE_TEXT_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, count);
    put(out, text);
}

static void put_real(writer *out, double value)
{
    const numeral written = numeral_of(value);
    put(out, isfinite(value) ? written.text : "null");
}

/* A struct's field, under its own name. */
#define FIELD(out, record, field)                                                                  \
    _Generic((record).field, double                                                                \
             : put_real, default                                                                   \
             : put_count)(key(out, #field), (record).field)

static void put_parameter(writer *out, const bpt_config *config, const bpt_parameter *parameter)
{
    char value[BPT_VALUE_TEXT_SIZE] = "";
    bpt_config_get(config, parameter->name, value);
    if (parameter->type == BPT_PARAMETER_SEED || parameter->type == BPT_PARAMETER_CHOICE ||
        strcmp(value, "auto") == 0)
        put_quoted(out, value);
    else
        put(out, value);
}

static void put_config(writer *out, const bpt_config *config)
{
    open_object(out);
    for (uint32_t i = 0; i < bpt_parameter_count(); i++)
        put_parameter(key(out, bpt_parameter_at(i)->name), config, bpt_parameter_at(i));
    close_object(out);
}

static void put_stats(writer *out, const bpt_universe *universe)
{
    bpt_stats stats = {.size = sizeof stats};
    bpt_universe_stats(universe, &stats);
    open_object(out);
    FIELD(out, stats, bodies);
    FIELD(out, stats, lots);
    FIELD(out, stats, wells);
    FIELD(out, stats, well_sites);
    FIELD(out, stats, wells_feeding);
    FIELD(out, stats, first_star_tick);
    FIELD(out, stats, peak_tick);
    FIELD(out, stats, stars_born);
    FIELD(out, stats, metal_free_stars_born);
    FIELD(out, stats, stars_shining);
    open_object(key(out, "kinds"));
    for (bpt_kind kind = 0; kind < BPT_KIND_COUNT; kind++)
        put_count(key(out, bpt_kind_name(kind)), stats.kinds[kind]);
    close_object(out);
    FIELD(out, stats, supernovae);
    FIELD(out, stats, planetary_nebulae);
    FIELD(out, stats, mergers);
    FIELD(out, stats, well_mergers);
    FIELD(out, stats, true_stars_born);
    FIELD(out, stats, true_stars_shining);
    FIELD(out, stats, suns_formed);
    FIELD(out, stats, metal_free_suns_formed);
    FIELD(out, stats, epoch_progress);
    FIELD(out, stats, age_gyr);
    FIELD(out, stats, scale_factor);
    FIELD(out, stats, vacuum_share);
    FIELD(out, stats, fade);
    FIELD(out, stats, heaviest_well);
    close_object(out);
}

static void put_scale(writer *out, const bpt_universe *universe)
{
    bpt_scale scale = {.size = sizeof scale};
    bpt_universe_scale(universe, &scale);
    open_object(out);
    FIELD(out, scale, side);
    FIELD(out, scale, cloud_side);
    FIELD(out, scale, life_ticks);
    FIELD(out, scale, ring_radius);
    FIELD(out, scale, tube_radius);
    FIELD(out, scale, eccentricity);
    FIELD(out, scale, gravity);
    FIELD(out, scale, light_speed);
    FIELD(out, scale, gyr_per_tick);
    FIELD(out, scale, true_stars);
    FIELD(out, scale, drawn_stars);
    FIELD(out, scale, star_mult);
    FIELD(out, scale, cells_per_sun);
    close_object(out);
}

static void put_ledger(writer *out, const bpt_universe *universe)
{
    bpt_ledger ledger = {.size = sizeof ledger};
    bpt_universe_ledger(universe, &ledger);
    open_object(out);
    FIELD(out, ledger, initial);
    FIELD(out, ledger, added);
    FIELD(out, ledger, gas);
    FIELD(out, ledger, stars);
    FIELD(out, ledger, remnants);
    FIELD(out, ledger, wells);
    FIELD(out, ledger, radiated);
    FIELD(out, ledger, vacuum);
    close_object(out);
}

static void put_digest(writer *out, const bpt_universe *universe)
{
    char text[BPT_VALUE_TEXT_SIZE];
    snprintf(text, sizeof text, "%016" PRIx64, bpt_universe_digest(universe));
    put_quoted(out, text);
}

static void put_next_seed(writer *out, const bpt_universe *universe)
{
    bpt_config next;
    char seed[BPT_VALUE_TEXT_SIZE] = "";
    config_defaults(&next);
    bpt_universe_next_config(universe, &next);
    bpt_config_get(&next, "seed", seed);
    put_quoted(out, seed);
}

size_t bpt_config_to_json(const bpt_config *config, char *text, size_t capacity)
{
    writer out = {.text = text, .capacity = capacity};
    put_config(&out, config);
    return finish(&out);
}

size_t bpt_universe_report_json(const bpt_universe *universe, char *text, size_t capacity)
{
    EXACT_FLOATS;
    writer report = {.text = text, .capacity = capacity}, *out = &report;
    open_object(out);
    put_count(key(out, "tick"), bpt_universe_tick(universe));
    put_quoted(key(out, "epoch"), bpt_epoch_name(bpt_universe_epoch(universe)));
    put_digest(key(out, "digest"), universe);
    put_config(key(out, "config"), bpt_universe_config(universe));
    put_stats(key(out, "stats"), universe);
    put_scale(key(out, "scale"), universe);
    put_ledger(key(out, "ledger"), universe);
    put_next_seed(key(out, "next_seed"), universe);
    put_count(key(out, "physics_version"), bpt_physics_version());
    close_object(out);
    return finish(out);
}
