import random
from functools import cache

import pytest

from landlord.ai import club
from landlord.ai.champion.play import best_moves
from landlord.ai.packed import pack, unpack
from landlord.rules import legal_plays
from landlord.rules.cards import DECK
from landlord.rules.combos import is_bomb
from tests.ai.positions import position


@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        (("334444", "5678JK", "99TQ2"), [], "4444"),  # no bomb is left against it, so the bomb is cashed
        (("334444", "5555JK", "99TQ2"), [], "334444"),
        (("334444", "555", "5JK"), [], "4444"),  # neither opponent has room for a bomb
        (("5BR", "3333JK", "99TQ2"), [], "BR"),
        (("3AA", "44JK2", "99TQ"), [], "AA"),
        (("36789T", "44JA2", "99TQ"), [], "6789T"),
        (("445K", "366662", "99TQA"), ["5"], None),
        (("445K", "366662", "99TQA"), ["44"], "6666"),
    ],
)
def test_a_certain_way_out_is_taken(hands, moves, expected):
    at = position(*hands, moves=moves)
    allowed = {expected} if expected else {"2", "6666"}
    assert set(at.sure_moves) == allowed
    assert {best_moves([at])[0], club.ranked(at)[0]} <= allowed


@pytest.mark.parametrize(
    ("hand", "certain"),
    [
        ("356KKKAAA", True),
        ("3568KKKAAA", False),
        ("33558KKKAAA", True),
        ("335568KKKAAA", False),
    ],
)
def test_kickers_carry_off_only_so_many_loose_cards(hand, certain):
    assert bool(position(hand, "JJ2", "QQB").sure_moves) is certain


def by_brute_force(at):
    """The same answer from the rules alone, trying every order of plays."""
    unseen, most = unpack(at.unseen), max(at.table.opponent_sizes)

    def hand_strength(hand, play):
        rest = unpack(pack(hand) - pack(play.ranks))
        if rest and any(len(answer.ranks) <= most for answer in legal_plays(unseen, play.combo)):
            return -99
        return is_bomb(play.combo) + best(rest)

    @cache
    def best(hand):
        return max((hand_strength(hand, play) for play in legal_plays(hand, None)), default=0)

    strengths = {play.ranks: hand_strength(at.hand, play) for play in at.plays}
    return {move for move, value in strengths.items() if value == max(0, *strengths.values())}


@pytest.mark.parametrize("among", ["3456789TJQKA2", "TJQKA2"], ids=["any ranks", "ranks that chain"])
def test_it_agrees_with_brute_force(among):
    rng, certain = random.Random(1), 0
    for _ in range(600):
        ranks = [*rng.sample(among, 5), "B", "R"]
        cards = rng.sample([card[0] for card in DECK if card[0] in ranks], 20)
        hands = [unpack(pack(part[: rng.randint(1, len(part))])) for part in (cards[:5], cards[5:15], cards[15:])]
        lead = rng.choice(legal_plays(hands[0], None)).ranks
        at = position(*hands, leader=1) if lead == hands[0] else position(*hands, moves=[lead])
        assert set(at.sure_moves) == by_brute_force(at), hands
        certain += bool(at.sure_moves)
    assert 100 < certain < 500
