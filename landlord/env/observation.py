"""What a seat observes. It is built from the seat's own cards and from `Table`, which is told only what is public."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from landlord.env.actions import ACTIONS, Turn
from landlord.env.cards import NO_CARDS, bits_of, minus, plus, values_of
from landlord.rules.cards import DECK, RANK_INDEX, RANKS, ranks_of
from landlord.rules.combos import BOMB_TIERS, Combo, Kind

HISTORY = 15
SIZES = {
    "hand": 54,
    "unseen": 54,
    "played": 3 * 54,
    "left": 3 * 20,
    "history": HISTORY * 54,
    "bombs": 14,
    "soft_bombs": 4,
    "spring": 2,
    "open_cards": 2 * 54,
    "kitty": 54,
    "wild": 15,
    "landlord": 3,
    "first_bidder": 3,
    "bids": 4 * 4,
    "doubles": 3 * 3,
    "opened": 3 * 2,
    "turn": 3,
    "beat": 43,
    "combo": 43,
    "chosen": 54,
}
FIELDS = {name: slice(end - SIZES[name], end) for name, end in zip(SIZES, accumulate(SIZES.values()), strict=True)}
SIZE = sum(SIZES.values())

_WHOLE_DECK = bits_of(ranks_of(DECK))
_NOT_ON_TURN = bytes(SIZE - FIELDS["turn"].start)
_KINDS = list(Kind)


class Observation(TypedDict):
    observation: NDArray[np.int8]
    action_mask: NDArray[np.int8]


class Opening(NamedTuple):
    """All that is public before the first lead. Bids and doubles are (seat, value)."""

    bids: Sequence[tuple[int, int]]
    doubles: Sequence[tuple[int, int]]
    landlord: int | None
    kitty: str
    wild: str | None
    opened: Sequence[int]


class Table:
    """The public side of a hand. It is kept in its encoded form, so that a move costs only what it changes."""

    def __init__(self, opening: Opening) -> None:
        self._openings = [_opening_values(opening, seat) for seat in range(3)]
        self._landlord = opening.landlord
        self._unplayed = _WHOLE_DECK
        self._played_bits = [0, 0, 0]
        self._played = [NO_CARDS] * 3
        self._counts = [20 if seat == opening.landlord else 17 for seat in range(3)]
        self._left = [_at_least(count, 20) for count in self._counts]
        self._history = NO_CARDS * HISTORY
        self._bombs = self._soft_bombs = self._landlord_plays = self._peasant_plays = 0
        self._stakes = _stake_values(0, 0, True, True)

    def add_move(self, seat: int, ranks: str, combo: Combo | None) -> None:
        if combo is None:
            self._history = NO_CARDS + self._history[:-54]
            return
        self._history = values_of(bits_of(ranks)) + self._history[:-54]
        self._unplayed = minus(self._unplayed, ranks)
        self._played_bits[seat] = plus(self._played_bits[seat], ranks)
        self._played[seat] = values_of(self._played_bits[seat])
        self._counts[seat] -= len(ranks)
        self._left[seat] = _at_least(self._counts[seat], 20)
        self._bombs += combo.kind in BOMB_TIERS
        self._soft_bombs += combo.kind is Kind.SOFT_BOMB
        self._landlord_plays += seat == self._landlord
        self._peasant_plays += seat != self._landlord
        self._stakes = _stake_values(self._bombs, self._soft_bombs, not self._peasant_plays, self._landlord_plays < 2)

    def observe(self, seat: int, own: int, open_cards: Sequence[int], turn: Turn | None) -> Observation:
        """Cards are bits, and `open_cards` has 0 for a closed hand. `turn` is None unless it is this seat's."""
        after, before = seat - 2, seat - 1
        played, left = self._played, self._left
        parts = (
            values_of(own),
            values_of(_without(self._unplayed, own)),
            *(played[seat], played[after], played[before]),
            *(left[seat], left[after], left[before]),
            self._history,
            self._stakes,
            values_of(open_cards[after]) if open_cards[after] else NO_CARDS,
            values_of(open_cards[before]) if open_cards[before] else NO_CARDS,
            self._openings[seat],
            _turn_values(turn.ask.kind, turn.ask.beat, turn.combo) if turn else _NOT_ON_TURN[:-54],
            values_of(turn.chosen) if turn and turn.chosen else NO_CARDS,
        )
        return {
            "observation": np.frombuffer(bytearray().join(parts), np.int8),
            "action_mask": np.frombuffer(turn.mask[:] if turn else bytearray(len(ACTIONS)), np.int8),
        }


def _without(cards: int, some: int) -> int:
    """Each of the four rounds takes one card from every rank of which `some` has that many."""
    for count in range(4):
        ranks = (some >> count & 0x111111111111111) * 15
        cards = cards & ~ranks | cards >> 1 & 0x777777777777777 & ranks
    return cards


@cache
def _at_least(count: int, size: int) -> bytes:
    return bytes(place < count for place in range(size))


@cache
def _one_hot(index: int | None, size: int) -> bytes:
    return bytes(place == index for place in range(size))


@cache
def _stake_values(bombs: int, soft_bombs: int, *springs: bool) -> bytes:
    return _at_least(bombs, SIZES["bombs"]) + _at_least(soft_bombs, SIZES["soft_bombs"]) + bytes(springs)


@cache
def _turn_values(kind: str, beat: Combo | None, combo: Combo | None) -> bytes:
    return _one_hot(("bid", "double", "play").index(kind), 3) + _combo_values(beat) + _combo_values(combo)


def _combo_values(combo: Combo | None) -> bytes:
    if combo is None:
        return bytes(SIZES["combo"])
    kind, rank, length = combo
    return _one_hot(_KINDS.index(kind), 16) + _one_hot(RANK_INDEX[rank], 15) + _one_hot(length - 1, 12)


def _opening_values(opening: Opening, viewer: int) -> bytes:
    bids, doubles, landlord, kitty, wild, opened = opening
    seats = [viewer, (viewer + 1) % 3, (viewer + 2) % 3]
    values, factors = [*(value for _, value in bids), None, None, None, None], dict(doubles)
    return b"".join(
        [
            values_of(bits_of(kitty)),
            _one_hot(RANK_INDEX[wild] if wild else None, len(RANKS)),
            _one_hot(None if landlord is None else seats.index(landlord), 3),
            _one_hot(seats.index(bids[0][0]) if bids else None, 3),
            *[_one_hot(value, 4) for value in values[:4]],
            *[_one_hot(factors[seat] // 2 if seat in factors else None, 3) for seat in seats],
            *[bytes([opened[seat] > 1, opened[seat] > 2]) for seat in seats],
        ]
    )
