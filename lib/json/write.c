/* Writing configs and run reports as JSON.
 *
 * cJSON's printer loses bits, so the text is put together here. Every string is one of the
 * library's own names or numerals, and needs no escaping. */
#include "config/config.h"
#include "config/number_text.h"
#include "core/math/float_mode.h"

#include <bpt/json.h>
#include <bpt/records.h>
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

/* The structs of a report hold counts and doubles alone. */
static void put_value(writer *out, const bpt_field *field, const void *values, uint32_t item)
{
    if (field->type == BPT_FIELD_F64)
        put_real(out, ((const double *)values)[item]);
    else if (field->type == BPT_FIELD_U64)
        put_count(out, ((const uint64_t *)values)[item]);
    else
        put_count(out, ((const uint32_t *)values)[item]);
}

/* A struct as an object, from its description. The tick and the epoch head the report instead. */
static void put_record(writer *out, const char *name, const void *values)
{
    const bpt_record *record = NULL;
    bpt_record_find(name, &record);
    open_object(key(out, name));
    for (uint32_t i = 0; i < record->field_count; i++) {
        const bpt_field *field = bpt_record_field(record, i);
        const char *at = (const char *)values + field->offset;
        if (strcmp(field->name, "tick") == 0 || strcmp(field->name, "epoch") == 0) continue;
        key(out, field->name);
        if (!field->length) {
            put_value(out, field, at, 0);
            continue;
        }
        open_object(out);
        for (uint32_t item = 0; item < field->name_count; item++)
            put_value(key(out, field->names[item]), field, at, item);
        close_object(out);
    }
    close_object(out);
}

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

static void put_numbers(writer *out, const bpt_universe *universe)
{
    bpt_stats stats = {.size = sizeof stats};
    bpt_scale scale = {.size = sizeof scale};
    bpt_ledger ledger = {.size = sizeof ledger};
    bpt_universe_stats(universe, &stats);
    bpt_universe_scale(universe, &scale);
    bpt_universe_ledger(universe, &ledger);
    put_record(out, "stats", &stats);
    put_record(out, "scale", &scale);
    put_record(out, "ledger", &ledger);
}

static void put_digest(writer *out, uint64_t digest)
{
    char text[BPT_VALUE_TEXT_SIZE];
    snprintf(text, sizeof text, "%016" PRIx64, digest);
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
    /* First, since it waits for a background step and the clock does not. */
    const uint64_t digest = bpt_universe_digest(universe);
    writer report = {.text = text, .capacity = capacity}, *out = &report;
    open_object(out);
    put_count(key(out, "tick"), bpt_universe_tick(universe));
    put_quoted(key(out, "epoch"), bpt_epoch_name(bpt_universe_epoch(universe)));
    put_digest(key(out, "digest"), digest);
    put_config(key(out, "config"), bpt_universe_config(universe));
    put_numbers(out, universe);
    put_next_seed(key(out, "next_seed"), universe);
    put_count(key(out, "physics_version"), bpt_physics_version());
    close_object(out);
    return finish(out);
}
