"""The ports of a server that is a single process."""

from collections.abc import Callable, Sequence
from itertools import islice

from landlord.desk.state import Player
from landlord.protocol.refusal import Refusal
from landlord.service.live.hub import Hub
from landlord.service.operations.monitor import NodeStatus


class LocalRoster:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    async def count(self) -> int:
        return len(self._hub.visitors)

    async def unseated(self, limit: int) -> list[Player]:
        return [visitor.player for visitor in islice(reversed(self._hub.unseated.values()), limit)]

    async def unseated_among(self, player_ids: Sequence[str]) -> list[Player]:
        return [self._hub.unseated[player].player for player in player_ids if player in self._hub.unseated]


class LocalNode:
    own_id = "local"
    leads = True

    def __init__(self, status: Callable[[str], NodeStatus]) -> None:
        self._status = status

    async def statuses(self) -> list[NodeStatus]:
        return [self._status(self.own_id)]

    async def drain(self, node: str) -> None:
        raise Refusal("forbidden", "only a node of a cluster can be drained")

    def reached_by(self, via: str) -> None:
        pass

    async def way_to(self, desk_id: str) -> str | None:
        return None
