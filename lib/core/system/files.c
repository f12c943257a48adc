/* Reading a file, and replacing one in a single step, on POSIX and on Windows. */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier): Windows, past 2 GiB. */

#include "core/system/files.h"

#include "core/status.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PATH_SIZE = 4096,
    /* Each concurrent or killed save of one process number holds one temporary name. */
    TEMPORARY_NAMES = 10000,
    /* Windows counts a transfer in an int. */
    MOST_AT_ONCE = 1 << 30
};

/* Each function of a platform returns a negative number on failure, and sets errno. */
#ifdef _WIN32

#include <windows.h>

static const char SEPARATORS[] = "/\\:";

static bool widen(const char *path, wchar_t wide[PATH_SIZE])
{
    errno = EILSEQ;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, PATH_SIZE) != 0;
}

/* Windows denies access while another saver, a reader or a virus scanner is at the file. */
static bool worth_another_try(int *tries)
{
    enum { MOST_TRIES = 100, PAUSE_MS = 5 };
    if (errno != EACCES || ++*tries == MOST_TRIES) return false;
    Sleep(PAUSE_MS);
    return true;
}

static int open_path(const char *path, int flags)
{
    wchar_t wide[PATH_SIZE];
    if (!widen(path, wide)) return -1;

    int descriptor, tries = 0;
    do {
        descriptor = _wopen(wide, flags | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE);
    } while (descriptor < 0 && worth_another_try(&tries));
    return descriptor;
}

static int remove_path(const char *path)
{
    wchar_t wide[PATH_SIZE];
    return widen(path, wide) ? _wunlink(wide) : -1;
}

static int find_target(const char *path, char target[PATH_SIZE])
{
    return snprintf(target, PATH_SIZE, "%s", path);
}

static int flush_file(int descriptor, const char *target)
{
    (void)target;
    return _commit(descriptor);
}

static int move_over(const char *from, const char *to)
{
    wchar_t wide_from[PATH_SIZE], wide_to[PATH_SIZE];
    if (!widen(from, wide_from) || !widen(to, wide_to)) return -1;

    int tries = 0;
    while (!MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        errno = EACCES;
        if (!worth_another_try(&tries)) return -1;
    }
    return 0;
}

#else

static const char SEPARATORS[] = "/";

/* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
static int open_path(const char *path, int flags)
{
    return open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
}

static int remove_path(const char *path)
{
    return unlink(path);
}

/* A rename would replace a link, a device or a read-only file, where a write would not. */
static int find_target(const char *path, char target[PATH_SIZE])
{
    struct stat old;
    if (stat(path, &old) < 0) return snprintf(target, PATH_SIZE, "%s", path);
    if (!S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
        return -1;
    }
    return access(path, W_OK) == 0 && realpath(path, target) ? 0 : -1;
}

/* The new file takes the old one's permissions, where the file system has any. */
static int flush_file(int descriptor, const char *target)
{
    struct stat old;
    if (stat(target, &old) == 0) (void)fchmod(descriptor, old.st_mode & 0777);
    return fsync(descriptor);
}

static int move_over(const char *from, const char *to)
{
    return rename(from, to);
}

#endif

static bpt_status fail_to(const char *action, const char *path)
{
    return FAIL(BPT_ERROR_FILE, "cannot %s \"%s\": %s", action, path, strerror(errno));
}

static bpt_status check_path(const char *path)
{
    if (!path || !*path) return FAIL(BPT_ERROR_ARGUMENT, "the path is empty");
    if (strlen(path) >= PATH_SIZE)
        return FAIL(BPT_ERROR_LIMIT, "the path is longer than %d bytes", PATH_SIZE - 1);
    return BPT_OK;
}

static unsigned next_transfer(uint64_t left)
{
    return left < MOST_AT_ONCE ? (unsigned)left : MOST_AT_ONCE;
}

bpt_status disk_open(const char *path, disk_file *file)
{
    TRY(check_path(path));
    *file = (disk_file){.descriptor = open_path(path, O_RDONLY), .path = path};
    if (file->descriptor < 0) return fail_to("open", path);

    struct stat about;
    if (fstat(file->descriptor, &about) < 0 || !S_ISREG(about.st_mode)) {
        disk_close(file);
        return FAIL(BPT_ERROR_FILE, "cannot read \"%s\": it is not a regular file", path);
    }
    file->bytes = (uint64_t)about.st_size;
    return BPT_OK;
}

void disk_close(const disk_file *file)
{
    (void)close(file->descriptor);
}

bpt_status disk_read(const disk_file *file, void *bytes, uint64_t count)
{
    for (uint64_t done = 0; done < count;) {
        const ssize_t got =
            read(file->descriptor, (char *)bytes + done, next_transfer(count - done));
        if (got == 0) return FAIL(BPT_ERROR_FILE, "\"%s\" shrank while it was read", file->path);
        if (got < 0 && errno != EINTR) return fail_to("read", file->path);
        if (got > 0) done += (uint64_t)got;
    }
    return BPT_OK;
}

bpt_status disk_write(const disk_file *file, const void *bytes, uint64_t count)
{
    for (uint64_t done = 0; done < count;) {
        const ssize_t put =
            write(file->descriptor, (const char *)bytes + done, next_transfer(count - done));
        if (put < 0 && errno != EINTR) return fail_to("write", file->path);
        if (put > 0) done += (uint64_t)put;
    }
    return BPT_OK;
}

/* Creates a file that no other saver has, in the target's folder: a rename cannot cross disks. */
static int create_beside(const char *target, char temporary[PATH_SIZE])
{
    int folder = (int)strlen(target);
    while (folder > 0 && !strchr(SEPARATORS, target[folder - 1])) folder--;

    for (int number = 0; number < TEMPORARY_NAMES; number++) {
        if (snprintf(temporary, PATH_SIZE, "%.*s.bpt-%d-%d.tmp", folder, target, (int)getpid(),
                     number) >= PATH_SIZE) {
            errno = ENAMETOOLONG;
            break;
        }
        const int descriptor = open_path(temporary, O_WRONLY | O_CREAT | O_EXCL);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

bpt_status disk_replace(const char *path, disk_writer *write, const void *context)
{
    char target[PATH_SIZE], temporary[PATH_SIZE];
    TRY(check_path(path));
    if (find_target(path, target) < 0) return fail_to("replace", path);

    const disk_file file = {.descriptor = create_beside(target, temporary), .path = path};
    if (file.descriptor < 0) return fail_to("create", path);

    bpt_status status = write(&file, context);
    if (status == BPT_OK && flush_file(file.descriptor, target) < 0)
        status = fail_to("flush", path);
    if (close(file.descriptor) < 0 && status == BPT_OK) status = fail_to("write", path);
    if (status == BPT_OK && move_over(temporary, target) < 0) status = fail_to("replace", path);

    if (status != BPT_OK) (void)remove_path(temporary);
    return status;
}
