from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from landlord.service.clubs.evenings import evening_of, week_of
from landlord.store.clubs import Club

ZONE = "Asia/Shanghai"


def evenings(*times):
    """The day of the month on which each hand's evening began. The 8th is a Friday."""
    club = Club("", "", "", {}, False, 0, 0, 0)
    for text in times:
        at = int(datetime.fromisoformat(f"2027-01-{text}").replace(tzinfo=ZoneInfo(ZONE)).timestamp() * 1000)
        club = club._replace(evening=evening_of(ZONE, club, at), played_at=at)
        yield date.fromordinal(club.evening).day


@pytest.mark.parametrize(
    ("times", "days"),
    [
        (["08 20:00", "08 23:59", "09 00:01", "09 05:59"], [8, 8, 8, 8]),
        (["09 01:00", "09 06:00", "09 20:00"], [8, 9, 9]),
        (["09 05:30", "09 07:00", "09 09:00"], [8, 8, 9]),
        ([f"09 {hour:02}:00" for hour in range(5, 14)], [8] * 7 + [9] * 2),
    ],
)
def test_an_evening_runs_past_midnight_and_through_the_dawn(times, days):
    assert list(evenings(*times)) == days


def test_a_week_begins_on_monday():
    mondays = [date.fromordinal(week_of(date(2027, 1, day).toordinal())).day for day in (4, 8, 10, 11)]
    assert mondays == [4, 4, 4, 11]
