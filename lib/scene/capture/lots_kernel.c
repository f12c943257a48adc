/* Giving sorted lots their weights, ranks and covers, and summing those by cloud. */
#include "scene/capture/lots.h"
#include "scene/looks.h"
#include "scene/vector_math.h"

/* So that every body within a galaxy's reach has some cover. */
#define ROUND_UP 0.999F

enum { RUN_LOTS = 256 };

/* Finishes `count` lots, up to a vector of them, and writes what each adds to its cloud. */
INLINE void weigh_vector(const capture_arrays *at, const float *covers, uint32_t key,
                         uint32_t first, uint32_t count, quad sums[LANES])
{
    /* Lanes past the last repeat it, since the next lot may be another task's. */
    const uints lanes = (uints)select_ints(LANE_NUMBERS < (int32_t)count, LANE_NUMBERS,
                                           (int32_t)count - 1 + (ints){0});
    float *words = &at->lots[first].weight;
    uint32_t places[LANES];
    floats claim[4], source[4];
    store_uints(places, lanes * (uint32_t)(sizeof *at->lots / 4));
    gather_quads(claim, words, places);
    gather_quads(source, words + 4, places);

    const uints kind = (uints)claim[3] & UINT8_MAX;
    const ints stays = (kind == BPT_KIND_WHITE_DWARF) | (kind == BPT_KIND_NEUTRON_STAR);
    const floats cover = mask_floats(~stays, gather_floats(covers, (uints)source[0]));
    const uints bytes = ((uints)claim[3] & ~(UINT8_MAX * 0x100U)) |
                        (uints)to_ints(cover * (float)UINT8_MAX + ROUND_UP) << 8;
    const floats weight = gather_floats(KIND_WEIGHTS, kind) * claim[2];
    const floats rank = 1.0F - shares_of(hashes((uints)source[1] ^ key));
    scatter_quads(words, places, (floats[]){weight, rank, claim[2], (floats)bytes});

    const floats onsets = rank / weight;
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

void KERNEL(weigh_lots)(const capture *capture, const float *covers, uint32_t band)
{
    const capture_arrays at = capture->at;
    const uint32_t side = capture->count.cloud_side, key = capture_key(capture, RANDOM_KEEP);
    const slot_range lots = capture_lots_in(capture, band * side, (band + 1) * side);
    quad weighed[RUN_LOTS];
    slot_range run = {lots.begin, lots.begin};
    for (uint32_t cloud = band * side; cloud < (band + 1) * side; cloud++) {
        quad sum = {0};
        for (uint32_t lot = at.first_lot[cloud]; lot < at.first_lot[cloud + 1]; lot++) {
            if (lot == run.end) {
                run = (slot_range){lot, min_u32(lot + RUN_LOTS, lots.end)};
                for (uint32_t i = lot; i < run.end; i += LANES)
                    weigh_vector(&at, covers, key, i, min_u32(LANES, run.end - i),
                                 &weighed[i - lot]);
            }
            sum += weighed[lot - run.begin];
        }
        store_quad(&at.cloud_weights[cloud].first, sum);
    }
}
