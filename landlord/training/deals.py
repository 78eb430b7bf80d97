"""Deals to train on, many at a time, with the landlord chosen by an auction or at random."""

from collections.abc import Iterator
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from landlord.ai.champion.hand_strength import AS_LANDLORD, chance_of_bid, hand_strength
from landlord.ai.champion.network import Floats
from landlord.ai.packed import pack
from landlord.ai.table import Seats, Table, bid_features
from landlord.rules import bidding
from landlord.rules.cards import DECK

Deals = NDArray[np.int64]
Rows = NDArray[np.int64]
# The columns of a deal, which simulator.c reads. The hands are by role, and the landlord's includes the kitty.
HANDS, KITTY, PASSED, SHOWN, WEAK, COLUMNS = slice(0, 3), 3, slice(4, 7), slice(7, 10), 10, 11
CARDS = np.array([pack(card[0]) for card in DECK], np.int64)


def make_deals(count: int, rng: np.random.Generator, auctions: float = 0, weak_partners: float = 0) -> Deals:
    """The two shares are of the deals that have an auction, and of those in which one peasant plays badly."""
    deals, has_auction = _dealt(count, rng), rng.random(count) < auctions
    kinds = rng.integers(2, size=count)
    for number, kind in enumerate(get_args(bidding.Bidding)):
        rows = np.flatnonzero(has_auction & (kinds == number))
        while len(rows):
            rows = _auction(deals, rows, kind, rng)
            deals[rows] = _dealt(len(rows), rng)
    deals[:, 0] += deals[:, KITTY]
    deals[:, WEAK] = (rng.random(count) < weak_partners) * rng.integers(1, 3, count)
    return deals


def opening(deal: Deals) -> tuple[Table, Seats]:
    """One deal, as the players in Python take it."""
    row = deal.tolist()
    return Table(row[KITTY], passed=tuple(row[PASSED]), shown=tuple(row[SHOWN])), tuple(row[HANDS])


def _dealt(count: int, rng: np.random.Generator) -> Deals:
    deals = np.zeros((count, COLUMNS), np.int64)
    decks = rng.permuted(np.tile(CARDS, (count, 1)), axis=1)
    deals[:, : KITTY + 1] = np.add.reduceat(decks, [0, 17, 34, 51], axis=1)
    return deals


def _auction(deals: Deals, rows: Rows, kind: bidding.Bidding, rng: np.random.Generator) -> Rows:
    """Puts these deals in order of role and adds their bids. Returns the rows in which everyone passed."""
    passed_out = rows[:0]
    strengths = hand_strength(deals[rows, HANDS])[..., AS_LANDLORD]
    for some, bids, won in _outcomes(rows, strengths, kind, (), rng):
        if won is None:
            passed_out = some
        else:
            deals[some, HANDS] = np.roll(deals[some, HANDS], -won.landlord, axis=1)
            table = Table.after_auction(0, bid_features(kind, -won.landlord, bids))
            deals[some, PASSED], deals[some, SHOWN] = table.passed, table.shown
    return passed_out


def _outcomes(
    rows: Rows, strengths: Floats, kind: bidding.Bidding, bids: tuple[int, ...], rng: np.random.Generator
) -> Iterator[tuple[Rows, tuple[int, ...], bidding.Won | None]]:
    """Each way that the auction ends, with the rows that end so. Seats bid as the champion expects others to."""
    standing = bidding.auction(kind, 0, bids, 0)
    if not isinstance(standing, bidding.Asking):
        yield rows, bids, standing
        return
    chances = np.array([chance_of_bid(value, bids, kind, strengths[:, standing.seat]) for value in standing.options])
    chosen = (np.log(chances) + rng.gumbel(size=chances.shape)).argmax(0)
    for place, value in enumerate(standing.options):
        yield from _outcomes(rows[chosen == place], strengths[chosen == place], kind, (*bids, value), rng)
