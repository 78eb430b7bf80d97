"""Time and background work, both through the running loop, so that a simulation can use a virtual one."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any

import structlog

log = structlog.get_logger()
BEAT_SECONDS = 0.5
PAUSE_SECONDS = 3  # The clock is read on every beat, so a gap this long means that the process was paused.
STEP_SECONDS = 1


class Clock:
    """The time of day, in milliseconds since the epoch.

    It runs evenly, except at a break: the process was paused, the machine slept, or the system's clock was set.
    """

    def __init__(self, epoch_seconds: float | None = None) -> None:
        """Given `epoch_seconds`, it starts there and follows the loop's time alone, with no breaks."""
        self.loop = asyncio.get_running_loop()
        self.breaks = 0
        self.after_break: list[Callable[[], None]] = []
        self._is_real = epoch_seconds is None
        self._read_at = time.monotonic() if self._is_real else self.loop.time()
        self._offset = (time.time() if epoch_seconds is None else epoch_seconds) - self._read_at
        if self._is_real:
            self._beat()

    def now(self) -> int:
        """Every reading checks for a break, so that it is noticed before any timer or message is handled."""
        if not self._is_real:
            return int((self.loop.time() + self._offset) * 1000)
        steady = time.monotonic()
        gap, step = steady - self._read_at, time.time() - steady - self._offset
        self._read_at = steady
        if gap > PAUSE_SECONDS or abs(step) > STEP_SECONDS:
            self._offset += step
            self.breaks += 1
            self.loop.call_soon(self._announce_break, gap + step)
        return int((steady + self._offset) * 1000)

    def monotonic(self) -> float:
        """Seconds that never jump. The loop's own time is cached, so it would miss a freeze."""
        return time.monotonic() if self._is_real else self.loop.time()

    def _beat(self) -> None:
        self.now()
        self.loop.call_later(BEAT_SECONDS, self._beat)

    def _announce_break(self, seconds: float) -> None:
        log.warning("the process was paused or the time was set, so turns start afresh", seconds=round(seconds, 1))
        for callback in self.after_break:
            callback()

    def call_at(self, at: int, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return self.loop.call_later(max(at - self.now(), 1) / 1000, callback)


class Tasks:
    """Keeps background tasks alive, logs their faults, and ends them together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    async def close(self) -> None:
        running = list(self._running)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("a background task failed", exc_info=error)
