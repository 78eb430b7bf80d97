"""How hard a hand is to get rid of, when it is split into plays in the best way.

The cost is counted in leads. A play that will be beaten uses one up (+1), and one that nobody can beat wins one (-1).
"""

from functools import lru_cache

from landlord.ai.actions import BODIES, BOMB, Body
from landlord.ai.packed import EIGHTS, JOKERS, count, lowest

#          3    4    5    6    7    8    9    T    J    Q    K    A     2     B     R
SOLOS = (1.1, 1.1, 1.0, 1.0, 0.9, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3, 0.1, -0.4, -0.6, -0.9)
PAIRS = (1.1, 1.0, 1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.2, 0.0, -0.3, -1.0)
TRIOS = (0.8, 0.8, 0.7, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.0, -0.2, -0.4, -1.0)
BOMB_COST = -1.3
CHAINS_FROM = [
    [body for body in BODIES if body.length > 1 and not body.kickers and body.low == low] for low in range(15)
]


def body_cost(body: Body) -> float:
    if body.kind >= BOMB:
        return BOMB_COST
    if body.length > 1:
        return 0.6 - 0.05 * (body.low + body.length)
    return (SOLOS, PAIRS, TRIOS, TRIOS)[count(body.cards, body.low) - 1][body.low]


def hand_cost(hand: int) -> float:
    return _best_split(hand, 0, 0)


@lru_cache(maxsize=1 << 14)
def _best_split(hand: int, first: int, trios: int) -> float:
    """Tries every chain from rank `first` up. `trios` counts those in chains already taken: each carries a kicker."""
    best, guarded = _cost_of_sets(hand, trios), hand | EIGHTS
    for low in range(max(first, lowest(hand)), 11):
        if hand >> 4 * low & 0xF0:
            for chain in CHAINS_FROM[low]:
                if guarded - chain.cards & EIGHTS == EIGHTS:
                    carried = chain.length * (count(chain.cards, low) == 3)
                    best = min(best, body_cost(chain) + _best_split(hand - chain.cards, low, trios + carried))
    return best


def _cost_of_sets(hand: int, trios: int) -> float:
    total, loose = 0.0, []
    if hand & JOKERS == JOKERS:
        total, hand = BOMB_COST - 0.5, hand - JOKERS
    for rank in range(15):
        held = hand >> 4 * rank & 15
        if held == 4:
            total += BOMB_COST + min(0, PAIRS[rank])
        elif held == 3:
            total += TRIOS[rank]
            trios += 1
        elif held:
            loose.append((SOLOS if held == 1 else PAIRS)[rank])
    loose.sort(reverse=True)
    return total + sum(min(0, kicker) for kicker in loose[:trios]) + sum(loose[trios:])
