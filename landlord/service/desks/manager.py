"""The DeskManager: creates desks, finds them, and brings them back from storage."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import structlog

from landlord.desk import commands as c
from landlord.desk.codec import Unreadable
from landlord.desk.events import Resumed, Step
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Tasks
from landlord.service.desks.journal import Journal
from landlord.service.desks.random_parts import empty_desk
from landlord.service.desks.runner import Mover, Runner
from landlord.service.live.hub import Hub
from landlord.service.operations import metrics
from landlord.store.desks import DeskStore
from landlord.store.errors import Conflict, Rejected, StorageError
from landlord.store.set_aside import Cause
from landlord.store.writes import Stored, Write

log = structlog.get_logger()
LOAD_AT_ONCE = 100
RETRY_SECONDS = 0.5
MOST_FAILURES, MOST_FAILING_MS = 5, 30_000  # a desk that is past both, with no progress between, is set aside
SET_ASIDE: dict[Cause, str] = {
    "damaged": "a desk with a damaged journal",
    "unreadable": "a desk that this release cannot read; it resumes when one that can is started",
    "failing": "a desk that keeps failing; it is tried again at the next start",
    "closed": "a failing desk that an admin closed",
}


class Failing(NamedTuple):
    since: int
    times: int
    reason: str


class DeskManager:
    def __init__(self, store: DeskStore, hub: Hub, mover: Mover, rng: Random) -> None:
        """`rng` must be the system's randomness, except in a simulation."""
        self.store, self.hub, self.mover, self.rng = store, hub, mover, rng
        self.timing, self.clock = hub.timing, hub.clock
        self.tasks = Tasks()
        self.journal = Journal(store, self.tasks)
        self.runners: dict[str, Runner] = {}
        self.seats: dict[str, str] = {}  # the desk of each player who is seated at one of the runners
        self._occupants: dict[str, list[str]] = {}
        self._stalled: dict[str, bool] = {}  # whether an outage did it
        self._failing: dict[str, Failing] = {}  # by their own fault
        self._recovery: asyncio.Task[None] | None = None
        self._recovering = asyncio.Lock()
        self._closing = False
        self.clock.after_break.append(self._wake_runners)

    @property
    def healthy(self) -> bool:
        return not any(self._stalled.values()) and not self._closing

    async def start(self) -> None:
        await self.bring_back()
        await self.load(await self.store.ids())
        await self.journal.drain()

    async def close(self) -> None:
        """Finish the writes under way, and take no more."""
        self._closing = True
        await self._stop_runners()
        await self.tasks.close()

    async def unload(self) -> None:
        """Run no desk any more. They stay in storage, and their followers stay."""
        await self._stop_runners()
        for desk_id in list(self.runners):
            self.forget(desk_id)
        self._failing.clear()

    async def _stop_runners(self) -> None:
        if self._recovery:
            self._recovery.cancel()
            self._recovery = None
        for runner in self.runners.values():
            runner.stop()
        await self.journal.drain()

    # Asked by players

    async def create(self, spec: DeskSpec) -> Desk:
        if self._closing:
            raise Refusal("unavailable")
        desk = empty_desk(spec, self.rng, self.clock.now())
        runner = self.runners[desk.id] = Runner(self, desk, 0)
        try:
            await runner.submit(c.Open(spec.players))
        except Refusal:
            if not runner.stopped:  # else the outcome is unknown, and recovery will see
                del self.runners[desk.id]
            raise
        return desk

    def submit(self, desk_id: str, command: c.Command) -> Awaitable[bool]:
        return self._deliver(self._runner(desk_id), command)

    def _deliver(self, runner: Runner, command: c.Command) -> Awaitable[bool]:
        if isinstance(command, c.Close) or runner.desk.id in self._failing:
            return self._deliver_despite_faults(runner, command)
        return runner.submit(command)

    async def _deliver_despite_faults(self, runner: Runner, command: c.Command) -> bool:
        """A failing desk can still be looked at, and closed."""
        desk_id = runner.desk.id
        try:
            return await runner.submit(command)
        except Refusal as refusal:
            failing = self._failing.get(desk_id)
            if refusal.code != "unavailable" or not failing or not isinstance(command, c.Close | c.Tick):
                raise
        if isinstance(command, c.Close):
            async with self._recovering:
                await self._set_aside(desk_id, "closed", failing.reason)
        return isinstance(command, c.Close)

    async def state(self, desk_id: str) -> Desk:
        """As it stands on return: every later step will be published."""
        runner = self._runner(desk_id)
        if not runner.version:
            raise Refusal("not_found")
        return runner.desk

    async def desk_of(self, player_id: str) -> str | None:
        return self.seats.get(player_id)

    async def arrived(self, player_id: str) -> None:
        self.presence_changed(player_id)

    def departed(self, player_id: str) -> None:
        self.presence_changed(player_id)

    def presence_changed(self, player_id: str) -> None:
        if runner := self.runners.get(self.seats.get(player_id, "")):
            runner.check_presence()

    async def settled(self, desk_id: str) -> None:
        """Wait, if storage allows, for all that the desk has been told so far."""
        with suppress(Refusal):
            await self.submit(desk_id, c.Tick())

    # Asked by runners

    def online_at(self, desk: Desk) -> frozenset[str]:
        return frozenset(player for player in desk.occupants() if player in self.hub.visitors)

    async def drop_silent(self, player_id: str) -> bool:
        """Pings the player's connections, closes those that do not answer, and says whether there were any."""
        visitor = self.hub.visitors.get(player_id)
        return bool(visitor and await visitor.drop_silent())

    def committed(self, steps: list[Step], write: Write) -> None:
        desk = write.desk
        if write.seats is not None:
            self._index(desk.id, list(desk.occupants()))
        if self._failing and not isinstance(steps[0].event, Resumed):
            self._failing.pop(desk.id, None)
        if write.finished:
            metrics.HANDS.inc()
            log.debug("hand finished", desk=desk.id, hand=write.finished.record["id"])
        if desk.closed:
            self.runners.pop(desk.id, None)
        self.hub.publish(steps)

    def stalled(self, runner: Runner, own_fault: Exception | None = None) -> None:
        desk_id = runner.desk.id
        self._stalled[desk_id] = own_fault is None
        if own_fault:
            since, times, _ = self._failing.get(desk_id, (self.clock.now(), 0, ""))
            self._failing[desk_id] = Failing(since, times + 1, f"{type(own_fault).__name__}: {own_fault}")
        if self._recovery is None or self._recovery.done():
            self._recovery = self.tasks.spawn(self._recover())

    # Loading

    async def load(self, ids: Sequence[str]) -> None:
        """Run these desks as storage has them, with fresh clocks."""
        for start in range(0, len(ids), LOAD_AT_ONCE):
            some = ids[start : start + LOAD_AT_ONCE]
            loaded = await self.store.load(some)
            for desk_id in some:
                stored = loaded.get(desk_id)
                if isinstance(stored, Stored):
                    self._run(stored)
                elif stored is None:
                    self._end(desk_id)
                else:
                    await self._set_aside(
                        desk_id, "unreadable" if isinstance(stored, Unreadable) else "damaged", stored
                    )

    async def bring_back(self) -> None:
        for desk_id in await self.store.bring_back():
            log.info("a desk that was set aside is back", desk=desk_id)

    def forget(self, desk_id: str) -> None:
        if runner := self.runners.pop(desk_id, None):
            runner.stop()
        self._stalled.pop(desk_id, None)
        self._index(desk_id, [])

    async def _set_aside(self, desk_id: str, cause: Cause, reason: object) -> None:
        log.error(f"setting aside {SET_ASIDE[cause]}", desk=desk_id, reason=str(reason))
        if (runner := self.runners.get(desk_id)) and not runner.stopped:
            runner.stop()
            self.stalled(runner)  # so that it runs again if storage fails below
            await self.journal.drain()
        try:
            await self.store.set_aside(desk_id, cause, str(reason), self.clock.now())
        except (Conflict, Rejected) as error:  # the other desks must load all the same
            log.error("the desk stays in storage, and is not served", desk=desk_id, reason=str(error))
        self._end(desk_id)

    def _end(self, desk_id: str) -> None:
        self.forget(desk_id)
        self._failing.pop(desk_id, None)
        self.hub.vanish(desk_id)

    def _run(self, stored: Stored) -> None:
        if self._closing:
            return
        desk = stored.desk
        self.forget(desk.id)
        runner = self.runners[desk.id] = Runner(self, *stored)
        self._index(desk.id, list(desk.occupants()))
        self.hub.reset(desk)
        runner.resume()

    async def _recover(self) -> None:
        """A failed commit may yet have happened, so a stalled desk is read back instead of carrying on."""
        outage = False
        while self._stalled:
            await asyncio.sleep(RETRY_SECONDS)
            outage |= any(self._stalled.values())
            try:
                await self.store.probe()
                async with self._recovering:
                    await self._give_up_on_the_hopeless()
                    await self.load(list(self._stalled))
                await self.journal.drain()
            except StorageError:
                self._stalled = dict.fromkeys(self._stalled, True)
        if outage:
            log.info("storage works again, and play resumes")

    async def _give_up_on_the_hopeless(self) -> None:
        for desk_id in list(self._stalled):
            failing = self._failing.get(desk_id)
            if failing and failing.times >= MOST_FAILURES and self.clock.now() - failing.since >= MOST_FAILING_MS:
                await self._set_aside(desk_id, "failing", failing.reason)

    def _wake_runners(self) -> None:
        for runner in list(self.runners.values()):
            runner.check_presence()

    def _index(self, desk_id: str, players: list[str]) -> None:
        for player in self._occupants.pop(desk_id, ()):
            if self.seats.get(player) == desk_id:
                del self.seats[player]
        if players:
            self._occupants[desk_id] = players
            self.seats.update(dict.fromkeys(players, desk_id))

    def _runner(self, desk_id: str) -> Runner:
        if runner := self.runners.get(desk_id):
            return runner
        raise Refusal("not_found")
