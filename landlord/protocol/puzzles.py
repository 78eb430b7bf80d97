"""What the routes of the solver and the puzzles send. Hands and moves are rank strings, and "" is the pass."""

from typing_extensions import TypedDict


class PlayToBeat(TypedDict):
    seat: int
    ranks: str


class OpenPosition(TypedDict):
    hands: list[str]  # two or three, the landlord's first
    turn: int
    beat: PlayToBeat | None


class TypedCards(TypedDict):
    ranks: str


class Verdict(TypedDict):
    wins: bool  # whether the side on turn does
    moves: list[str]  # all that win, the most natural first


class Continuation(TypedDict):
    wins: bool  # whether the player's side does
    moves: list[str]  # one for each turn, in the order of play


class Puzzle(TypedDict):
    id: str
    level: int  # from 1
    position: OpenPosition
    next: str | None  # the id after it on the ladder


class DailyPuzzle(TypedDict):
    id: str
    day: str  # as YYYY-MM-DD, in the site's time zone


class Ladder(TypedDict):
    levels: list[list[str]]  # ids, the easiest first
    daily: DailyPuzzle


class SolvedPuzzle(TypedDict):
    id: str
    helped: bool


class Progress(TypedDict):
    solved: list[SolvedPuzzle]
