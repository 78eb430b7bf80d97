import pytest

from landlord import ai
from landlord.ai.auction import Auction
from landlord.ai.champion import bidder
from landlord.ai.champion.critic import evaluate
from landlord.ai.packed import pack
from landlord.ai.table import Table
from landlord.arena.game import ArenaHand, ArenaRules
from landlord.rules.bidding import auction
from landlord.rules.cards import ranks_of

WEAK, STRONG = "33445667889TJJQKK", "34567JJJKKAA222BR"
TURNS = [
    *(("points", bids) for bids in [(), (0,), (0, 0), (1,), (0, 2)]),
    *(("rob", bids) for bids in [(), (0, 0), (1,), (1, 1), (1, 0, 1)]),
]


def bid(hand, bidding, bids):
    seat, options = auction(bidding, 0, bids, 0)
    return bidder.bid(Auction(bidding, seat, pack(hand), 0, bids, options, None, 0, ()))


@pytest.mark.parametrize(("bidding", "bids"), TURNS)
def test_it_passes_on_weak_cards_and_takes_the_hand_on_strong_ones(bidding, bids):
    assert bid(WEAK, bidding, bids) == 0
    assert bid(STRONG, bidding, bids) == (3 if bidding == "points" else 1)


def test_what_the_others_said_counts():
    hand = "3345779TJQKKAA22B"
    assert (bid(hand, "rob", (0, 0)), bid(hand, "rob", (1, 1))) == (1, 0)


@pytest.mark.parametrize(
    ("hand", "seat", "doubles", "expected"),
    [
        (STRONG, 1, (), True),
        (WEAK, 2, (False,), False),
        (STRONG + "38Q", 0, (True, False), True),
        (WEAK + "38Q", 0, (True, True), False),
    ],
)
def test_it_doubles_when_it_expects_to_win(hand, seat, doubles, expected):
    assert bidder.double(Auction("points", seat, pack(hand), 0, (3,), (), 0, pack("38Q"), doubles)) == 1 + expected


class AuctionOnly(ArenaHand):
    def points(self):
        """By seat, as the critic expects them: far steadier than one play of the cards."""
        while (won := self.draft.desk.hand.state).landlord is None and not won.deal:
            self.step()
        if won.deal:
            return [0, 0, 0]
        kitty, hands = pack(ranks_of(won.kitty)), [pack(ranks_of(hand)) for hand in won.held]
        deal = hands[won.landlord], hands[won.landlord - 2], hands[won.landlord - 1]
        unit = won.stake * evaluate([(Table(kitty), deal)]).reward[0]
        return [2 * unit if seat == won.landlord else -unit for seat in range(3)]


def test_it_outbids_club():
    total = 0
    for deck in range(150):
        levels = ["champion" if seat == deck % 3 else "club" for seat in range(3)]
        for sign, table in ((1, levels), (-1, ["club"] * 3)):
            players = [lambda view, level=level: ai.choose(view, level) for level in table]
            total += sign * AuctionOnly(players, f"{deck:064x}", ArenaRules("points")).points()[deck % 3]
    assert total / 150 > 0.1
