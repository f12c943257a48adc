/* A config: its values set from text or numbers, each checked against its row of the table. */
#include "config/config.h"

#include "config/number_text.h"
#include "config/settings.h"
#include "core/arguments.h"
#include "core/math/float_mode.h"
#include "core/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* From here on, a double may be another whole number rounded. */
static const double INEXACT_WHOLES = 0x1p53;

enum { RULE_SIZE = 128 };

typedef struct rule {
    char text[RULE_SIZE];
} rule;

static bool allows_auto(const bpt_parameter *parameter)
{
    return strcmp(parameter->default_text, "auto") == 0;
}

static bool is_span(const bpt_parameter *parameter)
{
    return strcmp(parameter->name, "span") == 0;
}

/* What a parameter takes, in words. */
static rule rule_of(const bpt_parameter *parameter)
{
    if (is_span(parameter)) return (rule){"1, 2, 4, 8 or 16"};
    if (parameter->type == BPT_PARAMETER_SWITCH) return (rule){"true or false"};
    if (parameter->type == BPT_PARAMETER_SEED)
        return (rule){"a whole number from 0 to 18446744073709551615"};
    rule said;
    if (parameter->type == BPT_PARAMETER_CHOICE) {
        (void)snprintf(said.text, sizeof said.text, "one of %s", parameter->choices);
        return said;
    }
    const numeral least = numeral_of(parameter->minimum);
    const numeral most = numeral_of(parameter->maximum);
    (void)snprintf(said.text, sizeof said.text, "a %snumber from %s to %s%s",
                   parameter->type == BPT_PARAMETER_INTEGER ? "whole " : "", least.text, most.text,
                   allows_auto(parameter) ? ", or auto" : "");
    return said;
}

static bpt_status refuse(const bpt_parameter *parameter, word typed)
{
    const rule said = rule_of(parameter);
    const excerpt quoted = word_excerpt(typed);
    /* "1,500" is fifteen hundred to some and one and a half to others. */
    const bool comma = parameter->type <= BPT_PARAMETER_REAL && strchr(quoted.text, ',');
    return FAIL(BPT_ERROR_ARGUMENT, "%s must be %s, not \"%s\"%s", parameter->name, said.text,
                quoted.text, comma ? ": write numbers without commas, as in 25000 or 0.5" : "");
}

static bool accepts(const bpt_parameter *parameter, double value)
{
    if (!(value >= parameter->minimum && value <= parameter->maximum)) return false;
    if (parameter->type == BPT_PARAMETER_REAL) return true;
    return value == floor(value) &&
           (!is_span(parameter) || __builtin_popcount((unsigned)value) == 1);
}

/* Adding zero turns -0 into 0, so that equal configs have equal bytes. */
static void store(parameters *values, const bpt_parameter *parameter, double value)
{
    parameter_store(values, parameter, value + 0.0);
}

/* NaN if the text is no value of this type. */
static double read_value(const bpt_parameter *parameter, word typed)
{
    if (parameter->type == BPT_PARAMETER_SWITCH) {
        const int position = word_among(typed, "false|true|off|on|no|yes");
        if (position >= 0) return position % 2;
    }
    if (parameter->type == BPT_PARAMETER_CHOICE) {
        const int position = word_among(typed, parameter->choices);
        if (position >= 0) return position;
    }
    decimal number;
    if (!decimal_read(typed, &number)) return NAN;
    if (parameter->type != BPT_PARAMETER_REAL && number.exponent < 0) return NAN;
    return decimal_value(&number);
}

static bpt_status set_seed(parameters *values, const bpt_parameter *parameter, word typed)
{
    decimal number;
    uint64_t seed;
    if (!decimal_read(typed, &number) || !decimal_whole(&number, &seed))
        return refuse(parameter, typed);
    values->seed = seed;
    return BPT_OK;
}

static bpt_status set_text(parameters *values, const bpt_parameter *parameter, word typed)
{
    if (parameter->type == BPT_PARAMETER_SEED) return set_seed(values, parameter, typed);
    if (allows_auto(parameter) && word_is(typed, "auto")) {
        store(values, parameter, AUTO);
        return BPT_OK;
    }
    const double value = read_value(parameter, typed);
    if (!accepts(parameter, value)) return refuse(parameter, typed);
    store(values, parameter, value);
    return BPT_OK;
}

