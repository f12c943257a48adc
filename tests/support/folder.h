/* A cmocka fixture: an empty folder, as the state, which is removed with what is left in it. */
#ifndef BPT_TESTS_SUPPORT_FOLDER_H
#define BPT_TESTS_SUPPORT_FOLDER_H

#include <stddef.h>

int make_folder(void **folder);
int remove_folder(void **folder);
#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

typedef struct path {
    char text[512];
} path;

path path_in(void **folder, const char *name);
int files_in(void **folder);
void write_bytes(const char *path, const void *bytes, size_t size);

#endif
