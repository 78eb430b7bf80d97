"""Each address's share of the event loop. Beyond it work waits, since a refusal only brings the next try sooner."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from landlord.protocol.refusal import Refusal
from landlord.server.addresses import client_address
from landlord.settings import Settings

AT_ONCE = 10  # steps that an idle address may take without waiting
MOST_WAITING = 1000  # HTTP requests of one address
TURNED_AWAY_SECONDS = 1
BODY_BYTES_A_STEP = 2**14
ROWS_A_STEP = 5
MOVES = ("hand:bid", "hand:double", "hand:play")
WRITE_STEPS = 5  # most requests that are not a GET end in a commit, which moves then wait behind


@dataclass(slots=True)
class _Lane:
    paid_at: float  # when the steps taken so far will have been earned
    waiting: int = 0
    front: asyncio.Lock = field(default_factory=asyncio.Lock)


class Pacer:
    """A leaky bucket for each address. Those who wait go on in order, and only one in each turn of the loop."""

    def __init__(self, per_second: float, *, enabled: bool = True) -> None:
        self.enabled, self._interval = enabled, 1 / per_second
        self._lanes: OrderedDict[str, _Lane] = OrderedDict()  # least recently charged first

    def admits(self, address: str, steps: float) -> bool:
        """Takes the steps if the address need not wait."""
        lane = self._lanes.get(address)
        if lane and (lane.waiting or self._wait_of(lane) > 0):
            return False
        self.charge(address, steps)
        return True

    async def wait(self, address: str, steps: float) -> None:
        if self.admits(address, steps):
            return
        lane = self._lanes[address]
        lane.waiting += 1
        try:
            async with lane.front:
                await asyncio.sleep(self._wait_of(lane))
                self.charge(address, steps)
        finally:
            lane.waiting -= 1

    def charge(self, address: str, steps: float) -> None:
        """Also for a cost that is known only later, which the next in line then waits out."""
        if not self.enabled:
            return
        now, lanes = time.monotonic(), self._lanes
        lane = lanes.get(address) or lanes.setdefault(address, _Lane(now))
        lane.paid_at = max(lane.paid_at, now) + steps * self._interval
        lanes.move_to_end(address)
        while (oldest := next(iter(lanes.values()))) is not lane and oldest.paid_at < now and not oldest.waiting:
            lanes.popitem(last=False)

    def waiting(self, address: str) -> int:
        lane = self._lanes.get(address)
        return lane.waiting if lane else 0

    def _wait_of(self, lane: _Lane) -> float:
        return lane.paid_at - AT_ONCE * self._interval - time.monotonic()


def paced(requests: Pacer, packets: Pacer, settings: Settings) -> Middleware:
    """The requests of an open polling session are moves, so they never wait behind pages."""

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        address = client_address(request, settings)
        pacer = packets if request.path == "/socket.io/" and "sid" in request.query else requests
        if pacer.waiting(address) >= MOST_WAITING:
            await asyncio.sleep(TURNED_AWAY_SECONDS)
            raise Refusal("rate_limited", "too many requests from this address", retry_ms=1000)
        await pacer.wait(address, _steps_of_request(request, settings))
        return await handler(request)

    return middleware


def steps_of_intent(name: Any, ack: dict[str, Any]) -> float:
    """A move is one row of a journal, while most other intents also read or write the lists of desks and seats."""
    if not ack["ok"] and ack["error"]["code"] == "rate_limited":
        return 0.2
    return 1 if name in MOVES else 3


def _steps_of_request(request: web.Request, settings: Settings) -> float:
    is_poll = request.path == "/socket.io/"
    steps = 1 if is_poll or request.method in ("GET", "HEAD") else WRITE_STEPS
    if not request.body_exists:
        return steps
    most = settings.max_message_bytes if is_poll else settings.max_record_bytes
    size = None if "Content-Encoding" in request.headers else request.content_length
    return steps + min(size or most, most) / BODY_BYTES_A_STEP
