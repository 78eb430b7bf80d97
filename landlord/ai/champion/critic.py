"""The value network, which evaluates a position with all three hands known."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from landlord.ai.champion.network import WEIGHTS, Floats, forward, sigmoid
from landlord.ai.champion.playout import World, play_on

CRITIC = WEIGHTS / "critic.npz"


class Evaluation(NamedTuple):
    """From the landlord's side, with an entry for each world."""

    reward: Floats  # what the policy was trained for: ±(1 + bombs / 2)
    chance: Floats  # of winning


def evaluate(worlds: Sequence[World], decisions: int = 0, critic: Path = CRITIC) -> Evaluation:
    """Evaluates each world after the policy has played `decisions` more decisions in it."""
    tables = play_on(worlds, decisions)
    chance = np.array([table.owner == 0 for table in tables], np.float32)
    reward = (2 * chance - 1) * np.array([1 + table.bombs / 2 for table in tables], np.float32)
    if running := [row for row, table in enumerate(tables) if not table.over]:
        output = forward([tables[row].open_words(worlds[row][1]) for row in running], critic)
        reward[running], chance[running] = output[:, 0], sigmoid(output[:, 1])
    return Evaluation(reward, chance)
