/* Saving and loading files: a bad one is refused by name, and a bad save loses nothing. */
#include "hazards/trial.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SAVES_EACH = 12 };

static bpt_universe *steered_to(uint32_t tick)
{
    bpt_universe *universe = steered_universe(TINY, NULL);
    step_to(universe, tick);
    return universe;
}

static uint64_t digest_in(const char *path)
{
    bpt_universe *loaded;
    assert_ok(bpt_universe_load(path, NULL, &loaded));
    const uint64_t digest = bpt_universe_digest(loaded);
    bpt_universe_destroy(loaded);
    return digest;
}

static void a_file_holds_the_snapshots_bytes_and_continues(void **folder)
{
    const path file = path_in(folder, "a universe \303\251.bpt");
    bpt_universe *universe = steered_to(BIRTH + 21), *loaded;
    const forgery snapshot = snapshot_of(universe);
    assert_ok(bpt_universe_save(universe, file.text));
    assert_int_equal(files_in(folder), 1);

    uint8_t *bytes = malloc(snapshot.size + 1);
    FILE *stream = fopen(file.text, "rb");
    assert_int_equal(fread(bytes, 1, snapshot.size + 1, stream), snapshot.size);
    assert_memory_equal(bytes, snapshot.bytes, snapshot.size);
    assert_int_equal(fclose(stream), 0);
    free(bytes);
    free(snapshot.bytes);

    assert_ok(bpt_universe_load(file.text, NULL, &loaded));
    assert_int_equal(finish(loaded), finish(universe));
}

static void a_file_that_is_no_whole_snapshot_is_refused_by_name(void **folder)
{
    const path file = path_in(folder, "bad.bpt");
    bpt_universe *universe = steered_to(BIRTH + 3), *loaded = NULL;
    const forgery snapshot = snapshot_of(universe);
    snapshot.bytes[snapshot.size] = '\n';
    const struct {
        const void *bytes;
        size_t size;
        const char *cause;
    } cases[] = {{"", 0, "empty"},
                 {"{\"seed\": 7}", 11, "not a snapshot"},
                 {"\211BPT\n\032\n", 7, "copied as text"},
                 {snapshot.bytes, 20, "truncated"},
                 {snapshot.bytes, snapshot.size - 1, "truncated"},
                 {snapshot.bytes, snapshot.size + 1, "past its end"}};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_bytes(file.text, cases[i].bytes, cases[i].size);
        assert_refused(bpt_universe_load(file.text, NULL, &loaded), BPT_ERROR_SNAPSHOT,
                       cases[i].cause);
        assert_null(loaded);
    }
    free(snapshot.bytes);
    bpt_universe_destroy(universe);
}

static void a_path_that_is_no_file_is_refused_by_name_and_left_alone(void **folder)
{
    const path missing = path_in(folder, "no/such.bpt"), pipe = path_in(folder, "pipe");
    bpt_universe *universe = steered_to(0), *loaded;
    assert_int_equal(mkfifo(pipe.text, 0600), 0);

    const char *const paths[] = {missing.text, pipe.text, *folder};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_refused(bpt_universe_load(paths[i], NULL, &loaded), BPT_ERROR_FILE, paths[i]);
        assert_refused(bpt_universe_save(universe, paths[i]), BPT_ERROR_FILE, paths[i]);
    }
    assert_refused(bpt_universe_save(universe, ""), BPT_ERROR_ARGUMENT, "empty");
    assert_refused(bpt_universe_load(NULL, NULL, &loaded), BPT_ERROR_ARGUMENT, "empty");

    struct stat about;
    assert_true(stat(pipe.text, &about) == 0 && S_ISFIFO(about.st_mode));
    assert_int_equal(files_in(folder), 1);
    bpt_universe_destroy(universe);
}

