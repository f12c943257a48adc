/* Whether drawing stars in lots conserves mass on average. */
#ifndef BPT_TESTS_SUPPORT_LOT_BALANCE_H
#define BPT_TESTS_SUPPORT_LOT_BALANCE_H

#include <stdint.h>

/* Gives each of 1,024 clouds the gas to be due about `stars_a_tick`, and returns the mass of the
 * stars born over the gas set aside. One draw scatters by 5 times its mean. */
double lot_balance(double stars_a_tick, uint32_t ticks);

#endif
