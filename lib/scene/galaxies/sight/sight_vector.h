/* Between the picture, a galaxy's frame and the scene, a vector at a time. */
#ifndef BPT_SCENE_GALAXIES_SIGHT_SIGHT_VECTOR_H
#define BPT_SCENE_GALAXIES_SIGHT_SIGHT_VECTOR_H

#include "scene/galaxies/profile/profile_vector.h"
#include "scene/galaxies/profile/structure.h"
#include "scene/galaxies/sight/sight.h"
#include "scene/points/points_vector.h"

typedef struct sight_rays {
    triples direction; /* Unit vectors. */
    floats cosine;     /* Depth over distance. */
} sight_rays;

/* Through places in the picture, given as tangents from its centre. */
INLINE sight_rays sight_rays_of(const sight *sight, floats column, floats row)
{
    const triples through =
        triples_step(triples_step(triples_of(sight->forward), triples_of(sight->right), column),
                     triples_of(sight->up), row);
    const floats cosine = 1.0F / sqrt_floats(1.0F + column * column + row * row);
    return (sight_rays){triples_scaled(through, cosine), cosine};
}

INLINE triples sight_from_eye(const sight *sight, triples at)
{
    return (triples){(at.x - sight->eye[0]) - sight->eye_rest[0],
                     (at.y - sight->eye[1]) - sight->eye_rest[1],
                     (at.z - sight->eye[2]) - sight->eye_rest[2]};
}

/* Places a vector of samples along rays. From within the disk, a sheet of it is seen edge on and
 * its detail would be streaks, so there the detail is taken from a shell round the eye. */
INLINE void sight_place_samples(const sight *sight, const disk_paths *paths, triples direction,
                                floats distance, floats shell, float step, disk_samples *samples,
                                uint32_t first)
{
    const triples eye = triples_of(sight->eye);
    const triples at = triples_step(
        eye, direction,
        lerp_floats(distance, min_floats(distance, 1.5F * shell), splat(sight->immersion)));
    const floats grain_distance = lerp_floats(distance, shell, splat(sight->immersion));
    const triples grain = triples_step(eye, direction, grain_distance);
    store_floats(&samples->x[first], at.x);
    store_floats(&samples->y[first], at.y);
    store_floats(&samples->grain[0][first], grain.x);
    store_floats(&samples->grain[1][first], grain.y);
    store_floats(&samples->grain[2][first], grain.z);
    /* A slanting ray is drawn out along the disk. */
    const float least_rise = 0.4F + 0.6F * sight->immersion;
    store_floats(&samples->blur[first],
                 grain_distance * step /
                     sqrt_floats(max_floats(abs_floats(paths->rise), splat(least_rise))));
}

/* From the eye in the galaxy's frame, to the frame's buffers. */
INLINE triples sight_positions(const sight *sight, triples from_eye)
{
    triples at = triples_scaled(triples_of(sight->to_scene[0]), from_eye.x);
    at = triples_step(at, triples_of(sight->to_scene[1]), from_eye.y);
    at = triples_step(at, triples_of(sight->to_scene[2]), from_eye.z);
    return at;
}

#endif
