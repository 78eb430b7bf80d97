"""One-ply determinized search: it evaluates the policy's choice and a few challengers in sampled deals.

The work is bounded by counts and not by a clock, and the sampling is seeded from the view, so a view has one answer.
"""

import math
from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.belief import Seat, sample_for_each, seeded_rng
from landlord.ai.champion.candidates import candidate_features, expected_gain, shortlist
from landlord.ai.champion.network import Floats, features, outputs
from landlord.ai.champion.playout import World
from landlord.ai.champion.reweighting import Cards, reweight
from landlord.ai.champion.stakes import scores
from landlord.ai.position import Position
from landlord.ai.table import Table

CHALLENGERS, SAMPLES = 3, 80  # The most moves tried beside the policy's, and the deals sampled.
MAX_EVALUATIONS = 44  # The most positions that the critic values for one move, split among the candidates.
MIN_GAIN_TO_SEARCH, MIN_GAIN_TO_TRY = 0.014, 0.005  # In points: for the best challenger, and for any other.
# The regression from `Search.evidence` to the gain in the real deal: against strong opponents, and against casual ones.
COEFFICIENTS = np.array([[0.38, 0.28, -0.08, -0.003, 0], [-0.12, 0.22, -0.006, -0.003, 0.41]])
# For each stage: the deals valued by its end, and the gain in stakes that a challenger then needs to stay in.
STAGES = (2, -0.005), (5, -0.002), (MAX_EVALUATIONS, 0.003)


class Search:
    """One seat's candidate bodies, the policy's choice first, and their values in sampled deals."""

    def __init__(
        self, position: Position, actions: list[int], logits: Floats, drawn: Cards, rng: np.random.Generator
    ) -> None:
        self.actions, self.peasant = actions, bool(position.role)
        self._table, self._logits = position.table, logits
        sampled = reweight(drawn, position.others_actions, rng)
        # The square root leans towards "casual", since wrongly assuming that costs little against strong players.
        casual = math.sqrt(sampled.casual_opponents(position.role))
        self._coefficients = (1 - casual) * COEFFICIENTS[0] + casual * COEFFICIENTS[1]
        deals, weights, _ = sampled.resampled(MAX_EVALUATIONS // len(actions), rng)
        heaviest = np.argsort(-weights, kind="stable")
        self._deals, self._weights = deals[heaviest].tolist(), weights[heaviest]
        self._points = np.zeros((len(actions), 0, 2), np.float32)  # by candidate, deal and kind of opponent

    def next_worlds(self, deals: int) -> list[World]:
        """The worlds that are still to be valued among the first `deals` deals, candidate by candidate."""
        fresh = self._deals[self._points.shape[1] : deals]
        return [(table, deal) for table in map(self._table.after, self.actions) for deal in fresh]

    def record(self, points: Floats) -> None:
        """Takes the values of the worlds that `next_worlds` gave."""
        self._points = np.concatenate([self._points, points.reshape(len(self.actions), -1, 2)], 1)

    def evidence(self) -> NDArray[np.float64]:
        """A row for each candidate: its mean gain in stakes, that gain times lateness, the gain's standard deviation,
        its logit gap to the policy's choice, and its mean gain against casual opponents."""
        gains, casual_gains = ((self._points - self._points[0]) / (1 << self._table.bombs)).transpose(2, 0, 1)
        weights = self._weights[: gains.shape[1]] / self._weights[: gains.shape[1]].sum()
        means, gaps = gains @ weights, self._logits[self.actions[0]] - self._logits[self.actions]
        spreads = np.sqrt((gains - means[:, None]) ** 2 @ weights)
        return np.array([means, means * _lateness(self._table), spreads, gaps, casual_gains @ weights]).T

    def prune(self, least_gain: float) -> None:
        """Keeps the challengers that are expected to gain more than this, the best first."""
        gains = (self.evidence() @ self._coefficients).tolist()
        kept = [0, *sorted((row for row in range(1, len(gains)) if gains[row] > least_gain), key=lambda r: -gains[r])]
        self.actions, self._points = [self.actions[row] for row in kept], self._points[kept]


def search_actions(positions: Sequence[Position]) -> list[int]:
    """The body to play in each position."""
    choices, searches = start_searches(positions)
    for deals, least_gain in STAGES:
        asked = [search.next_worlds(deals) for search in searches.values()]
        peasants = [search.peasant for search, worlds in zip(searches.values(), asked, strict=True) for _ in worlds]
        points = scores(list(chain(*asked)), peasants)
        for search, worlds in zip(searches.values(), asked, strict=True):
            search.record(points[: len(worlds)])
            search.prune(least_gain)
            points = points[len(worlds) :]
        searches = {row: search for row, search in searches.items() if len(search.actions) > 1}
    return [searches[row].actions[1] if row in searches else choice for row, choice in enumerate(choices)]


def start_searches(positions: Sequence[Position]) -> tuple[list[int], dict[int, Search]]:
    """The policy's choice in each position, and a search, by position, wherever a challenger may beat it."""
    if not positions:
        return [], {}
    hidden = features([position.table.words(position.dealt) for position in positions])
    logits = outputs(hidden)
    shortlists = [shortlist(at.table, at.dealt, row) for at, row in zip(positions, logits, strict=True)]
    inputs = {
        row: candidate_features(at.table, at.dealt, shortlists[row], hidden[row], logits[row])
        for row, at in enumerate(positions)
        if len(shortlists[row]) > 1
    }
    predicted = iter(expected_gain(np.vstack(list(inputs.values()))).tolist() if inputs else ())
    candidates, seats = {}, []
    for row in inputs:
        at, table, (choice, *others) = positions[row], positions[row].table, shortlists[row]
        gains = {action: (1 << table.bombs) * _lateness(table) * next(predicted) for action in others}
        if max(gains.values()) >= MIN_GAIN_TO_SEARCH:
            best = sorted(gains, key=gains.__getitem__, reverse=True)[:CHALLENGERS]
            candidates[row] = [choice, *(action for action in best if gains[action] > MIN_GAIN_TO_TRY)]
            rng = seeded_rng(tuple(table.without_bids()), at.dealt)  # `suggest` has no bids, and should draw the same.
            seats.append(Seat(table, at.dealt, hidden[row], rng, at.no_shuffle))
    searches = {
        row: Search(positions[row], candidates[row], logits[row], drawn, seat.rng)
        for row, seat, drawn in zip(candidates, seats, sample_for_each(seats, SAMPLES) if seats else (), strict=True)
    }
    return [actions[0] for actions in shortlists], searches


def _lateness(table: Table) -> float:
    """From 0.2 to 1.6. Search is more reliable late in a hand, when the critic errs less and more moves are known."""
    return min(max(50 - sum(table.sizes), 4), 32) / 20
