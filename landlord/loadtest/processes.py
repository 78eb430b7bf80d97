"""The servers under test, seen from outside."""

import asyncio
import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from landlord.loadtest.sockets import Address, BenchError

START_SECONDS = 120


class Meter:
    """Sums over some processes and their children, such as the AI's worker."""

    def __init__(self, pids: Sequence[int]) -> None:
        try:
            self._roots = [psutil.Process(pid) for pid in pids]
        except (psutil.Error, ValueError, OverflowError):
            raise BenchError(f"not every one of these is a running process: {', '.join(map(str, pids))}") from None

    def read(self) -> tuple[float, int]:
        """CPU seconds so far, user and system, and resident bytes now."""
        seconds, resident = 0.0, 0
        for process in self._processes():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:4])  # with the children that have ended
                resident += process.memory_info().rss
        return seconds, resident

    def _processes(self) -> set[psutil.Process]:
        try:
            return {each for root in self._roots for each in (root, *root.children(recursive=True))}
        except psutil.Error:
            raise BenchError("a server's process has ended, or may not be read") from None


class Child:
    """A server that we start. `{port}` in its command is 0 at first, and the port that it printed from then on."""

    def __init__(self, command: Sequence[str], folder: Path, variables: Mapping[str, str] | None = None) -> None:
        self._command, self._folder = command, folder
        self._variables = {name: value for name, value in os.environ.items() if not name.startswith("LANDLORD_")}
        self._variables.update(variables or {})
        self.address = Address("127.0.0.1", 0)

    async def start(self) -> None:
        log = self._folder / "server.log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(  # noqa: ASYNC220
                [word.replace("{port}", str(self.address.port)) for word in self._command],
                cwd=self._folder,
                env=self._variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + START_SECONDS
        try:
            while not (found := re.search(r"is at (http://\S+)\n", said := log.read_text(errors="replace"))):
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise BenchError(f"the server did not start: {' '.join(log.read_text().splitlines()[-1:]) or said}")
                await asyncio.sleep(0.02)
        except BaseException:
            self.kill()
            raise
        self.address = Address.of(found[1])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self.kill()


def landlord_server(folder: Path) -> Child:
    """On its defaults, but for the limits on what one address may do."""
    flags = ["--port={port}", "--rate-limits=false", "--admin-token=bench-" + os.urandom(12).hex()]
    return Child([sys.executable, "-m", "landlord", "serve", *flags], folder)
