/* The galaxies and resolved stars of a scene: where they are drawn, and what they are.
 *
 * Positions are the scene's own, as a view's `eye` is: subtract a frame's `origin` to compare them
 * with its points. They depend on the view's times and on `comoving`, never on its camera.
 *
 * A resolved star has an address within its galaxy, which a point's source gives as `star`. The
 * address is above 0 and below 2^53, and names the same star from any camera, on any platform and
 * at any later tick, until the galaxy has fallen into another. */
#ifndef BPT_SCENE_GALAXIES_H
#define BPT_SCENE_GALAXIES_H

#include "galaxies.h"
#include "scene_frame.h"

BPT_BEGIN

/** The most stars that one galaxy resolves into. */
#define BPT_MAX_GALAXY_STARS 1e11

/** A galaxy as a frame shows it. */
typedef struct bpt_drawn_galaxy {
    uint32_t id;         /**< Its central well's; its heir's, if the one asked for has merged. */
    uint32_t morphology; /**< A bpt_morphology. */
    /** [scene units] Its centre. That of a galaxy that has merged slides into its heir's. */
    double position[3];
    double axis[3]; /**< The unit normal of its disk, on the side that is away from the skin. */
    double radius;  /**< [scene units] Holds nearly all its light: a camera should frame this. */
    double light;   /**< Its points' mean colour times their area in scene units, before dust. */
    double stars;   /**< How many stars it resolves into, remnants included. */
} bpt_drawn_galaxy;

/** A resolved star, at a view's moment. */
typedef struct bpt_star {
    uint32_t galaxy;     /**< Its galaxy's id. */
    uint32_t kind;       /**< A bpt_kind. A star that has died stays, as its remnant. */
    uint64_t address;    /**< Within that galaxy. */
    double position[3];  /**< [scene units] Its centre. */
    double radius;       /**< [scene units] Of the sphere that is drawn for it. */
    double birth_mass;   /**< [Suns] Its mass when it was born. */
    double mass;         /**< [Suns] Its mass now. */
    double age_gyr;      /**< [Gyr] Since it was born. */
    double lifetime_gyr; /**< [Gyr] The age at which it dies; infinity for a brown dwarf. */
    double temperature;  /**< [K] Of its surface. */
    double luminosity;   /**< [solar luminosities] At all wavelengths. */
    double solar_radii;  /**< Its true radius over the Sun's. */
    double metals;       /**< The share of its mass, at birth. */
} bpt_star;

/** Reads a galaxy by its id, through any mergers. BPT_NO_ID is the brightest.
 *  @return BPT_ERROR_NOT_FOUND if no galaxy has had that id, or there is none. */
BPT_API bpt_status bpt_scene_galaxy_sized(const bpt_scene *scene, const bpt_view *view, uint32_t id,
                                          bpt_drawn_galaxy *galaxy, size_t galaxy_size);
#define bpt_scene_galaxy(...) bpt_scene_galaxy_sized(__VA_ARGS__, sizeof(bpt_drawn_galaxy))

/** Lists the galaxies that have stars, the brightest first.
 *  @param count Receives how many there are; at most `capacity` are written. */
BPT_API bpt_status bpt_scene_galaxies_sized(const bpt_scene *scene, const bpt_view *view,
                                            bpt_drawn_galaxy *galaxies, size_t capacity,
                                            size_t *count, size_t galaxy_size);
#define bpt_scene_galaxies(...) bpt_scene_galaxies_sized(__VA_ARGS__, sizeof(bpt_drawn_galaxy))

/** Lists galaxies for a gallery or a tour: the brightest of each morphology, then the second
 *  brightest of each, and so on. Merging ones and faded irregulars come last.
 *  @param count Receives how many were written. */
BPT_API bpt_status bpt_scene_notable_galaxies_sized(const bpt_scene *scene, const bpt_view *view,
                                                    bpt_drawn_galaxy *galaxies, size_t capacity,
                                                    size_t *count, size_t galaxy_size);
#define bpt_scene_notable_galaxies(...)                                                            \
    bpt_scene_notable_galaxies_sized(__VA_ARGS__, sizeof(bpt_drawn_galaxy))

/** Reads a star by its galaxy's id and its address. An address of 0 chooses a star that is worth a
 *  visit: one like the Sun, on an arm if there are any. BPT_NO_ID is the brightest galaxy.
 *  @return BPT_ERROR_NOT_FOUND, with the reason, if no star has that address, if it is yet to be
 *          born, or if its galaxy has fallen into another. */
BPT_API bpt_status bpt_scene_star_sized(const bpt_scene *scene, const bpt_view *view,
                                        uint32_t galaxy, uint64_t address, bpt_star *star,
                                        size_t star_size);
#define bpt_scene_star(...) bpt_scene_star_sized(__VA_ARGS__, sizeof(bpt_star))

BPT_END

#endif
