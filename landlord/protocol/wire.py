"""What clients are sent. The OpenAPI document and the browser's types are generated from these."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from landlord.protocol.options import Options
from landlord.rules import Kind
from landlord.rules.answers import TurnKind

Level = Literal["easy", "club", "champion"]
Phase = Literal["wait", "bid", "play"]
By = Literal["player", "stand_in", "bot"]
GoneReason = Literal["left", "idle", "removed", "closed"]
TournamentFormat = Literal["solo", "live"]
FACES = 24


class Player(TypedDict):
    id: str
    name: str
    bot: bool
    level: NotRequired[Level]
    program: NotRequired[bool]  # Someone's program. `bot` is only for the server's own, which have no connection.
    face: NotRequired[int]  # below FACES; only a person who has chosen one has it


class Combo(TypedDict):
    kind: Kind
    rank: str
    length: int


class Turn(TypedDict):
    id: int
    seat: int
    kind: TurnKind
    ms_left: int
    ms_total: int
    options: NotRequired[list[int]]
    beat: NotRequired[Combo | None]


class EarlyEnd(TypedDict):
    reason: Literal["left", "away"]
    seat: int | None


class Match(TypedDict):
    played: int
    wins: list[int]
    totals: list[int]
    winners: list[int] | None
    sheet: list[list[int]]
    players: list[Player]
    ended: EarlyEnd | None


class Bid(TypedDict):
    seat: int
    value: int
    by: By


class Double(TypedDict):
    seat: int
    double: bool
    factor: NotRequired[int]  # Records of the first release lack it.
    by: By


class Move(TypedDict):
    seat: int
    cards: list[str]
    combo: Combo | None
    by: By


class Board(TypedDict):
    """Says where a given deal belongs. A desk only passes it on."""

    tournament: str
    format: TournamentFormat
    day: str | None
    number: int  # from 1, through all the rounds
    of: int
    round: int
    rounds: int
    desk: int | None  # the desk's number in a live round


class Fairness(TypedDict):
    commitment: str
    seed: str | None  # A board's is withheld until it closes.
    entropy: list[str]
    deal: int


class Result(TypedDict):
    hand: str
    winner: Literal["landlord", "peasants"] | None  # Both are null for a board that all three passed.
    landlord: int | None
    stake: int
    doubles: list[Double]
    bombs: int
    spring: bool
    scores: list[int]
    remaining: list[list[str]]
    last: list[str]
    fairness: Fairness
    # Records of the first release lack the rest.
    wild: NotRequired[str | None]
    soft_bombs: NotRequired[int]  # how many of the bombs
    open: NotRequired[list[int]]
    super_double: NotRequired[bool]
    board: NotRequired[int]  # its number, if the hand was a board


class Seat(TypedDict):
    player: Player
    ready: bool
    online: bool
    stand_in: bool
    gone: bool
    count: int
    total: int
    cards: list[str] | None  # of an open hand


class Waiter(TypedDict):
    """Someone in the queue for a seat."""

    player: Player
    online: bool
    total: int


class Hand(TypedDict):
    id: str
    cards: list[str]
    bids: list[Bid]
    doubles: list[Double]
    landlord: int | None
    kitty: list[str] | None
    stake: int | None
    wild: str | None
    open: list[int]  # by seat, the factor of an open hand; 1 for a closed one
    moves: list[Move]


class Waits(TypedDict):
    """Milliseconds until each seat is lost for not readying, until bots come, and until a match's next deal."""

    idle: list[int | None]
    bots: int | None
    deal: int | None


class Access(TypedDict):
    """Shown only to those seated."""

    invite: str | None
    code: str | None
    kept_out: list[Player]


class Boards(TypedDict):
    board: Board | None  # the running one; in wait the next, or else the last
    boards_left: int  # the running one included


