/* Taking a census, and the history as state. */
#include "step/history.h"

#include "core/math/exact.h"
#include "core/status.h"
#include "matter/feeding.h"

#include <math.h>
#include <string.h>

static const state_field ROW_FIELDS[] = {
    FIELD(history_row, bodies),        FIELD(history_row, wells),
    FIELD(history_row, wells_feeding), FIELD(history_row, reserved),
    FIELD(history_row, stars_born),    FIELD(history_row, supernovae),
    FIELD(history_row, suns_formed),   FIELD(history_row, metal_free_suns_formed),
    FIELD(history_row, scale_factor),
};

static const state_field CENSUS_FIELDS[] = {
    FIELD(census, bodies),      FIELD(census, lots),          FIELD(census, wells),
    FIELD(census, well_sites),  FIELD(census, wells_feeding), FIELD(census, reserved),
    FIELD_ARRAY(census, kinds), FIELD(census, heaviest_well),
};

static void count_wells(const matter *matter, census *counted)
{
    for (uint32_t member = 0; member < wells_count(matter).members; member++) {
        if (well_slot(matter, member) == VACANT) continue;
        const well_record *well = well_record_of(matter, member);
        if (!well->awake) {
            counted->well_sites++;
            continue;
        }
        counted->wells++;
        counted->wells_feeding += well->eddington >= SEYFERT_EDDINGTON;
        counted->heaviest_well = max_f64(counted->heaviest_well, well->mass);
    }
}

census census_of(const matter *matter, const stars *stars)
{
    census counted = {.bodies = bodies_count(matter).living, .lots = stars->census.lots};
    memcpy(counted.kinds, stars->census.kinds, sizeof counted.kinds);
    count_wells(matter, &counted);
    return counted;
}

void history_walk(history *history, uint32_t lived, state_walk *walk)
{
    STATE_RECORD(walk, "summary", history->on_return, CENSUS_FIELDS);
    STATE_RECORDS(walk, "history", history->rows, lived, ROW_FIELDS);
}

/* A sum is finite only if each of its terms is. */
bpt_status history_check(const history *view, uint32_t lived)
{
    double sum = view->on_return.heaviest_well;
    for (const history_row *row = view->rows; row < view->rows + lived; row++)
        sum += row->suns_formed + row->metal_free_suns_formed + row->scale_factor;
    if (isfinite(sum)) return BPT_OK;
    return FAIL(BPT_ERROR_SNAPSHOT, "the history or the summary is not valid");
}
