import pytest

from landlord.desk import commands as c
from landlord.service.desks.leniency import Leniency
from tests.desk.table import TIMING, playing


def fresh_clocks(table, after_ms, tries=5):
    """How often A, who is on turn and drops after this long each time, is given a fresh clock on returning."""
    leniency, online = Leniency(), frozenset(table.online)
    for given in range(tries):
        table.wait(after_ms)
        table.drop("A")
        if not leniency.returns_too_late(table.desk, online, TIMING, table.now):
            return given
        leniency.count_fresh_clock(table.desk)
        table.do(c.Resume(online))
    return tries


@pytest.mark.parametrize(
    ("desk", "expected"),
    [
        ({"people": "A", "bots": 2}, 5),
        ({"private": True}, 3),
        ({}, 0),
        ({"people": "AB", "bots": 1}, 0),
        ({"quick": True}, 0),
    ],
)
def test_a_late_return_is_forgiven_where_no_stranger_waits_but_cannot_stall_friends(desk, expected):
    assert fresh_clocks(playing(**desk), TIMING.turn - 1000) == expected


def test_a_return_with_time_to_spare_keeps_its_clock():
    assert fresh_clocks(playing(private=True), 5000) == 0
