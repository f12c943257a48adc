/* A container's processor quota, read from made-up trees of /proc and /sys. */
#include "core/system/cgroup.h"
#include "support/folder.h"
#include "support/testing.h"

#include <stdio.h>
#include <sys/stat.h>

static void put(void **root, const char *name, const char *text)
{
    path file = path_in(root, name);
    for (char *slash = file.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(file.text, 0700);
        *slash = '/';
    }
    write_bytes(file.text, text, strlen(text));
}

static void version_2_gives_the_tightest_quota_from_the_group_up(void **root)
{
    assert_int_equal(cgroup_cores(*root), UINT32_MAX);
    put(root, "proc/self/cgroup", "0::/jobs/mine\n");
    put(root, "sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
    assert_int_equal(cgroup_cores(*root), UINT32_MAX);
    put(root, "sys/fs/cgroup/cpu.max", "800000 100000\n");
    assert_int_equal(cgroup_cores(*root), 8);
    put(root, "sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    assert_int_equal(cgroup_cores(*root), 3);
    put(root, "sys/fs/cgroup/jobs/mine/cpu.max", "1000 100000\n");
    assert_int_equal(cgroup_cores(*root), 1);
}

static void version_1_is_found_by_its_controller_even_under_an_outside_name(void **root)
{
    put(root, "proc/self/cgroup", "7:cpuset:/other\n4:cpu,cpuacct:/docker/f00d\nrubbish\n");
    put(root, "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "100000\n");
    put(root, "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
    put(root, "sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    put(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(cgroup_cores(*root), UINT32_MAX);
    put(root, "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
    assert_int_equal(cgroup_cores(*root), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(version_2_gives_the_tightest_quota_from_the_group_up),
        IN_A_FOLDER(version_1_is_found_by_its_controller_even_under_an_outside_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
