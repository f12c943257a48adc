/* Naming a temporary file in its target's folder: a rename cannot cross disks. */
#ifndef BPT_CORE_FILES_TEMPORARY_NAME_H
#define BPT_CORE_FILES_TEMPORARY_NAME_H

#include "core/files/platform.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Each concurrent or killed save of one process number may hold one name. */
enum { TEMPORARY_NAMES = 10000 };

/* Tries names until `claim` finds one free: it fails with EEXIST for one that is taken. `folder` is
 * the length of the target's folder, with its last separator. */
static inline int claim_temporary_name(replacement *file, int folder, long process,
                                       int (*claim)(replacement *file))
{
    for (int number = 0; number < TEMPORARY_NAMES; number++) {
        char name[PATH_SIZE];
        errno = ENAMETOOLONG;
        if (snprintf(name, sizeof name, "%.*s.bpt-%ld-%d.tmp", folder, file->target, process,
                     number) >= PATH_SIZE)
            break;
        memcpy(file->temporary, name, sizeof name);
        if (claim(file) >= 0) return 0;
        if (errno != EEXIST) break;
    }
    file->temporary[0] = '\0';
    return -1;
}

#endif
