# mypy: allow-subclassing-any
"""The small network that `landlord.ai.network.perceptron` runs."""

from torch import Tensor, nn

from landlord.ai.network import Floats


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
