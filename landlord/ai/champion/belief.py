"""Samples deals of the unseen cards that fit the play so far.

An autoregressive network reads the seat's view, the policy's hidden layer and the history features. Rank by rank from
the top, it draws how many cards the next seat holds. Its output is added to the log odds of a uniform deal, so every
sample is a possible deal.
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.network import WEIGHTS, Floats, bits_of, embed, loaded, normalised, swiglu
from landlord.ai.packed import DECK, size, without
from landlord.ai.table import Seats, Table

BELIEF = WEIGHTS / "belief.npz"
RANKS_DOWN = range(14, -1, -1)
TAKEN, STEPS, SHIFTS = np.arange(5), np.arange(15), 4 * np.array(RANKS_DOWN)
_RUNNING_SUM = np.tri(len(TAKEN))
# Without a shuffle, the log odds of how a rank is shared out rise by about this times the sum of the squared counts.
CLUMPING = 0.3
# The log of n choose k. A negative k indexes the last columns, which say "impossible".
LOG_WAYS = np.array([[np.log(float(comb(n, k))) if k <= n else -1e9 for k in range(48)] for n in range(38)], np.float32)


def seeded_rng(*knowledge: object) -> np.random.Generator:
    """A generator seeded from what a seat knows, so that the same view always gets the same answer."""
    return np.random.default_rng(crc32(repr(knowledge).encode()))


def unknowns(table: Table, dealt: int) -> tuple[int, int, int]:
    """For the seat on turn: the cards whose place is unknown, how many of them the next seat holds, and the cards
    that the next seat is known to have been dealt."""
    after, before = (table.turn + 1) % 3, (table.turn + 2) % 3
    known = [table.played[0] + without(table.kitty, table.played[0]), *table.played[1:]]
    wanted = (17 if after else 20) - size(known[after])
    return DECK - dealt - known[after] - known[before], wanted, known[after]


class Seat(NamedTuple):
    """The seat on turn at a table, for which deals are sampled."""

    table: Table
    dealt: int
    hidden: Floats  # the policy's last hidden layer
    rng: np.random.Generator
    no_shuffle: bool = False


def sample_deals(
    table: Table,
    dealt: int,
    hidden: Floats,
    samples: int,
    rng: np.random.Generator,
    path: Path = BELIEF,
    no_shuffle: bool = False,
) -> list[Seats]:
    """Each sample is the cards dealt to each role. `hidden` is the policy's last hidden layer for the seat on turn."""
    [deals] = sample_for_each([Seat(table, dealt, hidden, rng, no_shuffle)], samples, path).tolist()
    return list(map(tuple, deals))


def sample_for_each(seats: Sequence[Seat], samples: int, path: Path = BELIEF) -> NDArray[np.int64]:
    """The cards dealt, by seat, sample and role. Each seat has products of its own, so no other changes its deals."""
    weights = loaded(path)
    pools, wanted, known = np.array([unknowns(seat.table, seat.dealt) for seat in seats]).T
    encoded = [_encode(s.table.words(s.dealt) + s.table.history_words(), s.hidden, weights) for s in seats]
    memory = np.array([start for start, _ in encoded])[:, None].repeat(samples, 1)
    here, others = pools[:, None] >> SHIFTS & 15, DECK - np.array([seat.dealt for seat in seats])
    by_rank = np.array([inputs for _, inputs in encoded]) + weights["here"][STEPS, here]
    # By seat, step and the number of cards still missing.
    prior = _fair_odds_table()[here, here.sum(1, keepdims=True) - here.cumsum(1)]
    for row, seat in enumerate(seats):
        if seat.no_shuffle:
            theirs, shared = (known[row] >> SHIFTS & 15)[:, None] + TAKEN, (others[row] >> SHIFTS & 15)[:, None]
            prior[row] += CLUMPING * (theirs**2 + (shared - theirs).clip(0) ** 2)[:, None]
    # Stratified sampling: one draw from each slice of the unit interval, which lowers the variance.
    slices = np.tile(np.arange(samples), (15, 1))
    draws = np.array([seat.rng.permuted(slices, axis=1) + seat.rng.random(slices.shape) for seat in seats]) / samples
    missing, hands, rows = wanted[:, None].repeat(samples, 1), known[:, None], np.arange(len(seats))[:, None]
    for step, shift in enumerate(SHIFTS):
        if not here[:, step].any():
            memory += weights["taken"][step, 0, 0]
            continue
        layer = np.maximum(memory, 0) @ weights["recall"][step]
        layer += weights["missing"][step].take(missing, 0)
        layer += by_rank[:, step, None]
        odds = np.maximum(layer, 0, out=layer) @ weights["odds"][step]
        odds += prior[:, step].reshape(-1, len(TAKEN)).take(21 * rows + missing, 0)
        cumulative = _RUNNING_SUM @ np.exp(odds, dtype=np.float64).mT
        taken = (cumulative[:, :-1] <= draws[:, step, None] * cumulative[:, -1:]).sum(1)
        memory += weights["taken"][step].reshape(-1, memory.shape[-1]).take(5 * here[:, step, None] + taken, 0)
        missing -= taken
        hands = hands + (taken << shift)
    deals = np.empty((len(seats), samples, 3), np.int64)
    for deal, (table, dealt, *_), after in zip(deals, seats, hands, strict=True):
        deal[:, table.turn], deal[:, table.turn - 2], deal[:, table.turn - 1] = dealt, after, DECK - dealt - after
    return deals


def _encode(words: list[int], hidden: Floats, weights: dict[str, Floats]) -> tuple[Floats, Floats]:
    """The sampler's first state, and an input for each rank."""
    x = embed(bits_of([words]), weights["view"]) + hidden @ weights["thoughts"] + weights["bias"]
    x += swiglu(*(normalised(x) @ weights["up"]).reshape(2, -1)) @ weights["down"]
    start, width = (normalised(x) @ weights["start"])[0], weights["taken"].shape[-1]
    return start[:width], start[width:].reshape(15, -1)


def fair_odds(here: NDArray[np.int64], lower: NDArray[np.int64], missing: NDArray[np.int64]) -> Floats:
    """Log odds that a seat, still `missing` so many cards, takes 0 to 4 of those `here` and the rest from `lower`."""
    odds: Floats = LOG_WAYS[here[..., None], TAKEN] + LOG_WAYS[lower[..., None], missing[..., None] - TAKEN]
    return odds


@cache
def _fair_odds_table() -> Floats:
    """`fair_odds` for all of its arguments."""
    return fair_odds(*np.ogrid[:5, : len(LOG_WAYS), :21])
