"""Three clients who play at one desk. Landlord and each peer that it is measured against have a subclass."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import aiohttp

from landlord.loadtest.sockets import Address, BenchError, Socket

HAND_MOVES = 40  # about what a hand of ours lasts, bids included


class Party(ABC):
    namespace = ""
    probe_path = "/healthz"  # a request that costs the server next to nothing
    keeps_state = True  # if so, desks start at different points of a hand, so that some are always ending one

    def __init__(self, addresses: Sequence[Address]) -> None:
        """One address for each seat."""
        self.addresses = list(addresses)
        self.sockets: list[Socket] = []
        self.hands = self.disconnects = 0
        self.fault: str | None = None
        self._waiting: tuple[Callable[[], object], asyncio.Future[None]] | None = None

    @abstractmethod
    async def sit(self, http: aiohttp.ClientSession) -> None:
        """Connect, and take the three seats."""

    @abstractmethod
    async def move(self) -> None:
        """Make the next move, after a new deal if need be. Returns once every seat has heard of it."""

    @abstractmethod
    def heard(self, seat: int, event: list[Any]) -> None: ...

    def answered(self, ack: Any) -> None:
        if not ack["ok"]:
            self.fail(f"an intent was refused: {ack['error']['code']}")

    def new_socket(self, seat: int) -> Socket:
        return Socket(partial(self._heard, seat), self.answered, self._lost, self.namespace)

    async def connect(self, seat: int, auth: Any = None) -> None:
        refusal: str | None = "unavailable"
        while refusal == "unavailable":  # the protocol asks for another try
            self.sockets[seat : seat + 1] = [self.new_socket(seat)]
            if refusal := await self.sockets[seat].connect(self.addresses[seat], auth):
                await asyncio.sleep(0.5)
        if refusal:
            raise BenchError(f"{self.addresses[seat].url} took no connection: {refusal}")

    async def until(self, condition: Callable[[], object]) -> None:
        """The condition is tried again after each event."""
        if not self.fault and not condition():
            self._waiting = condition, asyncio.get_running_loop().create_future()
            await self._waiting[1]
        if self.fault:
            raise BenchError(self.fault)

    def fail(self, fault: str) -> None:
        self.fault = self.fault or fault
        self._wake()

    def close(self) -> None:
        for socket in self.sockets:
            socket.close()

    def _heard(self, seat: int, event: list[Any]) -> None:
        self.heard(seat, event)
        if self._waiting and self._waiting[0]():
            self._wake()

    def _wake(self) -> None:
        if self._waiting and not self._waiting[1].done():
            self._waiting[1].set_result(None)
        self._waiting = None

    def _lost(self) -> None:
        self.disconnects += 1
        self.fail("the server closed a connection")


async def post(http: aiohttp.ClientSession, url: str, body: Any) -> Any:
    try:
        async with http.post(url, json=body, allow_redirects=False) as response:
            if response.status == 429:
                raise BenchError(f"{url} is rate-limited: start the server with --rate-limits false")
            if response.status >= 300:
                raise BenchError(f"{url} answered {response.status}")
            return await response.json()
    except (aiohttp.ClientError, ValueError) as error:
        raise BenchError(f"no answer from {url}: {error}") from None
