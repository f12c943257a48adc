/* Writing files through bpt/files.h, so that a failure or a signal leaves the old one whole. */
#include "output.h"

#include "fail.h"

#include <bpt/snapshot.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_OPEN_FILES = 2, NEW_FOLDER_MODE = 0777 };

/* On most file systems a temporary file has no name, and goes with the process. */
static const char *volatile temporaries[MAX_OPEN_FILES];

static void remove_temporaries(void)
{
    for (int i = 0; i < MAX_OPEN_FILES; i++)
        if (temporaries[i] && *temporaries[i]) unlink(temporaries[i]);
}

static void end_by_signal(int number)
{
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

static void arrange_cleanup(void)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    static bool arranged;
    if (arranged) return;
    arranged = true;
    at_quick_exit(remove_temporaries);
    /* A write past the size limit then fails with its cause, and does not end the program. */
    signal(SIGXFSZ, SIG_IGN);
    /* A signal that was ignored, as under nohup, stays so. */
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (signal(SIGNALS[i], end_by_signal) == SIG_IGN) signal(SIGNALS[i], SIG_IGN);
}

static void replace_temporary(const char *old, const char *new)
{
    temporaries[temporaries[0] != old] = new;
}

bpt_file *output_begin(const char *path, uint32_t flags)
{
    arrange_cleanup();
    bpt_file *file = NULL;
    const bpt_status status = bpt_file_create(path, flags, NULL, &file);
    if (status == BPT_ERROR_FILE && (bpt_file_errno() == ENOSPC || bpt_file_errno() == EDQUOT))
        give_up("%s", bpt_error_message());
    require(status, NULL);
    replace_temporary(NULL, bpt_file_temporary_path(file));
    return file;
}

static void discard(bpt_file *file)
{
    replace_temporary(bpt_file_temporary_path(file), NULL);
    bpt_file_destroy(file);
}

void output_finish(bpt_file *file)
{
    if (bpt_file_commit(file) != BPT_OK) give_up("%s", bpt_error_message());
    discard(file);
}

void output_bytes(const char *path, uint32_t flags, const void *bytes, size_t size)
{
    bpt_file *file = output_begin(path, flags);
    bpt_file_write(file, bytes, size);
    output_finish(file);
}

/* The library's own temporary file is out of the handler's reach, so signals wait. */
void output_snapshot(const char *path, const bpt_universe *universe)
{
    sigset_t all, usual;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    const bpt_status status = bpt_universe_save(universe, path);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    if (status != BPT_OK) give_up("%s", bpt_error_message());
}

void output_check(const char *path)
{
    discard(output_begin(path, 0));
}

void output_make_folder(const char *path)
{
    char *part = allocate(strlen(path) + 1, 1);
    for (size_t end = 0; path[end]; end++) {
        part[end] = path[end];
        if (path[end + 1] && path[end + 1] != '/') continue;
        if (mkdir(part, NEW_FOLDER_MODE) != 0 && errno != EEXIST)
            refuse("cannot write %s: %s", path, strerror(errno));
    }
    free(part);
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
