"""Which evening a club's hand belongs to. An evening is the ordinal of the date on which it began."""

from datetime import date

from landlord.service.days import day_at
from landlord.store.clubs import Club

HOUR = 3_600_000
DAY_BEGINS = 6 * HOUR
LONGEST_BREAK = 2 * HOUR  # Play that goes on through the dawn is still the same evening,
LATEST_END = 12 * HOUR  # but only until noon, so that a club that never stops has evenings too.


def evening_of(time_zone: str | None, club: Club, at: int) -> int:
    goes_on = at - club.played_at < LONGEST_BREAK and day_at(at - LATEST_END, time_zone).toordinal() <= club.evening
    return club.evening if goes_on else day_at(at - DAY_BEGINS, time_zone).toordinal()


def week_of(evening: int) -> int:
    """The evening of its week's Monday."""
    return evening - date.fromordinal(evening).weekday()
