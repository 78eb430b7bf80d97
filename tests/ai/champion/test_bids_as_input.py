"""The bids reach the networks, in play as in training."""

import numpy as np
import pytest

from landlord.ai import table as t
from landlord.ai.champion.critic import CRITIC
from landlord.ai.champion.hand_strength import AS_LANDLORD, hand_strength
from landlord.ai.champion.network import WEIGHTS, forward, loaded
from landlord.ai.packed import DECK, size
from landlord.ai.position import position_in
from landlord.training.deals import HANDS, KITTY, PASSED, WEAK, make_deals, opening

THREE = t.BID | t.BID_TWO | t.BID_THREE


@pytest.mark.parametrize(
    ("bidding", "first", "bids", "said"),
    [
        ("points", 0, [3], (THREE, 0, 0)),
        ("points", 1, [1, 0, 2], (t.BID | t.BID_TWO, t.BID, t.PASSED)),
        ("rob", 2, [0, 1, 0], (t.BID, t.PASSED, t.PASSED)),
        ("rob", 0, [1, 1, 0, 1], (t.BID | t.ROBBED_BACK, t.ROBBED, t.PASSED)),
        ("rob", 1, [1, 0, 1, 0], (t.ROBBED, t.BID | t.PASSED, t.PASSED)),
    ],
)
def test_a_view_gives_what_each_role_said(bidding, first, bids, said):
    landlord = 2
    spoken = [{"seat": (landlord + first + place) % 3, "value": value} for place, value in enumerate(bids)]
    cards = [rank + suit for rank in "34567" for suit in "CDHS"]
    hand = {"landlord": landlord, "cards": cards, "kitty": cards[:3], "bids": spoken, "moves": []}
    view = {"hand": hand, "you": landlord, "options": {"bidding": bidding}, "seats": [{}] * 3}
    table = position_in(view).table
    assert table == t.Table.after_auction(table.kitty, said) != table.without_bids() == t.Table(table.kitty)


def test_an_auction_gives_the_landlords_seat_to_better_hands():
    def strength(deals):
        return hand_strength(deals[:, 0] - deals[:, KITTY])[:, AS_LANDLORD].mean()

    drawn, won = (make_deals(2000, np.random.default_rng(0), share, 0.2) for share in (0, 1))
    assert strength(won) > strength(drawn) + 0.5
    assert (won[:, HANDS].sum(1) == DECK).all() and {size(int(hand)) for hand in won[:, 0]} == {20}
    assert not drawn[:, PASSED].any() and (won[:, PASSED.start] >> t.FIRST_BID_BIT != t.PASSED).all()
    assert np.bincount(won[:, WEAK]) / len(won) == pytest.approx([0.8, 0.1, 0.1], abs=0.03)


def test_networks_that_never_learnt_the_bids_ignore_them():
    worlds = [opening(deal) for deal in make_deals(30, np.random.default_rng(0), auctions=1)]
    heard = np.array([table.open_words(deal) for table, deal in worlds], np.uint64)
    unheard = np.array([table.without_bids().open_words(deal) for table, deal in worlds], np.uint64)
    assert (heard != unheard).any()
    assert (forward(heard, CRITIC) == forward(unheard, CRITIC)).all()
    for name in ("policy.npz", "mimic.npz"):
        assert (forward(heard[:, :18], WEIGHTS / name) == forward(unheard[:, :18], WEIGHTS / name)).all()
    assert not loaded(WEIGHTS / "belief.npz")["view"].reshape(-1, 64, 256)[t.BID_WORDS, t.FIRST_BID_BIT :].any()
