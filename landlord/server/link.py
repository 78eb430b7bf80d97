"""One client's connection, and the way out to it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson

from landlord.service.live.sessions import Message

ANSWER_SECONDS = 3
WRITE_AT = 16  # the most frames that are gathered for one write
STUCK_BYTES = 2**16  # beyond what the kernel has taken; only a peer that does not read leaves so much


def frame(packet: bytes) -> bytes:
    """An Engine.IO packet as a WebSocket text frame."""
    size = len(packet)
    if size < 126:
        return b"\x81%c%s" % (size, packet)
    if size < 2**16:
        return b"\x81\x7e" + size.to_bytes(2) + packet
    return b"\x81\x7f" + size.to_bytes(8) + packet


def unframe(framed: bytes) -> str:
    return framed[{126: 4, 127: 10}.get(framed[1], 2) :].decode()


class Outbox:
    """Sends all of one commit's messages to a WebSocket in one write, since a write is a move's costliest step."""

    def __init__(self, most_unsent: int, cut: Callable[["Link"], None]) -> None:
        self.most_unsent, self.cut = most_unsent, cut
        self._links: list[Link] = []

    def add(self, link: "Link") -> None:
        if not self._links:
            # Two turns of the loop: in the first, the intents that were waiting for the commit add their acks.
            loop = asyncio.get_running_loop()
            loop.call_soon(loop.call_soon, self.flush)
        self._links.append(link)

    def flush(self) -> None:
        links, self._links = self._links, []
        for link in links:
            link.write()


class Link:
    """Over polling while `tcp` is None, and over a WebSocket from then on."""

    __slots__ = (
        "_frames", "_outbox", "_poll", "_pong", "_stuck", "accepted", "address", "closed", "owes_pong", "session",
        "sid", "tcp", "timer", "via",
    )  # fmt: skip

    def __init__(self, outbox: Outbox, sid: str, address: str, poll: Callable[["Link", str], int]) -> None:
        """`poll` queues a packet for the next poll, and says how many are waiting."""
        self._outbox, self.sid, self.address, self._poll = outbox, sid, address, poll
        self.tcp: asyncio.Transport | None = None
        self.timer: asyncio.TimerHandle | None = None
        self.accepted = self.closed = self.owes_pong = False
        self.via: str | None = None  # the key by which a proxy chose this node
        self.session: Any = None  # set and read by the handler
        self._frames: list[bytes] = []
        self._stuck = 0
        self._pong: asyncio.Event | None = None

    async def answers(self) -> bool:
        """An Engine.IO ping out of turn, which every client answers by itself."""
        pong = self._pong = self._pong or asyncio.Event()
        self.put(frame(b"2"))
        with suppress(TimeoutError):
            await asyncio.wait_for(pong.wait(), ANSWER_SECONDS)
        return pong.is_set()

    def take_pong(self) -> None:
        self.owes_pong = False
        if self._pong:
            self._pong.set()
            self._pong = None

    def send(self, message: Message) -> None:
        if message.encoded is None:
            message.encoded = frame(b"42" + orjson.dumps((message.name, message.body)))
        self.put(message.encoded)

    def put(self, framed: bytes) -> None:
        if self.closed:
            return
        if self.tcp is None:
            if self._poll(self, unframe(framed)) > self._outbox.most_unsent:
                self.close()
            return
        frames = self._frames
        frames.append(framed)
        if len(frames) == 1:
            self._outbox.add(self)
        elif len(frames) >= WRITE_AT:
            self.write()

    def write(self) -> None:
        tcp, frames = self.tcp, self._frames
        if frames and tcp and not tcp.is_closing():
            self._stuck = self._stuck + len(frames) if tcp.get_write_buffer_size() > STUCK_BYTES else 0
            if self._stuck > self._outbox.most_unsent:
                self.close()
            else:
                tcp.write(b"".join(frames))
        frames.clear()

    def close(self) -> None:
        """Cut the transport, not the Socket.IO session: only then does a stock client connect again."""
        if not self.closed:
            self.closed = True
            # By a timer, so that what was put before this is written first.
            asyncio.get_running_loop().call_later(0.001, self._outbox.cut, self)
