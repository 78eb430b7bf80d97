"""Messages between nodes. Any of them may be lost; none is the only record of anything."""

from collections.abc import Callable
from typing import Protocol

Listener = Callable[[bytes, str], None]  # It is given the message, and the subject for a reply.


class NoAnswer(Exception):
    """A request may or may not have been carried out."""


class NotDelivered(NoAnswer):
    """Nobody got the request, so it is safe to send again."""


class Bus(Protocol):
    """Messages and subscriptions keep their order. A node does not hear its own messages."""

    @property
    def connected(self) -> bool: ...

    async def start(self, on_change: Callable[[], None]) -> None:
        """`on_change` is called when the connection is lost, and when it is back."""

    async def close(self) -> None: ...
    def publish(self, subject: str, message: bytes) -> None: ...
    def subscribe(self, subject: str, listener: Listener) -> None: ...
    def unsubscribe(self, subject: str) -> None: ...
    async def request(self, subject: str, message: bytes, seconds: float) -> bytes: ...


class NoBus:
    """The bus of a server that has PostgreSQL to itself, and so has nobody to tell."""

    connected = True

    async def start(self, on_change: Callable[[], None]) -> None: ...
    async def close(self) -> None: ...
    def publish(self, subject: str, message: bytes) -> None: ...
    def subscribe(self, subject: str, listener: Listener) -> None: ...
    def unsubscribe(self, subject: str) -> None: ...

    async def request(self, subject: str, message: bytes, seconds: float) -> bytes:
        raise NotDelivered
