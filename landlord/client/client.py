"""What a bot's author calls."""

import asyncio
import inspect
import secrets
from collections.abc import Iterable, Mapping
from contextlib import AsyncExitStack, suppress
from copy import deepcopy
from typing import Any, Self

import aiohttp

from landlord.client.answers import Bot, asked, checked
from landlord.client.errors import Refused, SeatLost, Unreachable
from landlord.client.link import base_of, mark_program, new_guest
from landlord.client.session import TRY_LATER, Session, pauses
from landlord.protocol.wire import Level, Result, State

SAFE_TO_REPEAT = ("hand:", "desk:ready", "desk:autoplay", "desk:sync")
MOVES = {"bid": ("hand:bid", "value"), "double": ("hand:double", "double"), "play": ("hand:play", "cards")}


class Client:
    """One player at one server, for use in `async with`.

    Without a `token` it makes a guest called `name`. `password` is for a server that asks one of its guests, and
    `patience` is for how many seconds to keep trying a server that has gone away.

    The guest is marked as a program, for good, unless `program` is False because a person makes the moves.
    """

    def __init__(
        self,
        url: str,
        *,
        name: str = "Bot",
        token: str | None = None,
        password: str | None = None,
        patience: float = 120,
        program: bool = True,
    ) -> None:
        if not patience > 0:
            raise ValueError("patience must be above 0 seconds")
        self.token = token
        self._base, self._name, self._password, self._patience = base_of(url), name, password, patience
        self._program = program
        self._open: Session | None = None
        self._exits = AsyncExitStack()

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as exits:
            # Cookies are how some load balancers keep a polling connection on one node, also on a bare address.
            http = await exits.enter_async_context(aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
            self.token = await self._guest(http)
            self._open = Session(http, self._base, self.token, self._patience)
            exits.push_async_callback(self._open.close)
            await self._open.open()
            self._exits = exits.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        """Disconnects. The seat is kept for the server's grace, unless `leave` was called."""
        await self._exits.aclose()

    @property
    def view(self) -> State | None:
        """The desk as this player sees it now, or None away from a desk. Read it afresh each time."""
        return None if self._session.gone else self._session.mirror.view

    async def quick(self) -> State:
        """Sit down at a quick-match desk."""
        return await self._sit("desk:quick", {})

    async def join(self, desk: str, invite: str | None = None) -> State:
        return await self._sit("desk:join", {"desk": desk} if invite is None else {"desk": desk, "invite": invite})

    async def create(
        self, *, private: bool = True, options: Mapping[str, object] | None = None, bots: Iterable[Level] = ()
    ) -> State:
        """Sit down at a new desk, with a bot of each of these levels."""
        await self._sit("desk:create", {"private": private, "options": dict(options or {})})
        for level in bots:
            await self._add_bot(level)
        return self._seated()

    async def leave(self) -> None:
        if self.view:
            await self._session.send("desk:leave", {}, lambda: self.view is not None)

    async def send(self, intent: str, /, **fields: object) -> dict[str, Any]:
        """Any intent of the protocol. Returns its acknowledgement, or raises Refused or Unreachable."""
        return await self._session.send(intent, fields, (lambda: True) if intent.startswith(SAFE_TO_REPEAT) else None)

    async def play(self, bot: Bot) -> Result:
        """Get ready, and answer each of the seat's turns with `bot(view)` until a hand is finished.

        A plain function runs in a thread, so that it may take its time. An illegal answer raises ValueError.
        """
        session, earlier, answered = self._session, self._seated()["result"], None

        def finished() -> Result | None:
            result = session.mirror.view and session.mirror.view["result"]
            return result if result and (not earlier or result["hand"] != earlier["hand"]) else None

        def called_on() -> bool:
            view = self._seated()
            turn, seat = view["turn"], view["seats"][view["you"] or 0]
            if session.mirror.behind or not seat:
                return False
            if turn:
                return turn["seat"] == view["you"] and turn["id"] != answered
            return view["phase"] == "wait" and not seat["ready"]

        while True:
            await session.until(lambda: finished() or called_on())
            if result := finished():
                return result
            view = deepcopy(self._seated())
            try:
                if turn := view["turn"]:
                    answered = turn["id"]
                    await self._answer(view, bot)
                else:
                    await self.send("desk:ready", entropy=secrets.token_hex(16))
            except Refused as refusal:
                if refusal.code not in ("stale_turn", "wrong_phase", "not_seated"):
                    raise
                with suppress(Refused):  # the desk has moved on without us
                    await session.sync()

    @property
    def _session(self) -> Session:
        if self._open is None:
            raise Unreachable("the client is not connected: use it in `async with`")
        return self._open

    def _seated(self) -> State:
        view = self.view
        if view is None or view["you"] is None:
            raise SeatLost(self._session.gone or "not_seated")
        return view

    async def _guest(self, http: aiohttp.ClientSession) -> str:
        waits = pauses(self._patience)
        while True:
            try:
                if not self.token:
                    return await new_guest(http, self._base, self._name, self._password, self._program)
                if self._program:
                    await mark_program(http, self._base, self.token)
                return self.token
            except Refused as refusal:
                if refusal.code not in TRY_LATER or (pause := next(waits, None)) is None:
                    raise
            await asyncio.sleep(pause)

    async def _sit(self, intent: str, fields: dict[str, Any]) -> State:
        await self._session.send(intent, fields, lambda: self.view is None or self.view["you"] is None)
        return self._seated()

    async def _add_bot(self, level: Level) -> None:
        free = self._seated()["seats"].count(None)
        await self._session.send("desk:add_bot", {"level": level}, lambda: self._seated()["seats"].count(None) >= free)

    async def _answer(self, view: State, bot: Bot) -> None:
        answer = await asyncio.to_thread(bot, deepcopy(view))
        if inspect.isawaitable(answer):
            answer = await answer
        _, turn = asked(view)
        intent, field = MOVES[turn["kind"]]
        choice = checked(view, answer)
        await self.send(intent, turn=turn["id"], **(choice if isinstance(choice, dict) else {field: choice}))
