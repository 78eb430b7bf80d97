"""A set of ranks as an integer, and as the 54 values of an observation.

Each rank has four bits: at least one, two, three, four of it. So AND gives the cards that two sets share.
"""

from functools import lru_cache
from itertools import product

from landlord.rules.cards import RANK_INDEX

_FILLS = (0b0000, 0b0001, 0b0011, 0b0111, 0b1111)
_FOUR_RANKS = {
    sum(fill << 4 * place for place, fill in enumerate(fills)): bytes(f >> bit & 1 for f in fills for bit in range(4))
    for fills in product(_FILLS, repeat=4)
}
# The last part holds the twos, and one value for each joker.
_TOP_RANKS = {bits: values[:5] + values[8:9] for bits, values in _FOUR_RANKS.items()}
NO_CARDS = bytes(54)


@lru_cache(maxsize=1 << 14)
def bits_of(ranks: str) -> int:
    bits = 0
    for rank in set(ranks):
        bits |= _FILLS[ranks.count(rank)] << 4 * RANK_INDEX[rank]
    return bits


def plus(bits: int, ranks: str) -> int:
    for rank in ranks:
        shift = 4 * RANK_INDEX[rank]
        bits += (bits >> shift & 15) + 1 << shift
    return bits


def minus(bits: int, ranks: str) -> int:
    for rank in ranks:
        shift = 4 * RANK_INDEX[rank]
        bits -= (bits >> shift & 15) + 1 >> 1 << shift
    return bits


def values_of(bits: int) -> bytes:
    four = _FOUR_RANKS
    return four[bits & 0xFFFF] + four[bits >> 16 & 0xFFFF] + four[bits >> 32 & 0xFFFF] + _TOP_RANKS[bits >> 48]
