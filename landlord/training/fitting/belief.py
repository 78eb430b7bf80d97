# mypy: allow-subclassing-any
"""Fits the network of landlord.ai.champion.belief to the cards that the next seat really held."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from landlord.ai.champion.belief import RANKS_DOWN, fair_odds
from landlord.ai.champion.network import Floats
from landlord.ai.table import PENDING_WORD, SEEN_WORDS
from landlord.training.fitting.descent import Centred, Rows, random_parameter, shuffled, train_network
from landlord.training.fitting.games import Decisions
from landlord.training.nn.model import normalised

WIDTH, MEMORY, PER_RANK = 256, 128, 32
EPOCHS, BATCH, RATE = 2, 2048, 4e-3
HIDDEN_SCALE = 0.3  # Gives the policy's hidden layer about the same variance as the input bits.


class BeliefNet(nn.Module):
    def __init__(self, decisions: Decisions) -> None:
        super().__init__()
        self._decisions = decisions
        self._bits = Centred(np.hstack([decisions.words[:, :SEEN_WORDS], decisions.history]))
        self.read = random_parameter(0.04, self._bits.width + decisions.hidden.shape[1], WIDTH)
        self.bias = random_parameter(0, WIDTH)
        self.up, self.down = random_parameter(WIDTH**-0.5, WIDTH, 2 * WIDTH), random_parameter(0.01, WIDTH, WIDTH)
        self.start = random_parameter(0.5 * WIDTH**-0.5, WIDTH, MEMORY + 15 * PER_RANK)
        self.taken = random_parameter(0.1, 15, 5, 5, MEMORY)
        self.recall = random_parameter(MEMORY**-0.5, 15, MEMORY, PER_RANK)
        self.missing, self.here = random_parameter(0.1, 15, 21, PER_RANK), random_parameter(0.1, 15, 5, PER_RANK)
        self.odds = random_parameter(0.01, 15, PER_RANK, 5)

    def forward(self, rows: Rows) -> Tensor:
        """The mean negative log likelihood of these rows' hidden cards."""
        decisions = self._decisions
        hidden = HIDDEN_SCALE * torch.from_numpy(decisions.hidden[rows]).float()
        x = torch.cat([self._bits[rows], hidden], 1) @ self.read + self.bias
        gate, value = (normalised(x) @ self.up).chunk(2, 1)
        x = x + (functional.silu(gate) * value) @ self.down
        first, by_rank = torch.split(normalised(x) @ self.start, [MEMORY, 15 * PER_RANK], 1)

        shifts = 4 * np.array(RANKS_DOWN)[:, None]
        pool, held = decisions.pool[rows] >> shifts & 15, decisions.taken[rows] >> shifts & 15
        fair = torch.from_numpy(fair_odds(pool, _suffix_sums(pool) - pool, _suffix_sums(held)))
        here, taken, missing = map(torch.from_numpy, (pool, held, _suffix_sums(held)))
        updates = torch.cat([first[None], _lookup(self.taken, 5 * here + taken)[:-1]])
        memory = (torch.ones(15, 15).tril() @ updates.flatten(1)).view_as(updates).relu()  # a faster cumsum
        layer = _lookup(self.missing, missing) + _lookup(self.here, here)
        layer = layer + by_rank.view(-1, 15, PER_RANK).transpose(0, 1)
        odds = torch.baddbmm(layer, memory, self.recall).relu() @ self.odds + fair
        return functional.cross_entropy(odds.flatten(0, 1), taken.flatten(), reduction="sum") / len(rows)

    def arrays(self) -> dict[str, Floats]:
        arrays = {name: tensor.detach().numpy() for name, tensor in self.named_parameters()}
        of_bits, of_hidden = np.split(arrays.pop("read"), [self._bits.width])
        view, bias = self._bits.for_plain_bits(of_bits, arrays["bias"])
        return arrays | {"view": view, "thoughts": HIDDEN_SCALE * of_hidden, "bias": bias}


def fit_belief(decisions: Decisions, seed: int) -> BeliefNet:
    torch.manual_seed(seed)
    net, rows = BeliefNet(decisions), np.flatnonzero(decisions.words[:, PENDING_WORD] == 0)
    train_network(net, [net.read, net.up, net.down, net.start], shuffled(rows, EPOCHS, BATCH, seed), RATE)
    return net


def _lookup(tables: Tensor, places: Tensor) -> Tensor:
    """An embedding lookup with a separate table for each rank."""
    flat = tables.flatten(0, -2)
    return functional.embedding(places + len(flat) // 15 * torch.arange(15)[:, None], flat)


def _suffix_sums(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    return counts[::-1].cumsum(0)[::-1].copy()
