"""How a hand stands when every card is known, and how it stands a few moves on."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from landlord.ai.champion.network import WEIGHTS, Floats, logits, sigmoid
from landlord.ai.champion.playout import World, play_on

CRITIC = WEIGHTS / "critic.npz"


class Outlook(NamedTuple):
    """The landlord's prospects, an entry for each world."""

    reward: Floats  # what the policy was trained for: ±(1 + bombs / 2)
    chance: Floats  # of winning


def appraise(worlds: Sequence[World], decisions: int = 0, critic: Path = CRITIC) -> Outlook:
    """The critic's verdict after the policy has made so many more decisions."""
    tables = play_on(worlds, decisions)
    chance = np.array([table.owner == 0 for table in tables], np.float32)
    reward = (2 * chance - 1) * np.array([1 + table.bombs / 2 for table in tables], np.float32)
    if running := [row for row, table in enumerate(tables) if not table.over]:
        verdicts = logits([tables[row].open_words(worlds[row][1]) for row in running], critic)
        reward[running], chance[running] = verdicts[:, 0], sigmoid(verdicts[:, 1])
    return Outlook(reward, chance)
