"""A quiet desk's moves while one address floods the server: `python -m tests.reliability.flood`."""

import argparse
import asyncio
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median, quantiles
from types import SimpleNamespace

import aiohttp
import psutil

from landlord.desk.absence import Absence
from landlord.records.build import FinishedHand
from landlord.records.verify import read_record
from landlord.server.rest import LONGEST_PAGE
from landlord.store.opening import open_database
from tests.reliability.floods import ADDRESS, FLOODS, RECORD, Flooder
from tests.support.accounts import save_hands
from tests.support.players import Player, deal, seat, until
from tests.support.server import PATIENCE, Server

PAUSE = 0.02  # between the quiet desk's moves
LIMIT_MS = 50


async def prepare(server, connections):
    """The flooder's guests, of whom the first has a full page of hands."""
    with server:
        guests = [server.guest() for _ in range(connections)]
    record = read_record(RECORD)
    record["players"][0] = guests[0]["player"]
    played = [
        FinishedHand(record | {"id": f"hand{n}"}, n, (Absence.PRESENT,) * 3, False, False) for n in range(LONGEST_PAGE)
    ]
    database = await open_database(str(server.settings["db"]))
    await database.write(save_hands, played)
    await database.close()
    return guests


def flood(name, url, guests, begun, answers, most_seconds):
    """In a process of its own, and a modest one, since a real flooder uses none of the server's processor."""

    async def run():
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), headers=ADDRESS) as http:
            flooder = Flooder(http, SimpleNamespace(url=url), guests, len(guests))
            flooding, end = asyncio.create_task(getattr(flooder, name)()), time.monotonic() + most_seconds
            begun.set()
            while not flooding.done() and time.monotonic() < end:
                await asyncio.sleep(0.1)
                answers.value = flooder.answers
            flooding.result()

    os.nice(5)
    asyncio.run(run())


async def move_times(players, seconds):
    """From sending a move to its acknowledgement, in ms. A slow move also counts for each one that it held back."""
    times, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        await until(lambda: len({player.state["seq"] for player in players}) == 1)
        if not players[0].state["hand"]:
            await deal(players)
            continue
        mover = next(player for player in players if player.has_turn)
        intent, payload = mover.next_move()
        began = time.perf_counter()
        await mover.ok(intent, **payload)
        taken = time.perf_counter() - began
        times += [1000 * (taken - PAUSE * late) for late in range(max(1, int(taken / PAUSE)))]
        await asyncio.sleep(PAUSE)
    return times


async def measure(server, name, guests, seconds):
    """Move times without the flood and with it, from its first moment; its answers; the server's CPU."""
    players = [Player(server, server.guest()) for _ in range(3)]
    context = multiprocessing.get_context("spawn")
    begun, answers, process = context.Event(), context.Value("q", lock=False), psutil.Process(server.process.pid)
    flooder = context.Process(target=flood, args=(name, server.url, guests, begun, answers, seconds + PATIENCE))
    try:
        for player in players:
            await player.connect()
        await seat(players)
        calm = await move_times(players, seconds)
        flooder.start()
        await until(begun.is_set)
        process.cpu_percent()
        flooded = await move_times(players, seconds)
        while flooder.is_alive() and not answers.value:  # on a busy machine it is slow to get going
            flooded += await move_times(players, seconds)
        assert flooder.is_alive(), "the flood did not reach the server"
        return calm, flooded, answers.value, process.cpu_percent()
    finally:
        with suppress(AttributeError):  # it never started
            flooder.kill()
        await asyncio.gather(*(player.drop() for player in players))


def p99(times):
    return quantiles(times, n=100, method="inclusive")[-1]


async def run(names, connections, seconds, folder):
    """Return whether every p99 is within the limit."""
    server = Server(folder, trusted_proxies="127.0.0.1")
    guests = await prepare(server, connections)
    server.settings["rate_limits"] = None  # from here on, the default limits
    print(f"{connections} connections, {seconds:g} s each way. Times are p50 / p99 / most, in ms.")
    print(f"{'flood':<16}{'without':>22}{'with':>22}{'answers':>9}{'CPU':>6}")
    worst = 0
    for name in names:
        with server:
            calm, flooded, answers, cpu = await measure(server, name, guests, seconds)
        shown = [f"{median(times):.1f} / {p99(times):.1f} / {max(times):.0f}" for times in (calm, flooded)]
        print(f"{name:<16}{shown[0]:>22}{shown[1]:>22}{answers:>9}{cpu:>5.0f}%", flush=True)
        worst = max(worst, p99(flooded))
    assert "Traceback" not in server.output, server.output
    return worst <= LIMIT_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog=f"It exits with 1 if a p99 is over {LIMIT_MS} ms.")
    parser.add_argument("--only", nargs="+", choices=FLOODS, default=FLOODS)
    parser.add_argument("--connections", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=8)
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(run(arguments.only, arguments.connections, arguments.seconds, scratch)))
