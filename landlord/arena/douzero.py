"""Plays DouZero's checkpoints, with the features and the network of its paper (arXiv 2106.06135)."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from landlord.arena.contestant import BadPlayer
from landlord.arena.known import Known
from landlord.rules import classify, legal_plays
from landlord.rules.cards import count_ranks
from landlord.rules.combos import is_bomb

POSITIONS = ("landlord", "landlord_down", "landlord_up")  # by role
INPUTS = (373, 484, 484)
HISTORY = 15
MAX_BYTES = 64 << 20  # A checkpoint has 6 MB.

Floats = NDArray[np.float32]
_RANK_OF_VALUE = np.array([*np.repeat(range(13), 4), 13, 14])
_MORE_THAN = np.array([*[0, 1, 2, 3] * 13, 0, 0])


class Network(nn.Module):
    """Its parameters have the names that they have in a checkpoint."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(3 * 54, 128, batch_first=True)
        sizes = (128 + inputs, *[512] * 5, 1)
        self.layers = [nn.Linear(before, after) for before, after in pairwise(sizes)]
        for number, layer in enumerate(self.layers, 1):
            self.add_module(f"dense{number}", layer)

    def forward(self, history: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
        """The value of each row's move. All rows share one history."""
        summary = self.lstm(history[None])[0][:, -1]
        hidden = torch.cat([summary.expand(len(rows), -1), rows], 1)
        for layer in self.layers[:-1]:
            hidden = layer(hidden).relu()
        values: torch.Tensor = self.layers[-1](hidden)
        return values[:, 0]


def suggest(networks: list[Network], hand: str, role: int, kitty: str, history: list[str]) -> str:
    target = Known.of(hand, history).target
    moves = [play.ranks for play in legal_plays(hand, classify(target) if target else None)] + [""] * bool(target)
    if len(moves) == 1:
        return moves[0]
    with torch.inference_mode():
        values = networks[role](*map(torch.from_numpy, features(hand, role, history, moves)))
    return moves[int(values.argmax())]


def features(hand: str, role: int, history: list[str], moves: list[str]) -> tuple[Floats, Floats]:
    """DouZero's `z`, and its `x_batch` with one row for each of `moves`."""
    played, left, unseen, target = Known.of(hand, history)
    recent = ([""] * HISTORY + history)[-HISTORY:]
    if role == 0:
        cards = [hand, unseen, target, played[2], played[1]]
        counts = [np.eye(17)[left[2] - 1], np.eye(17)[left[1] - 1]]
    else:
        partner = 3 - role
        cards = [hand, unseen, played[0], played[partner], target, recent[-role], recent[role - 3]]
        counts = [np.eye(20)[left[0] - 1], np.eye(17)[left[partner] - 1]]
    bombs = sum(is_bomb(combo) for move in history if move and (combo := classify(move)))
    shared = np.concatenate([_encoded(cards).ravel(), *counts, np.eye(15)[bombs]], dtype=np.float32)
    return _encoded(recent).reshape(5, -1), np.hstack([np.tile(shared, (len(moves), 1)), _encoded(moves)])


@cache
def load(folder: Path) -> list[Network]:
    """The three networks, by role. Raises BadPlayer."""
    try:
        return [_network(_checkpoint(folder, name), inputs) for name, inputs in zip(POSITIONS, INPUTS, strict=True)]
    except OSError as error:
        raise BadPlayer(f"cannot read {error.filename}: {error.strerror}") from None


def _encoded(sets: list[str]) -> Floats:
    counts = np.array([count_ranks(ranks) for ranks in sets])
    return (counts[:, _RANK_OF_VALUE] > _MORE_THAN).astype(np.float32)


def _checkpoint(folder: Path, position: str) -> Path:
    """The file under its published name, or else the latest that DouZero's trainer saved."""
    found = [
        (float(match[1] or "inf"), path)
        for path in folder.iterdir()
        if (match := re.fullmatch(rf"{position}(?:_weights_(\d+))?\.ckpt", path.name))
    ]
    if not found:
        raise BadPlayer(f"{folder} has no {position}.ckpt, and no {position}_weights_FRAMES.ckpt")
    return max(found)[1]


def _network(path: Path, inputs: int) -> Network:
    if path.stat().st_size > MAX_BYTES:
        raise BadPlayer(f"{path} is larger than {MAX_BYTES >> 20} MiB, which no DouZero checkpoint is")
    with path.open("rb") as file:
        try:
            weights = torch.load(file, map_location="cpu", weights_only=True)
        except Exception:  # PyTorch's own message advises running the file's code.
            raise BadPlayer(f"{path} is damaged, or holds more than weights; code in a file is never run") from None
    network = Network(inputs)
    try:
        network.load_state_dict(weights)
    except (RuntimeError, TypeError, AttributeError) as error:
        cause = " ".join(str(error).split())[:300]
        raise BadPlayer(f"{path} does not fit DouZero's network for that position: {cause}") from None
    if not all(values.isfinite().all() for values in network.parameters()):
        raise BadPlayer(f"{path} has weights that are not finite")
    return network
