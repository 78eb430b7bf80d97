"""One seat's knowledge on its turn to bid or double, and the rules of thumb of the lower levels."""

from typing import NamedTuple

from landlord.ai.meanings import wild_hand_cost
from landlord.ai.packed import pack
from landlord.ai.shown import shown_in
from landlord.ai.split import hand_cost
from landlord.protocol.wire import Level, State
from landlord.rules.answers import Choice
from landlord.rules.bidding import Bidding
from landlord.rules.cards import ranks_of

TYPICAL_COST = 2.0  # the mean of a shuffled 17 cards
WILD_EASE, NO_SHUFFLE_EASE = 1.5, 2.1  # Everyone's hand is this much easier in these modes.


class Auction(NamedTuple):
    bidding: Bidding
    seat: int
    cards: int  # packed; the landlord's include the kitty
    first: int  # the seat that bid first
    bids: tuple[int, ...]
    options: tuple[int, ...]  # the legal bids, or the legal factors of a double
    landlord: int | None
    kitty: int
    doubles: tuple[bool, ...]
    shown: tuple[int, ...] = (0, 0, 0)  # by seat: another seat's open hand, or 0
    wild: str | None = None  # known once the kitty is
    no_shuffle: bool = False
    super_double: bool = False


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
        tuple(shown_in(view).get(place, 0) for place in range(3)),
        hand.get("wild"),
        view["options"].get("no_shuffle", False),
        view["options"].get("super_double", False),
    )


def plain_bid(auction: Auction, level: Level) -> int:
    """Bids higher the easier the hand is to shed. `easy` keeps the stakes low: it never bids 3 or robs."""
    load = _load(auction)
    limit = sum(load < ceiling for ceiling in ((2.0, 0.5) if level == "easy" else (1.6, 0.9, 0.4)))
    if auction.bidding == "rob":
        return int(limit > 2 * any(auction.bids))
    return limit if limit in auction.options else 0


def plain_double(auction: Auction, level: Level) -> int:
    """The factor."""
    return 1 if level == "easy" else 2 ** sum(_load(auction) < ceiling for ceiling in (-0.3, -1.3))


def double_as_choice(auction: Auction, factor: int) -> Choice:
    return {"factor": factor} if auction.super_double else factor > 1


def _load(auction: Auction) -> float:
    """How hard the hand is to shed, as if it were a classic one. An opponent's easy open hand makes it harder."""
    load = _classic_cost(auction.cards, auction)
    for seat, cards in enumerate(auction.shown):
        if cards:
            opponent = auction.landlord in (None, seat, auction.seat)
            load += (0.5 if opponent else -0.5) * (TYPICAL_COST - _classic_cost(cards, auction))
    return load


def _classic_cost(cards: int, auction: Auction) -> float:
    cost = wild_hand_cost(cards, auction.wild) + WILD_EASE if auction.wild else hand_cost(cards)
    return cost + NO_SHUFFLE_EASE * auction.no_shuffle
