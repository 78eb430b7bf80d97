"""Kill a busy server again and again, and look for a lost move: `python -m tests.reliability.kills`."""

import argparse
import asyncio
import sys
import tempfile
from random import Random

from tests.reliability.crowd import Crowd
from tests.reliability.raw import new_http
from tests.support.server import Server


async def run(kills: int, desks: int, folder: str) -> None:
    rng = Random(0)
    with Server(folder) as server:
        async with new_http() as http, Crowd(server).playing(http, desks) as crowd:
            for number in range(1, kills + 1):
                await crowd.make_moves(rng.randrange(1, 100))
                server.kill()
                if rng.random() < 0.1:  # and once more, in mid-recovery
                    server.launch()
                    await asyncio.sleep(rng.random() / 4)
                    server.kill()
                await asyncio.to_thread(server.start)
                if number % 20 == 0:
                    print(f"{number} kills, {len(crowd.promised):,} moves", file=sys.stderr)
            hands = await crowd.finish_and_audit()
        assert "Traceback" not in server.output, server.output
    print(f"{kills} kills under load at {desks} desks: {len(crowd.promised):,} acknowledged moves in {hands:,} hands")
    print(f"0 lost; {crowd.acks['duplicate']:,} were stored but not yet acknowledged when the server died")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--desks", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(run(arguments.kills, arguments.desks, scratch))
