/* The command log: checking a host's commands, and keeping them in the order of acting. */
#include "step/commands/log.h"

#include "core/assert.h"
#include "core/math/exact.h"
#include "core/memory.h"
#include "core/sized.h"

#include <inttypes.h>
#include <string.h>

static const state_field COMMAND_FIELDS[] = {
    FIELD(logged_command, tick),   FIELD(logged_command, kind),   FIELD(logged_command, ring),
    FIELD(logged_command, tube),   FIELD(logged_command, v_ring), FIELD(logged_command, v_tube),
    FIELD(logged_command, mass),   FIELD(logged_command, radius), FIELD(logged_command, speed),
    FIELD(logged_command, metals), FIELD(logged_command, red),    FIELD(logged_command, green),
    FIELD(logged_command, blue),   FIELD(logged_command, count),  FIELD(logged_command, tag),
};

enum { READS_VELOCITY = 1, READS_MASS = 2, READS_RADIUS = 4, READS_GAS = 8 };

static const struct {
    const char *name;
    unsigned reads;
} KINDS[BPT_COMMAND_KIND_COUNT] = {
    [BPT_COMMAND_PUSH] = {"push", READS_VELOCITY | READS_RADIUS},
    [BPT_COMMAND_SUPERNOVA] = {"supernova", 0},
    [BPT_COMMAND_ADD_GAS] = {"add_gas", READS_VELOCITY | READS_MASS | READS_RADIUS | READS_GAS},
    [BPT_COMMAND_ADD_BODY] = {"add_body", READS_VELOCITY | READS_MASS | READS_GAS},
    [BPT_COMMAND_ADD_WELL] = {"add_well", READS_VELOCITY | READS_MASS},
};

const char *bpt_command_kind_name(bpt_command_kind kind)
{
    return (uint32_t)kind < BPT_COMMAND_KIND_COUNT ? KINDS[kind].name : NULL;
}

/* Adding zero turns -0 into 0. */
static logged_command canonical(const bpt_command *given)
{
    const unsigned reads = KINDS[given->kind].reads;
    logged_command command = {.tick = given->tick, .kind = given->kind, .tag = given->tag};
    command.ring = given->ring + 0.0;
    command.tube = given->tube + 0.0;
    if (reads & READS_VELOCITY) {
        command.v_ring = given->v_ring + 0.0;
        command.v_tube = given->v_tube + 0.0;
    }
    if (reads & READS_MASS) command.mass = given->mass + 0.0;
    if (reads & READS_RADIUS) command.radius = given->radius + 0.0;
    if (reads & READS_GAS) {
        command.metals = given->metals + 0.0F;
        command.red = given->red + 0.0F;
        command.green = given->green + 0.0F;
        command.blue = given->blue + 0.0F;
    }
    if (given->kind == BPT_COMMAND_PUSH) command.speed = given->speed + 0.0;
    if (given->kind == BPT_COMMAND_SUPERNOVA) command.count = given->count;
    return command;
}

bpt_command command_for_host(const logged_command *command)
{
    return (bpt_command){
        .tick = command->tick,
        .kind = command->kind,
        .ring = command->ring,
        .tube = command->tube,
        .v_ring = command->v_ring,
        .v_tube = command->v_tube,
        .mass = command->mass,
        .radius = command->radius,
        .speed = command->speed,
        .metals = command->metals,
        .red = command->red,
        .green = command->green,
        .blue = command->blue,
        .count = command->count,
        .tag = command->tag,
    };
}

#define REFUSE(status, index, format, ...)                                                         \
    FAIL(status, "command %" PRIu32 ": " format, index, __VA_ARGS__)

