/* The survey of one galaxy. Most bodies of the clouds round a well are out of its reach, so those
 * in the box round it are first packed together, and only they are measured. */
#include "core/math/pack_vector.h"
#include "galaxies/claim_vector.h"
#include "galaxies/survey.h"

/* A well with this many round it cannot be told from them. */
enum { MOST_RIVALS = 64 };
/* Bodies are measured once this many are packed. One word marks those of a part that have stars. */
enum { BATCH = 192, BATCH_ROOM = BATCH + 2 * MAX_LANES, PART = 64 };

typedef struct sums {
    lane_sum gas, star_cells;
    lane_sum weight, round, up, p_ring, p_tube, spin;
    uints bodies;
    floats most_gas; /* By lane, with the eldest member that has it. */
    uints richest;
} sums;

typedef struct packed_bodies {
    uint32_t ring[BATCH_ROOM], tube[BATCH_ROOM], member[BATCH_ROOM];
    float mass[BATCH_ROOM], gas[BATCH_ROOM], p_ring[BATCH_ROOM], p_tube[BATCH_ROOM];
} packed_bodies;

/* Angles from `first` on, round the wrap. */
typedef struct arc {
    uint32_t first, span;
} arc;

typedef struct surveying {
    sums sums;
    const matter *matter;
    const stars *stars;
    star_visitor newborn;
    skin_floats shape;
    claimant well;
    arc round, up;
    float radius_squared;
    member_survey found;
    uint32_t wells_seen, rival_count, packed_count;

    /* These need no clearing. */
    claimant rivals[MOST_RIVALS];
    packed_bodies packed;
} surveying;

static bool is_crowded(const surveying *job)
{
    return job->rival_count == MOST_RIVALS || job->wells_seen >= MOST_WELLS_SEEN;
}

/* Whether any place is within reach of both. Rings shorten by at most a cell for each cell along
 * the tube, which gives the least that the two can be apart. */
static bool may_share_bodies(const surveying *job, place other)
{
    const float apart = 2.001F * GALAXY_REACH_CELLS;
    const float least_axis = job->well.axis > apart ? job->well.axis - apart : 0;
    const float round = (float)(int32_t)(other.ring - job->well.at.ring) * least_axis;
    const float up = (float)(int32_t)(other.tube - job->well.at.tube) * job->shape.tube_radius;
    return (round * round + up * up) * (RADIANS_PER_STEP * RADIANS_PER_STEP) < apart * apart;
}

static void list_rivals(void *context, slot_range slots)
{
    surveying *job = context;
    for (uint32_t slot = slots.begin; slot < slots.end && !is_crowded(job); slot++) {
        job->wells_seen++;
        if (may_share_bodies(job, well_place(job->matter, slot)) &&
            well_member(job->matter, slot) != job->well.member && is_awake(job->matter, slot))
            job->rivals[job->rival_count++] = claimant_in(job->matter, job->shape, slot);
    }
}

/* The arc of a circle of at least `radius` that holds all within reach of `middle`. */
static arc arc_round(uint32_t middle, float radius)
{
    if (radius < GALAXY_REACH_CELLS / 2) return (arc){0, UINT32_MAX};
    const uint32_t half = (uint32_t)(1.001F * GALAXY_REACH_CELLS / (radius * RADIANS_PER_STEP));
    return (arc){middle - half, 2 * half};
}

