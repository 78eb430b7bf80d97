import tracemalloc
from random import Random

import pytest

from benchmarks.solver import Plain, endgames, timed
from landlord.rules import legal_plays
from landlord.rules.cards import DECK
from landlord.solver import Position, Solver, TooHard, winning_moves, wins

# Narrow decks make the rare cases common: chains, planes, bombs, kickers that repeat, and both jokers.
DECKS = ["3456789TJQKA2BR", "3456789", "3456BR", "JQKA2BR", "3579J2B", "345K2"]
FULL_DEAL = ["334455667789TJQKA22B", "3456789TTJJQQKKA2", "345678899TJQKAA2R"]


def random_position(rng, seats, most):
    ranks = rng.choice(DECKS)
    deck = [card[0] for card in DECK if card[0] in ranks]
    rng.shuffle(deck)
    sizes = [rng.randint(1, min(most, (len(deck) - 2) // seats)) for _ in range(seats)]
    hands = ["".join(deck.pop() for _ in range(size)) for size in sizes]
    turn, beat = rng.randrange(seats), None
    if rng.random() < 0.5:
        beat = (turn + rng.randrange(1, seats)) % seats, rng.choice(legal_plays("".join(deck[:8]), None)).ranks
    return Position.of(hands, turn, beat)


def test_the_examples_of_the_manual():
    assert wins(["3455KK", "345522"])
    assert winning_moves(["3455KK", "345522"]) == ["4", "5"]
    assert winning_moves(["QK", "3TTAA"], turn=1, beat=(0, "JJ")) == ["", "AA"]


@pytest.mark.parametrize(("seats", "most", "count"), [(2, 9, 700), (3, 5, 400)])
def test_winning_moves_are_those_of_a_plain_search(seats, most, count):
    rng, verdicts = Random(seats), set()
    for _ in range(count):
        position = random_position(rng, seats, most)
        expected = Plain().winning_moves(*position)
        assert sorted(winning_moves(*position)) == sorted(expected), position
        assert wins(*position) == bool(expected), position
        verdicts.add(bool(expected))
    assert verdicts == {True, False}


def test_one_solver_serves_many_positions():
    rng, solver = Random(4), Solver()
    for _ in range(300):
        position = random_position(rng, rng.choice([2, 3]), 4)
        assert solver.wins(position) == bool(Plain().winning_moves(*position)), position


def test_the_benchmark_compares_verdicts_and_stops_the_plain_search():
    assert {timed(hands, 20_000).stopped for hands in endgames(1, 4)} == {True, False}


def test_memory_is_bounded_by_the_limit():
    tracemalloc.start()
    try:
        with pytest.raises(TooHard):
            winning_moves(FULL_DEAL, limit=50_000)
        left, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 50_000 * 250
    assert left < peak / 4  # Nothing waits for the garbage collector.


@pytest.mark.parametrize("hands", [FULL_DEAL, ["3333444455556666777788889999TTTT", "JJJJQQQQKKKKAAAA2222BR"]])
def test_the_search_stops_at_its_limit(hands):
    with pytest.raises(TooHard, match="5,000"):
        winning_moves(hands, limit=5000)


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ((["333", "33"],), "5 of rank 3"),
        ((["B", "B"],), "2 of rank B"),
        ((["JJJ", "3"], 1, (0, "JJ")), "5 of rank J"),
        ((["3x", "4"],), "'x' is not a rank"),
        ((["3", ""],), "seat 1 is empty"),
        ((["3"],), "two or three hands"),
        (("34",), "two or three hands"),
        ((["3", None],), "expected a string"),
        ((["3", "4"], 2), "from 0 to 1"),
        ((["3", "4"], 0, (0, "5")), "its own play"),
        ((["3", "4"], 0, (2, "5")), "from 0 to 1"),
        ((["3", "4"], 0, "5"), "a seat and its play"),
        ((["3", "4"], 0, "55"), "a seat and its play"),
        ((["3", "4"], 0, (1, "56")), "not a combination"),
        ((["3", "4"], 0, (1, "")), "not a combination"),
    ],
)
def test_a_position_that_cannot_occur_is_refused(position, message):
    with pytest.raises(ValueError, match=message):
        wins(*position)
