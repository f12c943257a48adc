/* Configs and reports as JSON. A library built with JSON=0 lacks these calls.
 *
 * The calls that write return the text's length, and store it as snprintf() does: at most
 * `capacity` bytes with the terminator. Pass NULL and 0 to measure. Seeds and digests are
 * strings, since JSON readers round large numbers; every other number reads back to the bit. */
#ifndef BPT_JSON_H
#define BPT_JSON_H

#include "universe.h"

BPT_BEGIN

/** The longest text that bpt_config_from_json() reads. */
#define BPT_MAX_JSON_BYTES 1048576

/** Sets the parameters that a UTF-8 object such as {"seed": 7, "level": 28} names, and keeps the
 *  others. Keys, strings and the text of numbers are read as bpt_config_set() reads them, and null
 *  is "auto". A seed of 2^53 or more must be a string. A report stands for the config in it. The
 *  text needs no terminator.
 *
 *  Its memory comes from malloc and from cJSON's hooks, and not from the host's allocator.
 *  @return BPT_ERROR_ARGUMENT names the key or the line at fault. */
BPT_API bpt_status bpt_config_from_json(bpt_config *config, const char *text, size_t length);

/** Writes every parameter, as bpt_config_from_json() reads it. */
BPT_API size_t bpt_config_to_json(const bpt_config *config, char *text, size_t capacity);

/** Writes the run report: one object with `tick`, `epoch`, `digest`, `config`, `stats`, `scale`,
 *  `ledger`, `next_seed` and `physics_version`. It depends on the universe's state alone. */
BPT_API size_t bpt_universe_report_json(const bpt_universe *universe, char *text, size_t capacity);

BPT_END

#endif
