"""Weighs guessed deals by how well they explain the moves that the other seats chose.

The mimic, a small copy of the policy, is given each guessed hand at each of those turns, and says how likely the move
was. The other seats may be people, so each is taken to be either sharp or casual, and its moves say which.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landlord.ai.actions import BODIES, LENGTHS, PASS, SPENT
from landlord.ai.champion.network import WEIGHTS, Floats, bits_of, embed, read_weights, through_blocks
from landlord.ai.packed import DECK, EIGHTS, ONES, levels_of_each
from landlord.ai.table import PastAction, Seats

MIMIC = WEIGHTS / "mimic.npz"
ROUNDS = ((2, 64), (3, 28), (9, 16))  # the choices that each round replays, and the deals that survive it
CASUAL_AT_FIRST = 0.4
# For a sharp seat and a casual one: how much it heeds the mimic's logits, and how often it picks any move at all.
HEED, SLIP = np.array([1, 0.25], np.float32)[:, None, None], np.array([0.03, 0.4])[:, None]
Cards = NDArray[np.int64]

_SPENT = np.array(SPENT)
_PAIRS_NEEDED = np.zeros(len(SPENT), np.uint8)  # ranks that hold a pair, the body's own among them
_PAIRS_NEEDED[: len(BODIES)] = [body.length + body.kickers if body.kicker_width == 2 else 0 for body in BODIES]


class Guesses(NamedTuple):
    """Distinct deals, a row each, and weights that sum to 1."""

    deals: Cards
    weights: NDArray[np.float64]
    casual: NDArray[np.float64]  # by deal and seat: the chance that the seat is casual, if that was the deal

    def in_light_of(self, choices: Sequence[PastAction]) -> "Guesses":
        weights, casual = self.weights.copy(), self.casual.copy()
        for choice, (if_sharp, if_casual) in zip(choices, chances(choices, self.deals), strict=True):
            before = casual[:, choice.table.turn]
            likely = (1 - before) * if_sharp + before * if_casual
            before *= if_casual / likely
            weights *= likely
        return Guesses(self.deals, weights / weights.sum(), casual)

    def casual_opponents(self, role: int) -> float:
        """The chance that an opponent of this role is casual."""
        return float(np.mean(self.weights @ (self.casual[:, :1] if role else self.casual[:, 1:])))

    def thinned(self, count: int, dice: np.random.Generator) -> "Guesses":
        """At most so many, by priority sampling: the heavy ones stay, and some light ones stand for the rest."""
        if len(self.deals) <= count:
            return self
        priorities = self.weights / (1 - dice.random(len(self.deals)))
        order = np.argsort(-priorities)
        weights = np.maximum(self.weights[order[:count]], priorities[order[count]])
        return Guesses(self.deals[order[:count]], weights / weights.sum(), self.casual[order[:count]])


def in_hindsight(deals: Sequence[Seats], choices: Sequence[PastAction], dice: np.random.Generator) -> Guesses:
    """The deals that best explain these choices. The most telling come first, so that poor deals drop out early."""
    drawn, waiting = Counter(deals), sorted(choices, key=_reticence)
    shares = np.array(list(drawn.values())) / len(deals)
    guesses = Guesses(np.array(list(drawn)), shares, np.full((len(drawn), 3), CASUAL_AT_FIRST))
    for replayed, kept in ROUNDS:
        if waiting:
            guesses = guesses.in_light_of(waiting[:replayed])
        guesses, waiting = guesses.thinned(kept, dice), waiting[replayed:]
    return guesses


def chances(choices: Sequence[PastAction], deals: Cards) -> NDArray[np.float64]:
    """How likely each choice was, by choice, then for a sharp seat and a casual one, then by deal."""
    weights, tables = read_weights(MIMIC), [choice.table for choice in choices]
    gone = np.array([(table.played[table.turn] + table.pending, sum(table.played) + table.pending) for table in tables])
    hands = deals.T[[table.turn for table in tables]] - gone[:, :1]
    options = [_options(choice, held) for choice, held in zip(choices, hands, strict=True)]
    free = np.array([legal.sum(1) > 1 for _, legal in options])

    # Only the first two words of a view, the hand and the unseen cards, differ between deals.
    public = [(0, 0, *table.words(int(deals[0, table.turn]))[2:]) for table in tables]
    private = levels_of_each(np.stack([hands[free], (DECK - hands - gone[:, 1:])[free]], 1))
    x = (embed(bits_of(public), weights["embed"]) + weights["embed_bias"]).repeat(free.sum(1), 0)
    x += bits_of(private).astype(np.float32) @ weights["embed"][: 2 * 64]
    by_choice = np.split(through_blocks(x, MIMIC), free.sum(1).cumsum()[:-1])

    found = np.ones((len(choices), len(HEED), len(deals)))
    for row, ((actions, legal), hidden) in enumerate(zip(options, by_choice, strict=True)):
        offered = legal[free[row]]
        odds: Floats = np.exp(HEED * (hidden @ weights["head"][actions].T + weights["head_bias"][actions])) * offered
        heeded = odds[..., actions.index(choices[row].action)] / odds.sum(2)
        found[row][:, free[row]] = (1 - SLIP) * heeded + SLIP / offered.sum(1)
    return found


def _options(choice: PastAction, hands: Cards) -> tuple[list[int], NDArray[np.bool_]]:
    """The actions that any of these hands had, and which hand had which. Rare limits on kickers are overlooked."""
    table, held = choice.table, levels_of_each(hands)
    most = int(np.bitwise_or.reduce(held))
    union = sum(most >> level & ONES for level in range(4))
    actions = list(table.legal(union + table.played[table.turn] + table.pending))
    if not table.left:
        actions = [action for action in actions if LENGTHS[action] <= table.sizes[table.turn]]
    legal = (hands[:, None] | EIGHTS) - _SPENT[actions] & EIGHTS == EIGHTS
    return actions, legal & (np.bitwise_count(held & 2 * ONES)[:, None] >= _PAIRS_NEEDED[actions])


def _reticence(choice: PastAction) -> int:
    """A lead says most about a hand, and letting a partner's play stand says least."""
    table = choice.table
    if table.left:
        return 3
    if not table.target:
        return 0
    if table.turn and table.owner:
        return 4 if choice.action == PASS else 1
    return 2
