/* Baking the shapes' mipmaps, and splitting each shape into the profiles of its stamps. */
#include "render/splats/shapes.h"

enum { SIDE = 1 << USUAL_MIP, POWER_ITERATIONS = 6 };

static size_t mip_floats(int mip)
{
    return (size_t)BPT_SHAPE_COUNT << (2 * mip);
}

/* The tiles lie one under another, so they halve as one image. */
static void halve(float *to, const float *from, size_t side)
{
    for (size_t row = 0; row < BPT_SHAPE_COUNT * side; row++)
        for (size_t column = 0; column < side; column++) {
            const float *upper = &from[(row * 2 * side + column) * 2], *lower = upper + 2 * side;
            *to++ = (upper[0] + upper[1] + lower[0] + lower[1]) / 4;
        }
}

/* One product of a tile: weight * axis[x] * axis[y]. */
typedef struct term {
    float weight;
    float axis[SIDE];
} term;

static float dot_axes(const float *a, const float *b)
{
    float sum = 0;
    for (int i = 0; i < SIDE; i++) sum += a[i] * b[i];
    return sum;
}

/* The tile's strongest eigenvector once `known` is taken out of it, by power iteration. */
static term strongest_term(const float *tile, const term *known)
{
    term found = {.weight = 0};
    for (int i = 0; i < SIDE; i++) found.axis[i] = 1;
    for (int round = 0; round < POWER_ITERATIONS; round++) {
        float image[SIDE];
        const float overlap = known->weight * dot_axes(known->axis, found.axis);
        for (int x = 0; x < SIDE; x++) image[x] = -overlap * known->axis[x];
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) image[x] += tile[y * SIDE + x] * found.axis[y];

        const float length = __builtin_sqrtf(dot_axes(image, image));
        if (length == 0) return (term){.weight = 0};
        found.weight = dot_axes(image, found.axis);
        for (int x = 0; x < SIDE; x++) found.axis[x] = image[x] / length;
    }
    return found;
}

/* Shares each texel between the two pixels beside it. */
static void filter_profile(profile *profile, const term terms[STAMP_TERMS], int step, int phase)
{
    for (int texel = 0; texel < SIDE; texel++) {
        const float place =
            ((float)texel + 0.5F) * stamp_width(step) / SIDE + ((float)phase + 0.5F) / STAMP_PHASES;
        const int pixel = (int)place;
        const float share = place - (float)pixel;
        for (int k = 0; k < STAMP_TERMS; k++) {
            profile->terms[k][pixel] += terms[k].axis[texel] * (1 - share);
            profile->terms[k][pixel + 1] += terms[k].axis[texel] * share;
        }
    }
}

static void split_shape(void *context, uint32_t shape, uint32_t worker)
{
    (void)worker;
    shapes *self = context;
    const float *tile = shapes_tile(self, shape, USUAL_MIP);
    term terms[STAMP_TERMS];
    terms[0] = strongest_term(tile, &(term){.weight = 0});
    terms[1] = strongest_term(tile, &terms[0]);

    float total = 0;
    for (int k = 0; k < STAMP_TERMS; k++) {
        float sum = 0;
        for (int i = 0; i < SIDE; i++) sum += terms[k].axis[i];
        total += terms[k].weight * sum * sum;
    }
    for (int k = 0; k < STAMP_TERMS; k++)
        self->term_weights[shape][k] = terms[k].weight * *shapes_tile(self, shape, 0) / total;

    const float widest = shape_is_soft(shape) ? WIDEST_STAMP : WIDEST_DETAILED_STAMP;
    for (int step = 0; stamp_width(step) <= widest; step++)
        for (int phase = 0; phase < STAMP_PHASES; phase++)
            filter_profile(&self->profiles[profile_index(shape, step, phase)], terms, step, phase);
}

bpt_status shapes_bake(shapes *shapes, const bpt_workers *workers)
{
    if (shapes->usual.data) return BPT_OK;
    const size_t profiles = profile_index(BPT_SHAPE_COUNT, 0, 0);
    const size_t bytes = profiles * sizeof(profile) + 2 * mip_floats(USUAL_MIP) * sizeof(float);
    TRY(buffer_reserve(&shapes->usual, workers, bytes, "the shapes"));

    shapes->profiles = shapes->usual.data;
    shapes->mips[USUAL_MIP] = (float *)(shapes->profiles + profiles);
    TRY(bpt_shape_atlas(shapes->mips[USUAL_MIP], SIDE));
    for (int mip = USUAL_MIP - 1; mip >= 0; mip--) {
        shapes->mips[mip] = shapes->mips[mip + 1] + mip_floats(mip + 1);
        halve(shapes->mips[mip], shapes->mips[mip + 1], (size_t)1 << mip);
    }
    bpt_workers_run(workers, BPT_SHAPE_COUNT, split_shape, shapes);
    return BPT_OK;
}

bpt_status shapes_bake_finest(shapes *shapes, const bpt_workers *workers)
{
    if (shapes->finest.data) return BPT_OK;
    TRY(buffer_reserve(&shapes->finest, workers, mip_floats(FINEST_MIP) * sizeof(float),
                       "the shapes"));
    shapes->mips[FINEST_MIP] = shapes->finest.data;
    return bpt_shape_atlas(shapes->mips[FINEST_MIP], 1 << FINEST_MIP);
}
