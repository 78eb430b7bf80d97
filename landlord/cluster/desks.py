"""The DeskManager of a node: it runs the desks that it owns, and reaches the others through their owners."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import SystemRandom

from landlord.cluster import messages as m
from landlord.cluster.lease import Lease
from landlord.cluster.messenger import Messenger, unreachable
from landlord.cluster.replicas import Replicas
from landlord.cluster.roster import ClusterRoster
from landlord.desk import commands as c
from landlord.desk.events import Step
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk
from landlord.protocol.refusal import Refusal
from landlord.service.desks.manager import LOAD_AT_ONCE, DeskManager
from landlord.service.desks.runner import Mover
from landlord.store import directory, presence
from landlord.store.desks import SqlDeskStore
from landlord.store.errors import StorageError
from landlord.store.writes import Stored, Write

FINISH_SECONDS = 0.5
PAUSES = (0, 0, 0.1, 0.2, 0.4, 0.8)  # before each try while a desk changes hands, so that a handover goes unnoticed


class ClusterDesks(DeskManager):
    def __init__(self, store: SqlDeskStore, mover: Mover, roster: ClusterRoster, lease: Lease, post: Messenger) -> None:
        super().__init__(store, roster.hub, mover, SystemRandom())
        self._database, self._roster, self._lease, self._messenger = roster.database, roster, lease, post
        self.replicas = Replicas(SqlDeskStore(roster.database), self.hub, post, self.tasks, self.runners.__contains__)
        self.paused = True
        self.homes: dict[str, str] = {}  # the nodes of those whom this node is quick-matching
        self._elsewhere: set[str] = set()  # who, seated at our desks, is connected to another node
        self._unchecked: set[str] = set()
        self._checking = asyncio.Lock()

    @property
    def working(self) -> bool:
        return not self.paused and self._lease.valid and self._messenger.bus.connected

    @property
    def healthy(self) -> bool:
        return super().healthy and self.working and not self._lease.draining

    # Asked by this node's players

    async def create(self, spec: DeskSpec) -> Desk:
        """A desk opens at its first player's node, so that desks spread as the players do."""
        request, lease = m.CreateDesk(spec), self._lease
        for node in dict.fromkeys([self.homes.get(spec.players[0].id, lease.id), lease.id, *lease.workers]):
            if done := await self.ask(node, request):
                return await self.state(done.desk)
        raise unreachable()

    async def submit(self, desk_id: str, command: c.Command) -> bool:
        return (await self._ask_owner(desk_id, m.Submit(desk_id, command))).changed

    async def state(self, desk_id: str) -> Desk:
        if desk_id not in self.runners or not self.working:
            await self.submit(desk_id, c.Tick())
        if desk_id in self.runners:
            return await super().state(desk_id)
        if (replica := self.replicas.held.get(desk_id)) and replica.desk:
            return replica.desk
        raise unreachable()

    async def desk_of(self, player_id: str) -> str | None:
        return await self._database.read(directory.desk_of, player_id)

    async def arrived(self, player_id: str) -> None:
        if not self.working:
            raise unreachable()
        self._messenger.listen("player", player_id)
        self._roster.unreported.add(player_id)
        self.presence_changed(player_id)
        await self._roster.report()

    def departed(self, player_id: str) -> None:
        self._messenger.ignore("player", player_id)
        self._roster.unreported.add(player_id)
        self.presence_changed(player_id)
        if self.working:
            self.tasks.spawn(self._report())
            if player_id in self._elsewhere and player_id in self.seats:  # that other node may have died since
                self.tasks.spawn(self._recheck_quietly(self.seats[player_id]))

    async def settled(self, desk_id: str) -> None:
        try:
            await self._ask_owner(desk_id, m.Recheck([desk_id]))
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise

    async def follow(self, desk_id: str) -> None:
        """Someone connected here took a seat there through another node."""
        with suppress(Refusal):
            self.hub.adopt(await self.state(desk_id))

    # Asked by any node

    async def ask(self, node: str | None, request: m.Submit | m.Recheck | m.CreateDesk) -> m.Done | None:
        return await (self.serve(request) if node == self._lease.id else self._messenger.ask(node, request))

    async def serve(self, request: m.Submit | m.Recheck | m.CreateDesk) -> m.Done | None:
        """None means that it is not for this node to do."""
        if not self.working or self._lease.draining:
            return None
        match request:
            case m.CreateDesk(spec):
                with self._arriving([player.id for player in spec.players]):
                    return m.Done((await super().create(spec)).id)
            case m.Recheck(desk_ids):
                await self.recheck(desk_ids)
                return await self.serve(m.Submit(desk_ids[0], c.Tick()))
            case m.Submit(desk_id, command):
                runner = self.runners.get(desk_id)
                if runner is None:
                    return None
                if isinstance(command, c.Sit):
                    with self._arriving([command.who.id]):
                        changed = await runner.submit(command)
                else:
                    changed = await self._deliver(runner, command)
                if not self._lease.valid:  # so its events were not announced
                    raise unreachable()
                return m.Done(desk_id, runner.version, changed)

    # The desks that we own

    def online_at(self, desk: Desk) -> frozenset[str]:
        return super().online_at(desk) | self._elsewhere.intersection(desk.occupants())

    async def drop_silent(self, player_id: str) -> bool:
        return any(await asyncio.gather(super().drop_silent(player_id), self._drop_silent_elsewhere(player_id)))

    async def _drop_silent_elsewhere(self, player_id: str) -> bool:
        """The first node to reply speaks for all, and one whose connections answer is the quickest."""
        if player_id not in self._elsewhere:
            return False
        with suppress(Refusal):  # their node is silent itself
            if done := await self._messenger.ask(player_id, m.DropSilent(player_id), "player"):
                return done.changed
        return True

    def committed(self, steps: list[Step], write: Write) -> None:
        desk = write.desk
        if not self._lease.valid:  # we were frozen, and another node may be speaking for this desk by now
            if runner := self.runners.get(desk.id):
                runner.stop()
                self.stalled(runner)
            return
        super().committed(steps, write)
        update = m.Update(desk.id, self._lease.id, write.version, write.at, [step.event for step in steps])
        self._messenger.send("desk", desk.id, update)
        if write.seats is not None:
            before, after = steps[0].before.occupants().keys(), desk.occupants().keys()
            self._elsewhere -= {player for player in before - after if player not in self.seats}
            for player in after - before:
                self._messenger.send("player", player, m.Sat(desk.id))

    async def recheck(self, desk_ids: Sequence[str]) -> None:
        """Read who is connected to other nodes. One reading at a time, so that an older never overwrites a newer."""
        self._unchecked.update(desk_ids)
        async with self._checking:
            some, self._unchecked = list(self._unchecked), set()
            for start in range(0, len(some), LOAD_AT_ONCE):
                found = await self._database.read(
                    presence.on_other_nodes, self._lease.id, some[start : start + LOAD_AT_ONCE]
                )
                for player, elsewhere in found.items():
                    (self._elsewhere.add if elsewhere else self._elsewhere.discard)(player)
                    self.presence_changed(player)

    async def load(self, ids: Sequence[str]) -> None:
        await self.recheck(ids)
        await super().load(ids)

    async def pause(self) -> None:
        """Stop running desks, so that no clock runs while players may be cut off from them."""
        self.paused = True
        await self.unload()

    async def unload(self) -> None:
        with suppress(TimeoutError):  # for the commands already taken, whose askers would not try another node
            await asyncio.wait_for(self.journal.drain(), FINISH_SECONDS)
        await super().unload()
        self._elsewhere.clear()

    def _run(self, stored: Stored) -> None:
        if self.paused:
            return
        self.replicas.drop(stored.desk.id)
        super()._run(stored)

    @contextmanager
    def _arriving(self, player_ids: list[str]) -> Iterator[None]:
        """Whoever is about to be seated counts as connected somewhere, until the recheck afterwards."""
        self._elsewhere.update(player for player in player_ids if player not in self.hub.visitors)
        try:
            yield
        finally:
            self._elsewhere.difference_update(player for player in player_ids if player not in self.seats)
            for desk_id in {self.seats[player] for player in player_ids if player in self.seats and not self.paused}:
                self.tasks.spawn(self._recheck_quietly(desk_id))

    async def _ask_owner(self, desk_id: str, request: m.Submit | m.Recheck) -> m.Done:
        try:
            for tried, pause in enumerate(PAUSES):
                if pause:
                    await asyncio.sleep(pause)
                if not self.working:
                    break
                if desk_id in self.runners:
                    done = await self.serve(request)
                else:
                    replica = await self.replicas.open(desk_id)
                    if tried:
                        await self.replicas.find_owner(replica)
                    if done := await self.ask(replica.owner, request):
                        await self.replicas.reach(replica, done.version)
                if done:
                    return done
        except StorageError:
            raise Refusal("unavailable") from None
        raise unreachable()

    async def _report(self) -> None:
        with suppress(StorageError):  # the sweep tries again
            await self._roster.report()

    async def _recheck_quietly(self, desk_id: str) -> None:
        with suppress(StorageError):
            await self.recheck([desk_id])
