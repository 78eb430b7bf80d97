"""Moves, hints and reviews. Under load they come late or are refused, but they are never made by a weaker level."""

import asyncio
import os
from collections import OrderedDict
from typing import cast

from landlord.protocol.refusal import Refusal
from landlord.protocol.reviews import Review
from landlord.protocol.wire import Level, Record, State
from landlord.rules.answers import Choice
from landlord.service.bots.queue import JobFailed, JobQueue, QueuePolicy
from landlord.service.bots.solving import Solving
from landlord.service.operations import metrics

MAX_DEFAULT_WORKERS = 8  # They serve more people than the one event loop can.
MAX_LATENESS = 1.0  # When moves wait this many seconds beyond the bots' pause, no new game against bots starts.
HANG_SECONDS = 3.0
GATHER_SECONDS = 0.2  # Spend this much of the pause waiting, so that several desks share one pass through the networks.
HINT_SECONDS, KEPT_HINTS = 5.0, 2048
REVIEW_SECONDS, MAX_REVIEWS = 120.0, 8


class BotPool:
    def __init__(self, workers: int, pause: float) -> None:
        """0 `workers` means one for each core. `pause` is the bots' delay, within which an answer is on time."""
        self._pause = pause
        self.players = JobQueue(
            workers or min(_cores(), MAX_DEFAULT_WORKERS),
            QueuePolicy([], 64, HANG_SECONDS, min(GATHER_SECONDS, pause / 4)),
        )
        self.coach = JobQueue(1, QueuePolicy(["--background"], 1, REVIEW_SECONDS))
        self.solver = Solving(self.coach)
        self._hints: OrderedDict[tuple[str, int, Level], asyncio.Task[list[Choice]]] = OrderedDict()
        self._reviews = 0
        metrics.BOT_QUEUE.set_function(lambda: len(self.players))
        metrics.BOT_WORKERS.set_function(lambda: sum(worker.pid is not None for worker in self.players.workers))

    @property
    def overloaded(self) -> bool:
        return self.players.longest_wait > self._pause + MAX_LATENESS

    async def start(self) -> None:
        await self.players.start()

    async def close(self) -> None:
        await asyncio.gather(self.players.close(), self.coach.close(), self.solver.quick.close())

    async def move(self, view: State, level: Level) -> Choice:
        """The answer to the view's turn, which must be the viewer's. Raises JobFailed only after a real fault."""
        return cast(Choice, await self.players.ask("move", view, level))

    async def unhurried_champion(self, view: State) -> Choice:
        """As `move`, for a hand that nobody is watching, so every real desk's moves go first."""
        return cast(Choice, await self.players.ask("move", view, "champion", urgent=False))

    async def hints(self, view: State, level: Level) -> list[Choice]:
        """Worked out once for a turn, however often they are asked for, and after the moves that are waiting."""
        assert view["turn"]
        key = view["desk"], view["turn"]["id"], level
        if key not in self._hints:
            self._hints[key] = asyncio.create_task(self._new_hints(view, level))
            if len(self._hints) > KEPT_HINTS:
                self._hints.popitem(last=False)
        if hints := await asyncio.shield(self._hints[key]):
            return hints
        self._hints.pop(key, None)
        raise Refusal("unavailable", "the server is too busy for a hint; try again shortly")

    async def review(self, record: Record, seat: int) -> Review:
        """From a process of its own, at the lowest priority."""
        busy = Refusal("unavailable", "the coach is busy; try again in a minute")
        if self._reviews >= MAX_REVIEWS:
            raise busy
        self._reviews += 1
        try:
            return cast(Review, await asyncio.wait_for(self.coach.ask("review", record, seat), REVIEW_SECONDS))
        except (TimeoutError, JobFailed):
            raise busy from None
        finally:
            self._reviews -= 1

    async def _new_hints(self, view: State, level: Level) -> list[Choice]:
        """Empty if none came in time."""
        try:
            return list(await asyncio.wait_for(self.players.ask("hints", view, level, urgent=False), HINT_SECONDS))
        except (TimeoutError, JobFailed):
            return []


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
