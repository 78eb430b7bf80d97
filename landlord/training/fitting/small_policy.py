# mypy: allow-subclassing-any
"""Distils the policy into the small one of landlord.ai.champion.reweighting."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from landlord.ai.actions import ACTIONS
from landlord.ai.champion.network import Floats, outputs
from landlord.ai.table import SEEN_WORDS
from landlord.training.fitting.descent import Centred, Rows, random_parameter, shuffled, train_network
from landlord.training.fitting.games import Decisions
from landlord.training.nn.model import through_blocks

WIDTH, DEPTH = 128, 3
EPOCHS, BATCH, RATE = 12, 4096, 5e-3
TEMPERATURE = 2.5  # Softer targets also teach the policy's second and third choices.
TOP_ACTIONS, CHUNK, NEVER = 8, 5000, -1e9


class SmallPolicy(nn.Module):
    def __init__(self, decisions: Decisions, policy: Path) -> None:
        super().__init__()
        self._bits, self._legal = Centred(decisions.words[:, :SEEN_WORDS]), decisions.legal
        everything = np.arange(len(self._legal))
        parts = np.array_split(everything, len(everything) // CHUNK + 1)
        outs = ((outputs(decisions.hidden[rows].astype(np.float32), policy), rows) for rows in parts)
        best = [
            self._only_legal(torch.from_numpy(logits) / TEMPERATURE, rows).topk(TOP_ACTIONS) for logits, rows in outs
        ]
        self._top_actions = torch.cat([part.indices for part in best])
        self._shares = torch.cat([part.values for part in best]).softmax(1)

        self.embed, self.embed_bias = random_parameter(0.08, self._bits.width, WIDTH), random_parameter(0, WIDTH)
        self.up = nn.ParameterList(random_parameter(WIDTH**-0.5, 2 * WIDTH, WIDTH) for _ in range(DEPTH))
        self.down = nn.ParameterList(random_parameter(0.02, WIDTH, WIDTH) for _ in range(DEPTH))
        self.head, self.head_bias = random_parameter(0.01, ACTIONS, WIDTH), random_parameter(0, ACTIONS)

    def forward(self, rows: Rows) -> Tensor:
        """The mean cross-entropy from the policy's choices at these rows."""
        x = through_blocks(torch.addmm(self.embed_bias, self._bits[rows], self.embed), self.up, self.down)
        chances = self._only_legal(functional.linear(x, self.head, self.head_bias), rows).log_softmax(1)
        return -(self._shares[rows] * chances.gather(1, self._top_actions[rows])).sum(1).mean()

    def arrays(self) -> dict[str, Floats]:
        """In the policy's format."""
        tensors = {"up": torch.stack(list(self.up)), "down": torch.stack(list(self.down))}
        tensors |= dict(self.named_parameters(recurse=False))
        arrays = {name: tensor.detach().numpy() for name, tensor in tensors.items()}
        arrays["embed"], arrays["embed_bias"] = self._bits.for_plain_bits(arrays["embed"], arrays["embed_bias"])
        return arrays

    def _only_legal(self, outs: Tensor, rows: Rows) -> Tensor:
        legal = torch.from_numpy(np.unpackbits(self._legal[rows], axis=1, count=ACTIONS).view(bool))
        return torch.where(legal, outs[:, :ACTIONS], NEVER)


def fit_small_policy(decisions: Decisions, policy: Path, seed: int) -> SmallPolicy:
    torch.manual_seed(seed)
    net = SmallPolicy(decisions, policy)
    batches = shuffled(np.arange(len(decisions.game)), EPOCHS, BATCH, seed)
    train_network(net, [net.embed, *net.up, *net.down], batches, RATE)
    return net
