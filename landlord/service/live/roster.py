"""Who is online."""

from collections.abc import Sequence
from itertools import islice

from landlord.desk.state import Player
from landlord.service.live.hub import Hub


class Roster:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub

    async def count(self) -> int:
        return len(self.hub.visitors)

    async def unseated(self, limit: int) -> list[Player]:
        """Some of those who are online with no seat."""
        return [visitor.player for visitor in islice(reversed(self.hub.unseated.values()), limit)]

    async def unseated_among(self, player_ids: Sequence[str]) -> list[Player]:
        """In the order given."""
        return [self.hub.unseated[player].player for player in player_ids if player in self.hub.unseated]
