/* What a universe holds, as plain arrays.
 *
 * A call that returns size_t gives the number of items that there are, and writes at most
 * `capacity` of them; pass NULL and 0 to count. Reading changes nothing.
 *
 * `ring` and `tube` are angles in turns, from 0 to 1; tube 0 is the outer equator. Velocities
 * are comoving cells a flip, at the same instant as the positions.
 *
 * A "cell mass" is what one cell holds at birth. The universe is a scale model: "drawn" stars and
 * Suns are those that it simulates, and each stands for bpt_scale's `star_mult` "true" ones. */
#ifndef BPT_CONTENTS_H
#define BPT_CONTENTS_H

#include "universe.h"

BPT_BEGIN

#define BPT_MAX_BODIES (UINT32_C(1) << 25)
#define BPT_MAX_WELLS (UINT32_C(1) << 20)
#define BPT_MAX_EVENTS (UINT32_C(1) << 26)
#define BPT_NO_ID UINT32_MAX
/** The range of the mass of a body or a well that a host supplies. */
#define BPT_MIN_MASS 1e-15
#define BPT_MAX_MASS 1e15
/** The most columns, and the most rows, of a density grid. */
#define BPT_MAX_DENSITY_SIDE 8192

enum {
    BPT_BODY_HOT = 1,   /**< Feedback has heated its gas, which forms no stars for now. */
    BPT_BODY_PLANET = 2 /**< At least `full` in mass, with metals and no living star. */
};

/** A lump of gas, with the stars that have formed in it. */
typedef struct bpt_body {
    uint32_t id;           /**< Names this body until it merges, and is never used again. */
    uint32_t flags;        /**< BPT_BODY_HOT and BPT_BODY_PLANET, as bits. */
    double ring, tube;     /**< [turns] Its place round the ring, and round the tube. */
    double v_ring, v_tube; /**< [cells/flip] Its comoving velocity along the ring, and the tube. */
    double mass;           /**< [cell masses] Gas, stars and remnants. */
    double gas;            /**< [cell masses] The part of its mass that is gas. */
    float metals;          /**< The share of its gas that is metals. */
    float spin; /**< [cell masses cells^2/flip] The angular momentum left by its mergers. */
    float red, green, blue; /**< Its lineage colour in sRGB, 0 to 1. */
    uint32_t cloud;  /**< row * cloud_side + column, as of the last sort: two flips ago at most. */
    uint32_t galaxy; /**< The id of its galaxy, or BPT_NO_ID if it is in none. */
    uint32_t reserved;
} bpt_body;

/** Stars of one mass, born together in one body. */
typedef struct bpt_lot {
    uint32_t body;       /**< The id of the body that holds it. */
    uint32_t count;      /**< [drawn stars] How many stars it has. */
    uint32_t kind;       /**< A bpt_kind. */
    uint32_t born_tick;  /**< [ticks] When they were born. */
    double mass;         /**< [Suns] The mass of each star now. */
    double birth_mass;   /**< [Suns] The mass of each star at birth. */
    float temperature;   /**< [K] At the surface. */
    float luminosity;    /**< [solar luminosities] The light of each star. */
    float metals;        /**< The share of metals in the gas that they formed from. */
    uint32_t metal_free; /**< 1 if they formed from gas without metals. */
    uint32_t id;         /**< Names this lot for good. Lots are numbered apart from bodies. */
    uint32_t reserved;
} bpt_lot;

/** A massive black hole, or the site where one will wake. */
typedef struct bpt_well {
    uint32_t id;           /**< Wells are numbered apart from bodies. */
    uint32_t awake;        /**< 1 for a woken well, 0 for a site that sleeps. */
    double ring, tube;     /**< [turns] Its place round the ring, and round the tube. */
    double v_ring, v_tube; /**< [cells/flip] Its comoving velocity along the ring, and the tube. */
    double mass;           /**< [cell masses] Without its store. */
    double store;          /**< [cell masses] Gas set aside, not yet eaten. */
    double eddington;      /**< Its feeding over its Eddington rate, 0 to 1. */
} bpt_well;

