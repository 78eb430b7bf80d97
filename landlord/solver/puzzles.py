"""The puzzles that ship with the program: their ladder, and the puzzle of each day."""

from datetime import date
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from landlord.solver.position import Position

FILE = Path(__file__).with_name("puzzles.tsv")
DAILY_LEVELS = range(3, 9)


class Puzzle(NamedTuple):
    level: int
    grade: int
    position: Position

    @property
    def id(self) -> str:
        """It follows from the cards, so that progress stays true when puzzles are added or graded again."""
        return sha256(_spelled(self.position).encode()).hexdigest()[:8]

    def row(self) -> str:
        return f"{self.level}\t{self.grade}\t{_spelled(self.position)}"

    @classmethod
    def from_row(cls, row: str) -> "Puzzle":
        level, grade, hands, turn, beat = row.split("\t")
        seat, _, ranks = beat.partition(" ")
        position = Position.of(hands.split(), int(turn), (int(seat), ranks) if ranks else None)
        return cls(int(level), int(grade), position)


@cache
def ladder() -> dict[str, Puzzle]:
    """By id, the easiest first."""
    return {puzzle.id: puzzle for puzzle in map(Puzzle.from_row, FILE.read_text().splitlines())}


def puzzle_of(day: date) -> str:
    """Its id. Ids are as good as shuffled, so taking them in order mixes the levels and repeats none for months."""
    ids = sorted(id for id, puzzle in ladder().items() if puzzle.level in DAILY_LEVELS)
    return ids[day.toordinal() % len(ids)]


def _spelled(position: Position) -> str:
    hands, turn, beat = position
    return f"{' '.join(hands)}\t{turn}\t{f'{beat[0]} {beat[1]}' if beat else '-'}"
