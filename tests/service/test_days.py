from datetime import date, timedelta

import pytest

from landlord.service.days import day_at, start_of
from landlord.settings import SettingsError, load_settings

HOUR = 3_600_000


def test_a_day_begins_at_the_midnight_of_its_zone():
    assert start_of(date(2027, 1, 1), "UTC") - start_of(date(2027, 1, 1), "Asia/Shanghai") == 8 * HOUR
    assert start_of(date(2026, 3, 9), "America/New_York") - start_of(date(2026, 3, 8), "America/New_York") == 23 * HOUR


@pytest.mark.parametrize("zone", [None, "Asia/Shanghai", "America/Santiago", "America/Havana"])
def test_days_meet_with_no_gap_even_where_the_clocks_change_at_midnight(zone):
    for day in (date(2025, 1, 1) + timedelta(number) for number in range(365)):
        assert day_at(start_of(day, zone), zone) == day
        assert day_at(start_of(day, zone) - 1, zone) == day - timedelta(1)


def test_a_zone_is_taken_as_typed_or_refused_with_an_example():
    assert load_settings({"time_zone": " america/new york"}).time_zone == "America/New_York"
    with pytest.raises(SettingsError, match=r"time_zone.*Asia/Shanghai"):
        load_settings({"time_zone": "Asia/Beijing"})
