"""A listener that outlives a client who hangs up while being accepted.

On Windows that error reaches asyncio's proactor loop, which closes the listening socket for good (cpython#93821).
"""

import asyncio
import socket
from typing import Any

RETRY_SECONDS = 0.01  # so that a lasting fault, such as having no sockets left, does not spin the loop


class KeepsAccepting:
    """A mixin for a proactor."""

    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._next_client(listener))

    async def _next_client(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)  # type: ignore[misc]
            except OSError:
                if listener.fileno() == -1:
                    raise
            await asyncio.sleep(RETRY_SECONDS)
