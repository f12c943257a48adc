/* Binning places for the density grid, a vector of slots at a time. */
#include "core/math/skin_vector.h"
#include "query/reading.h"

/* The whole part of angle * count, from the angle's two halves, since lanes have 32 bits. */
INLINE uints shares_of(uints angle, uint32_t count)
{
    return ((angle >> 16) * count + (((angle & 0xffff) * count) >> 16)) >> 16;
}

void KERNEL(find_bins)(const particle_view *particles, const skin *skin, slot_range block,
                       uint32_t columns, uint32_t rows, uint32_t bins[READ_BLOCK])
{
    const float bulge = (float)(skin->eccentricity / PI);
    for (uint32_t first = block.begin; first < block.end; first += LANES) {
        /* The equal-area row is the tube angle plus e sin(angle) / 2 pi. */
        const uints tube = load_uints(particles->tube + first);
        const floats half = half_from_throat(tube);
        const uints row = tube - angles_of(bulge * (quarter_sine(half) * quarter_cosine(half)));
        store_uints(bins + (first - block.begin),
                    shares_of(row, rows) * columns +
                        shares_of(load_uints(particles->ring + first), columns));
    }
}
