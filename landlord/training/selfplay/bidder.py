"""Fits the network of landlord.ai.champion.hand_strength: what 17 cards win when the policy plays every seat.

The landlord is a random seat here, so the fit knows nothing of what other players' bids reveal.
"""

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from landlord.ai.champion.hand_strength import AS_LANDLORD, AS_PEASANT, LANDLORD_LOGIT, PEASANT_LOGIT
from landlord.training.deals import make_deals
from landlord.training.nn.model import Arrays, Net
from landlord.training.nn.perceptron import Learner, Perceptron
from landlord.training.selfplay.simulator import KITTY, Simulator, legal_mask

AT_ONCE, BATCH, EPOCHS = 65_536, 8192, 27
RATE, DECAY = 5e-3, 0.05


def play_out(games: Simulator, policy: Net) -> Tensor:
    """The landlord's score, ±2 × 2^doublings, in the game that each table has now, with the policy's first choices."""
    results = torch.zeros_like(games.results)
    with torch.no_grad():
        while (live := (results == 0).nonzero()[:, 0]).numel():
            mask = legal_mask(games.rows)
            actions = mask.byte().argmax(-1)  # Any legal action will do at a table whose game has ended.
            actions[live] = policy(games.rows[live]).masked_fill(~mask[live], -1e9).argmax(-1)
            games.step(actions)
            results[live] = games.results[live]
    return results.sign() * torch.exp2(results.abs())


def self_play(policy: Net, deals: int, seed: int, device: str) -> tuple[Tensor, Tensor]:
    """By deal and role: the 17 packed cards, and their score at stake 1."""
    hands, scores, rng = [], [], np.random.default_rng([seed, deals])
    for start in range(0, deals, AT_ONCE):
        games = Simulator(make_deals(min(AT_ONCE, deals - start), rng), seed, device)
        hands.append(games.state[:, :3].clone())
        hands[-1][:, 0] -= games.state[:, KITTY]
        scores.append(play_out(games, policy)[:, None] * torch.tensor([1, -0.5, -0.5], device=device))
    return torch.cat(hands), torch.cat(scores)


def fit(hands: Tensor, scores: Tensor, seed: int) -> tuple[Arrays, float]:
    """The weights, and how often they name the winner from the landlord's cards, in a tenth of the deals held out."""
    torch.manual_seed(seed)
    device, held = hands.device, math.ceil(len(hands) / 10)
    net = Perceptron(60, 128, 64, 4).to(device)

    def predict(rows: Tensor) -> tuple[Tensor, Tensor]:
        counts = hands[rows][..., None] >> 4 * torch.arange(15, device=device) & 15
        out = net((counts[..., None] > torch.arange(4, device=device)).flatten(-2).float())
        roles = [0, 1, 2]
        score = out[:, roles, [AS_LANDLORD, AS_PEASANT, AS_PEASANT]]
        return score, out[:, roles, [LANDLORD_LOGIT, PEASANT_LOGIT, PEASANT_LOGIT]]

    learner = Learner(net, RATE, DECAY)
    batch = min(BATCH, held)
    steps = EPOCHS * (len(hands) - held) // batch
    for step in range(steps):
        rows = torch.randint(held, len(hands), (batch,), device=device)
        score, logit = predict(rows)
        cross_entropy = functional.binary_cross_entropy_with_logits(logit, (scores[rows] > 0).float())
        learner.step(cross_entropy + 0.1 * functional.mse_loss(score, scores[rows]), step / steps)

    right = (predict(torch.arange(held, device=device))[1][:, 0] > 0) == (scores[:held, 0] > 0)
    return {name: array.astype("float16") for name, array in net.arrays().items()}, float(right.float().mean())
