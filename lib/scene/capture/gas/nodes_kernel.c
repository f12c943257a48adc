/* Copying the bodies, depositing gas on a level of the gas grid, and turning the sums into nodes.
 */
#include "scene/capture/gas/grid_vector.h"
#include "scene/capture/gas/nodes.h"

/* A puff's side over the grid's spacing, in a filament and in a void. Between the two it falls as
 * the density to the power 3/2, from the void's at VOID_DENSITY times the mean. */
#define MIN_SIDE 0.75F
#define MAX_SIDE 3.6F
#define VOID_DENSITY 0.3F
/* At the mean density it is this at least, so that evenly spaced bodies make an even glow. */
#define EVEN_SIDE 1.2F
/* Light follows the density in filaments. Voids keep this share of that, and knots, from this many
 * times the mean, brighten only as its fourth root. */
#define VOID_GAIN 0.15F
#define KNOT_DENSITY 2.0F
/* Less gas than this has no centre that a float could hold. */
#define MIN_NODE_GAS 1e-30F

typedef float channels __attribute__((vector_size(sizeof(node_sums))));

enum { DEPOSIT_BATCH = 128, DEPOSIT_STRANDS = 4 };

/* Bodies that are ready to be added, each to two pairs of nodes. */
typedef struct deposits {
    channels amounts[DEPOSIT_BATCH];
    float ring[DEPOSIT_BATCH], tube[DEPOSIT_BATCH];
    uint32_t nodes[2][DEPOSIT_BATCH];
    float weights[4][DEPOSIT_BATCH];
} deposits;

INLINE void prepare_amounts(const floats motion[4], floats gas, uints colours, uint32_t i,
                            deposits *restrict batch)
{
    const floats ring = shares_of((uints)motion[0]), tube = shares_of((uints)motion[1]);
    float *amounts = (float *)&batch->amounts[i];
    store_records(amounts, SUM_CHANNELS, (floats[]){gas, gas * ring, gas * tube, gas * motion[2]});
    store_records(amounts + 4, SUM_CHANNELS,
                  (floats[]){gas * motion[3], gas * lineage_channels(colours, 0),
                             gas * lineage_channels(colours, 1),
                             gas * lineage_channels(colours, 2)});
    store_floats(&batch->ring[i], ring);
    store_floats(&batch->tube[i], tube);
}

INLINE void find_nodes(const gas_row *rows, const gas_strip *strip, uint32_t i,
                       deposits *restrict batch)
{
    const grid_spots spots = grid_spots_at(rows, strip->level->rows, load_floats(&batch->ring[i]),
                                           load_floats(&batch->tube[i]));
    UNROLLED
    for (int k = 0; k < 2; k++) {
        const ints row = spots.row + k;
        const ints ours = (row >= (int32_t)strip->first_row) & (row < (int32_t)strip->end_row);
        const floats share = k ? spots.down : 1.0F - spots.down;
        store_uints(
            &batch->nodes[k][i],
            (uints)select_ints(ours, (ints)spots.node[k], (int32_t)strip->spare_node + (ints){0}));
        store_floats(&batch->weights[2 * k][i], share * (1.0F - spots.across[k]));
        store_floats(&batch->weights[2 * k + 1][i], share * spots.across[k]);
    }
}

INLINE void deposit(channels *sums, const deposits *batch, uint32_t i)
{
    const channels amounts = batch->amounts[i];
    channels *upper = &sums[batch->nodes[0][i]], *lower = &sums[batch->nodes[1][i]];
    upper[0] += amounts * batch->weights[0][i];
    upper[1] += amounts * batch->weights[1][i];
    lower[0] += amounts * batch->weights[2][i];
    lower[1] += amounts * batch->weights[3][i];
}

static void deposit_batch(const capture *capture, const gas_strip *shared, uint32_t count,
                          deposits *restrict batch)
{
    const gas_strip strip = *shared;
    const gas_row *rows = &capture->at.gas_rows[strip.level->first_row];
    channels *sums = (channels *)strip.sums;
    for (uint32_t i = 0; i < count; i += LANES) find_nodes(rows, &strip, i, batch);
    /* Neighbours share nodes, and each would wait for the last one's sums. */
    const uint32_t strand = count / DEPOSIT_STRANDS;
    for (uint32_t i = 0; i < strand; i++) {
        UNROLLED
        for (uint32_t k = 0; k < DEPOSIT_STRANDS; k++) deposit(sums, batch, k * strand + i);
    }
    for (uint32_t i = DEPOSIT_STRANDS * strand; i < count; i++) deposit(sums, batch, i);
}

/* The records lie in the order of their members, so the next batch's are fetched meanwhile. */
static void read_colours(const matter *matter, uint32_t first, uint32_t count,
                         uint32_t *restrict colours)
{
    const particle_counts all = bodies_count(matter);
    const body_record *records = bodies_records(matter);
    const uint32_t *members = bodies_view(matter).member + first;
    const uint32_t *coming = members + min_u32(DEPOSIT_BATCH, all.slots - first - count);
    for (uint32_t i = 0; i < count; i += LANES) {
        UNROLLED
        for (uint32_t k = i; k < i + LANES; k++) {
            prefetch_item(records, coming[k]);
            colours[k] = records[min_u32(members[k], all.members - 1)].colour;
        }
    }
}

INLINE void prefetch_columns(const particle_view *at, uint32_t slot)
{
    prefetch_item(at->ring, slot);
    prefetch_item(at->tube, slot);
    prefetch_item(at->p_ring, slot);
    prefetch_item(at->p_tube, slot);
    prefetch_item(at->gas, slot);
    prefetch_item(at->mass, slot);
    prefetch_item(at->member, slot + DEPOSIT_BATCH);
}

