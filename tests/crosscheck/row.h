/* One row of the digest table. */
#ifndef BPT_TESTS_CROSSCHECK_ROW_H
#define BPT_TESTS_CROSSCHECK_ROW_H

#include <bpt/bpt.h>

void print_heading(void);
/* Prints digests of the state, of what a host reads, of a frame, of the skin and of pictures. */
void print_row(const char *name, const bpt_universe *universe, bpt_scene *scene,
               bpt_renderer *renderer);

#endif
