/* Timing whole runs of the bpt program, on a saved universe. */
#include "fixture.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATH_SIZE = 64, MAX_WORDS = 24, OPEN_FOLDERS = 4 };

/* The last word of each is an option that takes the output's path. */
static const struct job {
    const char *name, *output;
    const char *words[8];
} JOBS[] = {
    {"render-png", "out.png", {"render", "--size", "1920x1080", "--out"}},
    {"film", "film", {"render", "--size", "1920x1080", "--fps", "50", "--frames"}},
    {"export-glb", "out.glb", {"export", "--out"}},
    {"export-csv", "out.csv", {"export", "--table", "bodies", "--out"}},
};

static size_t run_command(fixture *fixture)
{
    char *const *command = fixture->context;
    pid_t child;
    int status = 1;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawn(&child, command[0], &actions, NULL, command, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    if (status == 0) return fixture->bodies;
    fprintf(stderr, "bpt-bench: %s %s failed\n", command[0], command[1]);
    exit(1);
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place)
{
    (void)about, (void)type, (void)place;
    return remove(path);
}

static const char **append(const char **end, const char *const *words)
{
    while (*words) *end++ = *words++;
    return end;
}

void time_driver(fixture *fixture, char *driver)
{
    char folder[] = "/tmp/bpt-bench-XXXXXX", saved[PATH_SIZE], out[PATH_SIZE], threads[16];
    if (!mkdtemp(folder)) return;
    snprintf(saved, sizeof saved, "%s/saved.bpt", folder);
    snprintf(threads, sizeof threads, "%u", fixture->trial->host.threads);
    check(bpt_universe_save(fixture->universe, saved));
    for (const struct job *job = JOBS; job < JOBS + sizeof JOBS / sizeof *JOBS; job++) {
        snprintf(out, sizeof out, "%s/%s", folder, job->output);
        const char *command[MAX_WORDS] = {driver};
        append(append(command + 1, job->words),
               (const char *[]){out, "--load", saved, "--until", "final_well", "--threads", threads,
                                NULL});
        fixture->context = (void *)command;
        time_feature(fixture, job->name, run_command);
        nftw(out, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
    fixture->context = NULL;
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
