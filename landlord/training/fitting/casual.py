"""Fits the casual network of landlord.ai.champion.stakes, by TD(λ) on the policy's points against casual opponents."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from landlord.ai.champion.candidates import shortlist
from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.network import POLICY, Floats, features, forward
from landlord.ai.champion.stakes import with_bomb_facts
from landlord.training.fitting.games import AT_ONCE
from landlord.training.fitting.sparring import CasualGame, random_game
from landlord.training.fitting.stakes import CHUNK, lambda_returns
from landlord.training.nn.perceptron import Learner, Perceptron

EXPLORATION = 0.1  # How often a challenger is played. Search asks about moves that the policy would not make.
TD_LAMBDAS = (1.0, 0.8, 0.7, 0.7, 0.7, 0.7)  # λ, for each pass over the games
BATCH, RATE, DECAY = 1024, 2e-3, 0.05


class Steps(NamedTuple):
    """A row for each decision, those of one game in order. A game is cut short at our side's certain way out."""

    inputs: NDArray[np.float16]
    peasants: NDArray[np.bool_]  # whether that is our side
    stake: NDArray[np.int64]
    explored: NDArray[np.bool_]  # A challenger was played, so the later rows are no target for this one.
    last: NDArray[np.bool_]
    points: NDArray[np.int64]  # our side's, in the end

    def targets(self, predicted: Floats, lam: float) -> Floats:
        """The TD(λ) targets, given the network's predictions. Both are in stakes."""
        returns = lambda_returns(predicted * self.stake, self.points, self.explored, self.last, lam)
        return (returns / self.stake).astype(np.float32)


def play_casual_games(weights: Path, games: int, rng: np.random.Generator) -> Steps:
    """Plays games with the networks in the folder `weights`."""
    parts = [_play_batch(weights, min(AT_ONCE, games - start), rng) for start in range(0, games, AT_ONCE)]
    return Steps(*map(np.concatenate, zip(*parts, strict=True)))


def _play_batch(weights: Path, games: int, rng: np.random.Generator) -> Steps:
    histories: list[list[CasualGame]] = [[random_game(rng)] for _ in range(games)]
    points, explored = {}, set()
    while running := [game for game in range(games) if game not in points]:
        ours = []
        for game in running:
            state = histories[game][-1]
            if settled := state.points:
                points[game] = settled
                if state.table.over:
                    histories[game].pop()
            elif not state.our_turn:
                histories[game].append(state.answered(rng))
            else:
                ours.append((game, state))
        by_game = forward([state.table.words(state.dealt) for _, state in ours], weights / POLICY.name) if ours else ()
        for (game, state), logits in zip(ours, by_game, strict=True):
            action, *others = shortlist(state.table, state.dealt, logits)
            if others and not state.table.left and rng.random() < EXPLORATION:
                action = others[rng.integers(len(others))]
                explored.add(state)
            histories[game].append(state.going_on_from(state.table.after(action)))
    rows = [
        (state.peasants, 1 << state.table.bombs, state in explored, state is history[-1], points[game])
        for game, history in enumerate(histories)
        for state in history
    ]
    words = np.array([state.table.open_words(state.deal) for history in histories for state in history], np.uint64)
    parts = np.array_split(words, len(words) // CHUNK + 1)
    inputs = [with_bomb_facts(features(part, weights / CRITIC.name), part) for part in parts]
    return Steps(np.vstack(inputs, dtype=np.float16), *map(np.array, zip(*rows, strict=True)))


def fit_casual(steps: Steps, seed: int) -> dict[str, Floats]:
    torch.manual_seed(seed)
    inputs, sides = torch.from_numpy(steps.inputs), torch.from_numpy(steps.peasants).long()
    net, rows = Perceptron(inputs.shape[1], 48, 32, 2), torch.from_numpy(np.flatnonzero(~steps.explored))
    learner = Learner(net, RATE, DECAY)
    with torch.no_grad():
        net.get_parameter("layers.2.bias").fill_(1)  # most of these games are won

    def predict(batch: Tensor) -> Tensor:
        both: Tensor = net(inputs[batch].float())
        return both.gather(1, sides[batch, None])[:, 0]

    for done, lam in enumerate(TD_LAMBDAS):
        with torch.no_grad():
            predicted = torch.cat([predict(part) for part in torch.split(torch.arange(len(inputs)), CHUNK)])
        targets = torch.from_numpy(steps.targets(predicted.numpy(), lam))
        batches = rows[torch.randperm(len(rows))].tensor_split(len(rows) // BATCH + 1)
        for step, batch in enumerate(batches):
            loss = functional.mse_loss(predict(batch), targets[batch])
            learner.step(loss, (done + step / len(batches)) / len(TD_LAMBDAS))
    return net.arrays()
