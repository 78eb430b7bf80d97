"""A certain way out with wild cards, for the seat's own and for those that an opponent could hold."""

from collections.abc import Iterable
from functools import lru_cache

from landlord.ai.actions import BODIES, BOMB, LENGTHS, answers, each_in
from landlord.ai.endgame import Endgame, deals_that_fit
from landlord.ai.finish import Threat
from landlord.ai.meanings import separate
from landlord.ai.packed import JOKERS, ONES, holds, pack, size, unpack, without
from landlord.ai.wild.position import Move, WildPosition, action_of
from landlord.rules import Combo, Kind, Play, beats, legal_plays, readings
from landlord.rules.combos import BOMB_TIERS, is_bomb
from landlord.rules.score import bomb_factor

MAX_CARDS, MAX_PLAYS = 9, 3  # A larger hand is only checked for going out in one play.


def sure_play(position: WildPosition) -> Play | None:
    """The first play of the certain way out that multiplies the score most, if a short one exists."""
    if len(position.hand) > MAX_CARDS:
        return going_out(position.hand, position.beat, position.wild)
    return _best_way(position.hand, position.beat, position.wild, position.classic.threat, MAX_PLAYS)[1]


def checked(position: WildPosition, move: Move, ranked: Iterable[Move] = ()) -> Move:
    """`Endgame.checked` for a hand with wild cards."""
    if not (deals := deals_that_fit(position.classic)) or sure_play(position):
        return move
    return Endgame(position.classic, deals, position.beat, position.wild).checked(move, ranked)


def going_out(hand: str, beat: Combo | None, wild: str) -> Play | None:
    legal = [combo for combo in readings(hand, wild) if not beat or beats(combo, beat)]
    return Play(hand, max(legal, key=is_bomb)) if legal else None


@lru_cache(maxsize=1 << 11)
def _best_way(hand: str, beat: Combo | None, wild: str, threat: Threat, plays: int) -> tuple[int, Play | None]:
    """The way's factor, which is 0 if there is none, and its first play."""
    first = going_out(hand, beat, wild)
    best = bomb_factor([first.combo], True) if first else 0
    for play in legal_plays(hand, beat, wild) if plays > 1 else ():
        if play.ranks != hand and not can_be_beaten(play.combo, wild, threat):
            later, _ = _best_way(unpack(pack(hand) - pack(play.ranks)), None, wild, threat, plays - 1)
            if later and (factor := later * bomb_factor([play.combo], True)) > best:
                best, first = factor, play
    return best, first


@lru_cache(maxsize=1 << 11)
def can_be_beaten(combo: Combo, wild: str, threat: Threat) -> bool:
    """Whether an opponent could hold an answer. Kickers are taken for granted."""
    pools = [(hand, size(hand)) for hand in threat.hands] or [(threat.unseen, threat.most)]
    return any(_holds_answer(combo, wild, cards, most) for cards, most in pools)


def _holds_answer(combo: Combo, wild: str, cards: int, most: int) -> bool:
    naturals, wilds = separate(cards, wild)
    if most >= 2 and holds(cards, JOKERS):
        return True
    if most >= 4 and combo.kind is not Kind.ROCKET and wilds == 4:
        return True
    if most >= 4 and BOMB_TIERS.get(combo.kind, 0) < BOMB_TIERS[Kind.BOMB] and naturals & 4 * ONES:
        return True
    if combo.kind is Kind.WILD_BOMB:
        return False
    for answer in each_in(answers(action_of(combo))):
        body = BODIES[answer]
        missing = without(body.cards, naturals)
        usable = 0 if body.kind >= BOMB and combo.kind is Kind.BOMB else wilds
        alone = missing == body.cards and not body.kickers and body.cards != pack(wild * size(missing))
        if LENGTHS[answer] <= most and size(missing) <= usable and not missing & JOKERS and not alone:
            return True
    return False
