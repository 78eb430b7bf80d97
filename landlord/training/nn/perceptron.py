# mypy: allow-subclassing-any
"""The small network that `landlord.ai.champion.network.perceptron` runs, and how it learns."""

import torch
from torch import Tensor, nn

from landlord.ai.champion.network import Floats


class Perceptron(nn.Module):
    def __init__(self, inputs: int, first: int, second: int, outputs: int) -> None:
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(inputs, first), nn.Linear(first, second), nn.Linear(second, outputs)])

    def forward(self, x: Tensor) -> Tensor:
        out: Tensor = self.layers[2](self.layers[1](self.layers[0](x).relu()).relu())
        return out

    def arrays(self) -> dict[str, Floats]:
        names = [f"{kind}{layer}" for layer in range(3) for kind in "wb"]
        return {name: tensor.detach().cpu().numpy() for name, tensor in zip(names, self.parameters(), strict=True)}


class Learner:
    """AdamW, at a rate that falls to nothing as the fit goes on."""

    def __init__(self, net: Perceptron, rate: float, decay: float) -> None:
        self._adam, self._rate = torch.optim.AdamW(net.parameters(), weight_decay=decay, fused=True), rate

    def step(self, loss: Tensor, share_done: float) -> None:
        self._adam.param_groups[0]["lr"] = self._rate * (1 - share_done)
        self._adam.zero_grad()
        torch.autograd.backward(loss)
        self._adam.step()
