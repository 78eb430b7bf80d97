"""Storage in memory: a Disk that outlives crashes, and one process's unreliable way to it."""

import asyncio

from landlord.desk.codec import restore
from landlord.store.errors import Conflict, StorageError
from landlord.store.writes import Stored


class Disk:
    """The tables, kept from each Write as the SQL store keeps them."""

    def __init__(self):
        self.journal, self.seats, self.free_quick_seats = {}, {}, {}

    def commit(self, writes):
        seats = self.seats
        if reseated := {write.desk.id: write.seats for write in writes if write.seats is not None}:
            rows = [row for row in seats.values() if row.desk_id not in reseated]
            rows += [row for each in reseated.values() for row in each]
            if len(seats := {row.player_id: row for row in rows}) < len(rows):
                raise Conflict("a second seat")
        self.seats = seats
        for write in writes:
            desk = write.desk
            if write.is_snapshot:
                self.journal[desk.id] = []
            self.journal[desk.id].append((write.version, write.body))
            if write.relist and desk.policy.matchmade:
                self.free_quick_seats[desk.id] = desk.seats.count(None)
            if desk.closed:
                del self.journal[desk.id]
                self.free_quick_seats.pop(desk.id, None)

    def read(self, desk_id):
        (version, snapshot), *entries = self.journal[desk_id]
        return Stored(*restore(snapshot, version, entries))


class MemoryStore:
    """A DeskStore. A commit may fail before it reaches the disk, or after."""

    def __init__(self, life):
        self._life, self._world, self._disk = life, life.world, life.world.disk

    async def commit(self, writes):
        await self._reach_disk()
        self._store(writes)
        await self._answer()

    def _store(self, writes):
        self._disk.commit(writes)
        for write in writes:
            self._world.referee.stored(write)

    async def _answer(self):
        if self._world.happens(self._world.plan.slow_answers):
            await asyncio.sleep(self._world.rng.random() / 5)
        if self._world.happens(self._world.plan.failures):
            self._world.tally["commits that failed after writing"] += 1
            raise StorageError("the answer was lost")

    async def load(self, ids):
        await self._reach_disk()
        return {desk_id: self._disk.read(desk_id) for desk_id in ids if desk_id in self._disk.journal}

    async def set_aside(self, desk_id, cause, detail, at):
        raise AssertionError(f"no desk is {cause} here: {detail}")

    async def bring_back(self):
        return []

    async def ids(self):
        await self._reach_disk()
        return list(self._disk.journal)

    async def open_quick(self, options, limit):
        await self._reach_disk()
        found = sorted((free, desk_id) for desk_id, free in self._disk.free_quick_seats.items() if free)
        await asyncio.sleep(self._world.rng.random() * self._world.plan.latency)  # so the list may be out of date
        return [(desk_id, free) for free, desk_id in found[:limit]]

    async def probe(self):
        await self._reach_disk()

    async def _reach_disk(self):
        world, now = self._world, self._life.loop.time()
        await asyncio.sleep(world.rng.random() * world.plan.latency)
        if self._life.over:
            raise asyncio.CancelledError
        if world.happens(world.plan.failures):
            world.outage_ends = now + world.rng.choice([0, 0, 1, 10])
        if now <= world.outage_ends:
            world.tally["storage calls that failed"] += 1
            raise StorageError("the disk is full")
