"""Extra inputs for the belief network: what a move suggests about the hand of the seat that made it."""

from functools import lru_cache

from landlord.ai.actions import BODIES, BOMB, PAIR, PASS, SOLO, TRIO, TRIO_PAIR
from landlord.ai.packed import thermometer

HISTORY_WORDS = 4
# The first bit of each feature: ranks skipped over when beating a play, a partner's plays passed on, kinds played over
# a partner, cards played in chains, sets led, and chains passed on. Most have 15 bits each for solos, pairs and trios.
SKIPPED, LET_STAND, RAISED, CHAINED, LED, DECLINED = 0, 64, 109, 128, 192 - 15, 222


@lru_cache(maxsize=1 << 12)
def history_features(action: int, target: int, over_partner: bool) -> int:
    """The bits that are set for a seat when it plays this body over `target`."""
    body, over = BODIES[action], BODIES[target]
    chained = thermometer(body.cards) << CHAINED if body.length > 1 else 0
    if target == PASS:
        return chained | (1 << LED + _row(body.kind) + body.low if PAIR <= body.kind <= TRIO_PAIR else 0)
    if over_partner and action != PASS:
        chained |= 1 << RAISED + body.kind
    if over.kind > TRIO_PAIR:  # Only chains of solos and pairs are passed on often enough to learn from.
        width = over.cards >> 4 * over.low & 15
        declined = action == PASS and not over_partner and over.length > 1 and width <= PAIR
        return chained | ((1 << over.length) - 1 << DECLINED + _row(width) + over.low if declined else 0)
    if action == PASS:
        return 1 << LET_STAND + _row(over.kind) + over.low if over_partner else 0
    top = 15 if body.kind >= BOMB else body.low
    return chained | (1 << top) - (2 << over.low) << SKIPPED + _row(over.kind)


def _row(kind: int) -> int:
    return 15 * (min(kind, TRIO) - SOLO)
