"""Every play that a hand can make.

A set of ranks is a mask with four bits for each rank: at least one, two, three, four of it. A hand can make a play
when the play's mask has no bit that the hand's lacks, so the search is one AND for each candidate.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from landlord.rules.cards import BLACK_JOKER, RANK_INDEX, RANKS, WILD_RANKS, count_ranks
from landlord.rules.combos import SHAPES, Combo, Kind, Play, beats, each_body, is_bomb, kicker_limit
from landlord.rules.wild import wild_plays

_WEIGHT = {rank: 1 << 4 * index for index, rank in enumerate(RANKS)}.__getitem__
_ONES = sum(map(_WEIGHT, RANKS))
_SECONDS, _THIRDS, _TOP_BITS = 2 * _ONES, 4 * _ONES, 8 * _ONES
_LOW_NIBBLES = 0x0F0F0F0F0F0F0F0F
# Added to the counts, each of these sets a rank's top bit if the hand has at least that many, or too many.
_ONE, _TWO, _THREE, _FOUR = 7 * _ONES, 6 * _ONES, 5 * _ONES, 4 * _ONES
_TOO_MANY = 3 * _ONES + 3 * _WEIGHT("B") + 3 * _WEIGHT("R")

Candidates = tuple[tuple[int, Play], ...]


class Answers(NamedTuple):
    """What beats one combination, or leads. For a kind with kickers, the candidates are bodies."""

    plain: Candidates
    bodies: Candidates
    bombs: Candidates


def legal_plays(hand: str, over: Combo | None, wild: str | None = None) -> list[Play]:
    """Each play out of `hand` that beats `over`, or each lead if that is None. The pass is not listed.

    With a `wild` rank, a set of ranks is listed once for each of its readings.
    Raises ValueError for text that is not ranks, and for an `over` that is no combination.
    """
    if wild is not None:
        if over is not None:
            _check_over(over, wild)
        return wild_plays(hand, over, wild)
    held = _mask(hand)
    lacking = _EVERY_BIT ^ held
    if over is None:
        plain, bodies, bombs = _leads(*_has_shapes(held))
    elif isinstance(over, Combo):
        plain, bodies, bombs = _answers(over)
    else:
        raise ValueError(f"expected a Combo or None, got {type(over).__name__}")
    plays = [play for needed, play in plain if not needed & lacking]
    for needed, body in bodies:
        if not needed & lacking:
            plays += [play for needed, play in _with_kickers(body) if not needed & lacking]
    if held & _TOP_BITS or held >= _BOTH_JOKERS:
        plays += [play for needed, play in bombs if not needed & lacking]
    return plays


def _check_over(over: Combo, wild: str) -> None:
    soft_bombs = [Combo(Kind.SOFT_BOMB, rank, 1) for rank in WILD_RANKS]
    if not isinstance(over, Combo) or (over not in _bodies() and over not in (*soft_bombs, (Kind.WILD_BOMB, wild, 1))):
        raise ValueError(f"{over!r} is not a combination to play over")


def _mask(ranks: str) -> int:
    try:
        counts = sum(map(_WEIGHT, ranks)) if isinstance(ranks, str) else -1
    except KeyError:
        counts = -1
    # Sixteen of a rank would carry into the next, and leave the counts' sum short.
    carried = (counts + (counts >> 4) & _LOW_NIBBLES) % 255 != len(ranks) if counts >= 0 else True
    if carried or (counts | counts + _TOO_MANY) & _TOP_BITS:
        count_ranks(ranks)  # raises, and names the cause
    return (
        (counts + _ONE & _TOP_BITS) >> 3
        | (counts + _TWO & _TOP_BITS) >> 2
        | (counts + _THREE & _TOP_BITS) >> 1
        | counts + _FOUR & _TOP_BITS
    )


_EVERY_BIT, _BOTH_JOKERS = 15 * _ONES, _mask("BR")


@cache
def _bodies() -> dict[Combo, tuple[int, Play]]:
    return {body.combo: (_mask(body.ranks), body) for body in each_body()}


def _has_shapes(held: int) -> tuple[bool, ...]:
    """Whether the hand has a trio, four of a rank, five solos in a row, three pairs in a row, two trios in a row."""
    twice = held & held >> 4
    thrice = twice & held >> 8
    return (
        held & _THIRDS != 0,
        held & _TOP_BITS != 0,
        thrice & thrice >> 8 & _ONES != 0,
        thrice & _SECONDS != 0,
        twice & _THIRDS != 0,
    )


@cache
def _leads(*has_shapes: bool) -> Answers:
    """The leads of only those kinds that the hand can make. Skipping the rest saves most of the time."""
    needing = (
        (Kind.TRIO, Kind.TRIO_SOLO, Kind.TRIO_PAIR),
        (Kind.FOUR_SOLOS, Kind.FOUR_PAIRS, Kind.BOMB),
        (Kind.STRAIGHT,),
        (Kind.PAIR_CHAIN,),
        (Kind.PLANE, Kind.PLANE_SOLOS, Kind.PLANE_PAIRS),
    )
    skipped = {kind for kinds, has in zip(needing, has_shapes, strict=True) if not has for kind in kinds}
    return _grouped(combo for combo in _bodies() if combo.kind not in skipped)


@cache
def _answers(over: Combo) -> Answers:
    if over not in _bodies():
        raise ValueError(f"{over!r} is not a combination to play over")
    return _grouped(combo for combo in _bodies() if beats(combo, over))


def _grouped(combos: Iterable[Combo]) -> Answers:
    groups: tuple[list[tuple[int, Play]], ...] = ([], [], [])
    for combo in combos:
        groups[2 if is_bomb(combo) else bool(SHAPES[combo.kind].kickers)].append(_bodies()[combo])
    return Answers(*map(tuple, groups))


@cache
def _with_kickers(body: Play) -> Candidates:
    """Every play on this body that a deck allows. Made when first needed: all of them take a few megabytes."""
    kind, rank, length = body.combo
    _, _, width, kickers = SHAPES[kind]
    room = {
        name: min(kicker_limit(index, RANK_INDEX[rank], length, width), 4 if index < BLACK_JOKER else 1) // width
        for index, name in enumerate(RANKS)
    }
    plays = [
        "".join(sorted(body.ranks + "".join(picked) * width, key=RANK_INDEX.__getitem__))
        for picked in combinations_with_replacement([name for name in RANKS if room[name]], kickers * length)
        if picked[-2:] != ("B", "R") and all(picked.count(name) <= room[name] for name in picked)
    ]
    return tuple((_mask(ranks), Play(ranks, body.combo)) for ranks in plays)
