"""The desks that this node owns: it serves requests for them from any node, and broadcasts their commits."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random

from landlord.cluster import messages as m
from landlord.cluster.lease import Lease
from landlord.cluster.messenger import Messenger, unreachable
from landlord.cluster.replicas import Replicas
from landlord.desk import commands as c
from landlord.desk.events import Step
from landlord.protocol.refusal import Refusal
from landlord.service.desks.ai_turn import Mover
from landlord.service.desks.manager import LOAD_AT_ONCE, DeskManager
from landlord.service.live.hub import Hub
from landlord.store import presence
from landlord.store.database import Database
from landlord.store.desks import DeskStore
from landlord.store.errors import StorageError
from landlord.store.writes import Write

FINISH_SECONDS = 0.5


class Owner:
    """It has a DeskManager, and is that manager's `Peers`."""

    def __init__(
        self,
        store: DeskStore,
        hub: Hub,
        mover: Mover,
        rng: Random,
        database: Database,
        lease: Lease,
        messenger: Messenger,
        replicas: Replicas,
    ) -> None:
        self._hub, self._database, self._lease = hub, database, lease
        self._messenger, self._replicas = messenger, replicas
        self.manager = DeskManager(store, hub, mover, rng, peers=self)
        replicas.owned = self.manager.runners
        self.paused = True
        self.remote_players: set[str] = set()  # They sit at our desks, and are connected to another node.
        self._unchecked: dict[str, None] = {}
        self._checking = asyncio.Lock()

    @property
    def working(self) -> bool:
        return not self.paused and self._lease.valid and self._messenger.bus.connected

    async def serve(self, request: m.DeskRequest) -> m.Done | None:
        """Returns None if the request is not for this node to carry out."""
        if not self.working or self._lease.draining:
            return None
        match request:
            case m.CreateDesk(spec):
                with self._arriving([player.id for player in spec.players]):
                    return m.Done((await self.manager.create(spec)).id)
            case m.Recheck(desk_ids):
                await self.recheck(desk_ids)
                return await self.serve(m.Submit(desk_ids[0], c.Tick()))
            case m.Submit(desk_id, command):
                runner = self.manager.runners.get(desk_id)
                if runner is None:
                    return None
                if isinstance(command, c.Sit):
                    with self._arriving([command.who.id]):
                        changed = await runner.submit(command)
                else:
                    changed = await self.manager.submit(desk_id, command)
                if not self._lease.valid:  # The command's events were not announced.
                    raise unreachable()
                return m.Done(desk_id, runner.version, changed)

    async def pause(self) -> None:
        """Stop running desks, so that no clock runs while players may be cut off from them."""
        self.paused = True
        await self.unload()

    async def unload(self) -> None:
        with suppress(TimeoutError):  # Finish the commands already taken, since their senders will not try again.
            await asyncio.wait_for(self.manager.journal.drain(), FINISH_SECONDS)
        await self.manager.unload()
        self.remote_players.clear()

    def recheck_soon(self, player_id: str) -> None:
        async def recheck(desk_id: str) -> None:
            with suppress(StorageError):
                await self.recheck([desk_id])

        if not self.paused and player_id in self.manager.seats:
            self.manager.tasks.spawn(recheck(self.manager.seats[player_id]))

    # Asked by the DeskManager

    def node_count(self) -> int:
        return len(self._lease.workers) or 1

    @property
    def may_announce(self) -> bool:
        return self._lease.valid

    def claim(self, desk_id: str) -> bool:
        if not self.paused:
            self._replicas.drop(desk_id)
        return not self.paused

    def announce(self, steps: list[Step], write: Write) -> None:
        desk = write.desk
        update = m.Update(desk.id, self._lease.id, write.version, write.at, [step.event for step in steps])
        self._messenger.send("desk", desk.id, update)
        if write.seats is not None:
            before, after = steps[0].before.places(), desk.places()
            self.remote_players -= {player for player in before if player not in self.manager.seats}
            for player in after:
                if player not in before:
                    self._messenger.send("player", player, m.Sat(desk.id))

    async def drop_silent(self, player_id: str) -> bool:
        """Only the first reply counts. A node whose connections answer the ping is the first to reply."""
        with suppress(Refusal):  # The player's node is silent itself.
            if done := await self._messenger.ask(player_id, m.DropSilent(player_id), "player"):
                return done.changed
        return True

    async def recheck(self, desk_ids: Sequence[str]) -> None:
        """Reads happen one at a time, so that an older result never overwrites a newer one."""
        self._unchecked.update(dict.fromkeys(desk_ids))
        async with self._checking:
            some, self._unchecked = list(self._unchecked), {}
            for start in range(0, len(some), LOAD_AT_ONCE):
                found = await self._database.read(
                    presence.on_other_nodes, self._lease.id, some[start : start + LOAD_AT_ONCE]
                )
                for player, is_remote in found.items():
                    (self.remote_players.add if is_remote else self.remote_players.discard)(player)
                    self.manager.presence_changed(player)

    @contextmanager
    def _arriving(self, player_ids: list[str]) -> Iterator[None]:
        """Players who are about to be seated count as connected, until they are rechecked afterwards."""
        self.remote_players.update(player for player in player_ids if player not in self._hub.visitors)
        try:
            yield
        finally:
            for player in player_ids:
                if player not in self.manager.seats:
                    self.remote_players.discard(player)
                self.recheck_soon(player)