typedef enum bpt_galaxy_label {
    BPT_GALAXY_QUIET,
    BPT_GALAXY_SEYFERT, /**< From 0.01 of the Eddington rate. */
    BPT_GALAXY_QUASAR,  /**< From 0.1. */
    BPT_GALAXY_FEEDING  /**< A galaxy without stars that feeds its well. */
} bpt_galaxy_label;

/** A woken well and the bodies round it. See galaxies.h. */
typedef struct bpt_galaxy {
    uint32_t well;         /**< Its id, which is its central well's. */
    uint32_t cloud;        /**< The cloud that holds the well. */
    uint32_t bodies;       /**< How many members it has. */
    uint32_t label;        /**< A bpt_galaxy_label. */
    double ring, tube;     /**< [turns] Its place round the ring, and round the tube. */
    uint64_t stars;        /**< [drawn stars] Those that shine in its members. */
    double star_mass;      /**< [cell masses] Its members' stars and remnants. */
    double gas;            /**< [cell masses] Its members' gas. */
    double formation_rate; /**< [drawn Suns/Gyr] Its star formation over about half a Gyr. */
    double well_mass;      /**< [cell masses] The central well's mass. */
    double eddington;      /**< The well's feeding over its Eddington rate. */
    double v_ring, v_tube; /**< [cells/flip] Its comoving velocity along the ring, and the tube. */
    double suns_formed;    /**< [drawn Suns] All the stars of its history, at their birth mass. */
    float radius;          /**< [cells] It holds half of the stars that shine. */
    float bulge_share;     /**< The share of its history's stars that are in the bulge. */
    float metals;          /**< The mean share of metals in its history's stars. */
    float spin; /**< 1 if it turns from the ring's direction toward the tube's, else -1. */
    float red, green, blue; /**< Its lineage colour in sRGB, 0 to 1. */
    uint32_t morphology;    /**< A bpt_morphology. */
    uint32_t founded_tick;  /**< [ticks] When its well woke. */
    uint32_t mergers;       /**< How many galaxies it has taken in itself. */
    double gas_suns;        /**< [drawn Suns] Its gas again, on the scale of its stars. */
    double well_suns;       /**< [drawn Suns] The central well's mass again. */
    uint32_t quasar_tick;   /**< [ticks] When it begins to light, if newly a quasar; else 0. */
    float shown_eddington;  /**< Its `eddington` as a scene shows it: delayed, and eased. */
} bpt_galaxy;

typedef enum bpt_event_kind {
    BPT_EVENT_MILESTONE,        /**< `id` is the bpt_milestone. */
    BPT_EVENT_MERGER,           /**< Body `id` went into body `other`; `mass` is their sum. */
    BPT_EVENT_STARS_BORN,       /**< Lot `other`: `count` stars of `mass` Suns in body `id`. */
    BPT_EVENT_SUPERNOVA,        /**< Likewise, with their birth mass. */
    BPT_EVENT_PLANETARY_NEBULA, /**< Likewise. */
    BPT_EVENT_WELL_WOKE,        /**< Well `id`. */
    BPT_EVENT_WELL_MERGER,      /**< Well `id` went into well `other`; `mass` is their sum. */
    BPT_EVENT_SWALLOWED,        /**< In the decay, body `id` fell into well `other`, if any. */
    BPT_EVENT_GALAXY_MERGER,    /**< Galaxy `id` went into galaxy `other`; `mass` is their ratio. */
    BPT_EVENT_BODY_ADDED,       /**< The command with `tag` made body `id`. */
    BPT_EVENT_WELL_ADDED,       /**< The command with `tag` made well `id`. */
    BPT_EVENT_GAS_ADDED,        /**< The command with `tag` shared `mass` among `count` bodies. */
    BPT_EVENT_KIND_COUNT
} bpt_event_kind;

