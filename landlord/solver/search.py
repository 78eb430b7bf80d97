"""The exact search.

It tries first the moves that leave the fewest plays. It stops at a run, which is a way to go out by plays that no
opponent can beat, the last aside.
"""

from landlord.rules import classify
from landlord.solver.budget import Budget
from landlord.solver.hands import CODES, LEAD, Hand, Hands
from landlord.solver.position import Position, same_side, without

DEFAULT_LIMIT = 2_000_000


class Solver:
    """All calls to one solver share its limit and what it has proved."""

    def __init__(self, limit: int = DEFAULT_LIMIT) -> None:
        self.budget = Budget(limit)
        self._spend = self.budget.spend
        self._hands = Hands(self._spend)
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

    def starts_a_run(self, position: Position, move: str) -> bool:
        beaten, combo = 0, classify(move)
        for seat, hand in enumerate(position.hands):
            if not same_side(seat, position.turn):
                beaten |= self._hands.of(hand).beats
        if not combo or beaten >> CODES[combo] & 1:
            return False
        return self._hands.runs(self._hands.of(without(position.hands[position.turn], move)), beaten, LEAD)

    def _two(self, mine: Hand, theirs: Hand, over: int) -> bool:
        key = (mine.number << 32 | theirs.number) << 10 | over + 1  # half the memory of a tuple
        won = self._known.get(key)
        if won is None:
            self._spend(1)
            beaten = theirs.beats
            won = self._hands.runs(mine, beaten, over)
            if not won:
                for code, rest in mine.moves[over]:
                    if not self._two(theirs, rest, code) if beaten >> code & 1 else self._two(rest, theirs, LEAD):
                        won = True
                        break
                else:
                    won = over != LEAD and not self._two(theirs, mine, LEAD)
            self._known[key] = won
        return won

    def _three(self, mine: Hand, second: Hand, third: Hand, seat: int, over: int, passed: bool) -> bool:
        """Whether the landlord wins."""
        wanted, following = seat == 0, (seat + 1) % 3
        if over != LEAD and not mine.beats >> over & 1:
            return self._three(second, third, mine, following, LEAD if passed else over, not passed)
        key = mine, second, third, seat, over, passed
        result = self._known.get(key)
        if result is None:
            self._spend(1)
            beaten = second.beats | third.beats if wanted else third.beats if seat == 1 else second.beats
            result = wanted
            if not self._hands.runs(mine, beaten, over):
                for code, rest in mine.moves[over]:
                    if self._three(second, third, rest, following, code, False) == wanted:
                        break
                else:
                    if over == LEAD:
                        result = not wanted
                    else:
                        result = self._three(second, third, mine, following, LEAD if passed else over, not passed)
            self._known[key] = result
        return result
