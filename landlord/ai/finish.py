"""Finds a certain way out: a split of the hand in which no unseen cards can beat any play but the last.

The opponents can only pass meanwhile, so after the first play the order of the plays does not matter.
"""

from functools import lru_cache
from typing import NamedTuple

from landlord.ai.actions import (
    BODIES,
    BOMB,
    LENGTHS,
    PASS,
    actions_of,
    answers,
    each_in,
    has_kickers,
    held_by,
    playable,
)
from landlord.ai.packed import DECK, pack, size, unpack
from landlord.ai.partition import IMPOSSIBLE, Partition
from landlord.ai.table import Table
from landlord.rules import legal_plays


class Threat(NamedTuple):
    """What the opponents of the seat on turn could hold."""

    unseen: int
    most: int  # cards in the larger of their hands
    hands: tuple[int, ...] = ()  # what each does hold, if an open hand tells


def threat_to(table: Table, dealt: int) -> Threat:
    unseen = DECK - table.hand(dealt) - sum(table.played)
    return Threat(unseen, max(table.opponent_sizes))


def can_be_beaten(action: int, threat: Threat) -> bool:
    """Whether an opponent could hold an answer to this body."""
    unseen, most, hands = threat
    if hands:
        return any(playable(hand, action) for hand in hands)
    for answer in each_in(answers(action) & held_by(unseen)):
        if LENGTHS[answer] <= most and (not BODIES[answer].kickers or has_kickers(BODIES[answer], unseen)):
            return True
    return False


def sure_bombs(table: Table, dealt: int) -> int | None:
    """The most bombs that the seat on turn can play in a certain way out, or None if it has no such way."""
    return _sure_bombs(table.hand(dealt), table.target, threat_to(table, dealt))


def sure_moves(table: Table, dealt: int, threat: Threat | None = None) -> list[str]:
    """The moves that begin a certain way out with the most bombs."""
    hand, threat = table.hand(dealt), threat or threat_to(table, dealt)
    if (best := _sure_bombs(hand, table.target, threat)) is None:
        return []
    choices, safe = playable(hand, table.target), _safe_in(hand, threat)
    partition, moves = Partition(hand, safe), []
    for play in legal_plays(unpack(hand), None):
        action, rest = actions_of(play.ranks)[0], hand - pack(play.ranks)
        if (
            action in choices
            and (action in safe or not rest)
            and partition.can_shed(max(0, best - _is_bomb(action)), rest)
        ):
            moves.append(play.ranks)
    return moves


@lru_cache(maxsize=1024)
def _sure_bombs(hand: int, target: int, threat: Threat) -> int | None:
    held = size(hand)
    firsts = [each for each in playable(hand, target) if LENGTHS[each] == held or not can_be_beaten(each, threat)]
    if not firsts:
        return None
    partition, best = Partition(hand, _safe_in(hand, threat)), IMPOSSIBLE
    if target == PASS:
        best = partition.most_bombs(hand)
    else:
        for action in firsts:
            body = BODIES[action]
            later = partition.most_bombs(hand - body.cards, begun=(body,) if body.kickers else ())
            best = max(best, _is_bomb(action) + later)
    return best if best >= 0 else None


def _safe_in(hand: int, threat: Threat) -> set[int]:
    return {action for action in playable(hand, PASS) if not can_be_beaten(action, threat)}


def _is_bomb(action: int) -> bool:
    return BODIES[action].kind >= BOMB
