"""A Socket.IO client over a bare WebSocket, so lean that ten thousand of them leave the server its share of the CPU."""

import asyncio
import ipaddress
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple, cast
from urllib.parse import urlsplit

import orjson

_TEXT, _CLOSE = 1, 8
_NO_MASK = bytes(4)  # a client must mask its frames, and this key leaves them as they are


class BenchError(Exception):
    """One line on why a run could not go on."""


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def of(cls, url: str) -> "Address":
        """Load goes to this machine alone."""
        try:
            parts = urlsplit(url.strip())
            host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname or ""
            if parts.scheme == "http" and parts.path in ("", "/") and ipaddress.ip_address(host).is_loopback:
                return cls(host, 80 if parts.port is None else parts.port)
        except ValueError:
            pass
        raise BenchError(f"{url} is not a loopback address such as http://127.0.0.1:8000")

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def via(self) -> str:
        """There is no proxy to hash a key, so each node's key is made from its address."""
        return f"{zlib.crc32(self.authority.encode()):x}"

    @property
    def url(self) -> str:
        return f"http://{self.authority}"


class Socket(asyncio.Protocol):
    """Calls `heard` with each event as `[name, *arguments]`, `answered` with each ack, and `lost` if it is cut."""

    def __init__(
        self,
        heard: Callable[[list[Any]], None],
        answered: Callable[[Any], None],
        lost: Callable[[], None],
        namespace: str = "",
    ) -> None:
        self._heard, self._answered, self._lost = heard, answered, lost
        self._namespace = f"{namespace},".encode() if namespace else b""
        self._accepted: asyncio.Future[str | None] = asyncio.get_running_loop().create_future()
        self._tcp: asyncio.Transport | None = None
        self._auth = self._unread = b""
        self._upgraded = self._is_open = False
        self._asked = 0

    async def connect(self, address: Address, auth: Any = None) -> str | None:
        """None once accepted; else the reason why not."""
        self._auth = b"" if auth is None else orjson.dumps(auth)
        try:
            tcp, _ = await asyncio.get_running_loop().create_connection(lambda: self, *address)
        except OSError as error:
            return error.strerror or "no connection"
        tcp.write(
            f"GET /socket.io/?EIO=4&transport=websocket&via={address.via} HTTP/1.1\r\nHost: {address.authority}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: TGFuZGxvcmQgYmVuY2ghIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        if refusal := await self._accepted:
            self.close()
        return refusal

    def ask(self, name: str, body: Any) -> None:
        self._asked += 1
        self._write(b"42%s%d%s" % (self._namespace, self._asked, orjson.dumps([name, body])))

    def tell(self, *event: Any) -> None:
        """With no acknowledgement."""
        self._write(b"42" + self._namespace + orjson.dumps(event))

    def close(self) -> None:
        self._is_open = False
        if self._tcp:
            self._tcp.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._tcp = None
        self._settle("the server closed the connection")
        if self._is_open:
            self._is_open = False
            self._lost()

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._upgraded:
            if b"\r\n\r\n" not in data:
                self._unread = data
                return
            if not data.startswith(b"HTTP/1.1 101"):
                return self._settle(data.partition(b"\r\n")[0].decode(errors="replace"))
            self._upgraded, at = True, data.index(b"\r\n\r\n") + 4
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            if data[at] & 15 == _TEXT:
                self._packet(data[start : start + size])
            elif data[at] & 15 == _CLOSE and self._tcp:
                self._tcp.abort()
            at = start + size
        self._unread = data[at:]

    def _packet(self, packet: bytes) -> None:
        kind = packet[:2]
        if kind == b"42":
            self._heard(orjson.loads(packet[2 + len(self._namespace) :]))
        elif kind == b"43":
            self._answered(orjson.loads(packet[packet.index(b"[") :])[0])
        elif kind == b"2":
            self._write(b"3")
        elif kind == b"0{":
            self._write(b"40" + self._namespace + self._auth)
        elif kind == b"40":
            self._is_open = True
            self._settle(None)
        elif kind == b"44":
            self._settle(orjson.loads(packet[packet.index(b"{") :])["message"])

    def _settle(self, refusal: str | None) -> None:
        if not self._accepted.done():
            self._accepted.set_result(refusal)

    def _write(self, text: bytes) -> None:
        if self._tcp and not self._tcp.is_closing():
            size = bytes([128 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
            self._tcp.write(b"\x81" + size + _NO_MASK + text)
