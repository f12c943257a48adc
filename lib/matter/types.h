/* Matter's settings, records and storage. Other modules read `settings` and `totals`, and reach
 * the rest through matter/bodies.h, matter/wells.h and matter/clouds.h. */
#ifndef BPT_MATTER_TYPES_H
#define BPT_MATTER_TYPES_H

#include "matter/store/particles.h"

#include "core/system/workers.h"

/* Lengths are in cells, and times in flips. config/parameters.c says more of each. */
typedef struct matter_settings {
    uint64_t seed;
    skin skin;
    uint32_t cloud_side;
    uint32_t bodies;
    uint32_t round_ticks; /* From one sort and search for mergers to the next: whole flips. */
    uint32_t well_sites;  /* 0 with wells off. */
    bool cooling, mergers;
    bool clouds; /* Whether anything reads their sums. */
    double gravity, light_speed;

    double ripple_rms;       /* Linear, at the end of the life. */
    double ripple_smoothing; /* The lengths over which noise is smoothed, and long waves removed. */
    double ripple_cutoff;
    double birth_scale;    /* a at the Physical Nova. */
    double birth_growth;   /* D there, over D at the end. */
    double birth_momentum; /* a^2 dD/dt there, over D at the end. */

    double cooling_overdensity; /* The mass over the mean above which a cloud cools. */
    double cooling_rate;        /* The share of its gas's random motion lost in a flip. */
    double merger_radius;
    double merger_softening; /* The distance in the escape speed. */
    double merger_mass_limit;

    double site_mass;

    double well_merger_radius;
    double well_trigger;  /* The store over the mass that starts an episode. */
    double well_radiated; /* A share of its food. */
    double salpeter_time;
} matter_settings;

/* The way from a merged body to where one of its two parts was bound, as the merger's tick ends.
 * Nothing but the picture reads it: that part's stars slide in from there, up to half a cell. */
typedef struct slide {
    int8_t ring, tube;
} slide;
enum { SLIDE_STEPS_A_CELL = 256 };

typedef struct body_record {
    double gas;
    double locked; /* In stars and remnants. */
    float metals;  /* The share of its gas, without the background that all gas shares. */
    float spin;
    slide slide;       /* Of its last merger. */
    uint16_t reserved; /* Two records fill a cache line. */
    uint32_t colour;
} body_record;

typedef struct well_record {
    double mass;
    double store;
    double eddington; /* Over the last tick. */
    uint32_t awake;
    uint32_t feeding; /* In an episode. */
} well_record;

/* Sums over a cloud's bodies, taken as they move. Valid from then to the end of that tick. */
typedef struct cloud {
    float mass, gas, cold_gas;
} cloud;

/* Members of the body particle set. */
typedef struct merger {
    uint32_t absorbed, kept;
} merger;

typedef struct matter_totals {
    double initial, added, radiated, vacuum; /* Lines of the ledger. */
    double scale;                            /* a now. */
    double closing_kick;                     /* What the momenta lack. */
    uint64_t mergers, well_mergers;
    uint64_t strays;    /* Deposits that missed their strip since the last sort. */
    uint64_t condensed; /* 0 before the Physical Nova, when only `proto_wells` may be read. */
} matter_totals;

typedef struct matter {
    matter_settings settings;
    cloud_grid grid;
    matter_totals totals;
    particles bodies, wells;
    body_record *body; /* By member. */
    well_record *well;
    float *potential; /* The mesh's. */
    struct mesh *mesh;
    struct strips *strips;

    /* Results of the last matter_advance; not state. */
    cloud *clouds;
    uint32_t merged_count; /* Listed in the bodies' `pairs`. */

    /* The work done ahead of the Physical Nova: a cache, of which only the proto wells are saved.
     */
    uint32_t stages_prepared;
    uint32_t proto_well_count;
    place *proto_wells;
    double *row_totals, *column_totals;

    void *block;
} matter;

/* A body or well from the host. Its velocity is dx/dt, and is held to the speed of light. */
typedef struct newcomer {
    place at;
    double v_ring, v_tube;
} newcomer;

/* Without its band edges. */
static inline cloud_grid cloud_grid_of(const matter_settings *settings)
{
    return (cloud_grid){settings->skin, settings->cloud_side,
                        (uint32_t)__builtin_ctz(settings->cloud_side), NULL};
}

/* All the mass that the ledger holds. It stays the same as mass moves about. */
static inline double matter_total_mass(const matter *matter)
{
    return matter->totals.initial + matter->totals.added;
}

/* a^2, which turns a velocity into a momentum. */
static inline double matter_scale_squared(const matter *matter)
{
    return matter->totals.scale * matter->totals.scale;
}

/* bodies_velocities or wells_velocities. */
typedef void velocity_reader(const matter *matter, slot_range slots, float *v_ring, float *v_tube,
                             const workers *workers);

/* Copies a changed record's amounts into the body's slot. */
static inline void matter_refresh_body(matter *matter, uint32_t slot)
{
    const body_record *record = &matter->body[matter->bodies.at.member[slot]];
    const float mass = (float)(record->gas + record->locked);
    matter->bodies.at.mass[slot] = mass;
    matter->bodies.at.gas[slot] = (float)record->gas;
}

static inline void matter_refresh_well(matter *matter, uint32_t slot)
{
    const well_record *record = &matter->well[matter->wells.at.member[slot]];
    matter->wells.at.mass[slot] = (float)(record->mass + record->store);
}

#endif
