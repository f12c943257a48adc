/* What every call shares: versions, status codes, and the services that a host lends.
 *
 * A program built on these headers runs on any later library. Structs grow only at their end, and
 * the library always learns the size that the caller was compiled with:
 *   - A struct that begins with `size` says so itself.
 *   - For any other record, the macro bpt_NAME() passes the size to bpt_NAME_sized(), which is the
 *     function that the library exports.
 *   - A struct marked "Fixed layout" never changes.
 *
 * Enums gain values only at their end, so expect values past the _COUNT that you know.
 * A field's comment begins with its unit in brackets, unless it is a pure number. */
#ifndef BPT_BASE_H
#define BPT_BASE_H

#include <stddef.h>
#include <stdint.h>

/* On Windows, define BPT_IMPORTS to call the DLL directly and not through the linker's stubs. */
#if defined(_WIN32) && defined(BPT_EXPORTS)
#define BPT_API __declspec(dllexport)
#elif defined(_WIN32) && defined(BPT_IMPORTS)
#define BPT_API __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define BPT_API __attribute__((visibility("default")))
#else
#define BPT_API
#endif

#ifdef __cplusplus
#define BPT_BEGIN extern "C" {
#define BPT_END }
#else
#define BPT_BEGIN
#define BPT_END
#endif

BPT_BEGIN

#define BPT_VERSION "0.2.0"
/** The soname's number. New calls, fields and values leave it as it is. */
#define BPT_ABI_VERSION 2
/** The snapshot format that this release writes. */
#define BPT_SNAPSHOT_VERSION 2
/** Digests are promised within one physics version. */
#define BPT_PHYSICS_VERSION 2

/** BPT_VERSION, as the linked library has it. */
BPT_API const char *bpt_version(void);
/** BPT_ABI_VERSION, as the linked library has it. */
BPT_API uint32_t bpt_abi_version(void);
/** BPT_SNAPSHOT_VERSION, likewise. */
BPT_API uint32_t bpt_snapshot_version(void);
/** BPT_PHYSICS_VERSION, likewise. */
BPT_API uint32_t bpt_physics_version(void);

/** A call that fails changes nothing, unless its own comment says otherwise. */
typedef enum bpt_status {
    BPT_OK = 0,
    BPT_ERROR_ARGUMENT, /**< A value, a name or a text is not valid. */
    BPT_ERROR_STATE,    /**< The call is not allowed in this epoch, or during a background step. */
    BPT_ERROR_LIMIT,    /**< The input is past a stated limit, or a buffer is too small. */
    BPT_ERROR_MEMORY,   /**< The allocator refused. */
    BPT_ERROR_FILE,     /**< A file could not be read or written. */
    BPT_ERROR_SNAPSHOT, /**< A snapshot is damaged, or of a newer format. */
    BPT_ERROR_NOT_FOUND /**< Nothing has that id, or lies at that place. */
} bpt_status;

/** The cause of this thread's last failed call. Valid until its next failure. */
BPT_API const char *bpt_error_message(void);

#define BPT_MAX_THREADS 256

/** One of the jobs handed to a host's parallel-for. */
typedef void bpt_job(void *context, uint32_t index);

/** What a host lends the library. None of it affects any result.
 *  Start from bpt_host_default(). Every call that takes one copies it, and accepts NULL. */
typedef struct bpt_host {
    uint32_t size;    /**< sizeof(bpt_host). */
    uint32_t threads; /**< Threads to work on, the caller's included; 0 is one a usable core. */
    /** The widest vectors to use, in floats: 4, 8 or 16. 0 is the widest that the processor has. */
    uint32_t max_lanes;
    uint32_t reserved;
    void *user; /**< Passed to the three functions below. */
    /** Returns `bytes` at any alignment, or NULL. Set both or neither; the default is malloc. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *block); /**< Frees what `allocate` returned. */
    /** Calls job(context, i) for each i below `count`, on any threads and in any order, and
     *  returns when all are done. Jobs never wait for each other, and `count` is at most
     *  `threads`. NULL selects the library's own pool. */
    void (*parallel_for)(void *user, uint32_t count, bpt_job *job, void *context);
} bpt_host;

/** The library's own threads and malloc. */
BPT_API void bpt_host_default_sized(bpt_host *host, size_t host_size);
static inline bpt_host bpt_host_default(void)
{
    bpt_host host;
    bpt_host_default_sized(&host, sizeof host);
    return host;
}

/** The instruction set that `host` would run on: "avx512", "avx2", "sse2", "neon", "simd128" or
 * "scalar". */
BPT_API const char *bpt_instruction_set(const bpt_host *host);

BPT_END

#endif
