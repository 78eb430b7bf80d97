"""The baseline for the modes: a champion that takes every hand for a classic one."""

from landlord import ai
from landlord.ai.actions import actions_of
from landlord.ai.champion.play import best_moves
from landlord.ai.levels import has_wild_cards
from landlord.ai.packed import pack
from landlord.ai.wild.finish import going_out
from landlord.ai.wild.levels import as_choice
from landlord.ai.wild.position import wild_position_in
from landlord.protocol.wire import State
from landlord.rules.answers import Choice


def classic_champion(view: State) -> Choice:
    """It looks at no open hand, expects a shuffled deck, and uses wild cards only as themselves or to go out."""
    view = view | {"seats": [seat and seat | {"cards": None} for seat in view["seats"]]}
    view["options"] = view["options"] | {"no_shuffle": False}
    if not view["hand"] or not has_wild_cards(view):
        return ai.choose(view)
    if view["turn"] and view["turn"]["kind"] != "play":
        return ai.choose(view | {"hand": view["hand"] | {"wild": None}})
    position = wild_position_in(view)
    if last := going_out(position.hand, position.beat, position.wild):
        return as_choice(view, last)
    move = best_moves([position.classic])[0]
    return as_choice(view, position.real_play(actions_of(move)[0], pack(move)) if move else None)
