"""The champion's bids, robs and doubles: whichever has the best expected score over deals that fit what was said."""

import numpy as np

from landlord.ai.auction import Auction
from landlord.ai.champion import judges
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
from landlord.ai.meanings import quick_meaning
from landlord.ai.packed import DECK, count
from landlord.ai.table import Table
from landlord.rules import bidding
from landlord.rules.deal import SHUFFLED

DEALS, EVALUATED = 400, 48
SURE_GAIN = 0.3  # In stakes. A smaller expected gain may be the estimate's error, and is only doubled.


def bid(auction: Auction) -> int:
    scores = bid_scores(auction)
    return max(scores, key=scores.__getitem__)


def bid_scores(auction: Auction) -> dict[int, float]:
    """The expected score of each legal bid, by expectimax over the rest of the auction. A redeal scores zero."""
    seat = auction.seat
    strengths, terms = hand_strength(_sample_hands(auction)), loaded(SCORES)["matchup"]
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
    return {value: expected((*auction.bids, value), weights) for value in auction.options}


def double(auction: Auction) -> int:
    """The factor."""
    return factor_for(gain_of_doubling(auction), auction)


def factor_for(gain: float, auction: Auction) -> int:
    return 4 if auction.super_double and gain > SURE_GAIN else 2 if gain > 0 else 1


def gain_of_doubling(auction: Auction) -> float:
    """In stakes, against one opponent."""
    landlord = auction.landlord or 0
    role = (auction.seat - landlord) % 3
    deals = np.roll(_sample_hands(auction), -landlord, axis=1)
    likely, table = deals[resample(auction, deals, EVALUATED)].tolist(), Table(auction.kitty)
    if wild := auction.wild:
        evaluation = judges.evaluate([(table, table.deal([quick_meaning(h, wild) for h in deal])) for deal in likely])
    else:
        evaluation = evaluate([(table, tuple(deal)) for deal in likely])
    scores = critic_terms(evaluation) @ loaded(SCORES)["prospects"]
    if role:  # A double adds one stake, and more if the landlord's does, which is likelier the better that hand stands.
        scores *= -(1 + (3 if auction.super_double else 2) * evaluation.chance**2)
    return float(scores.mean())


def _sample_hands(auction: Auction) -> Hands:
    """DEALS deals by seat, in which the viewer's hand and the open ones are true, and a landlord has the kitty."""
    known = [auction.cards if seat == auction.seat else cards for seat, cards in enumerate(auction.shown)]
    hidden = [seat % 3 for seat in (auction.seat + 1, auction.seat + 2) if not known[seat % 3]]
    if auction.landlord in hidden:
        known[auction.landlord] = auction.kitty
    hands = np.tile(known, (DEALS, 1))
    hands[:, hidden] += _share_out(DECK - sum(known), auction)[:, : len(hidden)]
    return hands


def _share_out(pool: int, auction: Auction) -> Hands:
    """The first 17 cards of the pool and the last 17, DEALS times."""
    ranks = np.array([rank for rank in range(15) for _ in range(count(pool, rank))], np.int64)
    rng, cards = seeded_rng(auction.cards, auction.kitty), 1 << 4 * ranks
    if auction.no_shuffle:  # Each rank lies together, but for the cards that such a deal still mixes.
        places, mixed = rng.random((DEALS, 15))[:, ranks], rng.random((DEALS, len(ranks))) < SHUFFLED / 54
        piles = cards[np.where(mixed, rng.random(mixed.shape), places).argsort(1, kind="stable")]
    else:
        piles = rng.permuted(np.tile(cards, (DEALS, 1)), axis=1)
    return np.stack([piles[:, :17].sum(1), piles[:, -17:].sum(1)], axis=1)
