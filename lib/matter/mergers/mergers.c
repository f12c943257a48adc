/* What a merger does to two bodies, and the order of the work. */
#include "matter/mergers/mergers.h"

#include "core/expansion_step.h"
#include "core/math/colour.h"
#include "matter/mergers/pairs.h"
#include "matter/store/sort.h"

static const double RADIANS_A_STEP = TWO_PI * 0x1p-32;

typedef struct merging {
    matter *matter;
    pair_search search;
    const workers *workers;
} merging;

/* The heavier is kept, and of equals the elder. */
static bool outranks(const particles *particles, uint32_t slot, uint32_t other)
{
    const float *mass = particles->at.mass;
    return mass[slot] != mass[other] ? mass[slot] > mass[other]
                                     : particles->at.member[slot] < particles->at.member[other];
}

static double share_of(double part, double rest)
{
    return part > 0 ? part / (part + rest) : 0;
}

static uint32_t angle_toward(uint32_t from, uint32_t to, double share)
{
    return from + (uint32_t)(int32_t)((int32_t)(to - from) * share);
}

/* Moves `kept` to the pair's centre of mass, with their mean momentum. */
static void join_motion(particles *particles, uint32_t absorbed, uint32_t kept, double share)
{
    const particle_columns *at = &particles->at;
    at->ring[kept] = angle_toward(at->ring[kept], at->ring[absorbed], share);
    at->tube[kept] = angle_toward(at->tube[kept], at->tube[absorbed], share);
    at->p_ring[kept] = (float)(at->p_ring[kept] * (1 - share) + at->p_ring[absorbed] * share);
    at->p_tube[kept] = (float)(at->p_tube[kept] * (1 - share) + at->p_tube[absorbed] * share);
}

/* From the kept body to the absorbed one: in cells, and in momentum. */
typedef struct separation {
    double ring, tube, p_ring, p_tube;
} separation;

/* `axis` is their mean distance from the axis. */
static separation separation_of(const matter *matter, uint32_t absorbed, uint32_t kept, double axis)
{
    const particle_columns *at = &matter->bodies.at;
    return (separation){TWO_PI * angle_between(at->ring[kept], at->ring[absorbed]) * axis,
                        TWO_PI * angle_between(at->tube[kept], at->tube[absorbed]) *
                            matter->grid.skin.tube_radius,
                        (double)at->p_ring[absorbed] - at->p_ring[kept],
                        (double)at->p_tube[absorbed] - at->p_tube[kept]};
}

/* The pair's angular momentum about its centre, for each unit of reduced mass. */
static double orbital_spin(separation apart)
{
    return apart.ring * apart.p_tube - apart.tube * apart.p_ring;
}

static int8_t slide_steps(double cells)
{
    const double steps = clamp(cells * SLIDE_STEPS_A_CELL, -INT8_MAX, INT8_MAX);
    return (int8_t)(steps + __builtin_copysign(0.5, steps));
}

/* A share of the separation that they would have had a tick later. */
static slide slide_of(const matter *matter, separation apart, double share)
{
    const double drift = TICK_FLIPS / matter_scale_squared(matter);
    return (slide){slide_steps(share * (apart.ring + drift * apart.p_ring)),
                   slide_steps(share * (apart.tube + drift * apart.p_tube))};
}

/* Touches those two bodies alone. Returns the absorbed one's member, and the other's slot. */
static slot_pair merge_pair(matter *matter, slot_pair pair, double axes)
{
    particles *bodies = &matter->bodies;
    const uint32_t kept = outranks(bodies, pair.one, pair.other) ? pair.one : pair.other;
    const uint32_t absorbed = pair.one + pair.other - kept, gone = bodies->at.member[absorbed];
    body_record *from = &matter->body[gone], *into = &matter->body[bodies->at.member[kept]];
    const double kept_mass = into->gas + into->locked;
    const double share = share_of(from->gas + from->locked, kept_mass);
    const double gas_share = share_of(from->gas, into->gas);
    const separation apart = separation_of(matter, absorbed, kept, exact_sqrt(axes));

    into->spin = (float)((double)into->spin + from->spin + kept_mass * share * orbital_spin(apart));
    into->metals = (float)(into->metals * (1 - gas_share) + from->metals * gas_share);
    into->colour = colour_mix(into->colour, from->colour, share);
    into->gas += from->gas;
    into->locked += from->locked;
    into->slide = slide_of(matter, apart, -share);
    *from = (body_record){.slide = slide_of(matter, apart, 1 - share)};
    /* The gas is as hot as the greater part of it was. */
    if (gas_share > 0.5) bodies->at.hot_until[kept] = bodies->at.hot_until[absorbed];
    join_motion(bodies, absorbed, kept, share);
    matter_refresh_body(matter, kept);
    particles_vacate(bodies, absorbed, MERGED_INTO + bodies->at.member[kept]);
    return (slot_pair){gone, kept};
}