INLINE void add_steering(sums *sums, int part, const packed_bodies *bodies, uint32_t first,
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

/* Returns a bit for each lane that is a member with stars. */
INLINE uint32_t add_members(sums *sums, int part, const packed_bodies *bodies, uint32_t first,
                            ints members)
{
    const floats gas = mask_floats(members, load_floats(bodies->gas + first));
    const floats star_cells = mask_floats(members, load_floats(bodies->mass + first)) - gas;
    const uints member = load_uints(bodies->member + first);
    const ints richer =
        (gas > sums->most_gas) | ((gas == sums->most_gas) & (member < sums->richest));
    sums->bodies -= (uints)members;
    sums->gas.part[part] += gas;
    sums->star_cells.part[part] += star_cells;
    sums->richest = (uints)select_ints(richer, (ints)member, (ints)sums->richest);
    sums->most_gas = max_floats(gas, sums->most_gas);
    return lane_bits(star_cells > 0);
}

/* A bit for each body of a part. */
typedef struct marks {
    uint64_t starry, inner;
} marks;

static void count_stars(surveying *job, const uint32_t *members, marks marked)
{
    const stars *stars = job->stars;
    uint32_t shining = 0, inner_stars = 0;
    uint64_t newborn = 0;
    for (uint64_t starry = marked.starry; starry; starry &= starry - 1) {
        const int bit = __builtin_ctzll(starry);
        shining += stars_shining_in(stars, members[bit]);
        inner_stars += stars_shining_in(stars, members[bit]) * (uint32_t)(marked.inner >> bit & 1);
        newborn |= (uint64_t)stars_has_new_lots(stars, members[bit]) << bit;
    }
    job->found.census.shining += shining;
    job->found.inner_stars += inner_stars;
    for (; newborn && job->newborn.visit_newborn; newborn &= newborn - 1)
        job->newborn.visit_newborn(job->newborn.context, members[__builtin_ctzll(newborn)]);
}

static marks measure_part(surveying *job, uint32_t begin, uint32_t end)
{
    const packed_bodies *bodies = &job->packed;
    const skin_floats shape = job->shape;
    const claimant well = job->well;
    uint64_t starry = 0, inner = 0;
    for (uint32_t group = begin; group < end; group += MAX_LANES) {
        UNROLLED
        for (int part = 0; part < SUM_PARTS; part++) {
            const uint32_t first = group + part * LANES;
            if (first >= end) break;
            const places here = places_at(shape, bodies->ring + first, bodies->tube + first);
            ways way = ways_from(well, shape, here);
            const ints within = lanes_before(first, end) & (way.squared <= REACH_SQUARED);
            ints members = within;
            for (uint32_t i = 0; i < job->rival_count; i++)
                members &=
                    wins(way.squared, well.member, ways_from(job->rivals[i], shape, here).squared,
                         job->rivals[i].member + (uints){0});
            way.round *= well.axis;
            add_steering(&job->sums, part, bodies, first, way, within);
            starry |= (uint64_t)add_members(&job->sums, part, bodies, first, members)
                      << (first - begin);
            inner |= (uint64_t)lane_bits(way.squared <= job->radius_squared) << (first - begin);
        }
    }
    for (uint64_t left = starry; left; left &= left - 1)
        prefetch_item(job->stars->in_body, bodies->member[begin + __builtin_ctzll(left)]);
    return (marks){starry, inner};
}

static void measure_packed(surveying *job)
{
    const uint32_t count = job->packed_count;
    /* The last vector's spare lanes are masked, but must be numbers all the same. */
    packed_bodies *packed = &job->packed;
    store_uints(packed->ring + count, (uints){0});
    store_uints(packed->tube + count, (uints){0});
    store_uints(packed->member + count, VACANT + (uints){0});
    marks marked[BATCH_ROOM / PART + 1];
    for (uint32_t begin = 0; begin < count; begin += PART)
        marked[begin / PART] = measure_part(job, begin, min_u32(begin + PART, count));
    for (uint32_t begin = 0; begin < count; begin += PART)
        count_stars(job, packed->member + begin, marked[begin / PART]);
    job->packed_count = 0;
}

static void pack_run(void *context, slot_range slots)
{
    surveying *job = context;
    const particle_view from = bodies_view(job->matter);
    packed_bodies *to = &job->packed;
    const arc round = job->round, up = job->up;
    size_t count = job->packed_count;
    for (size_t group = slots.begin; group < slots.end; group += MAX_LANES) {
        UNROLLED
        for (size_t slot = group; slot < group + MAX_LANES; slot += LANES) {
            const uint32_t chosen =
                lane_bits(lanes_before((uint32_t)slot, slots.end) &
                          (load_uints(from.ring + slot) - round.first <= round.span) &
                          (load_uints(from.tube + slot) - up.first <= up.span) &
                          (load_uints(from.member + slot) != VACANT));
            pack_lanes(to->ring + count, from.ring + slot, chosen);
            pack_lanes(to->tube + count, from.tube + slot, chosen);
            pack_lanes(to->member + count, from.member + slot, chosen);
            pack_lanes(to->mass + count, from.mass + slot, chosen);
            pack_lanes(to->gas + count, from.gas + slot, chosen);
            pack_lanes(to->p_ring + count, from.p_ring + slot, chosen);
            pack_lanes(to->p_tube + count, from.p_tube + slot, chosen);
            count += (size_t)__builtin_popcount(chosen);
        }
        if (count < BATCH) continue;
        job->packed_count = (uint32_t)count;
        measure_packed(job);
        count = 0;
    }
    job->packed_count = (uint32_t)count;
}

static uint32_t richest_of(const sums *sums)
{
    const float most = greatest_lane(sums->most_gas);
    uint32_t richest = VACANT;
    for (int lane = 0; lane < LANES; lane++)
        richest = min_u32(richest, sums->most_gas[lane] == most ? sums->richest[lane] : VACANT);
    return most > 0 ? richest : VACANT;
}

static void total_up(surveying *job)
{
    member_survey *found = &job->found;
    const sums *sums = &job->sums;
    found->richest = richest_of(sums);
    found->census.bodies = sum_lanes(sums->bodies);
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
    surveying job;
    memset(&job, 0, offsetof(surveying, rivals));
    job.matter = matter;
    job.stars = stars;
    job.newborn = newborn;
    job.shape = skin_floats_of(&matter->settings.skin);
    job.well = claimant_in(matter, job.shape, well_slot);
    job.radius_squared = radius * radius;
    job.found.richest = VACANT;
    job.found.census.at = job.well.at;

    wells_visit_near(matter, job.well.at, 2 * GALAXY_REACH_CELLS, list_rivals, &job);
    if (is_crowded(&job)) return job.found;
    job.round =
        arc_round(job.well.at.ring,
                  (float)max_f64(job.well.axis - job.shape.slope / 2 * GALAXY_REACH_CELLS, 0));
    job.up = arc_round(job.well.at.tube, job.shape.tube_radius);
    bodies_visit_near(matter, job.well.at, GALAXY_REACH_CELLS, pack_run, &job);
    measure_packed(&job);
    total_up(&job);
    return job.found;
}
