/* Invariants, checked in test builds alone: the released library never ends the process. */
#ifndef BPT_CORE_ASSERT_H
#define BPT_CORE_ASSERT_H

#ifdef BPT_ASSERTS
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
/* The condition is still compiled, so it cannot go stale. */
#define ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