static slot_pair *pairs_of_band(const matter *matter, uint32_t band)
{
    return matter->bodies.pairs + particles_band(&matter->bodies, &matter->grid, band).begin;
}

static void search_task(void *context, uint32_t band, uint32_t worker)
{
    const merging *job = context;
    (void)worker;
    RUN_KERNEL(job->workers, find_pairs, &job->search, band);
}

/* The search past the edges reads no body that is in a pair, so other bands may merge meanwhile. */
static void merge_task(void *context, uint32_t band, uint32_t worker)
{
    const merging *job = context;
    const particles *bodies = &job->matter->bodies;
    const uint32_t count = bodies->traffic[band].inner_pairs;
    const float *axis = band_lists_of(bodies, band).axis;
    slot_pair *pairs = pairs_of_band(job->matter, band);
    (void)worker;
    for (uint32_t i = 0; i < count; i++) {
        prefetch_item(job->matter->body, bodies->at.member[pairs[i].one]);
        prefetch_item(job->matter->body, bodies->at.member[pairs[i].other]);
    }
    find_edge_pairs(&job->search, band);
    for (uint32_t i = 0; i < count; i++)
        pairs[i] =
            merge_pair(job->matter, pairs[i], (double)axis[pairs[i].one] * axis[pairs[i].other]);
}

/* Adds to the list of this tick's mergers, which closes up behind the pairs still to be read. */
static void enter_merger(matter *matter, slot_pair merged, events *events)
{
    particles *bodies = &matter->bodies;
    const uint32_t kept = merged.other;
    bodies->pairs[matter->merged_count++] = (slot_pair){merged.one, bodies->at.member[kept]};
    events_report(events, particles_place(bodies, kept),
                  (bpt_event){.kind = BPT_EVENT_MERGER,
                              .id = bodies->count.first_id + merged.one,
                              .other = particles_id(bodies, kept),
                              .mass = bodies->at.mass[kept],
                              .count = 1});
}

static void finish_band(matter *matter, uint32_t band, events *events)
{
    const particles *bodies = &matter->bodies;
    const band_traffic *traffic = &bodies->traffic[band];
    const slot_pair *pairs = pairs_of_band(matter, band);
    for (uint32_t i = 0; i < traffic->inner_pairs; i++) enter_merger(matter, pairs[i], events);
    for (uint32_t i = traffic->inner_pairs; i < traffic->inner_pairs + traffic->edge_pairs; i++) {
        const uint32_t beyond =
            particles_cloud_of(bodies, &matter->grid, pairs[i].other) / matter->grid.side;
        float *one = &band_lists_of(bodies, band).axis[pairs[i].one];
        float *other = &band_lists_of(bodies, beyond).axis[pairs[i].other];
        if (claim_pair(one, other))
            enter_merger(matter, merge_pair(matter, pairs[i], (double)*one * *other), events);
    }
}

static pair_search search_for(const matter *matter)
{
    const matter_settings *settings = &matter->settings;
    const double radius_steps = settings->merger_radius / RADIANS_A_STEP;
    const double usual_mass = matter_total_mass(matter) / max_u32(matter->bodies.count.living, 1);
    return (pair_search){
        .bodies = &matter->bodies,
        .grid = &matter->grid,
        .radius = (float)settings->merger_radius,
        .mass_limit = (float)settings->merger_mass_limit,
        /* Bound is v^2 < 2 (G / a^3) m / softening, and p is a^2 v. */
        .binding =
            (float)(2 * settings->gravity * matter->totals.scale / settings->merger_softening),
        .radius_steps = (float)radius_steps,
        .tube_radius = (float)settings->skin.tube_radius,
        .throat = (float)skin_axis_distance(&settings->skin, 0.5),
        .usual_mass = (float)min_f64(usual_mass, settings->merger_mass_limit),
        .in_bucket = UINT32_MAX >> particles_fine_bits(&matter->bodies, &matter->grid),
        .tube_reach = (uint32_t)min_f64(REACH_MARGIN * radius_steps / settings->skin.tube_radius,
                                        MOST_REACH)};
}

void merge_bodies(matter *matter, const workers *workers, events *events)
{
    merging job = {matter, search_for(matter), workers};
    workers_run(workers, matter->grid.side, search_task, &job);
    workers_run(workers, matter->grid.side, merge_task, &job);
    for (uint32_t band = 0; band < matter->grid.side; band++) finish_band(matter, band, events);
    matter->totals.mergers += matter->merged_count;
    matter->bodies.count.living -= matter->merged_count;
    matter->bodies.count.drift += matter->settings.merger_radius;
}
