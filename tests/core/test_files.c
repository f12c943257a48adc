/* Replacing a file: whole or not at all, through links, and with nothing left behind. */
#include "support/folder.h"
#include "support/testing.h"

#include <bpt/files.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* The linker sends the library's calls here (rules.mk), to play other file systems. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
static struct {
    bool lacks_nameless_files;
    int file_flushes, folder_flushes, flush_errno;
} disk;

int __real_open(const char *path, int flags, mode_t mode), __real_fsync(int descriptor);
int __wrap_open(const char *path, int flags, mode_t mode), __wrap_fsync(int descriptor);

int __wrap_open(const char *path, int flags, mode_t mode)
{
    if (!disk.lacks_nameless_files || (flags & O_TMPFILE) != O_TMPFILE)
        return __real_open(path, flags, mode);
    errno = EOPNOTSUPP;
    return -1;
}

int __wrap_fsync(int descriptor)
{
    struct stat about;
    assert_int_equal(fstat(descriptor, &about), 0);
    ++*(S_ISDIR(about.st_mode) ? &disk.folder_flushes : &disk.file_flushes);
    errno = disk.flush_errno;
    return errno ? -1 : __real_fsync(descriptor);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void assert_holds(const char *path, const char *text)
{
    char found[64] = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(found, 1, sizeof found - 1, file), strlen(text));
    assert_string_equal(found, text);
    assert_int_equal(fclose(file), 0);
}

static void the_old_file_stands_until_the_commit(void **folder)
{
    const path name = path_in(folder, "a b.txt");
    for (int named = 0; named < 2; named++) {
        bpt_file *file;
        disk.lacks_nameless_files = named;
        write_bytes(name.text, "old", 3);
        assert_ok(bpt_file_create(name.text, 0, NULL, &file));
        assert_ok(bpt_file_write(file, "lost", 4));
        assert_true(!named || access(bpt_file_temporary_path(file), F_OK) == 0);
        bpt_file_destroy(file);
        assert_int_equal(files_in(folder), 1);

        assert_ok(bpt_file_create(name.text, 0, NULL, &file));
        assert_ok(bpt_file_write(file, "new text", 8));
        assert_int_equal(pwrite(bpt_file_descriptor(file), "N", 1, 0), 1);
        assert_holds(name.text, "old");
        assert_ok(bpt_file_commit(file));
        assert_refused(bpt_file_commit(file), BPT_ERROR_STATE, "already");
        assert_refused(bpt_file_write(file, "x", 1), BPT_ERROR_STATE, "already");
        bpt_file_destroy(file);
        assert_holds(name.text, "New text");
        assert_int_equal(files_in(folder), 1);
    }
    disk.lacks_nameless_files = false;
}

static void the_file_and_its_folder_are_flushed_unless_it_is_quick_and_new(void **folder)
{
    const path name = path_in(folder, "frame");
    for (int flushes = 0; flushes < 2; flushes++) {
        bpt_file *file;
        disk.file_flushes = disk.folder_flushes = 0;
        assert_ok(bpt_file_create(name.text, BPT_FILE_QUICK, NULL, &file));
        assert_ok(bpt_file_commit(file));
        bpt_file_destroy(file);
        assert_true(disk.file_flushes == flushes && disk.folder_flushes == flushes);
    }
    assert_ok(bpt_file_replace(path_in(folder, "other").text, NULL, 0));
    assert_true(disk.file_flushes == 2 && disk.folder_flushes == 2);
}

