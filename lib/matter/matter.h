/* Bodies and wells under mesh gravity, with their clouds, cooling and mergers. */
#ifndef BPT_MATTER_MATTER_H
#define BPT_MATTER_MATTER_H

#include "core/events.h"
#include "core/expansion_step.h"
#include "core/system/stopwatch.h"
#include "matter/store/particles.h"

/* Lengths are in cells, and times in flips. */
typedef struct matter_settings {
    uint64_t seed;
    skin skin;
    uint32_t cloud_side;
    uint32_t bodies;
    uint32_t well_sites; /* 0 with wells off. */
    bool cooling, mergers;
    bool clouds; /* Whether anything reads their sums. */
    double gravity, light_speed;

    double ripple_rms;       /* Linear, at the end of the life. */
    double ripple_smoothing; /* 1. */
    double ripple_cutoff;    /* 64 sk / 2 pi. */
    double birth_scale;      /* a at the Physical Nova. */
    double birth_growth;     /* D there, over D at the end. */
    double birth_momentum;   /* a^2 dD/dt there, over D at the end. */

    double cooling_overdensity; /* 2. */
    double cooling_rate;        /* 2 / T. */
    double merger_radius;       /* 0.15. */
    double merger_softening;    /* 0.5: the distance in the escape speed. */
    double merger_mass_limit;   /* 256. */

    double site_mass;          /* 0.05. */
    double well_friction;      /* 0.05 a tick. */
    double well_merger_radius; /* 1. */
    double well_trigger;       /* 0.5: the store over the mass that starts an episode. */
    double well_radiated;      /* 0.1. */
    double salpeter_time;
} matter_settings;

typedef struct body_record {
    double gas;
    double locked; /* In stars and remnants. */
    float metals;  /* The share of its gas, without the background that all gas shares. */
    float spin;
    /* Its mass at its last merger or birth of stars, kept within a tenth of the truth. The scene
     * draws by it, so that points hold still while neighbours borrow a little gas. */
    float settled_mass;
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
    float p_ring, p_tube; /* The mean, by mass. */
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
    float *potential; /* The mesh's nodes. */
    struct mesh *mesh;
    struct strips *strips;

    /* Results of the last matter_advance; not state. */
    cloud *clouds;
    merger *merged;
    uint32_t merged_count;

    /* The work done ahead of the Physical Nova: a cache, of which only the proto wells are saved.
     */
    uint32_t stages_prepared;
    uint32_t proto_well_count;
    place *proto_wells;
    double *row_totals, *column_totals;

    void *block, *body_block, *well_block;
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

uint64_t matter_bytes(const matter_settings *settings, uint32_t threads);
/* matter_destroy is safe after a failure, and on a zeroed struct. */
bpt_status matter_create(matter *matter, const matter_settings *settings, const workers *workers);
void matter_destroy(matter *matter, const workers *workers);

/* See core/state.h. A view needs only `settings` before its walk. */
void matter_walk(matter *matter, state_walk *walk);
bpt_status matter_check(const matter *view, const workers *workers);
bpt_status matter_fit(matter *matter, const struct matter *view, const workers *workers);
void matter_restored(matter *matter, const workers *workers);

/* Condensing takes this many stages of at most a tick's work each. Proto wells stand once
 * MATTER_PROTO_WELL_STAGES are done. */
enum { MATTER_PROTO_WELL_STAGES = 9, MATTER_STAGES = 15 };

/* Does any of the first `stages` stages that are not yet done. `amount` is the data in each cell
 * of the equal-area field, or NULL if even; when it changes, zero `stages_prepared`. */
void matter_prepare(matter *matter, uint32_t stages, const float *amount, const workers *workers);
/* The Physical Nova. `rgba` is the data field, 4 bytes a cell. */
void matter_condense(matter *matter, const float *amount, const uint8_t *rgba,
                     const workers *workers);

/* One tick: once a flip the sort and the mergers; then kick, drift, clouds, cooling, the wells'
 * friction, and the new force. Takes no memory. */
void matter_advance(matter *matter, const expansion_step *step, const workers *workers,
                    events *events, stopwatch *watch);

/* dx/dt now, for slots from `slots.begin` on; item 0 of each output is that slot's. The outputs
 * need room for a whole number of MAX_LANES. Safe on several threads at once. */
void matter_velocities(const matter *matter, const particles *particles, slot_range slots,
                       float *v_ring, float *v_tube, const workers *workers);
/* Gives the momenta their closing half kick, so that p is a^2 dx/dt and the mesh is not needed. */
void matter_synchronise(matter *matter, const workers *workers);

/* Editing: reserve, then clear and add at will, then settle once. Only reserving can fail.
 * The counts are of members in all, as in particle_counts.members. Clearing leaves the ledger to
 * the caller, and so does adding. Between an add and the settle, nothing may search or read clouds.
 */
bpt_status matter_reserve(matter *matter, uint32_t body_members, uint32_t well_members,
                          const workers *workers);
void matter_clear(matter *matter, particles *particles);
void matter_add_body(matter *matter, newcomer newcomer, body_record record);
void matter_add_well(matter *matter, newcomer newcomer, well_record record);
/* Sorts both particle sets, and solves for the force afresh. */
void matter_settle(matter *matter, const workers *workers);
/* Sorts alone, for a caller that has moved members itself. */
void matter_sort(matter *matter, const workers *workers);

/* Copies a changed record's amounts into the body's slot. */
static inline void matter_refresh_body(matter *matter, uint32_t slot)
{
    body_record *record = &matter->body[matter->bodies.at.member[slot]];
    const float mass = (float)(record->gas + record->locked);
    matter->bodies.at.mass[slot] = mass;
    matter->bodies.at.gas[slot] = (float)record->gas;
    if (__builtin_fabsf(mass - record->settled_mass) > 0.1F * mass) record->settled_mass = mass;
}

static inline void matter_refresh_well(matter *matter, uint32_t slot)
{
    const well_record *record = &matter->well[matter->wells.at.member[slot]];
    matter->wells.at.mass[slot] = (float)(record->mass + record->store);
}

#endif
