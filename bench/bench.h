/* The benchmark suite: cases, and the rows that they report.
 *
 * It uses the public headers alone, and also builds against an earlier release's, so that
 * beside.py can run the same code on both. */
#ifndef BPT_BENCH_H
#define BPT_BENCH_H

#include <bpt/bpt.h>
#include <stdbool.h>
#include <stdio.h>

enum { MAX_RUNS = 15, MAX_ROWS = 512, NAME_SIZE = 48 };

typedef struct row {
    char name[NAME_SIZE];
    uint32_t threads;
    double median_seconds, worst_seconds;
    double items;       /* The bodies, points or calls that the time is for. */
    const char *versus; /* What `ratio` is to, or NULL. */
    double ratio;
    double must; /* The most that `ratio` may be, or 0. */
    double phase_seconds[BPT_PHASE_COUNT];
    double peak_bytes;
    uint64_t digest; /* Of the result. Rows of one name must agree. */
} row;

typedef struct results {
    row rows[MAX_ROWS];
    size_t count;
} results;

typedef struct bench_case bench_case;

/* One case at one thread count. */
typedef struct trial {
    const bench_case *what;
    const bpt_config *config;
    bpt_host host;
    uint32_t runs;
    results *results;
} trial;

typedef enum tier { QUICK, USUAL, ON_REQUEST } tier;

struct bench_case {
    const char *name;
    const char *settings; /* KEY=VALUE, separated by spaces. */
    void (*run)(const trial *trial);
    tier tier;
    uint32_t runs;
    bool yardstick; /* Whether its ticks are given in Y. */
    double must;    /* The most that its serial share may be, in percent. */
};

/* The mean tick of a life; then also creation, each epoch and the slowest tick. */
void time_life(const trial *trial);
void time_whole_run(const trial *trial);
/* The share of a life that is spent outside the parallel-for. */
void time_serial_share(const trial *trial);
/* How time grows with commands and with bodies that cannot merge, and memory with commands. */
void time_growth(const trial *trial);
/* Reads, queries, snapshots, the scene and the driver, late in a life. */
void time_features(const trial *trial);

/* Exits with the library's message on a failure. */
void check(bpt_status status);
/* Zeroed memory, or an exit. */
void *allocate(size_t count, size_t item_bytes);
typedef struct memory_count {
    size_t bytes, peak;
} memory_count;

/* `host` with an allocator that keeps `count`. */
bpt_host counting_host(bpt_host host, memory_count *count);

double seconds_now(void);
/* Sorts the values. */
double median_of(double *values, size_t count);
/* Adds the row "case/part", and sorts the times. */
row *add_row(const trial *trial, const char *part, double *seconds, size_t count, double items);

/* Y(side): FFTW's real transform of a square, there and back. It is 0 without FFTW. */
double yardstick_seconds(uint32_t side);

/* Writes the machine and the rows. `earlier` is the text of a JSON report, or NULL. */
void print_table(const results *results, const bpt_host *host, const char *earlier);
void print_json(const results *results, const bpt_host *host);
bool is_report(const char *text);

#endif
