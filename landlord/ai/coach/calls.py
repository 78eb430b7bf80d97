"""A seat's bids and doubles, each beside what the others would have been worth."""

from landlord.ai.champion import bidder
from landlord.ai.coach.course import auction_of, deal_of
from landlord.protocol.reviews import CallReview
from landlord.protocol.wire import Record
from landlord.records.verify import replay_calls
from landlord.rules.hand import Hand

BID_MARGIN = 0.3  # For each point of the stake. A smaller cost may be the estimate's error.


def reviewed(record: Record, seat: int) -> list[CallReview]:
    *before, last = replay_calls(record, deal_of(record))
    said = [*(bid.answer.value for bid in last.bids), *(double.answer.factor for double in last.doubles)]
    return [
        (_bid if ask.kind == "bid" else _double)(hand, seat, step, said[step])
        for step, hand in enumerate(before)
        if (ask := hand.asks) and ask.seat == seat
    ]


def _bid(hand: Hand, seat: int, step: int, said: int) -> CallReview:
    auction = auction_of(hand, seat)
    worth = bidder.bid_scores(auction)
    advised = max(worth, key=worth.__getitem__)
    stake = 2 ** sum(auction.bids) if auction.bidding == "rob" else max(said, advised)
    return _review(hand, step, said, advised, worth, worth[advised] - worth[said] > BID_MARGIN * stake)


def _double(hand: Hand, seat: int, step: int, said: int) -> CallReview:
    auction = auction_of(hand, seat)
    gain = bidder.gain_of_doubling(auction)
    advised = bidder.factor_for(gain, auction)
    # The landlord's double multiplies what is at stake with each peasant, but a plain one only with those who doubled.
    theirs = [double.answer.factor for double in hand.doubles]
    stakes = sum(factor for factor in theirs if factor > 1 or auction.super_double) if seat == hand.landlord else 1
    worth = {factor: (factor - 1) * gain * stakes * hand.stake for factor in auction.options}
    return _review(hand, step, said, advised, worth, said != advised and abs(gain) > bidder.SURE_GAIN)


def _review(hand: Hand, step: int, said: int, advised: int, worth: dict[int, float], mistake: bool) -> CallReview:
    points = {value: round(each * max(hand.opened), 2) + 0.0 for value, each in worth.items()}  # 0.0, and never -0.0
    return {
        "kind": "bid" if hand.landlord is None else "double",
        "step": step,
        "said": said,
        "advised": advised,
        "cost": round(points[advised] - points[said], 2),
        "mistake": mistake,
        "options": [{"value": value, "points": points[value]} for value in sorted(worth, key=lambda v: -worth[v])],
    }
