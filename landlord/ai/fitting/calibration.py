"""Checks the coach's chances against what happened, or fits their correction on other hands.

Run: python -m landlord.ai.fitting.calibration HANDS [PLAYER [MODE...]] [--fit]. A mode is a desk option such as wild.
"""

import argparse
import random
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landlord.ai.coach.moments import Moment, moments, side_won
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.protocol.wire import Record

BANDS = 5
STRIDE = 30  # Neighbouring moves have nearly the same chance, so each seat is asked only once in so many.


class Band(NamedTuple):
    chances: int
    said: float  # their mean
    won: float  # how often the seat then won
    margin: float  # of the difference, at 95%, allowing for one hand's chances sharing an outcome


def calibration(hands: int, player: str = "champion", *modes: str) -> tuple[list[Band], float]:
    """Bands of chance from low to high, and the Brier score."""
    rows = [(number, moment.chance, won) for number, moment, won in _samples("check", hands, player, *modes)]
    hand, said, happened = np.array(rows).T
    bands = []
    for band in range(BANDS):
        if (inside := np.minimum(said * BANDS // 1, BANDS - 1) == band).any():
            by_hand = np.bincount(hand[inside].astype(int), (happened - said)[inside])
            margin = 1.96 * np.linalg.norm(by_hand) / inside.sum()
            bands.append(Band(int(inside.sum()), said[inside].mean(), happened[inside].mean(), float(margin)))
    return bands, float(np.mean((said - happened) ** 2))


def fit(hands: int, player: str = "champion", *modes: str) -> NDArray[np.float64]:
    """The coach's CORRECTION."""
    samples = _samples("fit", hands, player, *modes)
    rows = np.array([(*at.terms(at.raw_chance), won) for _, at, won in samples if 0 < at.raw_chance < 1])
    return logistic_regression(rows[:, :-1], rows[:, -1])


def logistic_regression(terms: NDArray[np.float64], outcomes: NDArray[np.float64]) -> NDArray[np.float64]:
    """By Newton's method."""
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        weights += np.linalg.solve(terms.T * chances * (1 - chances) @ terms, terms.T @ (outcomes - chances))
    return weights


def played_hand(number: int, player: str, *modes: str, series: str = "check") -> Record:
    seed = sha256(f"{series}|{number}".encode()).hexdigest()
    return ArenaHand([load(player, 5.0)] * 3, seed, ArenaRules("points", modes=modes)).record()


def _samples(series: str, hands: int, player: str, *modes: str) -> Iterator[tuple[int, Moment, bool]]:
    """Every move is as likely to be taken as any other. A fixed number from each hand would favour the short hands."""
    rng = random.Random(series)
    for number in range(hands):
        record = played_hand(number, player, *modes, series=series)
        for seat in range(3):
            for moment in list(moments(record, seat))[rng.randrange(STRIDE) :: STRIDE]:
                yield number, moment, side_won(record, seat)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hands", type=int)
    parser.add_argument("player", nargs="?", default="champion")
    parser.add_argument("modes", nargs="*")
    parser.add_argument("--fit", action="store_true", help="print the correction that fits, on hands of its own")
    arguments = parser.parse_args()
    if arguments.hands < 1:
        parser.error("HANDS must be at least 1")
    if arguments.fit:
        print(fit(arguments.hands, arguments.player, *arguments.modes).round(2).tolist())
        return
    table, brier = calibration(arguments.hands, arguments.player, *arguments.modes)
    for row in table:
        print(f"{row.chances:>6} chances: said {row.said:.3f}, won {row.won:.3f} ± {row.margin:.3f}")
    print(f"Brier score {brier:.3f}")


if __name__ == "__main__":
    main()
