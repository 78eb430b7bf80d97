"""The solver, in processes of the lowest priority, so that it never delays a bot."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

from landlord.protocol.refusal import Refusal
from landlord.service.bots.queue import JobFailed, JobQueue, QueuePolicy
from landlord.solver.jobs import Question
from landlord.solver.position import Position

QUICK_LIMIT, DEEP_LIMIT = 200_000, 1_000_000  # positions
MOST_QUICK, MOST_DEEP = 64, 4  # searches that may wait
WAIT_SECONDS = 120.0


class Solving:
    """Quick searches have a process of their own. Deep ones share the coach's, so that no puzzle waits behind one."""

    def __init__(self, coach: JobQueue) -> None:
        self.quick = JobQueue(1, QueuePolicy(["--background"], 1, WAIT_SECONDS))
        self._deep = coach
        self._waiting: Counter[JobQueue] = Counter()

    async def ask(self, question: Question, position: Position, seat: int, charge: Callable[[], None]) -> Any:
        """`charge` is called, and may refuse, before a deep search."""
        if answer := await self._search(self.quick, question, position, seat, QUICK_LIMIT):
            return answer
        charge()
        if answer := await self._search(self._deep, question, position, seat, DEEP_LIMIT):
            return answer
        raise Refusal("bad_request", f"the position is not settled within {DEEP_LIMIT:,} positions", reason="too_hard")

    async def _search(self, queue: JobQueue, question: Question, position: Position, seat: int, limit: int) -> Any:
        busy = Refusal("unavailable", "the solver is busy; try again in a minute")
        if self._waiting[queue] >= (MOST_QUICK if queue is self.quick else MOST_DEEP):
            raise busy
        self._waiting[queue] += 1
        try:
            return await asyncio.wait_for(queue.ask("solver", question, tuple(position), seat, limit), WAIT_SECONDS)
        except (TimeoutError, JobFailed):
            raise busy from None
        finally:
            self._waiting[queue] -= 1
