# mypy: allow-subclassing-any
"""The network of the policy and the critic alike. landlord.ai.champion.network runs it with NumPy."""

from collections.abc import Iterable, Mapping

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

HEAD = 384  # outputs: the actions, padding, and a value in the last place
Arrays = dict[str, NDArray[np.float16]]


class Net(nn.Module):
    """Residual SwiGLU blocks over the bits of an observation's first `reads` bytes."""

    def __init__(self, reads: int, width: int, depth: int, outputs: int = HEAD) -> None:
        super().__init__()
        self.reads = reads
        self.embed = nn.Parameter(torch.randn(8 * reads, width) * 0.03)
        self.embed_bias = nn.Parameter(torch.zeros(width))
        self.up = nn.ParameterList(torch.randn(2 * width, width) / width**0.5 for _ in range(depth))
        self.down = nn.ParameterList(torch.randn(width, width) * 0.01 for _ in range(depth))
        self.head = nn.Parameter(torch.zeros(outputs, width))
        self.head_bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, rows: Tensor) -> Tensor:
        precision = torch.bfloat16 if rows.is_cuda else torch.float32
        x = bits(rows[:, : self.reads]).to(precision) @ self.embed.to(precision) + self.embed_bias.to(precision)
        x = through_blocks(x, self.up, self.down)
        return functional.linear(x, self.head.to(precision)).float() + self.head_bias

    def arrays(self, outputs: int) -> Arrays:
        """As a weights file holds it, with only the first outputs."""
        tensors = {
            "embed": self.embed,
            "embed_bias": self.embed_bias,
            "up": torch.stack(list(self.up)),
            "down": torch.stack(list(self.down)),
            "head": self.head[:outputs],
            "head_bias": self.head_bias[:outputs],
        }
        return {name: tensor.detach().half().cpu().numpy() for name, tensor in tensors.items()}

    def load(self, arrays: Mapping[str, NDArray[np.floating]]) -> None:
        """The reverse of `arrays`. Outputs that they lack become zero."""
        weights = {name: torch.tensor(array).float() for name, array in arrays.items()}
        for name in ("up", "down"):
            weights |= {f"{name}.{block}": matrix for block, matrix in enumerate(weights.pop(name))}
        missing = len(self.head) - len(weights["head"])
        weights["head"] = functional.pad(weights["head"], (0, 0, 0, missing))
        weights["head_bias"] = functional.pad(weights["head_bias"], (0, missing))
        self.load_state_dict(weights)


def from_arrays(arrays: Mapping[str, NDArray[np.floating]]) -> Net:
    net = Net(len(arrays["embed"]) // 8, len(arrays["embed_bias"]), len(arrays["up"]))
    net.load(arrays)
    return net


def bits(packed: Tensor) -> Tensor:
    shifts = torch.arange(8, dtype=torch.uint8, device=packed.device)
    return (packed[..., None] >> shifts & 1).flatten(-2)


def through_blocks(x: Tensor, ups: Iterable[Tensor], downs: Iterable[Tensor]) -> Tensor:
    for up, down in zip(ups, downs, strict=True):
        gate, value = functional.linear(normalised(x), up.to(x.dtype)).chunk(2, -1)
        x = x + functional.linear(functional.silu(gate) * value, down.to(x.dtype))
    return normalised(x)


def normalised(x: Tensor) -> Tensor:
    exact = x.float()
    return (exact * torch.rsqrt(exact.square().mean(-1, keepdim=True) + 1e-6)).to(x.dtype)
