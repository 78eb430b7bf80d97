"""What open hands tell a seat."""

from landlord.ai.packed import DECK, pack
from landlord.ai.table import Seats
from landlord.protocol.wire import State
from landlord.rules.cards import ranks_of


def shown_in(view: State) -> dict[int, int]:
    """The other seats' open hands, packed, by seat."""
    shown = {place: seat.get("cards") for place, seat in enumerate(view["seats"]) if seat and place != view["you"]}
    return {place: pack(ranks_of(cards)) for place, cards in shown.items() if cards}


def open_hands_in(view: State) -> Seats | None:
    """What each role holds, if another seat plays open: then the third holds whatever is left."""
    hand, seat, known = view["hand"], view["you"], shown_in(view)
    if not known or hand is None or seat is None or hand["landlord"] is None:
        return None
    known[seat] = pack(ranks_of(hand["cards"]))
    rest = DECK - sum(known.values()) - sum(pack(ranks_of(move["cards"])) for move in hand["moves"])
    first, second, third = (known.get((hand["landlord"] + role) % 3, rest) for role in range(3))
    return first, second, third
