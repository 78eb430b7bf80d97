"""The champion's networks, run with NumPy: residual SwiGLU blocks over the bits of a Table's words.

A row's result never depends on the other rows of its batch. BLAS picks its order of addition by the shape of a matrix,
so both sides of each product are first rounded to about 12 bits. Every sum is then exact in float32, in any order.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.table import BID_WORDS, FIRST_BID_BIT, Table

Floats = NDArray[np.float32]
Words = Sequence[Sequence[int]] | NDArray[np.uint64] | NDArray[np.int64]
WEIGHTS = Path(__file__).parent.with_name("weights")
POLICY = WEIGHTS / "policy.npz"
READS_BIDS = "reads_bids"  # an array that marks a file whose network was trained with the bids as input
CHUNK = 192  # Rows go through the blocks this many at a time, so that they stay in the processor's cache.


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
    if weights.pop(READS_BIDS, None) is None and "embed" in weights:
        for word in BID_WORDS:  # These rows still hold their random first values.
            weights["embed"][64 * word + FIRST_BID_BIT : 64 * (word + 1)] = 0
    return weights


@cache
def loaded(path: Path) -> dict[str, Floats]:
    """A file's arrays, rounded for `linear` and `embed`, and in the memory order that multiplies fastest."""
    weights = read_weights(path)
    if "embed" in weights:
        weights["embed"] = np.ldexp(np.round(np.ldexp(weights["embed"], 12)), -12)
        weights["gate"], weights["up"] = np.split(weights["up"], 2, 1)
    for name in {"gate", "up", "down", "head", "w0", "w1", "w2"} & set(weights):
        weights[name] = np.ascontiguousarray(rounded(weights[name]).mT).mT
    return weights


def load_all() -> None:
    """Reads every shipped file now, so that no move has to wait for one."""
    for path in WEIGHTS.glob("*.npz"):
        loaded(path)


def rounded(x: Floats) -> Floats:
    """Each row, rounded to multiples of a power of two, such that its length is under 2^12 of those units.

    By the Cauchy-Schwarz inequality, any partial sum in the dot product of two such rows is under 2^24 units.
    """
    _, exponent = np.frexp(1.01 * np.sqrt(np.vecdot(x, x)))
    large = np.ldexp(np.float32(1.5 * 2**11), exponent)[..., None]  # Adding this drops the bits below the unit.
    result: Floats = x + large
    result -= large
    return result


def linear(x: Floats, weights: Floats) -> Floats:
    """`weights` has a row for each output, and comes from `loaded`."""
    return rounded(x) @ weights.T


def bits_of(words: Words) -> NDArray[np.uint8]:
    return np.unpackbits(np.array(words, "<u8").view(np.uint8), axis=1, bitorder="little")


def embed(bits: NDArray[np.uint8], table: Floats) -> Floats:
    """`bits @ table`, reading only the rows that are used."""
    used = bits.max(0, initial=0).nonzero()[0]
    summed: Floats = bits.take(used, 1).astype(np.float32) @ table.take(used, 0)
    return summed


def features(words: Words, path: Path = POLICY) -> Floats:
    """The last hidden layer, a row for each list of words."""
    weights, bits = loaded(path), bits_of(words)
    parts = np.array_split(bits, len(bits) // CHUNK + 1) if len(bits) > CHUNK else [bits]
    return np.vstack([through_blocks(embed(part, weights["embed"]) + weights["embed_bias"], path) for part in parts])


def through_blocks(x: Floats, path: Path, exact: bool = True) -> Floats:
    """Rows that are never batched with another position's need not be `exact`, which saves the rounding."""
    weights, prepared = loaded(path), rounded if exact else np.asarray
    for gate, up, down in zip(weights["gate"], weights["up"], weights["down"], strict=True):
        inputs = prepared(normalised(x))
        x += prepared(swiglu(inputs @ gate.T, inputs @ up.T)) @ down.T
    return normalised(x)


def outputs(hidden: Floats, path: Path = POLICY) -> Floats:
    weights = loaded(path)
    return linear(hidden, weights["head"]) + weights["head_bias"]


def forward(words: Words, path: Path = POLICY) -> Floats:
    """A network's outputs. For a policy, those are the logits of all actions, legal or not."""
    return outputs(features(words, path), path)


def perceptron(x: Floats, path: Path) -> Floats:
    """A small network of two ReLU layers and a linear one."""
    weights, x = loaded(path), x.astype(np.float32, copy=False)
    for layer in range(2):
        x = np.maximum(linear(x, weights[f"w{layer}"]) + weights[f"b{layer}"], 0)
    return linear(x, weights["w2"]) + weights["b2"]


def sigmoid(x: Floats) -> Floats:
    chance: Floats = 0.5 + 0.5 * np.tanh(0.5 * x)
    return chance


def best_actions(seats: Sequence[tuple[Table, int]], path: Path = POLICY) -> list[int]:
    """The policy's next action at each table, for the seat on turn with these dealt cards."""
    legal = [table.legal(dealt) for table, dealt in seats]
    actions = [choices[0] for choices in legal]
    if undecided := [row for row, choices in enumerate(legal) if len(choices) > 1]:
        by_row = forward([seats[row][0].words(seats[row][1]) for row in undecided], path)
        for row, logits in zip(undecided, by_row, strict=True):
            actions[row] = max(legal[row], key=logits.item)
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


@np.errstate(over="ignore")  # A very negative gate overflows to infinity, which gives the right answer, zero.
def swiglu(gate: Floats, value: Floats) -> Floats:
    """gate × sigmoid(gate) × value, worked out in place."""
    out: Floats = np.negative(gate)
    np.exp(out, out=out)
    out += 1
    np.divide(gate, out, out=out)
    out *= value
    return out


def normalised(x: Floats) -> Floats:
    scaled: Floats = x * ((np.vecdot(x, x) / x.shape[1] + 1e-6) ** -0.5)[:, None]
    return scaled
