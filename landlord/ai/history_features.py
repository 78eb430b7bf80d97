"""What a move gives away about its player's hand, beyond what the policy remembers. The belief network reads it."""

from functools import lru_cache

from landlord.ai.actions import BODIES, BOMB, PAIR, PASS, SOLO, TRIO, TRIO_PAIR
from landlord.ai.packed import levels

TELL_WORDS = 4
# Where each kind of tell begins. All but CHAINED and RAISED have a bit for each rank as a solo, a pair and a trio.
SKIPPED, LET_STAND, RAISED, CHAINED, LED, DECLINED = 0, 64, 109, 128, 192 - 15, 222


@lru_cache(maxsize=1 << 12)
def tells(action: int, target: int, over_partner: bool) -> int:
    """The bits that playing this body over `target` adds to the seat's record."""
    body, over = BODIES[action], BODIES[target]
    chained = levels(body.cards) << CHAINED if body.length > 1 else 0
    if target == PASS:
        return chained | (1 << LED + _row(body.kind) + body.low if PAIR <= body.kind <= TRIO_PAIR else 0)
    if over_partner and action != PASS:
        chained |= 1 << RAISED + body.kind
    if over.kind > TRIO_PAIR:  # of declined chains, only those of solos and pairs are common enough to learn from
        width = over.cards >> 4 * over.low & 15
        declined = action == PASS and not over_partner and over.length > 1 and width <= PAIR
        return chained | ((1 << over.length) - 1 << DECLINED + _row(width) + over.low if declined else 0)
    if action == PASS:
        return 1 << LET_STAND + _row(over.kind) + over.low if over_partner else 0
    top = 15 if body.kind >= BOMB else body.low
    return chained | (1 << top) - (2 << over.low) << SKIPPED + _row(over.kind)


def _row(kind: int) -> int:
    return 15 * (min(kind, TRIO) - SOLO)
