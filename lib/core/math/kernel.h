/* Choosing a vector kernel at run time.
 *
 * Each *_kernel.c file is written once over the types of core/math/vector.h. The build compiles it
 * for the target's 4-lane vectors and, on x86-64, again for AVX2's 8 and AVX-512's 16. */
#ifndef BPT_CORE_MATH_KERNEL_H
#define BPT_CORE_MATH_KERNEL_H

#include "core/symbols.h"

#ifndef LANES
#define LANES 4
#endif

#define KERNEL(name) KERNEL_AT(name, LANES)
#define KERNEL_AT(name, lanes) KERNEL_NAME(name, lanes)
#define KERNEL_NAME(name, lanes) name##_##lanes

#define DECLARE_KERNEL(type, name, parameters)                                                     \
    type name##_4 parameters;                                                                      \
    type name##_8 parameters;                                                                      \
    type name##_16 parameters

#ifdef __x86_64__
#define CHOOSE_KERNEL(workers, name)                                                               \
    ((workers)->lanes == 16 ? name##_16 : (workers)->lanes == 8 ? name##_8 : name##_4)
#else
#define CHOOSE_KERNEL(workers, name) ((void)(workers), name##_4)
#endif
#define RUN_KERNEL(workers, name, ...) CHOOSE_KERNEL(workers, name)(__VA_ARGS__)

/* The most lanes that a kernel has. Arrays that kernels sweep are padded to a multiple of it,
 * and sums keep this many partial sums whatever the width. */
enum { MAX_LANES = 16 };

#endif
