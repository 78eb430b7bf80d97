"""What clients are told of tournaments. Boards are numbered from 1, through all the rounds."""

from typing import Literal

from typing_extensions import TypedDict

from landlord.protocol.options import Options
from landlord.protocol.wire import Player, TournamentFormat

MAX_NAME = 40
MAX_BOARDS = 24  # in one round
MAX_ROUNDS = 12
MAX_TOTAL_BOARDS = 60
MAX_ENTRANTS = 300
MAX_DAY_ENTRANTS = 10_000
MAX_DAY_GUESTS = 5_000  # among those, so that guests cannot keep accounts out
MAX_HOURS = 720
MAX_DIRECTED = 10  # tournaments of one director that have not ended
KEPT_DAYS = 180  # after its end
DAYS_KEPT_DAYS = 730  # for the day's deals, if anyone played them
SOLO_SEAT = 0

TournamentStatus = Literal["open", "running", "ended"]
Admission = Literal["anyone", "accounts", "approved"]
EntryState = Literal["pending", "in", "withdrawn", "removed"]
# A running live tournament is between rounds, seating a round, playing a board, or in the break after a board.
Stage = Literal["between", "seating", "playing", "break"]


class BoardResult(TypedDict):
    hand: str
    seat: int
    score: int
    percent: float
    landlord: int | None  # None if all three passed


class Reference(TypedDict):
    """The board as three champions played it."""

    hand: str
    landlord: int | None
    scores: list[int]
    percents: list[float | None]  # None for a seat that nobody else has a result in


class ScoreCount(TypedDict):
    score: int
    count: int


class TournamentBoard(TypedDict):
    commitment: str
    closed: bool
    seed: str | None
    visible: bool  # It is closed, or the viewer has finished it.
    reference: Reference | None  # None unless it is visible, and somebody has played it
    field: list[list[ScoreCount]] | None  # by seat, best first, with the reference; None unless it is visible


class Standing(TypedDict):
    """The place and the percent count only the boards that are visible to the viewer."""

    player: Player
    place: int
    percent: float
    boards: list[BoardResult | None]
    played: int  # hidden boards too
    state: EntryState
    desk: int | None  # their desk's number in the current live round
    playing: bool  # Their desk has not finished the current live board.


class OwnEntry(TypedDict):
    state: EntryState
    next: int | None  # the solo board to play next
    desk: str | None  # the desk that holds a seat for them now
    listed: bool  # The day's standings leave guests out, and theirs has the place that they would take.
    standing: Standing | None


class TournamentBase(TypedDict):
    id: str
    name: str  # empty for the day's deals
    format: TournamentFormat
    status: TournamentStatus
    day: str | None  # YYYY-MM-DD, for the day's deals
    club: str | None  # the id of the club whose members alone may see it
    created_at: str
    boards: int  # in each round
    rounds: int
    entrants: int  # how many the standings list


class TournamentSummary(TournamentBase):
    """One player's view of it in a list. The place and the percent are null until it has ended."""

    directing: bool
    state: EntryState | None
    played: int
    place: int | None
    percent: float | None


class AdminTournament(TournamentBase):
    director: Player | None
    message: str | None


class Tournament(TournamentBase):
    director: Player | None
    directing: bool
    options: Options
    admit: Admission
    invite: str | None
    code: str | None
    message: str | None  # the director's last
    ms_left: int | None  # until it ends by itself
    round: int  # of a live one; 0 before the first
    board: int  # the last that a live one dealt; 0 before the first
    stage: Stage | None
    stage_ms_left: int | None  # None while a board is played, or the next round is held
    paused: bool
    desks_playing: int  # that have not finished the current live board
    still_playing: list[Player]  # the first few entrants at those desks
    deals: list[TournamentBoard]
    standings: list[Standing]
    pending: list[Player]  # Only the director is shown these two lists.
    removed: list[Player]
    you: OwnEntry | None


class Days(TypedDict):
    streak: int  # days in a row with a board played, up to today or yesterday
    days: list[TournamentSummary]
    next: str | None


class TournamentMessage(TypedDict):
    tournament: str
    name: str
    text: str
