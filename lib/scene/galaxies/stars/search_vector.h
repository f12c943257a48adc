/* Reading a batch of stars, a vector at a time. */
#ifndef BPT_SCENE_GALAXIES_STARS_SEARCH_VECTOR_H
#define BPT_SCENE_GALAXIES_STARS_SEARCH_VECTOR_H

#include "scene/galaxies/model/profile_vector.h"
#include "scene/galaxies/stars/search.h"

INLINE triples batch_places(const star_batch *batch, uint32_t v)
{
    return (triples){load_floats(&batch->x[v * LANES]), load_floats(&batch->y[v * LANES]),
                     load_floats(&batch->z[v * LANES])};
}

#endif
