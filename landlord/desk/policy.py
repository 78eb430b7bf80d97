"""How a desk treats its players, apart from the rules of the game. A desk stores its policy's name."""

from typing import Literal, NamedTuple

from landlord.protocol.wire import Level

PolicyName = Literal["hosted", "quick", "solo_board", "live_board"]


class Policy(NamedTuple):
    matchmade: bool = False  # Quick match seats people here, so nobody can be invited. It is `quick` on the wire.
    hosted: bool = True  # One player sets the options, adds bots and removes people.
    rated: bool = False
    cooldown: bool = False  # Whoever keeps abandoning hands here must wait before the next one.
    bots_fill: bool = False  # Bots take the empty seats once a ready player has waited.
    bots_leave: bool = False  # Bots leave after each hand, so that people meet people.
    must_ready: bool = False  # Whoever stays unready loses the seat.
    holds_solo_games: bool = True  # Someone alone with two bots is waited for as long as a friend is.
    free_chat: bool = True  # Without it, only set phrases pass during a hand.
    hint_level: Level = "champion"
    assisted: bool = True  # Without it there are no hints and no autoplay, and the table passes for the absent.
    reserved_seats: bool = False  # Its first players keep their seats for its whole life, and nobody else is let in.
    redeals: bool = True  # Without it, a hand that all three pass is over.
    sealed: bool = False  # Others play the same deals, so the seed is withheld and outsiders see nothing of a hand.
    deals_at_ready: bool = True  # Without it, the desk deals only when it is told to.
    waits_for_absent: bool = True  # Without it, a player's clock runs on while they are offline.


_BOARD = Policy(hosted=False, assisted=False, reserved_seats=True, redeals=False, sealed=True)


POLICIES: dict[PolicyName, Policy] = {
    "hosted": Policy(),
    "quick": Policy(
        matchmade=True,
        hosted=False,
        rated=True,
        cooldown=True,
        bots_fill=True,
        bots_leave=True,
        must_ready=True,
        holds_solo_games=False,
        free_chat=False,
        hint_level="club",  # Rated play should stay the player's own.
    ),
    "solo_board": _BOARD,
    "live_board": _BOARD._replace(
        deals_at_ready=False, waits_for_absent=False, holds_solo_games=False, free_chat=False
    ),
}
