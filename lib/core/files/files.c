/* Reading a file, and replacing one whole or not at all. */
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier): Windows, past 2 GiB. */

#include "core/files/files.h"

#include "core/arguments.h"
#include "core/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Windows counts a transfer in an int. */
enum { MOST_AT_ONCE = 1 << 30 };

static _Thread_local int last_errno;

int32_t bpt_file_errno(void)
{
    return last_errno;
}

static bpt_status fail_to(const char *action, const char *path, int cause)
{
    last_errno = cause;
    return FAIL(BPT_ERROR_FILE, "cannot %s \"%s\": %s", action, path,
                cause == ENOTSUP ? "it is not a regular file" : strerror(cause));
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

/* ---- Reading */

bpt_status input_open(const char *path, input_file *file)
{
    TRY(check_path(path));
    *file = (input_file){.descriptor = platform_open_to_read(path), .path = path};
    if (file->descriptor < 0) return fail_to("open", path, errno);

    struct stat about;
    int cause = fstat(file->descriptor, &about) < 0 ? errno : 0;
    if (!cause && !S_ISREG(about.st_mode)) cause = S_ISDIR(about.st_mode) ? EISDIR : ENOTSUP;
    if (cause) {
        input_close(file);
        return fail_to("read", path, cause);
    }
    file->bytes = (uint64_t)about.st_size;
    return BPT_OK;
}

void input_close(const input_file *file)
{
    (void)close(file->descriptor);
}

bpt_status input_read(const input_file *file, void *bytes, uint64_t count)
{
    for (uint64_t done = 0; done < count;) {
        const ssize_t got =
            read(file->descriptor, (char *)bytes + done, next_transfer(count - done));
        if (got == 0) {
            last_errno = EIO;
            return FAIL(BPT_ERROR_FILE, "\"%s\" shrank while it was read", file->path);
        }
        if (got < 0 && errno != EINTR) return fail_to("read", file->path, errno);
        if (got > 0) done += (uint64_t)got;
    }
    return BPT_OK;
}

/* ---- Replacing */

bpt_status file_begin(bpt_file *file, const char *path, uint32_t flags)
{
    TRY(check_path(path));
    file->path = path;
    file->flags = flags;
    file->failure = 0;
    file->system.descriptor = -1;
    file->system.temporary[0] = '\0';
    if (platform_resolve(path, file->system.target) < 0 || platform_begin(&file->system) < 0)
        return fail_to("write", path, errno);
    return BPT_OK;
}

static bpt_status check_open(const bpt_file *file)
{
    if (file->failure) return fail_to("write", file->path, file->failure);
    if (file->system.descriptor >= 0) return BPT_OK;
    return FAIL(BPT_ERROR_STATE, "\"%s\" has been committed already", file->path);
}

bpt_status bpt_file_write(bpt_file *file, const void *bytes, size_t count)
{
    REQUIRE(file);
    TRY(check_open(file));
    if (count > 0 && !bytes) file->failure = EFAULT;
    for (size_t done = 0; done < count && !file->failure;) {
        const ssize_t put =
            write(file->system.descriptor, (const char *)bytes + done, next_transfer(count - done));
        if (put > 0)
            done += (size_t)put;
        else if (put == 0 || errno != EINTR)
            file->failure = put == 0 ? EIO : errno;
    }
    return check_open(file);
}

bpt_status bpt_file_commit(bpt_file *file)
{
    REQUIRE(file);
    replacement *system = &file->system;
    if (system->descriptor < 0) return check_open(file);

    const bool durable = !(file->flags & BPT_FILE_QUICK) || platform_exists(system->target);
    if (!file->failure && ((durable && platform_flush(system) < 0) || platform_rename(system) < 0))
        file->failure = errno;
    platform_discard(system);
    if (file->failure) return check_open(file);
    if (durable && platform_flush_folder(system) < 0)
        return fail_to("flush the folder that now holds the new", file->path, errno);
    return BPT_OK;
}

bpt_status bpt_file_create(const char *path, uint32_t flags, const bpt_host *host, bpt_file **file)
{
    REQUIRE(file);
    TRY(check_path(path));
    if (flags & ~(uint32_t)BPT_FILE_QUICK)
        return FAIL(BPT_ERROR_ARGUMENT, "a file has no flags %#" PRIx32, flags);

    bpt_host resolved;
    void *block;
    const size_t path_size = strlen(path) + 1;
    TRY(host_resolve(host, &resolved));
    TRY(memory_allocate(&resolved, sizeof **file + path_size, "a file", &block));
    bpt_file *made = block;
    made->host = resolved;
    const bpt_status status = file_begin(made, memcpy(made + 1, path, path_size), flags);
    if (status == BPT_OK)
        *file = made;
    else
        memory_release(&resolved, made);
    return status;
}

void bpt_file_destroy(bpt_file *file)
{
    if (!file) return;
    const bpt_host host = file->host;
    platform_discard(&file->system);
    memory_release(&host, file);
}

bpt_status bpt_file_replace(const char *path, const void *bytes, size_t count)
{
    bpt_file file;
    if (count > 0) REQUIRE(bytes);
    TRY(file_begin(&file, path, 0));
    (void)bpt_file_write(&file, bytes, count);
    return bpt_file_commit(&file);
}

int32_t bpt_file_descriptor(const bpt_file *file)
{
    return file->system.descriptor;
}

const char *bpt_file_temporary_path(const bpt_file *file)
{
    return file->system.self_removing ? "" : file->system.temporary;
}

uint32_t bpt_file_same(const char *a, const char *b)
{
    char first[PATH_SIZE], second[PATH_SIZE];
    return a && b && platform_resolve(a, first) == 0 && platform_resolve(b, second) == 0 &&
           platform_same_file(first, second);
}
