"""Who is online, on any node."""

import asyncio
from collections.abc import Sequence
from itertools import islice

import orjson

from landlord.cluster.lease import Lease
from landlord.cluster.messages import Recheck
from landlord.cluster.messenger import Messenger
from landlord.desk.state import Player
from landlord.service.live.hub import Hub
from landlord.store import presence
from landlord.store.database import Database
from landlord.store.errors import Conflict, StorageError

AT_ONCE = 1000


class ClusterRoster:
    def __init__(self, hub: Hub, database: Database, lease: Lease, messenger: Messenger) -> None:
        self._hub, self._database, self._lease, self._messenger = hub, database, lease, messenger
        self.unreported: set[str] = set()  # These players came or went since the last report.
        self._reporting = asyncio.Lock()

    async def report(self) -> None:
        """Store who came and went. Callers that wait for the lock share the next write."""
        async with self._reporting:
            while some := list(islice(self.unreported, AT_ONCE)):
                self.unreported.difference_update(some)
                here = [player for player in some if player in self._hub.visitors]
                gone = [player for player in some if player not in self._hub.visitors]
                try:
                    affected = await self._database.write(presence.report, self._lease.id, here, gone)
                except (StorageError, Conflict) as error:  # A conflict means that the lease is gone.
                    self.unreported.update(some)
                    raise StorageError(str(error)) from None
                for owner, desk_ids in affected.items():
                    self._messenger.send("node", owner, Recheck(desk_ids))

    async def count(self) -> int:
        """Someone with tabs on two nodes counts twice, which spares a scan of all players each second."""
        others = [node.status for node in self._lease.nodes if node.status and node.id != self._lease.id]
        return len(self._hub.visitors) + sum(int(orjson.loads(status)["players"]) for status in others)

    async def unseated(self, limit: int) -> list[Player]:
        return await self._database.read(presence.unseated, limit)

    async def unseated_among(self, player_ids: Sequence[str]) -> list[Player]:
        found = await self._database.read(presence.unseated, len(player_ids), player_ids)
        return sorted(found, key=lambda player: player_ids.index(player.id))
