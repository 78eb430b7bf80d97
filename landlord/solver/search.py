"""The exact search."""

from collections.abc import Iterator
from contextlib import contextmanager

from landlord.rules import classify
from landlord.solver.hands import CODES, LEAD, Hand, Hands
from landlord.solver.position import Position, same_side, without

DEFAULT_LIMIT = 2_000_000


class TooHard(Exception):
    """The search would have to visit more positions than its limit."""


class Solver:
    """All calls to one solver share its limit and what it has proved."""

    def __init__(self, limit: int = DEFAULT_LIMIT) -> None:
        self.limit, self.visited = limit, 0
        self._hands = Hands(self.spend)
        self._known: dict[object, bool] = {}

    def wins(self, position: Position) -> bool:
        """Whether the side on turn wins."""
        hands, turn, beat = position
        if (winner := position.winner) is not None:
            return same_side(winner, turn)
        held = [self._hands.of(ranks) for ranks in (*hands[turn:], *hands[:turn])]
        combo = beat and classify(beat[1])
        over = CODES[combo] if combo else LEAD
        if len(held) == 2:
            return self._two(held[0], held[1], over)
        passed = beat is not None and beat[0] == (turn + 1) % 3
        return self._three(held[0], held[1], held[2], turn, over, passed) == (turn == 0)

    def move_wins(self, position: Position, move: str) -> bool:
        after = position.after(move)
        return self.wins(after) == same_side(position.turn, after.turn)

    def winning_moves(self, position: Position) -> list[str]:
        return [move for move in position.moves() if self.move_wins(position, move)]

    def fewest_plays(self, hand: str) -> int:
        return self._hands.of(hand).fewest

    def starts_a_run(self, position: Position, play: str) -> bool:
        """Whether the seat can go out by this play and others that no opponent can beat, the last aside."""
        beaten, combo = 0, classify(play)
        for seat, hand in enumerate(position.hands):
            if not same_side(seat, position.turn):
                beaten |= self._hands.of(hand).beats
        if not combo or beaten >> CODES[combo] & 1:
            return False
        return self._hands.runs(self._hands.of(without(position.hands[position.turn], play)), beaten)

    @contextmanager
    def allowing(self, positions: int) -> Iterator[None]:
        """A limit of its own for work that may be given up. It does not count against the solver's."""
        limit, began = self.limit, self.visited
        self.limit = began + positions
        try:
            yield
        finally:
            self.limit = limit + self.visited - began

    def spend(self, positions: int) -> None:
        self.visited += positions
        if self.visited > self.limit:
            raise TooHard(f"the position is not settled within {self.limit:,} positions")

    def _two(self, mine: Hand, theirs: Hand, over: int) -> bool:
        key = mine, theirs, over
        won = self._known.get(key)
        if won is None:
            self.spend(1)
            moves = mine.moves.get(over)
            for code, rest in self._hands.moves(mine, over) if moves is None else moves:
                if not rest.cards or not self._two(theirs, rest, code):
                    won = True
                    break
            else:
                won = over != LEAD and not self._two(theirs, mine, LEAD)
            self._known[key] = won
        return won

    def _three(self, mine: Hand, second: Hand, third: Hand, seat: int, over: int, passed: bool) -> bool:
        """Whether the landlord wins."""
        key = mine, second, third, seat, over, passed
        result = self._known.get(key)
        if result is None:
            self.spend(1)
            wanted, following = seat == 0, (seat + 1) % 3
            moves = mine.moves.get(over)
            for code, rest in self._hands.moves(mine, over) if moves is None else moves:
                if not rest.cards or self._three(second, third, rest, following, code, False) == wanted:
                    result = wanted
                    break
            else:
                if over == LEAD:
                    result = not wanted
                else:
                    result = self._three(second, third, mine, following, LEAD if passed else over, not passed)
            self._known[key] = result
        return result
