/* Reading a file, and replacing one without allocating. */
#ifndef BPT_CORE_FILES_FILES_H
#define BPT_CORE_FILES_FILES_H

#include "core/files/platform.h"

#include <bpt/files.h>

typedef struct input_file {
    int descriptor;
    const char *path; /* As the host gave it, for messages. */
    uint64_t bytes;
} input_file;

/* Opens a regular file. */
bpt_status input_open(const char *path, input_file *file);
bpt_status input_read(const input_file *file, void *bytes, uint64_t count);
void input_close(const input_file *file);

struct bpt_file {
    replacement system;
    const char *path; /* As the host gave it, for messages. */
    uint32_t flags;
    int failure;   /* The errno of the first write that failed, or 0. */
    bpt_host host; /* Of one from bpt_file_create(). */
};

/* Begins a file in the caller's own memory. If that succeeds, write to it and then commit it. */
bpt_status file_begin(bpt_file *file, const char *path, uint32_t flags);

#endif
