/* The laws of the model, as pure functions. */
#ifndef BPT_LAWS_H
#define BPT_LAWS_H

#include "base.h"

BPT_BEGIN

typedef enum bpt_kind {
    BPT_KIND_O,
    BPT_KIND_B,
    BPT_KIND_A,
    BPT_KIND_F,
    BPT_KIND_G,
    BPT_KIND_K,
    BPT_KIND_M,
    BPT_KIND_BROWN_DWARF,
    BPT_KIND_GIANT,
    BPT_KIND_SUPERGIANT,
    BPT_KIND_WHITE_DWARF,
    BPT_KIND_NEUTRON_STAR,
    BPT_KIND_STELLAR_WELL,
    BPT_KIND_COUNT
} bpt_kind;

/** "O" to "M", then such names as "brown_dwarf"; NULL when out of range. */
BPT_API const char *bpt_kind_name(bpt_kind kind);

BPT_END

#endif
