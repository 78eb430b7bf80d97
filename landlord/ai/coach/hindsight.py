"""Where a lost hand was lost, by the solver, with all cards open. The seat may have had no way to know."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from landlord.ai.coach.course import Course
from landlord.protocol.reviews import Hindsight
from landlord.rules.cards import cards_for
from landlord.solver import Position, Solver, TooHard

LIMIT = 150_000  # positions, for the whole hand


def hindsight(courses: Sequence[Course], seat: int, advice: Mapping[int, str]) -> Hindsight | None:
    """Works back from the end of a hand that the seat lost. `courses` are those before each move.

    Of several winning moves it names the one in `advice`, which is by move, so as not to contradict the coach.
    """
    landlord, solver = courses[0].landlord, Solver(LIMIT)
    if courses[0].hand.wild:
        return None
    found: Hindsight | None = None
    with suppress(TooHard):
        for index, course in reversed(list(enumerate(courses))):
            if (course.seat == landlord) != (seat == landlord):
                continue
            position = _opened(course)
            for move in sorted(position.moves(), key=lambda move: move != advice.get(index)):
                if solver.move_wins(position, move):
                    better = cards_for(move, course.hand.held[course.seat])
                    return {"lost_from": index + 1, "lost_by": {"move": index, "better": better}}
            found = {"lost_from": index, "lost_by": None}
    return found


def _opened(course: Course) -> Position:
    table = course.table
    beat = (table.owner, course.history[-1] or course.history[-2]) if table.target else None
    return Position.of(course.hands, table.turn, beat)
