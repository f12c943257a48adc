/* Turning wall-clock seconds into ticks, glide and drawn time.
 * The pace never changes the physics. A player (player.h) does all this, in the background; a host
 * that steps on its own thread does, each frame:
 *
 *     bpt_pacer_advance(&pacer, elapsed, &view, &ticks);
 *     if (ticks) bpt_universe_step(universe, ticks), bpt_scene_capture(scene, universe);
 *     bpt_scene_emit(scene, &view, &buffers, &frame); */
#ifndef BPT_SCENE_PACE_H
#define BPT_SCENE_PACE_H

#include "scene_frame.h"

BPT_BEGIN

typedef enum bpt_pace {
    /** The filling in 20 s and the life in 100 s; the other epochs at the filling's rate. */
    BPT_PACE_PACED,
    BPT_PACE_FIXED,   /**< `flips_per_second` throughout; 0 holds the universe still. */
    BPT_PACE_FLAT_OUT /**< `max_ticks` at every call. */
} bpt_pace;

/** The clock of a playing universe. */
typedef struct bpt_pacer {
    uint32_t size; /**< Set to sizeof(bpt_pacer) before bpt_pacer_start(). */

    /* The host may change these at any time. */
    uint32_t pace;           /**< A bpt_pace. */
    double flips_per_second; /**< [flips/s] The rate of BPT_PACE_FIXED. */
    /** The most ticks that one call asks for, 8 at the start. Time past that is let go, so a slow
     *  frame cannot make the next one slower. */
    uint32_t max_ticks;
    uint32_t last_tick; /**< It asks for no tick past this one: dissipation, at the start. */

    /* The pacer keeps these. */
    uint32_t tick; /**< Where the universe stands once it has taken the ticks asked for. */
    uint32_t reserved;
    uint32_t
        milestone_ticks[BPT_MILESTONE_COUNT]; /**< [ticks] The run's timeline, by bpt_milestone. */
    double glide, seconds, nova_seconds;      /**< As it last set them in a view. */
} bpt_pacer;

/** Starts at the universe's tick, as if the run had come there paced. Start again after a
 *  restore, or after stepping by any other number of ticks than was asked for. */
BPT_API bpt_status bpt_pacer_start(bpt_pacer *pacer, const bpt_universe *universe);

/** Lets `seconds` pass, and sets the view's glide and its two drawn times.
 *  @param ticks Receives how far to step before drawing with that view. */
BPT_API bpt_status bpt_pacer_advance(bpt_pacer *pacer, double seconds, bpt_view *view,
                                     uint32_t *ticks);

/** Goes to a moment, in ticks, as if the run had come there paced, and sets the view's glide and
 * its two drawn times. The moment is rounded to six decimal places, and held to dissipation. The
 *  universe must be brought to the pacer's `tick`. */
BPT_API bpt_status bpt_pacer_seek(bpt_pacer *pacer, double time, bpt_view *view);

/** Seconds from the Null Nova to `tick` at the pacer's pace: a film's length is a difference of
 *  two. Flat out, or held still, it is 0. */
BPT_API double bpt_pacer_seconds_to(const bpt_pacer *pacer, uint32_t tick);

/** How hard the host is working, averaged over two seconds. Start it zeroed. */
typedef struct bpt_speed {
    double physics_ms_per_pulse; /**< [ms] Stepping one Pulse, which is two flips. */
    double drawing_ms;           /**< [ms] Drawing one frame. */
    double frames_per_second;    /**< [1/s] Frames drawn. */
    double busy;                 /**< The share of the time spent on both, 0 to 1. */

    /* Sums since those were last renewed. */
    double wall_seconds, physics_seconds, drawing_seconds; /**< [s] The running sum. */
    uint32_t ticks, frames;                                /**< The running count. */
} bpt_speed;

/** Counts one frame: the time since the last, and the parts spent stepping `ticks` and drawing. */
BPT_API void bpt_speed_count_sized(bpt_speed *speed, double wall_seconds, double physics_seconds,
                                   uint32_t ticks, double drawing_seconds, size_t speed_size);
#define bpt_speed_count(...) bpt_speed_count_sized(__VA_ARGS__, sizeof(bpt_speed))
/** Renews the four figures from the running sums, and keeps those: for an average over any span. */
BPT_API void bpt_speed_average_sized(bpt_speed *speed, size_t speed_size);
#define bpt_speed_average(...) bpt_speed_average_sized(__VA_ARGS__, sizeof(bpt_speed))

BPT_END

#endif
