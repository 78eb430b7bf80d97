"""What it costs the server when every connection drops at once: `python -m tests.reliability.drop`."""

import argparse
import asyncio
import re
import resource
import tempfile
from contextlib import suppress

import psutil

from tests.reliability.raw import WebSocket, new_http
from tests.support.server import ADMIN_TOKEN, PATIENCE, Server

AT_ONCE = 50


async def connections_of(http, server):
    async with http.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}) as response:
        return float(re.search(r"^landlord_connections (\S+)$", await response.text(), re.MULTILINE)[1])


async def guest_online(http, server):
    async with http.post(f"{server.url}/api/v1/guests", json={"name": "guest"}) as response:
        guest = await response.json()
    return await (await WebSocket(http, server).open()).login(guest)


async def answer_pings(raw):
    while True:
        with suppress(TimeoutError):
            if await raw.ends():
                return


async def seconds_to_drop(server, count):
    """The server's CPU time, from the drop until it counts no connection."""
    async with new_http() as asker, new_http() as crowd:
        sockets, listeners = [], []
        while len(sockets) < count:
            arrived = await asyncio.gather(*(guest_online(crowd, server) for _ in range(AT_ONCE)))
            sockets += arrived
            listeners += [asyncio.create_task(answer_pings(raw)) for raw in arrived]
        assert await connections_of(asker, server) == len(sockets)
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        await crowd.close()
        async with asyncio.timeout(PATIENCE):
            while await connections_of(asker, server):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        await asyncio.sleep(0.5)  # the libraries let go of a session after we do
        await asyncio.gather(*listeners)
        return sum(process.cpu_times()[:2]) - before


async def run(most, folder):
    with Server(folder) as server:
        for count in (most // 10, most):
            seconds = await seconds_to_drop(server, count)
            print(f"{count:>7,} connections: {seconds:.2f} s of CPU, {seconds / count * 1e6:.0f} µs each", flush=True)
        assert "Traceback" not in server.output, server.output


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connections", type=int, default=10_000)
    arguments = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (arguments.connections + 500, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(run(arguments.connections, scratch))
