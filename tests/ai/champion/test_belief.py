import random

import numpy as np
import pytest

from landlord.ai import history_features
from landlord.ai.actions import actions_of
from landlord.ai.champion.belief import sample_deals, unknowns
from landlord.ai.champion.network import features
from landlord.ai.champion.playout import play_on
from landlord.ai.packed import DECK, holds, pack, size, thermometer, unpack, without
from landlord.ai.position import position_in
from landlord.rules.cards import RANKS
from landlord.training.fitting.games import random_deal
from tests.ai.positions import plays, position


def guesses(table, dealt, count=64):
    return sample_deals(table, dealt, features([table.words(dealt)])[0], count, np.random.default_rng(0))


def test_every_guessed_deal_fits_what_the_seat_knows():
    for at in map(position_in, plays(4)):
        known = [at.table.played[0] + without(at.table.kitty, at.table.played[0]), *at.table.played[1:]]
        for deal in guesses(at.table, at.dealt, 16):
            assert (sum(deal), deal[at.role], [size(hand) for hand in deal]) == (DECK, at.dealt, [20, 17, 17])
            assert all(map(holds, deal, known))


def test_a_seat_that_let_a_low_pair_go_is_guessed_to_lack_higher_ones():
    at = position("3344789TJ", "5579JQK2", "5668TQKA", moves=["44", "", "66"])
    deals = guesses(at.table, at.dealt)
    pairs = [sum(holds(deal[role] - at.table.played[role], pack(rank * 2)) for deal in deals for rank in "QK")
             for role in (1, 2)]  # fmt: skip
    assert pairs[0] < pairs[1] / 2


def test_in_mid_hand_the_guesses_misplace_fewer_cards_than_fair_deals():
    rng, shuffler = np.random.default_rng(3), random.Random(3)
    worlds = [random_deal(rng) for _ in range(80)]
    guessed = fair = 0
    for table, (_, deal) in zip(play_on(worlds, 14), worlds, strict=True):
        if not table.over and not table.left:
            seat = (table.turn + 1) % 3
            pool, wanted, known = unknowns(table, deal[table.turn])
            for guess in guesses(table, deal[table.turn], 16):
                guessed += size(without(guess[seat], deal[seat]))
                fair += size(without(known + pack(shuffler.sample(unpack(pool), wanted)), deal[seat]))
    assert guessed < 0.85 * fair


def bits(start, ranks, row=0):
    return sum(1 << start + 15 * row + RANKS.index(rank) for rank in ranks)


@pytest.mark.parametrize(
    ("move", "target", "over_partner", "expected"),
    [
        ("9", "5", False, bits(history_features.SKIPPED, "678")),
        ("6", "5", False, 0),
        ("AA", "JJ", True, bits(history_features.SKIPPED, "QK", 1) | 1 << history_features.RAISED + 2),
        ("3333", "A", False, bits(history_features.SKIPPED, "2BR")),
        ("", "3TTT", True, bits(history_features.LET_STAND, "T", 2)),
        ("", "T", False, 0),  # the policy's own input has it
        ("", "334455", False, bits(history_features.DECLINED, "345", 1)),
        ("33", "", False, bits(history_features.LED, "3", 1)),
        ("TJQKA", "", False, thermometer(pack("TJQKA")) << history_features.CHAINED),
    ],
)
def test_what_a_move_tells(move, target, over_partner, expected):
    assert history_features.history_features(actions_of(move)[0], actions_of(target)[0], over_partner) == expected
