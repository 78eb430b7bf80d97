"""The networks' action space. A move is one of 309 bodies, such as 333 in 333 44, and then its kickers one at a time.

The numbering of kinds and actions is part of the weights' format.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from landlord.ai.packed import EIGHTS, JOKERS, ONES, count, pack, size
from landlord.rules import Kind, classify
from landlord.rules.cards import BLACK_JOKER, RANK_INDEX, RANKS, TWO
from landlord.rules.combos import SHAPES, kicker_limit

KINDS = (None, *SHAPES, Kind.ROCKET)  # The networks know no kinds with wild cards.
PASS, SOLO, PAIR, TRIO, TRIO_PAIR, BOMB, ROCKET = 0, 1, 2, 3, 5, 13, 14  # places in KINDS


class Body(NamedTuple):
    """A move without its kickers. The training simulator reads these fields in this order."""

    cards: int
    kind: int
    low: int
    length: int
    kicker_width: int
    kickers: int


def _bodies() -> Iterator[Body]:
    yield Body(0, PASS, 0, 0, 0, 0)
    for kind, (width, lengths, kicker_width, kickers) in SHAPES.items():
        for length in lengths:
            end = len(RANKS) if kind == Kind.SOLO else BLACK_JOKER if length == 1 else TWO
            for low in range(end - length + 1):
                cards = sum(width << 4 * rank for rank in range(low, low + length))
                yield Body(cards, KINDS.index(kind), low, length, kicker_width, kickers * length)
    yield Body(JOKERS, ROCKET, BLACK_JOKER, 1, 0, 0)


BODIES = tuple(_bodies())
KICKER = len(BODIES)  # a kicker's action is KICKER + 15 * (width - 1) + rank
ACTIONS = KICKER + 30
_BODY_OF = {(KINDS[body.kind], body.low, body.length): action for action, body in enumerate(BODIES)}
_NEEDS_AT_MOST = [
    [sum(1 << action for action, body in enumerate(BODIES) if count(body.cards, rank) <= held) for held in range(5)]
    for rank in range(len(RANKS))
]
LENGTHS = tuple(size(body.cards) + body.kicker_width * body.kickers for body in BODIES)  # with kickers
SPENT = (*(body.cards for body in BODIES), *(width << 4 * rank for width in (1, 2) for rank in range(15)))


@lru_cache(maxsize=4096)
def actions_of(move: str) -> tuple[int, ...]:
    """The actions that make a move, kickers low to high. Raises ValueError if it is no combination."""
    if not move:
        return (PASS,)
    combo = classify(move)
    if combo is None:
        raise ValueError(f"{move} is not a combination")
    action = KICKER - 1 if combo.kind == Kind.ROCKET else _BODY_OF[combo.kind, RANK_INDEX[combo.rank], combo.length]
    body = BODIES[action]
    spare, width = pack(move) - body.cards, body.kicker_width or 1
    return action, *(KICKER + 15 * (width - 1) + rank for rank in range(15) for _ in range(count(spare, rank) // width))


@cache
def answers(target: int) -> int:
    """A bit mask of the bodies that beat the body `target`. On a lead, that is all of them."""
    over = BODIES[target]
    return sum(
        1 << action
        for action, body in enumerate(BODIES[1:], 1)
        if over.kind == PASS
        or (body.kind >= BOMB and body.kind > over.kind)
        or (body.kind == over.kind and body.length == over.length and body.low > over.low)
    )


def held_by(hand: int) -> int:
    """A bit mask of the bodies whose cards are in the hand, whether or not it has their kickers."""
    return (
        _allowed(0, hand & 0xFFFF)
        & _allowed(4, hand >> 16 & 0xFFFF)
        & _allowed(8, hand >> 32 & 0xFFFF)
        & _allowed(12, hand >> 48)
    )


@cache
def _allowed(low: int, counts: int) -> int:
    """A bit mask of the bodies that fit `counts`, which holds the four ranks from `low` up."""
    allowed = -1
    for rank in range(low, min(low + 4, len(RANKS))):
        allowed &= _NEEDS_AT_MOST[rank][count(counts, rank - low)]
    return allowed


def each_in(bodies: int) -> Iterator[int]:
    while bodies:
        first = bodies & -bodies
        yield first.bit_length() - 1
        bodies -= first


@lru_cache(maxsize=1 << 12)
def playable(hand: int, target: int) -> tuple[int, ...]:
    """The bodies over `target` that the hand holds, with enough kickers. The pass is not listed."""
    held = each_in(answers(target) & held_by(hand))
    return tuple([action for action in held if not BODIES[action].kickers or has_kickers(BODIES[action], hand)])


def capacity(body: Body, hand: int, picked: int, rank: int) -> int:
    """How many more kickers of this rank the hand can add to a body whose kickers so far are `picked`."""
    if not (held := count(hand, rank)) or (rank >= BLACK_JOKER and picked & JOKERS):
        return 0
    limit = kicker_limit(rank, body.low, body.length, body.kicker_width)
    return min(held, limit - count(picked, rank)) // body.kicker_width


def has_kickers(body: Body, hand: int) -> bool:
    spare = hand & ~((1 << 4 * body.length) - 1 << 4 * body.low)
    if spare & JOKERS == JOKERS:
        spare -= 1 << 4 * BLACK_JOKER  # Only one joker may be a kicker.
    ranks = (spare + (8 - body.kicker_width) * ONES & EIGHTS).bit_count()
    if ranks >= body.kickers or body.kicker_width == 2 or size(spare) < body.kickers:
        return ranks >= body.kickers
    return sum(capacity(body, spare, 0, rank) for rank in range(15)) >= body.kickers
