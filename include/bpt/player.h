/* Playing a universe: one call a frame paces it, steps it and captures it, off the host's thread
 * where there are threads. It pauses, seeks to any moment, takes commands, and gives cues for
 * sound.
 *
 *     bpt_player_update(player, elapsed, &view);
 *     bpt_camera_aim(&camera, bpt_player_scene(player), elapsed, &view);
 *     bpt_scene_emit(bpt_player_scene(player), &view, &buffers, &frame);
 *
 * The drawn moment is one number, `time`, in ticks and to six decimal places. It alone decides the
 * view's times, so a seek to it gives the same frame as playing did, at any pace.
 * A library built with PLAYER=0 lacks these calls. */
#ifndef BPT_PLAYER_H
#define BPT_PLAYER_H

#include "commands.h"
#include "scene_pace.h"

BPT_BEGIN

/** One thread at a time may use a player. */
typedef struct bpt_player bpt_player;

/** What is fixed when a player is made. Start from bpt_player_options_default(). */
typedef struct bpt_player_options {
    uint32_t size; /**< sizeof(bpt_player_options). */
    /** Nonzero, the default, steps ahead on a thread of its own if one can be started, and the
     *  picture waits when that falls behind. Otherwise bpt_player_update() does the work, and its
     *  result depends on its arguments alone, as a film or a script wants. */
    uint32_t background;
    uint32_t max_ticks; /**< [ticks] 8: the most that one update plays. Time past that is let go. */
    /** [ticks] 32: without a thread, the most that one update steps toward a seek. */
    uint32_t max_seek_ticks;
    /** [bytes] The most that keyframes may hold: 3 GiB, or 256 MiB where pointers have 32 bits.
     *  They lie 20 ticks apart while they fit. The first is kept whatever its size. */
    uint64_t keyframe_bytes;
} bpt_player_options;

/** The options with every default. */
BPT_API void bpt_player_options_default_sized(bpt_player_options *options, size_t options_size);
static inline bpt_player_options bpt_player_options_default(void)
{
    bpt_player_options options;
    bpt_player_options_default_sized(&options, sizeof options);
    return options;
}

/** Starts playing a copy of `universe`, paced, from its present tick to dissipation.
 *  @param host    Its functions may be called from the player's thread and the caller's at once.
 *  @param options NULL is the defaults. */
BPT_API bpt_status bpt_player_create(const bpt_universe *universe, const bpt_host *host,
                                     const bpt_player_options *options, bpt_player **player);
/** Accepts NULL. It waits for one tick at most. */
BPT_API void bpt_player_destroy(bpt_player *player);

/** Lets `seconds` pass, and sets the view's glide and its two drawn times.
 *  @return A step's failure, once. The last picture stays, and the next update tries again. */
BPT_API bpt_status bpt_player_update(bpt_player *player, double seconds, bpt_view *view);

/** The capture to draw, with its skin painted already if there is a thread. The player owns it:
 *  ask again after every update or wait, and capture nothing into it. */
BPT_API bpt_scene *bpt_player_scene(bpt_player *player);

/** Where a player stands. */
typedef struct bpt_playback {
    uint32_t size;           /**< Set to sizeof(bpt_playback) before the call. */
    uint32_t paused;         /**< 1 if it is paused. */
    uint32_t seeking;        /**< 1 if a seek has yet to arrive. */
    uint32_t ended;          /**< 1 if it has played up to `last_tick`. */
    double time;             /**< [ticks] The drawn moment. Only a seek moves it back. */
    double goal;             /**< [ticks] Where a seek is going; otherwise `time`. */
    double flips_per_second; /**< [flips/s] The pace at this moment; 0 when flat out. */
    uint32_t pace;           /**< A bpt_pace. */
    uint32_t last_tick;      /**< [ticks] Where playing stops. */
    uint32_t reached_tick;   /**< [ticks] The furthest stepped: a seek up to here is quick. */
    uint32_t keyframes;      /**< How many there are. */
    uint64_t keyframe_bytes; /**< [bytes] What they hold. */
    uint32_t
        milestone_ticks[BPT_MILESTONE_COUNT]; /**< [ticks] The run's timeline, by bpt_milestone. */
} bpt_playback;

/** Never blocks. */
BPT_API bpt_status bpt_player_playback(const bpt_player *player, bpt_playback *playback);

