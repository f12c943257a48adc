/* Finding the lots' clouds, giving sorted lots their covers and onsets, and summing by cloud. */
#include "scene/capture/lots.h"
#include "scene/capture/lots_vector.h"

/* So that every body within a galaxy's reach has some cover. */
#define ROUND_UP 0.999F

enum { RUN_LOTS = 256 };

/* The clouds' beginnings and ends rise in turn, so a vector of them is searched with no branch. */
void KERNEL(find_clouds)(const capture *capture, const uint32_t *vector_clouds, lot_spot *spots,
                         uint32_t count)
{
    const slot_range *clouds = capture->at.cloud_slots;
    for (lot_spot *spot = spots; spot < spots + count; spot++) {
        if (spot->slot == VACANT) continue;
        uint32_t cloud = vector_clouds[spot->slot / MAX_LANES], later;
        while (!(later = lane_bits((ints)load_uints(&clouds[cloud].begin) > (int32_t)spot->slot)))
            cloud += LANES / 2;
        spot->cloud = cloud + (uint32_t)__builtin_ctz(later) / 2;
        ASSERT(spot->slot >= clouds[spot->cloud].begin && spot->slot < clouds[spot->cloud].end);
    }
}

/* Finishes `count` lots, up to a vector of them, and writes what each adds to its cloud. */
INLINE void weigh_vector(const capture_arrays *at, const float *covers, uint32_t key,
                         uint32_t first, uint32_t count, quad sums[LANES])
{
    drawn_lot *lots = &at->lots[first];
    /* Lanes past the last repeat it, since the next lot may be another task's. */
    uint32_t places[LANES];
    store_ints((int32_t *)places, select_ints(LANE_NUMBERS < (int32_t)count, LANE_NUMBERS,
                                              (int32_t)count - 1 + (ints){0}) *
                                      (int32_t)(sizeof *lots / 4));
    floats claim[4];
    gather_quads(claim, &lots->weight, places);
    floats in_galaxy = {0};
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++)
        in_galaxy[lane] = covers[lots[min_u32(lane, count - 1)].slot];

    const uints kind = (uints)claim[2] & UINT8_MAX;
    const ints stays = (kind == BPT_KIND_WHITE_DWARF) | (kind == BPT_KIND_NEUTRON_STAR);
    const uints cover =
        (uints)to_ints(mask_floats(~stays, in_galaxy) * (float)UINT8_MAX + ROUND_UP);
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++)
        lots[min_u32(lane, count - 1)].cover = (uint8_t)cover[lane];

    const uints bytes = (uints)claim[2] | cover << 8;
    const floats weight = claim[0], onsets = ranks_of((uints)claim[3], key) / weight;
    if (count == LANES)
        store_floats(&at->lot_onsets[first], onsets);
    else
        memcpy(&at->lot_onsets[first], &onsets, count * sizeof(float));
    const floats begun = weight * texel_channels(bytes, 2),
                 ended = weight * texel_channels(bytes, 3);
    store_records(sums, 4,
                  (floats[]){begun, ended, begun * texel_channels(bytes, 1),
                             ended * texel_channels(bytes, 1)});
}

/* Finishes up to RUN_LOTS lots. */
static void weigh_run(const capture *capture, const float *covers, slot_range run, quad *weighed)
{
    const capture_arrays at = capture->at;
    const uint32_t key = capture_key(capture, RANDOM_KEEP);
    uint32_t lot = run.begin;
    for (; lot + LANES <= run.end; lot += LANES, weighed += LANES) {
        prefetch_items(at.lots, lot + RUN_LOTS, LANES);
        weigh_vector(&at, covers, key, lot, LANES, weighed);
    }
    if (lot < run.end) weigh_vector(&at, covers, key, lot, run.end - lot, weighed);
}

void KERNEL(weigh_lots)(const capture *capture, const float *covers, uint32_t band)
{
    const uint32_t side = capture->count.cloud_side;
    const uint32_t *first_lot = &capture->at.first_lot[band * side];
    lot_weights *sums = &capture->at.cloud_weights[band * side];
    memset(sums, 0, side * sizeof *sums);
    for (uint32_t first = first_lot[0], cloud = 0; first < first_lot[side]; first += RUN_LOTS) {
        const uint32_t end = min_u32(first + RUN_LOTS, first_lot[side]);
        quad weighed[RUN_LOTS];
        weigh_run(capture, covers, (slot_range){first, end}, weighed);
        for (uint32_t lot = first; lot < end;) {
            while (first_lot[cloud + 1] <= lot) cloud++;
            quad sum = load_quad(&sums[cloud].first);
            for (const uint32_t last = min_u32(first_lot[cloud + 1], end); lot < last; lot++)
                sum += weighed[lot - first];
            store_quad(&sums[cloud].first, sum);
        }
    }
}
