"""The change from one day's deals to the next, on a clock that the test sets."""

import asyncio
from datetime import datetime
from random import Random

import pytest

from landlord.protocol.refusal import Refusal
from landlord.service.clock import Tasks
from landlord.service.tournaments.office import HOUR, Tournaments
from landlord.settings import Settings
from landlord.store import players
from landlord.store.opening import open_database
from landlord.store.players import Identity
from landlord.store.tournaments import rows
from tests.support.players import until


class SetClock:
    def __init__(self, time):
        self.loop, self.at = asyncio.get_running_loop(), int(datetime.fromisoformat(time).timestamp()) * 1000

    def now(self):
        return self.at


async def test_at_the_hosts_midnight_a_day_closes_and_the_next_has_new_deals(tmp_path):
    database, tasks = await open_database(str(tmp_path / "test.db")), Tasks()
    clock = SetClock("2027-03-27T23:59:59+01:00")  # The next day loses an hour to summer time.
    office = Tournaments(Settings(time_zone="Europe/Berlin"), database, clock, tasks, None, None, None, Random(1))
    try:
        old = await office.view("daily", None, None, 1)
        assert (old["day"], old["ms_left"], old["deals"][0]["seed"]) == ("2027-03-27", 1000, None)
        clock.at += 1000
        new = await office.view("daily", None, None, 1)
        assert (new["day"], new["ms_left"]) == ("2027-03-28", 23 * HOUR)
        assert new["deals"][0]["commitment"] != old["deals"][0]["commitment"]

        async def settled():
            return (await database.read(rows.find, old["id"])).entrants == 0

        office.run(lambda: True)
        await until(settled)
        days = [await office.view(day["id"], None, None, 1) for day in (old, new)]
        assert [day["status"] for day in days] == ["ended", "running"]
        assert [bool(day["deals"][-1]["seed"]) for day in days] == [True, False]
        player, _ = await database.write(players.create_guest, "late", 0)
        with pytest.raises(Refusal, match="has ended"):
            await office.enter(old["id"], Identity(player, ""), None)
    finally:
        await tasks.close()
        await database.close()
