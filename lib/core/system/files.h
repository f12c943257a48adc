/* Reading a file, and replacing one in a single step, on POSIX and on Windows. */
#ifndef BPT_CORE_SYSTEM_FILES_H
#define BPT_CORE_SYSTEM_FILES_H

#include <bpt/base.h>

typedef struct disk_file {
    int descriptor;
    const char *path; /* As the host gave it, for messages. */
    uint64_t bytes;   /* Its length, when opened for reading. */
} disk_file;

/* Opens a regular file for reading. */
bpt_status disk_open(const char *path, disk_file *file);
bpt_status disk_read(const disk_file *file, void *bytes, uint64_t count);
void disk_close(const disk_file *file);

bpt_status disk_write(const disk_file *file, const void *bytes, uint64_t count);
typedef bpt_status disk_writer(const disk_file *file, const void *context);

/* Has `write` fill a temporary file beside `path`, flushes it and renames it. Whatever fails,
 * `path` holds its old contents or the new ones, whole. */
bpt_status disk_replace(const char *path, disk_writer *write, const void *context);

#endif
