"""What the services need of each other. Each port is filled one way on a single process, and another in a cluster."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from landlord.desk.commands import Command
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Desk, Player
from landlord.service.live.notices import Notice
from landlord.service.operations.monitor import NodeStatus

Post = Callable[[Notice], None]  # Delivers a notice to its connections, wherever they are.
QuickMatch = Callable[[Player], Awaitable[str]]  # Seats the player, and returns the desk's id.


class Desks(Protocol):
    """Every live desk, wherever it runs. Any call may raise a Refusal."""

    @property
    def healthy(self) -> bool: ...

    async def create(self, spec: DeskSpec) -> Desk: ...

    def submit(self, desk_id: str, command: Command) -> Awaitable[bool]:
        """Resolves to whether the command changed the desk, once the change is stored and sent."""

    async def state(self, desk_id: str) -> Desk:
        """The desk as it is on return. The hub will publish every later step."""

    async def desk_of(self, player_id: str) -> str | None: ...

    async def arrived(self, player_id: str) -> None: ...

    def departed(self, player_id: str) -> None: ...

    async def settled(self, desk_id: str) -> None:
        """Wait until the desk has handled all that it was told so far, if storage allows."""


class Roster(Protocol):
    """Who is online."""

    async def count(self) -> int: ...

    async def unseated(self, limit: int) -> list[Player]: ...

    async def unseated_among(self, player_ids: Sequence[str]) -> list[Player]:
        """The players come back in the order given."""


class Nodes(Protocol):
    @property
    def own_id(self) -> str: ...

    @property
    def leads(self) -> bool:
        """Whether work that needs only one node falls to this one. During a failover, two may think so."""

    async def statuses(self) -> list[NodeStatus]: ...

    async def drain(self, node: str) -> None:
        """Have a node hand its desks to the others."""

    def reached_by(self, via: str) -> None:
        """Note a key for which the proxy chose this node."""

    async def way_to(self, desk_id: str) -> str | None:
        """A key that leads to the desk's owner, if that is another node and it knows one."""
