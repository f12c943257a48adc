/* Digests, snapshots and clones.
 *
 * A snapshot holds the config, the whole state and every command, applied or not. It holds no
 * host, no events and no timings. Its bytes are the same on every platform. */
#ifndef BPT_SNAPSHOT_H
#define BPT_SNAPSHOT_H

#include "universe.h"

BPT_BEGIN

/** The parts of the state, each with a digest of its own. */
typedef enum bpt_module {
    BPT_MODULE_CONFIG,
    BPT_MODULE_COMMANDS, /**< Those already applied. */
    BPT_MODULE_STEP,     /**< The clock, the history and the recent flashes. */
    BPT_MODULE_NOVA,     /**< The painting and the data field. */
    BPT_MODULE_MATTER,   /**< Bodies and wells. */
    BPT_MODULE_STARS,
    BPT_MODULE_GALAXIES,
    BPT_MODULE_COUNT
} bpt_module;

/** A lower-case name, such as "matter"; NULL when out of range. */
BPT_API const char *bpt_module_name(bpt_module module);

/** XXH3 of the whole state. One config with its inputs gives one digest at each tick.
 *  Commands that are still to be applied do not count. */
BPT_API uint64_t bpt_universe_digest(const bpt_universe *universe);
/** One module's share of the digest, to show where two peers part; 0 when out of range. */
BPT_API uint64_t bpt_universe_module_digest(const bpt_universe *universe, bpt_module module);

/** Above the usual run of the largest config. A larger snapshot is neither written nor read. */
#define BPT_MAX_SNAPSHOT_BYTES (UINT64_C(1) << 34)

/** The bytes that a snapshot of the present tick takes. */
BPT_API size_t bpt_universe_snapshot_size(const bpt_universe *universe);
/** Writes bpt_universe_snapshot_size() bytes, at any alignment. It allocates nothing.
 *  @return BPT_ERROR_LIMIT if `capacity` is too small. */
BPT_API bpt_status bpt_universe_snapshot(const bpt_universe *universe, void *snapshot,
                                         size_t capacity);

/** Replaces the config, the state and the commands with a snapshot's, which is validated in full
 *  first. The handle keeps its host and its timings; its held events count as dropped. It is
 *  quickest when the config is the same and the snapshot lies at a multiple of 8 bytes.
 *  @param size The snapshot's own size, or that of a larger buffer which begins with it.
 *  @return BPT_ERROR_SNAPSHOT if it is damaged, or of a newer format or physics. */
BPT_API bpt_status bpt_universe_restore(bpt_universe *universe, const void *snapshot, size_t size);
/** Makes a new universe from a snapshot. */
BPT_API bpt_status bpt_universe_from_snapshot(const void *snapshot, size_t size,
                                              const bpt_host *host, bpt_universe **universe);

/** Writes a snapshot to a file as files.h does, so that a save which fails or is killed leaves any
 *  old file whole. */
BPT_API bpt_status bpt_universe_save(const bpt_universe *universe, const char *path);
/** Makes a new universe from a saved file. */
BPT_API bpt_status bpt_universe_load(const char *path, const bpt_host *host,
                                     bpt_universe **universe);

/** Makes an independent copy, commands included. With a NULL host it takes the original's. */
BPT_API bpt_status bpt_universe_clone(const bpt_universe *universe, const bpt_host *host,
                                      bpt_universe **clone);

/** The oldest physics version that has stepped this universe. It is below bpt_physics_version()
 *  when an older release's snapshot is being continued; no digest is promised then. */
BPT_API uint32_t bpt_universe_oldest_physics(const bpt_universe *universe);

/** What a snapshot says of itself. */
typedef struct bpt_snapshot_info {
    uint32_t size;    /**< Set to sizeof(bpt_snapshot_info) before the call. */
    uint32_t format;  /**< The version of its format. */
    uint32_t physics; /**< As bpt_universe_oldest_physics(). */
    uint32_t tick;    /**< [ticks] When it was taken. */
    uint64_t bytes;   /**< [bytes] Its length. */
    uint64_t digest;  /**< As bpt_universe_digest(); see bpt_snapshot_inspect(). */
} bpt_snapshot_info;

/** Validates a snapshot in full without allocating a universe. With
 *  bpt_config_estimate_memory(), this lets a host turn down a peer's universe as too large.
 *  An older release's snapshot has a digest only once it is opened. That is done here if it takes
 *  at most 64 MiB and 16 times the snapshot's size; otherwise the digest is 0.
 *  @param config If not NULL, receives the snapshot's config. */
BPT_API bpt_status bpt_snapshot_inspect(const void *snapshot, size_t size, const bpt_host *host,
                                        bpt_snapshot_info *info, bpt_config *config);

BPT_END

#endif
