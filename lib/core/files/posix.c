/* Opening and replacing files on POSIX. */
#include "core/files/platform.h"

#ifndef _WIN32

#include "core/files/temporary_name.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { MOST_LINKS = 40, PERMISSION_BITS = 0777, OWNER_ALONE = 0600, ANYONE = 0666 };

static int fail_with(int number)
{
    errno = number;
    return -1;
}

/* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
int platform_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

/* With its last slash; 0 for a bare name. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static void folder_of(const char *path, char folder[PATH_SIZE])
{
    const size_t length = folder_length(path);
    (void)snprintf(folder, PATH_SIZE, "%.*s", length ? (int)length : 1, length ? path : ".");
}

static int put_text(char path[PATH_SIZE], size_t at, const char *text, size_t length)
{
    if (at + length >= PATH_SIZE) return fail_with(ENAMETOOLONG);
    memcpy(path + at, text, length);
    path[at + length] = '\0';
    return 0;
}

/* realpath stops at a link that leads nowhere, where a write would go on. */
static int follow_links(char path[PATH_SIZE])
{
    for (int links = 0; links < MOST_LINKS; links++) {
        char next[PATH_SIZE];
        const ssize_t length = readlink(path, next, sizeof next);
        if (length <= 0) return 0;
        if (put_text(path, next[0] == '/' ? 0 : folder_length(path), next, (size_t)length) < 0)
            return -1;
    }
    return fail_with(ELOOP);
}

int platform_resolve(const char *path, char target[PATH_SIZE])
{
    char followed[PATH_SIZE], folder[PATH_SIZE];
    if (put_text(followed, 0, path, strlen(path)) < 0 || follow_links(followed) < 0) return -1;
    folder_of(followed, folder);
    if (!realpath(folder, target)) return -1;
    const char *name = followed + folder_length(followed);
    const size_t end = strlen(target) > 1 ? strlen(target) : 0;
    target[end] = '/';
    return put_text(target, end + 1, name, strlen(name));
}

bool platform_same_file(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) < 0 || stat(b, &second) < 0) return strcmp(a, b) == 0;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool platform_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static int claim_name(replacement *file, int (*claim)(replacement *file))
{
    return claim_temporary_name(file, (int)folder_length(file->target), getpid(), claim);
}

/* Until it has the old file's permissions, a new one shows nobody else its contents. */
static mode_t first_mode(const replacement *file)
{
    return platform_exists(file->target) ? OWNER_ALONE : ANYONE;
}

static int create_named(replacement *file)
{
    file->descriptor =
        open(file->temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, first_mode(file));
    return file->descriptor;
}

#ifdef __linux__

typedef struct descriptor_path {
    char text[sizeof "/proc/self/fd/2147483647"];
} descriptor_path;

static descriptor_path path_of(int descriptor)
{
    descriptor_path path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%u", (unsigned)descriptor);
    return path;
}

/* Some file systems have no such files, and without /proc one could never get a name. */
static bool create_nameless(replacement *file)
{
    char folder[PATH_SIZE];
    folder_of(file->target, folder);
    file->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, first_mode(file));
    if (file->descriptor < 0) return false;
    const descriptor_path path = path_of(file->descriptor);
    if (platform_exists(path.text)) return true;
    platform_discard(file);
    return false;
}

static int link_nameless(replacement *file)
{
    const descriptor_path path = path_of(file->descriptor);
    return linkat(AT_FDCWD, path.text, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW);
}

/* With an access list the group's bits are its mask, and alone they would grant too much. */
static void copy_access_list(const replacement *file)
{
    static const char NAME[] = "system.posix_acl_access";
    char list[PATH_SIZE];
    const ssize_t bytes = getxattr(file->target, NAME, list, sizeof list);
    if (bytes > 0) (void)fsetxattr(file->descriptor, NAME, list, (size_t)bytes, 0);
}

#else

static bool create_nameless(replacement *file)
{
    (void)file;
    return false;
}

static int link_nameless(replacement *file)
{
    (void)file;
    return fail_with(ENOTSUP);
}

static void copy_access_list(const replacement *file)
{
    (void)file;
}

#endif

/* Only root may give a file away, but a member may keep its group. Some file systems have no
 * owners or permissions at all. */
static void take_after(const replacement *file, const struct stat *old)
{
    if (fchown(file->descriptor, old->st_uid, old->st_gid) < 0)
        (void)!fchown(file->descriptor, (uid_t)-1, old->st_gid);
    (void)fchmod(file->descriptor, old->st_mode & PERMISSION_BITS);
    copy_access_list(file);
}

/* A rename would replace a device or a read-only file, where a write would not. */
int platform_begin(replacement *file)
{
    struct stat old;
    const bool replacing = stat(file->target, &old) == 0;
    if (!replacing && errno != ENOENT) return -1;
    if (replacing && !S_ISREG(old.st_mode))
        return fail_with(S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP);
    if (replacing && access(file->target, W_OK) < 0) return -1;

    file->self_removing = create_nameless(file);
    if (!file->self_removing && claim_name(file, create_named) < 0) return -1;
    if (replacing) take_after(file, &old);
    return 0;
}

static int flush(int descriptor)
{
#ifdef F_FULLFSYNC
    /* On macOS fsync stops at the drive's cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
    while (fsync(descriptor) < 0)
        if (errno != EINTR) return errno == EINVAL ? 0 : -1; /* It has nothing to flush to. */
    return 0;
}

int platform_flush(const replacement *file)
{
    return flush(file->descriptor);
}

static int name_and_rename(replacement *file)
{
    if (file->self_removing && claim_name(file, link_nameless) < 0) return -1;
    const int closed = close(file->descriptor);
    file->descriptor = -1;
    if (closed < 0 || rename(file->temporary, file->target) < 0) return -1;
    file->temporary[0] = '\0';
    return 0;
}

/* Signals wait for the moment in which a nameless file has its temporary name. */
int platform_rename(replacement *file)
{
#ifdef __linux__
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
#endif
    const int result = name_and_rename(file), cause = errno;
    platform_discard(file);
#ifdef __linux__
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    errno = cause;
    return result;
}

/* A folder that may be written but not read cannot be flushed. */
int platform_flush_folder(const replacement *file)
{
    char folder[PATH_SIZE];
    folder_of(file->target, folder);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return 0;
    const int result = flush(descriptor), cause = errno;
    (void)close(descriptor);
    errno = cause;
    return result;
}

void platform_discard(replacement *file)
{
    if (file->descriptor >= 0) (void)close(file->descriptor);
    if (file->temporary[0]) (void)unlink(file->temporary);
    file->descriptor = -1;
    file->temporary[0] = '\0';
}

#endif
