/* The power spectrum of the density contrast, on the flat skin. */
#ifndef BPT_MATTER_MEASURE_SPECTRUM_H
#define BPT_MATTER_MEASURE_SPECTRUM_H

#include "matter/types.h"

/* The waves whose wavenumber rounds to one multiple of the longest's. */
typedef struct spectrum_shell {
    double wavenumber; /* Their mean, in radians a cell. */
    double power;      /* Their mean, in cells squared. */
    uint32_t modes;
} spectrum_shell;

typedef void shell_visitor(void *context, uint32_t index, spectrum_shell shell);

/* From the longest wave up to Nyquist's. */
static inline uint32_t spectrum_shell_count(const matter *matter)
{
    return matter->settings.skin.side / 2;
}

/* Visits the shells in order. It allocates a mesh for the while, and can fail for that alone. */
bpt_status matter_spectrum(const matter *matter, shell_visitor *visit, void *context,
                           const workers *workers);

#endif
