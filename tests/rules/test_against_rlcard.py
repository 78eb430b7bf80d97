"""RLCard is an independent implementation of the same 27,471 plays."""

import random
from collections import Counter
from itertools import combinations_with_replacement, product
from types import SimpleNamespace

import pytest
from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.games.doudizhu.utils import CARD_TYPE, get_gt_cards

from landlord.rules import Combo, Kind, beats, classify, legal_plays
from landlord.rules.cards import DECK, RANKS, ranks_of
from landlord.rules.combos import SHAPES

KINDS = {
    **{name: name for name in ("solo", "pair", "trio", "trio_solo", "trio_pair", "bomb", "rocket", "pair_chain")},
    "solo_chain": "straight",
    "trio_chain": "plane",
    "trio_solo_chain": "plane_solos",
    "trio_pair_chain": "plane_pairs",
    "four_two_solo": "four_solos",
    "four_two_pair": "four_pairs",
}


def reading(types):
    ((name, weight),) = types
    stem, _, length = name.rpartition("_")
    kind, length = (KINDS[stem], int(length)) if length.isdigit() else (KINDS[name], 1)
    return kind, length, int(weight)


READINGS = {ranks: reading(types) for ranks, types in CARD_TYPE[0].items()}
WHOLE_DECK = ranks_of(DECK)


def in_order(ranks):
    return "".join(sorted(ranks, key=RANKS.index))


def fits_a_deck(ranks):
    return not Counter(ranks) - Counter(WHOLE_DECK)


def rlcard_answers(hand, target):
    holder = SimpleNamespace(current_hand=[SimpleNamespace(rank=rank) for rank in hand])
    return sorted(set(get_gt_cards(holder, SimpleNamespace(played_cards=target))) - {"pass"})


def some_hand(chance):
    """Half are dealt from a few neighbouring ranks, where the planes and bombs are."""
    low = chance.randrange(9)
    deck = DECK if chance.random() < 0.5 else [card for card in DECK if card[0] in RANKS[low : low + 6] + "2BR"]
    return ranks_of(chance.sample(deck, chance.choice([20, 17, chance.randint(1, 20)])))


@pytest.fixture(scope="module")
def one_play_of_each_combo():
    return {play.combo: play.ranks for play in legal_plays(WHOLE_DECK, None)}


def test_every_play_has_rlcards_kind_length_and_rank():
    assert len(READINGS) == 27_471
    lowest = {}
    for kind, length, weight in READINGS.values():
        lowest[kind, length] = min(weight, lowest.get((kind, length), weight))
    for ranks, (kind, length, weight) in READINGS.items():
        rank = "R" if kind == "rocket" else RANKS[weight - lowest[kind, length]]
        assert classify(ranks) == (kind, rank, length), ranks


def test_a_whole_deck_leads_every_play_once():
    plays = legal_plays(WHOLE_DECK, None)
    assert sorted(play.ranks for play in plays) == sorted(READINGS)
    assert all(play.combo == classify(play.ranks) for play in plays)
    assert Counter(play.combo.kind for play in plays) == dict(
        zip([*SHAPES, Kind.ROCKET], (15, 13, 13, 182, 156, 36, 52, 45, 21_822, 2_939, 1_326, 858, 13, 1), strict=True)
    )


def test_nothing_else_of_up_to_five_cards_is_a_play():
    for size in range(6):
        for ranks in filter(fits_a_deck, map("".join, combinations_with_replacement(RANKS, size))):
            assert (classify(ranks) is not None) == (ranks in READINGS), ranks


@pytest.mark.parametrize("window", ["345678", "TJQKA2"])
def test_nothing_else_out_of_six_neighbouring_ranks_is_a_play(window):
    for counts in product(range(5), repeat=6):
        ranks = "".join(rank * count for rank, count in zip(window, counts, strict=True))
        assert (classify(ranks) is not None) == (ranks in READINGS), ranks


def test_a_card_more_less_or_other_is_a_play_only_if_rlcard_says_so():
    chance = random.Random(1)
    for ranks in chance.sample(sorted(READINGS), 4000):
        fewer, extra = ranks.replace(chance.choice(ranks), "", 1), chance.choice(RANKS)
        for near in filter(fits_a_deck, map(in_order, (fewer, fewer + extra, ranks + extra))):
            assert (classify(near) is not None) == (near in READINGS), near


def test_every_pair_of_combinations_compares_as_in_rlcard(one_play_of_each_combo):
    assert len(one_play_of_each_combo) == 308
    for over, target in one_play_of_each_combo.items():
        over_kind, over_length, over_weight = READINGS[target]
        for combo, ranks in one_play_of_each_combo.items():
            kind, length, weight = READINGS[ranks]
            if (kind, length) == (over_kind, over_length):
                expected = weight > over_weight
            else:
                expected = kind == "rocket" or (kind == "bomb" and over_kind != "rocket")
            assert beats(combo, over) == expected, (ranks, target)


def test_leads_are_rlcards():
    chance = random.Random(2)
    for _ in range(1500):
        hand = some_hand(chance)
        ours = sorted(play.ranks for play in legal_plays(hand, None))
        assert ours == sorted(DoudizhuJudger.playable_cards_from_hand(hand)), hand


def test_answers_to_every_combination_are_rlcards(one_play_of_each_combo):
    chance = random.Random(3)
    for over, target in one_play_of_each_combo.items():
        for hand in (some_hand(chance), some_hand(chance)):
            assert sorted(play.ranks for play in legal_plays(hand, over)) == rlcard_answers(hand, target), (hand, over)


def test_answers_to_the_lowest_of_a_shape_that_the_hand_holds_are_rlcards(one_play_of_each_combo):
    chance = random.Random(4)
    for _ in range(150):
        hand = some_hand(chance)
        for kind, length in sorted({(combo.kind, combo.length) for _, combo in legal_plays(hand, None)}):
            over = Combo(kind, "R" if kind == "rocket" else "3", length)
            expected = rlcard_answers(hand, one_play_of_each_combo[over])
            assert sorted(play.ranks for play in legal_plays(hand, over)) == expected, (hand, over)
