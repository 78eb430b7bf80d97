"""What can happen at a desk. The journal stores these by class and field name; `views` makes the wire's from them."""

from msgspec import Struct

from landlord.desk.absence import Absence
from landlord.desk.state import Desk, Player
from landlord.protocol.options import Options
from landlord.protocol.wire import By, GoneReason
from landlord.rules.answers import Answer


class Base(Struct, frozen=True, tag=True):
    pass


class Seated(Base, frozen=True, omit_defaults=True):
    seat: int
    player: Player
    gone: bool = False  # The seat is only held for them. This happens only as a desk opens, so nobody hears of it.


class Left(Base, frozen=True):
    seat: int
    reason: GoneReason
    kept_out: bool = False
    queued: bool = False  # They go to the back of the queue.


class Queued(Base, frozen=True):
    player: Player


class Unqueued(Base, frozen=True):
    player: str
    reason: GoneReason | None  # None if they stay to watch


class WaiterChanged(Base, frozen=True):
    player: Player
    online: bool


class Readied(Base, frozen=True):
    seat: int
    ready: bool
    entropy: str = ""
    open: bool = False


class AbsenceChanged(Base, frozen=True):
    seat: int
    absence: Absence


class Renamed(Base, frozen=True):
    seat: int
    name: str
    face: int | None = None


class HostPassed(Base, frozen=True):
    """The acting host, at this seat, has been offline for a whole grace."""

    seat: int


class KeptOut(Base, frozen=True):
    """A private desk gets a new invite and code, or the same person would come back as a new guest."""

    player: Player
    invite: str | None
    code: str | None


class LetIn(Base, frozen=True):
    player: str


class Revoked(Base, frozen=True):
    player: str


class NameChanged(Base, frozen=True):
    """A new name or face, for the match's sheet, the last result and the list of those kept out."""

    player: str
    name: str
    face: int | None = None


class NameErased(Base, frozen=True):
    """The player has deleted their data."""

    player: str


class OptionsChanged(Base, frozen=True):
    options: Options


class OptionsImposed(Base, frozen=True):
    options: Options


class Dealt(Base, frozen=True):
    deal: int


class Answered(Base, frozen=True, omit_defaults=True):
    """The current turn was answered with a bid, a double or a play."""

    answer: Answer
    by: By
    fallback: bool = False


class LandlordChosen(Base, frozen=True):
    """The last bid decided it. This announces it, and begins the next turn."""


class Finished(Base, frozen=True):
    next_seed: str


class Voided(Base, frozen=True):
    reason: str
    next_seed: str


class Closed(Base, frozen=True):
    reason: str


class MatchEnded(Base, frozen=True):
    """A match ended early, between hands."""


class Resumed(Base, frozen=True):
    """All clocks start afresh, after a restart, a failover or a storage fault."""


class Touched(Base, frozen=True):
    """Someone spoke at a waiting desk, so it is not idle."""


Event = (
    Seated
    | Left
    | Queued
    | Unqueued
    | WaiterChanged
    | Readied
    | AbsenceChanged
    | Renamed
    | HostPassed
    | KeptOut
    | LetIn
    | Revoked
    | NameChanged
    | NameErased
    | OptionsChanged
    | OptionsImposed
    | Dealt
    | Answered
    | LandlordChosen
    | Finished
    | Voided
    | Closed
    | MatchEnded
    | Resumed
    | Touched
)
WITHOUT_SEQ = (MatchEnded, NameChanged, NameErased, OptionsImposed, Resumed, Revoked, Touched)


class Step(Struct, frozen=True, gc=False):
    before: Desk
    event: Event
    after: Desk
