from datetime import date, timedelta
from random import Random

import pytest

from benchmarks.solver import Plain
from landlord.service.bots.solving import QUICK_LIMIT
from landlord.solver import Position, Solver, lines, making
from landlord.solver.jobs import answer
from landlord.solver.lines import Lines
from landlord.solver.obvious import obvious_first
from landlord.solver.position import same_side
from landlord.solver.puzzles import ladder, puzzle_of
from tests.solver.test_search import random_position

PUZZLES = list(ladder().values())


def test_the_ladder_rises_and_every_sixth_puzzle_has_three_hands():
    assert [puzzle.level for puzzle in PUZZLES] == sorted([*range(1, 11)] * 36)
    assert [len(puzzle.position.hands) for puzzle in PUZZLES] == [2, 2, 2, 2, 2, 3] * 60
    for seats in 2, 3:
        grades = [puzzle.grade for puzzle in PUZZLES if len(puzzle.position.hands) == seats]
        assert grades == sorted(grades)
    assert making.in_levels({puzzle.position: puzzle.grade for puzzle in PUZZLES}) == PUZZLES


def test_the_puzzle_of_the_day_does_not_repeat_for_half_a_year():
    assert len({puzzle_of(date(2030, 11, 1) + timedelta(days)) for days in range(200)}) == 200


@pytest.mark.parametrize("puzzle", PUZZLES[::19], ids=lambda puzzle: puzzle.id)
def test_a_puzzle_is_proved_again_by_the_plain_search(puzzle):
    position, solver = puzzle.position, Solver()
    winning = Plain().winning_moves(*position)
    assert 1 <= len(winning) <= 2
    assert obvious_first(solver, position)[0] not in winning
    assert making.grade(solver, position) == puzzle.grade
    assert sorted(answer("solve", position, position.turn, QUICK_LIMIT)["moves"]) == sorted(winning)
    winner = position.after_all(answer("line", position, position.turn, QUICK_LIMIT)["moves"]).winner
    assert winner == (0 if len(position.hands) == 2 else 3 - position.turn)


def test_the_seed_makes_the_shipped_puzzles():
    assert {making.make_one(1, number, 360)[0] for number in (0, 1, 2, 60)} < {puzzle.position for puzzle in PUZZLES}


@pytest.mark.parametrize("judging", [lines.JUDGING_LIMIT, 0])
def test_in_a_best_line_the_winner_never_lets_go(judging, monkeypatch):
    monkeypatch.setattr(lines, "JUDGING_LIMIT", judging)
    rng = Random(judging)
    for _ in range(100):
        position = random_position(rng, rng.choice([2, 3]), 4)
        seat, plain = position.turn, Plain()
        won = bool(plain.winning_moves(*position))
        for move in Lines(Solver(), seat).best_line(position):
            assert move in (plain.winning_moves(*position) or position.moves())
            position = position.after(move)
        assert same_side(position.winner, seat) == won


def test_the_defence_leaves_more_to_find_than_the_obvious_move_would():
    better = 0
    for puzzle in PUZZLES[100:130]:
        solver = Solver()
        judge = Lines(solver, puzzle.position.turn)
        position = puzzle.position.after(solver.winning_moves(puzzle.position)[0])
        if not solver.wins(position):
            left = {move: judge.resistance(position.after(move)) for move in obvious_first(solver, position)}
            chosen = next(Lines(Solver(), puzzle.position.turn).best_line(position))
            assert left[chosen] == max(left.values())
            better += left[chosen].surprise > next(iter(left.values())).surprise
    assert better


def test_the_obvious_move_is_a_sure_run_or_else_a_low_play():
    assert obvious_first(Solver(), Position.of(["322", "4A"]))[0] == "22"
    assert obvious_first(Solver(), Position.of(["33567KK", "AA2"]))[0] == "33"
    assert obvious_first(Solver(), Position.of(["2B", "3", "456"], 2, (1, "3")))[0] == ""
