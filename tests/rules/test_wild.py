"""Wild cards, against trying every substitution."""

import random
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from landlord.rules import Combo, beats, classify, legal_plays, readings
from landlord.rules.cards import DECK, RANKS, ranks_of

WILD_RANKS = RANKS[:13]


def by_substitution(ranks, wild):
    naturals, wilds = ranks.replace(wild, ""), ranks.count(wild)
    if wilds and not naturals:
        return {Combo(["solo", "pair", "trio", "wild_bomb"][wilds - 1], wild, 1)}
    found = set()
    for stand_ins in combinations_with_replacement(WILD_RANKS, wilds):
        cards = naturals + "".join(stand_ins)
        if max(Counter(cards).values(), default=0) <= 4 and (combo := classify(cards)):
            found.add(combo._replace(kind="soft_bomb") if combo.kind == "bomb" and wilds else combo)
    return found


def some_hand(rng, size, wild):
    """Of neighbouring ranks, so that chains and planes are common."""
    low, wilds = rng.randrange(10), rng.randint(0, min(4, size))
    near = [card for card in DECK if card[0] in RANKS[low : low + rng.choice([5, 6, 9])] + "2BR" and card[0] != wild]
    return ranks_of([*rng.sample(near, min(len(near), size - wilds)), *[wild + suit for suit in "SHDC"[:wilds]]])


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [
        ("77", ["pair 7"]),
        ("57", ["pair 5"]),
        ("7B", []),
        ("7BR", []),
        ("45678", ["straight 4"]),
        ("34567", ["straight 3"]),
        ("89TJ7", ["straight 7", "straight 8"]),
        ("5557", ["soft_bomb 5", "trio_solo 5"]),
        ("55997", ["trio_pair 5", "trio_pair 9"]),
        ("7777", ["wild_bomb 7"]),
        ("5555", ["bomb 5"]),
        ("55557", []),
    ],
)
def test_the_rule_books_examples(ranks, expected):
    assert sorted(f"{combo.kind} {combo.rank}" for combo in readings(ranks, wild="7")) == expected


def test_readings_are_those_of_every_substitution():
    rng, kinds = random.Random(1), set()
    for _ in range(120):
        wild = rng.choice(WILD_RANKS)
        hand = some_hand(rng, 20, wild)
        legal = rng.choice(legal_plays(hand, None, wild)).ranks
        for ranks in (legal, some_hand(rng, rng.choice([2, 4, 5, 6, 8, 10, 12]), wild)):
            found = readings(ranks, wild)
            assert sorted(found) == sorted(by_substitution(ranks, wild)), (ranks, wild)
            kinds |= {combo.kind for combo in found}
    assert kinds >= {"soft_bomb", "plane", "plane_solos", "plane_pairs", "four_solos", "four_pairs", "pair_chain"}


def test_legal_plays_lists_each_reading_of_each_part_of_the_hand_once():
    rng = random.Random(2)
    for size in [*range(1, 14), 12, 13, 15]:
        wild = rng.choice(WILD_RANKS)
        hand = some_hand(rng, size, wild)
        parts = product(*([rank * taken for taken in range(count + 1)] for rank, count in Counter(hand).items()))
        leads = [(ranks, combo) for part in parts if (ranks := "".join(part)) for combo in readings(ranks, wild)]
        assert sorted(legal_plays(hand, None, wild)) == sorted(leads), (hand, wild)
        others = [play.combo for play in legal_plays(some_hand(rng, 20, wild), None, wild)]
        for over in [*rng.sample(others, 6), Combo("soft_bomb", "9", 1), Combo("wild_bomb", wild, 1)]:
            assert sorted(legal_plays(hand, over, wild)) == sorted(each for each in leads if beats(each[1], over))


def test_bombs_rank_by_kind_and_then_by_rank():
    names = ["straight 3", "soft_bomb 3", "soft_bomb 2", "bomb 3", "bomb 2", "wild_bomb 7", "rocket R"]
    ladder = [Combo(*name.split(), 1) for name in names]
    for (low, lower), (high, higher) in product(enumerate(ladder), repeat=2):
        assert beats(higher, lower) == (high > low)


@pytest.mark.parametrize("wild", ["B", "", "77", 7, "x"])
def test_a_rank_that_cannot_be_wild_is_named(wild):
    for call in (lambda: readings("345", wild), lambda: legal_plays("345", None, wild)):
        with pytest.raises(ValueError, match="the wild rank must be one of"):
            call()
