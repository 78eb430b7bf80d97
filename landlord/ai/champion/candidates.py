"""Picks the moves to search. A small network predicts how much each may gain over the policy's choice."""

from collections.abc import Sequence
from math import log1p
from pathlib import Path
from typing import NamedTuple

import numpy as np

from landlord.ai.actions import BODIES, KINDS, LENGTHS, SPENT
from landlord.ai.champion.network import WEIGHTS, Floats, perceptron
from landlord.ai.packed import bombs_in, has_bomb
from landlord.ai.table import Table

CANDIDATES = WEIGHTS / "triage.npz"
LOG_GAIN_OFFSET = -4  # The network's output is added to this, the log of a typical gain.
_BODY_FEATURES = [
    [*(kind == body.kind for kind in range(len(KINDS))), body.low / 7, length / 4]
    for body, length in zip(BODIES, LENGTHS, strict=True)
]


class ShortlistLimits(NamedTuple):
    max_cards: int  # in all hands together; earlier in the hand, search finds nothing that the policy missed
    max_bodies: int
    max_gap: float  # below the policy's choice, in logits


# The policy was not trained for points, so it errs more with a bomb in hand.
WITHOUT_BOMB, WITH_BOMB = ShortlistLimits(45, 5, 13), ShortlistLimits(54, 8, 32)


def shortlist(table: Table, dealt: int, logits: Floats) -> list[int]:
    """The policy's choice of body, and then those that might be better."""
    limits = WITH_BOMB if has_bomb(table.hand(dealt)) else WITHOUT_BOMB
    legal = sorted(table.legal(dealt), key=logits.item, reverse=True)
    top = legal[: 1 if sum(table.sizes) > limits.max_cards else limits.max_bodies]
    return [action for action in top if logits[legal[0]] - logits[action] < limits.max_gap]


def candidate_features(table: Table, dealt: int, actions: Sequence[int], hidden: Floats, logits: Floats) -> Floats:
    """The network's input, a row for each action but the first, which is the policy's choice."""
    hand, sizes, gaps = table.hand(dealt), table.sizes, [logits.item(actions[0]) - logits.item(a) for a in actions]
    held, kept = bombs_in(hand), [bombs_in(hand - SPENT[action]) for action in actions]
    choice, *others = (
        [*_BODY_FEATURES[action], bombs < held, bombs > 0, gap / 8, log1p(gap)]
        for action, bombs, gap in zip(actions, kept, gaps, strict=True)
    )
    facts = [table.turn == 0, table.turn == 1, not table.target, gaps[1] / 8, min(sizes) / 8, sizes[table.turn] / 10]
    shared = [*choice, *facts, *(size / 10 for size in sizes)]
    inputs = np.empty((len(others), len(hidden) + len(shared) + len(choice)), np.float32)
    inputs[:, : len(hidden)], inputs[:, len(hidden) :] = hidden / 4, [shared + other for other in others]
    return inputs


def expected_gain(inputs: Floats, path: Path = CANDIDATES) -> Floats:
    """The gain, in stakes, that a search may expect from trying each row's action."""
    gain: Floats = np.exp(LOG_GAIN_OFFSET + perceptron(inputs, path)[:, 0])
    return gain
