"""A set of ranks as one integer with a four-bit count for each rank, so that sets add and subtract."""

from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from landlord.rules.cards import RANK_INDEX, RANKS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Sets = TypeVar("Sets", int, "NDArray[np.int64]")

ONES = 0x111111111111111
EIGHTS = 8 * ONES  # The top bit of each count. It catches carries and borrows, so all ranks are compared at once.
DECK = 0x114444444444444
JOKERS = 0x110000000000000


def pack(ranks: str) -> int:
    return sum([1 << 4 * RANK_INDEX[rank] for rank in ranks])


def unpack(cards: int) -> str:
    return "".join([name * (cards >> 4 * rank & 15) for rank, name in enumerate(RANKS)])


def count(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15


def size(cards: int) -> int:
    return (cards + (cards >> 4) & 0x0F0F0F0F0F0F0F0F) % 255


def has_bomb(hand: int) -> bool:
    return bool(hand & 4 * ONES) or hand & JOKERS == JOKERS


def bombs_in(hand: int) -> int:
    return (hand & 4 * ONES).bit_count() + (hand & JOKERS == JOKERS)


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1 >> 2


def holds(hand: int, cards: int) -> bool:
    return (hand | EIGHTS) - cards & EIGHTS == EIGHTS


def without(cards: int, gone: int) -> int:
    """`cards` less `gone`, with no rank below zero."""
    spare = (cards | EIGHTS) - gone
    return spare & 7 * ((spare & EIGHTS) >> 3)


def thermometer_each(cards: Sets) -> Sets:
    """The thermometer code of each rank's count: four bits that say at least one, two, three and four."""
    return (
        (cards + 7 * ONES & EIGHTS) >> 3
        | (cards + 6 * ONES & EIGHTS) >> 2
        | (cards + 5 * ONES & EIGHTS) >> 1
        | cards + 4 * ONES & EIGHTS
    )


@lru_cache(maxsize=1 << 14)
def thermometer(cards: int) -> int:
    return thermometer_each(cards)
