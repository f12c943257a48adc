/* Choosing a vector kernel at run time.
 *
 * Each *_kernel.c file is written once over the types of core/vector.h. The build compiles it
 * for the target's 4-lane vectors and, on x86-64, again for AVX2. */
#ifndef BPT_CORE_KERNEL_H
#define BPT_CORE_KERNEL_H

#ifdef BPT_WIDE_KERNEL
#define KERNEL(name) name##_wide
#else
#define KERNEL(name) name##_narrow
#endif

#define DECLARE_KERNEL(type, name, parameters)                                                     \
    type name##_narrow parameters;                                                                 \
    type name##_wide parameters

#ifdef __x86_64__
#define CHOOSE_KERNEL(workers, name) ((workers)->wide ? name##_wide : name##_narrow)
#else
#define CHOOSE_KERNEL(workers, name) ((void)(workers), name##_narrow)
#endif

/* The most lanes that a kernel has. Arrays that kernels sweep are padded to a multiple of it,
 * and sums keep this many partial sums whatever the width. */
enum { MAX_LANES = 8 };

#endif
