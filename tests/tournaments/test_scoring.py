"""Percents, places and seating, against the rules' own words."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from landlord.service.tournaments.pairing import desks_for
from landlord.service.tournaments.scoring import rank
from landlord.store.tournaments.rows import Tournament
from landlord.store.tournaments.sheets import Entrant, Reference, Result, Sheet


async def ranking(references, **scores):
    """Each player has a score, or None, for each board, all on one seat."""
    tournament = Tournament("t", "", "solo", "ended", with_defaults(), len(references), 1, 0, 0)
    entrants = {name: Entrant(Player(name, name), "in", True, False, None, None) for name in scores}
    results = [
        Result(board, 0, score, name, "hand", 0)
        for name, own in scores.items()
        for board, score in enumerate(own, 1)
        if score is not None
    ]
    champions = {board: Reference("hand", 0, [score, 0, 0]) for board, score in enumerate(references, 1)}
    return await rank(Sheet(tournament, None, [], entrants, sorted(results), champions), len(references))


async def test_the_example_of_the_rules():
    ranked = await ranking([6], ann=[12], bob=[6], cat=[-6], dan=[None])
    assert [ranked.percent(1, 0, score) for score in (12, 6, -6)] == [100, 50, 0]
    assert [ranked.place(name) for name in ("ann", "bob", "cat", "dan")] == [1, 2, 3, 3]


async def test_ties_an_absence_and_a_latecomer():
    """The fields are 6, 6, 6, -3; then 4, 4, -2, -2, -2; then 8, 2, 2, 0."""
    ranked = await ranking([6, -2, 2], ann=[6, 4, 0], bob=[6, -2, None], cat=[-3, -2, 2], late=[None, 4, 8])
    percents = {"ann": [200 / 3, 87.5, 0], "bob": [200 / 3, 25], "cat": [0, 25, 50], "late": [87.5, 100]}
    assert {name: ranked.mean(name) for name in percents} == pytest.approx({n: sum(p) / 3 for n, p in percents.items()})
    assert ranked.order == ["late", "ann", "bob", "cat"]


async def test_equal_means_share_a_place_even_where_floats_would_differ():
    rng, rounded_apart = Random(1), 0
    for _ in range(60):
        scores = {f"p{number}": [rng.choice([-2, 0, 2, 4, None]) for _ in range(3)] for number in range(12)}
        ranked, floats, exact = await ranking([0, 0, 0], **scores), {}, {}
        for name, own in scores.items():
            percents = [ranked.percent(board, 0, score) for board, score in enumerate(own, 1) if score is not None]
            floats[name], exact[name] = sum(percents), sum(Fraction(each).limit_denominator(99) for each in percents)
        rounded_apart += len(set(floats.values())) > len(set(exact.values()))
        for name, total in exact.items():
            assert ranked.place(name) == 1 + sum(other > total for other in exact.values())
    assert rounded_apart


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 9, 25, 299, 300])
def test_everyone_is_seated_once_near_their_equals_and_bots_fill_only_the_last_desk(count):
    ranked, met, rng = [f"p{number}" for number in range(count)], Counter(), Random(count)
    for round in range(12):
        desks = desks_for(ranked, met, rng)
        assert Counter(player for desk in desks for player in desk if player) == Counter(ranked)
        assert {len(desk) for desk in desks} == {3} and not any(None in desk for desk in desks[:-1])
        pairs = [frozenset(pair) for desk in desks for pair in combinations(filter(None, desk), 2)]
        if round == 0:
            assert set(filter(None, desks[0])) == set(ranked[:3])
        if round == 1 and count >= 9:  # The standings have not moved, so a plain cut would repeat every meeting.
            assert sum(met[pair] for pair in pairs) <= 2
            away = [abs(ranked.index(each) // 3 - at) for at, desk in enumerate(desks) for each in desk if each]
            assert max(away) <= 4
        met.update(pairs)
