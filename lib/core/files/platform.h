/* What differs between POSIX and Windows in opening and replacing files.
 * Each function that returns an int returns a negative one on failure, and sets errno. */
#ifndef BPT_CORE_FILES_PLATFORM_H
#define BPT_CORE_FILES_PLATFORM_H

#include "core/symbols.h"

#include <stdbool.h>

enum { PATH_SIZE = 4096 };

typedef struct replacement {
    int descriptor;            /* Of the temporary file; -1 once it is closed. */
    bool self_removing;        /* Whether the system removes it if the process dies. */
    char target[PATH_SIZE];    /* Absolute, and past every link. */
    char temporary[PATH_SIZE]; /* Empty while it has no name. */
} replacement;

int platform_open_to_read(const char *path);
/* Works out the file that a write to `path` would reach, which need not exist. */
int platform_resolve(const char *path, char target[PATH_SIZE]);
bool platform_same_file(const char *a, const char *b);
bool platform_exists(const char *path);

/* Opens a temporary file for `target`, unless that is one that a write would not replace. */
int platform_begin(replacement *file);
int platform_flush(const replacement *file);
/* Closes the temporary file and gives it the target's name. */
int platform_rename(replacement *file);
int platform_flush_folder(const replacement *file);
/* Closes and removes the temporary file, if it is still there. */
void platform_discard(replacement *file);

#endif
