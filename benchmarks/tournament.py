"""How long a live round of 300 takes to seat and to deal, and what the standings of a full day cost.

python -m benchmarks.tournament [--db URL]
"""

import argparse
import asyncio
import gc
import random
import sys
import tempfile
import time
from typing import Any

import aiohttp
from sqlalchemy import Connection, insert, update

from landlord.loadtest.sockets import Address, Socket
from landlord.protocol.options import with_defaults
from landlord.protocol.tournaments import MAX_DAY_ENTRANTS, MAX_ENTRANTS
from landlord.server.runtime import GC_THRESHOLDS
from landlord.service.tournaments.views import Views
from landlord.store import tables
from landlord.store.opening import open_database
from landlord.store.tournaments import rows, sheets
from tests.support.server import Server

MOST_SECONDS = 2.0
DAILY_BOARDS = 4


class Entrant:
    """Passes at every turn, so that a board is soon over, and notes when it first hears of each desk and deal."""

    def __init__(self) -> None:
        self.socket = Socket(self._heard, lambda _: None, lambda: None)
        self.times: dict[tuple[str, int], float] = {}
        self._seat = None

    def _heard(self, event: list[Any]) -> None:
        name, body = event
        if name == "desk:state":
            self._seat = body["you"]
            self.times.setdefault(("seated", body["board"]["round"]), time.perf_counter())
        elif body.get("type") == "dealt":
            self.times["dealt", body["board"]["round"]] = time.perf_counter()
        if (turn := body.get("turn")) and turn["seat"] == self._seat:
            self.socket.ask("hand:bid", {"turn": turn["id"], "value": 0})


async def evening(url: str) -> float:
    """Returns the slower of two rounds' seating: from the director's request until the last entrant has their desk."""
    async with aiohttp.ClientSession(f"{url}/api/v1/", raise_for_status=True) as http, asyncio.timeout(120):

        async def call(method: str, path: str, token: str = "", **body: Any) -> Any:
            async with http.request(method, path, json=body, headers={"Authorization": f"Bearer {token}"}) as reply:
                return await reply.json(content_type=None)

        async def heard(what: str, number: int) -> list[float]:
            while not all((what, number) in each.times for each in entrants):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            return [each.times[what, number] for each in entrants]

        director = (await call("POST", "guests", name="director"))["token"]
        made = await call("POST", "tournaments", director, name="300", format="live", boards=1, rounds=2)
        path, entrants, seatings = f"tournaments/{made['tournament']}", [Entrant() for _ in range(MAX_ENTRANTS)], []
        for entrant in entrants:
            token = (await call("POST", "guests", name="entrant"))["token"]
            await call("POST", f"{path}/entries", token, invite=made["invite"])
            await entrant.socket.connect(Address.of(url), {"token": token, "protocol": 1})
        for number, order in enumerate(("start", "resume"), 1):
            began = time.perf_counter()
            await call("POST", f"{path}/{order}", director)
            seatings.append(max(await heard("seated", number)) - began)
            await call("POST", f"{path}/pause", director)
            dealt = await heard("dealt", number)
            print(
                f"round {number}: seated in {seatings[-1]:.2f} s, and all dealt within {max(dealt) - min(dealt):.2f} s"
            )
            while (view := await call("GET", f"{path}?limit=1", director))["stage"] not in ("between", None):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            assert view["standings"][0]["played"] == number
            await asyncio.sleep(2)  # The pause must outlast the break, or the break would be timed too.
        for entrant in entrants:
            entrant.socket.close()
    return max(seatings)


def fill_day(connection: Connection) -> None:
    rng, people = random.Random(0), [f"p{number}" for number in range(MAX_DAY_ENTRANTS)]
    day = rows.Tournament("t", "", "solo", "running", with_defaults(), DAILY_BOARDS, 1, 0, 0, closed=DAILY_BOARDS)
    rows.create(connection, day, ["ab" * 32] * DAILY_BOARDS)
    connection.execute(update(tables.tournament_boards).values(hand_id="hand", scores=b"[6,-3,-3]"))
    connection.execute(
        insert(tables.players).values(name="guest", created_at=0, seen_at=0), [{"id": p} for p in people]
    )
    entering = insert(tables.tournament_entries).values(tournament_id="t", state="in", since=0)
    connection.execute(entering, [{"player_id": player} for player in people])
    scores = [
        {"board": board, "hand_id": player, "player_id": player, "score": rng.randint(-12, 12)}
        for player in people
        for board in range(1, DAILY_BOARDS + 1)
    ]
    connection.execute(insert(tables.tournament_results).values(tournament_id="t", seat=0), scores)


async def full_day(address: str) -> None:
    """Stalls are in the CPU time of the loop's own thread, so other programs on the machine do not count."""
    database = await open_database(address)
    database.deadline = None
    await database.write(fill_day)
    gc.freeze()  # as the server does
    gc.set_threshold(*GC_THRESHOLDS)
    stalls = []

    async def watch() -> None:
        while True:
            before = time.thread_time()
            await asyncio.sleep(0.0001)
            stalls.append(time.thread_time() - before)

    watching, began = asyncio.create_task(watch()), time.process_time()
    await (await Views.of(await sheets.read(database, "t"))).view("p0", None, 50, 0)
    spent = time.process_time() - began
    await asyncio.sleep(0.01)
    watching.cancel()
    print(f"{MAX_DAY_ENTRANTS:,} in a day: {1000 * spent:.0f} ms of CPU to rank, {1000 * max(stalls):.0f} ms at a time")
    await database.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tournament")
    parser.add_argument("--db", help="an empty PostgreSQL database, in place of SQLite")
    db = parser.parse_args().db
    with tempfile.TemporaryDirectory() as folder:
        with Server(folder, break_seconds=1, **({"db": db} if db else {})) as server:  # type: ignore[no-untyped-call]
            slowest = asyncio.run(evening(server.url))
        asyncio.run(full_day(db or f"{folder}/day.db"))
    if slowest > MOST_SECONDS:
        sys.exit(f"seating took over {MOST_SECONDS:g} s")


if __name__ == "__main__":
    main()
