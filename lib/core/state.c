/* The layouts of plain numbers, and checking the long arrays of a view on the workers. */
#include "core/state.h"

#include <stdatomic.h>

#define NUMBER(type) [type] = {"value", type, 0, 1, 0, 0}

const state_field STATE_NUMBERS[STATE_TYPES] = {
    NUMBER(STATE_U8),  NUMBER(STATE_U16), NUMBER(STATE_U32), NUMBER(STATE_U64), NUMBER(STATE_I8),
    NUMBER(STATE_I16), NUMBER(STATE_I32), NUMBER(STATE_I64), NUMBER(STATE_F32), NUMBER(STATE_F64),
};

/* A whole number of the widest vectors. */
enum { ITEMS_PER_TASK = 8192 };

typedef struct checking {
    range_check *check;
    const void *context;
    size_t count;
    atomic_bool faulty;
} checking;

static void check_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    checking *job = context;
    const size_t begin = (size_t)task * ITEMS_PER_TASK;
    const size_t end = job->count - begin < ITEMS_PER_TASK ? job->count : begin + ITEMS_PER_TASK;
    if (!job->check(job->context, begin, end)) atomic_store(&job->faulty, true);
}

bool state_all_sound(const workers *workers, size_t count, range_check *check, const void *context)
{
    checking job = {.check = check, .context = context, .count = count};
    workers_run(workers, (uint32_t)((count + ITEMS_PER_TASK - 1) / ITEMS_PER_TASK), check_task,
                &job);
    return !atomic_load(&job.faulty);
}
