"""The `easy` level with wild cards: it sheds its lowest cards, and spends wild cards and bombs last."""

from landlord.ai.easy import sort_key, wants_to_play
from landlord.ai.wild.position import Move, WildPosition
from landlord.rules import Play


def ranked(position: WildPosition) -> list[Move]:
    """Every legal move, its choice first."""
    classic, wild = position.classic, position.wild

    def key(play: Play) -> tuple[int, ...]:
        keeps_cards, bomb, *rest = sort_key(classic, play)
        return keeps_cards, bomb, play.ranks.count(wild), *rest

    plays = sorted(position.plays, key=key)
    moves: list[Move] = [*plays]
    if position.beat:
        moves.insert(len(moves) if plays and wants_to_play(classic, plays[0]) else 0, None)
    return moves
