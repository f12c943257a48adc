/* What a scene keeps of one tick of a universe. Nothing in it depends on a view. */
#ifndef BPT_SCENE_CAPTURE_CAPTURE_H
#define BPT_SCENE_CAPTURE_CAPTURE_H

#include "core/math/exact.h"
#include "core/math/random.h"
#include "core/system/workers.h"
#include "galaxies/nucleus.h"
#include "matter/matter.h"
#include "nova/expansion.h"
#include "nova/timeline.h"
#include "scene/capture/gas/grid.h"
#include "step/flashes.h"

#include <bpt/scene.h>

/* Kernels read the next four records as quads. */

typedef struct motion {
    place at;
    float v_ring, v_tube;
} motion;

/* In the tick in which a lot changes its kind it has two of these: one fades as the other comes.
 * The first four words are its claim on the points, and the last four say where they are from. */
typedef struct drawn_lot {
    float weight; /* Its count, times its kind's weight. */
    float count;
    uint8_t kind;
    /* Out of 255: how far it lies within a galaxy, and how much of it shows as the glide begins
     * and as it ends. */
    uint8_t cover, first_share, last_share;
    uint32_t id;
    uint32_t slot;
    float luminosity;
} drawn_lot;

/* Sums of lots' weights times their shares, as the glide begins and as it ends. */
typedef struct lot_weights {
    float first, last;
    float first_covered, last_covered; /* Times their covers, too. */
} lot_weights;

typedef struct drawn_well {
    motion motion;
    uint32_t id;
    uint32_t awake;
    float mass, eddington;
    nucleus nucleus; /* Its galaxy's, or zeros. */
} drawn_well;

typedef struct drawn_disk {
    uint32_t slot;
    uint32_t planet;
    float spin;
} drawn_disk;

/* A row of clouds. Angles are in turns. */
typedef struct band {
    double first_tube, last_tube;
    uint32_t first_row[MAX_GAS_LEVELS], end_row[MAX_GAS_LEVELS]; /* Of the gas grid. */
} band;

typedef struct capture_sizes {
    uint32_t slots; /* A multiple of MAX_LANES. */
    uint32_t members, lots, wells;
    uint32_t field_side, cloud_side;
    uint32_t gas_rows, gas_nodes; /* Of all levels. */
} capture_sizes;

/* The painting is kept at this side, which is finer than the Pulsecore's points. */
enum { PAINTING_SIDE = 256 };

typedef struct capture_arrays {
    /* By slot, and then by node of the gas grid. */
    motion *motions;
    float *gas; /* 0 in a vacant slot. A node's has its gain multiplied in. */
    uint32_t *colours;

    /* By slot. */
    uint32_t *ids; /* BPT_NO_ID in a vacant one. */
    float *masses;

    uint32_t *whereabouts; /* By member: see MERGED_INTO. */

    gas_row *gas_rows;
    puff_look *puff_looks; /* By node of the finest level. */

    /* By cloud. The bodies and the lots of a cloud are together, and are a frame's unit of culling.
     */
    slot_range *cloud_slots;
    uint32_t *first_lot; /* And one more, where the last cloud's lots end. */
    float *cloud_bodies;
    lot_weights *cloud_weights;
    band *bands;

    drawn_lot *lots;
    float *lot_onsets; /* rank / weight: the detail at which each lot gains its first point. */
    slide *slides;     /* By lot of the universe, while the capture is `sliding`. */
    drawn_well *wells;
    bpt_galaxy *galaxies; /* For what a pick says. */
    uint32_t *field;      /* Texels, with alpha 255 where data lies. */
    uint32_t *painting;   /* Texels, with the painting's alpha; kept until the Physical Nova. */
} capture_arrays;

typedef struct capture {
    uint64_t seed;
    skin skin;
    timeline timeline;
    expansion expansion;
    bpt_scale scale;
    bpt_stats stats, summary;
    bpt_timings timings;
    double level;
    bool stars_can_form; /* By the level. */
    bool stars_are_on;
    double total_mass;   /* All that the ledger holds, so it stays the same as mass moves. */
    double disk_mass;    /* A heavier body wears a disk. */
    uint32_t members;    /* Bodies that there have been, which mergers do not change. */
    uint32_t first_body; /* The id of member 0. */
    double drift;        /* No body is further than this many cells from its cloud. */
    uint32_t first_lot;  /* The id of the universe's lot 0. */
    bool sliding;        /* Whether bodies with stars have merged in this tick. */
    uint32_t identity;   /* Tells one run, or one edit of it, from another. */

    capture_sizes count;
    capture_arrays at;
    gas_grid gas;

    uint32_t galaxy_count, disk_count;
    drawn_disk disks[BPT_MAX_SPRITES_OF_A_ROLE]; /* The heaviest first. */
    flash_history flashes;
} capture;

static inline uint32_t capture_key(const capture *capture, random_purpose purpose)
{
    return (uint32_t)random_key_for(capture->seed, purpose).bits;
}

/* Gas is drawn by its density over this: a unit a cell, or less in a host's lighter universe. */
static inline double capture_mean_density(const capture *capture)
{
    return clamp(capture->total_mass / ((double)capture->skin.side * capture->skin.side),
                 BPT_MIN_MASS, 1);
}

/* Without bodies nothing is known of the clouds. */
static inline uint32_t capture_bands(const capture *capture)
{
    return capture->count.slots ? capture->count.cloud_side : 0;
}

/* The slots, and the lots, of the clouds from `first` to before `end`, which are in one band. */
static inline slot_range capture_slots_in(const capture *capture, uint32_t first, uint32_t end)
{
    return (slot_range){capture->at.cloud_slots[first].begin, capture->at.cloud_slots[end - 1].end};
}

static inline slot_range capture_lots_in(const capture *capture, uint32_t first, uint32_t end)
{
    return (slot_range){capture->at.first_lot[first], capture->at.first_lot[end]};
}

#endif
