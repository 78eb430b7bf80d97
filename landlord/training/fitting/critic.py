"""Drops the training critic's action values, and fits an output for the chance of winning."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.network import Floats, features, read_weights, sigmoid
from landlord.training.fitting.games import PlayedGames

MAX_EXAMPLES = 200_000


def fit_critic(critic: Path, games: PlayedGames, rng: np.random.Generator) -> dict[str, Floats]:
    """The critic with two outputs: its own value, and the logit that the landlord wins."""
    weights, decisions = read_weights(critic), games.decisions
    rows = rng.permutation(len(decisions.game))[:MAX_EXAMPLES]
    parts = np.array_split(decisions.words[rows], -(-len(rows) // 1000))
    hidden = np.concatenate([features(words, critic) for words in parts])
    wins = logistic(np.insert(hidden, 0, 1, axis=1), games.scores[decisions.game[rows]] > 0, ridge=30)
    return weights | {
        "head": np.stack([weights["head"][-1], wins[1:]]),
        "head_bias": np.stack([weights["head_bias"][-1], wins[0]]),
    }


def logistic(inputs: Floats, outcomes: NDArray[np.bool_], ridge: float) -> Floats:
    """Logistic regression by Newton's method."""
    weights = np.zeros(inputs.shape[1], np.float32)
    for _ in range(8):
        chance = sigmoid(inputs @ weights)
        spread = inputs * np.sqrt(chance * (1 - chance))[:, None]
        curvature = spread.T @ spread + ridge * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, inputs.T @ (chance - outcomes) + ridge * weights).astype(np.float32)
    return weights