static void a_failure_names_its_true_cause_and_loses_nothing(void **folder)
{
    const path name = path_in(folder, "kept");
    struct rlimit before;
    bpt_file *file;
    write_bytes(name.text, "old", 3);
    getrlimit(RLIMIT_FSIZE, &before);
    (void)signal(SIGXFSZ, SIG_IGN);

    assert_ok(bpt_file_create(name.text, 0, NULL, &file));
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max});
    const bpt_status written = bpt_file_write(file, "far too long", 12);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_refused(written, BPT_ERROR_FILE, strerror(EFBIG));
    errno = ENOENT;
    assert_refused(bpt_file_write(file, "x", 1), BPT_ERROR_FILE, strerror(EFBIG));
    assert_refused(bpt_file_commit(file), BPT_ERROR_FILE, strerror(EFBIG));
    assert_int_equal(bpt_file_errno(), EFBIG);
    bpt_file_destroy(file);

    disk.flush_errno = ENOSPC;
    const bpt_status flushed = bpt_file_replace(name.text, "new", 3);
    disk.flush_errno = 0;
    assert_refused(flushed, BPT_ERROR_FILE, strerror(ENOSPC));
    assert_holds(name.text, "old");
    assert_int_equal(files_in(folder), 1);

    assert_refused(bpt_file_replace(*folder, "", 0), BPT_ERROR_FILE, strerror(EISDIR));
    assert_refused(bpt_file_replace(path_in(folder, "kept/x").text, "", 0), BPT_ERROR_FILE,
                   strerror(ENOTDIR));
    assert_refused(bpt_file_replace(path_in(folder, "none/").text, "", 0), BPT_ERROR_FILE,
                   strerror(ENOENT));
}

static void a_link_that_leads_nowhere_yet_is_followed(void **folder)
{
    const path first = path_in(folder, "first"), loop = path_in(folder, "loop");
    const path end = path_in(folder, "deep/end");
    assert_int_equal(mkdir(path_in(folder, "deep").text, 0700), 0);
    assert_int_equal(symlink("deep/second", first.text), 0);
    assert_int_equal(symlink("end", path_in(folder, "deep/second").text), 0);
    assert_int_equal(symlink("loop", loop.text), 0);

    assert_true(bpt_file_same(first.text, path_in(folder, "deep/../deep/end").text));
    assert_false(bpt_file_same(first.text, path_in(folder, "end").text));
    assert_ok(bpt_file_replace(first.text, "new", 3));
    assert_holds(end.text, "new");
    struct stat about;
    assert_true(lstat(first.text, &about) == 0 && S_ISLNK(about.st_mode));
    assert_refused(bpt_file_replace(loop.text, "", 0), BPT_ERROR_FILE, strerror(ELOOP));

    assert_int_equal(link(end.text, path_in(folder, "twin").text), 0);
    assert_true(bpt_file_same(first.text, path_in(folder, "twin").text));
}

static void a_new_file_heeds_the_umask_and_an_old_one_keeps_its_owner(void **folder)
{
    const path name = path_in(folder, "owned");
    struct stat about;
    const mode_t before = umask(027);
    assert_ok(bpt_file_replace(name.text, "old", 3));
    umask(before);
    assert_true(stat(name.text, &about) == 0 && (about.st_mode & 0777) == 0640);

    if (chown(name.text, 4321, 8765) < 0) skip();
    assert_int_equal(chmod(name.text, 0604), 0);
    assert_ok(bpt_file_replace(name.text, "new", 3));
    assert_true(stat(name.text, &about) == 0 && (about.st_mode & 0777) == 0604);
    assert_true(about.st_uid == 4321 && about.st_gid == 8765);
}

static void a_process_that_dies_leaves_no_temporary_file(void **folder)
{
    const path name = path_in(folder, "kept");
    const int probe = open(*folder, O_TMPFILE | O_RDWR, 0600);
    if (probe < 0) skip();
    close(probe);

    write_bytes(name.text, "old", 3);
    const pid_t child = fork();
    if (child == 0) {
        bpt_file *file;
        (void)signal(SIGINT, SIG_DFL);
        if (bpt_file_create(name.text, 0, NULL, &file) == BPT_OK &&
            bpt_file_write(file, "new", 3) == BPT_OK && !*bpt_file_temporary_path(file))
            (void)raise(SIGINT);
        _exit(1);
    }
    int outcome;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    assert_true(WIFSIGNALED(outcome));
    assert_holds(name.text, "old");
    assert_int_equal(files_in(folder), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(the_old_file_stands_until_the_commit),
        IN_A_FOLDER(the_file_and_its_folder_are_flushed_unless_it_is_quick_and_new),
        IN_A_FOLDER(a_failure_names_its_true_cause_and_loses_nothing),
        IN_A_FOLDER(a_link_that_leads_nowhere_yet_is_followed),
        IN_A_FOLDER(a_new_file_heeds_the_umask_and_an_old_one_keeps_its_owner),
        IN_A_FOLDER(a_process_that_dies_leaves_no_temporary_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
