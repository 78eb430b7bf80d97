"""An open position, and how play goes on from it."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from landlord.rules import classify, legal_plays
from landlord.rules.cards import BLACK_JOKER, RANK_INDEX, RANKS

PASS = ""
Reason = Literal[
    "unknown",
    "which_joker",
    "one",
    "ambiguous",
    "suits",
    "too_long",
    "too_many",
    "empty_hand",
    "not_a_play",
    "seats",
    "illegal_move",
]


class BadPosition(ValueError):
    """`reason` and the offending `text` let a page say the same in its own language."""

    def __init__(self, reason: Reason, message: str, text: str = "") -> None:
        super().__init__(message)
        self.reason, self.text = reason, text


class Position(NamedTuple):
    """Make one with `of`, which checks it. Seat 0 is the landlord; the seats between `beat` and `turn` have passed."""

    hands: tuple[str, ...]
    turn: int
    beat: tuple[int, str] | None

    @classmethod
    def of(cls, hands: Sequence[str], turn: int = 0, beat: tuple[int, str] | None = None) -> "Position":
        if isinstance(hands, str) or len(hands) not in (2, 3):
            raise BadPosition("seats", "a position has two or three hands")
        _check_seat("the seat on turn", turn, len(hands))
        held = tuple(map(in_order, hands))
        if not all(held):
            raise BadPosition("empty_hand", f"the hand of seat {held.index('')} is empty")
        if beat is None:
            check_deck("".join(held))
            return cls(held, turn, None)
        if isinstance(beat, str) or len(beat) != 2:
            raise BadPosition("seats", f"beat must be a seat and its play, such as (0, 'JJ'), not {beat!r}")
        seat, ranks = beat[0], in_order(beat[1])
        _check_seat("the seat that made the play to beat", seat, len(hands))
        if seat == turn:
            raise BadPosition("seats", f"seat {seat} cannot be on turn to beat its own play")
        check_deck("".join(held) + ranks)
        if not ranks or classify(ranks) is None:
            raise BadPosition("not_a_play", f"the play to beat, {ranks!r}, is not a combination", ranks)
        return cls(held, turn, (seat, ranks))

    @property
    def winner(self) -> int | None:
        """The seat that has gone out, if any."""
        return self.hands.index("") if "" in self.hands else None

    def moves(self) -> list[str]:
        """Every legal move, shortest and lowest first."""
        if self.winner is not None:
            return []
        plays = legal_plays(self.hands[self.turn], self.beat and classify(self.beat[1]))
        ordered = sorted((play.ranks for play in plays), key=lambda ranks: (len(ranks), *map(RANKS.index, ranks)))
        return [PASS, *ordered] if self.beat else ordered

    def after(self, move: str) -> "Position":
        """`move` must be one of `moves()`."""
        hands, turn, beat = self
        following = (turn + 1) % len(hands)
        if move == PASS:
            return Position(hands, following, None if beat and beat[0] == following else beat)
        return Position((*hands[:turn], without(hands[turn], move), *hands[turn + 1 :]), following, (turn, move))

    def after_all(self, moves: Iterable[str]) -> "Position":
        """Like `after`, for moves that are yet to be checked."""
        position = self
        for number, move in enumerate(map(in_order, moves), 1):
            if move not in position.moves():
                raise BadPosition("illegal_move", f"move {number}, {move or 'the pass'}, is not legal", move)
            position = position.after(move)
        return position


def same_side(seat: int, other: int) -> bool:
    return (seat == 0) == (other == 0)


def without(hand: str, play: str) -> str:
    for rank in play:
        hand = hand.replace(rank, "", 1)
    return hand


def in_order(ranks: str) -> str:
    if not isinstance(ranks, str):
        raise BadPosition("unknown", f"expected a string of the ranks {RANKS}, got {type(ranks).__name__}")
    try:
        return "".join(sorted(ranks, key=RANK_INDEX.__getitem__))
    except KeyError as error:
        rank = error.args[0]
        raise BadPosition("unknown", f"{rank!r} is not a rank: the ranks are {RANKS}", rank) from None


def check_deck(ranks: str) -> None:
    for index, rank in enumerate(RANKS):
        most = 4 if index < BLACK_JOKER else 1
        if (count := ranks.count(rank)) > most:
            raise BadPosition("too_many", f"there are {count} of rank {rank}, and a deck has only {most}", rank)


def _check_seat(name: str, seat: int, seats: int) -> None:
    if not isinstance(seat, int) or not 0 <= seat < seats:
        raise BadPosition("seats", f"{name} must be from 0 to {seats - 1}, not {seat!r}")
