"""How much a rated hand counts for each player, so that losing on purpose cannot lift a friend to the top.

A weight scales gains and losses alike, so it slows a rating without tilting it. See `benchmarks/farming.py`.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from landlord.protocol.accounts import Discount
from landlord.ratings.rating import Skill

FULL_MEETINGS = 5  # Two people's first hands together count in full.
FADE = 0.8  # Each later one counts this much of the one before.
HALF_LIFE = 180 * 86_400_000  # ms, of the count of meetings
HIGH_MEAN = 1600.0
LEAST_WEIGHT = 0.25  # Below HIGH_MEAN, so that the ratings of a few regulars still move.
NEW_SIGMA, SETTLED_SIGMA = 95.0, 70.0  # A deviation falls to these in about 20 and 80 hands.

Pair = tuple[str, str]  # two players' ids, the lesser first


class Meetings(NamedTuple):
    """Two people's rated hands together, as a count that fades with time."""

    hands: float = 0.0
    last_at: int = 0

    def faded(self, now: int) -> float:
        return float(self.hands * 0.5 ** (max(0, now - self.last_at) / HALF_LIFE))

    def one_more(self, now: int) -> "Meetings":
        return Meetings(self.faded(now) + 1, now)


class Weight(NamedTuple):
    share: float = 1.0
    cause: Discount | None = None


def pairs(people: Sequence[str]) -> list[Pair]:
    return list(combinations(sorted(people), 2))


def weigh(people: Mapping[str, Skill], met: Mapping[Pair, Meetings], now: int) -> dict[str, Weight]:
    """For each person in a hand, the least of their weights with the others. Bots are left out: they never collude."""
    weights = dict.fromkeys(people, Weight())
    for pair in pairs(list(people)):
        meetings = met.get(pair, Meetings()).faded(now)
        for own, other in (pair, pair[::-1]):
            weight = _with(people[own], people[other], meetings)
            if weight.share < weights[own].share:
                weights[own] = weight
    return weights


def _with(own: Skill, other: Skill, meetings: float) -> Weight:
    repeat = FADE ** max(0.0, meetings + 1 - FULL_MEETINGS)
    if own.mu < HIGH_MEAN:
        return Weight(max(repeat, LEAST_WEIGHT), "repeat")
    # A new guest costs nothing and has met nobody, so near the top only those with a record of their own count.
    settled = min(1.0, max(0.0, NEW_SIGMA - other.sigma) / (NEW_SIGMA - SETTLED_SIGMA)) ** 2
    return Weight(repeat * settled, "repeat" if repeat < settled else "newcomer")
