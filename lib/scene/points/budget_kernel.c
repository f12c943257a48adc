/* How many points each body of a block has, and which of them are which stars. */
#include "scene/points/budget.h"

#include "core/system/processor.h"
#include "scene/points/looks.h"
#include "scene/vector_math.h"

#define STAR_PREFERENCE 3.0F     /* How much likelier a light body is kept if it holds stars. */
#define FIRST_POINT_CHANCE 16.0F /* Well above 1, so that a body's only point is cut last. */
#define CUT_FADE 0.1             /* Ranks this near the cut are dimmed, so that none pops. */

typedef struct makeups {
    floats mass, locked;
    uints id, colour;
} makeups;

INLINE makeups makeups_from(const makeup *first)
{
    floats words[4];
    gather_spaced_quads(words, &first->mass, sizeof *first / 4);
    return (makeups){words[0], words[1], (uints)words[2], (uints)words[3]};
}

static uint32_t block_end(const budget *budget, uint32_t block)
{
    return min_u32((block + 1) * BLOCK_SLOTS, budget->capture->count.slots);
}

/* ---- Claims ---- */

INLINE uints claims_of(const budget *budget, makeups bodies)
{
    const floats share =
        min_floats(bodies.mass * budget->points_per_mass, splat(budget->most_points));
    const ints whole = to_ints(share);
    const floats preference = select_floats(bodies.locked > 0, splat(STAR_PREFERENCE), splat(1));
    const floats if_light = preference * (budget->outnumbered ? share : splat(FIRST_POINT_CHANCE));
    const floats if_heavy = mask_floats(share - to_floats(whole) >= 0.5F, splat(1));
    const floats chance =
        mask_floats(bodies.id != BPT_NO_ID, select_floats(whole == 0, if_light, if_heavy));
    const floats draw = shares_of(hashes(bodies.id ^ budget->key) | 0x100U);
    const floats rank = min_floats(draw / max_floats(chance, splat(0x1p-24F)), splat(1)) * RANKS;
    return (uints)whole << RANK_BITS | (uints)to_ints(rank);
}

INLINE ints ranks_of(uints claims)
{
    return (ints)(claims & ((1U << RANK_BITS) - 1));
}

INLINE ints points_of(uints claims, uint32_t cut)
{
    return (ints)(claims >> RANK_BITS) - (ranks_of(claims) < (int32_t)cut);
}

void KERNEL(claim_block)(const budget *shared, uint32_t block, rank_tally *tally)
{
    const budget budget = *shared;
    const uint32_t begin = block * BLOCK_SLOTS, count = block_end(&budget, block) - begin;
    const makeup *bodies = &budget.capture->at.makeups[begin];
    uint32_t *claims = &budget.claims[begin];
    for (uint32_t i = 0; i < count; i += LANES)
        store_uints(&claims[i], claims_of(&budget, makeups_from(&bodies[i])));

    int32_t bins[BLOCK_SLOTS];
    uints whole = {0};
    for (uint32_t i = 0; i < count; i += LANES) {
        const ints ranks = ranks_of(load_uints(&claims[i]));
        whole += load_uints(&claims[i]) >> RANK_BITS;
        /* Bodies without a spare are spread over several bins, so that none waits for the last. */
        store_ints(&bins[i], ranks + (LANE_NUMBERS & (ranks == RANKS)));
    }
    for (uint32_t i = 0; i < count; i++) tally->spares[bins[i]]++;
    tally->whole_points += sum_lanes(whole);
}

/* ---- Lists ---- */

/* What a run of BATCH_POINTS bodies is granted. */
typedef struct grants {
    uint32_t points[BATCH_POINTS], stars[BATCH_POINTS];
    uint32_t centre_shown[BATCH_POINTS], centre_lots[BATCH_POINTS];
    float centre_fades[BATCH_POINTS];
    float last_fades[BATCH_POINTS]; /* Of each body's last point. */
} grants;

typedef struct lister {
    const budget *budget;
    batch_visitor *visit;
    void *context;
    batch batch;
} lister;

/* A galaxy that the host draws keeps only these of its stars. It serves for vectors too. */
#define STAYS_IN_A_GALAXY(kind)                                                                    \
    (((kind) == BPT_KIND_WHITE_DWARF) | ((kind) == BPT_KIND_NEUTRON_STAR))

