/* Writing a file so that it replaces the old one whole, or not at all.
 *
 * The new contents go to a temporary file in the same folder. A commit flushes that to the disk,
 * renames it over the path and flushes the folder. Until then the path is untouched, whatever
 * fails. On Linux and Windows the system itself removes the temporary file if the process dies.
 *
 * A symbolic link is followed, even one that leads nowhere yet. The new file keeps the old one's
 * permissions, and its owner and group where the process may give them. A read-only file, a
 * folder, a pipe or a device is refused. Paths are UTF-8 on Windows. */
#ifndef BPT_FILES_H
#define BPT_FILES_H

#include "base.h"

BPT_BEGIN

/** A file that is being written. One thread at a time may use it. */
typedef struct bpt_file bpt_file;

enum {
    /** Flushes nothing to the disk unless an old file is at stake: for the frames of a film. */
    BPT_FILE_QUICK = 1
};

/** Begins a file for `path`. Creating one and destroying it checks that a path can be written.
 *  @param flags 0, or BPT_FILE_QUICK. */
BPT_API bpt_status bpt_file_create(const char *path, uint32_t flags, const bpt_host *host,
                                   bpt_file **file);
/** Appends bytes, with no buffering. After a failure, each later write and the commit fail for the
 *  same cause, so it is enough to check the commit. */
BPT_API bpt_status bpt_file_write(bpt_file *file, const void *bytes, size_t count);
/** Puts the file in place. If only the folder's flush fails, the new file is there, and the
 *  message says so.
 *  @return BPT_ERROR_STATE if it was committed already. */
BPT_API bpt_status bpt_file_commit(bpt_file *file);
/** Discards what has not been committed. Accepts NULL. */
BPT_API void bpt_file_destroy(bpt_file *file);

/** Creates, writes and commits in one call. It allocates nothing. */
BPT_API bpt_status bpt_file_replace(const char *path, const void *bytes, size_t count);

/** The temporary file's descriptor, for a writer that seeks or is another program. It is open for
 *  reading and writing, closes on exec, and stays the library's. -1 after a commit. */
BPT_API int32_t bpt_file_descriptor(const bpt_file *file);
/** The temporary file's path, for a signal handler to remove. It is empty where the system will do
 *  that, and valid until the file is destroyed. */
BPT_API const char *bpt_file_temporary_path(const bpt_file *file);

/** 1 if two paths lead to one file, which need not exist yet. */
BPT_API uint32_t bpt_file_same(const char *a, const char *b);

/** The errno behind this thread's last BPT_ERROR_FILE, from any call. */
BPT_API int32_t bpt_file_errno(void);

BPT_END

#endif
