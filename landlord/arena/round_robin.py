"""A contest between every two players, all on the same decks."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from landlord.arena.contest import Batch, Contest
from landlord.arena.contestant import MoveStats
from landlord.arena.report import Conditions, Estimate, Results, conditions, gathered, results

MAX_PLAYERS = 16


class Standing(Results):
    name: str
    rating: Estimate


class Pair(Results):
    first: str
    second: str


class Standings(Conditions):
    standings: list[Standing]  # best first
    pairs: list[Pair]


def contests(like: Contest, names: Sequence[str]) -> list[Contest]:
    return [like._replace(first=first, second=second) for first, second in combinations(names, 2)]


def standings(names: Sequence[str], played: Iterable[tuple[Contest, Iterable[Batch]]]) -> Standings:
    """`played` is in the order of `contests`."""
    from landlord.arena.ratings import ratings  # NumPy must not load before the command has limited its threads.

    stats: dict[str, MoveStats] = {}
    pairs: list[Pair] = []
    by_pair = []
    for contest, batches in played:
        decks, spent = gathered(contest, batches)
        by_pair.append([[game.points(0) for game in deck] for deck in decks])
        pairs.append({"first": contest.first, "second": contest.second, **results(by_pair[-1])})
        for name, part in zip(contest.names, spent, strict=True):
            stats.setdefault(name, MoveStats()).add(part)
    rows: list[Standing] = []
    for name, rating in zip(names, ratings(by_pair, len(names)), strict=True):
        own: list[list[int]] = [[] for _ in decks]
        for pair, points in zip(pairs, by_pair, strict=True):
            if sign := (name == pair["first"]) - (name == pair["second"]):
                for games, more in zip(own, points, strict=True):
                    games += [sign * each for each in more]
        rows.append({"name": name, "rating": rating, **results(own)})
    rows.sort(key=lambda row: -(row["rating"]["mean"] or 0))
    return {**conditions(contest, len(decks), stats.items()), "standings": rows, "pairs": pairs}
