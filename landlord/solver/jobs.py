"""What a server's worker is asked. Positions have been checked, and arrive as JSON."""

from collections.abc import Callable
from itertools import islice
from typing import Any, Literal

from landlord.protocol.puzzles import Continuation, Verdict
from landlord.solver.budget import TooHard
from landlord.solver.lines import Lines
from landlord.solver.obvious import obvious_first
from landlord.solver.position import Position, same_side
from landlord.solver.search import Solver

Question = Literal["solve", "reply", "line"]


def answer(question: Question, position: list[Any], seat: int, limit: int) -> Verdict | Continuation | Literal[False]:
    """False if the position is too hard."""
    hands, turn, beat = position
    try:
        return _ANSWERS[question](Solver(limit), Position(tuple(hands), turn, beat and tuple(beat)), seat)
    except TooHard:
        return False


def _solve(solver: Solver, position: Position, _: int) -> Verdict:
    winning = solver.winning_moves(position)
    moves = [move for move in obvious_first(solver, position) if move in winning] if winning else []
    return {"wins": solver.wins(position), "moves": moves}


def _reply(solver: Solver, position: Position, seat: int) -> Continuation:
    turns = (seat - position.turn) % len(position.hands)
    moves = list(islice(Lines(solver, seat).best_line(position), turns))
    return {"wins": solver.wins(position) == same_side(seat, position.turn), "moves": moves}


def _line(solver: Solver, position: Position, seat: int) -> Continuation:
    moves = list(Lines(solver, seat).best_line(position))
    return {"wins": solver.wins(position) == same_side(seat, position.turn), "moves": moves}


_ANSWERS: dict[Question, Callable[[Solver, Position, int], Verdict | Continuation]] = {
    "solve": _solve,
    "reply": _reply,
    "line": _line,
}
