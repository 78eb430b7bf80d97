"""A second opinion on the policy's likeliest moves, from the points that they score in deals that fit the play so far.

The work is bounded by counts, never by a clock, and chance is seeded from the view, so a view has one answer.
"""

from collections.abc import Sequence

import numpy as np

from landlord.ai.belief import dice_for, sample_deals
from landlord.ai.network import Floats, features, outputs
from landlord.ai.packed import has_bomb
from landlord.ai.stakes import scores
from landlord.ai.table import Seats, Table

# How many bodies are tried, and how far below the policy's choice in logits. It errs more with a bomb in hand.
NARROW, WIDE = (3, 5.5), (5, 9.5)
GLANCE = 9  # deals in which every candidate is valued at once
PLAYOUTS, DEPTH = 10, 3  # further deals in which one challenger is played out, and the decisions in each
# Edges are in stakes. What the logit, the glance and the play-outs say of the true one is by regression in self-play.
PER_LOGIT, PER_GLANCE_ALONE, PER_GLANCE, PER_PLAYOUT = 0.005, 0.47, 0.33, 0.37
SWING, WIDEST_SPREAD = 0.4, 0.6  # how far play-outs might move an edge, as a share of its spread between deals
WORTH_PLAYING_OUT = 0.11  # the least, in points, by which they might carry it past zero
MARGIN = 0.003  # the edge that it takes to overrule the policy


class Question:
    """One seat's candidates, the policy's choice first, and the edge that each is thought to have over that."""

    def __init__(self, table: Table, dealt: int, thoughts: Floats, liking: Floats) -> None:
        most, widest_gap = WIDE if has_bomb(table.hand(dealt)) else NARROW
        legal = sorted(table.legal(dealt), key=liking.item, reverse=True)[:most]
        self.actions = [action for action in legal if liking[legal[0]] - liking[action] < widest_gap]
        self.tables = [table.after(action) for action in self.actions]
        self.peasant, self.stake = bool(table.turn), 1 << table.bombs
        self.edges = PER_LOGIT * (liking[self.actions] - liking[legal[0]])
        self.glance = np.zeros_like(self.edges)
        self.open = list(range(len(self.actions)))
        self.deals: list[Seats] = []
        if len(self.actions) > 1:
            self.deals = sample_deals(table, dealt, thoughts, (GLANCE, PLAYOUTS), dice_for(tuple(table), dealt))

    def after_glance(self, gains: Floats) -> None:
        """Keeps the best challenger open, if play-outs could change the verdict. `gains` are by candidate and deal."""
        self.glance = gains.mean(1)
        self.edges += PER_GLANCE_ALONE * self.glance
        swings = SWING * np.minimum(np.sqrt((gains**2).mean(1)), WIDEST_SPREAD)
        best = max(self.open[1:], key=(self.edges + swings / 2).item)
        self.open = [0, best] if self.stake * (swings[best] - abs(self.edges[best])) > WORTH_PLAYING_OUT else [0]

    def after_playouts(self, gains: Floats) -> None:
        self.edges[self.open] += (PER_GLANCE - PER_GLANCE_ALONE) * self.glance[self.open] + PER_PLAYOUT * gains.mean(1)

    def answer(self) -> int:
        return self.actions[self.edges.argmax() if self.edges.max() > MARGIN else 0]


def searched(seats: Sequence[tuple[Table, int]]) -> list[int]:
    """The body to play at each table, for the seat on turn with these dealt cards."""
    if not seats:
        return []
    thoughts = features([table.words(dealt) for table, dealt in seats])
    questions = [Question(*seat, *row) for seat, *row in zip(seats, thoughts, outputs(thoughts), strict=True)]
    for question, gains in _gains(questions, slice(GLANCE), 0):
        question.after_glance(gains)
    for question, gains in _gains(questions, slice(GLANCE, None), DEPTH):
        question.after_playouts(gains)
    return [question.answer() for question in questions]


def _gains(questions: list[Question], deals: slice, depth: int) -> list[tuple[Question, Floats]]:
    """For each undecided question, what its open candidates gain over the policy's choice in each of these deals."""
    asked = [question for question in questions if len(question.open) > 1]
    if not asked:
        return []
    tries = [(each, index, deal) for each in asked for index in each.open for deal in each.deals[deals]]
    worlds = [(each.tables[index], deal) for each, index, deal in tries]
    points = scores(worlds, [each.peasant for each, _, _ in tries], depth).reshape(-1, len(asked[0].deals[deals]))
    parts = np.split(points, np.cumsum([len(each.open) for each in asked[:-1]], dtype=int))
    return [(each, (part - part[0]) / each.stake) for each, part in zip(asked, parts, strict=True)]
