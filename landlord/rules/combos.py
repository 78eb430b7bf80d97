"""What a set of ranks forms, and what beats what."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from landlord.rules.cards import ACE, BLACK_JOKER, RANK_INDEX, RANKS, RED_JOKER, TWO, count_ranks

LONGEST_PLAY = 20


class Kind(StrEnum):
    SOLO = "solo"
    PAIR = "pair"
    TRIO = "trio"
    TRIO_SOLO = "trio_solo"
    TRIO_PAIR = "trio_pair"
    STRAIGHT = "straight"
    PAIR_CHAIN = "pair_chain"
    PLANE = "plane"
    PLANE_SOLOS = "plane_solos"
    PLANE_PAIRS = "plane_pairs"
    FOUR_SOLOS = "four_solos"
    FOUR_PAIRS = "four_pairs"
    SOFT_BOMB = "soft_bomb"
    BOMB = "bomb"
    WILD_BOMB = "wild_bomb"
    ROCKET = "rocket"


class Combo(NamedTuple):
    """`rank` is the lowest rank of the body, and `length` the number of ranks in it."""

    kind: Kind
    rank: str
    length: int


class Play(NamedTuple):
    ranks: str
    combo: Combo


class Shape(NamedTuple):
    width: int  # cards of each rank in the body
    lengths: range
    kicker_width: int = 0
    kickers: int = 0  # for each rank of the body

    def size(self, length: int) -> int:
        return length * (self.width + self.kicker_width * self.kickers)


SINGLE = range(1, 2)
SHAPES = {
    Kind.SOLO: Shape(1, SINGLE),
    Kind.PAIR: Shape(2, SINGLE),
    Kind.TRIO: Shape(3, SINGLE),
    Kind.TRIO_SOLO: Shape(3, SINGLE, 1, 1),
    Kind.TRIO_PAIR: Shape(3, SINGLE, 2, 1),
    Kind.STRAIGHT: Shape(1, range(5, 13)),
    Kind.PAIR_CHAIN: Shape(2, range(3, 11)),
    Kind.PLANE: Shape(3, range(2, 7)),
    Kind.PLANE_SOLOS: Shape(3, range(2, 6), 1, 1),
    Kind.PLANE_PAIRS: Shape(3, range(2, 5), 2, 1),
    Kind.FOUR_SOLOS: Shape(4, SINGLE, 1, 2),
    Kind.FOUR_PAIRS: Shape(4, SINGLE, 2, 2),
    Kind.BOMB: Shape(4, SINGLE),
}
ROCKET = Combo(Kind.ROCKET, "R", 1)
BOMB_TIERS = {Kind.SOFT_BOMB: 1, Kind.BOMB: 2, Kind.WILD_BOMB: 3, Kind.ROCKET: 4}


def is_bomb(combo: Combo) -> bool:
    """Whether it multiplies the score: a bomb of any kind, or the rocket."""
    return combo.kind in BOMB_TIERS


def beats(combo: Combo, over: Combo) -> bool:
    if combo.kind == over.kind:
        return combo.length == over.length and RANK_INDEX[combo.rank] > RANK_INDEX[over.rank]
    return BOMB_TIERS.get(combo.kind, 0) > BOMB_TIERS.get(over.kind, 0)


def each_body() -> Iterator[Play]:
    """Every combination without wild cards, with the ranks of its body and no kickers."""
    for kind, (width, lengths, _, _) in SHAPES.items():
        for length in lengths:
            end = len(RANKS) if kind == Kind.SOLO else BLACK_JOKER if length == 1 else TWO
            for low in range(end - length + 1):
                ranks = "".join(rank * width for rank in RANKS[low : low + length])
                yield Play(ranks, Combo(kind, RANKS[low], length))
    yield Play("BR", ROCKET)


def kicker_limit(rank: int, low: int, length: int, kicker_width: int) -> int:
    """How many cards of `rank` may serve as kickers to the body of `length` ranks from `low`."""
    if low <= rank < low + length:
        return 0
    extends_the_plane = rank <= ACE and rank in (low - 1, low + length)
    return 2 if kicker_width == 2 or extends_the_plane else 3


def classify(ranks: str) -> Combo | None:
    """The combination that these ranks form, or None. Raises ValueError for text that is not ranks."""
    if not isinstance(ranks, str):  # A list cannot be a cache key, so raise the usual error first.
        count_ranks(ranks)
    return _classify(ranks)


@lru_cache(maxsize=4096)
def _classify(ranks: str) -> Combo | None:
    counts, size = count_ranks(ranks), len(ranks)
    if counts[BLACK_JOKER] and counts[RED_JOKER]:
        return ROCKET if size == 2 else None
    for kind, shape in SHAPES.items():
        length, spare = divmod(size, shape.size(1))
        if spare or length not in shape.lengths:
            continue
        for low in range(len(RANKS) if length == 1 else TWO - length + 1):
            if counts[low] == shape.width and _fits(counts, shape, low, length):
                return Combo(kind, RANKS[low], length)
    return None


def _fits(counts: Sequence[int], shape: Shape, low: int, length: int) -> bool:
    """Whether the cards are this body and legal kickers. The caller has checked the number of cards."""
    return all(
        count == shape.width
        if low <= rank < low + length
        else count <= kicker_limit(rank, low, length, shape.kicker_width) and (count != 1 or shape.kicker_width == 1)
        for rank, count in enumerate(counts)
    )
