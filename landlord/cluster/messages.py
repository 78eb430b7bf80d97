"""What nodes say to each other."""

from typing import Any

from msgspec import Struct, msgpack

from landlord.desk.commands import Command
from landlord.desk.events import Event
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Player
from landlord.service.live.notices import Notice


class Base(Struct, frozen=True, tag=True):
    pass


class Submit(Base, frozen=True):
    desk: str
    command: Command


class Recheck(Base, frozen=True):
    """Someone seated at these desks has come or gone."""

    desks: list[str]


class DropSilent(Base, frozen=True):
    """Ping a player whose clock has run out. `changed` in the reply means that a connection did not answer."""

    player: str


class Seek(Base, frozen=True):
    """Ask the node that runs quick match for a seat. `home` is the player's own node."""

    player: Player
    home: str


class CreateDesk(Base, frozen=True):
    """Open a desk."""

    spec: DeskSpec


class AskWay(Base, frozen=True):
    """Ask a node for a key by which the proxy reaches it."""


class Done(Base, frozen=True):
    desk: str = ""
    version: int = 0
    changed: bool = False
    via: str | None = None


class Refused(Base, frozen=True):
    code: str
    message: str
    details: dict[str, Any]


class NotMine(Base, frozen=True):
    pass


class Update(Base, frozen=True):
    """One commit. It holds hidden cards and seeds, so the bus must be as private as the database."""

    desk: str
    node: str
    version: int
    at: int
    events: list[Event]


class Watching(Base, frozen=True):
    desk: str
    node: str
    count: int


class Sat(Base, frozen=True):
    """Tells the nodes with the player's other tabs to follow this desk."""

    desk: str


class Wake(Base, frozen=True):
    """Start a sweep: desks may be waiting for an owner, or messages may have been lost."""


DeskRequest = Submit | Recheck | CreateDesk
Request = DeskRequest | Seek | DropSilent | AskWay
Reply = Done | Refused | NotMine
Envelope = Request | Reply | Update | Watching | Sat | Wake | Notice

encode = msgpack.Encoder().encode
decode = msgpack.Decoder(Envelope).decode
