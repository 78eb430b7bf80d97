"""One live desk: a mailbox, so that one thing happens at a time, and one timer."""

import asyncio
from collections import deque
from random import Random
from typing import Protocol

import structlog

from landlord.desk import commands as c
from landlord.desk.deadlines import Due, Timing, deadlines
from landlord.desk.decide import decide
from landlord.desk.events import Step
from landlord.desk.state import Desk, Turn
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock, Tasks
from landlord.service.desks.ai_turn import AiTurn, Mover, is_too_late, log_fields
from landlord.service.desks.journal import Journal
from landlord.service.desks.leniency import Leniency
from landlord.service.desks.recovery import Recovery
from landlord.store.errors import Conflict, is_outage
from landlord.store.writes import Write, write_of

log = structlog.get_logger()
MAILBOX_SIZE = 256
BUSY_RETRY_MS = 1000
Reply = asyncio.Future[bool]


class Manager(Protocol):
    """What a runner needs of the DeskManager."""

    timing: Timing
    clock: Clock
    rng: Random
    tasks: Tasks
    journal: Journal
    mover: Mover
    recovery: Recovery

    def online_at(self, desk: Desk) -> frozenset[str]: ...
    async def drop_silent(self, player_id: str) -> bool: ...
    def committed(self, steps: list[Step], write: Write) -> None: ...


