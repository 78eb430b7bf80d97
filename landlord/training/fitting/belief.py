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
from landlord.training.fitting.descent import Centred, Rows, descend, drawn, shuffled
from landlord.training.fitting.games import Decisions
from landlord.training.nn.model import normalised

WIDTH, MEMORY, PER_RANK = 256, 128, 32
EPOCHS, BATCH, RATE = 2, 2048, 4e-3
THOUGHTS_SCALE = 0.3  # to about the spread of the bits


class Guesser(nn.Module):
    def __init__(self, decisions: Decisions) -> None:
        super().__init__()
        self._decisions, self._bits = decisions, Centred(np.hstack([decisions.words[:, :SEEN_WORDS], decisions.tells]))
        self.read = drawn(0.04, self._bits.width + decisions.thoughts.shape[1], WIDTH)
        self.bias = drawn(0, WIDTH)
        self.up, self.down = drawn(WIDTH**-0.5, WIDTH, 2 * WIDTH), drawn(0.01, WIDTH, WIDTH)
        self.start = drawn(0.5 * WIDTH**-0.5, WIDTH, MEMORY + 15 * PER_RANK)
        self.taken = drawn(0.1, 15, 5, 5, MEMORY)
        self.recall = drawn(MEMORY**-0.5, 15, MEMORY, PER_RANK)
        self.missing, self.here = drawn(0.1, 15, 21, PER_RANK), drawn(0.1, 15, 5, PER_RANK)
        self.odds = drawn(0.01, 15, PER_RANK, 5)

    def forward(self, rows: Rows) -> Tensor:
        """The mean negative log likelihood of these rows' hidden cards."""
        decisions = self._decisions
        thoughts = THOUGHTS_SCALE * torch.from_numpy(decisions.thoughts[rows]).float()
        x = torch.cat([self._bits[rows], thoughts], 1) @ self.read + self.bias
        gate, value = (normalised(x) @ self.up).chunk(2, 1)
        x = x + (functional.silu(gate) * value) @ self.down
        first, by_rank = torch.split(normalised(x) @ self.start, [MEMORY, 15 * PER_RANK], 1)

        shifts = 4 * np.array(RANKS_DOWN)[:, None]
        pool, held = decisions.pool[rows] >> shifts & 15, decisions.taken[rows] >> shifts & 15
        fair = torch.from_numpy(fair_odds(pool, _from_here_down(pool) - pool, _from_here_down(held)))
        here, taken, missing = map(torch.from_numpy, (pool, held, _from_here_down(held)))
        news = torch.cat([first[None], _looked_up(self.taken, 5 * here + taken)[:-1]])
        memory = (torch.ones(15, 15).tril() @ news.flatten(1)).view_as(news).relu()  # a cumulative sum, but faster
        hidden = _looked_up(self.missing, missing) + _looked_up(self.here, here)
        hidden = hidden + by_rank.view(-1, 15, PER_RANK).transpose(0, 1)
        odds = torch.baddbmm(hidden, memory, self.recall).relu() @ self.odds + fair
        return functional.cross_entropy(odds.flatten(0, 1), taken.flatten(), reduction="sum") / len(rows)

    def arrays(self) -> dict[str, Floats]:
        arrays = {name: tensor.detach().numpy() for name, tensor in self.named_parameters()}
        of_bits, of_thoughts = np.split(arrays.pop("read"), [self._bits.width])
        view, bias = self._bits.for_plain_bits(of_bits, arrays["bias"])
        return arrays | {"view": view, "thoughts": THOUGHTS_SCALE * of_thoughts, "bias": bias}


def fit_belief(decisions: Decisions, seed: int) -> Guesser:
    torch.manual_seed(seed)
    net, rows = Guesser(decisions), np.flatnonzero(decisions.words[:, PENDING_WORD] == 0)
    descend(net, [net.read, net.up, net.down, net.start], shuffled(rows, EPOCHS, BATCH, seed), RATE)
    return net


def _looked_up(tables: Tensor, places: Tensor) -> Tensor:
    """Rows of each rank's own table."""
    flat = tables.flatten(0, -2)
    return functional.embedding(places + len(flat) // 15 * torch.arange(15)[:, None], flat)


def _from_here_down(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    return counts[::-1].cumsum(0)[::-1].copy()
