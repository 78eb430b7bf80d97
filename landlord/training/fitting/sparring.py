"""Hands against casual opponents, who make `club`'s move or, now and then, a careless one."""

from typing import NamedTuple

import numpy as np

from landlord.ai import club, easy
from landlord.ai.champion.network import best_actions
from landlord.ai.champion.playout import skip_forced
from landlord.ai.finish import sure_bombs
from landlord.ai.packed import unpack
from landlord.ai.position import Position
from landlord.ai.table import Seats, Table
from landlord.training.fitting.games import random_deal

WILD_SHARE = 0.2  # This share of careless moves is random, and the rest are `easy`'s.


class CasualGame(NamedTuple):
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

    def going_on_from(self, table: Table) -> "CasualGame":
        return self._replace(table=skip_forced(table, self.deal))

    def answered(self, rng: np.random.Generator) -> "CasualGame":
        return self.going_on_from(self.table.after_move(self.casual_move(rng)))

    def played_on(self, decisions: int, rng: np.random.Generator) -> "CasualGame":
        """The game after more decisions, with the policy on our side. It stops early at our certain way out."""
        state = self
        for _ in range(decisions):
            if state.points:
                break
            if state.our_turn:
                state = state.going_on_from(state.table.after(best_actions([(state.table, state.dealt)])[0]))
            else:
                state = state.answered(rng)
        return state

    def casual_move(self, rng: np.random.Generator) -> str:
        position = Position(unpack(self.table.hand(self.dealt)), (), (self.table,))  # neither level reads the history
        care = rng.random()
        if care >= self.carelessness:
            return club.ranked(position)[0]
        moves = easy.ranked(position)
        return moves[rng.integers(len(moves)) if care < WILD_SHARE * self.carelessness else 0]


def random_game(rng: np.random.Generator) -> CasualGame:
    return CasualGame(*random_deal(rng), peasants=bool(rng.integers(2)), carelessness=rng.random())
