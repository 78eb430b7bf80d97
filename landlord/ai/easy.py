"""The `easy` level: it sheds its lowest cards, hoards its highest and plans nothing."""

from landlord.ai.packed import size, unpack
from landlord.ai.position import Position
from landlord.rules import Kind, Play, beats, classify
from landlord.rules.cards import ACE, RANK_INDEX
from landlord.rules.combos import is_bomb

SETS = (Kind.SOLO, Kind.PAIR, Kind.TRIO, Kind.BOMB)
NEARLY_OUT = 6


def ranked(position: Position) -> list[str]:
    """Every legal move, its choice first."""
    plays = sorted(position.plays, key=lambda play: sort_key(position, play))
    moves = [play.ranks for play in plays]
    if position.table.target:
        moves.insert(len(moves) if plays and wants_to_play(position, plays[0]) else 0, "")
    return moves


def sort_key(position: Position, play: Play) -> tuple[int, ...]:
    hand = position.hand
    splits_a_set = any(hand.count(rank) != play.ranks.count(rank) for rank in play.ranks)
    fancy = not position.table.target and play.combo.kind not in SETS
    rank, highest = RANK_INDEX[play.combo.rank], RANK_INDEX[play.ranks[-1]]
    return play.ranks != hand, is_bomb(play.combo), _lets_out(position, play), splits_a_set, fancy, rank, highest


def _lets_out(position: Position, play: Play) -> bool:
    """Whether an open hand shows that an opponent would go out on the play."""
    last_plays = (classify(unpack(hand)) for hand in position.threat.hands if size(hand) == len(play.ranks))
    return any(combo and beats(combo, play.combo) for combo in last_plays)


def wants_to_play(position: Position, play: Play) -> bool:
    if play.ranks == position.hand:
        return True
    hoarded = RANK_INDEX[play.combo.rank] >= ACE and len(position.hand) > NEARLY_OUT
    return not (position.partner_leads or is_bomb(play.combo) or hoarded)
