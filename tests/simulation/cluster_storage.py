"""The cluster's tables in memory. The SQL that they stand for is tested on PostgreSQL, in tests/cluster."""

import asyncio
from dataclasses import dataclass

from landlord.store.errors import Conflict, StorageError
from landlord.store.leases import Head, NodeRow
from tests.simulation.storage import MemoryStore


@dataclass
class LeaseRow:
    expires_at: float
    draining: bool = False
    status: bytes | None = None


class Tables:
    """Each public method stands for the function of the same name in landlord.store."""

    def __init__(self, disk, now):
        self._disk, self._now = disk, now
        self.leases, self.owners, self.presence = {}, {}, set()

    def acquire(self, node, lasts):
        self.leases[node] = LeaseRow(self._now() + lasts / 1000)

    def renew(self, node, lasts, status):
        if row := self.leases.get(node):
            row.expires_at, row.status = self._now() + lasts / 1000, status
        return self._nodes()

    def live(self):
        return [node for node in self._nodes() if node.ms_left > 0]

    def _nodes(self):
        rows, now = sorted(self.leases.items()), self._now()
        return [NodeRow(node, row.draining, row.status, 1000 * (row.expires_at - now)) for node, row in rows]

    def release(self, node):
        self.leases.pop(node, None)
        self.give_up_desks(node)
        self.presence = {row for row in self.presence if row[1] != node}

    def reap(self):
        expired = [node for node, row in self.leases.items() if row.expires_at <= self._now()]
        for node in expired:
            self.release(node)
        return expired

    def claim(self, node, limit):
        free = [desk for desk in self._disk.journal if desk not in self.owners][:limit]
        self._check_foreign_key(node, free)
        self.owners |= dict.fromkeys(free, node)
        return free

    def give_up_desks(self, node):
        self.owners = {desk: owner for desk, owner in self.owners.items() if owner != node}

    def mark_draining(self, node):
        if all(row.draining or row.id == node for row in self.live()):
            return False
        if node in self.leases:
            self.leases[node].draining = True
        return True

    def heads(self, ids):
        journal = self._disk.journal
        return {desk: Head(self.owners.get(desk), journal[desk][-1][0]) for desk in ids if desk in journal}

    def node_of(self, desk):
        return self.owners.get(desk)

    def journal_rows(self, ids):
        return [(desk, *row) for desk in ids for row in self._disk.journal.get(desk, ())]

    def desk_of(self, player):
        return row.desk_id if (row := self._disk.seats.get(player)) else None

    def desks_of(self, players):
        return sorted({self.desk_of(player) for player in players} - {None})

    def report(self, node, here, gone):
        self._check_foreign_key(node, here)
        self.presence = (self.presence | {(player, node) for player in here}) - {(player, node) for player in gone}
        affected = {}
        for desk in self.desks_of(gone):
            if (owner := self.owners.get(desk, node)) != node:
                affected.setdefault(owner, []).append(desk)
        return affected

    def on_other_nodes(self, node, desks):
        elsewhere = {player for player, at in self.presence if at != node}
        return {player: player in elsewhere for player, row in self._disk.seats.items() if row.desk_id in desks}

    def misinformed_desks(self, node):
        online = {player for player, _ in self.presence}
        wrong = [row.desk_id for player, row in self._disk.seats.items() if row.offline == (player in online)]
        return [desk for desk in dict.fromkeys(wrong) if self.owners.get(desk) == node]

    def _check_foreign_key(self, node, rows):
        if rows and node not in self.leases:
            raise Conflict("there is no such node")


class NodeStore(MemoryStore):
    """One node's fenced desk store, which is also its Database."""

    def __init__(self, process):
        super().__init__(process)
        self.database, self.lease, self._tables = self, None, process.world.tables

    async def read(self, work, *arguments):
        await self._reach_disk()
        result = getattr(self._tables, work.__name__.lstrip("_"))(*arguments)
        await asyncio.sleep(self._world.rng.random() * self._world.plan.latency)
        if self._world.happens(self._world.plan.failures):
            raise StorageError("the answer was lost")
        return result

    write = read

    async def ids(self):
        return [desk for desk in await super().ids() if self._tables.owners.get(desk) == self.lease]

    async def commit(self, writes):
        lease, process = self.lease, self._life
        if process.freezes_at_commit and self._world.faulty:
            process.freezes_at_commit = False
            process.freeze()
        await self._reach_disk()
        if lease not in self._tables.leases:
            self._world.tally["fenced commits"] += 1
            raise StorageError("this node has lost its lease")
        owners = self._tables.owners
        if any(write.version > 1 and owners.get(write.desk.id) != lease for write in writes):
            self._world.fail("a node wrote to a desk that it does not own", lease, owners)
        self._store(writes)
        owners |= {write.desk.id: lease for write in writes if write.version == 1}
        await self._answer()
