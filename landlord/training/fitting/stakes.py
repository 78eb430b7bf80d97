"""Fits the network of landlord.ai.champion.stakes, by TD(λ) on the gap between the points and the critic's reward."""

from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from landlord.ai.champion.network import Floats, bits_of, features, outputs
from landlord.ai.champion.stakes import BOMB_FACTS, with_bomb_facts
from landlord.ai.table import FACTS_WORD
from landlord.training.fitting.games import NO_WAY, PlayedGames
from landlord.training.nn.perceptron import Learner, Perceptron

TD_LAMBDAS = (1.0, 0.8, 0.7, 0.6, 0.6, 0.6)  # λ, for each pass over the games
BATCH, RATE, DECAY, CHUNK = 1024, 2e-3, 0.05, 1000


class BombDecisions:
    """The decisions made while somebody held a bomb, and in each game the one after them. Values are the landlord's."""

    def __init__(self, games: PlayedGames, critic: Path) -> None:
        decisions = games.decisions
        order = np.argsort(decisions.game, kind="stable")
        has_bombs, game = decisions.has_bombs[order], decisions.game[order]
        kept = has_bombs | np.append(False, has_bombs[:-1] & (game[:-1] == game[1:]))
        rows, game = order[kept], game[kept]
        self.has_bombs, self.way_out = has_bombs[kept], decisions.way_out[rows]
        self.last = np.append(game[:-1] != game[1:], True)
        facts = bits_of(decisions.words[rows, FACTS_WORD, None])
        self.peasant_turn, self.bombs = facts[:, 0] == 0, facts[:, 3:9].sum(1, dtype=np.int64)
        self.won, self.final_bombs = np.sign(games.scores[game]), games.bombs[game]

        width = features(decisions.words[:1], critic).shape[1]
        self.inputs, self.reward = np.empty((len(rows), width + BOMB_FACTS), np.float16), np.empty(len(rows))
        for start in range(0, len(rows), CHUNK):
            words = decisions.words[rows[start : start + CHUNK]]
            hidden = features(words, critic)
            self.inputs[start : start + CHUNK] = with_bomb_facts(hidden, words)
            self.reward[start : start + CHUNK] = outputs(hidden, critic)[:, 0]

    def targets(self, extras: Floats, lam: float) -> Floats:
        """The TD(λ) targets, given the network's predictions."""
        stake, bonus = 2.0**self.bombs, 1 + self.bombs / 2
        columns = []
        for peasants in (0, 1):
            certain = (self.way_out != NO_WAY) & (self.peasant_turn == peasants)
            estimate = self.reward / bonus + self.has_bombs * extras[:, peasants]
            points = stake * np.where(certain, (1 - 2 * peasants) * 2.0**self.way_out, estimate)
            # Both returns stop at the same decisions, so the luck of the game cancels out of their difference.
            stops = certain | ~self.has_bombs
            points_return = lambda_returns(points, self.won * 2.0**self.final_bombs, stops, self.last, lam)
            reward_return = lambda_returns(self.reward, self.won * (1 + self.final_bombs / 2), stops, self.last, lam)
            columns.append(points_return / stake - reward_return / bonus)
        return np.stack(columns, 1).astype(np.float32)


def lambda_returns(
    values: NDArray[np.floating],
    outcomes: NDArray[np.number],
    stops: NDArray[np.bool_],
    last: NDArray[np.bool_],
    lam: float,
) -> NDArray[np.float64]:
    """Each row's target, from the rows after it. One that `stops` keeps its value; a game's `last` has the outcome."""
    returns, known = np.where(stops, values, outcomes).astype(np.float64), stops | last
    rows = np.flatnonzero(known)
    while len(rows := rows[~known[rows - 1]] - 1):
        returns[rows] = values[rows + 1] + lam * (returns[rows + 1] - values[rows + 1])
    return returns


def fit_stakes(decisions: BombDecisions, seed: int) -> dict[str, Floats]:
    torch.manual_seed(seed)
    inputs, rows = torch.from_numpy(decisions.inputs), torch.from_numpy(np.flatnonzero(decisions.has_bombs))
    net = Perceptron(inputs.shape[1], 128, 64, 2)
    learner = Learner(net, RATE, DECAY)
    for done, lam in enumerate(TD_LAMBDAS):
        with torch.no_grad():
            predicted = torch.cat([net(part.float()) for part in inputs.tensor_split(len(inputs) // CHUNK + 1)])
        targets = torch.from_numpy(decisions.targets(predicted.numpy(), lam))
        batches = rows[torch.randperm(len(rows))].tensor_split(len(rows) // BATCH + 1)
        for step, batch in enumerate(batches):
            loss = functional.mse_loss(net(inputs[batch].float()), targets[batch])
            learner.step(loss, (done + step / len(batches)) / len(TD_LAMBDAS))
    return net.arrays()
