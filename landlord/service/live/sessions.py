"""Who is connected to this process."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from landlord.desk.state import Desk, Player


@dataclass(slots=True)
class Message:
    name: str
    body: Mapping[str, Any]
    encoded: Any = None  # The transport caches the bytes here, so that a broadcast is encoded once.


class Connection(Protocol):
    def send(self, message: Message) -> None:
        """Never waits, never raises and never calls back."""

    async def answers(self) -> bool:
        """Whether the peer answers a ping within a few seconds."""

    def close(self) -> None: ...


@dataclass(slots=True, eq=False)
class Audience:
    """The sessions that follow one desk, and the desk as they know it."""

    desk: Desk
    followers: dict["Session", int | None] = field(default_factory=dict)  # The value is a seat, or None for a watcher.
    seated: dict[str, "Visitor"] = field(default_factory=dict)
    watchers: int = 0
    recount: asyncio.TimerHandle | None = None


@dataclass(slots=True, eq=False)
class Visitor:
    """A player with at least one connection."""

    player: Player
    muted_until: int = 0
    sessions: list["Session"] = field(default_factory=list)
    seated_at: Audience | None = None  # or queued at
    seating: asyncio.Lock = field(default_factory=asyncio.Lock)  # Two tabs must not race for two seats.

    async def drop_silent(self) -> bool:
        """Closes the connections that do not answer, and says whether there were any."""
        asked = [session.connection for session in self.sessions if session.greeted]
        answers = await asyncio.gather(*(connection.answers() for connection in asked))
        for connection, answered in zip(asked, answers, strict=True):
            if not answered:
                connection.close()
        return not all(answers)


@dataclass(slots=True, eq=False)
class Session:
    """One connection of a player."""

    connection: Connection
    visitor: Visitor
    token_hash: str
    greeted: bool = False  # Nothing is sent before `hello`.
    following: Audience | None = None

    @property
    def player(self) -> Player:
        return self.visitor.player

    def send(self, message: Message) -> None:
        if self.greeted:
            self.connection.send(message)
