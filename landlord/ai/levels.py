"""Each level's answer to a position or a view. The champion's modules, and so NumPy, load on first use."""

from collections.abc import Sequence
from typing import get_args

from landlord.ai import club, easy
from landlord.ai.auction import auction_in, double_as_choice, plain_bid, plain_double
from landlord.ai.position import Position, position_in, read_position
from landlord.ai.wild import levels as wild
from landlord.protocol.wire import Level, State, Turn
from landlord.rules import classify
from landlord.rules.answers import Choice
from landlord.rules.cards import cards_for

LEVELS: tuple[Level, ...] = get_args(Level)
MAX_HINTS = 20


def suggest(hand: str, role: int, kitty: str, history: Sequence[str], level: Level = "champion") -> str:
    """The ranks to play, low to high; "" passes.

    `role` is 0 for the landlord, then 1 and 2, and `history` is every move so far, the landlord's first.
    Raises ValueError for text that is not ranks and for an impossible position.
    """
    _check(level)
    return _move(read_position(hand, role, kitty, history), level)


def choose(view: State, level: Level = "champion") -> Choice:
    """The answer to the view's turn, which must be the viewer's: a bid, whether to double, or the cards to play.

    A factor of super double, and a play with its reading in a hand with wild cards, come as a dict: see `Choice`.
    """
    _check(level)
    kind = _own_turn(view)["kind"]
    if kind == "play":
        return wild.choose(view, level) if has_wild_cards(view) else cards_in(view, _move(position_in(view), level))
    auction = auction_in(view)
    if level == "champion":
        from landlord.ai.champion import bidder

        return bidder.bid(auction) if kind == "bid" else double_as_choice(auction, bidder.double(auction))
    return plain_bid(auction, level) if kind == "bid" else double_as_choice(auction, plain_double(auction, level))


def hints(view: State, level: Level = "club") -> Sequence[Choice]:
    """Up to 20 legal moves for the viewer's turn to play, as `choose` gives them, its own first; [] is the pass."""
    _check(level)
    if _own_turn(view)["kind"] != "play":
        raise ValueError("hints are for a turn to play")
    if has_wild_cards(view):
        return wild.hints(view, level, MAX_HINTS)
    position = position_in(view)
    if level == "champion":
        return hints_from(view, position, _move(position, level))
    return _distinct(view, (easy.ranked if level == "easy" else club.ranked)(position))


def has_wild_cards(view: State) -> bool:
    return bool(view["hand"] and view["hand"].get("wild"))


def hints_from(view: State, position: Position, first: str) -> list[list[str]]:
    """The champion's hints: its own move, and then the others in `club`'s order."""
    return _distinct(view, [first, *club.by_rule_of_thumb(position)])


def _distinct(view: State, moves: list[str]) -> list[list[str]]:
    """Keeps one choice of kickers for each body, or they would crowd out the other moves."""
    by_body: dict[object, str] = {}
    for move in moves:
        by_body.setdefault(move and classify(move), move)
    return [cards_in(view, move) for move in list(by_body.values())[:MAX_HINTS]]


def cards_in(view: State, move: str) -> list[str]:
    return cards_for(move, view["hand"]["cards"] if view["hand"] else ())


def _move(position: Position, level: Level) -> str:
    if level == "champion":
        from landlord.ai.champion.play import best_moves

        return best_moves([position])[0]
    return (easy.ranked if level == "easy" else club.ranked)(position)[0]


def _check(level: Level) -> None:
    if level not in LEVELS:
        raise ValueError(f"no level named {level!r}: the levels are {', '.join(LEVELS)}")


def _own_turn(view: State) -> Turn:
    turn = view["turn"]
    if turn is None or turn["seat"] != view["you"]:
        raise ValueError("it is not the viewer's turn")
    return turn
