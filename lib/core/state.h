/* The one list of a module's state, behind its digest, its snapshot and its copy.
 *
 * A module that has state gives four functions:
 *   walk      names each part in a fixed order: values first, then the arrays that they count.
 *   check     validates a view: a struct with settings and values filled in, whose arrays point
 *             into a snapshot, and which has nothing derived. It must refuse whatever would make a
 *             later tick or read overrun, hang or leave the finite numbers.
 *   fit       makes room for a view's arrays, and changes no state.
 *   restored  rebuilds what is derived, once a walk has copied the parts in. It cannot fail.
 *
 * Parts hold fixed-width fields, with no padding and no pointers. */
#ifndef BPT_CORE_STATE_H
#define BPT_CORE_STATE_H

#include "core/system/workers.h"

typedef struct state_walk state_walk;
struct state_walk {
    void (*value)(state_walk *walk, const char *name, void *value, size_t bytes);
    /* `pointer` is the address of the array's pointer; only binding a view writes to it. */
    void (*array)(state_walk *walk, const char *name, void *pointer, uint64_t bytes);
};

#define STATE_VALUE(walk, name, object) (walk)->value(walk, name, &(object), sizeof(object))
#define STATE_ARRAY(walk, name, pointer, count)                                                    \
    (walk)->array(walk, name, (void *)&(pointer), (uint64_t)(count) * sizeof *(pointer))

/* A check that gathers from all over an array asks for what it will need this many items on. */
enum { CHECK_LOOKAHEAD = 48 };

/* Whether items `begin` up to `end` are all sound. `begin` is a whole number of vectors. */
typedef bool range_check(const void *context, size_t begin, size_t end);
bool state_all_sound(const workers *workers, size_t count, range_check *check, const void *context);

#endif
