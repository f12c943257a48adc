/* What a merger does to two bodies. */
#include "matter/mergers.h"

#include "core/math/colour.h"
#include "matter/store/sort.h"

typedef struct pairing {
    const particles *particles;
    const cloud_grid *grid;
    merger_rule rule;
    const workers *workers;
} pairing;

/* Merges the member of one slot into that of another, and vacates it. */
typedef void merge_function(matter *matter, uint32_t absorbed, uint32_t kept, events *events);

static void measure_task(void *context, uint32_t band, uint32_t worker)
{
    const pairing *job = context;
    (void)worker;
    RUN_KERNEL(job->workers, measure_band, job->particles, job->grid, band);
}

static void pair_task(void *context, uint32_t band, uint32_t worker)
{
    const pairing *job = context;
    (void)worker;
    job->particles->traffic[band].pairs =
        RUN_KERNEL(job->workers, find_pairs, job->particles, job->grid, band, job->rule);
}

/* The heavier is kept, and of equals the elder. */
static bool outranks(const particles *particles, uint32_t slot, uint32_t other)
{
    const float *mass = particles->at.mass;
    return mass[slot] != mass[other] ? mass[slot] > mass[other]
                                     : particles->at.member[slot] < particles->at.member[other];
}

static void merge_particles(matter *matter, particles *particles, merger_rule rule,
                            merge_function *merge, const workers *workers, events *events)
{
    rule.bucket_bits = particles_fine_bits(particles, &matter->grid);
    pairing job = {particles, &matter->grid, rule, workers};
    particles_for_each_band(particles, &matter->grid, workers, measure_task, &job);
    particles_for_each_band(particles, &matter->grid, workers, pair_task, &job);

    /* The distances from the axis have served; a zero there now marks who has merged. */
    float *unmerged = particles->scratch.values;
    for (uint32_t band = 0; band < matter->grid.side; band++) {
        const uint32_t first = particles_band(particles, &matter->grid, band).begin;
        for (uint32_t pair = first; pair < first + particles->traffic[band].pairs; pair++) {
            const uint32_t one = particles->scratch.slots[pair],
                           other = particles->scratch.targets[pair];
            if (unmerged[one] == 0 || unmerged[other] == 0) continue;
            unmerged[one] = unmerged[other] = 0;
            if (outranks(particles, one, other))
                merge(matter, other, one, events);
            else
                merge(matter, one, other, events);
        }
    }
    particles->count.drift += rule.radius;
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

static void report_merger(const particles *particles, uint32_t absorbed, uint32_t kept,
                          bpt_event_kind kind, events *events)
{
    events_report(events, particles_place(particles, kept),
                  (bpt_event){.kind = kind,
                              .id = particles_id(particles, absorbed),
                              .other = particles_id(particles, kept),
                              .mass = particles->at.mass[kept],
                              .count = 1});
}

/* The pair's angular momentum about its centre, for each unit of reduced mass. */
static double orbital_spin(const matter *matter, uint32_t absorbed, uint32_t kept)
{
    const particles *bodies = &matter->bodies;
    const offset apart = skin_offset(&matter->grid.skin, particles_place(bodies, kept),
                                     particles_place(bodies, absorbed));
    const double p_ring = (double)bodies->at.p_ring[absorbed] - bodies->at.p_ring[kept];
    const double p_tube = (double)bodies->at.p_tube[absorbed] - bodies->at.p_tube[kept];
    return apart.ring * p_tube - apart.tube * p_ring;
}

static void merge_two_bodies(matter *matter, uint32_t absorbed, uint32_t kept, events *events)
{
    particles *bodies = &matter->bodies;
    const merger members = {bodies->at.member[absorbed], bodies->at.member[kept]};
    body_record *from = &matter->body[members.absorbed], *into = &matter->body[members.kept];
    const double kept_mass = into->gas + into->locked;
    const double share = share_of(from->gas + from->locked, kept_mass);
    const double gas_share = share_of(from->gas, into->gas);

    into->spin = (float)((double)into->spin + from->spin +
                         kept_mass * share * orbital_spin(matter, absorbed, kept));
    into->metals = (float)(into->metals * (1 - gas_share) + from->metals * gas_share);
    into->colour = colour_mix(into->colour, from->colour, share);
    into->gas += from->gas;
    into->locked += from->locked;
    into->settled_mass = (float)(into->gas + into->locked);
    *from = (body_record){0};
    /* The gas is as hot as the greater part of it was. */
    if (gas_share > 0.5) bodies->at.hot_until[kept] = bodies->at.hot_until[absorbed];
    join_motion(bodies, absorbed, kept, share);
    matter_refresh_body(matter, kept);

    matter->merged[matter->merged_count++] = members;
    matter->totals.mergers++;
    report_merger(bodies, absorbed, kept, BPT_EVENT_MERGER, events);
    particles_remove(bodies, absorbed);
}

void merge_bodies(matter *matter, const workers *workers, events *events)
{
    const matter_settings *settings = &matter->settings;
    /* Bound is v^2 < 2 (G / a^3) m / softening, and p is a^2 v. */
    const double binding =
        2 * settings->gravity * matter->totals.scale / settings->merger_softening;
    const merger_rule rule = {.radius = (float)settings->merger_radius,
                              .mass_limit = (float)settings->merger_mass_limit,
                              .binding = (float)binding,
                              .slack = FLT_MIN};
    merge_particles(matter, &matter->bodies, rule, merge_two_bodies, workers, events);
}
