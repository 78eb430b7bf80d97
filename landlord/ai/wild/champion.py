"""The `champion` with wild cards: a search over what they could stand for, with the classic networks as judges.

Each promising meaning of the hand is a classic hand, for which the policy proposes moves. If they differ, the critic
values each in sampled deals, where the other seats' wild cards take their best meanings too.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from landlord.ai.actions import BODIES, PASS, SPENT
from landlord.ai.champion.belief import sample_deals, seeded_rng
from landlord.ai.champion.judges import as_world, evaluate, policy_words
from landlord.ai.champion.network import Floats, features, forward, outputs
from landlord.ai.meanings import meanings, quick_meaning
from landlord.ai.packed import DECK, holds, pack
from landlord.ai.wild import club
from landlord.ai.wild.finish import checked, sure_play
from landlord.ai.wild.position import Move, WildPosition, actions_for, after

MEANINGS, ANSWERS = 4, 2  # The best meanings of the hand, and those that `club`'s best answers need.
MAX_GAP, MAX_CANDIDATES, DEALS = 3.0, 6, 6  # The gap is below the policy's choice, in logits.
# In chance of winning: the cost of each logit of that gap, and of a wild card that can no longer change its meaning.
GAP_COST, WILD_COST = 0.02, 0.02


class Candidate(NamedTuple):
    move: Move
    kept: int  # the meaning of the cards that it leaves
    gap: float


def best_move(position: WildPosition) -> Move:
    if position.beat and not position.plays:
        return None
    if sure := sure_play(position):
        return sure
    return checked(position, _by_search(position))


def _by_search(position: WildPosition) -> Move:
    classic = position.classic
    hands = _meanings_to_try(position)
    hidden = features([policy_words(classic.table, hand, classic.unseen) for hand in hands])
    candidates = _candidates(position, hands, outputs(hidden))
    if len({candidate.move for candidate in candidates}) > 1:
        return candidates[int(_values(position, candidates, _deals(position, hidden[0])).argmax())].move
    return candidates[0].move if candidates else club.by_rule_of_thumb(position)[0]


def _meanings_to_try(position: WildPosition) -> list[int]:
    cards, wild = position.classic.cards, position.wild
    hands = list(meanings(cards, wild)[:MEANINGS])
    if position.beat and wild in position.hand:
        for play in [move for move in club.by_rule_of_thumb(position) if move and wild in move.ranks][:ANSWERS]:
            meant = sum(SPENT[action] for action in actions_for(play, wild))
            hands.append(meant + meanings(cards - pack(play.ranks), wild)[0])
    return [hand for hand in dict.fromkeys(hands) if holds(DECK, hand)]


def _candidates(position: WildPosition, hands: list[int], logits: Floats) -> list[Candidate]:
    """The moves that the policy likes best, over all these meanings."""
    bodies = [body for hand, row in zip(hands, logits, strict=True) for body in _bodies(position, hand, row)]
    bodies = sorted(bodies, key=lambda body: body[0])[:MAX_CANDIDATES]
    moves = _with_kickers(position, [(hand, action) for _, hand, action in bodies])
    return [
        Candidate(move, hand - meant, gap)
        for (gap, hand, action), meant in zip(bodies, moves, strict=True)
        if (move := position.real_play(action, meant) if meant else None) or not meant
    ]


def _bodies(position: WildPosition, hand: int, logits: Floats) -> Iterator[tuple[float, int, int]]:
    """The gap, the meaning and the action of each legal body that is near the policy's choice."""
    table, best = position.classic.table, None
    for action in sorted(table.legal(hand + table.played[table.turn]), key=logits.item, reverse=True):
        if best is not None and best - logits.item(action) > MAX_GAP:
            return
        if action == PASS or position.real_play(action, BODIES[action].cards):
            best = logits.item(action) if best is None else best
            yield best - logits.item(action), hand, action


def _with_kickers(position: WildPosition, bodies: list[tuple[int, int]]) -> list[int]:
    """The packed ranks of each body, out of its meaning, once the policy has added the kickers."""
    table, unseen = position.classic.table, position.classic.unseen
    tables, played = [table.after(action) for _, action in bodies], table.played[table.turn]
    while rows := [row for row, begun in enumerate(tables) if begun.left]:
        by_row = forward([policy_words(tables[row], bodies[row][0], unseen) for row in rows])
        for row, logits in zip(rows, by_row, strict=True):
            tables[row] = tables[row].after(max(tables[row].legal(bodies[row][0] + played), key=logits.item))
    return [done.recent[0] for done in tables]


def _deals(position: WildPosition, hidden: Floats) -> list[list[int]]:
    """What each role may hold now."""
    classic, table = position.classic, position.classic.table
    if classic.open_hands:
        return [list(classic.open_hands)]
    rng = seeded_rng(tuple(table), classic.dealt, position.wild)
    deals = sample_deals(table, classic.dealt, hidden, DEALS, rng, no_shuffle=classic.no_shuffle)
    return [table.hands(deal) for deal in deals]


def _values(position: WildPosition, candidates: list[Candidate], deals: list[list[int]]) -> Floats:
    """Each candidate's chance of winning, less its costs."""
    role, wild = position.classic.role, position.wild
    meant = [[quick_meaning(hand, wild) for hand in deal] for deal in deals]
    worlds = []
    for move, kept, _ in candidates:
        table = after(position.classic.table, move, wild)
        worlds += [as_world(table, [*hands[:role], kept, *hands[role + 1 :]]) for hands in meant]
    chances = evaluate(worlds).chance.reshape(len(candidates), -1).mean(1)
    costs = [GAP_COST * gap + WILD_COST * (move.ranks.count(wild) if move else 0) for move, _, gap in candidates]
    values: Floats = (1 - chances if role else chances) - np.array(costs, np.float32)
    return values
