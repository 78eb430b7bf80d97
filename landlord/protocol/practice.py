"""What the routes of Play from here send."""

from typing import NotRequired

from typing_extensions import TypedDict

from landlord.protocol.wire import Combo, DeskEvent, State


class PracticeAnswer(TypedDict):
    """A bid's `value`, a double's `factor`, the landlord's `show`, or a play's `cards` and `combo`."""

    value: NotRequired[int]
    factor: NotRequired[int]
    show: NotRequired[bool]
    cards: NotRequired[list[str]]
    combo: NotRequired[Combo | None]


class PracticeResult(TypedDict):
    landlord: int | None  # None if nobody bid
    scores: list[int]
    remaining: list[list[str]]


class PracticeRound(TypedDict):
    state: State  # the seat's view after the request's `line`
    events: list[DeskEvent]  # what follows, until the seat is on turn or the hand is over
    answers: list[PracticeAnswer]  # those that made the events, for the next request to add to its `line`
    result: PracticeResult | None
    pause_ms: int  # how long the bots of this server wait before a move


class PracticeHints(TypedDict):
    plays: list[list[str]]
    combos: list[Combo | None]
