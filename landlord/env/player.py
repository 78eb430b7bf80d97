"""Takes a policy from the environment to the arena and to live desks."""

from collections.abc import Callable
from operator import index
from typing import SupportsIndex

from landlord.env.actions import Turn
from landlord.env.cards import bits_of
from landlord.env.observation import Observation, Opening, Table
from landlord.protocol import wire
from landlord.rules.answers import Bid, Choice, Double, PlayCards
from landlord.rules.cards import ranks_of, sort_cards
from landlord.rules.combos import Combo, Kind
from landlord.rules.hand import Ask

Policy = Callable[[Observation], SupportsIndex]


def player(policy: Policy) -> Callable[[wire.State], Choice]:
    """A bot that shows `policy` what the environment would, and makes the move that its actions add up to."""

    def bot(view: wire.State) -> Choice:
        hand, asked = view["hand"], view["turn"]
        if hand is None or asked is None:
            raise ValueError("this view has no turn to answer")
        ask = Ask(asked["seat"], asked["kind"], tuple(asked.get("options", ())), _combo(asked.get("beat")))
        table, turn = _table(hand), Turn(ask, sort_cards(hand["cards"]), hand["wild"])
        own = bits_of(ranks_of(hand["cards"]))
        open_cards = [bits_of(ranks_of((seat and seat["cards"]) or ())) for seat in view["seats"]]
        while True:
            match turn.take(index(policy(table.observe(ask.seat, own, open_cards, turn)))):
                case Bid(value):
                    return value
                case Double(factor):
                    return {"factor": factor} if factor > 2 else factor > 1
                case PlayCards(cards, reading):
                    return {"cards": list(cards), "combo": reading._asdict()} if reading else []

    return bot


def _table(hand: wire.Hand) -> Table:
    bids = [(bid["seat"], bid["value"]) for bid in hand["bids"]]
    doubles = [(double["seat"], double["factor"]) for double in hand["doubles"]]
    table = Table(Opening(bids, doubles, hand["landlord"], ranks_of(hand["kitty"] or ()), hand["wild"], hand["open"]))
    for move in hand["moves"]:
        table.add_move(move["seat"], ranks_of(move["cards"]), _combo(move["combo"]))
    return table


def _combo(combo: wire.Combo | None) -> Combo | None:
    return Combo(Kind(combo["kind"]), combo["rank"], combo["length"]) if combo else None
