"""Messages for connections, wherever in the cluster they are. A notice is not stored."""

from typing import Any

from msgspec import Struct


class Base(Struct, frozen=True, tag=True):
    pass


class Tell(Base, frozen=True):
    """A message for one player."""

    player: str
    name: str
    body: dict[str, Any]


class Say(Base, frozen=True):
    """A message for all who follow a desk."""

    desk: str
    name: str
    body: dict[str, Any]


class Announce(Base, frozen=True):
    text: str


class Kick(Base, frozen=True):
    """Close a player's connections, except those made with the token whose hash is `spare`."""

    player: str
    spare: str | None = None


class EndWatch(Base, frozen=True):
    """A player may no longer watch this desk."""

    player: str
    desk: str


class Mute(Base, frozen=True):
    player: str
    until: int


class Rename(Base, frozen=True):
    player: str
    name: str
    face: int | None


Notice = Tell | Say | Announce | Kick | EndWatch | Mute | Rename
