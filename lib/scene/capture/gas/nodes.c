/* The order of summing the gas: strips of the finest level, and then each level from the last. */
#include "scene/capture/gas/nodes.h"

#include "core/math/exact.h"

#include <string.h>

typedef struct summing {
    const capture *capture;
    node_sums *sums;
    const workers *workers;
} summing;

static const gas_row *rows_of_level(const capture *capture, const gas_level *level)
{
    return &capture->at.gas_rows[level->first_row];
}

static void clear_strip(const capture *capture, const gas_strip *strip)
{
    const gas_level *level = strip->level;
    const gas_row *rows = rows_of_level(capture, level);
    const uint32_t begin = rows[strip->first_row].first_node;
    const uint32_t end =
        strip->end_row > level->rows ? level->nodes : rows[strip->end_row].first_node;
    memset(&strip->sums[begin], 0, (end - begin) * sizeof *strip->sums);
    memset(&strip->sums[strip->spare_node], 0, SPARE_NODES * sizeof *strip->sums);
}

static bool band_reaches(const capture *capture, const band *band, const gas_strip *strip)
{
    const double row = 1.0 / strip->level->rows, rounding_rows = 0.01;
    const double middle = (strip->first_row + strip->end_row - 1) * row / 2;
    const double reach = (strip->end_row - strip->first_row + 1 + rounding_rows) * row / 2 +
                         (band->last_tube - band->first_tube) / 2 +
                         capture->drift / (TWO_PI * capture->skin.tube_radius);
    const double apart = __builtin_fabs((band->first_tube + band->last_tube) / 2 - middle);
    return min_f64(apart, 1 - apart) <= reach;
}

/* Each node takes its bodies in one order, so the number of strips changes no sum. */
static void sum_strip(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const summing *job = context;
    const capture *capture = job->capture;
    const gas_level *level = &capture->gas.levels[0];
    const uint32_t strips = job->workers->host.threads, side = capture->count.cloud_side;
    const gas_strip strip = {level, job->sums, (level->rows + 1) * task / strips,
                             (level->rows + 1) * (task + 1) / strips,
                             level->nodes + task * SPARE_NODES};
    if (strip.first_row == strip.end_row) return;
    clear_strip(capture, &strip);
    for (uint32_t band = 0; band < side; band++)
        if (band_reaches(capture, &capture->at.bands[band], &strip))
            RUN_KERNEL(job->workers, deposit_gas, capture, &strip,
                       capture_slots_in(capture, band * side, (band + 1) * side));
}

/* Moves a copy's sums to the node that lies a turn before it in `channel`. */
static void fold(node_sums *node, node_sums *copy, int channel)
{
    copy->of[channel] -= copy->of[SUM_GAS];
    for (int i = 0; i < SUM_CHANNELS; i++) node->of[i] += copy->of[i];
    *copy = (node_sums){0};
}

static void fold_copies(const gas_row *rows, uint32_t count, node_sums *sums)
{
    for (uint32_t column = 0; column <= (uint32_t)rows[0].columns; column++)
        fold(&sums[column], &sums[rows[count].first_node + column], SUM_TUBE);
    for (const gas_row *row = rows; row < rows + count; row++)
        fold(&sums[row->first_node], &sums[row->first_node + (uint32_t)row->columns], SUM_RING);
}

static void copy_looks(const gas_row *rows, uint32_t count, puff_look *looks)
{
    for (const gas_row *row = rows; row < rows + count; row++)
        looks[row->first_node + (uint32_t)row->columns] = looks[row->first_node];
    memcpy(&looks[rows[count].first_node], looks, ((uint32_t)rows[0].columns + 1) * sizeof *looks);
}

static void sum_from_finer(const summing *job, const gas_level *level)
{
    const capture *capture = job->capture;
    const gas_strip whole = {level, job->sums, 0, level->rows + 1, capture->gas.levels[0].nodes};
    const uint32_t first = capture->count.slots + level[-1].first_node;
    clear_strip(capture, &whole);
    RUN_KERNEL(job->workers, deposit_gas, capture, &whole,
               (slot_range){first, first + level[-1].nodes});
}

void take_gas(const capture *capture, node_sums *scratch, const workers *workers)
{
    summing job = {capture, scratch, workers};
    workers_run(workers, workers->host.threads, sum_strip, &job);
    for (uint32_t i = 0; i < capture->gas.level_count; i++) {
        const gas_level *level = &capture->gas.levels[i];
        if (i > 0) sum_from_finer(&job, level);
        fold_copies(rows_of_level(capture, level), level->rows, scratch);
        RUN_KERNEL(workers, finish_nodes, capture, i, scratch);
    }
    copy_looks(capture->at.gas_rows, capture->gas.levels[0].rows, capture->at.puff_looks);
}
