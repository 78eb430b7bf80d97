"""Open positions, in which every hand is known: who wins them, and by which moves."""

from collections.abc import Sequence

from landlord.solver.budget import TooHard
from landlord.solver.position import Position
from landlord.solver.search import DEFAULT_LIMIT, Solver

__all__ = ["DEFAULT_LIMIT", "Position", "Solver", "TooHard", "winning_moves", "wins"]


def wins(hands: Sequence[str], turn: int = 0, beat: tuple[int, str] | None = None, limit: int = DEFAULT_LIMIT) -> bool:
    """Whether the side on turn goes out first against every defence.

    `hands` are two or three rank strings, the landlord's first. `beat` is a seat and the play of its that stands.
    Raises TooHard after `limit` positions, and ValueError for a position that cannot occur.
    """
    return Solver(limit).wins(Position.of(hands, turn, beat))


def winning_moves(
    hands: Sequence[str], turn: int = 0, beat: tuple[int, str] | None = None, limit: int = DEFAULT_LIMIT
) -> list[str]:
    """Every move after which the side on turn wins, shortest and lowest first. The pass is "". See `wins`."""
    return Solver(limit).winning_moves(Position.of(hands, turn, beat))
