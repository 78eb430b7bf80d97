"""What it costs to sit in the lobby of a busy server."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import aiohttp

from benchmarks.checkouts import Checkout
from landlord.loadtest.load import Load, seated
from landlord.loadtest.party import post
from landlord.loadtest.people import People
from landlord.loadtest.sockets import Address, BenchError, Socket

NEW_DESKS_A_SECOND = 3
DESKS_WAITING = 12


class _Viewer(Socket):
    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


async def lobby_bytes(checkout: Checkout, folder: Path, load: Load) -> float:
    """Bytes a second to one who asks as the page does, after the first list, while desks play, open and close."""
    async with (
        checkout.server(folder) as server,
        seated(People, [server.address], load.desks) as parties,
        aiohttp.ClientSession() as http,
    ):
        viewer = await _guest(http, server.address)
        viewer.ask("lobby:watch", {"changes": True})  # A server that does not know the field sends whole lists.
        hosts = [await _guest(http, server.address) for _ in range(DESKS_WAITING)]
        busy = [asyncio.create_task(_play(party, load.pace)) for party in parties]
        busy.append(asyncio.create_task(_come_and_go(hosts)))
        await asyncio.sleep(load.warm_up)
        before = viewer.received
        await asyncio.sleep(load.seconds)
        received = viewer.received - before
        for task in busy:
            task.cancel()
        await asyncio.wait(busy)
        for socket in (viewer, *hosts):
            socket.close()
    return received / load.seconds


async def _guest(http: aiohttp.ClientSession, address: Address) -> _Viewer:
    guest = await post(http, f"{address.url}/api/v1/guests", {"name": "好运的金丝猴"})
    socket = _Viewer(lambda _: None, lambda _: None, lambda: None)
    if refusal := await socket.connect(address, {"token": guest["token"], "protocol": 1}):
        raise BenchError(f"{address.url} took no connection: {refusal}")
    return socket


async def _play(party: People, pace: float) -> None:
    with suppress(BenchError):
        while True:
            await asyncio.sleep(pace)
            await party.move()


async def _come_and_go(hosts: Sequence[Socket]) -> None:
    while True:
        for host in hosts:
            host.ask("desk:leave", {})
            host.ask("desk:create", {})
            await asyncio.sleep(1 / NEW_DESKS_A_SECOND)
