"""Weighs guessed deals by how well they explain the moves that the other seats chose.

The mimic, a small copy of the policy, is given each guessed hand at each of those turns, and says how likely the move
was. No move is ever held to be impossible, since the other seats may be people.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from landlord.ai.actions import BODIES, LENGTHS, PASS, SPENT
from landlord.ai.network import WEIGHTS, Floats, bits_of, embed, read_weights, through_blocks
from landlord.ai.packed import DECK, EIGHTS, ONES, levels_of_each
from landlord.ai.table import Choice, Seats

MIMIC = WEIGHTS / "mimic.npz"
ROUNDS = ((2, 64), (3, 28), (9, 16))  # the choices that each round replays, and the deals that survive it
SLIP, TRUST = 0.015, 0.95  # added to every chance, and the power to which it is then raised
Cards = NDArray[np.int64]

_SPENT = np.array(SPENT)
_PAIRS_NEEDED = np.zeros(len(SPENT), np.uint8)  # ranks that hold a pair, the body's own among them
_PAIRS_NEEDED[: len(BODIES)] = [body.length + body.kickers if body.kicker_width == 2 else 0 for body in BODIES]


class Guesses(NamedTuple):
    """Distinct deals, a row each, and weights that sum to 1."""

    deals: Cards
    weights: NDArray[np.float64]

    def thinned(self, count: int, dice: np.random.Generator) -> "Guesses":
        """At most so many, by priority sampling: the heavy ones stay, and some light ones stand for the rest."""
        if len(self.deals) <= count:
            return self
        priorities = self.weights / (1 - dice.random(len(self.deals)))
        order = np.argsort(-priorities)
        weights = np.maximum(self.weights[order[:count]], priorities[order[count]])
        return Guesses(self.deals[order[:count]], weights / weights.sum())


def in_hindsight(deals: Sequence[Seats], choices: Sequence[Choice], dice: np.random.Generator) -> Guesses:
    """The deals that best explain these choices. The most telling come first, so that poor deals drop out early."""
    drawn, waiting = Counter(deals), sorted(choices, key=_reticence)
    guesses = Guesses(np.array(list(drawn)), np.array(list(drawn.values())) / len(deals))
    for replayed, kept in ROUNDS:
        if waiting and len(guesses.deals) > 1:
            weights = guesses.weights * (SLIP + chances(waiting[:replayed], guesses.deals)).prod(0) ** TRUST
            guesses = Guesses(guesses.deals, weights / weights.sum())
        guesses, waiting = guesses.thinned(kept, dice), waiting[replayed:]
    return guesses


def chances(choices: Sequence[Choice], deals: Cards) -> NDArray[np.float64]:
    """How likely each choice was, by choice and deal."""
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

    found = np.ones(hands.shape)
    for row, ((actions, legal), hidden) in enumerate(zip(options, by_choice, strict=True)):
        odds: Floats = np.exp(hidden @ weights["head"][actions].T + weights["head_bias"][actions]) * legal[free[row]]
        found[row, free[row]] = odds[:, actions.index(choices[row].action)] / odds.sum(1)
    return found


def _options(choice: Choice, hands: Cards) -> tuple[list[int], NDArray[np.bool_]]:
    """The actions that any of these hands had, and which hand had which. Rare limits on kickers are overlooked."""
    table, held = choice.table, levels_of_each(hands)
    most = int(np.bitwise_or.reduce(held))
    union = sum(most >> level & ONES for level in range(4))
    actions = list(table.legal(union + table.played[table.turn] + table.pending))
    if not table.left:
        actions = [action for action in actions if LENGTHS[action] <= table.sizes[table.turn]]
    legal = (hands[:, None] | EIGHTS) - _SPENT[actions] & EIGHTS == EIGHTS
    return actions, legal & (np.bitwise_count(held & 2 * ONES)[:, None] >= _PAIRS_NEEDED[actions])


def _reticence(choice: Choice) -> int:
    """A lead says most about a hand, and letting a partner's play stand says least."""
    table = choice.table
    if table.left:
        return 3
    if not table.target:
        return 0
    if table.turn and table.owner:
        return 4 if choice.action == PASS else 1
    return 2