static void a_save_follows_a_link_and_keeps_the_old_permissions(void **folder)
{
    char longest[256] = {0};
    memset(longest, 'n', sizeof longest - 1);
    const path file = path_in(folder, longest), link = path_in(folder, "latest");
    bpt_universe *universe = steered_to(5);
    write_bytes(file.text, "old", 3);
    assert_int_equal(chmod(file.text, 0600), 0);
    assert_int_equal(symlink(file.text, link.text), 0);

    struct stat about;
    assert_ok(bpt_universe_save(universe, link.text));
    assert_true(lstat(link.text, &about) == 0 && S_ISLNK(about.st_mode));
    assert_true(stat(file.text, &about) == 0 && (about.st_mode & 0777) == 0600);
    assert_int_equal(digest_in(file.text), bpt_universe_digest(universe));
    bpt_universe_destroy(universe);
}

/* Saves in a child that may write no more than `bytes`. Past that the write fails, as on a full
 * disk, or the kernel kills the child in the middle of it. */
static int save_in_a_child(const bpt_universe *universe, const char *path, rlim_t bytes, bool kill)
{
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, kill ? SIG_DFL : SIG_IGN);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
        _exit((int)bpt_universe_save(universe, path));
    }
    int outcome = 0;
    assert_int_equal(waitpid(child, &outcome, 0), child);
    return outcome;
}

static void a_save_that_fails_or_is_killed_leaves_the_old_file_whole(void **folder)
{
    const path file = path_in(folder, "kept.bpt");
    bpt_universe *universe = steered_to(BIRTH);
    const uint64_t old = bpt_universe_digest(universe);
    assert_ok(bpt_universe_save(universe, file.text));
    step_to(universe, BIRTH + 9);

    const size_t size = bpt_universe_snapshot_size(universe);
    const rlim_t limits[] = {0, 100, size / 2, size - 1};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const int files = files_in(folder);
        const int failed = save_in_a_child(universe, file.text, limits[i], false);
        assert_true(WIFEXITED(failed) && WEXITSTATUS(failed) == BPT_ERROR_FILE);
        assert_int_equal(files_in(folder), files);

        const int killed = save_in_a_child(universe, file.text, limits[i], true);
        assert_true(WIFSIGNALED(killed) && WTERMSIG(killed) == SIGXFSZ);
        assert_int_equal(digest_in(file.text), old);
    }
    assert_ok(bpt_universe_save(universe, file.text));
    assert_int_equal(digest_in(file.text), bpt_universe_digest(universe));
    bpt_universe_destroy(universe);
}

typedef struct saver {
    bpt_universe *universe;
    const char *path;
    atomic_int saved, tried;
} saver;

static void *keep_saving(void *context)
{
    saver *saver = context;
    for (; saver->tried < SAVES_EACH; saver->tried++)
        saver->saved += bpt_universe_save(saver->universe, saver->path) == BPT_OK;
    return NULL;
}

static void with_two_savers_at_once_a_reader_always_finds_one_whole_file(void **folder)
{
    const path file = path_in(folder, "shared.bpt");
    saver savers[] = {{.universe = steered_to(3), .path = file.text},
                      {.universe = steered_to(BIRTH + 3), .path = file.text}};
    const uint64_t digests[] = {bpt_universe_digest(savers[0].universe),
                                bpt_universe_digest(savers[1].universe)};
    assert_ok(bpt_universe_save(savers[0].universe, file.text));

    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, keep_saving, &savers[i]);
    do {
        const uint64_t found = digest_in(file.text);
        assert_true(found == digests[0] || found == digests[1]);
    } while (savers[0].tried + savers[1].tried < 2 * SAVES_EACH);

    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(savers[i].saved, SAVES_EACH);
        bpt_universe_destroy(savers[i].universe);
    }
    assert_int_equal(files_in(folder), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(a_file_holds_the_snapshots_bytes_and_continues),
        IN_A_FOLDER(a_file_that_is_no_whole_snapshot_is_refused_by_name),
        IN_A_FOLDER(a_path_that_is_no_file_is_refused_by_name_and_left_alone),
        IN_A_FOLDER(a_save_follows_a_link_and_keeps_the_old_permissions),
        IN_A_FOLDER(a_save_that_fails_or_is_killed_leaves_the_old_file_whole),
        IN_A_FOLDER(with_two_savers_at_once_a_reader_always_finds_one_whole_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
