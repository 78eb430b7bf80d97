"""One-ply determinized search: it evaluates the policy's choice and a few challengers in sampled deals.

The work is bounded by counts and not by a clock, and the sampling is seeded from the view, so a view has one answer.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.belief import sample_deals, seeded_rng
from landlord.ai.champion.candidates import candidate_features, expected_gain, shortlist
from landlord.ai.champion.network import Floats, features, outputs
from landlord.ai.champion.playout import World
from landlord.ai.champion.reweighting import reweight
from landlord.ai.champion.stakes import scores
from landlord.ai.position import Position
from landlord.ai.table import Table

CHALLENGERS, SAMPLES = 3, 160  # The most moves tried beside the policy's, and the deals sampled.
MAX_EVALUATIONS = 44  # The most positions that the critic values for one move, split among the candidates.
MIN_GAIN_TO_SEARCH, MIN_GAIN_TO_TRY = 0.007, 0.004  # In points: for the best challenger, and for any other.
# The regression from `Search.evidence` to the gain in the real deal: against strong opponents, and against casual ones.
COEFFICIENTS = np.array([[0.38, 0.28, -0.08, -0.003, 0], [-0.12, 0.22, -0.006, -0.003, 0.41]])
MARGIN = 0.003  # The gain, in stakes, that a challenger needs to replace the policy's choice.


class Search:
    """One seat's candidates, the policy's choice first, and the worlds in which to value them."""

    def __init__(self, position: Position, hidden: Floats, logits: Floats) -> None:
        self._table, dealt = position.table, position.dealt
        self.actions = _candidates(self._table, dealt, hidden, logits)
        self._gaps = logits[self.actions[0]] - logits[self.actions]
        self.worlds: list[World] = []
        if len(self.actions) > 1:
            rng = seeded_rng(tuple(self._table), dealt)
            sampled = reweight(sample_deals(self._table, dealt, hidden, SAMPLES, rng), position.others_actions, rng)
            # The square root leans towards "casual", since wrongly assuming that costs little against strong players.
            self._casual_share = math.sqrt(sampled.casual_opponents(position.role))
            deals, self._weights, _ = sampled.resampled(MAX_EVALUATIONS // len(self.actions), rng)
            self.worlds = [(table, deal) for table in map(self._table.after, self.actions) for deal in deals.tolist()]

    def answer(self, points: Floats) -> int:
        """The body to play, given what each of the worlds is worth."""
        if not self.worlds:
            return self.actions[0]
        edges = self.evidence(points) @ COEFFICIENTS.T @ [1 - self._casual_share, self._casual_share]
        return self.actions[edges.argmax() if edges.max() > MARGIN else 0]

    def evidence(self, points: Floats) -> NDArray[np.float64]:
        """A row for each candidate: its mean gain in stakes, that gain times lateness, the gain's standard deviation,
        its logit gap to the policy's choice, and its mean gain against casual opponents."""
        stakes = points.T.reshape(2, len(self.actions), -1) / (1 << self._table.bombs)
        gains, casual_gains = stakes - stakes[:, :1]
        means = gains @ self._weights
        spreads = np.sqrt((gains - means[:, None]) ** 2 @ self._weights)
        return np.column_stack(
            [means, means * _lateness(self._table), spreads, self._gaps, casual_gains @ self._weights]
        )


def search_actions(positions: Sequence[Position]) -> list[int]:
    """The body to play in each position."""
    if not positions:
        return []
    hidden = features([position.table.words(position.dealt) for position in positions])
    searches = [Search(*row) for row in zip(positions, hidden, outputs(hidden), strict=True)]
    peasants = [bool(at.role) for at, search in zip(positions, searches, strict=True) for _ in search.worlds]
    points = scores([world for search in searches for world in search.worlds], peasants)
    parts = np.split(points, np.cumsum([len(search.worlds) for search in searches]))
    return [search.answer(part) for search, part in zip(searches, parts, strict=False)]


def _candidates(table: Table, dealt: int, hidden: Floats, logits: Floats) -> list[int]:
    choice, *others = actions = shortlist(table, dealt, logits)
    if not others:
        return actions
    inputs = candidate_features(table, dealt, actions, hidden, logits)
    gains = (1 << table.bombs) * _lateness(table) * expected_gain(inputs)
    if gains.max() < MIN_GAIN_TO_SEARCH:
        return [choice]
    return [choice, *(others[index] for index in np.argsort(-gains)[:CHALLENGERS] if gains[index] > MIN_GAIN_TO_TRY)]


def _lateness(table: Table) -> float:
    """From 0.2 to 1.6. Search is more reliable late in a hand, when the critic errs less and more moves are known."""
    return min(max(50 - sum(table.sizes), 4), 32) / 20
