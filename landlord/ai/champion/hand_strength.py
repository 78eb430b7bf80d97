"""What dealt cards are worth, and what a seat's bids and doubles say about its cards."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from landlord.ai.auction import Auction
from landlord.ai.champion.critic import Outlook
from landlord.ai.champion.network import WEIGHTS, Floats, perceptron, sigmoid
from landlord.rules.bidding import Bidding

BIDDER, SCORES = WEIGHTS / "bidder.npz", WEIGHTS / "scores.npz"
Hands = NDArray[np.int64]
AS_LANDLORD, AS_PEASANT, LANDLORD_LOGIT, PEASANT_LOGIT = range(4)

# Others are taken to speak up once their cards are worth this much as landlord, give or take, and at times at random.
TO_BID, TO_CALL, TO_ROB, TO_DOUBLE = (-0.3, 0.0, 0.5), -0.1, 0.5, 0.5
GIVE_OR_TAKE, AT_RANDOM = 0.4, 0.04


def worth(hands: Hands, path: Path = BIDDER) -> Floats:
    """For each packed 17 cards, the score at stake 1 and the logit of winning, as landlord and as peasant."""
    counts = hands.reshape(-1, 1) >> 4 * np.arange(15) & 15
    x = (counts[..., None] > np.arange(4)).reshape(-1, 60).astype(np.float32)
    return perceptron(x, path).reshape(*hands.shape, 4)


def matchup(worths: Floats) -> Floats:
    """The terms from which a landlord's score is estimated, given the worths of each deal's hands by role."""
    own, others = worths[:, 0], worths[:, 1:]
    lead = own[:, LANDLORD_LOGIT] - others[..., PEASANT_LOGIT].sum(1)
    return np.column_stack([np.ones_like(lead), own[:, AS_LANDLORD], others[..., AS_PEASANT], lead, sigmoid(lead)])


def prospects(outlook: Outlook) -> Floats:
    """The same, given the critic's verdict on each deal at the opening lead."""
    reward, chance = outlook
    return np.column_stack([np.ones_like(reward), reward, reward * np.abs(reward), chance])


def chance_of_bid(value: int, earlier: tuple[int, ...], bidding: Bidding, strength: Floats) -> Floats:
    """How likely a seat is to make this bid, for each worth that its cards may have as landlord."""
    best = max(earlier, default=0)
    if bidding == "rob":
        keen = _keen(strength, TO_ROB if best else TO_CALL)
        return keen if value else 1 - keen
    if not value:
        return 1 - _keen(strength, TO_BID[best])
    if value == 3:
        return _keen(strength, TO_BID[2])
    return _keen(strength, TO_BID[value - 1]) - _keen(strength, TO_BID[value]) + AT_RANDOM / 4


def plausibility(auction: Auction, worths: Floats) -> Floats:
    """How well each deal, given as worths by seat, explains what the others have said. The weights add up to one."""
    strength, weights = worths[..., AS_LANDLORD], np.ones(len(worths), np.float32)
    for place, value in enumerate(auction.bids):
        speaker = (auction.first + (place if place < 3 else auction.bids.index(1))) % 3
        if speaker != auction.seat:
            weights *= chance_of_bid(value, auction.bids[:place], auction.bidding, strength[:, speaker])
    for step, doubled in enumerate(auction.doubles, 1):
        if (speaker := ((auction.landlord or 0) + step) % 3) != auction.seat:
            keen = _keen(strength[:, speaker], TO_DOUBLE + (step == 3))
            weights *= keen if doubled else 1 - keen
    return weights / np.float32(weights.sum())


def likeliest(auction: Auction, deals: Hands, count: int) -> list[int]:
    """`count` rows of `deals` (the dealt cards by role, kitty included), drawn in proportion to their plausibility."""
    by_seat = np.roll(deals - np.array([auction.kitty, 0, 0], np.int64), auction.landlord or 0, axis=1)
    rising = plausibility(auction, worth(by_seat)).cumsum()
    rows: list[int] = np.searchsorted(rising, (np.arange(count) + 0.5) / count * rising[-1]).tolist()
    return rows


def _keen(strength: Floats, threshold: float) -> Floats:
    return AT_RANDOM + (1 - 2 * AT_RANDOM) * sigmoid((strength - threshold) / GIVE_OR_TAKE)
