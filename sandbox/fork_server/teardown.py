"""Runs in a fork server, with names of its own that the program cannot see.

When the interpreter takes itself apart, it calls the finalisers of the objects that are left, in an order that depends
on the history of its heap. So a copy that leaves such an object gives up. Of any other, the teardown shows nothing.
"""
import sys

MODULES_AT_START = set(sys.modules)

import _thread  # noqa: E402
import atexit  # noqa: E402
import gc  # noqa: E402
from posix import _exit  # noqa: E402

for name in set(sys.modules) - MODULES_AT_START:
    del sys.modules[name]

STREAMS = (sys.stdout, sys.stderr)
most_blocks = 0  # Listing the objects of a large program would raise its peak memory.


def prepare(modules: str) -> None:
    global most_blocks
    atexit.register(give_up_if_finalisers_are_left)  # It runs after the program's threads and handlers.
    for module in modules.split():
        __import__(module)
    most_blocks = sys.getallocatedblocks() + 100_000
    gc.freeze()  # From now on, it lists only the program's own objects.


def give_up_if_finalisers_are_left() -> None:
    """Open files and generators have one too."""
    is_clear = False
    try:
        if sys.getallocatedblocks() <= most_blocks:
            is_clear = not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    finally:
        if not is_clear:
            _exit(126)


def teardown_is_needless() -> bool:
    """Whether the interpreter has nothing left to do for the program, once this has flushed the standard streams."""
    if "atexit" in sys.modules or "threading" in sys.modules or _thread._count() > 0:
        return False
    if sys.stdout is not STREAMS[0] or sys.stderr is not STREAMS[1]:
        return False
    give_up_if_finalisers_are_left()
    for stream in STREAMS:
        stream.flush()
    return True
