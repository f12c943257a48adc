/* Writing files through bpt/files.h, so that a failure or a signal leaves the old one whole. */
#ifndef DRIVER_OUTPUT_H
#define DRIVER_OUTPUT_H

#include <bpt/files.h>
#include <bpt/universe.h>
#include <stdbool.h>

/* Refuses a path that could not be written, and leaves no trace. Call it before the long work. */
void output_check(const char *path);
/* Makes a folder, and those above it, if it is not there. */
void output_make_folder(const char *path);

/* Two may be open at once. A write needs no check, since output_finish() reports its failure. */
bpt_file *output_begin(const char *path, uint32_t flags);
void output_finish(bpt_file *file);
/* Both at once. */
void output_bytes(const char *path, uint32_t flags, const void *bytes, size_t size);
void output_snapshot(const char *path, const bpt_universe *universe);

/* Whether `path` ends in `extension`, in any letter case. */
bool has_extension(const char *path, const char *extension);

#endif
