"""Weight files small enough to ship."""

from pathlib import Path
from typing import Any

import numpy as np

from landlord.ai.champion.network import READS_BIDS, Floats, bits_of
from landlord.ai.packed import DECK, thermometer
from landlord.ai.table import CARD_WORDS

LARGE = 10_000


def save_small(path: Path, weights: dict[str, Floats], steps: int = 127) -> None:
    """Large arrays become int8 with a scale for each row, which `read_weights` undoes. Fewer steps compress better."""
    arrays: dict[str, Any] = dict(weights)
    for name, array in weights.items():
        if array.size > LARGE and array.shape[-1] > 16:
            scale = np.maximum(np.abs(array).max(-1, keepdims=True), 1e-12) / steps
            arrays |= {name: np.round(array / scale).astype(np.int8), f"{name}_scale": scale}
    save_compressed(path, arrays)


def save_halves(path: Path, weights: dict[str, Floats]) -> None:
    """Saves float16, the precision in which training exports a policy."""
    save_compressed(path, {name: array.astype("<f2") for name, array in weights.items()})


def save_compressed(path: Path, arrays: dict[str, Any]) -> None:
    """Zeroes the weights of inputs that can never be set, such as a second red joker. No output changes."""
    if "embed" in arrays:
        words = [thermometer(DECK) if word in CARD_WORDS else 2**64 - 1 for word in range(len(arrays["embed"]) // 64)]
        arrays = arrays | {"embed": np.where(bits_of([words]).T, arrays["embed"], 0), READS_BIDS: np.array(True)}
    halves = {name: array for name, array in arrays.items() if array.dtype == np.float16}
    apart = {name: np.moveaxis(array[..., None].view(np.uint8), -1, 0).copy() for name, array in halves.items()}
    np.savez_compressed(path, **arrays | apart)
