"""Fits the casual network of landlord.ai.champion.stakes, by TD(λ) on the policy's points against casual opponents."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from landlord.ai.champion.candidates import within_reach
from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.network import POLICY, Floats, features, logits
from landlord.ai.champion.stakes import with_bomb_facts
from landlord.training.fitting.games import AT_ONCE
from landlord.training.fitting.sparring import Bout, random_bout
from landlord.training.fitting.stakes import CHUNK, lambda_returns
from landlord.training.nn.perceptron import Learner, Perceptron

STRAYING = 0.1  # how often a challenger is played, since search asks about moves that the policy would not make
TRACES = (1.0, 0.8, 0.7, 0.7, 0.7, 0.7)  # λ, for each pass over the games
BATCH, RATE, DECAY = 1024, 2e-3, 0.05


class Steps(NamedTuple):
    """A row for each decision, those of one game in order. A game is cut short at our side's certain way out."""

    inputs: NDArray[np.float16]
    peasants: NDArray[np.bool_]  # whether that is our side
    stake: NDArray[np.int64]
    strayed: NDArray[np.bool_]  # so that what followed says nothing of this row
    last: NDArray[np.bool_]
    points: NDArray[np.int64]  # our side's, in the end

    def targets(self, said: Floats, trace: float) -> Floats:
        """What the network should have said, given what it says of later decisions. Both are in stakes."""
        returns = lambda_returns(said * self.stake, self.points, self.strayed, self.last, trace)
        return (returns / self.stake).astype(np.float32)


def spar(weights: Path, games: int, dice: np.random.Generator) -> Steps:
    """So many games, played and read by the networks in this folder."""
    parts = [_spar_at_once(weights, min(AT_ONCE, games - start), dice) for start in range(0, games, AT_ONCE)]
    return Steps(*map(np.concatenate, zip(*parts, strict=True)))


def _spar_at_once(weights: Path, games: int, dice: np.random.Generator) -> Steps:
    trails: list[list[Bout]] = [[random_bout(dice)] for _ in range(games)]
    points, strays = {}, set()
    while running := [game for game in range(games) if game not in points]:
        ours = []
        for game in running:
            bout = trails[game][-1]
            if settled := bout.points:
                points[game] = settled
                if bout.table.over:
                    trails[game].pop()
            elif not bout.our_turn:
                trails[game].append(bout.answered(dice))
            else:
                ours.append((game, bout))
        likings = logits([bout.table.words(bout.dealt) for _, bout in ours], weights / POLICY.name) if ours else ()
        for (game, bout), liking in zip(ours, likings, strict=True):
            action, *others = within_reach(bout.table, bout.dealt, liking)
            if others and not bout.table.left and dice.random() < STRAYING:
                action = others[dice.integers(len(others))]
                strays.add(bout)
            trails[game].append(bout.going_on_from(bout.table.after(action)))
    rows = [
        (bout.peasants, 1 << bout.table.bombs, bout in strays, bout is trail[-1], points[game])
        for game, trail in enumerate(trails)
        for bout in trail
    ]
    words = np.array([bout.table.open_words(bout.deal) for trail in trails for bout in trail], np.uint64)
    parts = np.array_split(words, len(words) // CHUNK + 1)
    inputs = [with_bomb_facts(features(part, weights / CRITIC.name), part) for part in parts]
    return Steps(np.vstack(inputs, dtype=np.float16), *map(np.array, zip(*rows, strict=True)))


def fit_casual(steps: Steps, seed: int) -> dict[str, Floats]:
    torch.manual_seed(seed)
    inputs, sides = torch.from_numpy(steps.inputs), torch.from_numpy(steps.peasants).long()
    net, rows = Perceptron(inputs.shape[1], 48, 32, 2), torch.from_numpy(np.flatnonzero(~steps.strayed))
    learner = Learner(net, RATE, DECAY)
    with torch.no_grad():
        net.get_parameter("layers.2.bias").fill_(1)  # most of these games are won

    def worth(batch: Tensor) -> Tensor:
        both: Tensor = net(inputs[batch].float())
        return both.gather(1, sides[batch, None])[:, 0]

    for done, trace in enumerate(TRACES):
        with torch.no_grad():
            said = torch.cat([worth(part) for part in torch.arange(len(inputs)).tensor_split(len(inputs) // CHUNK + 1)])
        targets = torch.from_numpy(steps.targets(said.numpy(), trace))
        batches = rows[torch.randperm(len(rows))].tensor_split(len(rows) // BATCH + 1)
        for step, batch in enumerate(batches):
            learner.lower(functional.mse_loss(worth(batch), targets[batch]), (done + step / len(batches)) / len(TRACES))
    return net.arrays()
