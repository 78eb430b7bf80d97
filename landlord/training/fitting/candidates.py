"""Fits the network of landlord.ai.champion.candidates to what short searches find in self-play."""

from itertools import combinations
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from landlord.ai.champion.belief import BELIEF, sample_deals
from landlord.ai.champion.candidates import LOG_GAIN_OFFSET, candidate_features, shortlist
from landlord.ai.champion.network import POLICY, Floats, features, outputs
from landlord.ai.champion.playout import World, skip_forced
from landlord.ai.champion.stakes import scores
from landlord.ai.finish import sure_bombs
from landlord.training.fitting.games import random_deal
from landlord.training.nn.perceptron import Learner, Perceptron

AT_ONCE, DEALS = 100, 4
PER_GAIN, PER_LOGIT = 0.6, 0.006  # A logit costs more here than in the search, which also penalises variance.
EPOCHS, BATCH, RATE, DECAY = 3, 512, 5e-3, 0.1
Example = tuple[NDArray[np.float16], Floats]  # the network's input, and the gain found, for each challenger


def examples(weights: Path, games: int, rng: np.random.Generator) -> Example:
    """From so many games, played and searched by the networks in this folder."""
    found: list[Example] = []
    for start in range(0, games, AT_ONCE):
        worlds = [random_deal(rng) for _ in range(min(AT_ONCE, games - start))]
        while worlds:
            worlds = _decide(weights, worlds, rng, found)
    inputs, gains = zip(*found, strict=True)
    return np.concatenate(inputs), np.concatenate(gains)


def _decide(weights: Path, worlds: list[World], rng: np.random.Generator, found: list[Example]) -> list[World]:
    """Takes one decision in each world, adds to what is `found`, and returns the undecided worlds."""
    hidden = features([table.words(deal[table.turn]) for table, deal in worlds], weights / POLICY.name)
    onward, asked, tries, peasants = [], [], [], []
    for (table, deal), row, logits in zip(worlds, hidden, outputs(hidden, weights / POLICY.name), strict=True):
        dealt = deal[table.turn]
        if not table.left and sure_bombs(table, dealt) is not None:
            continue
        actions = shortlist(table, dealt, logits)
        onward.append((skip_forced(table.after(actions[0]), deal), deal))
        if len(actions) > 1 and not table.left:
            sampled = sample_deals(table, dealt, row, DEALS, rng, weights / BELIEF.name)
            tries += [(after, sample) for after in map(table.after, actions) for sample in sampled]
            peasants += [bool(table.turn)] * (DEALS * len(actions))
            asked.append((candidate_features(table, dealt, actions, row, logits), logits[actions], 1 << table.bombs))
    points = scores(tries, peasants, weights)[:, 0].reshape(-1, DEALS)
    for inputs, logits, stake in asked:
        ours, points = np.split(points, [len(logits)])
        found.append((inputs.astype(np.float16), _gains((ours[1:] - ours[0]) / stake, logits[0] - logits[1:])))
    return [(table, deal) for table, deal in onward if not table.over]


def _gains(by_deal: Floats, gaps: Floats) -> Floats:
    """Each challenger's gain if reweighting kept only two of the deals, averaged over all such pairs."""
    edges = PER_GAIN * by_deal[:, list(combinations(range(DEALS), 2))].mean(2) - PER_LOGIT * gaps[:, None]
    gains: Floats = np.maximum(edges, 0).mean(1)
    return gains


def fit_candidates(found: Example, seed: int) -> dict[str, Floats]:
    torch.manual_seed(seed)
    inputs, gains = map(torch.from_numpy, found)
    net = Perceptron(inputs.shape[1], 64, 32, 1)
    learner = Learner(net, RATE, DECAY)
    batches = torch.split(torch.cat([torch.randperm(len(gains)) for _ in range(EPOCHS)]), BATCH)
    for step, batch in enumerate(batches):
        predicted = LOG_GAIN_OFFSET + net(inputs[batch].float())[:, 0]
        learner.step(torch.nn.functional.poisson_nll_loss(predicted, gains[batch]), step / len(batches))
    return net.arrays()
