/* The parameters that decide a universe, set and read by name. */
#ifndef BPT_CONFIG_H
#define BPT_CONFIG_H

#include "base.h"

BPT_BEGIN

typedef struct bpt_config bpt_config;

typedef enum bpt_parameter_type {
    BPT_PARAMETER_SEED, /**< 64 bits: use the text calls from 2^53 up. */
    BPT_PARAMETER_INTEGER,
    BPT_PARAMETER_REAL,
    BPT_PARAMETER_SWITCH, /**< "true" or "false"; 1 or 0 as a number. */
    BPT_PARAMETER_CHOICE  /**< One of `choices`; its position as a number. */
} bpt_parameter_type;

/** One row of the parameter table. */
typedef struct bpt_parameter {
    const char *name;         /**< As bpt_config_set() takes it. */
    const char *unit;         /**< Empty for a pure number. */
    const char *help;         /**< One line. */
    const char *default_text; /**< "auto" where the default follows from other parameters. */
    const char *choices;      /**< Separated by '|'; empty unless the type is a choice. */
    double minimum, maximum;  /**< The ends of its range. */
    uint32_t type;            /**< A bpt_parameter_type. */
    uint32_t reserved;
} bpt_parameter;

/** Room for any parameter's value as text, with its terminator. */
#define BPT_VALUE_TEXT_SIZE 32

/** The rows of the parameter table. */
BPT_API uint32_t bpt_parameter_count(void);
/** @return NULL past the end of the table. */
BPT_API const bpt_parameter *bpt_parameter_at(uint32_t index);
/** Ignores letter case and surrounding spaces. A failure names the nearest parameter. */
BPT_API bpt_status bpt_parameter_find(const char *name, const bpt_parameter **parameter);

/** Makes a config with every default. */
BPT_API bpt_status bpt_config_create(const bpt_host *host, bpt_config **config);
/** Accepts NULL. */
BPT_API void bpt_config_destroy(bpt_config *config);
/** Copies every value of `from`. */
BPT_API void bpt_config_assign(bpt_config *config, const bpt_config *from);

/** Sets a value from text as people type it ("28", "1e6", " Flat ", "auto"), in any locale. */
BPT_API bpt_status bpt_config_set(bpt_config *config, const char *name, const char *text);
/** Sets a value from a number. */
BPT_API bpt_status bpt_config_set_number(bpt_config *config, const char *name, double value);

/** Makes a sandbox for bodies of one's own, whose masses add up to about `mass`: a flat skin that
 *  does not expand, with gravity alone. An orbit round that whole mass has a speed of one cell a
 *  flip at any radius, and the life lets it cross the field four times. Set `span` and
 *  `model_level` before this, and any other parameter after it. */
BPT_API bpt_status bpt_config_sandbox(bpt_config *config, double mass);

/** Writes text that bpt_config_set() reads back to the bit; "auto" stays "auto". */
BPT_API bpt_status bpt_config_get(const bpt_config *config, const char *name,
                                  char text[BPT_VALUE_TEXT_SIZE]);
/** Gives the value in effect, with "auto" worked out. */
BPT_API bpt_status bpt_config_get_number(const bpt_config *config, const char *name, double *value);

/** The most stars that may be due in a universe: `star_budget` times `span` squared. */
#define BPT_MAX_DRAWN_STARS (UINT32_C(1) << 28)

/** Checks the parameters against each other, as creating a universe does. */
BPT_API bpt_status bpt_config_check(const bpt_config *config);
/** Estimates the peak bytes of a whole run, without allocating. What a host adds comes on top:
 *  amounts for the field, more bodies or wells, commands and held events. How many stars will form
 *  is foreseen only roughly: a run that outgrows their room may briefly need twice as much. */
BPT_API bpt_status bpt_config_estimate_memory(const bpt_config *config, const bpt_host *host,
                                              uint64_t *bytes);

BPT_END

#endif
