/* bpt-bench: the list of cases, and the command line. */
#include "bench.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#define GRAVITY "skin=flat cooling=false mergers=false stars=false wells=false feedback=false"

static const bench_case CASES[] = {
    {"gravity-256", GRAVITY, time_life, QUICK, 9, true, 0},
    {"gravity-512", GRAVITY " span=2", time_life, USUAL, 3, false, 0},
    {"gravity-1024", GRAVITY " span=4", time_life, QUICK, 3, true, 0},
    {"gravity-2048", GRAVITY " span=8", time_life, USUAL, 1, true, 0},
    {"gravity-4096", GRAVITY " span=16", time_life, ON_REQUEST, 1, false, 0},
    {"gravity-dense", GRAVITY " bodies=1048576", time_life, QUICK, 3, true, 0},
    {"full-256", "", time_whole_run, QUICK, 9, true, 0},
    {"full-512", "span=2", time_life, USUAL, 3, false, 0},
    {"full-1024", "span=4", time_whole_run, QUICK, 5, true, 0},
    {"full-2048", "span=8", time_life, USUAL, 1, false, 0},
    {"full-4096", "span=16", time_whole_run, ON_REQUEST, 1, false, 0},
    {"phone", "level=28 model_level=4", time_whole_run, USUAL, 9, false, 0},
    {"thin-ring", "hole=0.8 span=2 bodies=150000", time_whole_run, USUAL, 5, false, 0},
    {"crowded", "bodies=1048576", time_life, USUAL, 1, false, 0},
    {"million-stars", "star_budget=1e6", time_whole_run, USUAL, 5, false, 0},
    {"serial-256", "", time_serial_share, QUICK, 9, false, 4},
    {"serial-1024", "span=4", time_serial_share, USUAL, 1, false, 3},
    {"growth", "", time_growth, USUAL, 3, false, 0},
    {"features-256", "", time_features, QUICK, 9, false, 0},
    {"features-1024", "span=4", time_features, USUAL, 5, false, 0},
    {"features-2048", "span=8", time_features, ON_REQUEST, 3, false, 0},
};
enum { CASE_COUNT = sizeof CASES / sizeof *CASES };

typedef struct options {
    bool quick, json;
    uint32_t lanes, runs;
    bool picked[CASE_COUNT], any_picked;
    const char *seed, *threads;
    char *earlier;
} options;

static void print_usage(void)
{
    puts("bpt-bench [OPTION]... [CASE]...\n"
         "A CASE picks every case whose name begins so. Y is FFTW's transform, there and back.\n\n"
         "  --quick         the cases marked q, with fewer runs: under a minute\n"
         "  --json          a report as JSON, in place of the table\n"
         "  --compare FILE  show the change from an earlier JSON report\n"
         "  --threads N     time one thread and N; the default is 2\n"
         "  --seed SEED     another universe than seed 1\n"
         "  --lanes N       vectors of at most 4, 8 or 16 floats; the default, 8, is AVX2\n"
         "  --runs N        so many runs of each case, up to 15\n\n"
         "Cases (r: run only when picked):");
    for (size_t i = 0; i < CASE_COUNT; i++)
        printf("  %c %-14s %s\n", "q r"[CASES[i].tier], CASES[i].name, CASES[i].settings);
}

static _Noreturn void refuse(const char *what, const char *why)
{
    fprintf(stderr, "bpt-bench: %s: %s\n", what, why);
    exit(2);
}

static char *read_report(const char *path)
{
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &room, '\0', file) < 0 || !is_report(text))
        refuse(path, "not a readable report of --json");
    fclose(file);
    return text;
}

static void pick_cases(options *chosen, const char *prefix)
{
    bool known = false;
    for (size_t i = 0; i < CASE_COUNT; i++)
        if (strncmp(CASES[i].name, prefix, strlen(prefix)) == 0 &&
            (CASES[i].tier != ON_REQUEST || strcmp(CASES[i].name, prefix) == 0))
            known = chosen->any_picked = chosen->picked[i] = true;
    if (!known) refuse(prefix, "no case begins so; --help lists them");
}

