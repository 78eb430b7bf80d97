"""Going out for certain: by plays that no unseen cards can beat, the last play aside."""

from functools import cache, lru_cache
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
from landlord.ai.packed import DECK, EIGHTS, holds, lowest, pack, size, unpack, without
from landlord.ai.table import Table
from landlord.rules import classify, legal_plays

IMPOSSIBLE = -99


class Threat(NamedTuple):
    """What the opponents of the seat on turn could hold."""

    unseen: int
    most: int  # cards in the larger of their hands


class WayOut(NamedTuple):
    moves: tuple[str, ...]  # that begin a certain way out with the most bombs
    bombs: int


def threat_to(table: Table, dealt: int) -> Threat:
    unseen = DECK - table.hand(dealt) - sum(table.played)
    return Threat(unseen, table.sizes[0] if table.turn else max(table.sizes[1:]))


def can_be_beaten(action: int, threat: Threat) -> bool:
    """Whether an opponent could hold an answer to this body."""
    unseen, most = threat
    for answer in each_in(answers(action) & held_by(unseen)):
        if LENGTHS[answer] <= most and (not BODIES[answer].kickers or has_kickers(BODIES[answer], unseen)):
            return True
    return False


def way_out(table: Table, dealt: int) -> WayOut | None:
    """For the seat on turn, which has not begun its move."""
    return _way_out(table.hand(dealt), table.target, threat_to(table, dealt))


@lru_cache(maxsize=1024)
def _way_out(hand: int, target: int, threat: Threat) -> WayOut | None:
    choices = playable(hand, target)
    if all(can_be_beaten(action, threat) for action in choices):
        return _in_one_play(hand, choices)
    safe = {action for action in playable(hand, PASS) if not can_be_beaten(action, threat)}
    if not _could_be_covered(hand, safe):
        return None

    # The unseen cards stay the same while everyone passes, so order is free and this is a matter of partition.
    plays = [(play.ranks, pack(play.ranks), actions_of(play.ranks)[0]) for play in legal_plays(unpack(hand), None)]
    by_lowest: list[list[tuple[int, bool, bool]]] = [[] for _ in range(15)]
    for _, cards, action in plays:
        by_lowest[lowest(cards)].append((cards, action in safe, BODIES[action].kind >= BOMB))
    bombs = [cards for _, cards, action in plays if BODIES[action].kind >= BOMB]

    @cache
    def most_bombs(rest: int, may_risk: bool) -> int:
        if not rest:
            return 0
        best, ceiling, guarded = IMPOSSIBLE, sum(holds(rest, bomb) for bomb in bombs), rest | EIGHTS
        for cards, is_safe, bomb in by_lowest[lowest(rest)]:
            if (is_safe or may_risk) and guarded - cards & EIGHTS == EIGHTS:
                best = max(best, bomb + most_bombs(rest - cards, may_risk and is_safe))
                if best == ceiling:
                    break
        return best

    if most_bombs(hand, True) < 0:
        return None
    worth = {
        move: (BODIES[action].kind >= BOMB) + most_bombs(hand - cards, True)
        for move, cards, action in plays
        if action in choices and (cards == hand or action in safe)
    }
    best = max(worth.values())
    return WayOut(tuple(move for move in worth if worth[move] == best), best) if best >= 0 else None


def _in_one_play(hand: int, choices: tuple[int, ...]) -> WayOut | None:
    held = size(hand)
    for action in choices:
        if LENGTHS[action] == held:
            move = unpack(hand)
            if classify(move) and actions_of(move)[0] == action:
                return WayOut((move,), int(BODIES[action].kind >= BOMB))
    return None


def _could_be_covered(hand: int, safe: set[int]) -> bool:
    """A quick test that most hands fail: cards outside every safe body must be kickers, or be in the last play."""
    ranks, carried = 0, 0
    for body in map(BODIES.__getitem__, safe):
        ranks |= body.cards
        carried += body.kicker_width * body.kickers
    loose = hand & ~(15 * ((ranks | ranks >> 1 | ranks >> 2) & EIGHTS >> 3))
    return any(
        size(without(loose, last.cards)) <= carried + last.kicker_width * last.kickers
        for last in map(BODIES.__getitem__, playable(hand, PASS))
    )
