"""One `landlord.ai.worker` process, which is killed if it hangs."""

import asyncio
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import orjson
import psutil

from landlord.service.operations import metrics

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
START_SECONDS = 30.0


class WorkerProcess:
    def __init__(self, flags: Sequence[str]) -> None:
        self._flags = flags
        self._child: asyncio.subprocess.Process | None = None
        self._cpu_seconds = 0.0

    @property
    def pid(self) -> int | None:
        """None unless it is running."""
        return self._child.pid if self._child and self._child.returncode is None else None

    async def start(self) -> None:
        """Returns once it has loaded its networks."""
        self._cpu_seconds = 0.0
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "landlord.ai.worker", *self._flags),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=os.environ | ONE_THREAD,
            limit=1 << 22,
        )
        await self.ask([], START_SECONDS)

    async def stop(self) -> None:
        if child := self._child:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()

    async def ask(self, jobs: Sequence[bytes], patience: float) -> list[Any]:
        """An answer for each job, or None where the job failed. Raises if the process dies or hangs."""
        child = self._child
        assert child and child.stdin and child.stdout
        reading = asyncio.create_task(child.stdout.readline())
        try:
            child.stdin.write(b"[" + b",".join(jobs) + b"]\n")
            await _wait_unless_hung(reading, psutil.Process(child.pid), patience)
            if not reading.result():
                raise EOFError("the worker process ended")
            answers, cpu_seconds = orjson.loads(reading.result())
        except BaseException:  # Its next line would answer the wrong jobs.
            reading.cancel()
            await self.stop()
            raise
        metrics.BOT_CPU_SECONDS.inc(cpu_seconds - self._cpu_seconds)
        self._cpu_seconds = cpu_seconds
        return list(answers)


async def _wait_unless_hung(reading: asyncio.Task[bytes], process: psutil.Process, patience: float) -> None:
    """A hung process uses no CPU for `patience` seconds, or uses that much without answering.

    Time on the clock would not do, because a busy machine would then make a healthy worker look hung.
    """
    began = last = sum(process.cpu_times()[:2])
    while not (await asyncio.wait([reading], timeout=patience))[0]:
        used = sum(process.cpu_times()[:2])
        if used == last or used - began > patience:
            raise TimeoutError("the worker process hangs")
        last = used
