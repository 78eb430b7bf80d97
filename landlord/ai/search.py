"""A second opinion on the policy's choice, from what other moves score in deals that explain the play so far.

The work is bounded by counts, never by a clock, and chance is seeded from the view, so a view has one answer.
The constants come from regressing, in self-play, what a move gained in the real deal on this evidence.
"""

from collections.abc import Sequence

import numpy as np

from landlord.ai.belief import dice_for, sample_deals
from landlord.ai.hindsight import in_hindsight
from landlord.ai.network import Floats, features, outputs
from landlord.ai.playout import World
from landlord.ai.position import Position
from landlord.ai.stakes import scores
from landlord.ai.table import Table
from landlord.ai.triage import case_for, promise, within_reach

CHALLENGERS, GUESSES = 3, 160  # the most moves that are tried beside the policy's, and the deals that are drawn
VALUATIONS = 44  # that the candidates share: one each in so many of those deals
WORTH_SEARCHING, WORTH_TRYING = 0.007, 0.004  # the least promise, in points, of the best challenger and of any other
REAL_SHARE, MORE_WHEN_LATE = 0.38, 0.28  # of a gain in the guessed deals, the part that holds in the real one
PER_LOGIT, PER_SPREAD, MARGIN = 0.003, 0.08, 0.003  # in stakes: a challenger's handicaps, and what it must win by


class Question:
    """One seat's candidates, the policy's choice first, and the worlds in which to value them."""

    def __init__(self, position: Position, thoughts: Floats, liking: Floats) -> None:
        self._table, dealt = position.table, position.dealt
        self._actions = _candidates(self._table, dealt, thoughts, liking)
        self._gaps = liking[self._actions[0]] - liking[self._actions]
        self.worlds: list[World] = []
        if len(self._actions) > 1:
            dice = dice_for(tuple(self._table), dealt)
            guesses = in_hindsight(
                sample_deals(self._table, dealt, thoughts, GUESSES, dice), position.others_choices, dice
            )
            deals, self._weights = guesses.thinned(VALUATIONS // len(self._actions), dice)
            self.worlds = [(table, deal) for table in map(self._table.after, self._actions) for deal in deals.tolist()]

    def answer(self, points: Floats) -> int:
        """The body to play, given what each of the worlds is worth."""
        if not self.worlds:
            return self._actions[0]
        stakes = points.reshape(len(self._actions), -1) / (1 << self._table.bombs)
        gains = stakes - stakes[0]
        means = gains @ self._weights
        spreads = np.sqrt((gains - means[:, None]) ** 2 @ self._weights)
        real_share = REAL_SHARE + MORE_WHEN_LATE * _lateness(self._table)
        edges = real_share * means - PER_LOGIT * self._gaps - PER_SPREAD * spreads
        return self._actions[edges.argmax() if edges.max() > MARGIN else 0]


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
