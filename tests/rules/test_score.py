from itertools import product

import pytest

from landlord.rules.score import is_spring, score


def test_bid_three_a_bomb_a_rocket_an_anti_spring_and_one_peasant_redoubled():
    moves = ["3", "4444", "", "", "BR", "", "", "33"]
    assert score(2, False, 3 << 2 + is_spring(moves), [2, 1, 2]) == (96, 24, -120)


@pytest.mark.parametrize(
    ("doubles", "scores"),
    [
        ((), (-1, 2, -1)),
        ((False, False), (-1, 2, -1)),
        ((True, False, False), (-1, 3, -2)),
        ((False, True, False), (-2, 3, -1)),
        ((False, True, True), (-4, 5, -1)),
        ((True, True, True), (-4, 8, -4)),
    ],
)
def test_a_double_counts_between_the_landlord_and_that_peasant(doubles, scores):
    assert score(1, True, 1, [1 + yes for yes in doubles]) == scores


def test_the_scores_add_up_to_zero():
    for landlord, won, stake, bombs, spring in product(range(3), (True, False), (1, 2, 3, 8), range(15), (True, False)):
        unit = stake * 2**bombs * (2 if spring else 1) * (1 if won else -1)
        assert score(landlord, won, abs(unit)) == tuple(2 * unit if seat == landlord else -unit for seat in range(3))


@pytest.mark.parametrize(
    ("moves", "spring"),
    [
        ("34567", True),  # the landlord goes out at once
        ("3 - - 4 - - 5", True),
        ("3 4 - 5 - - 6", False),
        ("3 - 4 5 - - 6", False),
        ("3 4", True),  # the landlord played once
        ("3 - 4 - - 5", True),
        ("3 4 5 - 6", True),
        ("3 4 - 5 6", False),
        ("3 - - 4 - 5", False),
    ],
)
def test_springs(moves, spring):
    assert is_spring([move.strip("-") for move in moves.split()]) == spring


def test_a_cap_applies_last_and_to_each_peasant_apart():
    assert score(0, True, 12, [2, 1, 2], cap=20) == (32, -20, -12)
    assert score(0, False, 12, [2, 1, 2], cap=20) == (-32, 20, 12)
