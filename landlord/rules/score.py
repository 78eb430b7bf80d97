"""What a finished hand is worth."""

from collections.abc import Iterable, Sequence
from math import prod

from landlord.rules.combos import Combo, Kind, is_bomb

OPEN_FROM_DEAL, OPEN_FROM_LEAD = 5, 2  # what an open hand multiplies every score by


def is_spring(moves: Sequence[Sequence[str]]) -> bool:
    """`moves` is every move of a finished hand, passes too, the landlord's first."""
    plays_by_landlord = sum(map(bool, moves[::3]))
    if len(moves) % 3 == 1:  # the landlord went out
        return plays_by_landlord == sum(map(bool, moves))
    return plays_by_landlord == 1


def bomb_factor(played: Iterable[Combo], wild: bool) -> int:
    return prod(4 if wild and combo.kind != Kind.SOFT_BOMB else 2 for combo in played if is_bomb(combo))


def score(
    landlord: int,
    landlord_won: bool,
    unit: int,
    factors: Sequence[int] = (),
    cap: int | None = None,
    super_double: bool = False,
) -> tuple[int, int, int]:
    """Points by seat. `factors` holds the doubles in the order given: each peasant's, then the landlord's."""
    *peasants, landlords = (*factors, 1, 1, 1)[:3]
    scores = [0, 0, 0]
    for step, factor in enumerate(peasants, 1):
        # A plain redouble counts only against a peasant who doubled.
        owed = unit * factor * (landlords if super_double or factor > 1 else 1)
        paid = min(owed, cap or owed) * (1 if landlord_won else -1)
        scores[landlord] += paid
        scores[(landlord + step) % 3] = -paid
    return scores[0], scores[1], scores[2]
