from itertools import combinations
from math import log10

import numpy as np
import pytest

from landlord.arena.ratings import ratings


def test_two_players_differ_by_the_log_odds_of_their_wins():
    first, second = ratings([[[2, 2], [2, -2]] * 50], 2)
    assert first["mean"] == -second["mean"] == pytest.approx(200 * log10(150.5 / 50.5))


def test_a_clean_sweep_has_finite_ratings_and_no_interval():
    found = ratings(np.ones((6, 100_000, 2)), 4)
    assert [each["margin"] for each in found] == [None] * 4
    assert 5000 > found[0]["mean"] > found[1]["mean"] > 0 > found[2]["mean"] > found[3]["mean"] > -5000


def test_the_intervals_cover_the_truth_nineteen_times_in_twenty():
    """Most games of a deck share one draw of luck, which an interval over single games would miss."""
    rng, true = np.random.default_rng(0), np.array([150, 20, -50, -120])
    chances = np.array([1 / (1 + 10 ** ((second - first) / 400)) for first, second in combinations(true, 2)])
    covered = []
    for _ in range(200):
        luck = np.where(rng.random((6, 100, 2)) < 0.8, rng.random((100, 1)), rng.random((6, 100, 2)))
        found = ratings(chances[:, None, None] - luck, 4)
        covered += [abs(each["mean"] - rating) < each["margin"] for each, rating in zip(found, true, strict=True)]
    assert 0.92 < np.mean(covered) < 0.98