/** Something that happened during a step. */
typedef struct bpt_event {
    uint32_t tick;      /**< [ticks] When it happened. */
    uint32_t kind;      /**< A bpt_event_kind. */
    uint32_t id, other; /**< What it happened to, and with: see bpt_event_kind. */
    double ring, tube;  /**< [turns] Its place round the ring, and round the tube. */
    float mass;         /**< In Suns for stars, and in cell masses for the rest. */
    uint32_t count;     /**< [drawn stars] How many it happened to. */
    uint32_t tag;       /**< That of the command which caused it, or 0. */
    uint32_t reserved;
} bpt_event;

/** A lower-case name, such as "quasar"; NULL when out of range. */
BPT_API const char *bpt_galaxy_label_name(bpt_galaxy_label label);
/** A lower-case name, such as "merger"; NULL when out of range. */
BPT_API const char *bpt_event_kind_name(bpt_event_kind kind);

/** Bodies come in the order of their places, which changes as they move. */
BPT_API size_t bpt_universe_bodies_sized(const bpt_universe *universe, bpt_body *bodies,
                                         size_t capacity, size_t body_size);
#define bpt_universe_bodies(...) bpt_universe_bodies_sized(__VA_ARGS__, sizeof(bpt_body))
/** Every lot that still has stars or remnants. */
BPT_API size_t bpt_universe_lots_sized(const bpt_universe *universe, bpt_lot *lots, size_t capacity,
                                       size_t lot_size);
#define bpt_universe_lots(...) bpt_universe_lots_sized(__VA_ARGS__, sizeof(bpt_lot))
/** Sleeping sites too; proto wells while roaming. */
BPT_API size_t bpt_universe_wells_sized(const bpt_universe *universe, bpt_well *wells,
                                        size_t capacity, size_t well_size);
#define bpt_universe_wells(...) bpt_universe_wells_sized(__VA_ARGS__, sizeof(bpt_well))
/** Every galaxy there is now. */
BPT_API size_t bpt_universe_galaxies_sized(const bpt_universe *universe, bpt_galaxy *galaxies,
                                           size_t capacity, size_t galaxy_size);
#define bpt_universe_galaxies(...) bpt_universe_galaxies_sized(__VA_ARGS__, sizeof(bpt_galaxy))

/** Sets how many events are held until they are taken, and empties the buffer. The default is 0.
 *  Events are outside the digest and snapshots. */
BPT_API bpt_status bpt_universe_hold_events(bpt_universe *universe, size_t capacity);
/** Sets which events are held: bit 1 << k for each bpt_event_kind k. The default is all. The others
 *  do not count as dropped. */
BPT_API bpt_status bpt_universe_choose_events(bpt_universe *universe, uint32_t kinds);
/** Moves up to `capacity` held events out, oldest first, and returns how many it moved.
 *  @param dropped If not NULL, receives how many were lost since the last take: those that found
 *  the buffer full, and those that it held at a restore or when its size was set. */
BPT_API size_t bpt_universe_take_events_sized(bpt_universe *universe, bpt_event *events,
                                              size_t capacity, uint64_t *dropped,
                                              size_t event_size);
#define bpt_universe_take_events(...) bpt_universe_take_events_sized(__VA_ARGS__, sizeof(bpt_event))

/** One body by its id.
 *  @return BPT_ERROR_NOT_FOUND once it is gone. */
BPT_API bpt_status bpt_universe_body_sized(const bpt_universe *universe, uint32_t id,
                                           bpt_body *body, size_t body_size);
#define bpt_universe_body(...) bpt_universe_body_sized(__VA_ARGS__, sizeof(bpt_body))
/** The bodies within `radius` cells of a place, by the shortest path along the skin.
 *  @param count Receives how many there are; at most `capacity` are written. */
BPT_API bpt_status bpt_universe_bodies_near_sized(const bpt_universe *universe, double ring,
                                                  double tube, double radius, bpt_body *bodies,
                                                  size_t capacity, size_t *count, size_t body_size);
