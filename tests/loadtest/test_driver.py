"""The driver's figures are checked against what the server stored, and against stalls of known length."""

import asyncio
import json
import subprocess

import pytest

from landlord import ai
from landlord.loadtest.bots import AgainstBots
from landlord.loadtest.load import Load, measure, percentile_ms, seated
from landlord.loadtest.party import Party
from landlord.loadtest.people import People
from landlord.loadtest.sockets import Address, BenchError
from tests.support.players import until
from tests.support.server import LANDLORD, Server, clean_environment


def bench(*arguments):
    return subprocess.run([*LANDLORD, "bench", *arguments], capture_output=True, text=True, env=clean_environment())


async def test_it_plays_whole_hands_and_counts_them_as_the_server_does(server):
    async with seated(People, [Address.of(server.url)], 1) as (party,):
        while party.hands < 2:
            await party.move()
        token = party._auth[0]["token"]
    _, stored = server.request("GET", "/api/v1/me/hands", token)
    assert len(stored["hands"]) == 2
    _, record = server.request("GET", f"/api/v1/hands/{stored['hands'][0]['id']}")
    assert {move["by"] for move in record["bids"] + record["moves"]} == {"player"}


def test_the_command_measures_a_running_server(server):
    where = [f"--url={server.url}", f"--url={server.url}", f"--pid={server.process.pid}"]
    done = bench(*where, "--desks=2", "--seconds=1", "--json")
    figures = json.loads(done.stdout)
    assert (done.returncode, figures["faults"], figures["disconnects"]) == (0, [], 0)
    assert figures["moves"] > 0 and figures["cpu_us_per_move"] > 0 and figures["memory_mib"] > 10
    assert 0 < figures["p50_ms"] <= figures["p99_ms"]


async def test_against_bots_it_checks_their_plays_and_would_notice_another_levels(tmp_path):
    with Server(tmp_path, bot_delay_seconds=0) as server:
        async with seated(AgainstBots, [Address.of(server.url)], 1) as (person,):
            playing = asyncio.create_task(person.play(0, 0))
            await until(lambda: len(person.bot_plays) > 40 or person.fault)
            playing.cancel()
    assert person.fault is None and len(person.lateness) >= len(person.bot_plays)
    assert all(ai.suggest(*position) == played for position, played in person.bot_plays)
    assert any(ai.suggest(*position, "easy") != played for position, played in person.bot_plays)


class Stalling(Party):
    """Its first move takes `stall` seconds, and the others none."""

    keeps_state, stall, made = False, 0.5, 0

    async def sit(self, http):
        self.made = -1  # seating makes one move

    async def move(self):
        self.made += 1
        await asyncio.sleep(self.stall if self.made == 1 else 0)

    def heard(self, seat, event):
        pass


async def test_a_stall_shows_in_every_move_that_it_held_up(server):
    figures = await measure(Stalling, [Address.of(server.url)], [], Load(1, 0.6, pace=0.01, warm_up=0))
    assert figures.p50_ms >= 150  # timed from when each was sent, all but one would take no time
    assert figures.cpu_us_per_move is None


async def test_moves_that_were_never_made_count_as_late(server, monkeypatch):
    monkeypatch.setattr("landlord.loadtest.load.LATE_SECONDS", 0.2)
    monkeypatch.setattr(Stalling, "stall", 600)
    figures = await measure(Stalling, [Address.of(server.url)], [], Load(1, 0.3, pace=0.01, warm_up=0))
    assert figures.moves == 0 and figures.p50_ms >= 200


async def test_a_limited_server_and_a_dying_one_are_reported(tmp_path):
    with Server(tmp_path, rate_limits="true", guests_per_minute=3, intent_burst=1000) as server:
        address = Address.of(server.url)
        async with seated(People, [address], 1) as (party,):
            with pytest.raises(BenchError, match="--rate-limits false"):
                await measure(People, [address], [], Load(2, 1))
            server.kill()
            with pytest.raises(BenchError, match="closed a connection"):
                await party.move()
            assert party.disconnects


def test_percentiles_take_the_nearest_rank():
    seconds = [ms / 1000 for ms in range(200, 0, -1)]
    assert [percentile_ms(seconds, 50), percentile_ms(seconds, 99), percentile_ms([], 50)] == [100, 198, None]


@pytest.mark.parametrize("url", ["http://localhost:81/", " http://127.0.0.1:81\n", "HTTP://LOCALHOST:81"])
def test_loopback_is_taken_however_it_is_written(url):
    assert Address.of(url) == ("127.0.0.1", 81)


@pytest.mark.parametrize(
    "url",
    ["http://192.0.2.1", "http://cards.invalid", "http://127.0.0.1@cards.invalid", "127.0.0.1:81", "http://[", ""],
)
def test_no_other_text_parses_as_an_address(url):
    with pytest.raises(BenchError, match="not a loopback address"):
        Address.of(url)


def test_a_folder_that_cannot_be_written_gets_one_line():
    done = bench("--folder=no/such")
    assert (done.returncode, done.stderr) == (1, "landlord: cannot write in no/such: No such file or directory\n")
