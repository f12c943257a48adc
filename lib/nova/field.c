/* The data field and its cell rule. */
#include "nova/field.h"

#include "core/math/exact.h"
#include "core/memory.h"
#include "core/status.h"
#include "nova/timeline.h"

#include <inttypes.h>
#include <string.h>

/* The column of a line, or the row of a ring; number `count` is the first again, at `side`. */
static uint32_t scaffold_at(uint32_t number, uint32_t count, uint32_t side)
{
    return (number * side + count / 2) / count;
}

/* Returns the widest. */
static uint32_t measure_gaps(uint16_t *gaps, uint32_t count, uint32_t side)
{
    uint32_t widest = 0;
    for (uint32_t number = 0; number < count; number++) {
        const uint32_t before = scaffold_at(number, count, side);
        const uint32_t after = scaffold_at(number + 1, count, side);
        for (uint32_t at = before; at < after; at++) {
            gaps[at] = (uint16_t)min_u32(at - before, after - at);
            widest = max_u32(widest, gaps[at]);
        }
    }
    return widest;
}

static void lay_out(void *owner, arena *arena)
{
    field *self = owner;
    CARVE(arena, self->rgba, field_cells(self) * PIXEL_BYTES);
    CARVE(arena, self->column_gap, self->side);
    CARVE(arena, self->row_gap, self->side);
}

uint64_t field_bytes(uint32_t side)
{
    field measured = {.side = side};
    return arena_measure(lay_out, &measured);
}

bpt_status field_create(field *field, uint32_t side, const workers *workers)
{
    *field = (struct field){.side = side};
    TRY(arena_build(&workers->host, lay_out, field, "the data field", &field->block));
    const uint32_t across = measure_gaps(field->column_gap, FIELD_LINES, side);
    const uint32_t down = measure_gaps(field->row_gap, FIELD_RINGS, side);
    field->generations_to_fill = min_u32(across, down) + 1;
    return BPT_OK;
}

void field_destroy(field *field, const workers *workers)
{
    memory_release(&workers->host, field->amount);
    memory_release(&workers->host, field->block);
}

void field_walk(field *field, state_walk *walk)
{
    static const state_field FIELDS[] = {FIELD(field_state, generations),
                                         FIELD(field_state, uneven)};
    STATE_RECORD(walk, "field", field->state, FIELDS);
    STATE_ARRAY(walk, "colours", field->rgba, field_cells(field) * PIXEL_BYTES);
    STATE_ARRAY(walk, "amounts", field->amount, field->state.uneven ? field_cells(field) : 0);
}

static bpt_status find_greatest(const float *amount, size_t cells, float *greatest)
{
    float so_far = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        if (!(amount[cell] >= 0 && amount[cell] <= FLT_MAX))
            return FAIL(BPT_ERROR_ARGUMENT,
                        "the amount in cell %" PRIu64 " is negative or not finite", (uint64_t)cell);
        if (amount[cell] > so_far) so_far = amount[cell];
    }
    if (so_far == 0)
        return FAIL(BPT_ERROR_ARGUMENT, "every amount is 0, so matter has nowhere to condense");
    *greatest = so_far;
    return BPT_OK;
}

bpt_status field_check(const field *view)
{
    float greatest = 1;
    const bool sound =
        !view->state.uneven || find_greatest(view->amount, field_cells(view), &greatest) == BPT_OK;
    if (!sound || greatest != 1 || view->state.uneven > 1)
        return FAIL(BPT_ERROR_SNAPSHOT, "the amounts of the data field are not valid");
    return BPT_OK;
}

static bpt_status make_room_for_amounts(field *field, const workers *workers)
{
    if (field->amount) return BPT_OK;
    void *block;
    TRY(memory_allocate(&workers->host, field_cells(field) * sizeof *field->amount,
                        "the amounts of the data field", &block));
    field->amount = block;
    return BPT_OK;
}

bpt_status field_fit(field *field, const struct field *view, const workers *workers)
{
    return view->state.uneven ? make_room_for_amounts(field, workers) : BPT_OK;
}

/* The generation that lights a cell, counted from 0. */
static uint32_t generation_of(const field *field, uint32_t column, uint32_t row)
{
    return min_u32(field->column_gap[column], field->row_gap[row]);
}

/* The last generation falls on the last tick of the roaming. */
void field_spread(field *field, uint32_t tick)
{
    if (tick < DATA_NOVA_TICK) return;
    const uint32_t roamed = min_u32(tick - DATA_NOVA_TICK, ROAMING_TICKS - 1);
    const uint32_t due = 1 + roamed * (field->generations_to_fill - 1) / (ROAMING_TICKS - 1);
    field->state.generations = max_u32(field->state.generations, due);
}

bpt_status field_replace(field *field, const uint8_t *rgb, const float *amount,
                         const workers *workers)
{
    const size_t cells = field_cells(field);
    if (amount) {
        float greatest;
        TRY(find_greatest(amount, cells, &greatest));
        TRY(make_room_for_amounts(field, workers));
        for (size_t cell = 0; cell < cells; cell++) field->amount[cell] = amount[cell] / greatest;
    }
    field->state.uneven = amount != NULL;
    if (rgb) {
        for (size_t cell = 0; cell < cells; cell++) {
            memcpy(&field->rgba[cell * PIXEL_BYTES], &rgb[cell * 3], 3);
            field->rgba[cell * PIXEL_BYTES + ALPHA] = OPAQUE;
        }
    }
    field->state.generations = field->generations_to_fill;
    return BPT_OK;
}

typedef struct reading {
    const field *field;
    uint8_t *rgba;
} reading;

static void read_row(void *context, uint32_t row, uint32_t worker)
{
    (void)worker;
    const reading *job = context;
    const field self = *job->field;
    const size_t first = (size_t)row * self.side;
    const float *amount = field_amount(&self);
    uint8_t *out = job->rgba + first * PIXEL_BYTES;
    memcpy(out, field_pixel(&self, 0, row), (size_t)self.side * PIXEL_BYTES);
    if (!amount && self.state.generations >= self.generations_to_fill) return;
    for (uint32_t column = 0; column < self.side; column++, out += PIXEL_BYTES) {
        const bool lit = generation_of(&self, column, row) < self.state.generations;
        out[ALPHA] = lit && (!amount || amount[first + column] > 0) ? OPAQUE : 0;
    }
}

void field_read(const field *field, uint8_t *rgba, const workers *workers)
{
    reading job = {.field = field};
    job.rgba = rgba;
    workers_run(workers, field->side, read_row, &job);
}
