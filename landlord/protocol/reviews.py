"""The coach's review of one seat. A `move` is a place in the record's moves, and a chance is its side's."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from landlord.protocol.wire import Combo

# "untested" is for a seat that lost nothing, but showed too little to be praised.
Grade = Literal["good", "fair", "poor", "untested"]


class Mistake(TypedDict):
    move: int
    played: list[str]
    better: list[str]
    combo: NotRequired[Combo]  # with wild cards, the reading of the better play
    cost: float  # the chance of winning that it gave up


class LineMove(TypedDict):
    cards: list[str]
    combo: NotRequired[Combo]  # with wild cards


class Alternative(LineMove):
    chance: float
    played: bool
    advised: bool  # It is the champion's move.
    line: list[LineMove]  # the next moves of three champions, with the cards that were really held


class PlayReview(TypedDict):
    move: int
    cost: float  # the advised move's chance, less that of the move played; it may be below zero
    alternatives: list[Alternative]  # the likeliest to win first


class CallOption(TypedDict):
    value: int  # a bid, or the factor of a double
    points: float  # the seat's expected score; for a double, what it adds


class CallReview(TypedDict):
    kind: Literal["bid", "double"]
    step: int  # its place in the record's bids followed by its doubles
    said: int
    advised: int
    cost: float  # in points
    mistake: bool
    options: list[CallOption]  # the best first


class SmallLosses(TypedDict):
    moves: list[int]  # the costliest first
    cost: float


class LosingMove(TypedDict):
    move: int  # the seat's or its partner's
    better: list[str]


class Hindsight(TypedDict):
    """What the solver proves of a lost hand, with all cards open."""

    lost_from: int  # From this move on, the side could not have won against the best defence.
    lost_by: LosingMove | None  # the move before that, if the side could still have won there


class Review(TypedDict):
    seat: int
    chances: list[float]  # one before each move, and one at the end
    mistakes: list[Mistake]  # the costliest first
    small_losses: SmallLosses | None  # what the other moves cost together
    grade: Grade
    calls: list[CallReview]
    plays: list[PlayReview]  # the seat's moves that were not forced
    hindsight: Hindsight | None
