/* The floating-point mode that results depend on: round to nearest, subnormals on, no traps. */
#ifndef BPT_CORE_MATH_FLOAT_MODE_H
#define BPT_CORE_MATH_FLOAT_MODE_H

#include "core/symbols.h"

#include <stdint.h>

typedef struct float_mode {
    uint64_t control;
} float_mode;

/* Sets our mode and returns the one that it replaces. */
float_mode float_mode_enter(void);
void float_mode_leave(const float_mode *previous);

/* Holds our mode to the end of the enclosing block. It opens every public call that computes. */
#define EXACT_FLOATS                                                                               \
    __attribute__((cleanup(float_mode_leave), unused)) const float_mode host_mode_ =               \
        float_mode_enter()

#endif
