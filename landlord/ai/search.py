"""A second opinion on the policy's choice, from what other moves score in deals that explain the play so far.

The work is bounded by counts, never by a clock, and chance is seeded from the view, so a view has one answer.
"""

from collections.abc import Sequence

import numpy as np

from landlord.ai.belief import dice_for, sample_deals
from landlord.ai.hindsight import in_hindsight
from landlord.ai.network import Floats, features, outputs
from landlord.ai.packed import has_bomb
from landlord.ai.playout import World
from landlord.ai.position import Position
from landlord.ai.stakes import scores
from landlord.ai.triage import case_for, promise, within_reach

CHALLENGERS, GUESSES, DEALS = 3, 192, 12  # the most moves that are tried, deals that are drawn, and deals that are kept
WORTH_SEARCHING, WORTH_TRYING = 0.015, 0.007  # the least promise, in points, of the best challenger and of any other
# By regression in self-play: the share of a gain that proves real, and what a logit of the policy's liking is worth.
PER_GAIN, PER_GAIN_WITH_BOMB, PER_LOGIT = 0.6, 0.75, 0.006
MARGIN = 0.003  # in stakes: what it takes to overrule the policy


class Question:
    """One seat's candidates, the policy's choice first, and the worlds in which to value them."""

    def __init__(self, position: Position, thoughts: Floats, liking: Floats) -> None:
        table, dealt = position.table, position.dealt
        self._stake, self._per_gain = 1 << table.bombs, PER_GAIN_WITH_BOMB if has_bomb(position.cards) else PER_GAIN
        self._actions = self._candidates(position, thoughts, liking)
        self._likings = liking[self._actions]
        self.worlds: list[World] = []
        if len(self._actions) > 1:
            dice = dice_for(tuple(table), dealt)
            drawn = sample_deals(table, dealt, thoughts, GUESSES, dice)
            deals, self._weights = in_hindsight(drawn, position.others_choices, dice).thinned(DEALS, dice)
            self.worlds = [(after, deal) for after in map(table.after, self._actions) for deal in deals.tolist()]

    def answer(self, points: Floats) -> int:
        """The body to play, given what each of the worlds is worth."""
        if not self.worlds:
            return self._actions[0]
        worth = points.reshape(len(self._actions), -1) @ self._weights / self._stake
        merits = self._per_gain * worth + PER_LOGIT * self._likings
        return self._actions[merits.argmax() if merits.max() > merits[0] + MARGIN else 0]

    def _candidates(self, position: Position, thoughts: Floats, liking: Floats) -> list[int]:
        choice, *others = actions = within_reach(position.table, position.dealt, liking)
        if not others:
            return actions
        hopes = self._stake * promise(case_for(position.table, position.dealt, actions, thoughts, liking))
        if hopes.max() < WORTH_SEARCHING:
            return [choice]
        return [choice, *(others[index] for index in np.argsort(-hopes)[:CHALLENGERS] if hopes[index] > WORTH_TRYING)]


def searched(positions: Sequence[Position]) -> list[int]:
    """The body to play in each position."""
    if not positions:
        return []
    thoughts = features([position.table.words(position.dealt) for position in positions])
    questions = [Question(*row) for row in zip(positions, thoughts, outputs(thoughts), strict=True)]
    peasants = [bool(at.role) for at, question in zip(positions, questions, strict=True) for _ in question.worlds]
    points = scores([world for question in questions for world in question.worlds], peasants, 0)
    parts = np.split(points, np.cumsum([len(question.worlds) for question in questions[:-1]], dtype=int))
    return [question.answer(part) for question, part in zip(questions, parts, strict=True)]
