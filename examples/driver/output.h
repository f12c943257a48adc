/* Writing files so that a failure leaves the user's old one whole. */
#ifndef DRIVER_OUTPUT_H
#define DRIVER_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

/* Refuses a path that could not be written, and leaves no trace. Call it before the long work. */
void output_check(const char *path);
/* Makes a folder, and those above it, if it is not there. */
void output_make_folder(const char *path);
/* Whether two paths lead to one file, which need not exist yet. */
bool output_same_file(const char *a, const char *b);

/* Opens a temporary file beside `path`; there is one at a time. Errors in writing to it need no
 * check, since output_finish() reports them. */
FILE *output_begin(const char *path);
/* Gives the temporary file its real name. */
void output_finish(FILE *file);
/* Both at once. */
void output_bytes(const char *path, const void *bytes, size_t size);

/* Whether `path` ends in `extension`, in any letter case. */
bool has_extension(const char *path, const char *extension);

#endif
