"""Who sits with whom in a live round."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise, product
from random import Random

from landlord.store.tournaments.sheets import Result

Meetings = Counter[frozenset[str]]


def meetings(results: Iterable[Result]) -> Meetings:
    """How many boards each two people have played at one desk."""
    by_hand: dict[str, list[str]] = defaultdict(list)
    for result in results:
        if result.player_id:
            by_hand[result.hand_id].append(result.player_id)
    return Counter(frozenset(pair) for people in by_hand.values() for pair in combinations(people, 2))


def desks_for(ranked: Sequence[str], met: Meetings, rng: Random) -> list[list[str | None]]:
    """Cuts the players into threes, and swaps between neighbouring desks while that lessens repeats. None is a bot."""
    desks = [list(ranked[start : start + 3]) for start in range(0, len(ranked), 3)]
    while sum(_swap(upper, lower, met) for upper, lower in pairwise(desks)):
        pass
    return [rng.sample([*desk, None, None][:3], 3) for desk in desks]


def _swap(upper: list[str], lower: list[str], met: Meetings) -> bool:
    """The two who are nearest in the standings are tried first."""
    if not (before := _repeats(upper, met) + _repeats(lower, met)):
        return False
    for high, low in sorted(product(range(3), range(len(lower))), key=lambda pair: pair[1] - pair[0]):
        upper[high], lower[low] = lower[low], upper[high]
        if _repeats(upper, met) + _repeats(lower, met) < before:
            return True
        upper[high], lower[low] = lower[low], upper[high]
    return False


def _repeats(desk: list[str], met: Meetings) -> int:
    return sum(met[frozenset(pair)] for pair in combinations(desk, 2))
