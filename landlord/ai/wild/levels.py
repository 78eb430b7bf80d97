"""Each level's moves in a hand with wild cards."""

from landlord.ai.wild import club, easy
from landlord.ai.wild.position import Move, WildPosition, wild_position_in
from landlord.protocol.wire import Level, State
from landlord.rules.answers import Choice
from landlord.rules.cards import cards_for


def choose(view: State, level: Level) -> Choice:
    return as_choice(view, _move(wild_position_in(view), level))


def hints(view: State, level: Level, most: int) -> list[Choice]:
    """One choice of cards for each combination, the level's own move first."""
    position = wild_position_in(view)
    by_combo: dict[object, Move] = {}
    for move in [_move(position, level), *_ranked(position, level)]:
        by_combo.setdefault(move and move.combo, move)
    return [as_choice(view, move) for move in list(by_combo.values())[:most]]


def as_choice(view: State, move: Move) -> Choice:
    held = view["hand"]["cards"] if view["hand"] else ()
    return {"cards": cards_for(move.ranks, held), "combo": move.combo._asdict()} if move else []


def _move(position: WildPosition, level: Level) -> Move:
    if level == "champion":
        from landlord.ai.wild.champion import best_move

        return best_move(position)
    return _ranked(position, level)[0]


def _ranked(position: WildPosition, level: Level) -> list[Move]:
    return easy.ranked(position) if level == "easy" else club.ranked(position)
