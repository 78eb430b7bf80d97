"""What the judged moves add up to: the few mistakes, the many small losses, and a grade."""

from collections.abc import Sequence

from landlord.ai.coach.plays import Judged
from landlord.protocol.reviews import CallReview, Grade, Mistake, SmallLosses
from landlord.protocol.wire import Record

MAX_MISTAKES = 3
# In chance of winning: the least that is named for one move and for several together, and what makes a hand poor.
SLIGHT, NOTABLE, GRAVE = 0.005, 0.03, 0.15
MIN_TESTS, TEST_SPREAD = 3, 0.05  # Praise needs so many right choices where some other move was this much worse.


def mistakes(judged: Sequence[Judged]) -> list[Mistake]:
    found = []
    for each in sorted(filter(_is_mistake, judged), key=lambda each: -each.cost)[:MAX_MISTAKES]:
        played, better = each.played["cards"], each.advised["cards"]
        mistake: Mistake = {"move": each.review["move"], "played": played, "better": better, "cost": each.cost}
        if "combo" in each.advised:
            mistake["combo"] = each.advised["combo"]
        found.append(mistake)
    return found


def small_losses(judged: Sequence[Judged], named: Sequence[Mistake]) -> SmallLosses | None:
    others = [each for each in judged if all(each.review["move"] != mistake["move"] for mistake in named)]
    cost = _total(others)
    moves = [each.review["move"] for each in sorted(others, key=lambda each: -each.cost) if each.cost >= SLIGHT]
    return {"moves": moves, "cost": cost} if moves and cost >= NOTABLE else None


def grade(record: Record, calls: Sequence[CallReview], judged: Sequence[Judged]) -> Grade:
    lost = _total(judged)
    if lost >= GRAVE or any(call["mistake"] for call in calls):
        return "poor"
    if lost >= NOTABLE or any(map(_is_mistake, judged)):
        return "fair"
    # In a hopeless hand no move costs anything, and a stand-in's moves are not the player's.
    own = [each for each in judged if record["moves"][each.review["move"]]["by"] != "stand_in"]
    agreed = sum(each.played["advised"] for each in own)
    return "good" if 2 * agreed >= len(judged) and sum(map(_passed_a_test, own)) >= MIN_TESTS else "untested"


def _total(judged: Sequence[Judged]) -> float:
    """Small gains count against the losses, or sampling noise would add up to a loss. A large gain hides none."""
    return round(sum(max(each.cost, -NOTABLE) for each in judged), 3)


def _is_mistake(judged: Judged) -> bool:
    return judged.clear and judged.cost >= NOTABLE


def _passed_a_test(judged: Judged) -> bool:
    worst = judged.review["alternatives"][-1]
    return judged.cost < SLIGHT and judged.played["chance"] - worst["chance"] >= TEST_SPREAD
