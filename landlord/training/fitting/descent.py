# mypy: allow-subclassing-any
"""What the belief network and the small policy share: how they read bits, and how they are fitted on a CPU."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from landlord.ai.champion.network import Floats, bits_of
from landlord.training.nn.optimiser import orthogonalised

Rows = NDArray[np.int64]
PIECE, DECAY = 512, 0.02  # A batch is split into pieces that fit the processor's cache.
RAREST = 2e-4  # an input that is set less often than this is left out


class Centred:
    """Input bits with their means subtracted, which makes the first layer learn faster."""

    def __init__(self, words: NDArray[np.uint64]) -> None:
        often = bits_of(words[:: len(words) // 100_000 + 1]).mean(0, np.float32)
        self._words, self._used = words, np.flatnonzero(often > RAREST)
        self._often, self.width = often[self._used], len(self._used)

    def __getitem__(self, rows: Rows) -> Tensor:
        return torch.from_numpy(bits_of(self._words[rows]).take(self._used, 1) - self._often)

    def for_plain_bits(self, matrix: Floats, bias: Floats) -> tuple[Floats, Floats]:
        """Converts a layer that was trained on centred bits into one that reads plain bits."""
        whole = np.zeros((64 * self._words.shape[1], len(bias)), np.float32)
        whole[self._used] = matrix
        return whole, bias - self._often @ matrix


def train_network(net: nn.Module, large: Sequence[Tensor], batches: list[Rows], rate: float) -> None:
    """Lowers the loss that `net` returns for rows: by Muon for the `large` matrices and AdamW for the rest."""
    momentum = {matrix: torch.zeros_like(matrix) for matrix in large}
    rest = [tensor for tensor in net.parameters() if tensor not in momentum]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=DECAY, fused=True)
    for step, batch in enumerate(batches):
        now = adam.param_groups[0]["lr"] = rate * min((step + 1) / 30, 1 - step / len(batches))
        net.zero_grad()
        for piece in np.array_split(batch, -(-len(batch) // PIECE)):
            torch.autograd.backward(net(piece))
        adam.step()
        for matrix, average in momentum.items():
            _muon_step(matrix, average, now)


def shuffled(rows: Rows, epochs: int, size: int, seed: int) -> list[Rows]:
    """The batches of `epochs` shuffled passes over the rows."""
    rng = np.random.default_rng(seed)
    order = np.concatenate([rng.permutation(rows) for _ in range(epochs)])
    return np.array_split(order, len(order) // size + 1)


def random_parameter(spread: float, *shape: int) -> nn.Parameter:
    return nn.Parameter(spread * torch.randn(shape))


def _muon_step(matrix: Tensor, average: Tensor, rate: float) -> None:
    assert matrix.grad is not None
    with torch.no_grad():
        change, target = matrix.grad.lerp_(average.lerp_(matrix.grad, 0.05), 0.95), matrix
        if len(matrix) > matrix.shape[1]:
            change, target = change.T, matrix.T
        target.mul_(1 - rate * DECAY).sub_(orthogonalised(change[None])[0], alpha=0.2 * rate * target.shape[1] ** 0.5)
