/* Reading a batch of stars, a vector at a time. */
#ifndef BPT_SCENE_GALAXIES_SEARCH_SEARCH_VECTOR_H
#define BPT_SCENE_GALAXIES_SEARCH_SEARCH_VECTOR_H

#include "scene/galaxies/profile/profile_vector.h"
#include "scene/galaxies/search/search.h"

INLINE triples batch_places(const star_batch *batch, uint32_t v)
{
    return (triples){load_floats(&batch->x[v * LANES]), load_floats(&batch->y[v * LANES]),
                     load_floats(&batch->z[v * LANES])};
}

#endif
