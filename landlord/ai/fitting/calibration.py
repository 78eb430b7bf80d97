"""Checks the coach's chances against what happened.

Run: python -m landlord.ai.fitting.calibration HANDS [PLAYER [MODE...]], where a mode is a desk option such as wild.
"""

import sys
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from landlord.ai import coach
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.arena.players import load
from landlord.protocol.wire import Record

BANDS = 5
STRIDE = 7  # Neighbouring moves have nearly the same chance, so only every seventh is used.


class Band(NamedTuple):
    chances: int
    said: float  # their mean
    won: float  # how often the seat then won
    margin: float  # of the difference, at 95%, allowing for one hand's chances sharing an outcome


def calibration(hands: int, player: str = "champion", *modes: str) -> tuple[list[Band], float]:
    """Bands of chance from low to high, and the Brier score, over whole hands with one seat of each reviewed."""
    rows = []
    for number in range(hands):
        record, seat = played_hand(number, player, *modes), number % 3
        moments = list(coach.moments(record, seat))[number % STRIDE :: STRIDE]
        rows += [(number, moment.chance, coach.side_won(record, seat)) for moment in moments]
    hand, said, happened = np.array(rows).T
    bands = []
    for band in range(BANDS):
        if (inside := np.minimum(said * BANDS // 1, BANDS - 1) == band).any():
            by_hand = np.bincount(hand[inside].astype(int), (happened - said)[inside])
            margin = 1.96 * np.linalg.norm(by_hand) / inside.sum()
            bands.append(Band(int(inside.sum()), said[inside].mean(), happened[inside].mean(), float(margin)))
    return bands, float(np.mean((said - happened) ** 2))


def played_hand(number: int, player: str, *modes: str) -> Record:
    seed = sha256(f"check|{number}".encode()).hexdigest()
    return ArenaHand([load(player, 5.0)] * 3, seed, ArenaRules("points", modes=modes)).record()


if __name__ == "__main__":
    table, brier = calibration(int(sys.argv[1]), *sys.argv[2:])
    for row in table:
        print(f"{row.chances:>6} chances: said {row.said:.3f}, won {row.won:.3f} ± {row.margin:.3f}")
    print(f"Brier score {brier:.3f}")
