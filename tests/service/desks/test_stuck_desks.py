"""One desk's trouble stays with that desk. The real DeskManager runs on both real databases."""

import asyncio
import time
from random import Random

import pytest
from sqlalchemy import select, text
from structlog.testing import capture_logs

from landlord.app import HAND_END_HANDLERS
from landlord.desk import commands as c
from landlord.desk.deadlines import Timing
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock
from landlord.service.desks import ai_turn, recovery
from landlord.service.desks.manager import DeskManager
from landlord.service.live.hub import Hub
from landlord.service.lobby.matchmaker import Matchmaker
from landlord.store import tables
from landlord.store.desks import SqlDeskStore
from landlord.store.opening import open_database
from tests.support.players import until

NEVER = 600_000
TIMING = Timing(*[NEVER] * len(Timing._fields))
on_both = pytest.mark.parametrize("desks", ["sqlite", "postgresql"], indirect=True)


class BrokenAi:
    overloaded = False

    async def move(self, *_):
        raise RuntimeError("no move")


@pytest.fixture
async def desks(request, tmp_path):
    on_postgres = getattr(request, "param", "") == "postgresql"
    database = await open_database(request.getfixturevalue("postgres_url") if on_postgres else str(tmp_path / "a.db"))
    desks = DeskManager(SqlDeskStore(database, HAND_END_HANDLERS), Hub(TIMING, Clock()), BrokenAi(), Random(1))
    desks.online_at = lambda desk: frozenset(desk.occupants())
    yield desks
    await desks.close()
    await database.close()


async def desk_of(desks, name, **kind):
    return (await desks.create(DeskSpec((Player(name, name),), with_defaults(), **kind))).id


async def dealt(desks):
    desk_id = await desk_of(desks, "a")
    for command in [c.Sit(Player("b", "b")), c.Sit(Player("c", "c")), *map(c.Ready, "abc")]:
        await desks.submit(desk_id, command)
    return await desks.state(desk_id)


async def execute(desks, statement):
    await desks.store.database.write(lambda connection: connection.execute(text(statement)))


async def jam(desks, desk_id):
    """Make the desk's writes fail with an SQL error that is no conflict."""
    if desks.store.database.engine.name == "sqlite":
        body = f"WHEN NEW.desk_id = '{desk_id}' BEGIN SELECT json('broken'); END"
        await execute(desks, f"CREATE TRIGGER jam BEFORE INSERT ON journal {body}")
        return "DROP TRIGGER jam"
    await execute(
        desks, f"ALTER TABLE journal ADD CONSTRAINT jam CHECK (1 / (desk_id <> '{desk_id}')::int = 1) NOT VALID"
    )
    return "ALTER TABLE journal DROP CONSTRAINT jam"


async def causes(desks):
    return await desks.store.database.read(lambda connection: set(connection.scalars(select(tables.set_aside.c.cause))))


@on_both
async def test_a_failing_write_stands_alone_and_its_desk_is_set_aside_until_the_next_start(desks, monkeypatch):
    monkeypatch.setattr(recovery, "MAX_FAILING_MS", 0)
    monkeypatch.setattr(recovery, "RETRY_SECONDS", 0.01)
    ids = {name: await desk_of(desks, name) for name in "abc"}
    mend = await jam(desks, ids["b"])
    replies = await asyncio.gather(*(desks.submit(ids[name], c.Ready(name)) for name in ids), return_exceptions=True)
    assert [getattr(reply, "code", reply) for reply in replies] == [True, "unavailable", True]
    assert desks.healthy

    await until(lambda: ids["b"] not in desks.runners)
    assert (await causes(desks), await desks.desk_of("b")) == ({"failing"}, None)
    await execute(desks, mend)
    await desks.unload()
    await desks.start()
    assert await desks.submit(ids["b"], c.Ready("b"))


@on_both
async def test_an_admin_closes_a_desk_whose_writes_fail(desks):
    desk_id = await desk_of(desks, "a")
    await jam(desks, desk_id)
    assert await desks.submit(desk_id, c.Close("admin"))
    assert (await causes(desks), await desks.store.ids(), desks.runners) == ({"closed"}, [], {})
    assert await desk_of(desks, "a")


async def test_when_the_easy_level_fails_too_the_desk_waits_between_tries(desks, monkeypatch):
    monkeypatch.setattr(recovery, "MAX_FAILING_MS", 0)
    monkeypatch.setattr(recovery, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(ai_turn, "choose", lambda *_: ["not a bid"])
    desks.timing = TIMING._replace(bid=1)
    with capture_logs() as lines:
        desk = await dealt(desks)
        await until(lambda: desk.id not in desks.runners)
    assert sum(line["event"] == "the easy level failed too" for line in lines) == recovery.MAX_FAILURES
    assert await causes(desks) == {"failing"}


@pytest.mark.parametrize("seconds", [86_400, -86_400])
async def test_when_the_time_of_day_jumps_stored_times_follow_and_no_turn_is_lost(desks, monkeypatch, seconds):
    before, real = await dealt(desks), time.time
    monkeypatch.setattr(time, "time", lambda: real() + seconds)
    await until(lambda: desks.runners[before.id].desk.turn.since != before.turn.since)
    turn = (await desks.store.load([before.id]))[before.id].desk.turn
    assert turn.id == before.turn.id and abs(turn.since / 1000 - time.time()) < 600


async def test_a_desk_that_does_not_answer_holds_up_only_those_sent_to_it(desks):
    lost, real, timed_out = await desk_of(desks, "a", policy="quick"), desks.submit, asyncio.Event()
    asked = []

    async def submit(desk_id, command):
        if desk_id != lost:
            return await real(desk_id, command)
        asked.append(command.who.id)
        await timed_out.wait()
        raise Refusal("unavailable")

    desks.submit, matchmaker = submit, Matchmaker(desks, desks.store, desks.tasks, with_defaults())
    unlucky = asyncio.create_task(matchmaker.seat(Player("b", "b")))
    await until(lambda: asked)
    other = await asyncio.wait_for(matchmaker.seat(Player("c", "c")), 30)
    timed_out.set()
    assert await unlucky == other != lost
    assert await matchmaker.seat(Player("d", "d")) == other and asked == ["b"]
