"""Checks `search.CREDIT`: python -m landlord.ai.fitting.credit GAMES

It regresses what each challenger gains in the real deal, played on by the policy, on the search's evidence for it.
"""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from landlord.ai import champion
from landlord.ai.fitting.games import random_deal
from landlord.ai.network import features, outputs
from landlord.ai.packed import unpack
from landlord.ai.playout import play_on
from landlord.ai.position import Position, read_position
from landlord.ai.search import CREDIT, Question
from landlord.ai.stakes import scores
from landlord.ai.table import Seats

DEPTH = 6  # decisions; by then the critic's error no longer follows the one in the evidence
HOPELESS = -0.1  # a mean gain below which no challenger is played, so that the fit need not be right there
COLUMNS = "mean", "mean × lateness", "spread", "dislike"


def positions(games: int, dice: np.random.Generator) -> Iterator[tuple[Position, Seats]]:
    """The turns with no certain way out in the champion's own games, each with the real deal."""
    for _ in range(games):
        table, deal = random_deal(dice)
        history: list[str] = []
        while not table.over:
            position = read_position(unpack(table.hand(deal[table.turn])), table.turn, unpack(table.kitty), history)
            if not position.sure_moves:
                yield position, deal
            history += champion.moves([position])
            table = table.after_move(history[-1])


def trial(position: Position, deal: Seats) -> NDArray[np.float64]:
    """A row for each challenger: its evidence, then its real gain in stakes."""
    table, thoughts = position.table, features([position.table.words(position.dealt)])
    question = Question(position, thoughts[0], outputs(thoughts)[0])
    if not question.worlds:
        return np.empty((0, len(CREDIT) + 1))
    later = play_on([(table.after(action), deal) for action in question.actions], DEPTH)
    worlds = question.worlds + [(each, deal) for each in later]
    guessed, real = np.split(scores(worlds, [bool(table.turn)] * len(worlds)), [len(question.worlds)])
    return np.column_stack([question.evidence(guessed), (real - real[0]) / (1 << table.bombs)])[1:]


def regression(trials: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each column's credit and standard error. Rows whose gain varies much between deals count for less."""
    kept = trials[trials[:, 0] > HOPELESS]
    kept /= 0.4 + np.minimum(np.hypot(kept[:, :1], kept[:, 2:3]), 2)
    evidence, real = kept[:, :-1], kept[:, -1]
    solver = np.linalg.pinv(evidence)
    credit = solver @ real
    return credit, np.linalg.norm(solver * (real - evidence @ credit), axis=1)


if __name__ == "__main__":
    found = np.vstack([trial(*each) for each in positions(int(sys.argv[1]), np.random.default_rng(0))])
    for name, shipped, credit, error in zip(COLUMNS, CREDIT, *regression(found), strict=True):
        print(f"{name:16} shipped {shipped:+.3f}, fitted {credit:+.3f} ± {1.96 * error:.3f}")
