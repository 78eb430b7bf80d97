"""Hands against casual opponents, who make `club`'s move or, now and then, a careless one."""

from typing import NamedTuple

import numpy as np

from landlord.ai import club, easy
from landlord.ai.champion.network import best_actions
from landlord.ai.champion.playout import past_forced
from landlord.ai.finish import sure_bombs
from landlord.ai.packed import unpack
from landlord.ai.position import Position
from landlord.ai.table import Seats, Table
from landlord.training.fitting.games import random_deal

WILD_SHARE = 0.2  # of careless moves are any legal move; the rest are `easy`'s


class Bout(NamedTuple):
    table: Table
    deal: Seats
    peasants: bool  # whether that is our side
    carelessness: float  # the opponents' share of careless moves

    @property
    def our_turn(self) -> bool:
        return bool(self.table.turn) == self.peasants

    @property
    def dealt(self) -> int:
        return self.deal[self.table.turn]

    @property
    def points(self) -> int | None:
        """Our side's, once the hand is over or our side is to move with a certain way out."""
        if self.table.over:
            return (1 if bool(self.table.owner) == self.peasants else -1) << self.table.bombs
        bombs = sure_bombs(self.table, self.dealt) if self.our_turn and not self.table.left else None
        return None if bombs is None else 1 << self.table.bombs + bombs

    def going_on_from(self, table: Table) -> "Bout":
        return self._replace(table=past_forced(table, self.deal))

    def answered(self, dice: np.random.Generator) -> "Bout":
        return self.going_on_from(self.table.after_move(self.casual_move(dice)))

    def played_on(self, decisions: int, dice: np.random.Generator) -> "Bout":
        """After so many more, with the policy on our side. It stops at our certain way out."""
        bout = self
        for _ in range(decisions):
            if bout.points:
                break
            if bout.our_turn:
                bout = bout.going_on_from(bout.table.after(best_actions([(bout.table, bout.dealt)])[0]))
            else:
                bout = bout.answered(dice)
        return bout

    def casual_move(self, dice: np.random.Generator) -> str:
        position = Position(unpack(self.table.hand(self.dealt)), (), (self.table,))  # neither level reads the history
        care = dice.random()
        if care >= self.carelessness:
            return club.ranked(position)[0]
        moves = easy.ranked(position)
        return moves[dice.integers(len(moves)) if care < WILD_SHARE * self.carelessness else 0]


def random_bout(dice: np.random.Generator) -> Bout:
    return Bout(*random_deal(dice), peasants=bool(dice.integers(2)), carelessness=dice.random())
