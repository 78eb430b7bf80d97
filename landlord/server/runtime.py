"""The process that a server, or a load driver, runs in: its loop, its garbage collector and its open files."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from landlord.server.accepting import KeepsAccepting

T = TypeVar("T")

# Nearly all that a move allocates is freed by reference counts, so frequent collections would find nothing.
GC_THRESHOLDS = 50_000, 5, 5


def run(main: Coroutine[Any, Any, T]) -> T:
    _allow_many_connections()
    gc.freeze()  # the libraries' objects last for ever, so no collection need walk them
    gc.set_threshold(*GC_THRESHOLDS)
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        return runner.run(main)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":

        class Proactor(KeepsAccepting, asyncio.IocpProactor):
            pass

        return asyncio.ProactorEventLoop(Proactor())
    import uvloop

    return uvloop.new_event_loop()


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 2**16)), hard))
