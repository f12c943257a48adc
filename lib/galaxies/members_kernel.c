/* The rule of membership, from a well's side and from a body's. Both measure by one function, so
 * they agree to the bit. */
#include "core/math/skin_vector.h"
#include "galaxies/members.h"

/* Limits that keep a heap of wells in one spot from costing the square of their number. */
enum { MOST_RIVALS = 64, MOST_WELLS_SEEN = 4096 };
/* The members with stars wait in a list of this length while their counts are fetched. */
enum { STARRY_LIST = 128 };

static const float REACH_SQUARED = GALAXY_REACH_CELLS * GALAXY_REACH_CELLS;

typedef struct claimant {
    place at;
    float axis; /* Its distance from the axis. */
    uint32_t member;
} claimant;

typedef struct places {
    uints ring, tube;
    floats axis;
} places;

/* From a well to many places. The ring's part is in radians. */
typedef struct ways {
    floats round, up, squared;
} ways;

INLINE claimant claimant_in(const matter *matter, skin_floats shape, uint32_t slot)
{
    const place at = well_place(matter, slot);
    return (claimant){at, axis_distances(shape, at.tube + (uints){0})[0],
                      well_member(matter, slot)};
}

INLINE places places_at(skin_floats shape, const uint32_t *ring, const uint32_t *tube)
{
    return (places){load_uints(ring), load_uints(tube), axis_distances(shape, load_uints(tube))};
}

INLINE ways ways_from(claimant well, skin_floats shape, places to)
{
    const floats round = to_floats((ints)(to.ring - well.at.ring)) * RADIANS_PER_STEP;
    const floats up =
        to_floats((ints)(to.tube - well.at.tube)) * (RADIANS_PER_STEP * shape.tube_radius);
    return (ways){round, up, (round * well.axis) * (round * to.axis) + up * up};
}

/* The nearer well wins, and of equals the elder. */
INLINE ints wins(floats squared, uint32_t member, floats other_squared, uints other_member)
{
    return (squared < other_squared) | ((squared == other_squared) & (member < other_member));
}

static bool is_awake(const matter *matter, uint32_t slot)
{
    return well_member(matter, slot) != VACANT && well_record_in(matter, slot)->awake;
}

/* ---- From the bodies' side ---- */

typedef struct finding {
    const matter *matter;
    skin_floats shape;
    uint32_t vectors, wells_seen;
    uint32_t *found;
    places places[MOST_PLACES_FOUND / LANES];
    floats nearest[MOST_PLACES_FOUND / LANES];
} finding;

static void let_wells_claim(void *context, slot_range slots)
{
    finding *job = context;
    for (uint32_t slot = slots.begin; slot < slots.end; slot++) {
        if (job->wells_seen++ >= MOST_WELLS_SEEN) return;
        if (!is_awake(job->matter, slot)) continue;
        const claimant well = claimant_in(job->matter, job->shape, slot);
        for (size_t v = 0; v < job->vectors; v++) {
            const floats squared = ways_from(well, job->shape, job->places[v]).squared;
            const uints holder = load_uints(job->found + v * LANES);
            const ints won = wins(squared, well.member, job->nearest[v], holder);
            job->nearest[v] = select_floats(won, squared, job->nearest[v]);
            store_uints(job->found + v * LANES,
                        (uints)select_ints(won, (ints)(well.member + (uints){0}), (ints)holder));
        }
    }
}

void KERNEL(find_galaxies)(const matter *matter, place_list list, place middle, double extent,
                           uint32_t *found)
{
    ASSERT(list.count <= MOST_PLACES_FOUND);
    finding job;
    job.matter = matter;
    job.shape = skin_floats_of(&matter->settings.skin);
    job.vectors = (list.count + LANES - 1) / LANES;
    job.wells_seen = 0;
    job.found = found;
    for (size_t v = 0; v < job.vectors; v++) {
        job.places[v] = places_at(job.shape, list.ring + v * LANES, list.tube + v * LANES);
        job.nearest[v] = splat(REACH_SQUARED);
        store_uints(found + v * LANES, NO_GALAXY + (uints){0});
    }
    wells_visit_near(matter, middle, extent + GALAXY_REACH_CELLS, let_wells_claim, &job);
}

/* ---- From the well's side ---- */

typedef struct sums {
    lane_sum gas, star_cells;
    lane_sum weight, round, up, p_ring, p_tube, spin;
} sums;

typedef struct surveying {
    sums sums;
    uints bodies;
    const matter *matter;
    const stars *stars;
    star_visitor newborn;
    skin_floats shape;
    claimant well;
    float radius_squared, most_gas;
    member_survey found;

    uint32_t wells_seen, rival_count;
    claimant rivals[MOST_RIVALS];

    uint32_t starry_count;
    uint32_t starry[STARRY_LIST];
    bool inner[STARRY_LIST];
} surveying;

static bool is_crowded(const surveying *job)
{
    return job->rival_count == MOST_RIVALS || job->wells_seen >= MOST_WELLS_SEEN;
}

static void list_rivals(void *context, slot_range slots)
{
    surveying *job = context;
    for (uint32_t slot = slots.begin; slot < slots.end && !is_crowded(job); slot++) {
        job->wells_seen++;
        if (well_member(job->matter, slot) == job->well.member || !is_awake(job->matter, slot))
            continue;
        /* A body within reach of both is within reach of each along the tube. */
        const double up = angle_between(job->well.at.tube, well_place(job->matter, slot).tube);
        if (__builtin_fabs(up) * TWO_PI * job->shape.tube_radius < 2.001 * GALAXY_REACH_CELLS)
            job->rivals[job->rival_count++] = claimant_in(job->matter, job->shape, slot);
    }
}