static void grant_points(const budget *budget, uint32_t begin, uint32_t count, grants *grants)
{
    const uint32_t cut = budget->cut, *claims = &budget->claims[begin];
    const float per_rank = (float)(1 / max_f64(1, CUT_FADE * cut));
    for (uint32_t i = 0; i < count; i += LANES) {
        const uints claim = load_uints(&claims[i]);
        const floats margin = to_floats((int32_t)cut - ranks_of(claim)) * per_rank;
        const floats fade = select_floats(margin > 0, min_floats(margin, splat(1)), splat(1));
        const ints points = points_of(claim, cut);
        store_uints(&grants->points[i], (uints)points);
        store_floats(&grants->last_fades[i], fade);
        store_floats(&grants->centre_fades[i], select_floats(points == 1, fade, splat(1)));
    }
}

/* Stages read memory in bursts, which the processor does not foresee. This asks for a vector of
 * items one run on; that may be past the array's end, which a prefetch allows. */
INLINE void fetch_next_run(const void *items, size_t item_bytes, uint32_t index)
{
    const uintptr_t first = (uintptr_t)items + (index + BATCH_POINTS) * item_bytes;
    UNROLLED
    for (size_t byte = 0; byte < LANES * item_bytes; byte += CACHE_LINE_BYTES)
        __builtin_prefetch((const void *)(first + byte));
}

/* Stars take their share of the points; a lone point, only if one is as bright as the Sun. */
static void grant_stars(const budget *budget, uint32_t begin, uint32_t count, grants *grants)
{
    const capture_arrays at = budget->capture->at;
    const ints gas = (int32_t)budget->capture->count.lots + (ints){0};
    const uint32_t hiding = budget->host_draws_galaxies ? MAKEUP_IN_GALAXY : 0;
    for (uint32_t i = 0; i < count; i += LANES) {
        const uint32_t *first_lots = &at.first_lot[begin + i];
        const makeups bodies = makeups_from(&at.makeups[begin + i]);
        const ints points = (ints)load_uints(&grants->points[i]);
        fetch_next_run(at.makeups, sizeof *at.makeups, begin + i);
        fetch_next_run(at.motions, sizeof *at.motions, begin + i);
        fetch_next_run(at.lots, sizeof *at.lots, *first_lots);
        fetch_next_run(at.first_lot, sizeof *at.first_lot, begin + i);
        fetch_next_run(budget->claims, sizeof *budget->claims, begin + i);
        floats brightest[4];
        gather_records(brightest, at.lots, first_lots);

        const floats share =
            min_floats(bodies.locked / max_floats(bodies.mass, splat(FLT_MIN)), splat(1));
        const ints by_share = to_ints(to_floats(points) * share + 0.5F);
        const ints stars = (load_uints(first_lots + 1) != load_uints(first_lots)) &
                           select_ints(points == 1, -(brightest[0] >= 1), by_share);
        const ints hidden =
            (stars > 0) & ((bodies.colour & hiding) != 0) & ~STAYS_IN_A_GALAXY((ints)brightest[1]);
        store_uints(&grants->stars[i], (uints)stars);
        store_uints(&grants->centre_shown[i], (uints)((points > 0) & ~hidden) & 1U);
        store_uints(&grants->centre_lots[i],
                    (uints)select_ints(stars > 0, (ints)load_uints(first_lots), gas));
    }
}

static void hand_on(lister *lister, uint32_t count, bool scattered)
{
    batch *batch = &lister->batch;
    store_uints(&batch->slots[count], (uints){0});
    store_uints(&batch->indices[count], (uints){0});
    store_uints(&batch->lots[count], (uints){0});
    store_floats(&batch->fades[count], (floats){0});
    batch->count = count;
    batch->scattered = scattered;
    if (count) lister->visit(lister->context, batch);
}

static void list_centres(lister *lister, uint32_t begin, uint32_t count, const grants *grants)
{
    batch *batch = &lister->batch;
    uint32_t listed = 0;
    for (uint32_t first = 0; first < count; first += LANES) {
        if (!any(load_uints(&grants->centre_shown[first]) == 0)) {
            store_uints(&batch->slots[listed], begin + first + (uints)LANE_NUMBERS);
            store_uints(&batch->lots[listed], load_uints(&grants->centre_lots[first]));
            store_floats(&batch->fades[listed], load_floats(&grants->centre_fades[first]));
            listed += LANES;
            continue;
        }
        for (uint32_t i = first; i < first + LANES; i++) {
            batch->slots[listed] = begin + i;
            batch->lots[listed] = grants->centre_lots[i];
            batch->fades[listed] = grants->centre_fades[i];
            listed += grants->centre_shown[i];
        }
    }
    memset(batch->indices, 0, listed * sizeof *batch->indices);
    hand_on(lister, listed, false);
}

typedef struct listed_body {
    uint32_t slot, points, stars;
    float last_fade;
} listed_body;

