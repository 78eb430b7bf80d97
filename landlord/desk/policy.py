"""How a desk treats its players, apart from the rules of the game. A desk stores its policy's name."""

from typing import Literal, NamedTuple

from landlord.protocol.wire import Level

PolicyName = Literal["hosted", "quick"]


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
}