void config_defaults(bpt_config *config)
{
    EXACT_FLOATS;
    *config = (bpt_config){0};
    for (uint32_t i = 0; i < bpt_parameter_count(); i++) {
        const bpt_parameter *parameter = bpt_parameter_at(i);
        (void)set_text(&config->values, parameter, word_of(parameter->default_text));
    }
}

bpt_status bpt_config_create(const bpt_host *host, bpt_config **config)
{
    REQUIRE(config);
    bpt_host resolved;
    void *block;
    TRY(host_resolve(host, &resolved));
    TRY(memory_allocate(&resolved, sizeof **config, "a config", &block));
    *config = block;
    config_defaults(*config);
    (*config)->host = resolved;
    return BPT_OK;
}

void bpt_config_destroy(bpt_config *config)
{
    if (!config) return;
    const bpt_host host = config->host;
    memory_release(&host, config);
}

void bpt_config_assign(bpt_config *config, const bpt_config *from)
{
    config->values = from->values;
}

bpt_status bpt_config_set(bpt_config *config, const char *name, const char *text)
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(text);
    const bpt_parameter *parameter;
    TRY(bpt_parameter_find(name, &parameter));
    return set_text(&config->values, parameter, word_of(text));
}

bpt_status bpt_config_set_number(bpt_config *config, const char *name, double value)
{
    EXACT_FLOATS;
    REQUIRE(config);
    const bpt_parameter *parameter;
    TRY(bpt_parameter_find(name, &parameter));
    if (!accepts(parameter, value)) {
        const numeral given = numeral_of(value);
        return refuse(parameter, word_of(given.text));
    }
    if (parameter->type != BPT_PARAMETER_SEED)
        store(&config->values, parameter, value);
    else if (value < INEXACT_WHOLES)
        config->values.seed = (uint64_t)value;
    else
        return FAIL(BPT_ERROR_ARGUMENT, "a seed of 2^53 or more must be given as text, "
                                        "since a number that large may have been rounded");
    return BPT_OK;
}

static void write_choice(const char *choices, int position, char text[BPT_VALUE_TEXT_SIZE])
{
    for (; position > 0; position--) choices = strchr(choices, '|') + 1;
    (void)snprintf(text, BPT_VALUE_TEXT_SIZE, "%.*s", (int)strcspn(choices, "|"), choices);
}

static void write_value(const bpt_parameter *parameter, double value,
                        char text[BPT_VALUE_TEXT_SIZE])
{
    if (parameter->type == BPT_PARAMETER_SWITCH) {
        write_choice("false|true", (int)value, text);
    } else if (parameter->type == BPT_PARAMETER_CHOICE) {
        write_choice(parameter->choices, (int)value, text);
    } else {
        const numeral written = value == AUTO ? (numeral){"auto"} : numeral_of(value);
        memcpy(text, written.text, BPT_VALUE_TEXT_SIZE);
    }
}

bpt_status bpt_config_get(const bpt_config *config, const char *name,
                          char text[BPT_VALUE_TEXT_SIZE])
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(text);
    const bpt_parameter *parameter;
    TRY(bpt_parameter_find(name, &parameter));
    if (parameter->type == BPT_PARAMETER_SEED)
        (void)snprintf(text, BPT_VALUE_TEXT_SIZE, "%" PRIu64, config->values.seed);
    else
        write_value(parameter, parameter_value(&config->values, parameter), text);
    return BPT_OK;
}

bpt_status bpt_config_get_number(const bpt_config *config, const char *name, double *value)
{
    EXACT_FLOATS;
    REQUIRE(config);
    REQUIRE(value);
    const bpt_parameter *parameter;
    TRY(bpt_parameter_find(name, &parameter));
    if (parameter->type != BPT_PARAMETER_SEED) {
        const parameters resolved = parameters_resolved(&config->values);
        *value = parameter_value(&resolved, parameter);
    } else if ((double)config->values.seed < INEXACT_WHOLES) {
        *value = (double)config->values.seed;
    } else {
        return FAIL(BPT_ERROR_LIMIT, "a seed of 2^53 or more must be read as text");
    }
    return BPT_OK;
}

bpt_status bpt_config_check(const bpt_config *config)
{
    EXACT_FLOATS;
    REQUIRE(config);
    settings worked_out;
    return settings_of(&config->values, &worked_out);
}