/* Points of one lot. From `echo_begin` on they show stars that an earlier point has shown. */
typedef struct lot_run {
    uint32_t lot;
    uint32_t begin, end, echo_begin;
    float echo_light;
} lot_run;

/* Lists a run after the `listed` points that there are. It writes whole vectors, so a short run
 * takes no branch. */
INLINE uint32_t list_run(lister *lister, uint32_t listed, listed_body body, lot_run run)
{
    batch *batch = &lister->batch;
    do {
        const ints indices = (int32_t)run.begin + LANE_NUMBERS;
        const floats echo =
            select_floats(indices < (int32_t)run.echo_begin, splat(1), splat(run.echo_light));
        store_uints(&batch->slots[listed], body.slot + (uints){0});
        store_uints(&batch->indices[listed], (uints)indices);
        store_uints(&batch->lots[listed], run.lot + (uints){0});
        store_floats(&batch->fades[listed],
                     select_floats((uints)indices == body.points - 1, echo * body.last_fade, echo));
        listed += min_u32(LANES, run.end - run.begin);
        if (listed >= BATCH_POINTS) {
            hand_on(lister, listed, true);
            listed = 0;
        }
        run.begin += LANES;
    } while (run.begin < run.end);
    return listed;
}

/* The stars' points go round the body's lots, with one for each star of a lot. Gas follows. */
INLINE uint32_t list_scattered(lister *lister, uint32_t listed, listed_body body)
{
    const capture *capture = lister->budget->capture;
    const drawn_lot *lots = capture->at.lots;
    const uint32_t first = capture->at.first_lot[body.slot];
    const uint32_t end = capture->at.first_lot[body.slot + 1];
    const bool hiding = lister->budget->host_draws_galaxies &&
                        capture->at.makeups[body.slot].colour & MAKEUP_IN_GALAXY;
    bool echoing = false;
    for (uint32_t index = 0, lot = first; index < body.stars;) {
        const uint32_t left = body.stars - index, own = min_u32(lots[lot].count, left);
        const lot_run run = {lot, max_u32(index, 1), end - first == 1 ? body.stars : index + own,
                             echoing ? 0 : index + own, ECHO_LIGHT[lots[lot].kind]};
        if (!hiding || STAYS_IN_A_GALAXY(lots[lot].kind))
            listed = list_run(lister, listed, body, run);
        index = run.end;
        echoing |= lot + 1 == end;
        lot = lot + 1 == end ? first : lot + 1;
    }
    return list_run(lister, listed, body,
                    (lot_run){capture->count.lots, max_u32(body.stars, 1), body.points, 0, 1});
}

static void list_the_rest(lister *lister, uint32_t begin, uint32_t count, const grants *grants)
{
    uint32_t listed = 0;
    for (uint32_t first = 0; first < count; first += 64) {
        /* One word of bits for many bodies, so that the loop over them seldom ends. */
        uint64_t heavy = 0;
        for (uint32_t i = 0; i < min_u32(64, count - first); i += LANES)
            heavy |= (uint64_t)lane_bits((ints)load_uints(&grants->points[first + i]) > 1) << i;
        for (; heavy; heavy &= heavy - 1) {
            const uint32_t i = first + (uint32_t)__builtin_ctzll(heavy);
            listed = list_scattered(lister, listed,
                                    (listed_body){begin + i, grants->points[i], grants->stars[i],
                                                  grants->last_fades[i]});
        }
    }
    hand_on(lister, listed, true);
}

void KERNEL(list_block)(const budget *budget, uint32_t block, batch_visitor *visit, void *context)
{
    lister lister = {.budget = budget, .visit = visit, .context = context};
    const uint32_t end = block_end(budget, block);
    for (uint32_t begin = block * BLOCK_SLOTS; begin < end; begin += BATCH_POINTS) {
        const uint32_t count = min_u32(BATCH_POINTS, end - begin);
        grants grants;
        grant_points(budget, begin, count, &grants);
        grant_stars(budget, begin, count, &grants);
        list_centres(&lister, begin, count, &grants);
        list_the_rest(&lister, begin, count, &grants);
    }
}

static void count_batch(void *count, const batch *batch)
{
    *(uint32_t *)count += batch->count;
}

uint32_t KERNEL(count_block)(const budget *budget, uint32_t block)
{
    if (budget->host_draws_galaxies) {
        uint32_t count = 0;
        KERNEL(list_block)(budget, block, count_batch, &count);
        return count;
    }
    uints counts = {0};
    const uint32_t end = block_end(budget, block);
    for (uint32_t slot = block * BLOCK_SLOTS; slot < end; slot += LANES)
        counts += (uints)points_of(load_uints(&budget->claims[slot]), budget->cut);
    return sum_lanes(counts);
}
