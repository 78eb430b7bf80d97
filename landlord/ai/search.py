"""A second opinion on the policy's likeliest moves, from the points that they score in deals that fit the play so far.

The work is bounded by counts, never by a clock, and chance is seeded from the view, so a view has one answer.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from landlord.ai.belief import dice_for, sample_deals
from landlord.ai.network import Floats, features, outputs
from landlord.ai.packed import has_bomb
from landlord.ai.stakes import scores
from landlord.ai.table import Seats, Table


class Reach(NamedTuple):
    """Where search pays, and how far it is believed. These and the constants below are by regression in self-play."""

    most_cards: int  # in all hands; any earlier, the critic sees nothing that the policy has missed
    widest_gap: float  # below the policy's choice, in logits
    per_glance: float  # the share of a glance's gain that proves real


# The policy was not trained for points, so it errs more with a bomb in hand.
WITHOUT_BOMB, WITH_BOMB = Reach(41, 8, 0.51), Reach(49, 14, 0.68)
CANDIDATES, GLANCES = 4, 32  # bodies that are tried, and the valuations that they share: one each in so many deals
PLAYOUTS, DEPTH = 8, 2  # further deals in which one challenger is played out, and the decisions in each
PER_LOGIT, MARGIN = 0.005, 0.003  # in stakes: what the policy's liking is worth, and what it takes to overrule it
SWING, WIDEST_SPREAD = 0.6, 0.6  # how far play-outs may stray from an edge, as a share of its spread between deals
WORTH_PLAYING_OUT = 0.02  # the least, in points, by which play-outs might carry an edge past zero


class Question:
    """One seat's candidates, the policy's choice first, and the edge that each is thought to have over that."""

    def __init__(self, table: Table, dealt: int, thoughts: Floats, liking: Floats) -> None:
        reach, cards = WITH_BOMB if has_bomb(table.hand(dealt)) else WITHOUT_BOMB, sum(table.sizes)
        legal = sorted(table.legal(dealt), key=liking.item, reverse=True)[
            : 1 if cards > reach.most_cards else CANDIDATES
        ]
        self.actions = [action for action in legal if liking[legal[0]] - liking[action] < reach.widest_gap]
        self.tables = [table.after(action) for action in self.actions]
        self.peasant, self.stake = bool(table.turn), 1 << table.bombs
        self.per_glance = reach.per_glance
        self.per_playout = min((60 - cards) / 55, 0.8)  # they say more as the end comes near
        self.edges = PER_LOGIT * (liking[self.actions] - liking[legal[0]])
        self.open = list(range(len(self.actions)))
        self.deals: list[Seats] = []
        if len(self.actions) > 1:
            groups = GLANCES // len(self.actions), PLAYOUTS
            self.deals = sample_deals(table, dealt, thoughts, groups, dice_for(tuple(table), dealt))

    def after_glance(self, gains: Floats) -> None:
        """Keeps the best challenger open, if play-outs could change the verdict. `gains` are by candidate and deal."""
        self.edges += self.per_glance * gains.mean(1)
        swings = SWING * self.per_playout * np.minimum(np.sqrt((gains**2).mean(1)), WIDEST_SPREAD)
        best = max(self.open[1:], key=(self.edges + swings / 2).item)
        self.open = [0, best] if self.stake * (swings[best] - abs(self.edges[best])) > WORTH_PLAYING_OUT else [0]

    def after_playouts(self, gains: Floats) -> None:
        self.edges[self.open] += self.per_playout * (gains.mean(1) - self.edges[self.open])

    def answer(self) -> int:
        return self.actions[self.edges.argmax() if self.edges.max() > MARGIN else 0]


def searched(seats: Sequence[tuple[Table, int]]) -> list[int]:
    """The body to play at each table, for the seat on turn with these dealt cards."""
    if not seats:
        return []
    thoughts = features([table.words(dealt) for table, dealt in seats])
    questions = [Question(*seat, *row) for seat, *row in zip(seats, thoughts, outputs(thoughts), strict=True)]
    for question, gains in _gains(questions, slice(-PLAYOUTS), 0):
        question.after_glance(gains)
    for question, gains in _gains(questions, slice(-PLAYOUTS, None), DEPTH):
        question.after_playouts(gains)
    return [question.answer() for question in questions]


def _gains(questions: list[Question], deals: slice, depth: int) -> list[tuple[Question, Floats]]:
    """For each undecided question, what its open candidates gain over the policy's choice in each of these deals."""
    asked = [question for question in questions if len(question.open) > 1]
    if not asked:
        return []
    tries = [(each, index, deal) for each in asked for index in each.open for deal in each.deals[deals]]
    worlds = [(each.tables[index], deal) for each, index, deal in tries]
    points = scores(worlds, [each.peasant for each, _, _ in tries], depth)
    parts = np.split(points, np.cumsum([len(each.open) * len(each.deals[deals]) for each in asked]))
    by_candidate = [part.reshape(len(each.open), -1) for each, part in zip(asked, parts, strict=False)]
    return [(each, (rows - rows[0]) / each.stake) for each, rows in zip(asked, by_candidate, strict=True)]
