/* Places on the skin, from the rows of any table, as Cartesian positions and velocities. */
#ifndef BPT_QUERY_RECORDS_CARTESIAN_H
#define BPT_QUERY_RECORDS_CARTESIAN_H

#include "core/symbols.h"

#include <bpt/records.h>
#include <bpt/stats.h>

/* The fields of a row that place it. The velocities are NULL where it has none. */
typedef struct place_fields {
    const bpt_field *ring, *tube, *v_ring, *v_tube;
} place_fields;

/* Fails for a record that has no place. */
bpt_status place_fields_of(const bpt_record *record, size_t row_size, place_fields *fields);

bpt_cartesian cartesian_of(const bpt_scale *scale, const place_fields *fields, const char *row);

#endif
