"""What a desk can be asked to do. `player` is the id of the player who asks."""

from msgspec import Struct

from landlord.desk.state import Player
from landlord.protocol.options import Options
from landlord.protocol.wire import GoneReason, Level
from landlord.rules.answers import Answer


class Base(Struct, frozen=True, tag=True):
    pass


class Open(Base, frozen=True):
    """The first command of every desk, which seats the players of its spec."""

    players: tuple[Player, ...]
    absent: tuple[str, ...] = ()


class Sit(Base, frozen=True):
    who: Player
    invite: str | None = None
    queue: bool = False  # whether to wait for a seat, if none is free


class Leave(Base, frozen=True):
    player: str
    reason: GoneReason = "left"


class Unqueue(Base, frozen=True):
    """Leave the queue, and stay to watch."""

    player: str


class Ready(Base, frozen=True):
    player: str
    ready: bool = True
    entropy: str = ""
    open: bool = False


class Rename(Base, frozen=True):
    player: str
    name: str
    face: int | None = None


class AddBot(Base, frozen=True):
    player: str
    level: Level


class Remove(Base, frozen=True):
    player: str
    seat: int


class KeepOut(Base, frozen=True):
    """Remove someone for good. A private desk takes this new invite and code."""

    player: str
    seat: int
    invite: str
    code: str


class LetIn(Base, frozen=True):
    player: str
    guest: str


class Forget(Base, frozen=True):
    """Erase this player's name wherever the desk holds it."""

    player: str


class SetOptions(Base, frozen=True):
    player: str
    options: Options


class ImposeOptions(Base, frozen=True):
    """A club's rules. The desk takes them once no hand or match is running."""

    options: Options


class StartNow(Base, frozen=True):
    player: str


class DealBoard(Base, frozen=True):
    """Deal the board with this number, unless that has been done."""

    number: int


class Revoke(Base, frozen=True):
    """Take a reserved seat from its player for good. The table plays it from now on."""

    player: str


class Autoplay(Base, frozen=True):
    player: str
    on: bool


class Speak(Base, frozen=True):
    player: str
    free_text: bool


class Move(Base, frozen=True):
    player: str
    turn: int
    answer: Answer


class AiMove(Base, frozen=True):
    turn: int
    answer: Answer
    fallback: bool = False  # The seat's level failed, and this is the easy level's answer.


class Presence(Base, frozen=True):
    """These are the seated and queued players who have a connection."""

    online: frozenset[str]


class Tick(Base, frozen=True):
    """Do what has fallen due."""


class Resume(Base, frozen=True):
    online: frozenset[str]


class Close(Base, frozen=True):
    reason: str


Command = (
    Open
    | Sit
    | Leave
    | Unqueue
    | Ready
    | Rename
    | AddBot
    | Remove
    | KeepOut
    | LetIn
    | Forget
    | SetOptions
    | ImposeOptions
    | StartNow
    | DealBoard
    | Revoke
    | Autoplay
    | Speak
    | Move
    | AiMove
    | Presence
    | Tick
    | Resume
    | Close
)
