/* The order of summing the gas: strips of the finest level, and then each level from the last. */
#include "scene/capture/gas/nodes.h"

#include "core/math/exact.h"

#include <string.h>

enum { NODES_A_TASK = 64 * MAX_LANES };

typedef struct summing {
    const capture *capture;
    const matter *matter;
    node_sums *sums;
    const workers *workers;
} summing;

static const gas_row *rows_of_level(const capture *capture, const gas_level *level)
{
    return &capture->at.gas_rows[level->first_row];
}

/* Of the rows from `first` to before `end`, those that are the strip's. */
static void clear_rows(const capture *capture, const gas_strip *strip, uint32_t first, uint32_t end)
{
    const gas_level *level = strip->level;
    const gas_row *rows = rows_of_level(capture, level);
    first = max_u32(first, strip->first_row);
    end = min_u32(end, strip->end_row);
    if (first >= end) return;
    const uint32_t from = rows[first].first_node;
    const uint32_t to = end > level->rows ? level->nodes : rows[end].first_node;
    memset(&strip->sums[from], 0, (to - from) * sizeof *strip->sums);
}

/* No body adds to a row further than this from its band's. */
static uint32_t rows_reached(const capture *capture, const gas_level *level)
{
    const double turns = min_f64(capture->drift / (TWO_PI * capture->skin.tube_radius), 1);
    return min_u32((uint32_t)(turns * level->rows) + 3, level->rows);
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
    /* Rows are cleared as the bands come to them, which brings them into the cache. The first bands
     * reach round to the last rows. */
    const uint32_t reach = rows_reached(capture, level), last_rows = level->rows - reach;
    uint32_t cleared = 0;
    memset(&strip.sums[strip.spare_node], 0, SPARE_NODES * sizeof *strip.sums);
    clear_rows(capture, &strip, last_rows, level->rows + 1);
    for (uint32_t row = 0; row < side; row++) {
        const band *band = &capture->at.bands[row];
        const uint32_t needed = min_u32(band->end_row[0] + reach, last_rows);
        clear_rows(capture, &strip, cleared, needed);
        cleared = needed;
        /* Several strips may read a band. The one that holds its first row copies it. */
        const bool copies =
            band->first_row[0] >= strip.first_row && band->first_row[0] < strip.end_row;
        if (copies || band_reaches(capture, band, &strip))
            RUN_KERNEL(job->workers, deposit_bodies, capture, job->matter, &strip,
                       bodies_in_band(job->matter, row), copies);
    }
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

static void finish_task(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    const summing *job = context;
    const slot_range nodes = {
        task * NODES_A_TASK, min_u32((task + 1) * NODES_A_TASK, job->capture->gas.levels[0].nodes)};
    RUN_KERNEL(job->workers, finish_nodes, job->capture, 0, job->sums, nodes);
}

void take_bodies(const capture *capture, const matter *matter, node_sums *scratch,
                 const workers *workers)
{
    summing job = {capture, matter, scratch, workers};
    const gas_level *finest = &capture->gas.levels[0];
    /* Every body is in a band. */
    ASSERT(capture->count.slots <
           bodies_in_band(matter, capture->count.cloud_side - 1).end + MAX_LANES);
    workers_run(workers, workers->host.threads, sum_strip, &job);
    fold_copies(capture->at.gas_rows, finest->rows, scratch);
    workers_run(workers, (finest->nodes + NODES_A_TASK - 1) / NODES_A_TASK, finish_task, &job);
    copy_looks(capture->at.gas_rows, finest->rows, capture->at.puff_looks);
}

void take_coarse_gas(const capture *capture, node_sums *scratch, const workers *workers)
{
    for (uint32_t i = 1; i < capture->gas.level_count; i++) {
        const gas_level *level = &capture->gas.levels[i], *finer = level - 1;
        const gas_strip whole = {level, scratch, 0, level->rows + 1, capture->gas.levels[0].nodes};
        const uint32_t first = capture->count.slots + finer->first_node;
        clear_rows(capture, &whole, 0, whole.end_row);
        RUN_KERNEL(workers, deposit_nodes, capture, &whole,
                   (slot_range){first, first + finer->nodes});
        fold_copies(rows_of_level(capture, level), level->rows, scratch);
        RUN_KERNEL(workers, finish_nodes, capture, i, scratch, (slot_range){0, level->nodes});
    }
}
