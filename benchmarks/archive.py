"""A server with many finished hands: a page of history, an export, and the moves made during a backup."""

import asyncio
import os
import random
import shutil
import sqlite3
import statistics
import subprocess
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import aiohttp

from benchmarks.checkouts import Checkout
from landlord.loadtest.load import seated
from landlord.loadtest.people import People
from landlord.loadtest.sockets import Address, BenchError
from landlord.store.opening import open_database
from landlord.store.players import hash_token
from landlord.store.record_format import pack
from tests.support.records import played_record

TOKEN = "a regular"
DESKS, PACE = 10, 0.05  # during the backup
MOST_EXPORTED = 30_000
PAGES = 100


class ArchiveFigures(NamedTuple):
    history_ms: float
    exported_a_second: float
    exported_full_a_second: float
    worst_ms_in_backup: float
    worst_ms_after: float  # over as long again, to show what the machine's own noise is


async def fill(path: Path, count: int) -> None:
    """In the first release's schema, which every checkout opens. One player sits in every tenth hand."""
    await (await open_database(str(path), revision="0001")).close()
    rng, samples = random.Random(0), [played_record(number) for number in range(50)]  # type: ignore[no-untyped-call]
    people = [rng.randbytes(10).hex() for _ in range(count // 10 + 4)]
    with closing(sqlite3.connect(path)) as file, file:
        file.executemany("INSERT INTO players VALUES (?, 'guest', 0, 0, 1, 0, 0)", zip(people))
        file.execute("INSERT INTO tokens VALUES (?, ?, 0)", (hash_token(TOKEN), people[0]))
        for number in range(1, count + 1):
            ids = [people[at] for at in rng.sample(range(1, len(people)), 3)]
            ids[0] = ids[0] if number % 10 else people[0]
            record = rng.choice(samples) | {"id": rng.randbytes(12).hex()}
            record["players"] = [{"id": each, "name": "guest", "bot": False} for each in ids]
            file.execute("INSERT INTO hands VALUES (?, ?, 0, ?)", (number, record["id"], pack(record)[0]))
            shares = [(each, number, seat) for seat, each in enumerate(ids)]
            file.executemany("INSERT INTO hand_players VALUES (?, ?, ?, 0, 0, 0, NULL, NULL)", shares)


async def measure_archive(checkout: Checkout, filled: Path, folder: Path) -> ArchiveFigures:
    db = f"--db={shutil.copy(filled, folder)}"
    with (folder / filled.name).open("rb+") as copied:
        await asyncio.to_thread(os.fsync, copied.fileno())  # or the first moves would wait for this copy
    async with checkout.server(folder, db) as server:
        history = await _history_ms(server.address)
        default = await asyncio.to_thread(_export_rate, checkout, folder, db)
        # A release without the flag always exports whole records.
        has_full = "--full" in (checkout.root / "landlord" / "cli" / "export.py").read_text(encoding="utf-8")
        full = await asyncio.to_thread(_export_rate, checkout, folder, db, "--full") if has_full else default
        during, after = await _worst_moves(checkout, folder, server.address, db)
    return ArchiveFigures(history, default, full, during, after)


async def _history_ms(address: Address) -> float:
    times = []
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {TOKEN}"}, raise_for_status=True) as http:
        for _ in range(PAGES):
            began = perf_counter()
            async with http.get(f"{address.url}/api/v1/me/hands") as response:
                await response.read()
            times.append(perf_counter() - began)
    return 1000 * statistics.median(times)


def _export_rate(checkout: Checkout, folder: Path, *flags: str) -> float:
    """Hands a second through a pipe, from the first byte on."""
    command = checkout.command("export", *flags)
    with subprocess.Popen(command, cwd=folder, env=checkout.variables, stdout=subprocess.PIPE) as export:
        assert export.stdout
        if not export.stdout.read(1):
            raise BenchError("the export wrote nothing")
        began, lines = perf_counter(), 0
        while lines < MOST_EXPORTED and (piece := export.stdout.read(2**18)):
            lines += piece.count(b"\n")
        return lines / (perf_counter() - began)


async def _worst_moves(checkout: Checkout, folder: Path, address: Address, db: str) -> tuple[float, float]:
    times: list[float] = []

    async def play(party: People) -> None:
        while True:
            began = perf_counter()
            await party.move()
            times.append(perf_counter() - began)
            await asyncio.sleep(PACE)

    async with seated(People, [address], DESKS) as parties, asyncio.TaskGroup() as group:
        playing = [group.create_task(play(party)) for party in parties]
        began, command = perf_counter(), checkout.command("backup", db, "backup.db")
        options = {"cwd": folder, "env": checkout.variables, "check": True, "stdout": subprocess.DEVNULL}
        await asyncio.to_thread(lambda: subprocess.run(command, **options))  # type: ignore[call-overload]
        seconds = perf_counter() - began
        await asyncio.sleep(0.5)  # for the moves that its end held up
        during = len(times)
        await asyncio.sleep(seconds)
        for task in playing:
            task.cancel()
    return 1000 * max(times[:during], default=0), 1000 * max(times[during:], default=0)
