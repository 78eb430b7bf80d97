"""One seat's knowledge on its turn to bid or double, and the rules of thumb of the lower levels."""

from typing import NamedTuple

from landlord.ai.packed import pack
from landlord.ai.split import hand_cost
from landlord.protocol.wire import Level, State
from landlord.rules.bidding import Bidding
from landlord.rules.cards import ranks_of


class Auction(NamedTuple):
    bidding: Bidding
    seat: int
    cards: int  # packed; the landlord's include the kitty
    first: int  # the seat that bid first
    bids: tuple[int, ...]
    options: tuple[int, ...]  # empty on a turn to double
    landlord: int | None
    kitty: int
    doubles: tuple[bool, ...]


def auction_in(view: State) -> Auction:
    hand, seat, turn = view["hand"], view["you"], view["turn"]
    if hand is None or seat is None or turn is None:
        raise ValueError("the view is not that of a seat during a hand")
    return Auction(
        view["options"]["bidding"],
        seat,
        pack(ranks_of(hand["cards"])),
        hand["bids"][0]["seat"] if hand["bids"] else seat,
        tuple(bid["value"] for bid in hand["bids"]),
        tuple(turn.get("options", ())),
        hand["landlord"],
        pack(ranks_of(hand["kitty"] or ())),
        tuple(double["double"] for double in hand["doubles"]),
    )


def plain_bid(auction: Auction, level: Level) -> int:
    """Bids higher the easier the hand is to shed. `easy` keeps the stakes low: it never bids 3 or robs."""
    load = hand_cost(auction.cards)
    limit = sum(load < ceiling for ceiling in ((2.0, 0.5) if level == "easy" else (1.6, 0.9, 0.4)))
    if auction.bidding == "rob":
        return int(limit > 2 * any(auction.bids))
    return limit if limit in auction.options else 0


def plain_double(auction: Auction, level: Level) -> bool:
    return level != "easy" and hand_cost(auction.cards) < -0.3