static options parse_options(int count, char **arguments)
{
    static const struct option NAMES[] = {{"quick", no_argument, NULL, 'q'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"compare", required_argument, NULL, 'c'},
                                          {"threads", required_argument, NULL, 't'},
                                          {"seed", required_argument, NULL, 's'},
                                          {"lanes", required_argument, NULL, 'n'},
                                          {"runs", required_argument, NULL, 'r'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
    options chosen = {.lanes = 8, .seed = "1", .threads = "2"};
    for (int option; (option = getopt_long(count, arguments, "h", NAMES, NULL)) != -1;) {
        switch (option) {
        case 'q': chosen.quick = true; break;
        case 'j': chosen.json = true; break;
        case 'n': chosen.lanes = (uint32_t)strtoul(optarg, NULL, 10); break;
        case 'r': chosen.runs = (uint32_t)strtoul(optarg, NULL, 10); break;
        case 't': chosen.threads = optarg; break;
        case 's': chosen.seed = optarg; break;
        case 'c': free(chosen.earlier), chosen.earlier = read_report(optarg); break;
        case 'h': print_usage(); exit(0);
        default: exit(2);
        }
    }
    for (; optind < count; optind++) pick_cases(&chosen, arguments[optind]);
    return chosen;
}

static bpt_config *config_of(const bench_case *what, const char *seed)
{
    bpt_config *config;
    char key[NAME_SIZE], value[BPT_VALUE_TEXT_SIZE];
    check(bpt_config_create(NULL, &config));
    check(bpt_config_set(config, "seed", seed));
    int length;
    for (const char *rest = what->settings;
         sscanf(rest, " %47[^=]=%31s%n", key, value, &length) == 2; rest += length)
        check(bpt_config_set(config, key, value));
    return config;
}

/* A fast wrong answer must not pass. */
static bool digests_agree(const results *results)
{
    bool agree = true;
    for (const row *one = results->rows; one < results->rows + results->count; one++)
        for (const row *other = results->rows; other < one; other++)
            if (strcmp(one->name, other->name) == 0 && one->digest != other->digest) {
                fprintf(stderr, "bpt-bench: %s differs between thread counts\n", one->name);
                agree = false;
            }
    return agree;
}

int main(int count, char **arguments)
{
    static results results;
    const options chosen = parse_options(count, arguments);
    char *rest;
    const unsigned long threads = strtoul(chosen.threads, &rest, 10);
    if (*rest || threads < 2 || threads > BPT_MAX_THREADS) refuse("--threads", "give 2 to 256");
    if (chosen.runs > MAX_RUNS) refuse("--runs", "give 1 to 15");
    bpt_host host = bpt_host_default();
    host.max_lanes = chosen.lanes;

    for (size_t i = 0; i < CASE_COUNT; i++) {
        const bench_case *what = &CASES[i];
        if (chosen.any_picked ? !chosen.picked[i] : what->tier > (chosen.quick ? QUICK : USUAL))
            continue;
        fprintf(stderr, "timing %s\n", what->name);
        bpt_config *config = config_of(what, chosen.seed);
        const uint32_t usual_runs = chosen.quick && what->runs <= 5 ? 1 : what->runs;
        trial trial = {what, config, host, chosen.runs ? chosen.runs : usual_runs, &results};
        for (int many = 0; many < 2; many++) {
            trial.host.threads = many ? (uint32_t)threads : 1;
            what->run(&trial);
        }
        bpt_config_destroy(config);
    }
    if (chosen.json)
        print_json(&results, &host);
    else
        print_table(&results, &host, chosen.earlier);
    free(chosen.earlier);
    return digests_agree(&results) ? 0 : 1;
}
