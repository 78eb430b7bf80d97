"""Desks that stopped after a fault: reading them back from storage, and giving up on one that keeps failing."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import structlog

from landlord.service.clock import Clock, Tasks
from landlord.service.desks.journal import Journal
from landlord.store.desks import DeskStore
from landlord.store.errors import StorageError
from landlord.store.set_aside import Cause

log = structlog.get_logger()
RETRY_SECONDS = 0.5
MAX_FAILURES, MAX_FAILING_MS = 5, 30_000  # A desk that passes both limits without progress is set aside.


class Failing(NamedTuple):
    since: int
    times: int
    reason: str


class Loader(Protocol):
    store: DeskStore
    clock: Clock
    tasks: Tasks
    journal: Journal

    async def load(self, ids: Sequence[str]) -> None: ...
    async def set_aside(self, desk_id: str, cause: Cause, reason: object) -> None: ...


class Recovery:
    """A commit that failed may still have been stored, so a stalled desk never carries on from memory."""

    def __init__(self, desks: Loader) -> None:
        self._desks = desks
        self.stalled: dict[str, bool] = {}  # The value says whether an outage of storage is the cause.
        self.failing: dict[str, Failing] = {}  # These desks fail through a fault of their own.
        self.lock = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None

    def add(self, desk_id: str, own_fault: Exception | None = None) -> None:
        self.stalled[desk_id] = own_fault is None
        if own_fault:
            since, times, _ = self.failing.get(desk_id, (self._desks.clock.now(), 0, ""))
            self.failing[desk_id] = Failing(since, times + 1, f"{type(own_fault).__name__}: {own_fault}")
        if self._task is None or self._task.done():
            self._task = self._desks.tasks.spawn(self._run())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self._task = None

    async def _run(self) -> None:
        outage = False
        while self.stalled:
            await asyncio.sleep(RETRY_SECONDS)
            outage |= any(self.stalled.values())
            try:
                await self._desks.store.probe()
                async with self.lock:
                    await self._set_aside_persistent_failures()
                    await self._desks.load(list(self.stalled))
                await self._desks.journal.drain()
            except StorageError:
                self.stalled = dict.fromkeys(self.stalled, True)
        if outage:
            log.info("storage works again, and play resumes")

    async def _set_aside_persistent_failures(self) -> None:
        for desk_id in list(self.stalled):
            failing = self.failing.get(desk_id)
            if failing and failing.times >= MAX_FAILURES and self._desks.clock.now() - failing.since >= MAX_FAILING_MS:
                await self._desks.set_aside(desk_id, "failing", failing.reason)
