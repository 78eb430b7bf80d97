"""Checks `search.COEFFICIENTS`: python -m landlord.ai.fitting.credit GAMES

It regresses what each challenger gains in the real deal on the search's evidence for it: in the champion's own games,
and then in as many against casual opponents.
"""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.play import best_moves
from landlord.ai.champion.playout import play_on
from landlord.ai.champion.search import COEFFICIENTS, MAX_EVALUATIONS, start_searches
from landlord.ai.champion.stakes import scores
from landlord.ai.packed import unpack
from landlord.ai.position import Position, read_position
from landlord.training.fitting.sparring import CasualGame, random_game

DEPTH = 6  # After this many decisions, the critic's error is independent of its error in the evidence.
CASUAL_DEPTH = 12  # The casual network is small, so its errors stay correlated for longer.
HOPELESS = -0.1  # A challenger with a lower mean gain is never played, so it is left out of the fit.
COLUMNS = "mean", "mean × lateness", "spread", "logit gap", "casual mean"


def trials(games: int, casual: bool, rng: np.random.Generator) -> NDArray[np.float64]:
    """A row for each challenger in so many games: its evidence, then its real gain in stakes."""
    turns = (turn for _ in range(games) for turn in _turns(random_game(rng), casual, rng))
    return np.vstack([_trial(position, state, casual, rng) for position, state in turns])


def _turns(state: CasualGame, casual: bool, rng: np.random.Generator) -> Iterator[tuple[Position, CasualGame]]:
    """The champion's turns with no certain way out. It plays every seat that is not casual."""
    history: list[str] = []
    while not (table := state.table).over:
        if casual and not state.our_turn:
            history.append(state.casual_move(rng))
        else:
            position = read_position(unpack(table.hand(state.dealt)), table.turn, unpack(table.kitty), history)
            if not position.sure_moves:
                yield position, state
            history += best_moves([position])
        state = state._replace(table=table.after_move(history[-1]))


def _trial(position: Position, state: CasualGame, casual: bool, rng: np.random.Generator) -> NDArray[np.float64]:
    table = position.table
    if (search := start_searches([position])[1].get(0)) is None:
        return np.empty((0, len(COLUMNS) + 1))
    begun = [table.after(action) for action in search.actions]
    if casual:
        seed = rng.integers(1 << 32)  # One seed for all candidates cancels most of the luck.
        later = [state.going_on_from(each).played_on(CASUAL_DEPTH, np.random.default_rng(seed)).table for each in begun]
    else:
        later = play_on([(each, state.deal) for each in begun], DEPTH)
    worlds = search.next_worlds(MAX_EVALUATIONS) + [(each, state.deal) for each in later]
    sampled, both = np.split(scores(worlds, [search.peasant] * len(worlds)), [-len(later)])
    search.record(sampled)
    real = both[:, int(casual)]
    return np.column_stack([search.evidence(), (real - real[0]) / (1 << table.bombs)])[1:]


def regression(found: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each column's coefficient and standard error. Rows whose gain varies much between deals count for less."""
    kept = found[np.maximum(found[:, 0], found[:, 4]) > HOPELESS]
    kept /= 0.4 + np.minimum(np.hypot(kept[:, :1], kept[:, 2:3]), 2)
    evidence, real = kept[:, :-1], kept[:, -1]
    solver = np.linalg.pinv(evidence)
    coefficient = solver @ real
    return coefficient, np.linalg.norm(solver * (real - evidence @ coefficient), axis=1)


if __name__ == "__main__":
    for opponents, row in zip(("strong", "casual"), COEFFICIENTS, strict=True):
        fitted = regression(trials(int(sys.argv[1]), opponents == "casual", np.random.default_rng(0)))
        for name, shipped, coefficient, error in zip(COLUMNS, row, *fitted, strict=True):
            print(f"{opponents:7} {name:16} shipped {shipped:+.3f}, fitted {coefficient:+.3f} ± {1.96 * error:.3f}")
