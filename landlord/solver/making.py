"""Makes the puzzles: `python -m landlord.solver.making > landlord/solver/puzzles.tsv`.

Three seats play a deal casually until an ending is left. A search then changes one card at a time, and keeps
each change that makes the win harder to find. Nothing here depends on how the solver reaches its verdicts.
"""

from fractions import Fraction
from itertools import islice
from math import log2
from random import Random
from typing import Annotated

import typer

from landlord.rules.cards import DECK, RANK_INDEX
from landlord.solver.budget import TooHard
from landlord.solver.lines import Lines
from landlord.solver.obvious import obvious_first
from landlord.solver.position import Position, same_side, without
from landlord.solver.puzzles import Puzzle
from landlord.solver.search import Solver

LEVELS = 10
FEWEST_CARDS, MOST_CARDS = 8, 19  # in all hands, for the first puzzle that is made and the last
MOST_CARDS_OF_THREE = 15
MOST_WINNING_MOVES = 2
MOST_JUDGED = 2000  # A win that takes more positions to spell out is too wide for a person, and slow to defend.
CHANGES = 30
NO_LIMIT = 10**9
THREE_HANDS_EVERY = 6
_DECK = "".join(card[0] for card in DECK)


def make(seed: int, count: int) -> list[Puzzle]:
    return in_levels(dict(make_one(seed, number, count) for number in range(count)))


def in_levels(grades: dict[Position, int]) -> list[Puzzle]:
    """Levels of equal size, the easiest first, with the three-handed puzzles spread evenly through them.

    Each kind is ranked apart. Three hands leave fewer choices, so one ranking would fill the first level with them.
    """
    heights: dict[Position, Fraction] = {}
    for seats in 2, 3:
        kind = sorted((position for position in grades if len(position.hands) == seats), key=grades.__getitem__)
        heights |= {position: Fraction(place, len(kind)) for place, position in enumerate(kind, 1)}
    ranked = enumerate(sorted(heights, key=heights.__getitem__))
    return [Puzzle(1 + LEVELS * place // len(grades), grades[position], position) for place, position in ranked]


def make_one(seed: int, number: int, count: int) -> tuple[Position, int]:
    """A position and its grade. The later its number, the more cards it has."""
    rng = Random(f"{seed} {number}")
    seats = 2 if (number + 1) % THREE_HANDS_EVERY else 3
    most = MOST_CARDS if seats == 2 else MOST_CARDS_OF_THREE
    cards = FEWEST_CARDS + (most + 1 - FEWEST_CARDS) * number // count
    while True:
        if found := _improved(rng, _ending(rng, seats, cards)):
            return found


def grade(solver: Solver, position: Position) -> int:
    """How hard the win is to find, in hundredths of a bit, or 0 if the position makes no puzzle."""
    moves = obvious_first(solver, position)
    if len(moves) < 3 or not solver.wins(position) or solver.move_wins(position, moves[0]):
        return 0
    most = min(MOST_WINNING_MOVES, len(moves) // 3)
    if len(list(islice((move for move in moves if solver.move_wins(position, move)), most + 1))) > most:
        return 0
    lines = Lines(solver, position.turn, MOST_JUDGED)
    try:
        surprise, _ = lines.resistance(position)
    except TooHard:
        return 0
    if len(position.hands) == 3 and not _partner_goes_out(lines, position):
        return 0
    return surprise + round(100 * log2(len(lines.judged)))


def _partner_goes_out(lines: Lines, position: Position) -> bool:
    """Whether the partner is the one who goes out, in the line that the player will be shown."""
    seat = position.turn
    for move in lines.best_line(position):
        position = position.after(move)
    return position.winner != seat


def _ending(rng: Random, seats: int, cards: int) -> Position:
    """With two seats, the peasant who has fewer cards is left out. With three, a peasant is on turn."""
    while True:
        deck = rng.sample(_DECK, len(_DECK))
        position = Position.of(["".join(deck[:20]), "".join(deck[20:37]), "".join(deck[37:])])
        while min(map(len, position.hands)) > 1:
            hands, turn, beat = position
            pair = hands[0], max(hands[1:], key=len)
            if (
                seats == 2
                and not beat
                and cards <= sum(map(len, pair)) <= cards + 1
                and min(map(len, pair)) > cards / 3
            ):
                return Position.of(pair[:: rng.choice([1, -1])])
            if seats == 3 and turn and sum(map(len, hands)) == cards and len(hands[turn]) > cards / 3:
                return position
            position = position.after(_casual_move(rng, position))


def _casual_move(rng: Random, position: Position) -> str:
    """One of the three lowest moves that split no rank. Good play would leave endings that are already decided."""
    hand = position.hands[position.turn]
    whole = [move for move in position.moves() if all(move.count(rank) == hand.count(rank) for rank in move)]
    return rng.choice(sorted(whole, key=lambda move: [RANK_INDEX[rank] for rank in move[:1]])[:3])


def _improved(rng: Random, position: Position) -> tuple[Position, int] | None:
    """Puzzles lie where a win turns into a loss, so until one is found, each change favours the side that loses."""
    solver = Solver(NO_LIMIT)
    best = grade(solver, position)
    for _ in range(CHANGES):
        changed = _with_a_card_changed(rng, position, rng.random() < 0.5 if best else not solver.wins(position))
        found = grade(solver, changed)
        if not best or found > best:
            position, best = changed, found
    return (position, best) if best else None


def _with_a_card_changed(rng: Random, position: Position, to_help: bool) -> Position:
    """`to_help` the side on turn, one of its cards rises or an opponent's falls."""
    hands, turn, beat = position
    seat = rng.randrange(len(hands))
    old, rises = rng.choice(hands[seat]), to_help == same_side(seat, turn)
    spare = without(_DECK, "".join(hands) + (beat[1] if beat else ""))
    ranks = [rank for rank in spare if (RANK_INDEX[rank] > RANK_INDEX[old]) == rises]
    hand = without(hands[seat], old) + rng.choice(ranks or [old])
    return Position.of([*hands[:seat], hand, *hands[seat + 1 :]], turn, beat)


def main(seed: int = 1, count: Annotated[int, typer.Option(min=1)] = 360) -> None:
    """Print one puzzle a line: its level, grade, hands, the seat on turn, and the play to beat."""
    print("\n".join(puzzle.row() for puzzle in make(seed, count)))


if __name__ == "__main__":
    typer.run(main)
