/* Reading the processor quota of control groups, of versions 1 and 2. */
#include "core/system/cgroup.h"

#ifdef __linux__

#include "core/math/exact.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATH_SIZE = 1024, LIST_SIZE = 4096, NUMBERS_SIZE = 64 };

/* Leaves the text empty on any failure. fopen would allocate behind the host's back. */
static void read_text(const char *folder, const char *name, char *text, size_t size)
{
    char path[PATH_SIZE];
    ssize_t length = 0;
    const bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_SIZE;
    const int file = fits ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file >= 0) {
        length = read(file, text, size - 1);
        (void)close(file);
    }
    text[length > 0 ? length : 0] = '\0';
}

/* Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. No quota is "max" in
 * one and -1 in the other. */
static uint32_t cores_of_group(const char *folder, bool unified)
{
    char text[NUMBERS_SIZE], *rest;
    read_text(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", text, sizeof text);
    const long long quota = strtoll(text, &rest, 10);
    if (!unified) read_text(folder, "cpu.cfs_period_us", rest = text, sizeof text);
    const long long period = strtoll(rest, NULL, 10);
    if (quota <= 0 || period <= 0 || quota / period >= UINT32_MAX) return UINT32_MAX;
    return (uint32_t)((quota - 1) / period + 1);
}

/* A container may see its own group at the top, under the name that it has outside. */
static uint32_t cores_from_group_up(const char *root, const char *group, bool unified)
{
    char folder[PATH_SIZE];
    const int top =
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, unified ? "" : "/cpu");
    if (top >= PATH_SIZE) return UINT32_MAX;
    (void)snprintf(folder + top, sizeof folder - (size_t)top, "%s", group);

    uint32_t cores = cores_of_group(folder, unified);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        cores = min_u32(cores, cores_of_group(folder, unified));
    }
    return cores;
}

static bool lists_cpu(char *controllers)
{
    char *rest;
    for (const char *name = strtok_r(controllers, ",", &rest); name;
         name = strtok_r(NULL, ",", &rest))
        if (strcmp(name, "cpu") == 0) return true;
    return false;
}

/* Each line is "NUMBER:CONTROLLERS:GROUP", and version 2 lists no controllers. */
uint32_t cgroup_cores(const char *root)
{
    char list[LIST_SIZE], *rest;
    uint32_t cores = UINT32_MAX;
    read_text(root, "proc/self/cgroup", list, sizeof list);
    for (char *line = strtok_r(list, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group) continue;
        *group++ = '\0';
        const bool unified = !*controllers;
        if (unified || lists_cpu(controllers))
            cores = min_u32(cores, cores_from_group_up(root, group, unified));
    }
    return cores;
}

#endif
