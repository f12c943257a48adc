/* The versions that the library was built with. */
#include <bpt/base.h>

const char *bpt_version(void)
{
    return BPT_VERSION;
}

uint32_t bpt_abi_version(void)
{
    return BPT_ABI_VERSION;
}

uint32_t bpt_snapshot_version(void)
{
    return BPT_SNAPSHOT_VERSION;
}

uint32_t bpt_physics_version(void)
{
    return BPT_PHYSICS_VERSION;
}
