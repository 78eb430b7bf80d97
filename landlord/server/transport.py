"""python-socketio made safe for strangers, and cheap. All that leans on its internals is here, for the pinned versions.

The libraries keep the handshakes, the sessions and polling. The loop over an open WebSocket and the pings are ours,
since theirs cost a task and a timer for every frame.
"""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol
from weakref import proxy

import engineio
import orjson
import socketio
from aiohttp import WSMsgType, web

from landlord.protocol.refusal import Refusal
from landlord.server.addresses import client_address, is_own_origin
from landlord.server.intake import BYTES_A_STEP, Intake
from landlord.server.link import Link, Outbox, frame
from landlord.server.pacing import Pacer, steps_of_intent
from landlord.server.parsing import parse_json
from landlord.service.clock import Tasks
from landlord.settings import Settings

__all__ = ["Link", "Transport"]

PING_SECONDS = 9  # each ping must be answered by the next, so a silent peer is gone in 18 s
AUTH_SECONDS = 10
CLOSE_SECONDS = 1  # how long a client has to read the last messages before its connection is cut
PACKETS_IN_A_POLL = 16  # the official Python client aborts on more
VIA = re.compile("[0-9a-z]{1,16}")
SPARE_CONNECTIONS = 20  # beyond an address's limit, let in only to be told `rate_limited` as Socket.IO does
FRAMES_AT_ONCE = 16  # of one client, before the others get their turn

_PING = frame(b"2")
_quiet = logging.Logger("transport", logging.CRITICAL)  # the libraries would log what clients send


class Handler(Protocol):
    async def connect(self, link: Link, auth: Any) -> None:
        """Raises a Refusal, whose code the client is told."""

    def opened(self, link: Link) -> None:
        """The client has been accepted, and may now be sent messages."""

    async def intent(self, link: Link, name: Any, arguments: list[Any] | Refusal) -> dict[str, Any]:
        """Returns the acknowledgement. `arguments` is a Refusal if they could not be read."""

    def disconnect(self, link: Link) -> None: ...


class _Manager(socketio.AsyncManager):  # type: ignore[misc]
    def basic_disconnect(self, sid: str, namespace: str, **_: Any) -> None:
        """The stock one walks every room, so that a mass drop is quadratic. We join none."""
        for room in (None, sid):
            self.basic_leave_room(sid, namespace, room)
        for pending in (self.pending_connect, self.pending_disconnect):
            if sid in pending.get(namespace, ()):
                pending[namespace].remove(sid)


async def _poll_some(socket: Any) -> list[Any]:
    """The stock poll hands over the whole queue."""
    packets: list[Any] = await engineio.async_socket.AsyncSocket.poll(socket)
    rest = packets[PACKETS_IN_A_POLL:]
    while rest and not socket.queue.empty():  # the mark that ends a poll stays last
        rest.append(socket.queue.get_nowait())
    for packet in rest:
        socket.queue.put_nowait(packet)
    return packets[:PACKETS_IN_A_POLL]


