/* What a universe must show, with the band of each outcome. */
#ifndef BPT_TESTS_SUPPORT_OUTCOMES_H
#define BPT_TESTS_SUPPORT_OUTCOMES_H

#include <stdint.h>

/* Told of each measurement and its band, whose ends are included. */
typedef void verdict(const char *what, double value, double low, double high);

enum { OUTCOME_SEEDS = 5 };

/* The default universe, as the mean of OUTCOME_SEEDS seeds from `first_seed` on. */
void judge_default_universe(uint32_t first_seed, verdict *judge);

/* That the same seeds come out alike at other lengths of tick, and with other numbers of stars. */
void judge_tick_lengths(const char *settings, uint32_t first_seed, verdict *judge);
void judge_star_budgets(const char *settings, uint32_t first_seed, verdict *judge);
/* That nothing forms where there are no ripples. */
void judge_even_universe(const char *settings, uint32_t seed, verdict *judge);

/* What any other config promises: a closed ledger, and stars within 2x of those drawn, or wells
 * without stars where none are drawn. */
void judge_config(const char *settings, uint32_t seed, verdict *judge);

#endif