static bpt_status check_values(const logged_command *command, uint32_t index, double light_speed)
{
    const bool adds_mass = KINDS[command->kind].reads & READS_MASS;
    const double speed_squared =
        command->v_ring * command->v_ring + command->v_tube * command->v_tube;
    const struct {
        const char *name;
        double value, least, most;
        const char *rule;
    } fields[] = {
        {"ring", command->ring, -DBL_MAX, DBL_MAX, "be finite"},
        {"tube", command->tube, -DBL_MAX, DBL_MAX, "be finite"},
        {"the velocity", exact_sqrt(speed_squared), 0, light_speed, "not exceed light's"},
        {"speed", command->speed, -light_speed, light_speed, "not exceed light's"},
        {"mass", command->mass, adds_mass ? BPT_MIN_COMMAND_MASS : 0, BPT_MAX_COMMAND_MASS,
         "be from 1e-6 to 1e6"},
        {"radius", command->radius, 0, DBL_MAX, "be finite and not negative"},
        {"metals", command->metals, 0, 1, "be from 0 to 1"},
        {"red", command->red, 0, 1, "be from 0 to 1"},
        {"green", command->green, 0, 1, "be from 0 to 1"},
        {"blue", command->blue, 0, 1, "be from 0 to 1"},
        {"count", command->count, command->kind == BPT_COMMAND_SUPERNOVA, UINT32_MAX,
         "be at least 1"},
    };
    for (size_t at = 0; at < sizeof fields / sizeof *fields; at++)
        if (!(fields[at].value >= fields[at].least && fields[at].value <= fields[at].most))
            return REFUSE(BPT_ERROR_ARGUMENT, index, "%s must %s, and is %g", fields[at].name,
                          fields[at].rule, fields[at].value);
    return BPT_OK;
}

/* Whether a command could be carried out, and the form in which it would be kept. */
static bpt_status admit(const command_rules *rules, const bpt_command *given, uint32_t index,
                        logged_command *command)
{
    if (given->kind >= BPT_COMMAND_KIND_COUNT)
        return REFUSE(BPT_ERROR_ARGUMENT, index, "there is no kind %" PRIu32, given->kind);
    if (given->tick < rules->first_tick || given->tick >= rules->end_tick)
        return REFUSE(BPT_ERROR_ARGUMENT, index,
                      "tick %" PRIu32 " is outside the life, ticks %" PRIu32 " to %" PRIu32,
                      given->tick, rules->first_tick, rules->end_tick - 1);
    if (given->kind == BPT_COMMAND_ADD_WELL && !rules->wells)
        return REFUSE(BPT_ERROR_ARGUMENT, index, "%s needs the parameter wells to be true",
                      KINDS[given->kind].name);

    *command = canonical(given);
    return check_values(command, index, rules->light_speed);
}

/* A total order. Past the tick and the kind it need only be the same for every peer. */
static int compare(const logged_command *a, const logged_command *b)
{
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    return memcmp((const void *)a, (const void *)b, sizeof *a);
}

/* Joins the ordered runs entries[0, first) and entries[first, end). It works from the back, so
 * commands that arrive in order cost nothing for those before them. */
static void merge_runs(logged_command *entries, uint32_t first, uint32_t end,
                       logged_command *scratch)
{
    uint32_t second = end - first;
    memcpy(scratch, entries + first, second * sizeof *scratch);
    while (second > 0) {
        const bool from_first = first > 0 && compare(&entries[first - 1], &scratch[second - 1]) > 0;
        entries[--end] = from_first ? entries[--first] : scratch[--second];
    }
}

/* qsort would allocate behind the host's back. */
static void sort_batch(logged_command *batch, uint32_t count, logged_command *scratch)
{
    for (uint32_t run = 1; run < count; run *= 2)
        for (uint32_t start = 0; start + run < count; start += 2 * run)
            merge_runs(batch + start, run, min_u32(2 * run, count - start), scratch);
}

void commands_sort(command_log *log)
{
    if (log->unsorted == 0) return;
    ASSERT(log->count + log->unsorted <= log->capacity);
    const uint32_t sorted = log->count - log->unsorted;
    logged_command *scratch = log->entries + log->count;
    sort_batch(log->entries + sorted, log->unsorted, scratch);
    merge_runs(log->entries, sorted, log->count, scratch);
    log->unsorted = 0;
}

