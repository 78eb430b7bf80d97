"""The hand engine, against the independent hands of `tests.support.records`."""

import random
from itertools import combinations

import pytest

from landlord.rules.answers import Bid, Double, IllegalAnswer, PlayCards
from landlord.rules.cards import DECK, ranks_of
from landlord.rules.deal import deal
from landlord.rules.hand import Ruleset, start
from tests.support.records import played_record

RULESETS = [Ruleset(bidding, doubling) for bidding in ("points", "rob") for doubling in (False, True)]


def dealt(ruleset, number=2):
    return start(ruleset, deal("ab" * 32, ("", "", ""), number), number)


def states(ruleset, seed):
    rng, hand = random.Random(seed), dealt(ruleset)
    while hand.asks:
        yield hand
        hand = hand.after(rng.choice(hand.legal()))
    yield hand


def takes(hand, answer):
    try:
        hand.after(answer)
    except IllegalAnswer:
        return False
    return True


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_asks_the_seats_and_gives_the_score_of_a_true_record(ruleset):
    for number in range(20):
        record = played_record(number, bidding=ruleset.bidding, doubling=ruleset.doubling)
        fairness = record["result"]["fairness"]
        hand = start(ruleset, deal(fairness["seed"], fairness["entropy"], fairness["deal"]), fairness["deal"])
        steps = [(bid["seat"], Bid(bid["value"])) for bid in record["bids"]]
        steps += [(each["seat"], Double(1 + each["double"])) for each in record["doubles"]]
        steps += [(move["seat"], PlayCards(tuple(move["cards"]))) for move in record["moves"]]
        for seat, answer in steps:
            assert (hand.asks.seat, hand.asks.kind, hand.result) == (seat, answer.kind, None)
            hand = hand.after(answer)
        assert (hand.asks, hand.legal(), list(hand.result.scores)) == (None, [], record["result"]["scores"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_takes_just_the_answers_that_it_lists(ruleset):
    for hand in states(ruleset, 1):
        legal = hand.legal()
        assert all(takes(hand, answer) for answer in legal)
        for answer in [kind(value) for kind in (Bid, Double) for value in range(-1, 5)]:
            assert takes(hand, answer) == (answer in legal)
        listed = {ranks_of(answer.cards) for answer in legal if answer.kind == "play"}
        held = hand.held[hand.asks.seat] if hand.asks else ()
        for cards in [cards for size in range(3) for cards in combinations(held, size)]:
            assert takes(hand, PlayCards(cards)) == (ranks_of(cards) in listed)


def test_no_card_is_lost_and_each_viewer_sees_only_their_own():
    for hand in states(Ruleset(doubling=True), 2):
        played = [card for move in hand.moves for card in move.answer.cards]
        face_down = hand.kitty if hand.landlord is None else ()
        assert sorted([*played, *face_down, *(card for cards in hand.held for card in cards)]) == sorted(DECK)
        assert [hand.visible_to(seat).cards for seat in (0, 1, 2, None)] == [*hand.held, ()]
        assert hand.visible_to(0).kitty == (None if face_down else hand.kitty)


def test_three_passes_call_for_a_redeal_except_on_the_last_deal():
    early, last = (dealt(Ruleset(), number).after(Bid(0)).after(Bid(0)).after(Bid(0)) for number in (1, 2))
    assert (early.asks, early.landlord, early.result) == (None, None, None)
    assert (last.landlord, last.stake, last.asks.seat) == (last.first, 1, last.first)