class Runner:
    """A stopped runner never restarts. After a fault, the manager loads the desk into a new one."""

    def __init__(self, manager: Manager, desk: Desk, version: int) -> None:
        self.desk, self.version = desk, version
        self.stopped = False
        self._manager = manager
        self._mailbox: deque[tuple[c.Command, Reply | None]] = deque()
        self._writing: tuple[list[Step], Write, Reply | None] | None = None
        self._next_seed = manager.rng.randbytes(32).hex()
        self._presence_is_stale = False
        self._leniency, self._owes_clock = Leniency(), False
        self._breaks = manager.clock.breaks
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._thinking: asyncio.Task[None] | None = None
        self._ai_turn: AiTurn | None = None

    def submit(self, command: c.Command) -> Reply:
        """Resolves to whether the desk changed, once the change is stored and sent. It may raise a Refusal."""
        reply: Reply = self._manager.clock.loop.create_future()
        if self.stopped or len(self._mailbox) >= MAILBOX_SIZE:
            reply.set_exception(Refusal("unavailable"))
        elif _starts_game_with_bots(self.desk, command) and self._manager.mover.overloaded:
            reply.set_exception(
                Refusal("bots_busy", "the bots are all busy; try again shortly", retry_ms=BUSY_RETRY_MS)
            )
        else:
            self._mailbox.append((command, reply))
            self._pump()
        return reply

    def resume(self) -> None:
        self._mailbox.append((c.Resume(self._manager.online_at(self.desk)), None))
        self._pump()

    def check_presence(self) -> None:
        """Presence is read when the runner is free, so a drop and a return cannot be handled out of order."""
        self._presence_is_stale = True
        self._pump()

    def stop(self, code: str = "unavailable") -> None:
        self.stopped = True
        self._cancel_timer()
        if self._thinking:
            self._thinking.cancel()
        if self._ai_turn:
            self._ai_turn.choice.cancel()
        while self._mailbox:
            _refuse(self._mailbox.popleft()[1], Refusal(code))

    def _pump(self) -> None:
        while not self._writing and not self.stopped:
            now = self._manager.clock.now()
            if self._breaks != self._manager.clock.breaks and self.version:  # A pause costs no player time.
                self._breaks = self._manager.clock.breaks
                self._cancel_timer()
                self._run(c.Resume(self._manager.online_at(self.desk)), None, now)
            elif self._presence_is_stale:
                self._presence_is_stale = False
                self._run(self._presence(now), None, now)
            elif self._mailbox:
                self._run(*self._mailbox.popleft(), now)
            else:
                return self._handle_deadlines(now)

    def _presence(self, now: int) -> c.Presence | c.Resume:
        owed, self._owes_clock = self._owes_clock, False
        online = self._manager.online_at(self.desk)
        if owed or self._leniency.returns_too_late(self.desk, online, self._manager.timing, now):
            self._leniency.count_fresh_clock(self.desk)
            return c.Resume(online)
        return c.Presence(online)

    def _run(self, command: c.Command, reply: Reply | None, now: int) -> None:
        manager = self._manager
        try:
            steps = decide(self.desk, command, now, manager.timing, self._next_seed)
            write = write_of(steps, self.version + 1, now) if steps else None
        except Refusal as refusal:
            return _refuse(reply, refusal)
        except Exception as error:
            log.exception("a command failed", **log_fields(self.desk), command=type(command).__name__)
            if reply and not isinstance(command, c.AiMove | c.Close):  # A player's command must not stop the desk.
                return _refuse(reply, Refusal("unavailable"))
            return self._stall(reply, error)
        if write:
            self._writing = steps, write, reply
            manager.journal.append(write, self._written)
        elif reply and not reply.done():
            reply.set_result(False)

    def _written(self, error: Exception | None) -> None:
        assert self._writing
        (steps, write, reply), self._writing = self._writing, None
        if isinstance(error, Conflict) and write.desk.places().keys() - self.desk.places().keys():
            _refuse(reply, Refusal("already_seated"))
            return self._pump()
        if error:
            return self._stall(reply, None if is_outage(error) else error)
        self.desk, self.version = write.desk, write.version
        if self.desk.seed == self._next_seed:
            self._next_seed = self._manager.rng.randbytes(32).hex()
        self._presence_is_stale |= write.seats is not None  # A new player may have dropped while being seated.
        try:
            self._manager.committed(steps, write)
        except Exception as fault:
            log.exception("announcing a commit failed", **log_fields(self.desk))
            return self._stall(reply, fault)
        if reply and not reply.done():
            reply.set_result(True)
        if self.desk.closed:
            self.stop("not_found")
        self._pump()

    def _stall(self, reply: Reply | None, own_fault: Exception | None) -> None:
        _refuse(reply, Refusal("unavailable"))
        if not self.stopped:
            self.stop()
            self._manager.recovery.add(self.desk.id, own_fault)

    def _handle_deadlines(self, now: int) -> None:
        if not self.version:
            return  # Nothing is stored yet.
        manager, desk = self._manager, self.desk
        soonest = None
        for deadline in deadlines(desk, manager.timing):
            at, what = deadline.at, deadline.what
            if what is Due.AI_MOVE and desk.turn and at <= now + manager.timing.bot_delay:
                self._plan(desk, desk.turn)  # The AI thinks during its pause.
            elif what is Due.BOTS and at <= now and manager.mover.overloaded:
                at = now + BUSY_RETRY_MS
            if at > now:
                soonest = at if soonest is None else min(soonest, at)
            elif what is not Due.AI_MOVE:
                return self._run(c.Tick(), None, now)
            elif desk.turn and not self._thinking:
                self._thinking = manager.tasks.spawn(self._think(desk, desk.turn, at))
        # A timer that would fire too early is left alone, which is cheaper than resetting it for each move.
        if soonest is not None and (self._timer is None or soonest < self._timer_at):
            self._cancel_timer()
            self._timer, self._timer_at = manager.clock.call_at(soonest, self._on_timer), soonest

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _on_timer(self) -> None:
        self._timer = None
        self._pump()

    def _plan(self, desk: Desk, turn: Turn) -> AiTurn:
        """The AI is asked only once for each turn."""
        if not self._ai_turn or self._ai_turn.turn.id != turn.id:
            if self._ai_turn:
                self._ai_turn.choice.cancel()
            self._ai_turn = AiTurn(desk, turn, self._manager.mover, self._manager.timing, self._manager.clock)
        return self._ai_turn

    async def _think(self, desk: Desk, turn: Turn, due: int) -> None:
        try:
            if (player := self._leniency.player_to_ping(desk)) and await self._manager.drop_silent(player):
                self._owes_clock = self._presence_is_stale = True
            elif self.desk.turn and self.desk.turn.id == turn.id:
                await self._plan(desk, turn).play(self.submit, due)
        except Exception as error:
            if not is_too_late(error):  # Trying again at once would be a busy loop.
                log.exception("the easy level failed too", **log_fields(desk))
                self._thinking = None
                self._stall(None, error)
        finally:
            self._thinking = None
            self._pump()


def _starts_game_with_bots(desk: Desk, command: c.Command) -> bool:
    """A running hand or match is never held up."""
    if desk.hand or desk.in_match:
        return False
    if isinstance(command, c.Ready):
        return command.ready and any(seat and seat.bot for seat in desk.seats)
    return isinstance(command, c.AddBot | c.StartNow)


def _refuse(reply: Reply | None, refusal: Refusal) -> None:
    if reply and not reply.done():
        reply.set_exception(refusal)
