/* Listing, hashing and copying the parts of a state. */
#include "snapshot/parts.h"

#include "core/assert.h"

#include <stdatomic.h>
#include <string.h>

/* Part of the checksum's definition. A block that was just copied is still in cache to be hashed.
 */
enum { BLOCK_BYTES = 1 << 16 };

static const char *const MODULE_NAMES[BPT_MODULE_COUNT] = {
    [BPT_MODULE_CONFIG] = "config",     [BPT_MODULE_COMMANDS] = "commands",
    [BPT_MODULE_STEP] = "step",         [BPT_MODULE_NOVA] = "nova",
    [BPT_MODULE_MATTER] = "matter",     [BPT_MODULE_STARS] = "stars",
    [BPT_MODULE_GALAXIES] = "galaxies",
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

static void list_value(state_walk *walk, const char *name, state_layout layout, void *first,
                       uint64_t count)
{
    part_list *list = (part_list *)walk;
    /* The number of parts depends on the code alone, and a test holds it under the limit. */
    ASSERT(list->count < MAX_PARTS);
    list->parts[list->count++] =
        (state_part){list->module, name, layout, first, .bytes = count * layout.bytes};
}

static void list_array(state_walk *walk, const char *name, state_layout layout, void *pointer,
                       uint64_t count)
{
    void *first;
    memcpy((void *)&first, pointer, sizeof first);
    list_value(walk, name, layout, first, count);
}

void parts_list(part_list *list, const bpt_universe *universe, uint32_t commands)
{
    list->walk = (state_walk){list_value, list_array};
    list->count = 0;
    list->commands = universe->commands;
    list->commands.count = commands;
    /* Listing writes nothing. */
    parts_walk((bpt_universe *)universe, &list->commands, &list->walk, &list->module);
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
    block_job job = {.parts = parts, .hash = CHOOSE_KERNEL(workers, hash_bytes)};
    do_blocks(&job, count, workers);
    for (uint32_t index = 0; index < count; index++)
        parts[index].hash = atomic_load(&job.sums[index]);
}
