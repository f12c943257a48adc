/* Places on the skin, from the rows of any table, as Cartesian positions and velocities. */
#include "query/records/cartesian.h"

#include "core/math/exact.h"
#include "core/math/float_mode.h"
#include "step/universe.h"

#include <inttypes.h>
#include <math.h>

enum { TASK_ROWS = 4096 };

/* NULL unless it is a double that lies within the caller's rows. */
static const bpt_field *double_field(const bpt_record *record, const char *name, size_t row_size)
{
    for (uint32_t i = 0; i < record->field_count; i++) {
        const bpt_field *field = bpt_record_field(record, i);
        if (strcmp(field->name, name) == 0 && field->type == BPT_FIELD_F64 &&
            field->offset + sizeof(double) <= row_size)
            return field;
    }
    return NULL;
}

bpt_status place_fields_of(const bpt_record *record, size_t row_size, place_fields *fields)
{
    *fields = (place_fields){
        double_field(record, "ring", row_size), double_field(record, "tube", row_size),
        double_field(record, "v_ring", row_size), double_field(record, "v_tube", row_size)};
    if (!fields->ring || !fields->tube)
        return FAIL(BPT_ERROR_ARGUMENT, "a %s has no ring and tube, so no Cartesian place",
                    record->name);
    return BPT_OK;
}

static double value_of(const bpt_field *field, const char *row)
{
    double value = 0;
    if (field) memcpy(&value, row + field->offset, sizeof value);
    return value;
}

static double wrapped(double turns)
{
    return turns - floor(turns);
}

bpt_cartesian cartesian_of(const bpt_scale *scale, const place_fields *fields, const char *row)
{
    const double ring = wrapped(value_of(fields->ring, row));
    const double tube = wrapped(value_of(fields->tube, row));
    const double v_ring = value_of(fields->v_ring, row), v_tube = value_of(fields->v_tube, row);
    if (scale->eccentricity == 0)
        return (bpt_cartesian){.x = (ring - 0.5) * scale->side,
                               .z = (tube - 0.5) * scale->side,
                               .v_x = v_ring,
                               .v_z = v_tube};

    const double ring_sine = exact_sin(ring), ring_cosine = exact_cos(ring);
    const double tube_sine = exact_sin(tube), tube_cosine = exact_cos(tube);
    const double from_axis = scale->ring_radius + scale->tube_radius * tube_cosine;
    const double outward = -v_tube * tube_sine;
    return (bpt_cartesian){.x = from_axis * ring_sine,
                           .y = -scale->tube_radius * tube_sine,
                           .z = from_axis * ring_cosine,
                           .v_x = outward * ring_sine + v_ring * ring_cosine,
                           .v_y = -v_tube * tube_cosine,
                           .v_z = outward * ring_cosine - v_ring * ring_sine};
}

typedef struct conversion {
    bpt_scale scale;
    place_fields fields;
    const char *rows;
    size_t count, row_size;
    bpt_cartesian *places;
    size_t place_size;
} conversion;

static void convert_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const conversion *job = context;
    const size_t first = (size_t)task * TASK_ROWS;
    for (size_t i = first; i < first + TASK_ROWS && i < job->count; i++) {
        const bpt_cartesian at =
            cartesian_of(&job->scale, &job->fields, job->rows + i * job->row_size);
        RECORD_PUT(job->places, job->place_size, i, &at);
    }
}

static bpt_status check_finite(const conversion *job)
{
    const bpt_field *const fields[] = {job->fields.ring, job->fields.tube, job->fields.v_ring,
                                       job->fields.v_tube};
    for (size_t i = 0; i < job->count; i++)
        for (size_t which = 0; which < sizeof fields / sizeof fields[0]; which++)
            if (fields[which] && !isfinite(value_of(fields[which], job->rows + i * job->row_size)))
                return FAIL(BPT_ERROR_ARGUMENT, "row %" PRIu64 ": %s is not finite", (uint64_t)i,
                            fields[which]->name);
    return BPT_OK;
}

bpt_status bpt_universe_cartesian_sized(const bpt_universe *universe, const char *record,
                                        const void *rows, size_t count, size_t row_size,
                                        bpt_cartesian *places, size_t place_size)
{
    EXACT_FLOATS;
    REQUIRE_IDLE(universe);
    const bpt_record *found;
    TRY(bpt_record_find(record, &found));
    TRY(records_check(rows, count, row_size, row_size, "rows"));
    TRY(RECORDS_CHECK(places, place_size, 0));
    if (count > 0) REQUIRE(places);

    conversion job = {.scale.size = sizeof job.scale,
                      .rows = rows,
                      .count = count,
                      .row_size = row_size,
                      .places = places,
                      .place_size = place_size};
    TRY(bpt_universe_scale(universe, &job.scale));
    TRY(place_fields_of(found, row_size, &job.fields));
    TRY(check_finite(&job));
    workers_run(&universe->workers, (uint32_t)((count + TASK_ROWS - 1) / TASK_ROWS), convert_task,
                &job);
    return BPT_OK;
}
