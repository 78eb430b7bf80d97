"""A desk's options, spelled once: this type checks what a client sends, and is what is stored and shown."""

from typing import Annotated, Literal, NotRequired

import msgspec
from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from landlord.rules.bidding import Bidding
from landlord.rules.hand import Ruleset

OnBidLeave = Literal["stand_in", "void"]
Rotation = Literal["in_turn", "loser"]


class Goal(TypedDict):
    hands: NotRequired[Annotated[int, Field(ge=1, le=100)]]
    wins: NotRequired[Annotated[int, Field(ge=1, le=100)]]


def _one_goal(goal: Goal | None) -> Goal | None:
    if goal is not None and len(goal) != 1:
        raise ValueError("give either hands or wins")
    return goal


class Options(TypedDict):
    bidding: Annotated[Bidding, Field(default="points")]
    doubling: Annotated[bool, Field(default=False)]
    cap: Annotated[int | None, Field(default=None, ge=1, le=1_000_000)]
    wild: Annotated[bool, Field(default=False)]
    no_shuffle: Annotated[bool, Field(default=False)]
    open_hands: Annotated[bool, Field(default=False)]
    super_double: Annotated[bool, Field(default=False)]
    on_bid_leave: Annotated[OnBidLeave, Field(default="stand_in")]
    match: Annotated[Goal | None, AfterValidator(_one_goal), Field(default=None)]
    hints: Annotated[bool, Field(default=True)]
    counter: Annotated[bool, Field(default=True)]
    clock: Annotated[int | None, Field(default=None, ge=5, le=600)]  # seconds a turn, in place of the settings
    rotation: Annotated[Rotation | None, Field(default=None)]  # who gets up for the next in a private desk's queue


@with_config(ConfigDict(extra="forbid", strict=True))
class _ExactOptions(Options):
    pass


def _with_implied(options: Options) -> Options:
    return {**options, "doubling": options["doubling"] or options["super_double"]}


ChosenOptions = Annotated[_ExactOptions, AfterValidator(_with_implied)]  # as a client or the host gives them
_CHOSEN = TypeAdapter[Options](ChosenOptions)


def with_defaults(**chosen: object) -> Options:
    return _CHOSEN.validate_python(chosen)


def ruleset_of(options: Options) -> Ruleset:
    return msgspec.convert(options, Ruleset)
