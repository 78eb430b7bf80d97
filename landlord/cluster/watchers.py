"""Counts the watchers of a desk on other nodes. Each node resends its counts, and old ones expire."""

import asyncio
from collections.abc import Callable

from landlord.cluster.lease import Lease
from landlord.cluster.messages import Watching
from landlord.service.live.hub import Hub

REPEAT_SECONDS = 1
LAPSE_MS = 2500


class WatcherCounts:
    def __init__(self, hub: Hub, lease: Lease, spread: Callable[[str, Watching], None]) -> None:
        self._hub, self._lease, self._spread = hub, lease, spread
        self._heard: dict[str, dict[str, tuple[int, int]]] = {}  # A count and its time, by desk and node.
        hub.watchers_elsewhere = self._count

    def take(self, watching: Watching) -> None:
        before = self._count(watching.desk)
        self._heard.setdefault(watching.desk, {})[watching.node] = watching.count, self._hub.clock.now()
        if self._count(watching.desk) != before:
            self._recount(watching.desk)

    async def repeat(self) -> None:
        while True:
            await asyncio.sleep(REPEAT_SECONDS)
            for desk_id, audience in self._hub.audiences.items():
                if audience.watchers:
                    self._spread(desk_id, Watching(desk_id, self._lease.id, audience.watchers))
            oldest = self._hub.clock.now() - LAPSE_MS
            for desk_id, nodes in list(self._heard.items()):
                for node in [node for node, (_, heard_at) in nodes.items() if heard_at < oldest]:
                    del nodes[node]
                    self._recount(desk_id)
                if not nodes:
                    del self._heard[desk_id]

    def _count(self, desk_id: str) -> int:
        return sum(count for count, _ in self._heard.get(desk_id, {}).values())

    def _recount(self, desk_id: str) -> None:
        if audience := self._hub.audiences.get(desk_id):
            self._hub.recount_soon(audience)
