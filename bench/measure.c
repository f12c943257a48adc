/* Clocks, memory, medians and the yardstick. */
#include "bench.h"

#include <stdlib.h>
#include <time.h>

#ifdef BPT_HAVE_FFTW
#include <fftw3.h>
#endif

void check(bpt_status status)
{
    if (status == BPT_OK) return;
    fprintf(stderr, "bpt-bench: %s\n", bpt_error_message());
    exit(2);
}

void *allocate(size_t count, size_t item_bytes)
{
    void *block = calloc(count + 1, item_bytes);
    if (block) return block;
    perror("bpt-bench");
    exit(1);
}

/* Each block begins with its size. */
static void *counted_allocate(void *user, size_t bytes)
{
    memory_count *count = user;
    size_t *block = malloc(sizeof *block + bytes);
    if (!block) return NULL;
    count->bytes += *block = bytes;
    if (count->bytes > count->peak) count->peak = count->bytes;
    return block + 1;
}

static void counted_release(void *user, void *block)
{
    size_t *start = (size_t *)block - 1;
    ((memory_count *)user)->bytes -= *start;
    free(start);
}

bpt_host counting_host(bpt_host host, memory_count *count)
{
    host.user = count;
    host.allocate = counted_allocate;
    host.release = counted_release;
    return host;
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int ascending(const void *a, const void *b)
{
    const double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

row *add_row(const trial *trial, const char *part, double *seconds, size_t count, double items)
{
    row *added = &trial->results->rows[trial->results->count++];
    *added = (row){.threads = trial->host.threads, .items = items};
    added->median_seconds = median_of(seconds, count);
    added->worst_seconds = seconds[count - 1];
    snprintf(added->name, sizeof added->name, "%s/%s", trial->what->name, part);
    return added;
}

#ifdef BPT_HAVE_FFTW
/* Single precision, out of place, FFTW_MEASURE, one thread. FFTW remembers its plans. */
double yardstick_seconds(uint32_t side)
{
    enum { PAIRS = 21 };
    const size_t count = (size_t)side * side;
    float *field = fftwf_alloc_real(count);
    fftwf_complex *modes = fftwf_alloc_complex((size_t)side * (side / 2 + 1));
    fftwf_plan there = fftwf_plan_dft_r2c_2d((int)side, (int)side, field, modes, FFTW_MEASURE);
    fftwf_plan back = fftwf_plan_dft_c2r_2d((int)side, (int)side, modes, field, FFTW_MEASURE);

    double seconds[PAIRS];
    for (size_t pair = 0; pair < PAIRS; pair++) {
        for (size_t i = 0; i < count; i++) field[i] = (float)(i % 7);
        const double began = seconds_now();
        fftwf_execute(there);
        fftwf_execute(back);
        seconds[pair] = seconds_now() - began;
    }
    fftwf_destroy_plan(there);
    fftwf_destroy_plan(back);
    fftwf_free(field);
    fftwf_free(modes);
    return median_of(seconds, PAIRS);
}
#else
double yardstick_seconds(uint32_t side)
{
    (void)side;
    return 0;
}
#endif
