"""A second opinion on the policy's choice, from what other moves score in deals that explain the play so far.

The work is bounded by counts, never by a clock, and chance is seeded from the view, so a view has one answer.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.belief import dice_for, sample_deals
from landlord.ai.champion.candidates import case_for, promise, within_reach
from landlord.ai.champion.network import Floats, features, outputs
from landlord.ai.champion.playout import World
from landlord.ai.champion.reweighting import in_hindsight
from landlord.ai.champion.stakes import scores
from landlord.ai.position import Position
from landlord.ai.table import Table

CHALLENGERS, GUESSES = 3, 160  # the most moves that are tried beside the policy's, and the deals that are drawn
VALUATIONS = 44  # that the candidates share: one each in so many of those deals
WORTH_SEARCHING, WORTH_TRYING = 0.007, 0.004  # the least promise, in points, of the best challenger and of any other
# What each column of evidence is worth in the real deal: against sharp opponents, and against casual ones.
CREDIT = np.array([[0.38, 0.28, -0.08, -0.003, 0], [-0.12, 0.22, -0.006, -0.003, 0.41]])
MARGIN = 0.003  # in stakes: what it takes to overrule the policy


class Question:
    """One seat's candidates, the policy's choice first, and the worlds in which to value them."""

    def __init__(self, position: Position, thoughts: Floats, liking: Floats) -> None:
        self._table, dealt = position.table, position.dealt
        self.actions = _candidates(self._table, dealt, thoughts, liking)
        self._gaps = liking[self.actions[0]] - liking[self.actions]
        self.worlds: list[World] = []
        if len(self.actions) > 1:
            dice = dice_for(tuple(self._table), dealt)
            guesses = in_hindsight(
                sample_deals(self._table, dealt, thoughts, GUESSES, dice), position.others_actions, dice
            )
            self._lean = math.sqrt(guesses.casual_opponents(position.role))  # a doubt loses little to sharp ones
            deals, self._weights, _ = guesses.thinned(VALUATIONS // len(self.actions), dice)
            self.worlds = [(table, deal) for table in map(self._table.after, self.actions) for deal in deals.tolist()]

    def answer(self, points: Floats) -> int:
        """The body to play, given what each of the worlds is worth."""
        if not self.worlds:
            return self.actions[0]
        edges = self.evidence(points) @ CREDIT.T @ [1 - self._lean, self._lean]
        return self.actions[edges.argmax() if edges.max() > MARGIN else 0]

    def evidence(self, points: Floats) -> NDArray[np.float64]:
        """By candidate: its mean gain in stakes, that again for lateness, its spread, the policy's dislike, and its
        mean gain against casual opponents."""
        stakes = points.T.reshape(2, len(self.actions), -1) / (1 << self._table.bombs)
        gains, casual_gains = stakes - stakes[:, :1]
        means = gains @ self._weights
        spreads = np.sqrt((gains - means[:, None]) ** 2 @ self._weights)
        return np.column_stack(
            [means, means * _lateness(self._table), spreads, self._gaps, casual_gains @ self._weights]
        )


def searched(positions: Sequence[Position]) -> list[int]:
    """The body to play in each position."""
    if not positions:
        return []
    thoughts = features([position.table.words(position.dealt) for position in positions])
    questions = [Question(*row) for row in zip(positions, thoughts, outputs(thoughts), strict=True)]
    peasants = [bool(at.role) for at, question in zip(positions, questions, strict=True) for _ in question.worlds]
    points = scores([world for question in questions for world in question.worlds], peasants)
    parts = np.split(points, np.cumsum([len(question.worlds) for question in questions]))
    return [question.answer(part) for question, part in zip(questions, parts, strict=False)]


def _candidates(table: Table, dealt: int, thoughts: Floats, liking: Floats) -> list[int]:
    choice, *others = actions = within_reach(table, dealt, liking)
    if not others:
        return actions
    hopes = (1 << table.bombs) * _lateness(table) * promise(case_for(table, dealt, actions, thoughts, liking))
    if hopes.max() < WORTH_SEARCHING:
        return [choice]
    return [choice, *(others[index] for index in np.argsort(-hopes)[:CHALLENGERS] if hopes[index] > WORTH_TRYING)]


def _lateness(table: Table) -> float:
    """From 0.2 to 1.6. Evidence says more near the end: the critic errs less, and hindsight has more to go on."""
    return min(max(50 - sum(table.sizes), 4), 32) / 20
