/* A temporary folder for a test, and the files in it. */
#include "support/folder.h"

#include "support/testing.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>

int make_folder(void **folder)
{
    *folder = strdup(P_tmpdir "/bpt-test-XXXXXX");
    return mkdtemp(*folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place)
{
    (void)about;
    (void)type;
    (void)place;
    return remove(path);
}

int remove_folder(void **folder)
{
    const int status = nftw(*folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(*folder);
    return status;
}

path path_in(void **folder, const char *name)
{
    path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%s", (const char *)*folder, name);
    return path;
}

int files_in(void **folder)
{
    DIR *listing = opendir(*folder);
    int entries = 0;
    while (listing && readdir(listing)) entries++;
    if (listing) closedir(listing);
    return entries - 2;
}

void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}
