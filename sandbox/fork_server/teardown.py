"""Runs in a fork server, with names of its own that the program cannot see.

The interpreter calls finalisers when it collects garbage and when it takes itself apart, at moments and in an order
that depend on the history of its heap. So a copy gives up if either meets one. Otherwise the teardown shows nothing.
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
STREAM_PARTS = [part for stream in STREAMS for part in (stream, stream.buffer, getattr(stream.buffer, "raw", stream))]
STREAM_ATTRIBUTES = [len(vars(part)) for part in STREAM_PARTS]
# These read a class without running any code of its metaclass.
BASES_OF = vars(type)["__mro__"].__get__
NAMES_OF = vars(type)["__dict__"].__get__
# Keeping much garbage, or listing the objects of a large program, would raise its peak memory.
MOST_GARBAGE = 2000
most_blocks = 0


def prepare(modules: str) -> None:
    global most_blocks
    atexit.register(give_up_if_teardown_shows)  # It runs after the program's threads and handlers.
    for module in modules.split():
        __import__(module)
    most_blocks = sys.getallocatedblocks() + 100_000
    gc.freeze()  # From now on, it lists only the program's own objects,
    gc.set_debug(gc.DEBUG_SAVEALL)  # and those that it has collected too.


def teardown_may_show() -> bool:
    if sys.getallocatedblocks() > most_blocks or len(gc.garbage) > MOST_GARBAGE:
        return True
    if [len(vars(part)) for part in STREAM_PARTS] != STREAM_ATTRIBUTES:
        return True  # The program has replaced one of their methods.
    kinds = {id(kind): kind for kind in map(type, gc.get_objects())}
    # Open files and generators have a finaliser too.
    return any("__del__" in NAMES_OF(base) for kind in kinds.values() for base in BASES_OF(kind))


def give_up_if_teardown_shows() -> None:
    may_show = True
    try:
        may_show = teardown_may_show()
    finally:
        if may_show:
            _exit(126)


def teardown_is_needless() -> bool:
    """Whether the interpreter has nothing left to do for the program, once this has flushed the standard streams."""
    if "atexit" in sys.modules or "threading" in sys.modules or _thread._count() > 0:
        return False
    if sys.stdout is not STREAMS[0] or sys.stderr is not STREAMS[1]:
        return False
    give_up_if_teardown_shows()
    for stream in STREAMS:
        stream.flush()
    return True
