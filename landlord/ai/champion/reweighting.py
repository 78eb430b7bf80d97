"""Importance weights for sampled deals: how likely each deal makes the moves that the other seats chose.

A small copy of the policy replays each of those turns with each sampled hand. The other seats may be people, so each
is modelled as either strong or casual, and its moves update the chance of each by Bayes' rule.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landlord.ai.actions import ACTIONS, BODIES, LENGTHS, PASS, SPENT, answers, held_by
from landlord.ai.champion.network import WEIGHTS, Floats, bits_of, loaded, through_blocks
from landlord.ai.packed import DECK, EIGHTS, ONES, size, thermometer_each
from landlord.ai.table import PastAction, Table

SMALL_POLICY = WEIGHTS / "mimic.npz"
ROUNDS = ((2, 36), (3, 20), (7, 16))  # For each round: the actions replayed, and the deals kept after it.
CASUAL_PRIOR = 0.4
# For a strong seat and a casual one: the factor on the small policy's logits, and the share of random moves.
INVERSE_TEMPERATURE, EPSILON = np.array([1, 0.25], np.float32)[:, None, None], np.array([0.03, 0.4])[:, None]
Cards = NDArray[np.int64]

_SPENT = np.array(SPENT)
_NO_LONGER_THAN = [sum(1 << body for body, length in enumerate(LENGTHS) if length <= most) for most in range(21)]
_PAIRS_NEEDED = np.zeros(len(SPENT), np.uint8)  # ranks that hold a pair, the body's own among them
_PAIRS_NEEDED[: len(BODIES)] = [body.length + body.kickers if body.kicker_width == 2 else 0 for body in BODIES]


class WeightedDeals(NamedTuple):
    """Distinct deals, a row each, and weights that sum to 1."""

    deals: Cards
    weights: NDArray[np.float64]
    casual: NDArray[np.float64]  # by deal and seat: the chance that the seat is casual, if that was the deal

    def updated(self, choices: Sequence[PastAction]) -> "WeightedDeals":
        weights, casual = self.weights.copy(), self.casual.copy()
        for choice, (if_strong, if_casual) in zip(choices, likelihoods(choices, self.deals), strict=True):
            before = casual[:, choice.table.turn]
            likely = (1 - before) * if_strong + before * if_casual
            before *= if_casual / likely
            weights *= likely
        return WeightedDeals(self.deals, weights / weights.sum(), casual)

    def casual_opponents(self, role: int) -> float:
        """The chance that an opponent of this role is casual."""
        return float(np.mean(self.weights @ (self.casual[:, :1] if role else self.casual[:, 1:])))

    def resampled(self, count: int, rng: np.random.Generator) -> "WeightedDeals":
        """At most `count` deals, by priority sampling: the heavy ones stay, and a few light ones represent the rest."""
        if len(self.deals) <= count:
            return self
        priorities = self.weights / (1 - rng.random(len(self.deals)))
        order = np.argsort(-priorities)
        weights = np.maximum(self.weights[order[:count]], priorities[order[count]])
        return WeightedDeals(self.deals[order[:count]], weights / weights.sum(), self.casual[order[:count]])


def reweight(deals: Cards, choices: Sequence[PastAction], rng: np.random.Generator) -> WeightedDeals:
    """The deals that best explain these choices. The most informative go first, so poor deals drop out early."""
    # The seat's own hand is the same in every deal, so the difference of two hands tells the deals apart.
    _, distinct, counts = np.unique(deals[:, 0] - deals[:, 1], return_index=True, return_counts=True)
    sampled = WeightedDeals(deals[distinct], counts / len(deals), np.full((len(counts), 3), CASUAL_PRIOR))
    waiting = sorted(choices, key=_replay_order)
    for replayed, kept in ROUNDS:
        if waiting:
            sampled = sampled.updated(waiting[:replayed])
        sampled, waiting = sampled.resampled(kept, rng), waiting[replayed:]
    return sampled


def likelihoods(choices: Sequence[PastAction], deals: Cards) -> NDArray[np.float64]:
    """How likely each choice was, by choice, then for a strong seat and a casual one, then by deal."""
    weights, tables = loaded(SMALL_POLICY), [choice.table for choice in choices]
    gone = np.array([(table.played[table.turn] + table.pending, sum(table.played) + table.pending) for table in tables])
    hands = deals.T[[table.turn for table in tables]] - gone[:, :1]
    actions, legal = _options(tables, hands)
    free = legal.sum(2) > 1  # A forced action says nothing, so the network is not asked about it.
    choice_of_row, offered = free.nonzero()[0], legal[free]

    # Only the first two words of a view, the hand and the unseen cards, differ between deals.
    private = thermometer_each(np.stack([hands, DECK - hands - gone[:, 1:]], 2)[free])
    x = bits_of(private).astype(np.float32) @ weights["embed"][: 2 * 64]
    x += np.array([_public_input(table) for table in tables])[choice_of_row]
    logits = through_blocks(x, SMALL_POLICY, exact=False) @ weights["head"][actions].T + weights["head_bias"][actions]

    odds: Floats = np.exp(INVERSE_TEMPERATURE * logits) * offered
    chosen = actions.searchsorted([choice.action for choice in choices])[choice_of_row]
    softmax = odds[:, np.arange(len(chosen)), chosen] / odds.sum(2)
    found = np.ones((len(EPSILON), *free.shape))
    found[:, free] = (1 - EPSILON) * softmax + EPSILON / offered.sum(1)
    return found.swapaxes(0, 1)


@lru_cache(maxsize=1 << 12)  # Later searches in a hand replay the same choices.
def _public_input(table: Table) -> Floats:
    """What the words that every seat knows add to the small policy's first layer."""
    weights = loaded(SMALL_POLICY)
    used = bits_of([(0, 0, *table.public_words(table.sizes[table.turn] - size(table.pending)))])[0].nonzero()[0]
    summed: Floats = weights["embed"].take(used, 0).sum(0) + weights["embed_bias"]
    return summed


def _options(tables: Sequence[Table], hands: Cards) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """All actions that any hand had, and which were legal by table and hand. Rare limits on kickers are ignored."""
    held, masks = thermometer_each(hands), []
    for table, most in zip(tables, np.bitwise_or.reduce(held, 1).tolist(), strict=True):
        union = (most & ONES) + (most >> 1 & ONES) + (most >> 2 & ONES) + (most >> 3 & ONES)
        if table.left:
            mask = sum(1 << action for action in table.legal(union + table.played[table.turn] + table.pending))
        else:
            mask = answers(table.target) & held_by(union) & _NO_LONGER_THAN[table.sizes[table.turn]]
            mask |= bool(table.target) << PASS
        masks.append(mask.to_bytes(ACTIONS // 8 + 1, "little"))
    offered = np.unpackbits(np.frombuffer(b"".join(masks), np.uint8).reshape(len(tables), -1), 1, bitorder="little")
    actions = np.flatnonzero(offered.any(0))
    legal = (hands[..., None] | EIGHTS) - _SPENT[actions] & EIGHTS == EIGHTS
    legal &= np.bitwise_count(held & 2 * ONES)[..., None] >= _PAIRS_NEEDED[actions]
    return actions, legal & offered.view(bool)[:, None, actions]


def _replay_order(choice: PastAction) -> int:
    """A lead says most about a hand, and letting a partner's play stand says least."""
    table = choice.table
    if table.left:
        return 3
    if not table.target:
        return 0
    if table.turn and table.owner:
        return 4 if choice.action == PASS else 1
    return 2
