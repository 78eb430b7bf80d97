"""What one address can send as fast as the server takes it. Each flood runs until it is cancelled."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

import aiohttp

from tests.reliability.raw import PATH, Polling, WebSocket

ADDRESS = {"X-Forwarded-For": "192.0.2.66"}  # the server trusts loopback as its proxy
RECORD = (Path(__file__).parent.parent / "fixtures/format1/record.json").read_bytes()
NESTED = b"[" + b"[[]]," * 209_000 + b"[]]"


class Blaster(WebSocket):
    """Puts 40,000 pongs before each intent, framed in one piece so that sending them costs nothing."""

    async def send(self, *frames):
        if frames[0].startswith("42"):
            self.ws._writer.transport.write(b"\x81\x81\0\0\0\x003" * 40_000)
        await super().send(*frames)


class Flooder:
    """`guests[0]` has a long history."""

    def __init__(self, http, server, guests, connections):
        self.http, self.server, self.guests, self.connections = http, server, guests, connections
        self.answers = 0

    async def nested_records(self):
        await self._requests("POST", "/api/v1/verify", NESTED)

    async def true_records(self):
        await self._requests("POST", "/api/v1/verify", RECORD)

    async def history(self):
        await self._requests("GET", "/api/v1/me/hands?limit=200")

    async def logins(self):
        await self._requests("POST", "/api/v1/sessions", b'{"username":"nobody","password":"nothing at all"}')

    async def pages(self):
        await self._requests("GET", "/")

    async def handshakes(self):
        await self._requests("GET", PATH + "polling")

    async def desks(self):
        await self._sockets(WebSocket, ['421["desk:create"]', '422["desk:leave"]'])

    async def polled_desks(self):
        await self._sockets(Polling, ['421["desk:create"]', '422["desk:leave"]'])

    async def bot_games(self):
        bots = ['421["desk:add_bot"]'] * 2
        self.connections = min(self.connections, 200)  # as many as can be dealt in the first seconds
        await self._sockets(
            WebSocket, ['421["desk:create"]', *bots, '421["desk:ready"]', '422["desk:autoplay",{"on":true}]']
        )

    async def nested_intents(self):
        self.connections = min(self.connections, 20)  # more would only share the pace, and none would finish in time
        await self._sockets(WebSocket, [f'422["lobby:watch",{{"on":false,"a":[{"[[]]," * 3000}[]]}}]'])

    async def tiny_frames(self):
        await self._sockets(Blaster, ['422["desk:sync"]'])

    async def _requests(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.guests[0]['token']}"}

        async def again(_):
            async with self.http.request(method, self.server.url + path, data=body, headers=headers) as response:
                await response.read()
                self.answers += 1

        await self._on_each_connection(again)

    async def _sockets(self, kind, frames):
        async def again(number):
            raw = await kind(self.http, self.server).open()
            auth = {"token": self.guests[number % len(self.guests)]["token"], "protocol": 1}
            await raw.send("40" + json.dumps(auth))
            if not await raw.frame('42["hello"'):
                return
            self.answers += 1
            while True:
                await raw.send(*frames)
                if not await raw.ack(2):
                    return
                self.answers += 1
                raw.seen.clear()

        await self._on_each_connection(again)

    async def _on_each_connection(self, again):
        async def for_ever(number):
            while True:
                with suppress(aiohttp.ClientError, OSError):
                    await again(number)

        await asyncio.gather(*map(for_ever, range(self.connections)))


FLOODS = [name for name in vars(Flooder) if not name.startswith("_")]