static void count_stars(surveying *job)
{
    const stars *stars = job->stars;
    for (uint32_t i = 0; i < job->starry_count; i++) {
        const uint32_t member = job->starry[i];
        job->found.census.shining += stars_shining_in(stars, member);
        job->found.inner_stars += stars_shining_in(stars, member) * job->inner[i];
        if (job->newborn.visit_newborn && stars_has_new_lots(stars, member))
            job->newborn.visit_newborn(job->newborn.context, member);
    }
    job->starry_count = 0;
}

INLINE void add_steering(sums *sums, int part, const particle_view *bodies, uint32_t first,
                         ways way, ints within)
{
    const floats fading =
        max_floats(1 - way.squared * (1 / (STEERING_REACH_CELLS * STEERING_REACH_CELLS)), splat(0));
    const floats weight = mask_floats(within, load_floats(bodies->mass + first)) * fading * fading;
    const floats p_ring = weight * mask_floats(within, load_floats(bodies->p_ring + first));
    const floats p_tube = weight * mask_floats(within, load_floats(bodies->p_tube + first));
    sums->weight.part[part] += weight;
    sums->round.part[part] += weight * way.round;
    sums->up.part[part] += weight * way.up;
    sums->p_ring.part[part] += p_ring;
    sums->p_tube.part[part] += p_tube;
    sums->spin.part[part] += way.round * p_tube - way.up * p_ring;
}

INLINE void add_members(surveying *job, int part, const particle_view *bodies, uint32_t first,
                        floats squared, ints members)
{
    const floats gas = mask_floats(members, load_floats(bodies->gas + first));
    const floats star_cells = mask_floats(members, load_floats(bodies->mass + first)) - gas;
    job->bodies -= (uints)members;
    job->sums.gas.part[part] += gas;
    job->sums.star_cells.part[part] += star_cells;

    FOR_EACH_LANE (lane, gas > job->most_gas) {
        if (gas[lane] <= job->most_gas) continue;
        job->most_gas = gas[lane];
        job->found.richest = first + lane;
    }
    const uint32_t inner = lane_bits(squared <= job->radius_squared);
    uint32_t count = job->starry_count;
    FOR_EACH_LANE (lane, star_cells > 0) {
        prefetch_item(job->stars->in_body, bodies->member[first + lane]);
        job->starry[count] = bodies->member[first + lane];
        job->inner[count++] = inner >> lane & 1;
    }
    job->starry_count = count;
}

/* A run is swept from its own beginning, since it only reads. */
static void survey_run(void *context, slot_range slots)
{
    surveying *job = context;
    const particle_view bodies = bodies_view(job->matter);
    const skin_floats shape = job->shape;
    const claimant well = job->well;
    for (uint32_t group = slots.begin; group < slots.end; group += MAX_LANES) {
        if (job->starry_count > STARRY_LIST - MAX_LANES) count_stars(job);
        UNROLLED
        for (int part = 0; part < SUM_PARTS; part++) {
            const uint32_t first = group + part * LANES;
            const places here = places_at(shape, bodies.ring + first, bodies.tube + first);
            ways way = ways_from(well, shape, here);
            const ints within = lanes_before(first, slots.end) & (way.squared <= REACH_SQUARED) &
                                (load_uints(bodies.member + first) != VACANT);
            if (!any(within)) continue;

            ints members = within;
            for (uint32_t i = 0; i < job->rival_count; i++)
                members &=
                    wins(way.squared, well.member, ways_from(job->rivals[i], shape, here).squared,
                         job->rivals[i].member + (uints){0});
            way.round *= well.axis;
            add_steering(&job->sums, part, &bodies, first, way, within);
            add_members(job, part, &bodies, first, way.squared, members);
        }
    }
}

static void total_up(surveying *job)
{
    member_survey *found = &job->found;
    const sums *sums = &job->sums;
    found->census.bodies = sum_lanes(job->bodies);
    found->census.gas_cells = lane_sum_total(sums->gas);
    found->census.star_cells = lane_sum_total(sums->star_cells);
    found->weight = lane_sum_total(sums->weight);
    if (found->weight == 0) return;
    found->offset_ring = lane_sum_total(sums->round) / found->weight;
    found->offset_tube = lane_sum_total(sums->up) / found->weight;
    found->p_ring = lane_sum_total(sums->p_ring) / found->weight;
    found->p_tube = lane_sum_total(sums->p_tube) / found->weight;
    found->spin = lane_sum_total(sums->spin) / found->weight -
                  (found->offset_ring * found->p_tube - found->offset_tube * found->p_ring);
}

member_survey KERNEL(survey_members)(const matter *matter, const stars *stars, uint32_t well_slot,
                                     float radius, star_visitor newborn)
{
    /* The lists are long, and need no clearing. */
    surveying job;
    memset(&job, 0, offsetof(surveying, rivals));
    job.starry_count = 0;
    job.matter = matter;
    job.stars = stars;
    job.newborn = newborn;
    job.shape = skin_floats_of(&matter->settings.skin);
    job.well = claimant_in(matter, job.shape, well_slot);
    job.radius_squared = radius * radius;
    job.found.richest = VACANT;

    wells_visit_near(matter, job.well.at, 2 * GALAXY_REACH_CELLS, list_rivals, &job);
    if (is_crowded(&job)) return job.found;
    bodies_visit_near(matter, job.well.at, GALAXY_REACH_CELLS, survey_run, &job);
    count_stars(&job);
    total_up(&job);
    return job.found;
}
