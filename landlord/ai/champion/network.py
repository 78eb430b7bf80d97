"""The champion's networks, run with NumPy: residual SwiGLU blocks over the bits of a Table's words."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.table import Table

Floats = NDArray[np.float32]
Words = Sequence[Sequence[int]] | NDArray[np.uint64] | NDArray[np.int64]
WEIGHTS = Path(__file__).parent.with_name("weights")
POLICY = WEIGHTS / "policy.npz"


@cache
def read_weights(path: Path) -> dict[str, Floats]:
    """Loads a file's arrays as float32.

    An int8 array is multiplied by the array NAME_scale. A uint8 array holds the low and high bytes of float16 values
    apart, which compresses better.
    """
    with np.load(path) as arrays:
        stored = dict(arrays)
    for name, array in stored.items():
        if array.dtype == np.uint8:
            stored[name] = np.stack(array, -1).view("<f2")[..., 0]
    weights = {name: array.astype(np.float32) for name, array in stored.items()}
    for name in [name for name in weights if name.endswith("_scale")]:
        weights[name.removesuffix("_scale")] *= weights.pop(name)
    for name in {"up", "down"} & set(weights):  # This memory order multiplies fastest.
        weights[name] = np.ascontiguousarray(weights[name].mT).mT
    return weights


def load_all() -> None:
    """Reads every shipped file now, so that no move has to wait for one."""
    for path in WEIGHTS.glob("*.npz"):
        read_weights(path)


def bits_of(words: Words) -> NDArray[np.uint8]:
    return np.unpackbits(np.array(words, "<u8").view(np.uint8), axis=1, bitorder="little")


def embed(bits: NDArray[np.uint8], table: Floats) -> Floats:
    """`bits @ table`, reading only the rows that are used."""
    used = bits.max(0, initial=0).nonzero()[0]
    summed: Floats = bits.take(used, 1).astype(np.float32) @ table.take(used, 0)
    return summed


def features(words: Words, path: Path = POLICY) -> Floats:
    """The last hidden layer, a row for each list of words."""
    weights = read_weights(path)
    return through_blocks(embed(bits_of(words), weights["embed"]) + weights["embed_bias"], path)


def through_blocks(x: Floats, path: Path) -> Floats:
    weights = read_weights(path)
    for up, down in zip(weights["up"], weights["down"], strict=True):
        x += gated(normalised(x) @ up.T) @ down.T
    return normalised(x)


def outputs(hidden: Floats, path: Path = POLICY) -> Floats:
    weights = read_weights(path)
    return hidden @ weights["head"].T + weights["head_bias"]


def forward(words: Words, path: Path = POLICY) -> Floats:
    """A network's outputs. For a policy, those are the logits of all actions, legal or not."""
    return outputs(features(words, path), path)


def perceptron(x: Floats, path: Path) -> Floats:
    """A small network of two ReLU layers and a linear one."""
    weights = read_weights(path)
    for layer in range(2):
        x = np.maximum(x @ weights[f"w{layer}"].T + weights[f"b{layer}"], 0)
    out: Floats = x @ weights["w2"].T + weights["b2"]
    return out


def sigmoid(x: Floats) -> Floats:
    chance: Floats = 0.5 + 0.5 * np.tanh(0.5 * x)
    return chance


def best_actions(seats: Sequence[tuple[Table, int]], path: Path = POLICY) -> list[int]:
    """The policy's next action at each table, for the seat on turn with these dealt cards."""
    legal = [table.legal(dealt) for table, dealt in seats]
    actions = [choices[0] for choices in legal]
    if undecided := [row for row, choices in enumerate(legal) if len(choices) > 1]:
        hidden = features([seats[row][0].words(seats[row][1]) for row in undecided], path)
        offered = list({action for row in undecided for action in legal[row]})  # Only these logits are computed.
        weights, column = read_weights(path), {action: place for place, action in enumerate(offered)}
        all_logits = hidden @ weights["head"][offered].T + weights["head_bias"][offered]
        for row, logits in zip(undecided, all_logits.tolist(), strict=True):
            actions[row] = max([(logits[column[action]], action) for action in legal[row]])[1]
    return actions


def finish_moves(seats: Sequence[tuple[Table, int]], path: Path = POLICY) -> list[Table]:
    """Each table after the policy has made, or completed, one move there."""
    tables = [table for table, _ in seats]
    rows: Sequence[int] = range(len(seats))
    while rows:
        for row, action in zip(rows, best_actions([(tables[row], seats[row][1]) for row in rows], path), strict=True):
            tables[row] = tables[row].after(action)
        rows = [row for row in rows if tables[row].left]
    return tables


def gated(both: Floats) -> Floats:
    """SwiGLU: the first half of each row gates the second."""
    width = both.shape[1] // 2
    half = 0.5 * both[:, :width]
    out: Floats = np.tanh(half)
    out += 1
    out *= half
    out *= both[:, width:]
    return out


def normalised(x: Floats) -> Floats:
    scaled: Floats = x * ((np.vecdot(x, x) / x.shape[1] + 1e-6) ** -0.5)[:, None]
    return scaled
