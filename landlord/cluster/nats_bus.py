"""The bus over NATS."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import unquote, urlsplit

import structlog
from nats import errors
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from landlord.cluster.bus import Listener, NoAnswer, NotDelivered
from landlord.store.errors import CannotOpen

log = structlog.get_logger()
CONNECT_SECONDS = 10
MAX_UNSENT = 100_000


class NatsBus:
    def __init__(self, url: str) -> None:
        self._url, self._client = url, Client()
        self._subscriptions: dict[str, Subscription] = {}
        self._outbox: deque[Callable[[], Awaitable[None]]] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._last_error = "no answer"
        self._listeners: dict[str, Listener] = {}
        self._reconnecting: asyncio.Task[None] | None = None

    @property
    def connected(self) -> bool:
        return self._client.is_connected

    async def start(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        try:
            await asyncio.wait_for(self._connect(), CONNECT_SECONDS)
        except TimeoutError:
            raise CannotOpen(f"cannot reach nats: {self._last_error}") from None
        except (errors.Error, ValueError, OSError) as error:
            raise CannotOpen(f"cannot use nats: {error}") from None
        self._reconnecting = asyncio.create_task(self._reconnect())

    async def close(self) -> None:
        if self._reconnecting is None:
            return
        self._reconnecting.cancel()
        with suppress(TimeoutError, errors.Error, OSError):
            async with asyncio.timeout(1):
                if self._sending:
                    await self._sending
                await self._client.close()

    def publish(self, subject: str, message: bytes) -> None:
        if self.connected and len(self._outbox) < MAX_UNSENT:
            self._enqueue(partial(self._client.publish, subject, message))

    def subscribe(self, subject: str, listener: Listener) -> None:
        async def receive(message: Msg) -> None:
            try:
                listener(message.data, message.reply)
            except Exception:
                log.exception("a message from another node failed")

        async def subscribe() -> None:
            if subject not in self._subscriptions:
                self._subscriptions[subject] = await self._client.subscribe(subject, cb=receive)

        self._listeners[subject] = listener
        self._enqueue(subscribe)

    def unsubscribe(self, subject: str) -> None:
        async def unsubscribe() -> None:
            if subscription := self._subscriptions.pop(subject, None):
                await subscription.unsubscribe()

        self._listeners.pop(subject, None)
        self._enqueue(unsubscribe)

    async def request(self, subject: str, message: bytes, seconds: float) -> bytes:
        if not self.connected:  # The client would buffer the request, and send it after it has been refused.
            raise NotDelivered
        try:
            return (await self._client.request(subject, message, seconds)).data
        except errors.NoRespondersError:
            raise NotDelivered from None
        except (errors.Error, OSError):
            raise NoAnswer from None

    async def _connect(self) -> None:
        async def changed() -> None:
            if not self._client.is_closed:
                log.warning("NATS is back" if self.connected else "NATS is out of reach")
            self._on_change()

        async def failed(error: Exception) -> None:
            self._last_error = str(error) or type(error).__name__

        client = Client()
        servers, login = _servers_and_login(self._url)
        await client.connect(
            servers,
            **login,
            no_echo=True,
            max_reconnect_attempts=-1,
            reconnect_time_wait=1,
            ping_interval=2,
            flush_timeout=1,
            error_cb=failed,
            disconnected_cb=changed,
            reconnected_cb=changed,
        )
        self._client, self._subscriptions = client, {}
        for subject, listener in list(self._listeners.items()):
            self.subscribe(subject, listener)

    async def _reconnect(self) -> None:
        """After most errors from the server, the client closes for good instead of reconnecting."""
        while True:
            await asyncio.sleep(1)
            if self._client.is_closed:
                log.error("NATS closed the connection", reason=str(self._client.last_error))
                with suppress(errors.Error, OSError):
                    await self._connect()

    def _enqueue(self, send: Callable[[], Awaitable[None]]) -> None:
        self._outbox.append(send)
        self._sending = self._sending or asyncio.create_task(self._send())

    async def _send(self) -> None:
        try:
            while self._outbox:
                with suppress(errors.Error, OSError):
                    await self._outbox.popleft()()
        finally:
            self._sending = None


def _servers_and_login(setting: str) -> tuple[list[str], dict[str, Any]]:
    """The client would send a URL's password still percent-encoded, so the login is passed separately."""
    try:
        urls = [urlsplit(url.strip() if "://" in url else f"nats://{url.strip()}") for url in setting.split(",")]
        if any(url.port == 0 or "@" in url.path + url.query + url.fragment for url in urls):
            raise ValueError
    except ValueError:  # Its message would quote a part of the password.
        raise CannotOpen(
            "cannot use nats: the URL is not valid; in a password, write / ? # , as %2F %3F %23 %2C"
        ) from None
    logins = {(url.username, url.password) for url in urls if url.username}
    if len(logins) != 1:
        return [url.geturl() for url in urls], {}
    [(user, password)] = logins
    login = {"token": unquote(user)} if password is None else {"user": unquote(user), "password": unquote(password)}
    return [url._replace(netloc=url.netloc.rpartition("@")[2]).geturl() for url in urls], login
