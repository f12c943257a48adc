"""A whole life with nothing but the standard library and an installed libbpt.so.

    python3 bare_ctypes.py seed=7 level=28

If libbpt is installed under a prefix of your own, add its lib folder to LD_LIBRARY_PATH.
"""

import ctypes
import sys

MILESTONE_RETURNED = 4

bpt = ctypes.CDLL("libbpt.so.2")
bpt.bpt_error_message.restype = ctypes.c_char_p
bpt.bpt_universe_digest.restype = ctypes.c_uint64


def check(status: int) -> None:
    if status != 0:
        sys.exit(bpt.bpt_error_message().decode())


config, universe = ctypes.c_void_p(), ctypes.c_void_p()
check(bpt.bpt_config_create(None, ctypes.byref(config)))
for setting in sys.argv[1:]:
    name, _, value = setting.partition("=")
    check(bpt.bpt_config_set(config, name.encode(), value.encode()))
check(bpt.bpt_universe_create(config, None, ctypes.byref(universe)))
bpt.bpt_config_destroy(config)

check(bpt.bpt_universe_run(universe, MILESTONE_RETURNED))
print("tick", bpt.bpt_universe_tick(universe))
count, zero = ctypes.c_size_t(), ctypes.c_size_t(0)
check(bpt.bpt_universe_table(universe, b"bodies", None, zero, zero, ctypes.byref(count)))
print("bodies", count.value)
print("digest", f"{bpt.bpt_universe_digest(universe):016x}")
bpt.bpt_universe_destroy(universe)
