/* The passes of bloom and tone mapping, in order. */
#include "render/tonemap.h"

/* Bloom moves light and makes none. Each octave of blur between two widths, in heights of the
 * picture, takes up to this share; the widest take less and less. */
static const float BLOOM_PER_OCTAVE = 0.07F;
static const float FINEST_BLOOM = 0.002F, WIDEST_BLOOM = 0.2F, BLOOM_FALL = 2.4F;

static float bloom_share(int level, int height)
{
    const float width = (float)(1 << level) / (float)height;
    const float rising = clamp_float(width / FINEST_BLOOM - 1, 0, 1);
    const float left = 1 - __builtin_sqrtf(width / WIDEST_BLOOM);
    return BLOOM_PER_OCTAVE * rising * clamp_float(BLOOM_FALL * left * left * left, 0, 1);
}

/* 2 to the power of `stops`, by square roots, since libm's differs between platforms. */
static float gain_of(double stops)
{
    enum { BITS = 32 };
    const int whole = (int)__builtin_fabs(stops);
    double gain = (double)(UINT64_C(1) << whole), root = 2, left = __builtin_fabs(stops) - whole;
    for (int bit = 0; bit < BITS; bit++) {
        root = __builtin_sqrt(root);
        left *= 2;
        if (left >= 1) gain *= root, left--;
    }
    return (float)(stops < 0 ? 1 / gain : gain);
}

static void run_pass(tonemap *self, int level, bpt_worker_job *pass)
{
    const framebuffer *framebuffer = self->framebuffer;
    self->level = level;
    bpt_workers_run(framebuffer->workers,
                    count_groups((uint32_t)framebuffer->layers[level].height, TONEMAP_TASK_ROWS),
                    pass, self);
}

bpt_status tonemap_picture(const framebuffer *framebuffer, buffer *scratch, const bpt_image *image)
{
    const uint64_t row_bytes = (uint64_t)framebuffer->layers[0].row_stride * sizeof(float);
    TRY(buffer_reserve(scratch, framebuffer->workers,
                       row_bytes * bpt_workers_threads(framebuffer->workers), "the rows of bloom"));
    tonemap self = {.framebuffer = framebuffer,
                    .image = image,
                    .gain = gain_of(image->exposure),
                    .scratch = scratch->data};
    float unspread = 1;
    for (int level = LEVELS - 1; level >= 0; level--) {
        self.bloom[level] = level ? bloom_share(level, framebuffer->pinhole.height) : 0;
        self.unspread[level] = unspread -= self.bloom[level];
    }

    for (int level = 1; level < LEVELS; level++)
        run_pass(&self, level, CHOOSE_KERNEL(framebuffer, bloom_downsample));
    for (int level = LEVELS - 1; level > 0; level--)
        run_pass(&self, level, CHOOSE_KERNEL(framebuffer, bloom_upsample));
    run_pass(&self, 0, CHOOSE_KERNEL(framebuffer, tonemap_rows));
    return BPT_OK;
}
