/* Writing files so that a failure leaves the user's old one whole. */
#include "output.h"

#include "fail.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const mode_t NEW_FILE_MODE = 0666, NEW_FOLDER_MODE = 0777;

static char target[PATH_MAX], temporary[PATH_MAX];
static volatile sig_atomic_t temporary_exists;

static void remove_temporary(void)
{
    if (temporary_exists) unlink(temporary);
    temporary_exists = false;
}

static void end_by_signal(int number)
{
    remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

static void arrange_cleanup(void)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    static bool arranged;
    if (arranged) return;
    arranged = true;
    at_quick_exit(remove_temporary);
    /* A signal that was ignored, as under nohup, stays so. */
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (signal(SIGNALS[i], end_by_signal) == SIG_IGN) signal(SIGNALS[i], SIG_IGN);
}

static _Noreturn void refuse_path(const char *path)
{
    refuse("cannot write %s: %s", path, strerror(errno));
}

static void copy_path(char copy[PATH_MAX], const char *path)
{
    if (snprintf(copy, PATH_MAX, "%s", path) >= PATH_MAX) refuse("the path %s is too long", path);
}

static void join_path(char joined[PATH_MAX], const char *folder, const char *name)
{
    if (snprintf(joined, PATH_MAX, "%s/%s", folder, name) >= PATH_MAX)
        refuse("the path %s/%s is too long", folder, name);
}

/* Follows links, so that the file which a link names is replaced and not the link. */
static bool resolve(const char *path, char resolved[PATH_MAX])
{
    if (realpath(path, resolved)) return true;
    if (errno != ENOENT || path[strlen(path) - 1] == '/') return false;

    char copy[PATH_MAX], folder[PATH_MAX];
    copy_path(copy, path);
    if (!realpath(dirname(copy), folder)) return false;
    copy_path(copy, path);
    join_path(resolved, folder, basename(copy));
    return true;
}

/* The permissions that the file has, or that a new one would get. */
static mode_t mode_for(const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0) {
        const mode_t mask = umask(0);
        umask(mask);
        return NEW_FILE_MODE & ~mask;
    }
    if (S_ISDIR(old.st_mode)) refuse("cannot write %s: it is a folder", path);
    if (!S_ISREG(old.st_mode)) refuse("cannot write %s: it is not an ordinary file", path);
    if (access(path, W_OK) != 0) refuse_path(path);
    return old.st_mode & ~(mode_t)S_IFMT;
}

FILE *output_begin(const char *path)
{
    arrange_cleanup();
    if (!resolve(path, target)) refuse_path(path);
    const mode_t mode = mode_for(path);

    char copy[PATH_MAX];
    copy_path(copy, target);
    join_path(temporary, dirname(copy), ".bpt-XXXXXX");
    const int descriptor = mkstemp(temporary);
    if (descriptor < 0) refuse_path(path);
    temporary_exists = true;
    fchmod(descriptor, mode);
    FILE *file = fdopen(descriptor, "wb");
    if (!file) refuse_path(path);
    return file;
}

void output_finish(FILE *file)
{
    /* An old file gives way only to one that has reached the disk. */
    const bool replacing = access(target, F_OK) == 0;
    if (fflush(file) != 0 || ferror(file) || (replacing && fsync(fileno(file)) != 0) ||
        fclose(file) != 0 || rename(temporary, target) != 0)
        give_up("cannot write %s: %s", target, strerror(errno));
    temporary_exists = false;
}

void output_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = output_begin(path);
    fwrite(bytes, 1, size, file);
    output_finish(file);
}

void output_check(const char *path)
{
    fclose(output_begin(path));
    remove_temporary();
}

void output_make_folder(const char *path)
{
    char part[PATH_MAX];
    copy_path(part, path);
    for (size_t end = 1; path[end - 1]; end++) {
        if (path[end] && path[end] != '/') continue;
        part[end] = '\0';
        if (mkdir(part, NEW_FOLDER_MODE) != 0 && errno != EEXIST) refuse_path(path);
        part[end] = path[end];
    }
}

bool output_same_file(const char *a, const char *b)
{
    char first[PATH_MAX], second[PATH_MAX];
    return resolve(a, first) && resolve(b, second) && strcmp(first, second) == 0;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}
