/* A host with its own xxHash and its own use of cJSON. It prints a life's digest. */
#include <bpt/bpt.h>

#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Defines every public name of xxHash in this program, as a vendored copy does. */
#define XXH_STATIC_LINKING_ONLY
#define XXH_IMPLEMENTATION
#include <xxhash.h>

/* A copy of cJSON inside the library would define this too. */
const char *cJSON_Version(void)
{
    return "the host's";
}

static int hooked_allocations;

static void *counting_malloc(size_t bytes)
{
    hooked_allocations++;
    return malloc(bytes);
}

int main(void)
{
    static const char TEXT[] = "{\"model_level\": 4}";
    cJSON_InitHooks(&(cJSON_Hooks){.malloc_fn = counting_malloc, .free_fn = free});

    bpt_config *config = NULL;
    bpt_universe *universe = NULL;
    if (bpt_config_create(NULL, &config) || bpt_config_from_json(config, TEXT, strlen(TEXT)) ||
        bpt_universe_create(config, NULL, &universe) ||
        bpt_universe_run(universe, BPT_MILESTONE_RETURNED))
        return EXIT_FAILURE;
    printf("%016" PRIx64 "\n", bpt_universe_digest(universe));

    /* The library has left the host's hooks in place. */
    hooked_allocations = 0;
    cJSON_Delete(cJSON_Parse(TEXT));
    return hooked_allocations > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
