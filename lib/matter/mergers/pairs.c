/* The search for pairs across the edges of bands, among the few bodies that lie near them. */
#include "matter/mergers/pairs.h"

typedef struct seeker {
    uint32_t slot;
    float axis;
    uint32_t first_ring, last_ring; /* The last is the lesser where the arc crosses the seam. */
} seeker;

/* Some bodies of one band, in the order of the sort: those listed, or else a run of slots. */
typedef struct candidates {
    const uint32_t *list;
    slot_range items;
    const float *axis;
} candidates;

static seeker seeker_in(const pair_search *search, uint32_t slot, float axis)
{
    const float nearest =
        axis - search->radius > search->throat ? axis - search->radius : search->throat;
    const uint32_t reach =
        (uint32_t)min_f64(REACH_MARGIN * search->radius_steps / nearest, MOST_REACH);
    const uint32_t ring = search->bodies->at.ring[slot];
    return (seeker){slot, axis, ring - reach, ring + reach};
}

/* The first partner, from the first item up to a ring angle. */
static uint32_t partner_among(const pair_search *search, const seeker *one, candidates some,
                              uint32_t last_ring)
{
    const uint32_t end = min_u32(some.items.end, some.items.begin + MOST_CANDIDATES);
    for (uint32_t item = some.items.begin; item < end; item++) {
        const uint32_t slot = some.list ? some.list[item] : item;
        if (some.axis[slot] < 0) continue;
        if (search->bodies->at.ring[slot] > (last_ring | search->in_bucket)) break;
        if (can_merge(search, (slot_pair){one->slot, slot}, one->axis, some.axis[slot]))
            return slot;
    }
    return VACANT;
}

/* Drops the listed bodies whose buckets come before that of a ring angle. */
static candidates from_ring(const pair_search *search, candidates some, uint32_t ring)
{
    const uint32_t *rings = search->bodies->at.ring, bucket = ring & ~search->in_bucket;
    for (uint32_t count = some.items.end - some.items.begin; count > 1; count -= count / 2)
        some.items.begin +=
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a band's lows are listed. */
            rings[some.list[some.items.begin + count / 2 - 1]] < bucket ? count / 2 : 0;
    return some;
}

static uint32_t partner_in_band(const pair_search *search, const seeker *one, uint32_t band)
{
    const band_lists lists = band_lists_of(search->bodies, band);
    const uint32_t first = particles_band(search->bodies, search->grid, band).begin;
    const candidates all = {
        lists.low, {first, first + search->bodies->traffic[band].lows}, lists.axis};
    const candidates onward = from_ring(search, all, one->first_ring);
    if (one->first_ring <= one->last_ring)
        return partner_among(search, one, onward, one->last_ring);
    const uint32_t partner = partner_among(search, one, onward, UINT32_MAX);
    return partner != VACANT ? partner : partner_among(search, one, all, one->last_ring);
}

/* Looks past the seam, and then in the bands above. */
static uint32_t partner_beyond(const pair_search *search, uint32_t band, const seeker *one)
{
    const cloud_grid *grid = search->grid;
    const particles *bodies = search->bodies;
    const candidates behind = {NULL,
                               {particles_band(bodies, grid, band).begin, one->slot},
                               band_lists_of(bodies, band).axis};
    uint32_t partner = one->last_ring < bodies->at.ring[one->slot]
                           ? partner_among(search, one, behind, one->last_ring)
                           : VACANT;
    for (uint32_t step = 1; step < grid->side && partner == VACANT; step++) {
        const uint32_t above = (band + step) & (grid->side - 1);
        if (grid->band_edge[above] - bodies->at.tube[one->slot] > search->tube_reach) break;
        partner = partner_in_band(search, one, above);
    }
    return partner;
}

void find_edge_pairs(const pair_search *search, uint32_t band)
{
    const band_lists lists = band_lists_of(search->bodies, band);
    const uint32_t first = particles_band(search->bodies, search->grid, band).begin;
    band_traffic *traffic = &search->bodies->traffic[band];
    slot_pair *pairs = search->bodies->pairs + first + traffic->inner_pairs;
    uint32_t count = 0;
    for (uint32_t i = first; i < first + traffic->highs; i++) {
        const seeker one = seeker_in(search, lists.high[i], lists.axis[lists.high[i]]);
        pairs[count] = (slot_pair){one.slot, partner_beyond(search, band, &one)};
        count += pairs[count].other != VACANT;
    }
    traffic->edge_pairs = count;
}
