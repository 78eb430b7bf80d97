"""The `club` level: a sound player by rule of thumb. It makes the move that leaves the easiest hand to shed."""

from landlord.ai import endgame
from landlord.ai.actions import BODIES, BOMB, LENGTHS, PAIR, SOLO, actions_of
from landlord.ai.finish import can_be_beaten
from landlord.ai.packed import count, pack, size
from landlord.ai.position import Position
from landlord.ai.split import body_cost, hand_cost
from landlord.rules.cards import ACE

NEVER = 50.0


def ranked(position: Position) -> list[str]:
    """Every legal move, its choice first."""
    moves = by_rule_of_thumb(position)
    first = endgame.checked(position, moves[0], moves)
    return sorted(moves, key=lambda move: move != first)


def by_rule_of_thumb(position: Position) -> list[str]:
    costs = {play.ranks: _cost(position, play.ranks) for play in position.plays}
    if position.table.target:
        costs[""] = 0
    return sorted(costs, key=lambda move: (move not in position.sure_moves, costs[move]))


def _cost(position: Position, move: str) -> float:
    action, cards, before = actions_of(move)[0], pack(move), hand_cost(position.cards)
    loss = hand_cost(position.cards - cards) - before  # It is negative when the move sheds a weak play.
    cost = follow_cost(position, action, loss, before) if position.table.target else lead_cost(position, action, loss)
    return cost + tie_break(position.cards, action, cards)


def tie_break(hand: int, action: int, cards: int) -> float:
    """A penalty for breaking up a bomb, and a tiny one for higher cards."""
    breaks = BODIES[action].kind < BOMB and any(
        count(cards, rank) and count(hand, rank) == 4 for rank in range(ACE + 1)
    )
    return breaks + 0.001 * cards.bit_length()


def lead_cost(position: Position, action: int, loss: float) -> float:
    """`loss` is how much the move raises the hand's cost."""
    body, sizes = BODIES[action], position.table.sizes
    cost = 2 * (loss + body_cost(body)) + 0.08 * body.low - 0.05 * LENGTHS[action]
    if body.kind >= BOMB:
        return cost + 3
    if LENGTHS[action] in position.table.opponent_sizes and can_be_beaten(action, position.threat):
        # An opponent could go out on it: lead something else, or failing that lead from the top.
        cost += {SOLO: 8 - 0.3 * body.low, PAIR: 2 - 0.15 * body.low}.get(body.kind, 0)
    if position.role == 1 and body.kind == SOLO and sizes[2] == 1 and position.unseen >> 4 * body.low + 4:
        cost -= 10 - 0.6 * body.low  # The partner plays next, and can go out over a low card.
    return cost


def _must_block(position: Position) -> bool:
    """Whether an opponent could go out on this trick, unless the seat raises it."""
    table = position.table
    if size(table.recent[0] or table.recent[1]) not in position.table.opponent_sizes:
        return False
    return not position.partner_leads or (position.role == 2 and can_be_beaten(table.target, position.threat))


def follow_cost(position: Position, action: int, loss: float, before: float) -> float:
    """Below zero, the move is better than a pass. It raises the hand's cost from `before`, by `loss`."""
    table, body = position.table, BODIES[action]
    if body.kind <= PAIR and _must_block(position):
        # Prefer the lowest play that cannot be beaten, and failing that the highest.
        return loss - NEVER - (2 * body.low if can_be_beaten(action, position.threat) else NEVER)
    if position.partner_leads:
        # Only the seat before the landlord beats its partner, so that the landlord cannot shed a low card next.
        cheap = body.kind <= PAIR and body.low < ACE and table.sizes[table.owner] > 2 and position.role == 2
        return loss + 0.2 if cheap else NEVER + loss
    urgency = 0.9 + 4 / table.sizes[table.owner]
    if body.kind >= BOMB:
        return loss + before - (4 if min(position.table.opponent_sizes) <= 2 else 0.5)
    return loss - urgency
