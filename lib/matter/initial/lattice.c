/* Choosing a lattice's stride. Its points fall into rows wherever the continued fraction of
 * stride / points has a large term, so the best stride has the smallest, as the golden ratio does.
 */
#include "matter/initial/lattice.h"

#include "core/math/exact.h"

static const double GOLDEN_SHARE = 0.6180339887498949;
enum { STRIDES_TRIED = 1024 };

/* The sum of the squares of the terms; the most of all if the columns would repeat. */
static uint64_t unevenness(uint32_t points, uint32_t stride)
{
    uint64_t squares = 0;
    while (stride > 0) {
        const uint32_t term = points / stride, rest = points % stride;
        squares += (uint64_t)term * term;
        points = stride;
        stride = rest;
    }
    return points == 1 ? squares : UINT64_MAX;
}

lattice lattice_of(uint32_t points)
{
    const uint32_t golden = (uint32_t)(points * GOLDEN_SHARE);
    const uint32_t first = golden - min_u32(golden, STRIDES_TRIED / 2);
    lattice best = {points, 0, 0x1p32 / points};
    uint64_t least = UINT64_MAX;
    for (uint32_t stride = first; stride < min_u32(points, first + STRIDES_TRIED); stride++) {
        const uint64_t found = unevenness(points, stride);
        if (found >= least) continue;
        least = found;
        best.stride = stride;
    }
    return best;
}
