/* A config as a snapshot and a digest hold it. */
#include "snapshot/stored_config.h"

#include "config/settings.h"
#include "core/math/float_mode.h"
#include "core/status.h"
#include "snapshot/parts.h"

#include <string.h>

/* Far more than any release has, and few enough to look up at once. */
enum { MOST_STORED_ROWS = 1024 };

state_layout stored_parameter_layout(void)
{
    static const state_field FIELDS[] = {FIELD_ARRAY(stored_parameter, name),
                                         FIELD(stored_parameter, bits),
                                         FIELD(stored_parameter, at_default)};
    return LAYOUT_OF(stored_parameter, FIELDS);
}

static uint64_t bits_of(const parameters *values, const bpt_parameter *parameter)
{
    if (parameter->type == BPT_PARAMETER_SEED) return values->seed;
    const double value = parameter_value(values, parameter);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool is_at_default(const parameters *values, const bpt_parameter *parameter,
                          const parameters *defaults)
{
    if (bits_of(values, parameter) == bits_of(defaults, parameter)) return true;
    if (parameter->type == BPT_PARAMETER_SEED || parameter_value(defaults, parameter) != AUTO)
        return false;
    parameters left_to_follow = *values;
    parameter_store(&left_to_follow, parameter, AUTO);
    left_to_follow = parameters_resolved(&left_to_follow);
    return bits_of(values, parameter) == bits_of(&left_to_follow, parameter);
}

void config_store(const parameters *values, stored_parameter rows[STORED_PARAMETERS])
{
    EXACT_FLOATS;
    bpt_config defaults;
    config_defaults(&defaults);
    for (uint32_t index = 0; index < STORED_PARAMETERS; index++) {
        const bpt_parameter *parameter = bpt_parameter_at(index);
        rows[index] =
            (stored_parameter){.bits = bits_of(values, parameter),
                               .at_default = is_at_default(values, parameter, &defaults.values)};
        strncpy((char *)rows[index].name, parameter->name, PARAMETER_NAME_SIZE - 1);
    }
}

/* A sum, so that the order of the table does not count. */
uint64_t config_digest(const parameters *values)
{
    stored_parameter rows[STORED_PARAMETERS];
    config_store(values, rows);
    uint64_t sum = 0;
    for (uint32_t index = 0; index < STORED_PARAMETERS; index++)
        if (!rows[index].at_default)
            sum += hash_bytes_4(&rows[index], offsetof(stored_parameter, at_default), 0);
    return hash_bytes_4(&sum, sizeof sum, 0);
}

bool stored_name_is_plain(const char *name, size_t size)
{
    size_t length = 0;
    while (length < size && name[length] > ' ' && name[length] <= '~') length++;
    return length > 0 && length < size && name[length] == '\0';
}

/* STORED_PARAMETERS if there is none. Rows mostly come in the table's order. */
static uint32_t index_of(const char *name, uint64_t likely)
{
    for (uint32_t tried = 0; tried < STORED_PARAMETERS; tried++) {
        const uint32_t index = (uint32_t)((likely + tried) % STORED_PARAMETERS);
        if (strcmp(bpt_parameter_at(index)->name, name) == 0) return index;
    }
    return STORED_PARAMETERS;
}

static bpt_status recall_value(bpt_config *config, const bpt_parameter *parameter, uint64_t bits)
{
    if (bits == bits_of(&config->values, parameter)) return BPT_OK;
    if (parameter->type == BPT_PARAMETER_SEED) {
        config->values.seed = bits;
        return BPT_OK;
    }
    double number;
    memcpy(&number, &bits, sizeof number);
    if (number == AUTO) return bpt_config_set(config, parameter->name, "auto");
    return bpt_config_set_number(config, parameter->name, number);
}

bpt_status config_recall(bpt_config *config, const stored_parameter *rows, uint64_t count,
                         bool older_physics)
{
    if (count > MOST_STORED_ROWS)
        return FAIL(BPT_ERROR_ARGUMENT, "its config has more than %d parameters", MOST_STORED_ROWS);

    bool seen[STORED_PARAMETERS] = {0};
    config_defaults(config);
    for (uint64_t row = 0; row < count; row++) {
        const char *name = (const char *)rows[row].name;
        if (!stored_name_is_plain(name, PARAMETER_NAME_SIZE))
            return FAIL(BPT_ERROR_ARGUMENT, "a parameter has no readable name");
        const uint32_t index = index_of(name, row);
        if (index == STORED_PARAMETERS) {
            if (older_physics || rows[row].at_default) continue;
            return FAIL(BPT_ERROR_SNAPSHOT,
                        "the snapshot sets the parameter %s, which is newer than this release",
                        name);
        }
        if (seen[index]) return FAIL(BPT_ERROR_ARGUMENT, "%s is given twice", name);
        seen[index] = true;
        TRY(recall_value(config, bpt_parameter_at(index), rows[row].bits));
    }
    return BPT_OK;
}
