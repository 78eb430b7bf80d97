import json
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest

from landlord.rules.cards import DECK
from landlord.rules.deal import commitment, deal

# Their digests come from coreutils' sha256sum. The browser's tests read the same file.
VECTORS = json.loads((Path(__file__).parents[1] / "fixtures" / "deals.json").read_text())
SEED = "5e" * 32
DEALS = 6000


@pytest.mark.parametrize("vector", VECTORS)
def test_golden_vectors(vector):
    hands, kitty, first, _ = deal(vector["seed"], vector["entropy"], vector["deal"])
    assert commitment(vector["seed"]) == vector["commitment"]
    assert ([list(hand) for hand in hands], list(kitty), first) == (vector["hands"], vector["kitty"], vector["first"])


def test_the_seed_each_seats_entropy_and_the_number_all_change_the_deal():
    entropies = [("", "", ""), ("a", "", ""), ("", "a", ""), ("", "", "a"), ("a", "b", ""), ("ab", "", "")]
    deals = [deal(seed, entropy, number) for seed in (SEED, "5f" * 32) for entropy in entropies for number in range(3)]
    assert len({dealt.hands for dealt in deals}) == len(deals)


def card_against_place(deals):
    """Pearson's statistic for 54 cards in four places. Each deal fills its places exactly, hence 53/54."""
    seen = Counter((card, place) for dealt in deals for place, cards in enumerate(dealt) for card in cards)
    expected = [len(deals) * size / 54 for size in (17, 17, 17, 3)]
    return sum((seen[card, place] - mean) ** 2 / mean for card in DECK for place, mean in enumerate(expected)) * 53 / 54


@pytest.mark.parametrize(
    "nth",
    [
        lambda n: deal(sha256(str(n).encode()).hexdigest(), ("", "", ""), 0),
        lambda n: deal(SEED, ("", f"{n:x}", ""), 0),
    ],
    ids=["by seed", "by one player's entropy"],
)
def test_no_card_favours_a_seat(nth):
    deals = [nth(n) for n in range(DEALS)]
    places = [(*dealt.hands, dealt.kitty) for dealt in deals]
    assert all(sorted(card for cards in dealt for card in cards) == sorted(DECK) for dealt in places)
    low, high = 109.5, 219.8  # chi-square with 53 × 3 degrees of freedom, at 0.001 and 0.999
    assert low < card_against_place(places) < high
    firsts = Counter(dealt.first for dealt in deals)
    assert sum((firsts[seat] - DEALS / 3) ** 2 / (DEALS / 3) for seat in range(3)) < 13.8  # 2 degrees, at 0.999

    # The statistic does notice a dealer who slips seat 0 the red joker one time in ten.
    rigged = [dealt if n % 10 else favouring_seat_0(dealt) for n, dealt in enumerate(places)]
    assert card_against_place(rigged) > high


def favouring_seat_0(places):
    swap = {"RJ": places[0][0], places[0][0]: "RJ"}
    return [[swap.get(card, card) for card in cards] for cards in places]
