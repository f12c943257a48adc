/* What a scene keeps of one tick of a universe. Nothing in it depends on a view. */
#ifndef BPT_SCENE_CAPTURE_CAPTURE_H
#define BPT_SCENE_CAPTURE_CAPTURE_H

#include "core/math/random.h"
#include "core/system/workers.h"
#include "matter/matter.h"
#include "nova/expansion.h"
#include "nova/timeline.h"
#include "scene/capture/ranking.h"
#include "step/flashes.h"

/* Kernels read the next three records as quads. */

typedef struct motion {
    place at;
    float v_ring, v_tube;
} motion;

/* Flags above a body's packed colour. */
#define MAKEUP_IN_GALAXY 0x40000000U
#define MAKEUP_RETROGRADE 0x80000000U

typedef struct makeup {
    float mass;   /* Its settled mass; 0 in a vacant slot. */
    float locked; /* In stars and remnants. */
    uint32_t id;  /* BPT_NO_ID in a vacant slot. */
    uint32_t colour;
} makeup;

typedef struct drawn_lot {
    float luminosity;
    uint32_t kind;
    uint32_t count;
    uint32_t slot;
} drawn_lot;

typedef struct drawn_well {
    motion motion;
    uint32_t id;
    uint32_t awake;
    float mass, eddington;
    slot_range galaxy; /* The bodies of its cloud, if it is awake. */
} drawn_well;

typedef struct drawn_disk {
    uint32_t slot;
    uint32_t planet;
    float mass, spin;
} drawn_disk;

typedef struct capture_sizes {
    uint32_t slots; /* A multiple of MAX_LANES. */
    uint32_t lots, wells;
    uint32_t field_side;
} capture_sizes;

/* The painting is kept at this side, which is finer than the Pulsecore's points. */
enum { PAINTING_SIDE = 256 };

typedef struct capture_arrays {
    /* By slot. */
    motion *motions;
    makeup *makeups;
    float *gas;
    uint32_t *first_lot; /* And one more, where the last slot's lots end. */
    /* Each body's lots together, the brightest first. One more at the end stands for gas. */
    drawn_lot *lots;
    drawn_lot *loose_lots; /* Scratch. */
    drawn_well *wells;
    uint32_t *field;    /* Texels, with alpha 255 where data lies. */
    uint32_t *painting; /* Texels, with the painting's alpha; kept until the Physical Nova. */
} capture_arrays;

typedef struct capture {
    uint64_t seed;
    skin skin;
    timeline timeline;
    expansion expansion;
    bpt_scale scale;
    bpt_stats stats, summary;
    bpt_timings timings;
    bool stars_can_form; /* By the level. */
    bool stars_are_on;
    double total_mass;  /* All that the ledger holds, so it stays the same as mass moves. */
    double unswallowed; /* The share of it that the decay has yet to take. */
    uint32_t members;   /* Bodies that there have been, which mergers do not change. */
    uint32_t revision;

    capture_sizes count;
    capture_arrays at;

    uint32_t disk_count;
    drawn_disk disks[BPT_MAX_SPRITES_OF_A_ROLE]; /* The heaviest first. */
    flash_history flashes;
} capture;

static inline uint32_t capture_key(const capture *capture, random_purpose purpose)
{
    return (uint32_t)random_key_for(capture->seed, purpose).bits;
}

/* Fills a run of slots from their bodies and velocities, and returns a checksum of them. */
DECLARE_KERNEL(uint32_t, pack_bodies,
               (const matter *matter, slot_range run, const float *v_ring, const float *v_tube,
                const capture_arrays *into));
/* Lists the slots of a run that are heavier than `full`, and counts them. */
DECLARE_KERNEL(uint32_t, list_heavy,
               (const float *mass, slot_range run, float full, uint32_t *slots));

capture_sizes capture_sizes_of(const bpt_universe *universe);
/* The arrays must have room for those sizes. */
void capture_take(capture *capture, const bpt_universe *universe, const workers *workers);
/* Sets MAKEUP_IN_GALAXY, which few views need. */
void capture_mark_galaxies(capture *capture);

#endif
