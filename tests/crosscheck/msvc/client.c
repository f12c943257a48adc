/* examples/first_life.c as an MSVC-style client of the DLL: it prints that life's digest.
 * It has no C library, since none of Microsoft's is at hand. */
#include <bpt/bpt.h>

/* The three calls that it needs of kernel32. */
void *GetStdHandle(uint32_t which);
int WriteFile(void *file, const void *bytes, uint32_t count, uint32_t *written, void *overlapped);
void ExitProcess(uint32_t status);

enum { STANDARD_OUTPUT = -11, DIGITS = 16 };

void start(void);

void start(void)
{
    bpt_host host = bpt_host_default();
    bpt_config *config = NULL;
    bpt_universe *universe = NULL;
    host.threads = 3;
    if (bpt_config_create(NULL, &config) || bpt_config_set(config, "model_level", "4") ||
        bpt_universe_create(config, &host, &universe) || bpt_universe_launch(universe, 100) ||
        bpt_universe_wait(universe) || bpt_universe_run(universe, BPT_MILESTONE_RETURNED))
        ExitProcess(1);

    char text[DIGITS];
    uint64_t digest = bpt_universe_digest(universe);
    for (int digit = DIGITS; digit-- > 0; digest >>= 4)
        text[digit] = "0123456789abcdef"[digest % 16];
    bpt_universe_destroy(universe);
    bpt_config_destroy(config);

    uint32_t written = 0;
    ExitProcess(!WriteFile(GetStdHandle((uint32_t)STANDARD_OUTPUT), text, DIGITS, &written, NULL));
}
