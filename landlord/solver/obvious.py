"""The order in which a person tries moves. Puzzles are made, graded and defended against it."""

from landlord.rules import classify, legal_plays
from landlord.rules.cards import RANK_INDEX
from landlord.rules.combos import is_bomb
from landlord.solver.position import PASS, Position, same_side, without
from landlord.solver.search import Solver


def obvious_first(solver: Solver, position: Position) -> list[str]:
    """Every legal move: first a run of plays that nobody can beat, then low plays that keep the hand's shape.

    Bombs come late. The pass comes last, except over a partner's play.
    """
    hands, turn, beat = position
    hand = hands[turn]
    plays = legal_plays(hand, beat and classify(beat[1]))
    solver.budget.spend(2 + len(plays))
    order = {
        ranks: (
            solver.fewest_plays(without(hand, ranks)) + 2 * is_bomb(combo),
            RANK_INDEX[combo.rank],
            -len(ranks),
            [RANK_INDEX[rank] for rank in ranks],
        )
        for ranks, combo in plays
    }
    moves = sorted(order, key=order.__getitem__)
    if beat:
        moves.insert(0 if same_side(beat[0], turn) else len(moves), PASS)
    sure = [hand] if hand in order else [move for move in moves if move and solver.starts_a_run(position, move)]
    return list(dict.fromkeys([*sure, *moves]))
