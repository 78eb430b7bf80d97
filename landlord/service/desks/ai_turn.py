"""One turn that the AI plays, for a bot or as a stand-in."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

import structlog

from landlord.ai import choose
from landlord.desk.commands import AiMove
from landlord.desk.deadlines import Timing
from landlord.desk.state import Desk, Turn
from landlord.desk.views import state_for
from landlord.protocol import wire
from landlord.protocol.refusal import Refusal
from landlord.rules.answers import Answer, Choice, answer_of
from landlord.service.clock import Clock
from landlord.service.operations import metrics

log = structlog.get_logger()


class Mover(Protocol):
    @property
    def overloaded(self) -> bool: ...

    async def move(self, view: wire.State, level: wire.Level) -> Choice: ...


class AiTurn:
    """The AI is asked at once, so that it thinks during the pause before its move is due."""

    def __init__(self, desk: Desk, turn: Turn, mover: Mover, timing: Timing, clock: Clock) -> None:
        self.turn, self._desk, self._timing, self._clock = turn, desk, timing, clock
        self.choice = asyncio.create_task(self._ask(mover))
        # If the player takes the seat back, nobody awaits the choice, so asyncio must not complain of a failure.
        self.choice.add_done_callback(lambda task: task.cancelled() or task.exception())

    async def play(self, submit: Callable[[AiMove], Awaitable[bool]], due: int) -> None:
        try:
            await submit(AiMove(self.turn.id, await self.choice))
        except Exception as error:
            if is_too_late(error):
                raise
            log.exception("the AI failed, so the easy level moves", **log_fields(self._desk))
            await submit(AiMove(self.turn.id, answer_of(choose(self._view(), "easy")), fallback=True))
            metrics.BOT_FALLBACKS.inc()
        metrics.AI_MOVES.labels("bot" if self._desk.seat(self.turn.seat).bot else "stand_in").inc()
        metrics.BOT_LATE_SECONDS.observe(max(self._clock.now() - due, 0) / 1000)

    async def _ask(self, mover: Mover) -> Answer:
        level = self._desk.seat(self.turn.seat).player.level
        if level is None and not self._desk.policy.assisted:
            return self._desk.running().state.meekest()
        return answer_of(await mover.move(self._view(), level or "champion"))

    def _view(self) -> wire.State:
        return state_for(self._desk, self.turn.seat, self._timing, self._clock.now())


def is_too_late(error: Exception) -> bool:
    return isinstance(error, Refusal) and error.code in ("stale_turn", "unavailable", "not_found")


def log_fields(desk: Desk) -> dict[str, str | None]:
    return {"desk": desk.id, "hand": desk.hand.id if desk.hand else None}
