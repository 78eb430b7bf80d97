"""Plays a hand on a server that another Python runs: `python -m tests.another_python PYTHON`."""

import asyncio
import json
import subprocess
import sys
import tempfile

from tests.support.players import Player, deal, play_out, seat
from tests.support.server import Server


async def play(server):
    """Over both transports and against the champion, whose process is that Python's too."""
    players = [Player(server, server.guest(), transport) for transport in ("websocket", "polling")]
    try:
        for player in players:
            await player.connect()
        await seat(players)
        await players[0].ok("desk:add_bot", level="champion")
        await deal(players)
        return await play_out(players)
    finally:
        await asyncio.gather(*(player.drop() for player in players))


def main(python):
    landlord = [python, "-m", "landlord"]
    with tempfile.TemporaryDirectory() as folder, Server(folder, landlord, log_level="warning") as server:
        result = asyncio.run(play(server))
        record = server.request("GET", f"/api/v1/hands/{result['hand']}")[1]
        subprocess.run([*landlord, "verify", "-"], input=json.dumps(record).encode(), check=True)
        assert server.stop() == 0
        assert all(" is at http" in line for line in server.output.splitlines()), server.output
    subprocess.run([python, "--version"], check=True)


if __name__ == "__main__":
    main(sys.argv[1])
