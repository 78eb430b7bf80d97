"""The auction, and the doubling after it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Bidding = Literal["points", "rob"]
LAST_DEAL = 2


class Asking(NamedTuple):
    seat: int
    options: tuple[int, ...]


class Won(NamedTuple):
    landlord: int
    stake: int


def auction(bidding: Bidding, first: int, values: Sequence[int], deal: int) -> Asking | Won | None:
    """Where the auction stands after these bids, the first of them by seat `first`. None means a redeal."""
    best = max(values, default=0)
    if len(values) < 3 and best < 3:
        options = (0, 1) if bidding == "rob" else (0, *range(best + 1, 4))
        return Asking((first + len(values)) % 3, options)
    if not best:
        return Won(first, 1) if deal == LAST_DEAL else None
    caller = (first + values.index(best)) % 3
    if bidding == "points":
        return Won(caller, best)
    robs = sum(values) - 1
    if robs and len(values) == 3:
        return Asking(caller, (0, 1))
    last = max(place for place, value in enumerate(values) if value)
    return Won(caller if last == 3 else (first + last) % 3, 2**robs)


def next_doubler(landlord: int, answers: Sequence[bool], super_double: bool = False) -> int | None:
    """The seat to ask after these answers, or None once doubling is over."""
    if len(answers) < 2 or (len(answers) == 2 and (super_double or any(answers))):
        return (landlord + 1 + len(answers)) % 3
    return None
