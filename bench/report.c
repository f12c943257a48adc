/* The results as a table or as JSON, with the machine that gave them. */
#include "bench.h"

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

enum { LINE_SIZE = 256 };

static void describe_hardware(char text[LINE_SIZE])
{
    struct utsname system;
    char line[LINE_SIZE], model[LINE_SIZE / 2] = "";
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (info && fgets(line, sizeof line, info) &&
           sscanf(line, "model name : %127[^\n]", model) != 1)
        continue;
    if (info) fclose(info);
    uname(&system);
    snprintf(text, LINE_SIZE, "%s %s, %ld cores", model, system.machine,
             sysconf(_SC_NPROCESSORS_ONLN));
}

static double number_in(const cJSON *object, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

/* The row's time over the same row's in an earlier report; through the ratios if both have one. */
static void print_change(const row *row, const cJSON *earlier)
{
    const cJSON *old;
    cJSON_ArrayForEach(old, cJSON_GetObjectItem(earlier, "rows"))
    {
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(old, "name"));
        if (!name || strcmp(name, row->name) != 0 || number_in(old, "threads") != row->threads)
            continue;
        const double change = row->versus && *row->versus == 'Y' && number_in(old, "ratio") > 0
                                  ? row->ratio / number_in(old, "ratio")
                                  : row->median_seconds / number_in(old, "median_seconds");
        printf("  %+.0f%% on earlier", 100 * (change - 1));
    }
}

static void print_row(const row *row, const cJSON *earlier)
{
    printf("%-32s %3u %10.3f %10.3f %9.2f", row->name, row->threads, row->median_seconds * 1e3,
           row->worst_seconds * 1e3, row->median_seconds * 1e9 / row->items);
    if (row->versus) printf("  %5.2f %s", row->ratio, row->versus);
    if (row->versus && row->must > 0)
        printf(", %s %g", row->ratio <= row->must ? "within" : "OVER", row->must);
    print_change(row, earlier);
    putchar('\n');
    if (row->peak_bytes == 0) return;

    printf("   ");
    for (int i = 0; i < BPT_PHASE_COUNT; i++)
        if (row->phase_seconds[i] > 0.005 * row->median_seconds)
            printf(" %s %.2f,", bpt_phase_name(i), row->phase_seconds[i] * 1e9 / row->items);
    printf(" peak %.0f MB or %.0f bytes a body\n", row->peak_bytes / 1e6,
           row->peak_bytes / row->items);
}

bool is_report(const char *text)
{
    cJSON *report = cJSON_Parse(text);
    const bool valid = cJSON_IsArray(cJSON_GetObjectItem(report, "rows"));
    cJSON_Delete(report);
    return valid;
}

void print_table(const results *results, const bpt_host *host, const char *earlier)
{
    char hardware[LINE_SIZE];
    describe_hardware(hardware);
    printf("libbpt %s on %s; %s; %s\n\n", bpt_version(), hardware, bpt_instruction_set(host),
           COMPILER);
    printf("%-28s threads  median ms   worst ms   ns/item  ratio\n", "case");
    cJSON *report = cJSON_Parse(earlier);
    for (size_t i = 0; i < results->count; i++) print_row(&results->rows[i], report);
    cJSON_Delete(report);
}

static cJSON *row_as_json(const row *row)
{
    char digest[17];
    cJSON *object = cJSON_CreateObject();
    snprintf(digest, sizeof digest, "%016" PRIx64, row->digest);
    cJSON_AddStringToObject(object, "name", row->name);
    cJSON_AddNumberToObject(object, "threads", row->threads);
    cJSON_AddNumberToObject(object, "items", row->items);
    cJSON_AddNumberToObject(object, "median_seconds", row->median_seconds);
    cJSON_AddNumberToObject(object, "worst_seconds", row->worst_seconds);
    if (row->digest) cJSON_AddStringToObject(object, "digest", digest);
    if (row->versus) {
        cJSON_AddStringToObject(object, "versus", row->versus);
        cJSON_AddNumberToObject(object, "ratio", row->ratio);
        if (row->must > 0) cJSON_AddNumberToObject(object, "must", row->must);
    }
    if (row->peak_bytes > 0) {
        cJSON_AddNumberToObject(object, "peak_bytes", row->peak_bytes);
        cJSON *phases = cJSON_AddObjectToObject(object, "phase_seconds");
        for (int i = 0; i < BPT_PHASE_COUNT; i++)
            cJSON_AddNumberToObject(phases, bpt_phase_name(i), row->phase_seconds[i]);
    }
    return object;
}

void print_json(const results *results, const bpt_host *host)
{
    char hardware[LINE_SIZE];
    describe_hardware(hardware);
    cJSON *report = cJSON_CreateObject();
    cJSON_AddStringToObject(report, "version", bpt_version());
    cJSON_AddStringToObject(report, "hardware", hardware);
    cJSON_AddStringToObject(report, "instruction_set", bpt_instruction_set(host));
    cJSON_AddStringToObject(report, "compiler", COMPILER);
    cJSON *rows = cJSON_AddArrayToObject(report, "rows");
    for (size_t i = 0; i < results->count; i++)
        cJSON_AddItemToArray(rows, row_as_json(&results->rows[i]));
    char *text = cJSON_Print(report);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(report);
}
