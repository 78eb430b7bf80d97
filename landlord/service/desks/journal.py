"""Group commit: one transaction for all the desks that are waiting."""

import asyncio
from collections.abc import Callable
from math import inf

import structlog

from landlord.service.clock import Tasks
from landlord.service.operations import metrics
from landlord.store.desks import DeskStore
from landlord.store.errors import Conflict, Rejected, is_outage
from landlord.store.writes import Write

log = structlog.get_logger()
# A commit costs as much CPU as a few moves. While several desks are moving, commits are this many seconds apart, so
# that the desks share them. A desk that moves alone never waits.
SPACING = 0.008
# Nodes divide the moves among them, so each waits that many times as long for a batch of the same size, up to this.
MOST_SPACINGS = 3
Pending = tuple[Write, Callable[[Exception | None], None]]


class Journal:
    """A desk has one write here at most, which bounds the queue."""

    def __init__(self, store: DeskStore, tasks: Tasks, node_count: Callable[[], int]) -> None:
        self._store, self._tasks, self._node_count = store, tasks, node_count
        self._waiting: list[Pending] = []
        self._flushing: asyncio.Task[None] | None = None
        self._began = -inf  # When the last commit began.
        self._sole_desk: str | None = None  # The last commit's desk, if it had only one.

    def append(self, write: Write, done: Callable[[Exception | None], None]) -> None:
        self._waiting.append((write, done))
        if self._flushing is None:
            self._flushing = self._tasks.spawn(self._flush())

    async def drain(self) -> None:
        if self._flushing:
            await asyncio.wait([self._flushing])

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                is_alone = len(self._waiting) == 1 and self._waiting[0][0].desk.id == self._sole_desk
                spacing = SPACING * min(self._node_count(), MOST_SPACINGS)
                if not is_alone and (early := self._began + spacing - loop.time()) > 0:
                    await asyncio.sleep(early)
                batch, self._waiting, self._began = self._waiting, [], loop.time()
                self._sole_desk = batch[0][0].desk.id if len(batch) == 1 else None
                await self._commit(batch)
        finally:
            self._flushing = None

    async def _commit(self, batch: list[Pending]) -> None:
        loop = asyncio.get_running_loop()
        began = loop.time()
        outcome: Exception | None = None
        try:
            await self._store.commit([write for write, _ in batch])
            metrics.COMMIT_SECONDS.observe(loop.time() - began)
        except Exception as error:
            outcome = error
            if is_outage(error):
                log.error("a commit failed", reason=str(error), desks=len(batch))
                metrics.STORAGE_FAULTS.inc()
                batch, self._waiting = batch + self._waiting, []  # The queued writes would fail in the same way.
            elif len(batch) > 1:  # One desk's write is at fault, so bisect the batch to isolate it.
                await self._commit(batch[: len(batch) // 2])
                return await self._commit(batch[len(batch) // 2 :])
            elif not isinstance(error, Conflict):
                trace = None if isinstance(error, Rejected) else error
                log.error("a desk's write failed", desk=batch[0][0].desk.id, reason=str(error), exc_info=trace)
                metrics.STORAGE_FAULTS.inc()
        for _, done in batch:
            done(outcome)
