/* A scene's readouts, as numbers and as UTF-8 text.
 * The text is the same in every locale. Its only character outside ASCII is the middle dot. */
#ifndef BPT_SCENE_TEXT_H
#define BPT_SCENE_TEXT_H

#include "scene_pace.h"

BPT_BEGIN

/** Room for any readout, with its terminator. */
#define BPT_TEXT_SIZE 512

/** The universe's numbers as they were at the capture. */
BPT_API bpt_status bpt_scene_stats(const bpt_scene *scene, bpt_stats *stats);
/** The captured universe's scale. */
BPT_API bpt_status bpt_scene_scale(const bpt_scene *scene, bpt_scale *scale);
/** Its timings, as they were at the capture. */
BPT_API bpt_status bpt_scene_timings(const bpt_scene *scene, bpt_timings *timings);

typedef enum bpt_readout {
    BPT_READOUT_EPOCH,   /**< "Universe · expanding, 62% of its final size · 8.1e21 stars". */
    BPT_READOUT_STARS,   /**< The true count of each kind, or why there are none. */
    BPT_READOUT_WELLS,   /**< "Proto Wells: 1.9e20", later "Wells: ...": true counts. */
    BPT_READOUT_BANNER,  /**< Up to three lines, the title first; empty between banners. */
    BPT_READOUT_SUMMARY, /**< Several lines, the title first; empty before "returned". */
    BPT_READOUT_TIMINGS, /**< A line for each phase. It alone varies from run to run. */
    BPT_READOUT_LEVEL,   /**< "Level 202 · 6.4e60 Tempos · 6.6e122 cells · a pin head ...". */
    BPT_READOUT_COUNT
} bpt_readout;

/** Lower-case names, such as "epoch"; NULL when out of range. */
BPT_API const char *bpt_readout_name(bpt_readout readout);

/** Lines are separated by '\n', with none after the last. */
BPT_API bpt_status bpt_scene_text(const bpt_scene *scene, bpt_readout readout,
                                  char text[BPT_TEXT_SIZE]);

/** "Galaxy · spiral · 3.1e19 stars · ... · a quasar", in true stars and true Suns.
 *  @param star_mult True stars for each drawn one, as a frame gives it. */
BPT_API bpt_status bpt_galaxy_text_sized(const bpt_galaxy *galaxy, double star_mult,
                                         char text[BPT_TEXT_SIZE], size_t galaxy_size);
#define bpt_galaxy_text(...) bpt_galaxy_text_sized(__VA_ARGS__, sizeof(bpt_galaxy))

/** "physics 6.4 ms/Pulse · drawing 2.1 ms · 60 fps · busy 14% · 21 MB".
 *  @param bytes The memory in use, by the host's own count or bpt_config_estimate_memory(). */
BPT_API bpt_status bpt_speed_text_sized(const bpt_speed *speed, double bytes,
                                        char text[BPT_TEXT_SIZE], size_t speed_size);
#define bpt_speed_text(...) bpt_speed_text_sized(__VA_ARGS__, sizeof(bpt_speed))

BPT_END

#endif
