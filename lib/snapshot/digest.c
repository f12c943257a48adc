/* Listing, hashing and copying the parts of a state, and the digests made from them. */
#include "snapshot/digest.h"

#include "core/math/float_mode.h"
#include "step/universe.h"

#include <string.h>

/* Part of the digest's definition. A block that was just copied is still in cache to be hashed. */
enum { BLOCK_BYTES = 1 << 16 };

static const char *const MODULE_NAMES[BPT_MODULE_COUNT] = {
    [BPT_MODULE_CONFIG] = "config", [BPT_MODULE_COMMANDS] = "commands",
    [BPT_MODULE_STEP] = "step",     [BPT_MODULE_NOVA] = "nova",
    [BPT_MODULE_MATTER] = "matter", [BPT_MODULE_STARS] = "stars",
};

const char *bpt_module_name(bpt_module module)
{
    return (uint32_t)module < BPT_MODULE_COUNT ? MODULE_NAMES[module] : NULL;
}

void parts_walk(bpt_universe *universe, command_log *commands, state_walk *walk, bpt_module *module)
{
    *module = BPT_MODULE_COMMANDS;
    commands_walk(commands, walk);
    for (*module = BPT_MODULE_STEP; *module < BPT_MODULE_COUNT; (*module)++)
        universe_walk(universe, *module, walk);
}

static void list_part(part_list *list, const char *name, const void *from, uint64_t bytes)
{
    /* The number of parts depends on the code alone, and a test holds it under the limit. */
    if (list->count < MAX_PARTS)
        list->parts[list->count++] = (state_part){list->module, name, from, NULL, bytes, 0};
}

static void list_value(state_walk *walk, const char *name, void *value, size_t bytes)
{
    list_part((part_list *)walk, name, value, bytes);
}

static void list_array(state_walk *walk, const char *name, void *pointer, uint64_t bytes)
{
    const void *array;
    memcpy((void *)&array, pointer, sizeof array);
    list_part((part_list *)walk, name, array, bytes);
}

static void list_with(part_list *list, const bpt_universe *universe, const parameters *values,
                      uint32_t commands)
{
    list->walk = (state_walk){list_value, list_array};
    list->count = 0;
    list->commands = universe->commands;
    list->commands.count = commands;

    list->module = BPT_MODULE_CONFIG;
    config_store(values, &list->config);
    list_part(list, CONFIG_PART_NAME, &list->config, sizeof list->config);

    /* Listing writes nothing. */
    parts_walk((bpt_universe *)universe, &list->commands, &list->walk, &list->module);
}

void parts_list(part_list *list, const bpt_universe *universe)
{
    list_with(list, universe, &universe->config.values, universe->commands.count);
}

typedef struct block_job {
    const state_part *parts;
    uint64_t (*hash)(const void *bytes, size_t count, uint64_t seed); /* NULL only copies. */
    uint32_t first_block[MAX_PARTS + 1];
    atomic_uint_least64_t sums[MAX_PARTS];
} block_job;

/* A part's hash is the sum of its blocks', each seeded with its number: so it does not matter
 * which worker takes which block, and it does matter where a block lies. */
static void do_block(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    block_job *job = context;
    uint32_t index = 0;
    while (job->first_block[index + 1] <= task) index++;

    const state_part *part = &job->parts[index];
    const uint32_t block = task - job->first_block[index];
    const size_t start = (size_t)block * BLOCK_BYTES;
    const size_t bytes = part->bytes - start < BLOCK_BYTES ? part->bytes - start : BLOCK_BYTES;
    const char *from = (const char *)part->from + start;

    if (part->to) memcpy((char *)part->to + start, from, bytes);
    if (job->hash) atomic_fetch_add(&job->sums[index], job->hash(from, bytes, block));
}

static void do_blocks(block_job *job, uint32_t count, const workers *workers)
{
    for (uint32_t index = 0; index < count; index++) {
        const uint64_t blocks = (job->parts[index].bytes + BLOCK_BYTES - 1) / BLOCK_BYTES;
        job->first_block[index + 1] = job->first_block[index] + (uint32_t)blocks;
    }
    workers_run(workers, job->first_block[count], do_block, job);
}

void parts_copy(state_part *parts, uint32_t count, const workers *workers)
{
    block_job job = {.parts = parts};
    do_blocks(&job, count, workers);
}

void parts_hash(state_part *parts, uint32_t count, const workers *workers)
{
    block_job job = {.parts = parts, .hash = CHOOSE_KERNEL(workers, digest_hash)};
    do_blocks(&job, count, workers);
    for (uint32_t index = 0; index < count; index++)
        parts[index].hash = atomic_load(&job.sums[index]);
}

/* Peers hear of a command at different moments, so only those already applied count. And a
 * parameter counts by the value in effect, whether that was given or left to follow. */
static void list_for_digest(part_list *list, const bpt_universe *universe)
{
    EXACT_FLOATS;
    const parameters values = parameters_resolved(&universe->config.values);
    list_with(list, universe, &values, commands_before(&universe->commands, universe->tick));
}

static uint64_t module_digest(const part_list *list, bpt_module module)
{
    uint64_t hashes[MAX_PARTS];
    size_t count = 0;
    for (uint32_t index = 0; index < list->count; index++)
        if (list->parts[index].module == module) hashes[count++] = list->parts[index].hash;
    return digest_hash_4(hashes, count * sizeof *hashes, 0);
}

uint64_t digest_of(const bpt_universe *universe, const workers *workers)
{
    part_list list;
    list_for_digest(&list, universe);
    parts_hash(list.parts, list.count, workers);

    uint64_t digests[BPT_MODULE_COUNT];
    for (bpt_module module = 0; module < BPT_MODULE_COUNT; module++)
        digests[module] = module_digest(&list, module);
    return digest_hash_4(digests, sizeof digests, 0);
}

uint64_t bpt_universe_digest(const bpt_universe *universe)
{
    background_await(universe);
    return digest_of(universe, &universe->workers);
}

uint64_t bpt_universe_module_digest(const bpt_universe *universe, bpt_module module)
{
    if (!bpt_module_name(module)) return 0;
    background_await(universe);

    part_list list;
    list_for_digest(&list, universe);
    for (uint32_t index = 0; index < list.count; index++)
        if (list.parts[index].module != module) list.parts[index].bytes = 0;
    parts_hash(list.parts, list.count, &universe->workers);
    return module_digest(&list, module);
}
