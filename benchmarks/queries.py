"""Do history, profile and leaderboard stay as fast as the hands pile up? Times them at 10,000 and 100,000 hands.

python -m benchmarks.queries [--db URL URL]
"""

import argparse
import asyncio
import random
import secrets
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial

from rich.progress import track
from sqlalchemy import Connection

from landlord.app import HAND_END_HANDLERS
from landlord.desk.absence import Absence
from landlord.records.build import FinishedHand
from landlord.store import hands, players, standings
from landlord.store.database import Database
from landlord.store.opening import open_database
from tests.support.records import played_record

SIZES = (10_000, 100_000)
BATCH = 100
HANDS_FOR_EACH_PLAYER = 10  # so the leaderboard grows with the hands
SAMPLES = [played_record(number) for number in range(50)]  # type: ignore[no-untyped-call]


def add_hands(connection: Connection, rng: random.Random, people: list[str]) -> None:
    """Through the server's own code. The first player sits in every tenth hand, and half of all hands are rated."""
    people += [players.create_guest(connection, "guest", 0)[0].id for _ in range(BATCH // HANDS_FOR_EACH_PLAYER)]
    finished = []
    for number in range(BATCH):
        seated = [people[at] for at in rng.sample(range(1, len(people)), 3)]
        if number % 10 == 0:
            seated[0] = people[0]
        record = rng.choice(SAMPLES) | {"id": secrets.token_hex(12), "quick": rng.random() < 0.5}
        record["players"] = [{"id": player_id, "name": "guest", "bot": False} for player_id in seated]
        finished.append(FinishedHand(record, 0, (Absence.PRESENT,) * 3, record["quick"], record["quick"]))
    for handle in HAND_END_HANDLERS:
        handle(connection, finished)


async def fill(database: Database, size: int) -> dict[str, Callable[[], Awaitable[object]]]:
    """Stores `size` hands, and gives the calls that the routes would make."""
    if await database.read(hands.count):
        raise SystemExit("this database has hands in it; give an empty one")
    rng, read = random.Random(0), database.read
    people: list[str] = []
    for _ in track(range(size // BATCH), f"Storing {size:,} hands", transient=True):
        await database.write(add_hands, rng, people)
    return {
        "history, first page": partial(read, hands.history, people[0], hands.NEWEST, 51),
        "history, half way down": partial(read, hands.history, people[0], size // 2, 51),
        "profile": partial(read, standings.profile, people[0]),
        "leaderboard, first page": partial(read, standings.leaderboard, None, 51),
        "leaderboard, half way down": partial(read, standings.leaderboard, (1300, "8"), 51),
    }


async def milliseconds(query: Callable[[], Awaitable[object]]) -> float:
    began = time.perf_counter()
    assert await query()
    return 1000 * (time.perf_counter() - began)


async def run(places: list[str]) -> None:
    async with AsyncExitStack() as stack:
        filled = []
        for place, size in zip(places, SIZES, strict=True):
            database = await open_database(place)
            stack.push_async_callback(database.close)
            database.deadline = None
            filled.append(await fill(database, size))
        print(f"{'best ms, with this many hands':<32}{SIZES[0]:>9,}{SIZES[1]:>9,}    ratio")
        for name in filled[0]:
            # In turns, so that the machine's other work falls on both alike.
            turns = [[await milliseconds(queries[name]) for queries in filled] for _ in range(200)]
            few, many = map(min, zip(*turns, strict=True))
            print(f"{name:<32}{few:>9.2f}{many:>9.2f}{many / few:>9.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", nargs=2, metavar="URL", help="two empty databases, in place of temporary SQLite files")
    places = parser.parse_args().db
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(places or [f"{folder}/{size}.db" for size in SIZES]))


if __name__ == "__main__":
    main()
