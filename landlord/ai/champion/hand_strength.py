"""The strength of a dealt hand, and what a seat's bids and doubles say about its cards."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.auction import Auction
from landlord.ai.champion.critic import Evaluation
from landlord.ai.champion.network import WEIGHTS, Floats, perceptron, sigmoid
from landlord.rules.bidding import Bidding

BIDDER, SCORES = WEIGHTS / "bidder.npz", WEIGHTS / "scores.npz"
Hands = NDArray[np.int64]
AS_LANDLORD, AS_PEASANT, LANDLORD_LOGIT, PEASANT_LOGIT = range(4)

# The model of other bidders: each acts when its strength as landlord passes a soft threshold, and rarely at random.
TO_BID, TO_CALL, TO_ROB, TO_DOUBLE = (-0.3, 0.0, 0.5), -0.1, 0.5, 0.5
THRESHOLD_SCALE, EPSILON = 0.4, 0.04


def hand_strength(hands: Hands, path: Path = BIDDER) -> Floats:
    """For each packed 17 cards, the score at stake 1 and the logit of winning, as landlord and as peasant."""
    counts = hands.reshape(-1, 1) >> 4 * np.arange(15) & 15
    x = (counts[..., None] > np.arange(4)).reshape(-1, 60).astype(np.float32)
    return perceptron(x, path).reshape(*hands.shape, 4)


def matchup_terms(strengths: Floats) -> Floats:
    """The inputs of the regression for the landlord's score, given the strengths of each deal's hands by role."""
    own, others = strengths[:, 0], strengths[:, 1:]
    lead = own[:, LANDLORD_LOGIT] - others[..., PEASANT_LOGIT].sum(1)
    return np.column_stack([np.ones_like(lead), own[:, AS_LANDLORD], others[..., AS_PEASANT], lead, sigmoid(lead)])


def critic_terms(evaluation: Evaluation) -> Floats:
    """The inputs of a second such regression, given the critic's evaluation of each deal at the opening lead."""
    reward, chance = evaluation
    return np.column_stack([np.ones_like(reward), reward, reward * np.abs(reward), chance])


def chance_of_bid(value: int, earlier: tuple[int, ...], bidding: Bidding, strength: Floats) -> Floats:
    """How likely a seat is to make this bid, for each strength that its cards may have as landlord."""
    best = max(earlier, default=0)
    if bidding == "rob":
        chance = _chance_above(strength, TO_ROB if best else TO_CALL)
        return chance if value else 1 - chance
    if not value:
        return 1 - _chance_above(strength, TO_BID[best])
    if value == 3:
        return _chance_above(strength, TO_BID[2])
    return _chance_above(strength, TO_BID[value - 1]) - _chance_above(strength, TO_BID[value]) + EPSILON / 4


def deal_weights(auction: Auction, strengths: Floats) -> Floats:
    """How well each deal, given as strengths by seat, explains what the others have said. The weights add up to one."""
    strength, weights = strengths[..., AS_LANDLORD], np.ones(len(strengths), np.float32)
    for place, value in enumerate(auction.bids):
        speaker = (auction.first + (place if place < 3 else auction.bids.index(1))) % 3
        if speaker != auction.seat:
            weights *= chance_of_bid(value, auction.bids[:place], auction.bidding, strength[:, speaker])
    for step, doubled in enumerate(auction.doubles, 1):
        if (speaker := ((auction.landlord or 0) + step) % 3) != auction.seat:
            chance = _chance_above(strength[:, speaker], TO_DOUBLE + (step == 3))
            weights *= chance if doubled else 1 - chance
    return weights / np.float32(weights.sum())


def resample(auction: Auction, deals: Hands, count: int) -> list[int]:
    """`count` rows of `deals` (the dealt cards by role, kitty included), drawn in proportion to `deal_weights`."""
    by_seat = np.roll(deals - np.array([auction.kitty, 0, 0], np.int64), auction.landlord or 0, axis=1)
    cumulative = deal_weights(auction, hand_strength(by_seat)).cumsum()
    rows: list[int] = np.searchsorted(cumulative, (np.arange(count) + 0.5) / count * cumulative[-1]).tolist()
    return rows


def _chance_above(strength: Floats, threshold: float) -> Floats:
    return EPSILON + (1 - 2 * EPSILON) * sigmoid((strength - threshold) / THRESHOLD_SCALE)
