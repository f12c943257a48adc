/* Opening and replacing files on Windows. */
#include "core/files/platform.h"

#ifdef _WIN32

#include "core/files/temporary_name.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

typedef struct wide_path {
    wchar_t text[PATH_SIZE];
} wide_path;

static int fail_with(int number)
{
    errno = number;
    return -1;
}

static int fail_as_windows_says(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return fail_with(ENOENT);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return fail_with(EEXIST);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return fail_with(ENOSPC);
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return fail_with(EACCES);
    case ERROR_WRITE_PROTECT: return fail_with(EROFS);
    case ERROR_INVALID_NAME: return fail_with(EINVAL);
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER: return fail_with(ENAMETOOLONG);
    case ERROR_NO_UNICODE_TRANSLATION: return fail_with(EILSEQ);
    default: return fail_with(EIO);
    }
}

static bool widen(const char *path, wide_path *wide)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, PATH_SIZE) != 0;
}

/* Windows denies access while another saver, a reader or a virus scanner is at the file. */
static bool worth_another_try(int *tries)
{
    enum { MOST_TRIES = 100, PAUSE_MS = 5 };
    (void)fail_as_windows_says();
    if (errno != EACCES || ++*tries == MOST_TRIES) return false;
    Sleep(PAUSE_MS);
    return true;
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition)
{
    wide_path wide;
    if (!widen(path, &wide)) return INVALID_HANDLE_VALUE;
    return CreateFileW(wide.text, access, SHARE_ALL, NULL, disposition, FILE_ATTRIBUTE_NORMAL,
                       NULL);
}

static int descriptor_for(HANDLE handle, int flags)
{
    const int descriptor = _open_osfhandle((intptr_t)handle, flags | O_BINARY | O_NOINHERIT);
    if (descriptor < 0) CloseHandle(handle);
    return descriptor;
}

int platform_open_to_read(const char *path)
{
    int tries = 0;
    do {
        const HANDLE handle = open_handle(path, GENERIC_READ, OPEN_EXISTING);
        if (handle != INVALID_HANDLE_VALUE) return descriptor_for(handle, O_RDONLY);
    } while (worth_another_try(&tries));
    return -1;
}

/* Only a link that leads to a file is followed. */
int platform_resolve(const char *path, char target[PATH_SIZE])
{
    wide_path given, full;
    if (!widen(path, &given)) return fail_as_windows_says();
    DWORD length = 0;
    const HANDLE old = CreateFileW(given.text, 0, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    if (old != INVALID_HANDLE_VALUE) {
        length = GetFinalPathNameByHandleW(old, full.text, PATH_SIZE, 0);
        CloseHandle(old);
    }
    if (length == 0) length = GetFullPathNameW(given.text, PATH_SIZE, full.text, NULL);
    if (length >= PATH_SIZE) return fail_with(ENAMETOOLONG);
    if (length == 0 ||
        !WideCharToMultiByte(CP_UTF8, 0, full.text, -1, target, PATH_SIZE, NULL, NULL))
        return fail_as_windows_says();
    return 0;
}

bool platform_same_file(const char *a, const char *b)
{
    return _stricmp(a, b) == 0;
}

static DWORD attributes_of(const char *path)
{
    wide_path wide;
    return widen(path, &wide) ? GetFileAttributesW(wide.text) : INVALID_FILE_ATTRIBUTES;
}

bool platform_exists(const char *path)
{
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

/* Unlike FILE_FLAG_DELETE_ON_CLOSE, this can be taken back. */
static bool remove_on_close(const replacement *file, bool remove)
{
    FILE_DISPOSITION_INFO fate = {remove};
    return SetFileInformationByHandle((HANDLE)_get_osfhandle(file->descriptor), FileDispositionInfo,
                                      &fate, sizeof fate);
}

/* A name that is waiting to be removed denies access, as a folder that is not ours does. */
static int create_named(replacement *file)
{
    enum { MOST_DENIALS = 64 };
    const HANDLE handle =
        open_handle(file->temporary, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW);
    if (handle != INVALID_HANDLE_VALUE) return file->descriptor = descriptor_for(handle, O_RDWR);
    (void)fail_as_windows_says();
    const long number = strtol(strrchr(file->temporary, '-') + 1, NULL, 10);
    return errno == EACCES && number < MOST_DENIALS ? fail_with(EEXIST) : -1;
}

int platform_begin(replacement *file)
{
    const DWORD old = attributes_of(file->target);
    if (old != INVALID_FILE_ATTRIBUTES && old & FILE_ATTRIBUTE_DIRECTORY) return fail_with(EISDIR);
    if (old != INVALID_FILE_ATTRIBUTES && old & FILE_ATTRIBUTE_READONLY) return fail_with(EACCES);

    const char *separator = strrchr(file->target, '\\');
    const int folder = separator ? (int)(separator + 1 - file->target) : 0;
    if (claim_temporary_name(file, folder, (long)GetCurrentProcessId(), create_named) < 0)
        return -1;
    file->self_removing = remove_on_close(file, true);
    return 0;
}

int platform_flush(const replacement *file)
{
    return FlushFileBuffers((HANDLE)_get_osfhandle(file->descriptor)) ? 0 : fail_as_windows_says();
}

int platform_rename(replacement *file)
{
    wide_path from, to;
    if (!widen(file->temporary, &from) || !widen(file->target, &to) ||
        (file->self_removing && !remove_on_close(file, false)))
        return fail_as_windows_says();
    const int closed = _close(file->descriptor);
    file->descriptor = -1;
    if (closed < 0) return -1;

    int tries = 0;
    while (!MoveFileExW(from.text, to.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
        if (!worth_another_try(&tries)) return -1;
    file->temporary[0] = '\0';
    return 0;
}

/* The move was written through. */
int platform_flush_folder(const replacement *file)
{
    (void)file;
    return 0;
}

void platform_discard(replacement *file)
{
    wide_path wide;
    if (file->temporary[0] && widen(file->temporary, &wide)) DeleteFileW(wide.text);
    if (file->descriptor >= 0) (void)_close(file->descriptor);
    file->descriptor = -1;
    file->temporary[0] = '\0';
}

#endif