class Transport(socketio.AsyncServer):  # type: ignore[misc]
    def __init__(self, settings: Settings, handler: Handler) -> None:
        super().__init__(
            async_mode="aiohttp",
            client_manager=_Manager(),
            cors_allowed_origins=[],  # turns the library's check off; `serve` makes ours
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            max_http_buffer_size=settings.max_message_bytes,
            monitor_clients=False,
            logger=_quiet,
            engineio_logger=_quiet,
        )
        self.eio._async = {**self.eio._async, "websocket": lambda stock, _: partial(self._websocket, stock.__self__)}
        self.settings, self._handler = settings, handler
        self.pacer = Pacer(settings.packets_per_second, enabled=settings.rate_limits)
        self.links: dict[str, Link] = {}
        self._outbox = Outbox(settings.max_unsent_messages, self.cut)
        self._from_address: Counter[str] = Counter()
        self._tasks = Tasks()
        self._closing = False
        self.on("connect", self._authenticate)

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()

    async def close(self) -> None:
        self._closing = True
        deadline = self._loop.time() + CLOSE_SECONDS
        while self._loop.time() < deadline and any(map(self._has_unsent, self.links.values())):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await asyncio.sleep(0.02)
        for link in list(self.links.values()):
            self.cut(link)
        await asyncio.sleep(0)
        await self._tasks.close()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if not is_own_origin(request, self.settings):
            return web.Response(status=403, text="This page's origin is not the server's; see public_url.")
        link = self.links.get(request.query.get("sid", ""))
        if link is None and ("sid" in request.query or self._closing):
            return web.Response(status=400, text="There is no such session.")
        if "j" in request.query:
            return web.Response(status=400, text="JSONP is not served.")
        if getattr(request.protocol, "_message_tail", None):  # aiohttp would parse it all at once
            return web.Response(status=400, text="Frames came before the handshake was answered.")
        if link is None:
            self._check_room(client_address(request, self.settings), SPARE_CONNECTIONS - 1)
        if link and request.method == "POST":
            return await self._take_post(link, request)
        try:
            response: web.StreamResponse | None = await self.eio.handle_request(request)
        except OSError:  # the client left in the handshake
            response = None
        return response if response is not None else web.Response(status=400)

    def cut(self, link: Link) -> None:
        link.closed = True
        if self.links.pop(link.sid, None) is None:
            return
        self._from_address[link.address] -= 1
        if not self._from_address[link.address]:
            del self._from_address[link.address]
        if link.timer:
            link.timer.cancel()
        self._handler.disconnect(link)
        if link.tcp:
            link.tcp.abort()  # a close would wait for a peer that may never read
        if socket := self.eio.sockets.pop(link.sid, None):
            socket.queue.put_nowait(None)  # ends a poll
            self._tasks.spawn(socket.close(wait=False, abort=True))

    def _check_room(self, address: str, spare: int = 0) -> None:
        if self.settings.rate_limits and self._from_address[address] > self.settings.max_address_connections + spare:
            raise Refusal("rate_limited", "too many connections from this address")

    # Polling

    async def _take_post(self, link: Link, request: web.Request) -> web.Response:
        """The stock handler reads only the part of a body that has already arrived, and drops over 16 packets."""
        if link.tcp:
            return web.Response(status=400, text="This session has moved to a WebSocket.")
        try:
            body = (await request.clone(client_max_size=self.settings.max_message_bytes).read()).decode()
        except (web.HTTPException, ValueError, OSError):
            self.cut(link)
            return web.Response(status=400, text="The payload is too large, or malformed.")
        self.pacer.charge(link.address, len(body) / BYTES_A_STEP)
        for count, packet in enumerate(body.split("\x1e") if body else (), 1):
            await self._receive(link, packet)
            if not count % FRAMES_AT_ONCE:
                await asyncio.sleep(0)
        return web.Response(text="ok")

    def _queue_for_poll(self, link: Link, packet: str) -> int:
        if socket := self.eio.sockets.get(link.sid):
            socket.queue.put_nowait(engineio.packet.Packet(int(packet[0]), packet[1:] or None))
        return socket.queue.qsize() if socket else 0

    def _has_unsent(self, link: Link) -> bool:
        socket = self.eio.sockets.get(link.sid)
        return bool(link.tcp.get_write_buffer_size() if link.tcp else socket and socket.queue.qsize())

    # WebSockets

    async def _websocket(self, socket: Any, environ: dict[str, Any]) -> web.StreamResponse:
        request: web.Request = environ["aiohttp.request"]
        environ.clear()  # it would last as long as the connection
        # Deflate would cost each connection 100 KiB.
        ws = web.WebSocketResponse(compress=False, max_msg_size=self.settings.max_message_bytes, timeout=CLOSE_SECONDS)
        await ws.prepare(request)
        link, tcp = self.links.get(socket.sid), request.transport
        if not link or not tcp:
            return ws
        intake = Intake(tcp, self.pacer, link.address)
        if (not socket.connected or await self._upgrade(socket, ws)) and not link.closed:
            socket.connected = socket.upgraded = True
            link.tcp = tcp
            while not socket.queue.empty():
                if (queued := socket.queue.get_nowait()) and queued.packet_type != engineio.packet.NOOP:
                    link.put(frame(queued.encode().encode()))
            try:
                await asyncio.create_task(self._read(link, ws, intake))  # A new task keeps each read's stack shallow.
            finally:
                self.cut(link)
        return ws

    async def _upgrade(self, socket: Any, ws: web.WebSocketResponse) -> bool:
        """After a failure, polling goes on."""
        if socket.upgrading or socket.upgraded:
            return False
        socket.upgrading = True
        try:
            async with asyncio.timeout(AUTH_SECONDS):
                if (await ws.receive()).data != "2probe":
                    return False
                await ws.send_str("3probe")
                socket.queue.put_nowait(engineio.packet.Packet(engineio.packet.NOOP))  # ends a poll
                return bool((await ws.receive()).data == "5")
        except OSError:  # a time-out is one too
            return False
        finally:
            socket.upgrading = False

    async def _read(self, link: Link, ws: web.WebSocketResponse, intake: Intake) -> None:
        while True:
            for _ in range(FRAMES_AT_ONCE):
                message = await ws.receive()
                if message.type is not WSMsgType.TEXT:
                    return
                intake.idle.clear()
                await self._receive(link, message.data)
                intake.idle.set()
            await asyncio.sleep(0)

    # Packets

    async def _receive(self, link: Link, packet: str) -> None:
        """Intents bypass the library's dispatch, where a client could name `connect` or go unacknowledged."""
        kind = packet[:2]
        if link.closed or (kind == "42" and not link.accepted):
            return
        if kind == "42":
            await self._intent(link, packet)
        elif kind == "3":
            link.take_pong()
        elif kind == "40" and link.session is None:
            await self._connect(link, packet)
        else:  # a goodbye, a binary packet, or nonsense
            link.close()

    async def _intent(self, link: Link, packet: str) -> None:
        start = packet.find("[")
        ack_id = packet[2:start].removeprefix("/,")
        if start < 0 or len(ack_id) > 20 or (ack_id and not (ack_id.isascii() and ack_id.isdigit())):
            return link.close()
        await self.pacer.wait(link.address, 1)
        if link.closed:
            return
        arguments: list[Any] | Refusal
        try:
            name, *arguments = parse_json(packet[start:], self.settings.max_json_depth + 1) or [None]
        except Refusal as refusal:
            name, arguments = None, refusal
        ack = await self._handler.intent(link, name, arguments)
        if more_steps := steps_of_intent(name, ack) - 1:
            self.pacer.charge(link.address, more_steps)
        if ack_id:
            link.put(frame(b"43%s[%s]" % (ack_id.encode(), orjson.dumps(ack))))

    async def _connect(self, link: Link, packet: str) -> None:
        try:
            auth = parse_json(packet[2:].removeprefix("/,"), self.settings.max_json_depth)
        except Refusal:
            auth = None
        link.session = False  # one try for each connection
        self._set_timer(link, 2 * PING_SECONDS, self.cut)  # The client now waits for us, which is slow under load.
        await self.pacer.wait(link.address, 1)
        if not link.closed:
            await self._handle_connect(link.sid, "/", auth)
        if link.closed:
            return
        if link.session:
            link.accepted = True
            self._handler.opened(link)  # only now, or a message would overtake the CONNECT packet
            self._set_timer(link, PING_SECONDS, self._ping)
        else:
            self._set_timer(link, CLOSE_SECONDS, self.cut)

    async def _authenticate(self, sid: str, environ: dict[str, Any], auth: Any) -> None:
        link: Link = environ["link"]
        try:
            self._check_room(link.address)
            await self._handler.connect(link, auth)
        except Refusal as refusal:
            raise socketio.exceptions.ConnectionRefusedError(refusal.code) from None

    def _ping(self, link: Link) -> None:
        if link.owes_pong:
            return self.cut(link)
        link.owes_pong = True
        link.put(_PING)
        link.timer = self._loop.call_later(PING_SECONDS, self._ping, link)

    def _set_timer(self, link: Link, seconds: float, ring: Callable[[Link], None]) -> None:
        if link.timer:
            link.timer.cancel()
        link.timer = self._loop.call_later(seconds, ring, link)

    # Called by the libraries

    async def _handle_eio_connect(self, eio_sid: str, environ: dict[str, Any]) -> bool:
        request = environ["aiohttp.request"]
        address = client_address(request, self.settings)
        link = self.links[eio_sid] = Link(self._outbox, eio_sid, address, self._queue_for_poll)
        if request.query.get("transport") == "websocket" and VIA.fullmatch(via := request.query.get("via", "")):
            link.via = via
        self._from_address[address] += 1
        self._set_timer(link, AUTH_SECONDS, self.cut)
        socket = self.eio.sockets[eio_sid]
        socket.last_ping = None  # so the library starts no pings of its own
        socket.poll = partial(_poll_some, proxy(socket))
        await super()._handle_eio_connect(eio_sid, {"link": link})
        return True

    async def _handle_eio_disconnect(self, eio_sid: str, reason: str) -> None:
        if link := self.links.get(eio_sid):
            link.close()
        await super()._handle_eio_disconnect(eio_sid, reason)

    async def _send_packet(self, eio_sid: str, packet: Any) -> None:
        if link := self.links.get(eio_sid):
            link.put(frame(b"4" + packet.encode().encode()))
