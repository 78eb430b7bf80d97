# mypy: allow-subclassing-any
"""Fits the network of landlord.ai.belief to the cards that the next seat really held."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from landlord.ai.belief import RANKS_DOWN, fair_odds
from landlord.ai.fitting.games import Decisions
from landlord.ai.network import Floats, bits_of
from landlord.ai.table import PENDING_WORD, SEEN_WORDS
from landlord.ai.training.optimiser import orthogonalised

Rows = NDArray[np.int64]
WIDTH, MEMORY, PER_RANK = 256, 128, 32
EPOCHS, BATCH, PIECES, RATE, DECAY = 2, 2048, 4, 4e-3, 0.02
RAREST = 2e-4  # an input that is set less often than this is left out
THOUGHTS_SCALE = 0.3  # to about the spread of the bits


class Guesser(nn.Module):
    def __init__(self, decisions: Decisions, rows: Rows) -> None:
        super().__init__()
        often = _bits(decisions, rows[:: len(rows) // 100_000 + 1]).mean(0)
        self._inputs, self._used = len(often), np.flatnonzero(often > RAREST)
        self._often = torch.tensor(often[self._used], dtype=torch.float32)
        self.read = _drawn(0.04, len(self._used) + decisions.thoughts.shape[1], WIDTH)
        self.bias = _drawn(0, WIDTH)
        self.up, self.down = _drawn(WIDTH**-0.5, WIDTH, 2 * WIDTH), _drawn(0.01, WIDTH, WIDTH)
        self.start = _drawn(0.5 * WIDTH**-0.5, WIDTH, MEMORY + 15 * PER_RANK)
        self.taken = _drawn(0.1, 15, 5, 5, MEMORY)
        self.recall = _drawn(MEMORY**-0.5, 15, MEMORY, PER_RANK)
        self.missing, self.here = _drawn(0.1, 15, 21, PER_RANK), _drawn(0.1, 15, 5, PER_RANK)
        self.odds = _drawn(0.01, 15, PER_RANK, 5)

    def forward(self, decisions: Decisions, rows: Rows) -> Tensor:
        """The mean negative log likelihood of these rows' hidden cards."""
        bits = torch.from_numpy(_bits(decisions, rows).take(self._used, 1)) - self._often
        thoughts = THOUGHTS_SCALE * torch.from_numpy(decisions.thoughts[rows]).float()
        x = torch.cat([bits, thoughts], 1) @ self.read + self.bias
        gate, value = (_normalised(x) @ self.up).chunk(2, 1)
        x = x + (functional.silu(gate) * value) @ self.down
        first, by_rank = torch.split(_normalised(x) @ self.start, [MEMORY, 15 * PER_RANK], 1)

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
        of_bits, of_thoughts = np.split(arrays.pop("read"), [len(self._used)])
        view = np.zeros((self._inputs, WIDTH), np.float32)
        view[self._used] = of_bits
        bias = arrays["bias"] - self._often.numpy() @ of_bits
        return arrays | {"view": view, "thoughts": THOUGHTS_SCALE * of_thoughts, "bias": bias}


def fit_belief(decisions: Decisions, seed: int) -> Guesser:
    """Muon for the large matrices and AdamW for the rest, as in self-play."""
    torch.manual_seed(seed)
    rows, dice = np.flatnonzero(decisions.words[:, PENDING_WORD] == 0), np.random.default_rng(seed)
    net = Guesser(decisions, rows)
    momentum = {matrix: torch.zeros_like(matrix) for matrix in (net.read, net.up, net.down, net.start)}
    rest = [tensor for tensor in net.parameters() if tensor not in momentum]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=DECAY, fused=True)
    order = np.concatenate([dice.permutation(rows) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH + 1)
    for step, batch in enumerate(batches):
        rate = adam.param_groups[0]["lr"] = RATE * min((step + 1) / 30, 1 - step / len(batches))
        net.zero_grad()
        for piece in np.array_split(batch, PIECES):  # a piece stays in the processor's cache
            torch.autograd.backward(net(decisions, piece))
        adam.step()
        for matrix, average in momentum.items():
            _muon_step(matrix, average, rate)
    return net


def _muon_step(matrix: Tensor, average: Tensor, rate: float) -> None:
    assert matrix.grad is not None
    with torch.no_grad():
        change, target = matrix.grad.lerp_(average.lerp_(matrix.grad, 0.05), 0.95), matrix
        if len(matrix) > matrix.shape[1]:
            change, target = change.T, matrix.T
        target.mul_(1 - rate * DECAY).sub_(orthogonalised(change[None])[0], alpha=0.2 * rate * target.shape[1] ** 0.5)


def _bits(decisions: Decisions, rows: Rows) -> NDArray[np.uint8]:
    return bits_of(np.hstack([decisions.words[rows, :SEEN_WORDS], decisions.tells[rows]]))


def _drawn(spread: float, *shape: int) -> nn.Parameter:
    return nn.Parameter(spread * torch.randn(shape))


def _normalised(x: Tensor) -> Tensor:
    return functional.rms_norm(x, (WIDTH,), eps=1e-6)


def _looked_up(tables: Tensor, places: Tensor) -> Tensor:
    """Rows of each rank's own table."""
    flat = tables.flatten(0, -2)
    return functional.embedding(places + len(flat) // 15 * torch.arange(15)[:, None], flat)


def _from_here_down(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    return counts[::-1].cumsum(0)[::-1].copy()
