"""The way in from a WebSocket, at its address's pace."""

import asyncio
from typing import Any

from landlord.server.pacing import Pacer

BYTES_A_STEP = 1024


class Intake(asyncio.Protocol):
    """Stands between the socket and aiohttp, which would at once parse and queue all the frames that have come.

    A large read is handed on in slices, each once the reader is idle. Meanwhile TCP holds the sender back.
    """

    def __init__(self, tcp: asyncio.Transport, pacer: Pacer, address: str) -> None:
        self._tcp, self._pacer, self._address = tcp, pacer, address
        self._http: Any = tcp.get_protocol()
        self._held = bytearray()
        self._feeding: asyncio.Task[None] | None = None
        self.idle = asyncio.Event()  # the reader clears it while it has a message in hand
        self.idle.set()
        if pacer.enabled:
            tcp.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        is_next = not self._held and self.idle.is_set() and len(data) <= BYTES_A_STEP
        if is_next and self._pacer.admits(self._address, len(data) / BYTES_A_STEP):
            self._http.data_received(data)
            return
        self._held += data
        self._tcp.pause_reading()
        self._feeding = self._feeding or asyncio.create_task(self._feed())

    async def _feed(self) -> None:
        while self._held:
            while not self.idle.is_set():  # it may have taken up another message since it woke us
                await self.idle.wait()
            piece = bytes(self._held[:BYTES_A_STEP])
            await self._pacer.wait(self._address, len(piece) / BYTES_A_STEP)
            del self._held[: len(piece)]
            self._http.data_received(piece)
            await asyncio.sleep(0)  # the reader wakes first, if that made a message
        self._feeding = None
        if not self._tcp.is_closing():
            self._tcp.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._feeding:
            self._feeding.cancel()
        self._http.connection_lost(exc)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