class State(Access, Boards):
    desk: str
    seq: int
    phase: Phase
    private: bool
    quick: bool
    host: int | None
    acting_host: int | None
    options: Options
    match: Match | None
    you: int | None
    seats: list[Seat | None]
    commitment: str
    hand: Hand | None
    turn: Turn | None
    result: Result | None
    played_by: list[Player] | None
    watchers: int
    queue: list[Waiter]
    club: str | None
    waits: Waits


class EventBase(TypedDict):
    desk: str
    seq: int


class SeatingEventBase(EventBase):
    waits: Waits
    acting_host: int | None


class SeatedEvent(SeatingEventBase):
    type: Literal["seated"]
    seat: int
    player: Player
    ready: bool
    total: int
    host: int | None
    queue: list[Waiter]


class LeftEvent(SeatingEventBase):
    type: Literal["left"]
    seat: int
    host: int | None
    queue: list[Waiter]


class QueueEvent(EventBase):
    type: Literal["queue"]
    queue: list[Waiter]


class ReadyEvent(SeatingEventBase):
    type: Literal["ready"]
    seat: int
    ready: bool


class PresenceEvent(SeatingEventBase):
    type: Literal["presence"]
    seat: int
    online: bool
    stand_in: bool
    gone: bool
    turn: Turn | None


class RenamedEvent(EventBase):
    type: Literal["renamed"]
    seat: int
    player: Player


class AccessEvent(EventBase, Access):
    type: Literal["access"]


class OptionsEvent(EventBase):
    type: Literal["options"]
    options: Options


class DealtEvent(EventBase, Boards):
    type: Literal["dealt"]
    hand: str
    deal: int
    cards: list[str]
    open: list[int]
    open_cards: list[list[str] | None]
    turn: Turn | None
    match: Match | None


class BidEvent(EventBase, Bid):
    type: Literal["bid"]
    turn: Turn | None


class LandlordEvent(EventBase):
    type: Literal["landlord"]
    seat: int
    kitty: list[str]
    stake: int
    wild: str | None
    turn: Turn | None


class DoubledEvent(EventBase, Double):
    type: Literal["doubled"]
    turn: Turn | None


class ShownEvent(EventBase):
    type: Literal["shown"]
    seat: int
    cards: list[str]
    open: list[int]


class PlayedEvent(EventBase, Move):
    type: Literal["played"]
    count: int
    turn: Turn | None


class FinishedEvent(SeatingEventBase, Boards):
    type: Literal["finished"]
    result: Result
    played_by: list[Player]
    match: Match | None
    commitment: str


class VoidedEvent(SeatingEventBase, Boards):
    type: Literal["voided"]
    reason: str
    match: Match | None
    commitment: str


class ClosedEvent(EventBase):
    type: Literal["closed"]
    reason: str


DeskEvent = (
    SeatedEvent
    | LeftEvent
    | QueueEvent
    | ReadyEvent
    | PresenceEvent
    | RenamedEvent
    | AccessEvent
    | OptionsEvent
    | DealtEvent
    | BidEvent
    | LandlordEvent
    | DoubledEvent
    | ShownEvent
    | PlayedEvent
    | FinishedEvent
    | VoidedEvent
    | ClosedEvent
)


class ListedSeat(TypedDict):
    player: Player
    ready: bool
    online: bool


class Listing(TypedDict):
    """A desk as lists show it."""

    desk: str
    phase: Phase
    private: bool
    quick: bool
    seats: list[ListedSeat | None]
    options: Options


class TimedBid(Bid):
    ms: int


class TimedDouble(Double):
    ms: int


class TimedMove(Move):
    ms: int


class Record(TypedDict):
    format: int
    id: str
    desk: str
    quick: bool
    options: Options
    started_at: str
    ended_at: str
    players: list[Player]
    hands: list[list[str]]
    kitty: list[str]
    bids: list[TimedBid]
    doubles: list[TimedDouble]
    moves: list[TimedMove]
    result: Result
    board: NotRequired[Board]
