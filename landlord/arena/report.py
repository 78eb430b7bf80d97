"""WP and ADP with confidence intervals."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import TypedDict

from landlord.arena.contest import Batch, Contest, Game
from landlord.arena.contestant import MoveStats

STUDENT_95 = (1.959964, 2.372272, 2.822499, 2.55585, 1.589534)  # the t quantile, in powers of 1 / degrees of freedom


class Estimate(TypedDict):
    mean: float | None  # None with no games
    margin: float | None  # half the 95% interval; None until two decks differ


class Results(TypedDict):
    games: int
    wp: Estimate
    adp: Estimate


class PlayerReport(TypedDict):
    name: str
    moves: int
    mean_ms: float
    worst_ms: float
    forfeits: int
    first_forfeit: str | None


class Conditions(TypedDict):
    decks: int
    seed: int
    bidding: str | None
    doubling: bool
    modes: list[str]
    cap: int | None
    players: list[PlayerReport]


class Report(Conditions):
    overall: Results
    landlord: Results
    peasants: Results


class SeatsReport(Conditions):
    seats: list[Results]


def report(contest: Contest, batches: Iterable[Batch]) -> Report:
    """From the first player's side."""
    decks, stats = gathered(contest, batches)
    return {
        **conditions(contest, len(decks), zip(contest.names, stats, strict=True)),
        "overall": results([[game.points(0) for game in deck] for deck in decks]),
        "landlord": results([[game.points(0) for game in deck if game.landlord == 0] for deck in decks]),
        "peasants": results([[game.points(0) for game in deck if game.landlord != 0] for deck in decks]),
    }


def seats_report(contest: Contest, batches: Iterable[Batch]) -> SeatsReport:
    decks, stats = gathered(contest, batches)
    return {
        **conditions(contest, len(decks), zip(contest.names, stats, strict=True)),
        "seats": [results([[game.points(seat) for game in deck] for deck in decks]) for seat in range(3)],
    }


def gathered(contest: Contest, batches: Iterable[Batch]) -> tuple[list[list[Game]], list[MoveStats]]:
    decks: list[list[Game]] = []
    stats = [MoveStats() for _ in contest.names]
    for batch in batches:
        decks += batch.decks
        for total, part in zip(stats, batch.stats, strict=True):
            total.add(part)
    return decks, stats


def conditions(contest: Contest, decks: int, players: Iterable[tuple[str, MoveStats]]) -> Conditions:
    return {
        "decks": decks,
        "seed": contest.seed,
        "bidding": contest.rules.bidding,
        "doubling": contest.rules.doubling,
        "modes": list(contest.rules.modes),
        "cap": contest.rules.cap,
        "players": [_player(name, stats) for name, stats in players],
    }


def estimate(decks: Sequence[Sequence[float]]) -> Estimate:
    """The mean of all games. Games of one deck are far from independent, so the error is taken over decks."""
    decks = [deck for deck in decks if deck]
    if not decks:
        return {"mean": None, "margin": None}
    games = sum(map(len, decks))
    mean = sum(map(sum, decks)) / games
    if len({sum(deck) / len(deck) for deck in decks}) == 1:
        return {"mean": mean, "margin": None}
    spread = sum((sum(deck) - mean * len(deck)) ** 2 for deck in decks) * len(decks) / (len(decks) - 1)
    quantile = sum(term / (len(decks) - 1) ** power for power, term in enumerate(STUDENT_95))
    return {"mean": mean, "margin": quantile * sqrt(spread) / games}


def results(decks: list[list[int]]) -> Results:
    wins = [[points > 0 for points in deck] for deck in decks]
    return {"games": sum(map(len, decks)), "wp": estimate(wins), "adp": estimate(decks)}


def _player(name: str, stats: MoveStats) -> PlayerReport:
    return {
        "name": name,
        "moves": stats.moves,
        "mean_ms": round(1000 * stats.seconds / max(stats.moves, 1), 3),
        "worst_ms": round(1000 * stats.slowest, 3),
        "forfeits": stats.forfeits,
        "first_forfeit": stats.first_forfeit,
    }
