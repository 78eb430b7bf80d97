"""The champion's review of one seat in a finished hand. All but its hindsight is judged on what that seat could see."""

from landlord.ai.coach import calls, plays, summary
from landlord.ai.coach.hindsight import hindsight
from landlord.ai.coach.moments import moments, side_won
from landlord.protocol.reviews import Review
from landlord.protocol.wire import Record
from landlord.rules.cards import ranks_of

__all__ = ["review"]


def review(record: Record, seat: int) -> Review:
    """`record` must be that of a legal hand, as `landlord verify` checks."""
    before, won = list(moments(record, seat)), side_won(record, seat)
    said, judged = calls.reviewed(record, seat), plays.judged(record, before)
    mistakes = summary.mistakes(judged)
    advice = {each.review["move"]: ranks_of(each.advised["cards"]) for each in judged}
    return {
        "seat": seat,
        "chances": [*(moment.chance for moment in before), float(won)],
        "mistakes": mistakes,
        "small_losses": summary.small_losses(judged, mistakes),
        "grade": summary.grade(record, said, judged),
        "calls": said,
        "plays": [each.review for each in judged],
        "hindsight": None if won else hindsight([moment.course for moment in before], seat, advice),
    }
