"""One measured run: seat the parties, let them play for a while, and work out the figures."""

import asyncio
import gc
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from math import ceil
from time import perf_counter, process_time
from typing import TypeVar

import aiohttp

from landlord.loadtest.party import HAND_MOVES, Party
from landlord.loadtest.processes import Meter
from landlord.loadtest.sockets import Address, BenchError

P = TypeVar("P", bound=Party)

SEATING_AT_ONCE = 100
SEATING_SECONDS = 120  # for one party
LATE_SECONDS = 5  # after the end, for the moves that were due before it
PROBE_SECONDS = 0.05


@dataclass(frozen=True)
class Load:
    desks: int
    seconds: float
    pace: float = 0  # seconds between two moves at one desk; 0 plays as fast as the server answers
    warm_up: float = 2


@dataclass(frozen=True)
class Figures:
    desks: int
    seconds: float
    moves: int
    hands: int
    moves_per_second: float
    cpu_us_per_move: float | None
    p50_ms: float | None
    p99_ms: float | None
    lag_p99_ms: float | None
    memory_mib: float | None
    kib_per_player: float | None
    driver_cpu: float  # in cores; near 1, the driver is the limit and not the server
    disconnects: int
    faults: list[str]


async def measure(kind: type[Party], addresses: Sequence[Address], pids: Sequence[int], load: Load) -> Figures:
    """With no `pids` there are no figures of CPU and memory."""
    meter = Meter(pids)
    _, idle_memory = meter.read()
    async with seated(kind, addresses, load.desks) as parties:
        gc.collect()
        gc.disable()  # or the driver's own pauses would be charged to the server
        window = _Window(perf_counter() + load.warm_up, load)
        playing = [asyncio.create_task(window.play(party, index)) for index, party in enumerate(parties)]
        probing = asyncio.create_task(window.probe(addresses[0].url + kind.probe_path))
        try:
            await asyncio.sleep(load.warm_up)
            before = _progress(window, parties, meter)
            await asyncio.sleep(load.seconds)
            after = _progress(window, parties, meter)
            _, memory = meter.read()
            await asyncio.wait([*playing, probing], timeout=LATE_SECONDS)
        finally:
            gc.enable()
            for task in (*playing, probing):
                task.cancel()
            await asyncio.wait([*playing, probing])
    seconds, cpu, own_cpu, moves, hands = (late - early for early, late in zip(before, after, strict=True))
    return Figures(
        desks=load.desks,
        seconds=round(seconds, 2),
        moves=int(moves),
        hands=int(hands),
        moves_per_second=round(moves / seconds, 1),
        cpu_us_per_move=round(cpu * 1e6 / moves, 1) if pids and moves else None,
        p50_ms=percentile_ms(window.latencies, 50),
        p99_ms=percentile_ms(window.latencies, 99),
        lag_p99_ms=percentile_ms(window.lags, 99),
        memory_mib=round(memory / 2**20, 1) if pids else None,
        kib_per_player=round((memory - idle_memory) / 1024 / (3 * load.desks), 1) if pids else None,
        driver_cpu=round(own_cpu / seconds, 2),
        disconnects=sum(party.disconnects for party in parties),
        faults=sorted({party.fault for party in parties if party.fault}),
    )


@asynccontextmanager
async def seated(kind: type[P], addresses: Sequence[Address], desks: int) -> AsyncIterator[list[P]]:
    """Parties in the middle of a hand, each with its seats spread over the addresses."""
    parties = [kind([addresses[(desk + seat) % len(addresses)] for seat in range(3)]) for desk in range(desks)]
    waiting, chance = iter(parties), random.Random(0)

    async def usher(http: aiohttp.ClientSession) -> None:
        for party in waiting:
            async with asyncio.timeout(SEATING_SECONDS):
                await party.sit(http)
                for _ in range(chance.randint(1, HAND_MOVES) if kind.keeps_state else 1):
                    await party.move()

    try:
        try:
            async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as ushers:
                for _ in range(SEATING_AT_ONCE):
                    ushers.create_task(usher(http))
        except* BenchError as errors:
            raise errors.exceptions[0] from None
        except* TimeoutError:
            raise BenchError(f"a desk was not under way after {SEATING_SECONDS} s") from None
        yield parties
    finally:
        for party in parties:
            party.close()


def percentile_ms(seconds: list[float], percent: int) -> float | None:
    return round(1000 * sorted(seconds)[ceil(len(seconds) * percent / 100) - 1], 1) if seconds else None


class _Window:
    """The time that counts, and what was seen in it."""

    def __init__(self, start: float, load: Load) -> None:
        self._start, self._end, self._load = start, start + load.seconds, load
        self.moves = 0
        self.latencies: list[float] = []
        self.lags: list[float] = []

    async def play(self, party: Party, index: int) -> None:
        """Paced moves keep to a timetable, and are timed from it: a stall shows in every move that it holds up."""
        pace = self._load.pace
        due = self._start - self._load.warm_up + pace * index / self._load.desks
        try:
            while due < self._end:
                if (early := due - perf_counter()) > 0:
                    await asyncio.sleep(early)
                began = min(due, perf_counter())  # a timer may ring a little early
                await party.move()
                self.moves += 1
                if (now := perf_counter()) >= self._start:
                    self.latencies.append(now - began)
                due = due + pace if pace else now
        except BenchError:
            pass  # the party keeps its fault
        except asyncio.CancelledError:
            now, unmade = perf_counter(), ceil((self._end - due) / pace) if pace else 1
            self.latencies += [now - due - pace * later for later in range(unmade)]  # they took at least this long
            raise

    async def probe(self, url: str) -> None:
        """The loop's lag, as anyone can see it: how long a request that needs no work waits for its answer."""
        async with aiohttp.ClientSession() as http:
            while (asked := perf_counter()) < self._end:
                with suppress(aiohttp.ClientError):
                    async with http.get(url, allow_redirects=False) as response:
                        await response.read()
                    if (now := perf_counter()) >= self._start:
                        self.lags.append(now - asked)
                await asyncio.sleep(PROBE_SECONDS)


def _progress(window: _Window, parties: Sequence[Party], meter: Meter) -> tuple[float, ...]:
    return perf_counter(), meter.read()[0], process_time(), window.moves, sum(party.hands for party in parties)
