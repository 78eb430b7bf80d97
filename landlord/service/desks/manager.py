"""The DeskManager: creates desks, finds them, and brings them back from storage."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from random import Random
from typing import Protocol

import structlog

from landlord.desk import commands as c
from landlord.desk.codec import Unreadable
from landlord.desk.events import Resumed, Step
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Tasks
from landlord.service.desks.ai_turn import Mover
from landlord.service.desks.census import Census
from landlord.service.desks.journal import Journal
from landlord.service.desks.random_parts import empty_desk
from landlord.service.desks.recovery import Recovery
from landlord.service.desks.runner import Runner
from landlord.service.live.hub import Hub
from landlord.service.operations import metrics
from landlord.store.desks import DeskStore
from landlord.store.errors import Conflict, Rejected
from landlord.store.set_aside import Cause
from landlord.store.writes import Stored, Write

log = structlog.get_logger()
LOAD_AT_ONCE = 100
SET_ASIDE: dict[Cause, str] = {
    "damaged": "a desk with a damaged journal",
    "unreadable": "a desk that this release cannot read; it resumes when one that can is started",
    "failing": "a desk that keeps failing; it is tried again at the next start",
    "closed": "a failing desk that an admin closed",
}


class Peers(Protocol):
    """What the manager needs of the other nodes of a cluster."""

    remote_players: set[str]

    def node_count(self) -> int:
        """How many nodes take desks."""

    @property
    def may_announce(self) -> bool:
        """False after a freeze, when another node may have taken over our desks."""

    def announce(self, steps: list[Step], write: Write) -> None: ...

    def claim(self, desk_id: str) -> bool:
        """Called just before a desk starts to run here. False forbids that."""

    async def recheck(self, desk_ids: Sequence[str]) -> None:
        """Bring `remote_players` up to date for these desks."""

    async def drop_silent(self, player_id: str) -> bool: ...


class DeskManager:
    """Runs the desks of this process. On a single process it is also the `Desks` port."""

    def __init__(self, store: DeskStore, hub: Hub, mover: Mover, rng: Random, peers: Peers | None = None) -> None:
        """`rng` must be the system's randomness, except in a simulation."""
        self.store, self.hub, self.mover, self.rng, self._peers = store, hub, mover, rng, peers
        self.timing, self.clock = hub.timing, hub.clock
        self.tasks = Tasks()
        self.journal = Journal(store, self.tasks, peers.node_count if peers else lambda: 1)
        self.runners: dict[str, Runner] = {}
        self.seats: dict[str, str] = {}  # The desk's id for each player who sits or queues at one of our desks.
        self._occupants: dict[str, list[str]] = {}
        self.census = Census()
        self.recovery = Recovery(self)
        self._closing = False
        self.clock.after_break.append(self._wake_runners)

    @property
    def healthy(self) -> bool:
        return not any(self.recovery.stalled.values()) and not self._closing

    async def start(self) -> None:
        await self.bring_back()
        await self.load(await self.store.ids())
        await self.journal.drain()

    async def close(self) -> None:
        """Finish the writes that are under way, and accept no more."""
        self._closing = True
        await self._stop_runners()
        await self.tasks.close()

    async def unload(self) -> None:
        """Stop running every desk. The desks stay in storage, and keep their followers."""
        await self._stop_runners()
        for desk_id in list(self.runners):
            self.forget(desk_id)
        self.recovery.failing.clear()

    async def _stop_runners(self) -> None:
        self.recovery.cancel()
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
            await runner.submit(c.Open(spec.players, spec.absent))
        except Refusal:
            if not runner.stopped:  # If it stopped, the desk may have been stored, and recovery finds out.
                del self.runners[desk.id]
            raise
        return desk

    def submit(self, desk_id: str, command: c.Command) -> Awaitable[bool]:
        runner = self._runner(desk_id)
        if isinstance(command, c.Close) or runner.desk.id in self.recovery.failing:
            return self._submit_despite_faults(runner, command)
        return runner.submit(command)

    async def _submit_despite_faults(self, runner: Runner, command: c.Command) -> bool:
        """A failing desk can still be looked at, and closed."""
        desk_id = runner.desk.id
        try:
            return await runner.submit(command)
        except Refusal as refusal:
            failing = self.recovery.failing.get(desk_id)
            if refusal.code != "unavailable" or not failing or not isinstance(command, c.Close | c.Tick):
                raise
        if isinstance(command, c.Close):
            async with self.recovery.lock:
                await self.set_aside(desk_id, "closed", failing.reason)
        return isinstance(command, c.Close)

    async def state(self, desk_id: str) -> Desk:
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
        with suppress(Refusal):
            await self.submit(desk_id, c.Tick())

    # Asked by runners

    def online_at(self, desk: Desk) -> frozenset[str]:
        remote = self._peers.remote_players if self._peers else ()
        return frozenset(player for player in desk.places() if player in self.hub.visitors or player in remote)

    async def drop_silent(self, player_id: str) -> bool:
        """Pings the player's connections, closes those that do not answer, and says whether there were any."""
        pings = [visitor.drop_silent()] if (visitor := self.hub.visitors.get(player_id)) else []
        if self._peers and player_id in self._peers.remote_players:
            pings.append(self._peers.drop_silent(player_id))
        return any(await asyncio.gather(*pings))

    def committed(self, steps: list[Step], write: Write) -> None:
        desk = write.desk
        if self._peers and not self._peers.may_announce:
            if runner := self.runners.get(desk.id):
                runner.stop()
                self.recovery.add(desk.id)
            return
        if not write.is_plain_move and desk.id in self.runners:
            self.census.count(desk)
        if write.seats is not None:
            self._index(desk.id, list(desk.places()))
        if self.recovery.failing and not isinstance(steps[0].event, Resumed):
            self.recovery.failing.pop(desk.id, None)
        if write.finished:
            metrics.HANDS.inc()
            log.debug("hand finished", desk=desk.id, hand=write.finished.record["id"])
        if desk.closed:
            self.runners.pop(desk.id, None)
        self.hub.publish(steps)
        if self._peers:
            self._peers.announce(steps, write)

    # Loading

    async def load(self, ids: Sequence[str]) -> None:
        """Run these desks as storage has them, with fresh clocks."""
        if self._peers:
            await self._peers.recheck(ids)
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
                    await self.set_aside(desk_id, "unreadable" if isinstance(stored, Unreadable) else "damaged", stored)

    async def bring_back(self) -> None:
        for desk_id in await self.store.bring_back():
            log.info("a desk that was set aside is back", desk=desk_id)

    def forget(self, desk_id: str) -> None:
        if runner := self.runners.pop(desk_id, None):
            runner.stop()
        self.recovery.stalled.pop(desk_id, None)
        self.census.drop(desk_id)
        self._index(desk_id, [])

    async def set_aside(self, desk_id: str, cause: Cause, reason: object) -> None:
        log.error(f"setting aside {SET_ASIDE[cause]}", desk=desk_id, reason=str(reason))
        if (runner := self.runners.get(desk_id)) and not runner.stopped:
            runner.stop()
            self.recovery.add(desk_id)  # It must run again if storage fails below.
            await self.journal.drain()
        try:
            await self.store.set_aside(desk_id, cause, str(reason), self.clock.now())
        except (Conflict, Rejected) as error:  # The other desks must still load.
            log.error("the desk stays in storage, and is not served", desk=desk_id, reason=str(error))
        self._end(desk_id)

    def _end(self, desk_id: str) -> None:
        self.forget(desk_id)
        self.recovery.failing.pop(desk_id, None)
        self.hub.vanish(desk_id)

    def _run(self, stored: Stored) -> None:
        desk = stored.desk
        if self._closing or (self._peers and not self._peers.claim(desk.id)):
            return
        self.forget(desk.id)
        runner = self.runners[desk.id] = Runner(self, *stored)
        self._index(desk.id, list(desk.places()))
        self.census.count(desk)
        self.hub.reset(desk)
        runner.resume()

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