INLINE void prefetch_copies(const capture_arrays *to, uint32_t slot)
{
    prefetch_items(to->motions, slot, LANES);
    prefetch_item(to->gas, slot);
    prefetch_item(to->colours, slot);
    prefetch_item(to->ids, slot);
    prefetch_item(to->masses, slot);
}

/* The velocities lack their closing half kick, which would move a glide by a few thousandths of a
 * cell. */
void KERNEL(deposit_bodies)(const capture *capture, const matter *matter, const gas_strip *strip,
                            slot_range run, bool copies)
{
    const particle_view at = bodies_view(matter);
    const capture_arrays to = capture->at;
    const uint32_t first_id = capture->first_body;
    const float per_momentum = (float)(1 / (matter->totals.scale * matter->totals.scale));
    ASSERT(run.begin % MAX_LANES == 0);
    for (uint32_t first = run.begin; first < run.end; first += DEPOSIT_BATCH) {
        const uint32_t count = min_u32(DEPOSIT_BATCH, run.end - first);
        uint32_t colours[DEPOSIT_BATCH];
        deposits batch;
        read_colours(matter, first, count, colours);
        for (uint32_t i = 0, slot = first; i < count; i += LANES, slot += LANES) {
            prefetch_columns(&at, slot + DEPOSIT_BATCH);
            if (copies) prefetch_copies(&to, slot + DEPOSIT_BATCH);
            const uints member = load_uints(at.member + slot), living = (uints)(member != VACANT);
            const floats motion[4] = {(floats)load_uints(at.ring + slot),
                                      (floats)load_uints(at.tube + slot),
                                      load_floats(at.p_ring + slot) * per_momentum,
                                      load_floats(at.p_tube + slot) * per_momentum};
            const floats gas = load_floats(at.gas + slot);
            const uints colour = load_uints(&colours[i]) & living;
            prepare_amounts(motion, gas, colour, i, &batch);
            if (!copies) continue;
            store_records(&to.motions[slot], sizeof *to.motions / 4, motion);
            store_floats(&to.gas[slot], gas);
            store_uints(&to.colours[slot], colour);
            store_uints(&to.ids[slot], (first_id + member) | ~living);
            store_floats(&to.masses[slot], load_floats(at.mass + slot));
        }
        deposit_batch(capture, strip, count, &batch);
    }
}

void KERNEL(deposit_nodes)(const capture *capture, const gas_strip *strip, slot_range run)
{
    const capture_arrays at = capture->at;
    for (uint32_t first = run.begin; first < run.end; first += DEPOSIT_BATCH) {
        const uint32_t count = min_u32(DEPOSIT_BATCH, run.end - first);
        deposits batch;
        for (uint32_t i = 0; i < count; i += LANES) {
            floats motion[4];
            prefetch_items(at.motions, first + i + DEPOSIT_BATCH, LANES);
            load_records(motion, &at.motions[first + i]);
            prepare_amounts(motion, load_floats(&at.gas[first + i]),
                            load_uints(&at.colours[first + i]), i, &batch);
        }
        deposit_batch(capture, strip, count, &batch);
    }
}

/* Writes the looks of a vector of nodes, and returns their gains. */
INLINE floats look_at_density(puff_look *looks, floats density, float spacing)
{
    const floats thinness = VOID_DENSITY / max_floats(density, splat(VOID_DENSITY));
    const floats side =
        max_floats(MAX_SIDE * thinness, splat(EVEN_SIDE / __builtin_sqrtf(VOID_DENSITY))) *
        sqrt_floats(thinness);
    const floats root = sqrt_floats(1.0F + density / KNOT_DENSITY);
    const floats gain = (1.0F - (1 - VOID_GAIN) * thinness) / (root * sqrt_floats(root));
    store_pairs(&looks->side, spacing * within(side, MIN_SIDE, MAX_SIDE), gain);
    return gain;
}

void KERNEL(finish_nodes)(const capture *capture, uint32_t index, const node_sums *sums,
                          slot_range nodes)
{
    const capture_arrays to = capture->at;
    const gas_level level = capture->gas.levels[index];
    const uint32_t first = capture->count.slots + level.first_node;
    const float per_gas =
        (float)(1 / (level.spacing * level.spacing * capture_mean_density(capture)));
    for (uint32_t node = nodes.begin; node < nodes.end; node += LANES) {
        floats sum[SUM_CHANNELS];
        gather_spaced_quads(sum, sums[node].of, SUM_CHANNELS);
        gather_spaced_quads(sum + 4, sums[node].of + 4, SUM_CHANNELS);
        const ints filled = sum[SUM_GAS] > MIN_NODE_GAS;
        const floats gas = mask_floats(filled, sum[SUM_GAS]);
        const floats mean = mask_floats(filled, 1.0F / max_floats(gas, splat(MIN_NODE_GAS)));
        store_records(&to.motions[first + node], sizeof(motion) / 4,
                      (floats[]){(floats)angles_of(sum[SUM_RING] * mean),
                                 (floats)angles_of(sum[SUM_TUBE] * mean), sum[SUM_V_RING] * mean,
                                 sum[SUM_V_TUBE] * mean});
        uints colour = {0};
        UNROLLED
        for (int c = 0; c < 3; c++)
            colour |= (uints)to_ints(sum[SUM_RED + c] * mean * (float)COLOUR_FULL + 0.5F)
                      << (COLOUR_BITS * c);
        const floats gain =
            index ? splat(1)
                  : look_at_density(&to.puff_looks[node], gas * per_gas, (float)level.spacing);
        store_floats(&to.gas[first + node], gas * gain);
        store_uints(&to.colours[first + node], colour);
    }
}
