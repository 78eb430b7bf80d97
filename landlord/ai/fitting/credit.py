"""Checks `search.CREDIT`: python -m landlord.ai.fitting.credit GAMES

It regresses what each challenger gains in the real deal on the search's evidence for it: in the champion's own games,
and then in as many against casual opponents.
"""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.network import features, outputs
from landlord.ai.champion.play import best_moves
from landlord.ai.champion.playout import play_on
from landlord.ai.champion.search import CREDIT, Question
from landlord.ai.champion.stakes import scores
from landlord.ai.packed import unpack
from landlord.ai.position import Position, read_position
from landlord.training.fitting.sparring import Bout, random_bout

DEPTH = 6  # decisions; by then the critic's error no longer follows the one in the evidence
CASUAL_DEPTH = 12  # the casual network is small, so its error lasts longer
HOPELESS = -0.1  # a mean gain below which no challenger is played, so that the fit need not be right there
COLUMNS = "mean", "mean × lateness", "spread", "dislike", "casual mean"


def trials(games: int, casual: bool, dice: np.random.Generator) -> NDArray[np.float64]:
    """A row for each challenger in so many games: its evidence, then its real gain in stakes."""
    turns = (turn for _ in range(games) for turn in _turns(random_bout(dice), casual, dice))
    return np.vstack([_trial(position, bout, casual, dice) for position, bout in turns])


def _turns(bout: Bout, casual: bool, dice: np.random.Generator) -> Iterator[tuple[Position, Bout]]:
    """The champion's turns with no certain way out. It plays every seat that is not casual."""
    history: list[str] = []
    while not (table := bout.table).over:
        if casual and not bout.our_turn:
            history.append(bout.casual_move(dice))
        else:
            position = read_position(unpack(table.hand(bout.dealt)), table.turn, unpack(table.kitty), history)
            if not position.sure_moves:
                yield position, bout
            history += best_moves([position])
        bout = bout._replace(table=table.after_move(history[-1]))


def _trial(position: Position, bout: Bout, casual: bool, dice: np.random.Generator) -> NDArray[np.float64]:
    table, thoughts = position.table, features([position.table.words(position.dealt)])
    question = Question(position, thoughts[0], outputs(thoughts)[0])
    if not question.worlds:
        return np.empty((0, len(COLUMNS) + 1))
    begun = [table.after(action) for action in question.actions]
    if casual:
        luck = dice.integers(1 << 32)  # the same for every candidate, so that most of it cancels out
        later = [bout.going_on_from(each).played_on(CASUAL_DEPTH, np.random.default_rng(luck)).table for each in begun]
    else:
        later = play_on([(each, bout.deal) for each in begun], DEPTH)
    worlds = question.worlds + [(each, bout.deal) for each in later]
    guessed, both = np.split(scores(worlds, [bool(table.turn)] * len(worlds)), [len(question.worlds)])
    real = both[:, int(casual)]
    return np.column_stack([question.evidence(guessed), (real - real[0]) / (1 << table.bombs)])[1:]


def regression(found: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each column's credit and standard error. Rows whose gain varies much between deals count for less."""
    kept = found[np.maximum(found[:, 0], found[:, 4]) > HOPELESS]
    kept /= 0.4 + np.minimum(np.hypot(kept[:, :1], kept[:, 2:3]), 2)
    evidence, real = kept[:, :-1], kept[:, -1]
    solver = np.linalg.pinv(evidence)
    credit = solver @ real
    return credit, np.linalg.norm(solver * (real - evidence @ credit), axis=1)


if __name__ == "__main__":
    for opponents, row in zip(("sharp", "casual"), CREDIT, strict=True):
        fitted = regression(trials(int(sys.argv[1]), opponents == "casual", np.random.default_rng(0)))
        for name, shipped, credit, error in zip(COLUMNS, row, *fitted, strict=True):
            print(f"{opponents:7} {name:16} shipped {shipped:+.3f}, fitted {credit:+.3f} ± {1.96 * error:.3f}")
