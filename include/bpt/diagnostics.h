/* Diagnostics: energy, momentum, the potential and the power spectrum, of bodies and wells
 * together.
 *
 * With scale factor a and comoving velocity v, the peculiar velocity is a v, and momenta are
 * a^2 v for each unit of mass, which is what the expansion leaves unchanged. Each call needs
 * matter, so it fails with BPT_ERROR_STATE before the Physical Nova. None changes anything. */
#ifndef BPT_DIAGNOSTICS_H
#define BPT_DIAGNOSTICS_H

#include "universe.h"

BPT_BEGIN

/** The energy of peculiar motion. Under gravity alone, and without expansion, its sum is kept. */
typedef struct bpt_energy {
    uint32_t size; /**< Set to sizeof(bpt_energy) before the call. */
    uint32_t reserved;
    double kinetic; /**< [cell masses cells^2/flip^2] The sum of m (a v)^2 / 2. */
    /** [cell masses cells^2/flip^2] Half the sum of m times the potential, each body's own
     * included. */
    double potential;
} bpt_energy;

/** The total momentum. */
typedef struct bpt_momentum {
    uint32_t size; /**< Set to sizeof(bpt_momentum) before the call. */
    uint32_t reserved;
    double ring, tube; /**< [cell masses cells/flip] The sum of m a^2 v, along each side. */
} bpt_momentum;

/** The waves of the density contrast whose wavenumber rounds to one multiple of the longest's. */
typedef struct bpt_power_bin {
    double k;       /**< [radians/cell] Their mean wavenumber. */
    double power;   /**< [cells^2] Their mean power. Bodies laid at random give area / bodies. */
    uint64_t modes; /**< How many waves there are, counting each with its opposite. */
} bpt_power_bin;

/** @return BPT_ERROR_STATE in the decay, when gravity has stopped. */
BPT_API bpt_status bpt_universe_energy(const bpt_universe *universe, bpt_energy *energy);

/** @return BPT_ERROR_STATE on the torus, where directions at different places cannot be added. */
BPT_API bpt_status bpt_universe_momentum(const bpt_universe *universe, bpt_momentum *momentum);

/** The angular momentum of the orbits, without the bodies' `spin`, in cell masses cells^2/flip.
 *  It is about the torus's axis, or about the middle of the flat skin. */
BPT_API bpt_status bpt_universe_angular_momentum(const bpt_universe *universe, double *value);
/** The same about any place, the short way round. It is positive from `ring` toward `tube`.
 *  @return BPT_ERROR_STATE on the torus, which turns into itself only about its axis. */
BPT_API bpt_status bpt_universe_angular_momentum_about(const bpt_universe *universe, double ring,
                                                       double tube, double *value);

/** The peculiar potential in cells^2/flip^2, at the middle of each bin of the grid that
 *  bpt_universe_density() uses. Its mean over the skin is zero.
 *  @return BPT_ERROR_STATE in the decay. */
BPT_API bpt_status bpt_universe_potential(const bpt_universe *universe, float *potential,
                                          uint32_t columns, uint32_t rows);

/** The power spectrum, from the longest wave up to pi radians a cell: half of bpt_scale's `side`
 *  bins. The mesh's smoothing is divided out. Shot noise is left in, and so are aliases, which
 *  raise the power above half of pi.
 *  @param count Receives how many bins there are; at most `capacity` are written.
 *  @return BPT_ERROR_STATE on the torus, which has no plane waves. */
BPT_API bpt_status bpt_universe_power_spectrum_sized(const bpt_universe *universe,
                                                     bpt_power_bin *bins, size_t capacity,
                                                     size_t *count, size_t bin_size);
#define bpt_universe_power_spectrum(...)                                                           \
    bpt_universe_power_spectrum_sized(__VA_ARGS__, sizeof(bpt_power_bin))

BPT_END

#endif
