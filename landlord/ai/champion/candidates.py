"""Which moves are worth a search: a small network foresees what each might gain over the policy's choice."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from landlord.ai.actions import BODIES, KINDS, LENGTHS, SPENT
from landlord.ai.champion.network import WEIGHTS, Floats, perceptron
from landlord.ai.packed import bombs_in, has_bomb
from landlord.ai.table import Table

TRIAGE = WEIGHTS / "triage.npz"
USUAL = -4  # the log of a common gain, from which the network starts
_TRAITS = np.array(
    [[*np.eye(len(KINDS))[body.kind], body.low / 7, length / 4] for body, length in zip(BODIES, LENGTHS, strict=True)],
    np.float32,
)


class Reach(NamedTuple):
    most_cards: int  # in all hands; any earlier, the critic sees nothing that the policy has missed
    most_bodies: int
    widest_gap: float  # below the policy's choice, in logits


# The policy was not trained for points, so it errs more with a bomb in hand.
WITHOUT_BOMB, WITH_BOMB = Reach(45, 5, 13), Reach(54, 8, 32)


def within_reach(table: Table, dealt: int, liking: Floats) -> list[int]:
    """The policy's choice of body, and then those that might be better."""
    reach = WITH_BOMB if has_bomb(table.hand(dealt)) else WITHOUT_BOMB
    legal = sorted(table.legal(dealt), key=liking.item, reverse=True)
    likeliest = legal[: 1 if sum(table.sizes) > reach.most_cards else reach.most_bodies]
    return [action for action in likeliest if liking[legal[0]] - liking[action] < reach.widest_gap]


def case_for(table: Table, dealt: int, actions: Sequence[int], thoughts: Floats, liking: Floats) -> Floats:
    """The network's input, a row for each action but the first, which is the policy's choice."""
    hand, sizes, gaps = table.hand(dealt), table.sizes, liking[actions[0]] - liking[list(actions)]
    held, kept = bombs_in(hand), np.array([bombs_in(hand - SPENT[action]) for action in actions])
    each = np.column_stack([_TRAITS[list(actions)], kept < held, kept > 0, gaps / 8, np.log1p(gaps)])
    facts = [table.turn == 0, table.turn == 1, not table.target, gaps[1] / 8, min(sizes) / 8, sizes[table.turn] / 10]
    shared = np.concatenate([thoughts / 4, each[0], facts, np.divide(sizes, 10)])
    return np.hstack([np.tile(shared, (len(actions) - 1, 1)), each[1:]], dtype=np.float32)


def promise(case: Floats, path: Path = TRIAGE) -> Floats:
    """The gain, in stakes, that a search may expect from trying each row's action."""
    gain: Floats = np.exp(USUAL + perceptron(case, path)[:, 0])
    return gain
