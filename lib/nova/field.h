/* The data field: a colour for each cell of the equal-area map, lit by the cell rule.
 *
 * The data lands on fixed lines and rings, and each generation of the rule lights the cells one
 * step further from them. So whether a cell is lit follows from its place, and it lights in the
 * painting's colour. */
#ifndef BPT_NOVA_FIELD_H
#define BPT_NOVA_FIELD_H

#include "core/state.h"
#include "core/system/workers.h"
#include "nova/pixel.h"

/* Lines run round the tube, from ring angle 0; rings run round the ring, from row 0. */
enum { FIELD_LINES = 24, FIELD_RINGS = 12 };

typedef struct field_state {
    uint32_t generations; /* Of the cell rule, so far. The landing is the first. */
    uint32_t uneven;      /* Whether the host has given amounts. */
} field_state;

typedef struct field {
    uint32_t side;
    field_state state;
    /* The painting, row by row, in opaque sRGB. It is constant from the Physical Nova. */
    uint8_t *rgba;
    float *amount; /* Read it through field_amount(). */

    /* Derived: cells from each column to the nearest line, and from each row to the nearest ring.
     */
    uint16_t *column_gap, *row_gap;
    uint32_t generations_to_fill;
    void *block;
} field;

uint64_t field_bytes(uint32_t side);
/* It starts clear. field_destroy is safe after a failure, and on a zeroed struct. */
bpt_status field_create(field *field, uint32_t side, const workers *workers);
void field_destroy(field *field, const workers *workers);

/* See core/state.h. A view needs only `side` before its walk. Nothing derived changes. */
void field_walk(field *field, state_walk *walk);
bpt_status field_check(const field *view);
bpt_status field_fit(field *field, const struct field *view, const workers *workers);

/* Runs the cell rule as far as it has come by a tick. */
void field_spread(field *field, uint32_t tick);

/* Lights every cell with the host's data; see bpt_universe_set_field(). */
bpt_status field_replace(field *field, const uint8_t *rgb, const float *amount,
                         const workers *workers);

static inline size_t field_cells(const field *field)
{
    return (size_t)field->side * field->side;
}

static inline uint8_t *field_pixel(const field *field, uint32_t column, uint32_t row)
{
    return field->rgba + ((size_t)row * field->side + column) * PIXEL_BYTES;
}

/* The data in each cell, over the most that any holds; or NULL if it is even. */
static inline const float *field_amount(const field *field)
{
    return field->state.uneven ? field->amount : NULL;
}

/* Copies the field out with alpha 255 where data lies, and 0 where it does not. */
void field_read(const field *field, uint8_t *rgba, const workers *workers);

#endif
