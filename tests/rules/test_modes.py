"""The deal and the score in each mode. The vectors are of no-shuffle deals with a wild rank."""

import json
from collections import Counter
from pathlib import Path

import pytest

from landlord.rules.deal import deal

VECTORS = json.loads((Path(__file__).parent.parent / "fixtures/mode_deals.json").read_text())


@pytest.mark.parametrize("vector", VECTORS)
def test_the_vectors(vector):
    dealt = deal(vector["seed"], vector["entropy"], vector["deal"], no_shuffle=True, wild=True)
    assert json.loads(json.dumps(dealt)) == [vector[key] for key in ("hands", "kitty", "first", "wild")]


def test_a_wild_rank_changes_no_card():
    assert deal("ab" * 32, ("", "", ""), 0, wild=True)[:3] == deal("ab" * 32, ("", "", ""), 0)[:3]


def bombs(cards):
    return list(Counter(card[0] for card in cards).values()).count(4) + ({"BJ", "RJ"} <= set(cards))


def test_a_no_shuffle_deal_holds_about_three_bombs_and_favours_no_seat():
    deals = [deal(f"{number:064x}", ("", "", ""), 0, no_shuffle=True) for number in range(600)]
    by_seat = [sum(bombs(dealt.hands[seat]) for dealt in deals) / len(deals) for seat in range(3)]
    assert 2.3 < sum(by_seat) < 3.5 and max(by_seat) - min(by_seat) < 0.15
