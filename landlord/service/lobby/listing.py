"""The live list of desks: one query a second while anyone is looking, however many they are."""

import asyncio
from contextlib import suppress

from landlord.service.clock import Tasks
from landlord.service.live.sessions import Message, Session
from landlord.service.lobby.changes import Changes
from landlord.service.ports import Roster
from landlord.store import directory
from landlord.store.database import Database
from landlord.store.errors import StorageError

DESKS_SHOWN = 50


class Lobby:
    def __init__(self, database: Database, roster: Roster, tasks: Tasks) -> None:
        self._database, self._roster, self._tasks = database, roster, tasks
        self._viewers: dict[Session, bool] = {}  # whether each asked for changes alone
        self._latest: tuple[Message, Changes] | None = None  # kept only while it is being refreshed

    async def watch(self, session: Session, changes: bool) -> None:
        if self._latest is None:
            first = await self._read()
            if self._latest is None:
                self._latest = first, Changes(first.body["online"], first.body["desks"])
                self._tasks.spawn(self._refresh())
        if session.greeted:
            self._viewers[session] = changes
            state, stream = self._latest
            session.send(Message("lobby:changes", stream.whole()) if changes else state)

    def unwatch(self, session: Session) -> None:
        self._viewers.pop(session, None)

    async def _read(self) -> Message:
        desks = await self._database.read(directory.lobby, DESKS_SHOWN)
        return Message("lobby:state", {"online": await self._roster.count(), "desks": desks})

    async def _refresh(self) -> None:
        try:
            while self._viewers:
                await asyncio.sleep(1)
                with suppress(StorageError):
                    self._publish(await self._read())
        finally:
            self._latest = None

    def _publish(self, fresh: Message) -> None:
        assert self._latest
        before, stream = self._latest
        self._latest = fresh, stream
        state = fresh if fresh.body != before.body else None
        step = stream.towards(fresh.body["online"], fresh.body["desks"])
        update = Message("lobby:changes", step) if step else None
        for session, changes in self._viewers.items():
            if message := update if changes else state:
                session.send(message)