/** Nonzero holds the drawn moment, and 0 plays on. Seeks still arrive while it is paused. */
BPT_API bpt_status bpt_player_pause(bpt_player *player, uint32_t paused);
/** Changes the pace. Only BPT_PACE_FIXED reads `flips_per_second`. */
BPT_API bpt_status bpt_player_set_pace(bpt_player *player, bpt_pace pace, double flips_per_second);
/** Sets where playing stops. A seek may go past it. */
BPT_API bpt_status bpt_player_set_last_tick(bpt_player *player, uint32_t last_tick);

/** Asks for a moment, in ticks, which later updates bring; one past dissipation is dissipation.
 *  The first seek to before the player's start blocks, while it replays the run from its config.
 *  @return BPT_ERROR_STATE if that replay gives another universe, as after an edit. */
BPT_API bpt_status bpt_player_seek(bpt_player *player, double time);
/** Blocks until any seek has arrived. Follow it with an update, to set the view's times. */
BPT_API bpt_status bpt_player_wait(bpt_player *player);

/* ---- Changing the run. These wait for the ticks in hand. ---- */

/** Adds commands to the run, all or none. They stay in it, and act again after a seek back. A tick
 *  of 0 is as soon as can be; one that is past changes the run from there, as by a seek in place.
 */
BPT_API bpt_status bpt_player_submit_sized(bpt_player *player, const bpt_command *commands,
                                           size_t count, size_t command_size);
#define bpt_player_submit(...) bpt_player_submit_sized(__VA_ARGS__, sizeof(bpt_command))

/** Paints the Pulsecore as bpt_universe_paint() does, at any moment: the run is played again from
 *  the filling, as by a seek in place. NULL goes back to the seed's colours. */
BPT_API bpt_status bpt_player_paint(bpt_player *player, const uint8_t *rgba, uint32_t width,
                                    uint32_t height);

/** Lends the universe at the drawn tick, to read, save or clone, after any seek has arrived. It may
 *  replay from a keyframe. The loan ends at the next call that takes a player which is not const.
 */
BPT_API bpt_status bpt_player_universe(bpt_player *player, const bpt_universe **universe);

/* ---- Cues ---- */

/** What a cue tells of. */
typedef enum bpt_cue_kind {
    BPT_CUE_NOVA,          /**< `id` is its harmonic: 1 for the Null Nova, up to 4 for spacetime. */
    BPT_CUE_ENDING,        /**< `id` is the bpt_milestone: the final well, or a later one. */
    BPT_CUE_SUPERNOVA,     /**< In body `id`. */
    BPT_CUE_GALAXY_MERGER, /**< Another galaxy has fallen into galaxy `id`. */
    BPT_CUE_QUASAR,        /**< Galaxy `id` begins to light as one. */
    BPT_CUE_KIND_COUNT
} bpt_cue_kind;

/** Something that has just been drawn happening, as a note for the host to strike. */
typedef struct bpt_cue {
    uint32_t tick;      /**< [ticks] When it happened. */
    uint32_t kind;      /**< A bpt_cue_kind. */
    uint32_t id;        /**< As its kind says. */
    float loudness;     /**< An amplitude, from 0 to 1. */
    float pitch;        /**< [Hz] All lie on one pentatonic scale, and heavier is lower. */
    float seconds;      /**< [s] How long it should take to die away. */
    double ring, tube;  /**< [turns] Where it happened, round the ring and round the tube. */
    double position[3]; /**< [scene units] That place; the centre for a nova or an ending. */
} bpt_cue;

/** The most cues that wait to be taken. Past that, the oldest are let go. */
#define BPT_MAX_CUES 4096

/** Moves out up to `capacity` cues, oldest first, and returns how many. Each comes once, with the
 *  update that draws its tick. What a seek passes over gives none.
 *  @param view Decides where places are drawn; NULL is the default view. */
BPT_API size_t bpt_player_take_cues_sized(bpt_player *player, const bpt_view *view, bpt_cue *cues,
                                          size_t capacity, size_t cue_size);
#define bpt_player_take_cues(...) bpt_player_take_cues_sized(__VA_ARGS__, sizeof(bpt_cue))

/* ---- Speed ---- */

/** Counts a frame, with the time since the last and the part of it that was spent drawing. */
BPT_API bpt_status bpt_player_count_frame(bpt_player *player, double wall_seconds,
                                          double drawing_seconds);
/** Averages the frames counted in one epoch, or with BPT_EPOCH_COUNT those of the last 2 seconds.
 */
BPT_API bpt_status bpt_player_speed_sized(const bpt_player *player, bpt_epoch epoch,
                                          bpt_speed *speed, size_t speed_size);
#define bpt_player_speed(...) bpt_player_speed_sized(__VA_ARGS__, sizeof(bpt_speed))

BPT_END

#endif
