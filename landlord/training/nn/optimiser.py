"""Muon for a network's blocks, and AdamW for the rest."""

import torch
from torch import Tensor, nn

from landlord.training.nn.model import Net
from landlord.training.recipe import WEIGHT_DECAY


class Optimiser:
    def __init__(self, net: Net, rate: Tensor) -> None:
        """The rate is a tensor, so that a recorded CUDA graph sees it change."""
        self._all, self._rate = list(net.parameters()), rate
        self._blocks: list[Tensor] = [*net.up, *net.down]
        rest = [net.embed, net.embed_bias, net.head, net.head_bias]
        self._adam = torch.optim.AdamW(
            rest, rate, (0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True, capturable=rate.is_cuda
        )
        width = len(net.embed_bias)  # A block is three square matrices, and Muon updates all of them as one batch.
        self._momentum = torch.zeros(3 * len(net.up), width, width, device=rate.device)

    def tensors(self) -> list[Tensor]:
        """The parameters and the optimiser's state, which exists only after the first step."""
        moments = [state[name] for state in self._adam.state.values() for name in sorted(state)]
        return [*self._all, self._momentum, *moments]

    def step(self) -> None:
        with torch.no_grad():
            nn.utils.clip_grad_norm_(self._all, 1.0)
            self._adam.step()
            gradient = torch.cat([block.grad for block in self._blocks if block.grad is not None])
            gradient = gradient.view_as(self._momentum)
            direction = orthogonalised(gradient.lerp_(self._momentum.lerp_(gradient, 0.05), 0.95))
            change = torch.cat(self._blocks).mul_(WEIGHT_DECAY)
            change.add_(direction.flatten(0, 1), alpha=0.2 * direction.shape[-1] ** 0.5).mul_(self._rate)
            for block, part in zip(self._blocks, torch.split(change, [len(b) for b in self._blocks]), strict=True):
                block.sub_(part)


def orthogonalised(matrices: Tensor) -> Tensor:
    """Five Newton-Schulz steps towards the nearest orthogonal matrices."""
    x: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if x.is_cuda else x
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
