"""Quick match. People are placed in rounds, one round at a time, so a burst fills desks instead of opening one each."""

import asyncio
from collections.abc import Awaitable

from landlord.desk.commands import Sit
from landlord.desk.spec import DeskSpec
from landlord.desk.state import Player
from landlord.protocol.options import Options
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Tasks
from landlord.service.ports import Desks
from landlord.store.desks import DeskStore
from landlord.store.errors import StorageError

Seeker = tuple[Player, asyncio.Future[str]]
TRIES = 3  # A player whose desk fills up first this many times gets a new desk.
ROUND_SECONDS = 0.5  # A round waits this long at most for its slowest desk.
SKIP_SECONDS = 10  # An unreachable desk is skipped for longer than a failover takes.


class Matchmaker:
    def __init__(self, desks: Desks, store: DeskStore, tasks: Tasks, options: Options) -> None:
        self._desks, self._store, self._tasks, self._options = desks, store, tasks, options
        self._waiting: list[Seeker] = []
        self._running = False
        self._skipped: set[str] = set()

    async def seat(self, player: Player) -> str:
        """Return the id of the desk."""
        for _ in range(TRIES):
            try:
                return await self._enqueue(player)
            except Refusal as refusal:
                if refusal.code not in ("desk_full", "not_found"):
                    raise
        return await self._open_desk(player)

    def _enqueue(self, player: Player) -> Awaitable[str]:
        placed: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._waiting.append((player, placed))
        if not self._running:
            self._running = True
            self._tasks.spawn(self._run())
        return placed

    async def _run(self) -> None:
        try:
            while self._waiting:
                seekers, self._waiting = self._waiting, []
                await self._round(seekers)
        except StorageError:
            pass  # The waiting players are refused below.
        finally:
            self._running = False
            _refuse(self._waiting, "unavailable")
            self._waiting = []

    async def _round(self, seekers: list[Seeker]) -> None:
        groups: list[tuple[str | None, list[Seeker]]] = []
        try:
            found = await self._store.open_quick(self._options, len(seekers) + len(self._skipped))
        except BaseException:
            _refuse(seekers, "unavailable")
            raise
        for desk_id, free in found:
            if seekers and desk_id not in self._skipped:
                groups.append((desk_id, seekers[:free]))
                del seekers[:free]
        groups += [(None, seekers[start : start + 3]) for start in range(0, len(seekers), 3)]
        await asyncio.wait([self._tasks.spawn(self._place(*group)) for group in groups], timeout=ROUND_SECONDS)

    async def _place(self, desk_id: str | None, group: list[Seeker]) -> None:
        """Later rounds skip the desk until this is done, so a slow desk delays only its own group."""
        listed, code = desk_id, "unavailable"
        if listed:
            self._skipped.add(listed)
        try:
            for player, placed in group:
                try:
                    if desk_id is None:
                        desk_id = await self._open_desk(player)
                    else:
                        await self._desks.submit(desk_id, Sit(player))
                except Refusal as refusal:
                    if listed and refusal.code == "unavailable":
                        # They try another desk. Should this one seat them after all, storage refuses the second seat.
                        asyncio.get_running_loop().call_later(SKIP_SECONDS, self._skipped.discard, listed)
                        listed, code = None, "not_found"
                        return
                    if not placed.done():
                        placed.set_exception(refusal)
                else:
                    if not placed.done():
                        placed.set_result(desk_id)
        finally:
            if listed:
                self._skipped.discard(listed)
            _refuse(group, code)

    async def _open_desk(self, player: Player) -> str:
        return (await self._desks.create(DeskSpec((player,), self._options, "quick"))).id


def _refuse(seekers: list[Seeker], code: str) -> None:
    for _, placed in seekers:
        if not placed.done():
            placed.set_exception(Refusal(code))
