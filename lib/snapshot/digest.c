/* The digest of a state: a hash of its modules' digests, each a hash of its parts' checksums. */
#include "snapshot/digest.h"

#include "snapshot/parts.h"
#include "snapshot/stored_config.h"

/* Peers hear of a command at different moments, so only those already applied count. */
static void list_for_digest(part_list *list, const bpt_universe *universe)
{
    parts_list(list, universe, commands_before(&universe->commands, universe->tick));
}

static uint64_t module_digest(const part_list *list, const bpt_universe *universe,
                              bpt_module module)
{
    if (module == BPT_MODULE_CONFIG) return config_digest(&universe->config.values);
    uint64_t hashes[MAX_PARTS];
    size_t count = 0;
    for (uint32_t index = 0; index < list->count; index++)
        if (list->parts[index].module == module) hashes[count++] = list->parts[index].hash;
    return hash_bytes_4(hashes, count * sizeof *hashes, 0);
}

uint64_t digest_of(const bpt_universe *universe, const workers *workers)
{
    part_list list;
    list_for_digest(&list, universe);
    parts_hash(list.parts, list.count, workers);

    uint64_t digests[BPT_MODULE_COUNT];
    for (bpt_module module = 0; module < BPT_MODULE_COUNT; module++)
        digests[module] = module_digest(&list, universe, module);
    return hash_bytes_4(digests, sizeof digests, 0);
}

uint64_t bpt_universe_digest(const bpt_universe *universe)
{
    background_await(universe);
    HOLD(&universe->queue.lock);
    return digest_of(universe, &universe->workers);
}

uint64_t bpt_universe_module_digest(const bpt_universe *universe, bpt_module module)
{
    if (!bpt_module_name(module)) return 0;
    background_await(universe);
    HOLD(&universe->queue.lock);

    part_list list;
    list_for_digest(&list, universe);
    for (uint32_t index = 0; index < list.count; index++)
        if (list.parts[index].module != module) list.parts[index].bytes = 0;
    parts_hash(list.parts, list.count, &universe->workers);
    return module_digest(&list, universe, module);
}