uint32_t commands_before(const command_log *log, uint32_t tick)
{
    uint32_t low = 0, high = log->count - log->unsorted;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (log->entries[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bpt_status commands_fit(command_log *log, uint32_t count, const bpt_host *host)
{
    if (count <= log->capacity) return BPT_OK;
    const uint32_t capacity = max_u32(count, 2 * log->capacity);
    void *block;
    TRY(memory_allocate(host, (uint64_t)capacity * sizeof *log->entries, "the command log",
                        &block));
    if (log->count) memcpy(block, log->entries, log->count * sizeof *log->entries);
    memory_release(host, log->entries);
    log->entries = block;
    log->capacity = capacity;
    return BPT_OK;
}

void commands_walk(command_log *log, state_walk *walk)
{
    STATE_VALUE(walk, "count", log->count);
    STATE_RECORDS(walk, "log", log->entries, log->count, COMMAND_FIELDS);
}

bpt_status commands_check(const command_log *log, const command_rules *rules)
{
    if (log->count > BPT_MAX_COMMANDS)
        return FAIL(BPT_ERROR_ARGUMENT, "it has more than %" PRIu32 " commands", BPT_MAX_COMMANDS);

    for (uint32_t index = 0; index < log->count; index++) {
        const logged_command *entry = &log->entries[index];
        const bpt_command given = command_for_host(entry);
        logged_command kept;
        TRY(admit(rules, &given, index, &kept));
        if (compare(entry, &kept) != 0 || (index > 0 && compare(entry - 1, entry) > 0))
            return REFUSE(BPT_ERROR_ARGUMENT, index, "%s", "it is not as a log would hold it");
    }
    return BPT_OK;
}

bpt_status commands_add(command_log *log, const command_rules *rules, uint32_t open_tick,
                        const bpt_command *commands, size_t count, size_t command_size,
                        const bpt_host *host)
{
    if (count > BPT_MAX_COMMANDS - log->count)
        return FAIL(BPT_ERROR_LIMIT, "a universe keeps at most %" PRIu32 " commands",
                    BPT_MAX_COMMANDS);
    TRY(RECORDS_CHECK(commands, command_size, count));

    /* They are laid out past the log's end, and count only once all are admitted. */
    const uint32_t added = (uint32_t)count;
    TRY(commands_fit(log, log->count + log->unsorted + 2 * added, host));
    uint32_t earliest = log->unsorted > 0 ? log->earliest_tick : UINT32_MAX;
    for (uint32_t index = 0; index < added; index++) {
        bpt_command command;
        RECORD_GET(commands, command_size, index, &command);
        TRY(admit(rules, &command, index, &log->entries[log->count + index]));
        if (command.tick < open_tick)
            return REFUSE(BPT_ERROR_STATE, index, "tick %" PRIu32 " has passed: it is now %" PRIu32,
                          command.tick, open_tick);
        earliest = min_u32(earliest, command.tick);
    }
    log->count += added;
    log->unsorted += added;
    log->earliest_tick = earliest;
    return BPT_OK;
}

static bpt_status fit_due(command_queue *queue, uint32_t count, const bpt_host *host)
{
    if (count <= queue->due_capacity) return BPT_OK;
    const uint32_t capacity = max_u32(count, 2 * queue->due_capacity);
    void *block;
    TRY(memory_allocate(host, (uint64_t)capacity * sizeof *queue->due, "a tick's commands",
                        &block));
    memory_release(host, queue->due);
    queue->due = block;
    queue->due_capacity = capacity;
    return BPT_OK;
}

bpt_status commands_take_due(command_queue *queue, command_log *log, uint32_t tick,
                             const bpt_host *host)
{
    HOLD(&queue->lock);
    if (log->earliest_tick <= tick) commands_sort(log);
    const uint32_t first = commands_before(log, tick);
    const uint32_t count = commands_before(log, tick + 1) - first;
    TRY(fit_due(queue, count, host));
    if (count > 0) memcpy(queue->due, log->entries + first, count * sizeof *queue->due);
    queue->due_count = count;
    queue->open_tick = tick + 1;
    return BPT_OK;
}

void commands_reopen(command_queue *queue, uint32_t tick)
{
    HOLD(&queue->lock);
    queue->open_tick = tick;
}
