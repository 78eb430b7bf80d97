"""One Socket.IO connection, and the one REST call that comes before it. Trying again is the caller's business."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import aiohttp
import socketio

from landlord.client.errors import Refused, Unreachable

PROTOCOL = 1
ANSWER_SECONDS = 15


def base_of(url: str) -> str:
    """The server's address out of any link to it."""
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError(f"{url.partition('#')[0]!r} is not a server's address, such as http://127.0.0.1:8000")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}"


async def new_guest(session: aiohttp.ClientSession, base: str, name: str, password: str | None, program: bool) -> str:
    """A new player's token."""
    body = {"name": name, "password": password, "program": program}
    async with _answer(base, session.post(f"{base}/api/v1/guests", json=body)) as response:
        return str((await response.json(content_type=None))["token"])


async def mark_program(session: aiohttp.ClientSession, base: str, token: str) -> None:
    """A person's account stays as it is, and so does any player of a server that is too old to know of programs."""
    try:
        async with _answer(
            base, session.put(f"{base}/api/v1/me/program", headers={"Authorization": f"Bearer {token}"})
        ):
            pass
    except Refused as refusal:
        if refusal.code not in ("forbidden", "not_found"):
            raise


@asynccontextmanager
async def _answer(
    base: str, request: AbstractAsyncContextManager[aiohttp.ClientResponse]
) -> AsyncIterator[aiohttp.ClientResponse]:
    try:
        async with asyncio.timeout(ANSWER_SECONDS), request as response:
            if not response.ok:
                error = (await response.json(content_type=None))["error"]
                raise Refused(error["code"], error["message"])
            yield response
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Unreachable(f"cannot reach {base}: {str(error) or 'no answer'}") from None
    except (ValueError, LookupError, TypeError):
        raise Unreachable(f"{base} does not answer like a Landlord server") from None


class Link:
    def __init__(self, session: aiohttp.ClientSession, on_message: Callable[[str, Any], None]) -> None:
        self.lost = asyncio.Event()
        self._refusal: object = None
        self._socket = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=session)
        self._socket.on("*", lambda name, data=None, *_: None if self.lost.is_set() else on_message(name, data))
        self._socket.on("disconnect", lambda *_: self.lost.set())
        self._socket.on("connect_error", lambda refusal=None, *_: setattr(self, "_refusal", refusal))

    async def open(self, base: str, token: str, transports: list[str]) -> None:
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._socket.connect(
                    base,
                    auth={"token": token, "protocol": PROTOCOL},
                    transports=transports,
                    socketio_path=f"{urlsplit(base).path}/socket.io",
                    wait_timeout=ANSWER_SECONDS,
                )
        except (socketio.exceptions.ConnectionError, aiohttp.ClientError, TimeoutError) as error:
            if isinstance(self._refusal, dict) and "message" in self._refusal:
                raise Refused(self._refusal["message"], "the server refused the connection") from None
            raise Unreachable(f"cannot reach {base}: {str(error) or 'no answer'}") from None

    async def call(self, intent: str, fields: dict[str, Any]) -> dict[str, Any] | None:
        """The acknowledgement, or None if the connection was lost first. Silence counts as that."""
        replied: asyncio.Future[dict[str, Any]] = asyncio.get_running_loop().create_future()
        lost: asyncio.Future[Any] = asyncio.ensure_future(self.lost.wait())
        try:
            with suppress(socketio.exceptions.SocketIOError):
                await self._socket.emit(intent, fields, callback=replied.set_result)
                await asyncio.wait([replied, lost], timeout=ANSWER_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            lost.cancel()
        if replied.done():
            return replied.result()
        self.lost.set()
        return None

    async def close(self) -> None:
        self.lost.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self._socket.disconnect()
