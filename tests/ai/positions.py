"""Positions written as text, and the views of whole hands."""

from functools import cache
from itertools import accumulate

from landlord import ai
from landlord.ai.packed import DECK, pack, unpack
from landlord.ai.position import Position
from landlord.ai.table import Table
from landlord.arena.game import ArenaHand, ArenaRules


def position(*hands, moves=(), leader=0):
    """`leader` leads with these hands, by role, the rest of the deck having been played; then `moves` follow."""
    gone = unpack(DECK - pack("".join(hands)))
    played = []
    for dealt, hand in zip((20, 17, 17), hands, strict=True):
        played.append(gone[: dealt - len(hand)])
        gone = gone[dealt - len(hand) :]
    kitty = pack((played[0] + hands[0])[:3])
    first = Table(kitty, leader, owner=leader, sizes=tuple(map(len, hands)), played=tuple(map(pack, played)))
    *_, table = tables = tuple(accumulate(moves, Table.after_move, initial=first))
    return Position(unpack(table.hand(pack(hands[table.turn] + played[table.turn]))), tuple(moves), tables)


@cache
def views(number, bidding="points", doubling=True, level="club"):
    """Every turn's view in a hand among three bots."""
    seen = []

    def player(view):
        seen.append(view)
        return ai.choose(view, level)

    ArenaHand([player] * 3, f"{number:064x}", ArenaRules(bidding, doubling)).play()
    return seen


def plays(number):
    return [view for view in views(number) if view["turn"]["kind"] == "play"]
