"""What follows from a seat's hand and the moves so far, for the players that other projects made."""

from typing import NamedTuple, Self

from landlord.rules.cards import DECK, count_ranks, ranks_of, spell

_WHOLE_DECK = count_ranks(ranks_of(DECK))


class Known(NamedTuple):
    """Cards are rank strings. Lists are by role: the landlord, the seat after it, the seat before it."""

    played: list[str]
    left: list[int]
    unseen: str
    target: str  # the play to beat, or "" on a lead

    @classmethod
    def of(cls, hand: str, history: list[str]) -> Self:
        played = [spell(count_ranks("".join(history[role::3]))) for role in range(3)]
        left = [dealt - len(cards) for dealt, cards in zip((20, 17, 17), played, strict=True)]
        seen = count_ranks(hand + "".join(played))
        unseen = spell(whole - count for whole, count in zip(_WHOLE_DECK, seen, strict=True))
        return cls(played, left, unseen, next(filter(None, reversed(history[-2:])), ""))
