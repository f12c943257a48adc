#!/bin/sh
# Prints lib/core/symbols.h for the objects given.
set -eu

cat <<'TEXT'
/* The names that the library's files share, each behind a prefix so that none can collide with a
 * host's, however the sources are built. Written by `make symbols`; do not edit. */
#ifndef BPT_CORE_SYMBOLS_H
#define BPT_CORE_SYMBOLS_H

/* clang-format off */
TEXT
nm --extern-only --defined-only --portability "$@" |
    sed -n 's/^\(bpt__\)*\([A-Za-z][A-Za-z0-9_]*\) [A-Za-z].*/\2/p' |
    grep -v "^bpt_" | LC_ALL=C sort -u | sed 's/.*/#define & bpt__&/'
printf '/* clang-format on */\n\n#endif\n'
