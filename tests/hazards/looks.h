/* Reading and drawing everything that a host can, as a check on a universe. The fuzzer shares it.
 */
#ifndef BPT_TESTS_HAZARDS_LOOKS_H
#define BPT_TESTS_HAZARDS_LOOKS_H

#include <bpt/bpt.h>

typedef struct looks {
    uint64_t hash;     /* Of all that was read and drawn. */
    const char *fault; /* What was not finite, or the call that failed; NULL if all is well. */
} looks;

/* `scene` may be NULL, to draw nothing. */
looks look_at(const bpt_universe *universe, bpt_scene *scene);
/* Only draws, from the scene's last capture. */
void look_at_frame(looks *looks, bpt_scene *scene);

#endif
