"""A desk as an immutable value. Times are milliseconds since the epoch.

Snapshots store these classes by field name, so a field may be added, with a default, but never renamed.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from landlord.desk.absence import IN_GRACE, ONLINE, Absence
from landlord.desk.policy import POLICIES, Policy, PolicyName
from landlord.protocol import wire
from landlord.protocol.options import Options
from landlord.protocol.wire import By, Level, Phase
from landlord.rules.answers import Answer, TurnKind
from landlord.rules.hand import Hand

ERASED_NAME = "(deleted)"


class Player(Struct, frozen=True, gc=False):
    id: str
    name: str
    level: Level | None = None  # Only the server's own bots have one.
    program: bool = False  # Someone's program. It has a connection, a clock and a grace, as a person does.
    face: int | None = None  # Until a person chooses one, the client derives it from their id.


class Accepted(Struct, frozen=True, gc=False):
    """A player's own last move, kept to recognise it when it is sent again."""

    turn: int
    answer: Answer


class Seat(Struct, frozen=True):
    player: Player
    order: int  # the seq at which its player came to the desk
    since: int  # when it last became ready or unready
    ready: bool = False
    entropy: str = ""
    absence: Absence = Absence.PRESENT
    away_since: int = 0
    grace_used: int = 0  # ms of grace used before `away_since`
    missed: bool = False  # whether the clock ran out on its last turn
    accepted: Accepted | None = None
    long_absent: bool = False  # offline for a whole grace, so the host's powers go to someone else
    open: bool = False  # ready to play the next hand open
    taken: int = 0  # the seq at which it was taken, which is later than `order` after a wait in the queue

    @property
    def bot(self) -> bool:
        return self.player.level is not None


class Waiter(Struct, frozen=True):
    """Someone in the queue for a seat."""

    player: Player
    order: int  # as a seat's, so that the host is the host again on sitting back down
    since: int  # when they last came online or went offline
    online: bool = True


class Turn(Struct, frozen=True, gc=False):
    id: int
    seat: int
    kind: TurnKind
    since: int  # when it began, or its seat's absence last changed
    spent: int = 0  # ms of its clock used before `since`
    paused: int = 0  # ms of the stand-in's pause used before `since`


class Stamp(Struct, frozen=True, array_like=True, gc=False):
    """Who made an answer, and how long after the hand began."""

    by: By
    ms: int


class Board(Struct, frozen=True):
    """A deal that is fixed in advance."""

    seed: str
    label: wire.Board


class DeskHand(Struct, frozen=True):
    """A hand, with what the desk knows of it and the rules do not."""

    id: str
    seed: str
    entropy: tuple[str, ...]
    started_at: int
    state: Hand
    stamps: tuple[Stamp, ...] = ()  # one for each bid, then each double, then each move
    weakened: bool = False  # The easy level moved in another's place, so the hand is not rated.
    board: wire.Board | None = None


class EarlyEnd(Struct, frozen=True):
    reason: Literal["left", "away"]
    seat: int | None = None  # of the player who left


class Match(Struct, frozen=True):
    sheet: tuple[tuple[int, ...], ...] = ()  # each hand's scores
    over: bool = False
    players: tuple[Player, ...] = ()  # by seat
    ended: EarlyEnd | None = None

    @property
    def wins(self) -> list[int]:
        return [sum(scores[seat] > 0 for scores in self.sheet) for seat in range(3)]


class Removal(Struct, frozen=True):
    """Someone whom the host has kept out, and the invite that works again for them if the host lets them in."""

    player: Player
    invite: str | None


class Desk(Struct, frozen=True):
    id: str
    seed: str  # fresh randomness for the running hand; in wait, for the next
    last_turn: int
    waiting_since: int
    active_at: int  # when someone last did anything in wait
    options: Options
    policy_name: PolicyName = "hosted"
    invite: str | None = None
    code: str | None = None
    seq: int = 0
    phase: Phase = "wait"
    seats: tuple[Seat | None, ...] = (None, None, None)
    hand: DeskHand | None = None
    turn: Turn | None = None
    finished: DeskHand | None = None
    match: Match | None = None
    totals: dict[str, int] = {}
    kept_out: tuple[str, ...] = ()
    closed: bool = False
    played_by: tuple[Player, ...] | None = None  # the players of `finished`, by seat
    removals: tuple[Removal, ...] = ()
    boards: tuple[Board, ...] = ()  # given deals that are still to be played, the running hand's first
    queue: tuple[Waiter, ...] = ()
    club: str | None = None
    imposed: Options | None = None  # a club's new rules, which wait for the hand or the match to end

    @property
    def policy(self) -> Policy:
        return POLICIES[self.policy_name]

    @property
    def deal_seed(self) -> str:
        return self.boards[0].seed if self.boards else self.seed

    @property
    def private(self) -> bool:
        return self.invite is not None or self.policy.reserved_seats

    @property
    def among_friends(self) -> bool:
        """Whether watchers may chat, and queue for a seat."""
        return self.private and self.policy.hosted

    @property
    def in_match(self) -> bool:
        return self.match is not None and not self.match.over

    @property
    def host(self) -> int | None:
        longest = min(((seat.order, index) for index, seat in self.people()), default=None)
        return None if longest is None or not self.policy.hosted else longest[1]

    @property
    def acting_host(self) -> int | None:
        """The seat that has the host's powers: the host's own, unless they have been offline for long."""
        first = min(((seat.long_absent, seat.order, index) for index, seat in self.people()), default=None)
        return None if first is None or not self.policy.hosted else first[2]

    @property
    def players(self) -> tuple[Player, ...]:
        """By seat, at a full desk."""
        return tuple(self.seat(index).player for index in range(3))

    def seat(self, index: int) -> Seat:
        seat = self.seats[index]
        if seat is None:
            raise LookupError(f"seat {index} is empty")
        return seat

    def clock_runs(self, index: int) -> bool:
        """Whether a turn of this seat uses up its clock."""
        absence = self.seat(index).absence
        return absence in ONLINE or (absence in IN_GRACE and not self.policy.waits_for_absent)

    def running(self) -> DeskHand:
        if self.hand is None:
            raise LookupError("no hand is running")
        return self.hand

    def people(self) -> Iterator[tuple[int, Seat]]:
        """The seats of people, those who left in mid-hand included."""
        return ((index, seat) for index, seat in enumerate(self.seats) if seat and seat.player.level is None)

    def occupants(self) -> dict[str, int]:
        """Each person's seat by their id, leaving out those who left in mid-hand."""
        return {seat.player.id: index for index, seat in self.people() if seat.absence is not Absence.GONE}

    def places(self) -> dict[str, int | None]:
        """The occupants, and with no seat those in the queue. A player has one place, at one desk."""
        return {**self.occupants(), **{waiter.player.id: None for waiter in self.queue}}

    def waiter(self, player_id: str) -> Waiter | None:
        return next((waiter for waiter in self.queue if waiter.player.id == player_id), None)
