"""The champion's bids, robs and doubles: whichever has the best expected score over deals that fit what was said."""

import numpy as np

from landlord.ai.auction import Auction
from landlord.ai.champion.belief import seeded_rng
from landlord.ai.champion.critic import evaluate
from landlord.ai.champion.hand_strength import (
    AS_LANDLORD,
    SCORES,
    Hands,
    chance_of_bid,
    critic_terms,
    deal_weights,
    hand_strength,
    matchup_terms,
    resample,
)
from landlord.ai.champion.network import Floats, loaded
from landlord.ai.packed import DECK, count
from landlord.ai.table import Table
from landlord.rules import bidding

DEALS, EVALUATED = 400, 48


def bid(auction: Auction) -> int:
    """Expectimax over the rest of the auction. A redeal scores zero."""
    seat = auction.seat
    hands = np.full((DEALS, 3), auction.cards)
    hands[:, [seat - 2, seat - 1]] = _share_out(DECK - auction.cards, auction)
    strengths, terms = hand_strength(hands), loaded(SCORES)["matchup"]
    as_landlord = [matchup_terms(np.roll(strengths, -landlord, axis=1)) @ terms for landlord in range(3)]

    def expected(bids: tuple[int, ...], weights: Floats) -> float:
        standing = bidding.auction(auction.bidding, auction.first, bids, 0)
        if standing is None:
            return 0
        if isinstance(standing, bidding.Won):
            share = 2 if standing.landlord == seat else -1
            return share * standing.stake * float(weights @ as_landlord[standing.landlord])
        if standing.seat == seat:
            return max(expected((*bids, value), weights) for value in standing.options)
        strength = strengths[:, standing.seat, AS_LANDLORD]
        chances = np.stack([chance_of_bid(value, bids, auction.bidding, strength) for value in standing.options])
        shares = weights * chances / chances.sum(0)
        return sum(expected((*bids, value), share) for value, share in zip(standing.options, shares, strict=True))

    weights = deal_weights(auction, strengths)
    return max(auction.options, key=lambda value: expected((*auction.bids, value), weights))


def double(auction: Auction) -> bool:
    role = (auction.seat - (auction.landlord or 0)) % 3
    deals = np.full((DEALS, 3), auction.cards)
    pool = DECK - auction.cards - (auction.kitty if role else 0)
    deals[:, [role - 2, role - 1]] = _share_out(pool, auction)
    deals[:, 0] += auction.kitty if role else 0
    evaluation = evaluate(
        [(Table(auction.kitty), tuple(deal)) for deal in deals[resample(auction, deals, EVALUATED)].tolist()]
    )
    scores = critic_terms(evaluation) @ loaded(SCORES)["prospects"]
    if not role:
        return bool(scores.mean() > 0)
    # A double adds one stake, or three if it is redoubled, which is likelier the better the landlord stands.
    return bool((scores * (1 + 2 * evaluation.chance**2)).mean() < 0)


def _share_out(pool: int, auction: Auction) -> Hands:
    """Two hands of 17 out of the pool, DEALS times."""
    cards = np.array([1 << 4 * rank for rank in range(15) for _ in range(count(pool, rank))])
    shuffled = seeded_rng(auction.cards, auction.kitty).permuted(np.tile(cards, (DEALS, 1)), axis=1)
    return np.stack([shuffled[:, :17].sum(1), shuffled[:, -17:].sum(1)], axis=1)
