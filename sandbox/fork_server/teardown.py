"""Runs in a fork server, with names of its own that the program cannot see."""
import sys

MODULES_AT_START = set(sys.modules)
STREAMS = (sys.stdout, sys.stderr)
# Listing the objects of a large program would raise its peak memory.
MOST_BLOCKS = sys.getallocatedblocks() + 50_000

import _thread  # noqa: E402
import gc  # noqa: E402


def teardown_is_needless() -> bool:
    """Whether the interpreter has nothing left to do for the program, once the standard streams are flushed."""
    if "atexit" in sys.modules or "threading" in sys.modules or _thread._count() > 0:
        return False
    if sys.stdout is not STREAMS[0] or sys.stderr is not STREAMS[1] or sys.getallocatedblocks() > MOST_BLOCKS:
        return False
    # Open files and suspended generators have a finaliser too.
    for kind in set(map(type, gc.get_objects())):
        if hasattr(kind, "__del__"):
            return False
    for stream in STREAMS:
        stream.flush()
    return True


for name in set(sys.modules) - MODULES_AT_START:
    del sys.modules[name]
gc.freeze()  # From now on, it lists only the program's own objects.
