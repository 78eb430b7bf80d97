"""Copies of other nodes' desks, folded from their commits, so that the hub serves them as it serves our own."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from landlord.cluster.messages import Update
from landlord.cluster.messenger import Messenger
from landlord.desk.apply import replay
from landlord.desk.state import Desk
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Tasks
from landlord.service.live.hub import Hub
from landlord.store import directory, leases
from landlord.store.database import Database
from landlord.store.desks import SqlDeskStore
from landlord.store.errors import StorageError
from landlord.store.writes import Stored

IN_FLIGHT_SECONDS = 0.5  # An update is awaited this long before the database is asked.
UNUSED_MS = 10_000
AT_ONCE = 1000
MAX_EARLY = 100


@dataclass(slots=True, eq=False)
class Replica:
    id: str
    desk: Desk | None = None  # It is None until the desk is read, and once it is gone.
    version: int = 0
    owner: str | None = None
    used_at: int = 0
    early: dict[int, Update] = field(default_factory=dict)  # These arrived out of order.
    advanced: asyncio.Event = field(default_factory=asyncio.Event)
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


class Replicas:
    def __init__(self, database: Database, hub: Hub, messenger: Messenger, tasks: Tasks) -> None:
        self._database, self._hub, self._messenger, self._tasks = database, hub, messenger, tasks
        self.owned: Container[str] = ()  # The desks that run on this node, which need no replica.
        self.held: dict[str, Replica] = {}

    async def open(self, desk_id: str) -> Replica:
        if not (desk_id.isascii() and desk_id.isalnum()) or len(desk_id) > 64:  # The id goes into a subject.
            raise Refusal("not_found")
        replica = self.held.get(desk_id)
        if replica is None:
            replica = self.held[desk_id] = Replica(desk_id)
            self._messenger.listen("desk", desk_id)
        replica.used_at = self._hub.clock.now()
        if replica.desk is None:
            await self._read(replica, 1)
        if replica.desk is None and desk_id not in self.owned:
            raise Refusal("not_found")
        return replica

    def drop(self, desk_id: str) -> None:
        if replica := self.held.pop(desk_id, None):
            replica.desk = None
            replica.advanced.set()
            self._messenger.ignore("desk", desk_id)

    def take(self, update: Update) -> None:
        replica = self.held.get(update.desk)
        if replica is None or update.version <= replica.version or len(replica.early) > MAX_EARLY:
            return
        replica.early[update.version] = update
        self._advance(replica)
        if replica.desk and len(replica.early) == 1:  # An earlier update was lost.
            self._tasks.spawn(self._catch_up(replica, update.version, wait=False))

    async def reach(self, replica: Replica, version: int) -> None:
        """Return once the hub has published every step up to this version."""
        if replica.version < version:
            with suppress(TimeoutError):
                async with asyncio.timeout(IN_FLIGHT_SECONDS):
                    while replica.desk and replica.version < version:
                        replica.advanced.clear()
                        await replica.advanced.wait()
            await self._read(replica, version)

    async def find_owner(self, replica: Replica) -> None:
        head = (await self._database.read(leases.heads, [replica.id])).get(replica.id)
        if head is None:
            await self.reach(replica, replica.version + 1)
            raise Refusal("not_found")
        replica.owner = head.node

    async def audit(self) -> None:
        """The last update of a desk may be lost like any other, so compare each copy with the database."""
        now, audiences = self._hub.clock.now(), self._hub.audiences
        for desk_id in [each.id for each in self.held.values() if each.used_at < now - UNUSED_MS]:
            if desk_id not in audiences:
                self.drop(desk_id)
        for desk_id in [each for each in audiences if each not in self.held]:  # This node used to own them.
            if desk_id not in self.owned:
                with suppress(Refusal):
                    await self.open(desk_id)
        replicas = iter(list(self.held.values()))
        while some := list(islice(replicas, AT_ONCE)):
            heads = await self._database.read(leases.heads, [replica.id for replica in some])
            for replica in some:
                replica.owner, version = heads.get(replica.id, (None, replica.version + 1))
                if replica.version < version:
                    self._tasks.spawn(self._catch_up(replica, version, wait=True))

    async def _catch_up(self, replica: Replica, version: int, *, wait: bool) -> None:
        with suppress(StorageError):  # The next audit tries again.
            await (self.reach if wait else self._read)(replica, version)

    async def _read(self, replica: Replica, version: int) -> None:
        async with replica.reading:
            if replica.version >= version or self.held.get(replica.id) is not replica:
                return
            replica.owner = await self._database.read(directory.node_of, replica.id)
            stored = (await SqlDeskStore(self._database, handlers=()).load([replica.id])).get(replica.id)
            if replica.id in self.owned:  # We took the desk over meanwhile, so the hub is already ahead.
                self.drop(replica.id)
            elif self.held.get(replica.id) is not replica:
                return
            elif not isinstance(stored, Stored):
                self.drop(replica.id)
                self._hub.vanish(replica.id)
            elif stored.version > replica.version:
                replica.desk, replica.version = stored
                replica.early = {number: update for number, update in replica.early.items() if number > stored.version}
                self._hub.reset(stored.desk)
                self._advance(replica)

    def _advance(self, replica: Replica) -> None:
        while replica.desk and (update := replica.early.pop(replica.version + 1, None)):
            steps = replay(replica.desk, update.events, update.at)
            replica.desk, replica.version, replica.owner = steps[-1].after, update.version, update.node
            self._hub.publish(steps)
            if replica.desk.closed:
                self.drop(replica.id)
        replica.advanced.set()
