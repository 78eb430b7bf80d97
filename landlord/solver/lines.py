"""Best play from a position: the winner's most natural win, against the loser's most stubborn defence."""

from collections.abc import Iterator
from contextlib import suppress
from math import log2
from typing import NamedTuple

from landlord.solver.budget import TooHard
from landlord.solver.obvious import obvious_first
from landlord.solver.position import Position, same_side
from landlord.solver.search import Solver

JUDGING_LIMIT = 250_000  # positions, for comparing defences that all lose


class Resistance(NamedTuple):
    """What the winner has yet to get through, against the best defence."""

    surprise: int  # in hundredths of a bit: the logarithm of the first winning move's place, summed over the turns
    turns: int


class Lines:
    """Lines for a player who has `seat`. The winner takes the first move of `obvious_first` that wins."""

    def __init__(self, solver: Solver, seat: int, most_judged: int = JUDGING_LIMIT) -> None:
        self._solver, self._seat, self._most_judged = solver, seat, most_judged
        self._spare = JUDGING_LIMIT
        self.judged: dict[Position, Resistance] = {}

    def best_line(self, position: Position) -> Iterator[str]:
        """The moves to the end."""
        while position.winner is None:
            move = self._first_win(position)[1] if self._solver.wins(position) else self._most_stubborn(position)
            yield move
            position = position.after(move)

    def resistance(self, position: Position) -> Resistance:
        if position.winner is not None:
            return Resistance(0, 0)
        if (known := self.judged.get(position)) is None:
            if len(self.judged) > self._most_judged:
                raise TooHard("there are too many lines to compare")
            if self._solver.wins(position):
                place, move = self._first_win(position)
                surprise, turns = self._after_win(position, move)
                # The player's partner is played for them, so its moves need no finding.
                if position.turn == self._seat or not same_side(position.turn, self._seat):
                    surprise += round(100 * log2(place))
            else:
                self._solver.budget.spend(len(moves := position.moves()))
                surprise, turns = max(self.resistance(position.after(move)) for move in moves)
            known = self.judged[position] = Resistance(surprise, turns + 1)
        return known

    def _first_win(self, position: Position) -> tuple[int, str]:
        """The place, from 1, and the move."""
        moves = enumerate(obvious_first(self._solver, position), 1)
        return next((place, move) for place, move in moves if self._solver.move_wins(position, move))

    def _after_win(self, position: Position, move: str) -> Resistance:
        after = position.after(move)
        if self._solver.starts_a_run(position, move):
            return Resistance(0, len(after.hands) * self._solver.fewest_plays(after.hands[position.turn]))
        return self.resistance(after)

    def _most_stubborn(self, position: Position) -> str:
        """Where there is too much to compare, it is the obvious move. That loses like any other."""
        solver = self._solver
        moves = obvious_first(solver, position)
        best, began = moves[0], solver.budget.spent
        if len(moves) > 1:
            with suppress(TooHard), solver.budget.apart(self._spare):
                best = max(moves, key=lambda move: self.resistance(position.after(move)))
        self._spare -= solver.budget.spent - began
        return best
