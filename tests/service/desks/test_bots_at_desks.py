"""How a desk treats an AI that is early, overloaded or broken. The real DeskManager runs on a real database."""

import asyncio
from random import Random

import pytest

from landlord.ai import choose
from landlord.app import HAND_END_HANDLERS
from landlord.desk import commands as c
from landlord.desk.deadlines import Timing
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Player
from landlord.protocol.options import with_defaults
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock
from landlord.service.desks import runner
from landlord.service.desks.manager import DeskManager
from landlord.service.live.hub import Hub
from landlord.service.operations import metrics
from landlord.store import hands, players
from landlord.store.desks import SqlDeskStore
from landlord.store.opening import open_database
from tests.support.players import until

NEVER = 600_000
TIMING = Timing(*[NEVER] * len(Timing._fields))


class Ai:
    def __init__(self):
        self.overloaded, self.failures, self.asked = False, 0, []

    async def move(self, view, level):
        self.asked.append(view["turn"]["id"])
        if len(self.asked) <= self.failures:
            raise RuntimeError("no move")
        return choose(view, "club")


@pytest.fixture
async def desks(tmp_path):
    database = await open_database(str(tmp_path / "a.db"))
    desks = DeskManager(SqlDeskStore(database, HAND_END_HANDLERS), Hub(TIMING, Clock()), Ai(), Random(1))
    desks.online_at = lambda desk: frozenset(desk.occupants())
    yield desks
    await desks.close()
    await database.close()


async def quick_desk(desks, player_id="a"):
    desk_id = (await desks.create(DeskSpec((Player(player_id, "a"),), with_defaults(), "quick"))).id
    await desks.submit(desk_id, c.Ready(player_id))
    return desk_id


async def left_to_the_ai(desks, player_id="a"):
    desk_id = await quick_desk(desks, player_id)
    await desks.submit(desk_id, c.StartNow(player_id))
    await desks.submit(desk_id, c.Autoplay(player_id, True))
    return desk_id


async def test_the_ai_is_asked_once_at_the_start_of_its_pause_and_moves_at_the_end(desks):
    desk_id = await left_to_the_ai(desks)
    await until(lambda: desks.mover.asked)
    turn = (await desks.state(desk_id)).turn.id
    desks.runners[desk_id].check_presence()
    await asyncio.sleep(0)
    assert desks.mover.asked == [turn]
    desks.timing = TIMING._replace(bot_delay=0)
    desks.runners[desk_id].check_presence()
    await until(lambda: len(desks.mover.asked) > 3)
    assert len(set(desks.mover.asked)) == len(desks.mover.asked)


async def test_overload_refuses_new_games_against_bots_and_lets_the_rest_play(desks, monkeypatch):
    monkeypatch.setattr(runner, "BUSY_RETRY_MS", 10)
    desks.timing = TIMING._replace(bot_delay=5)
    hosted = (await desks.create(DeskSpec((Player("h", "h"),), with_defaults()))).id
    await desks.submit(hosted, c.AddBot("h", "champion"))
    running = await left_to_the_ai(desks)
    desks.mover.overloaded, desks.timing = True, desks.timing._replace(bot_fill=0)
    waiting = await quick_desk(desks, "q")
    for desk_id, command in [(hosted, c.AddBot("h", "easy")), (hosted, c.Ready("h")), (waiting, c.StartNow("q"))]:
        with pytest.raises(Refusal) as refused:
            await desks.submit(desk_id, command)
        assert refused.value.code == "bots_busy"
    await until(lambda: desks.runners[running].desk.finished)
    assert desks.runners[waiting].desk.seats.count(None) == 2
    desks.mover.overloaded = False
    await until(lambda: desks.runners[waiting].desk.hand)
    assert await desks.submit(hosted, c.Ready("h"))


@pytest.mark.parametrize("failures", [0, 1])
async def test_a_hand_in_which_easy_stood_in_is_counted_and_unrated_even_after_a_restart(desks, failures):
    database, before = desks.store.database, metrics.total(metrics.BOT_FALLBACKS, "_total")
    player_id = (await database.write(players.create_guest, "a", 0))[0].id
    desks.mover.failures, desks.timing = failures, TIMING._replace(bot_delay=5)
    desk_id = await left_to_the_ai(desks, player_id)
    await until(lambda: len(desks.mover.asked) > 2)
    await desks.unload()
    await desks.start()
    await until(lambda: desks.runners[desk_id].desk.finished)
    ((_, summary),) = await database.read(hands.history, player_id, 1 << 60, 5)
    assert (summary["rating_change"] is None) == bool(failures)
    assert metrics.total(metrics.BOT_FALLBACKS, "_total") - before == failures
