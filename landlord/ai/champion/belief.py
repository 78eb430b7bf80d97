"""Samples deals of the unseen cards that fit the play so far.

An autoregressive network reads the seat's view, the policy's hidden layer and the history features. Rank by rank from
the top, it draws how many cards the next seat holds. Its output is added to the log odds of a uniform deal, so every
sample is a possible deal.
"""

from functools import cache
from math import comb
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.network import WEIGHTS, Floats, bits_of, embed, loaded, normalised, swiglu
from landlord.ai.packed import DECK, count, size, without
from landlord.ai.table import Seats, Table

BELIEF = WEIGHTS / "belief.npz"
RANKS_DOWN = range(14, -1, -1)
TAKEN = np.arange(5)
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
    weights = loaded(path)
    pool, wanted, known = unknowns(table, dealt)
    memory, by_rank = _encode(table.words(dealt) + table.history_words(), hidden, weights)
    missing, hands = np.full(samples, wanted), np.full(samples, known)
    # Stratified sampling: one draw from each slice of the unit interval, which lowers the variance.
    draws = (rng.random((15, samples)).argsort() + rng.random((15, samples))) / samples
    lower = size(pool)
    for step, rank in enumerate(RANKS_DOWN):
        if not (here := count(pool, rank)):
            memory = memory + weights["taken"][step, 0, 0]
            continue
        lower -= here
        layer = weights["missing"][step].take(missing, 0) + (by_rank[step] + weights["here"][step, here])
        layer += np.maximum(memory, 0) @ weights["recall"][step]
        odds = np.maximum(layer, 0) @ weights["odds"][step] + _fair_table(here, lower).take(missing, 0)
        if no_shuffle:
            theirs = count(known, rank) + TAKEN
            odds += CLUMPING * (theirs**2 + (count(DECK - dealt, rank) - theirs).clip(0) ** 2)
        cumulative = np.exp(odds, dtype=np.float64).cumsum(1)
        taken = (cumulative > draws[step, :, None] * cumulative[:, -1:]).argmax(1)
        memory = memory + weights["taken"][step, here].take(taken, 0)
        missing -= taken
        hands += taken << 4 * rank
    return [_by_seat(table.turn, dealt, hand) for hand in hands.tolist()]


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
def _fair_table(here: int, lower: int) -> Floats:
    return fair_odds(np.array(here), np.array(lower), np.arange(21))


def _by_seat(seat: int, own: int, after: int) -> Seats:
    hands = own, after, DECK - own - after
    return hands[-seat], hands[1 - seat], hands[2 - seat]