#define bpt_universe_bodies_near(...) bpt_universe_bodies_near_sized(__VA_ARGS__, sizeof(bpt_body))
/** The galaxy that a body at a place would belong to.
 *  @return BPT_ERROR_NOT_FOUND if no woken well is within BPT_GALAXY_REACH cells. */
BPT_API bpt_status bpt_universe_galaxy_at_sized(const bpt_universe *universe, double ring,
                                                double tube, bpt_galaxy *galaxy,
                                                size_t galaxy_size);
#define bpt_universe_galaxy_at(...) bpt_universe_galaxy_at_sized(__VA_ARGS__, sizeof(bpt_galaxy))
/** The bodies' mass for each cell of area, row by row on a grid of equal-area rows. Each body
 *  counts in the one bin that holds it, and the mean is 1 at birth. */
BPT_API bpt_status bpt_universe_density(const bpt_universe *universe, float *density,
                                        uint32_t columns, uint32_t rows);
/** The data field, 4 bytes for each cell, row by row: sRGB, then 255 where lit and 0 where dark. */
BPT_API bpt_status bpt_universe_field(const bpt_universe *universe, uint8_t *rgba, size_t cells);

/* Editing is allowed while expanding. A failure names the row and the field, and changes nothing.
 * Angles wrap, and a speed is held to that of light. */

/** Changes the bodies with these ids in place, and leaves the others. Start from records that were
 *  read at this tick: a field that is as it was read changes nothing. It reads position, velocity,
 *  mass, gas, metals, spin and colour. A body keeps its id and its stars, so a new `mass` changes
 *  its gas; `gas` counts only where `mass` is unchanged. A record with BPT_NO_ID is added as a
 *  body of gas. The net change of mass enters the ledger's `added`.
 *  @return BPT_ERROR_NOT_FOUND if an id names no body now. */
BPT_API bpt_status bpt_universe_edit_bodies_sized(bpt_universe *universe, const bpt_body *bodies,
                                                  size_t count, size_t body_size);
#define bpt_universe_edit_bodies(...) bpt_universe_edit_bodies_sized(__VA_ARGS__, sizeof(bpt_body))
/** Removes bodies with their stars, and takes their mass off the ledger's `added`. The ledger
 *  restarts if less than a millionth of the mass is left. An id may come twice. */
BPT_API bpt_status bpt_universe_remove_bodies(bpt_universe *universe, const uint32_t *ids,
                                              size_t count);
/** Makes these the only bodies. Records with ids are edited as above, and the bodies left out are
 *  removed, so writing back what was read changes nothing.
 *
 *  If no record has an id, every body is replaced with these, as gas, and the ledger restarts. New
 *  ids follow the order given. BPT_NO_ID is no id, and nor is the 0 of zeroed records: where no
 *  other id is given, a 0 names body 0 only if it comes once, and at that body's very place. */
BPT_API bpt_status bpt_universe_set_bodies_sized(bpt_universe *universe, const bpt_body *bodies,
                                                 size_t count, size_t body_size);
#define bpt_universe_set_bodies(...) bpt_universe_set_bodies_sized(__VA_ARGS__, sizeof(bpt_body))

/** As for bodies. It reads position, velocity, mass, store and `awake`, which cannot go back to 0.
 */
BPT_API bpt_status bpt_universe_edit_wells_sized(bpt_universe *universe, const bpt_well *wells,
                                                 size_t count, size_t well_size);
#define bpt_universe_edit_wells(...) bpt_universe_edit_wells_sized(__VA_ARGS__, sizeof(bpt_well))
/** As for bodies. */
BPT_API bpt_status bpt_universe_remove_wells(bpt_universe *universe, const uint32_t *ids,
                                             size_t count);
/** As for bodies. */
BPT_API bpt_status bpt_universe_set_wells_sized(bpt_universe *universe, const bpt_well *wells,
                                                size_t count, size_t well_size);
#define bpt_universe_set_wells(...) bpt_universe_set_wells_sized(__VA_ARGS__, sizeof(bpt_well))

BPT_END

#endif
