"""What a finished hand is worth."""

from collections.abc import Sequence


def is_spring(moves: Sequence[Sequence[str]]) -> bool:
    """`moves` is every move of a finished hand, passes too, the landlord's first."""
    plays_by_landlord = sum(map(bool, moves[::3]))
    if len(moves) % 3 == 1:  # the landlord went out
        return plays_by_landlord == sum(map(bool, moves))
    return plays_by_landlord == 1


def score(
    landlord: int,
    landlord_won: bool,
    stake: int,
    bombs: int,
    spring: bool,
    doubles: Sequence[bool] = (),
    cap: int | None = None,
) -> tuple[int, int, int]:
    """Points by seat. `doubles` holds the answers in the order given: each peasant's, then the landlord's."""
    unit = stake << bombs + spring
    *peasants, redoubled = (*doubles, False, False, False)[:3]
    scores = [0, 0, 0]
    for step, doubled in enumerate(peasants, 1):
        owed = unit << doubled + (doubled and redoubled)
        paid = min(owed, cap or owed) * (1 if landlord_won else -1)
        scores[landlord] += paid
        scores[(landlord + step) % 3] = -paid
    return scores[0], scores[1], scores[2]
