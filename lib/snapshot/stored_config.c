/* A config as a snapshot holds it: by name, so that a later release can add parameters. */
#include "snapshot/stored_config.h"

#include "core/status.h"

#include <string.h>

void config_store(const parameters *values, stored_config *stored)
{
    for (uint32_t index = 0; index < STORED_PARAMETERS; index++) {
        const bpt_parameter *parameter = bpt_parameter_at(index);
        stored_parameter *row = &stored->rows[index];
        *row = (stored_parameter){0};
        strncpy(row->name, parameter->name, PARAMETER_NAME_SIZE - 1);
        if (parameter->type == BPT_PARAMETER_SEED)
            row->seed = values->seed;
        else
            row->number = parameter_value(values, parameter);
    }
}

bool stored_name_is_plain(const char *name, size_t size)
{
    size_t length = 0;
    while (length < size && name[length] > ' ' && name[length] <= '~') length++;
    return length > 0 && length < size && name[length] == '\0';
}

static bpt_status recall_row(bpt_config *config, const stored_parameter *row,
                             const bpt_parameter **parameter)
{
    if (!stored_name_is_plain(row->name, PARAMETER_NAME_SIZE))
        return FAIL(BPT_ERROR_ARGUMENT, "a parameter has no readable name");
    TRY(bpt_parameter_find(row->name, parameter));

    if ((*parameter)->type == BPT_PARAMETER_SEED) {
        config->values.seed = row->seed;
        return BPT_OK;
    }
    if (row->number == AUTO) return bpt_config_set(config, row->name, "auto");
    return bpt_config_set_number(config, row->name, row->number);
}

bpt_status config_recall(bpt_config *config, const stored_parameter *rows, uint64_t bytes)
{
    if (bytes % sizeof *rows != 0 || bytes > sizeof(stored_config))
        return FAIL(BPT_ERROR_ARGUMENT, "its config is not a list of this release's parameters");

    const bpt_parameter *seen[STORED_PARAMETERS];
    config_defaults(config);
    for (uint32_t index = 0; index < bytes / sizeof *rows; index++) {
        TRY(recall_row(config, &rows[index], &seen[index]));
        for (uint32_t earlier = 0; earlier < index; earlier++)
            if (seen[earlier] == seen[index])
                return FAIL(BPT_ERROR_ARGUMENT, "%s is given twice", seen[index]->name);
    }
    return BPT_OK;
}
