"""What a hand's wild cards might best stand for. A meaning is the classic hand that results, packed."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_

from landlord.ai.actions import BODIES
from landlord.ai.packed import EIGHTS, JOKERS, ONES, count, size, without
from landlord.ai.split import hand_cost
from landlord.rules.cards import BLACK_JOKER, RANK_INDEX

BEAM = 2  # How many of the best meanings are taken on to the next wild card.
_STRAIGHTS = [body.cards for body in BODIES if body.length == size(body.cards) == 5]
_PAIR_CHAINS = [body.cards for body in BODIES if body.length == 3 and size(body.cards) == 6]


def separate(cards: int, wild: str) -> tuple[int, int]:
    """The natural cards, packed, and the number of wild ones."""
    wilds = count(cards, RANK_INDEX[wild])
    return cards - (wilds << 4 * RANK_INDEX[wild]), wilds


def meanings(cards: int, wild: str) -> tuple[int, ...]:
    """The promising meanings of a hand, the easiest to shed first."""
    return beam_search(*separate(cards, wild), RANK_INDEX[wild])


@lru_cache(maxsize=1 << 12)
def quick_meaning(cards: int, wild: str) -> int:
    """A good meaning by rule of thumb, for the many hands of sampled deals."""
    hand, wilds = separate(cards, wild)
    for _ in range(wilds):
        hand += _quick_card(hand, RANK_INDEX[wild])
    return hand


def _quick_card(hand: int, own: int) -> int:
    """Whichever comes first: a new straight of mostly lone cards, a bomb, the highest trio, the highest pair."""
    held, paired, tripled, full = ((hand + (8 - n) * ONES & EIGHTS) >> 3 & ~JOKERS for n in (1, 2, 3, 4))
    made = reduce(or_, (straight for straight in _STRAIGHTS if not straight & ~held), 0)
    gaps = [straight for straight in _STRAIGHTS if (straight & ~held).bit_count() == 1 and not straight & made]
    if gaps and ((best := min(gaps, key=lambda straight: (straight & paired).bit_count())) & paired).bit_count() <= 1:
        return best & ~held
    ranks = tripled & ~full or paired & ~full or held & ~full or 1 << 4 * own
    return 1 << ranks.bit_length() - 1


def wild_hand_cost(cards: int, wild: str) -> float:
    return hand_cost(meanings(cards, wild)[0])


@lru_cache(maxsize=1 << 12)
def beam_search(naturals: int, wilds: int, own: int) -> tuple[int, ...]:
    """Places the wild cards one at a time, or two at once where only both complete a chain. `own` is their rank."""
    if not wilds:
        return (naturals,)
    found = {naturals + (wilds << 4 * own)}
    for hand in beam_search(naturals, wilds - 1, own)[:BEAM]:
        found.update(hand + card for card in _useful_cards(hand, naturals, own))
    if wilds > 1:
        hand = beam_search(naturals, wilds - 2, own)[0]
        found.update(hand + gap for chain in _STRAIGHTS + _PAIR_CHAINS if size(gap := without(chain, hand)) == 2)
    return tuple(sorted(found, key=lambda hand: (hand_cost(hand), hand)))


def _useful_cards(hand: int, naturals: int, own: int) -> Iterator[int]:
    """Single cards that join a natural set or complete a straight, and the wild card as itself."""
    for rank in range(BLACK_JOKER):
        if count(hand, rank) < 4 and (count(naturals, rank) or rank == own):
            yield 1 << 4 * rank
    lacking = ~((hand + 7 * ONES & EIGHTS) >> 3)
    yield from (gap for straight in _STRAIGHTS if (gap := straight & lacking).bit_count() == 1)
