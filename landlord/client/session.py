"""A player's standing connection: it comes back after a drop, and keeps the view of the desk whole."""

import asyncio
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import aiohttp

from landlord.client.errors import ClientError, Refused, Unreachable
from landlord.client.link import ANSWER_SECONDS, Link
from landlord.client.mirror import Mirror
from landlord.protocol.wire import Player

TRY_LATER = ("rate_limited", "bots_busy", "unavailable")


def pauses(patience: float) -> Iterator[float]:
    """Growing waits between attempts, at random so that clients dropped together do not return together."""
    chance = random.SystemRandom()  # leaves a seeded bot's own random numbers alone
    end, ceiling = time.monotonic() + patience, 0.1
    while time.monotonic() < end:
        yield chance.uniform(ceiling / 2, ceiling)
        ceiling = min(2 * ceiling, 3)


class Session:
    def __init__(self, http: aiohttp.ClientSession, base: str, token: str, patience: float) -> None:
        self._http, self._base, self._token, self.patience = http, base, token, patience
        self.player: Player | None = None
        self.mirror = Mirror()
        self.gone: str | None = "not_seated"  # why no desk is followed
        self._link: Link | None = None
        self._greeted = False  # whether `hello` has come, and the desk's state if the player is seated
        self._failure: ClientError | None = None
        self._changed = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        self._tasks = [asyncio.create_task(self._stay_connected()), asyncio.create_task(self._fill_gaps())]
        await self.until(lambda: True)

    async def close(self) -> None:
        self._fail(Unreachable("the client is closed"))
        for task in self._tasks:
            task.cancel()
        if self._link:
            self._link.lost.set()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._link:
            await self._link.close()

    async def until(self, condition: Callable[[], object]) -> Link:
        """Wait until the client is connected and the condition holds."""
        while not self._failure:
            if self._link and not self._link.lost.is_set() and self._greeted and condition():
                return self._link
            await self._changed.wait()
        raise self._failure

    async def send(self, intent: str, fields: dict[str, Any], again: Callable[[], bool] | None) -> dict[str, Any]:
        """If the reply is lost, `again` is called with the view up to date, and says whether to send it again."""
        for pause in pauses(self.patience):
            link = await self.until(lambda: True)
            reply = await link.call(intent, fields)
            if reply and reply["ok"]:
                return reply
            error = reply["error"] if reply else {}
            if reply and error["code"] not in TRY_LATER:
                raise Refused(error["code"], error["message"])
            await asyncio.sleep(error.get("retry_ms", 0) / 1000 or pause)
            if error.get("code") in ("rate_limited", "bots_busy"):
                continue
            if again is None:
                raise Unreachable(f"it is not known whether {intent} took effect")
            if reply and intent != "desk:sync":
                with suppress(Refused):
                    await self.sync()
            await self.until(lambda: True)
            if not again():
                return {"ok": True}
        raise Unreachable(f"the server did not take {intent} within {self.patience:g} s")

    async def sync(self) -> None:
        await self.send("desk:sync", {}, lambda: True)

    async def _stay_connected(self) -> None:
        waits = pauses(self.patience)
        while not self._failure:  # Socket.IO can swallow a cancellation, so the loop checks for itself.
            try:
                link = await self._connect()
            except ClientError as error:
                # A server that has never answered is more likely a wrong address than a restart.
                may_pass = error.code in TRY_LATER if isinstance(error, Refused) else self.player is not None
                pause = next(waits, None) if may_pass else None
                if pause is None:
                    return self._fail(error)
            else:
                await link.lost.wait()
                await link.close()
                waits = pauses(self.patience)
                pause = next(waits, 0)
            await asyncio.sleep(pause)

    async def _connect(self) -> Link:
        try:
            return await self._open_link(["websocket"])
        except Unreachable:
            return await self._open_link(["polling", "websocket"])

    async def _open_link(self, transports: list[str]) -> Link:
        self._link, self._greeted = Link(self._http, self._hear), False
        try:
            await self._link.open(self._base, self._token, transports)
            async with asyncio.timeout(ANSWER_SECONDS):
                await self.until(lambda: True)
        except (ClientError, TimeoutError) as error:
            await self._link.close()
            raise error if isinstance(error, ClientError) else Unreachable(f"{self._base} said no hello") from None
        return self._link

    async def _fill_gaps(self) -> None:
        while not self._failure:
            with suppress(ClientError):
                await self.until(lambda: self.mirror.behind and not self.gone)
                await self.sync()
            await asyncio.sleep(0.1)

    def _hear(self, name: str, data: Any) -> None:
        view = self.mirror.view
        if name == "hello":
            self.player, self._greeted = data["player"], data["desk"] is None
            if data["desk"] is None:
                self.gone = self.gone or "not_seated"
        elif name == "desk:state":
            self.mirror.take_state(data)
            self.gone, self._greeted = None, True
        elif name == "desk:event":
            self.mirror.take_event(data)
        elif name == "desk:gone" and not (self._greeted and view and view["desk"] != data["desk"]):
            self.gone, self._greeted = data["reason"], True
        self._wake()

    def _fail(self, error: ClientError) -> None:
        self._failure = self._failure or error
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
