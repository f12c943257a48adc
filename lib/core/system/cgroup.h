/* The share of the processors that Linux's control groups allow, as a container sets it. */
#ifndef BPT_CORE_SYSTEM_CGROUP_H
#define BPT_CORE_SYSTEM_CGROUP_H

#include "core/symbols.h"

#include <stdint.h>

/* The tightest quota on this process's group and those above it, in cores, rounded up; UINT32_MAX
 * if there is none. `root` is put before /proc and /sys. It exists on Linux alone. */
uint32_t cgroup_cores(const char *root);

#endif
