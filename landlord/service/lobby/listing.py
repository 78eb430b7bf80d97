"""The live list of desks: one query a second while anyone is looking, however many they are."""

import asyncio
from contextlib import suppress

from landlord.service.clock import Tasks
from landlord.service.live.sessions import Message, Session
from landlord.service.ports import Roster
from landlord.store import directory
from landlord.store.database import Database
from landlord.store.errors import StorageError

DESKS_SHOWN = 50


class Lobby:
    def __init__(self, database: Database, roster: Roster, tasks: Tasks) -> None:
        self._database, self._roster, self._tasks = database, roster, tasks
        self._viewers: set[Session] = set()
        self._latest: Message | None = None  # kept only while it is being refreshed

    async def watch(self, session: Session) -> None:
        if self._latest is None:
            first = await self._read()
            if self._latest is None:
                self._latest = first
                self._tasks.spawn(self._refresh())
        if session.greeted:
            self._viewers.add(session)
            session.send(self._latest)

    def unwatch(self, session: Session) -> None:
        self._viewers.discard(session)

    async def _read(self) -> Message:
        desks = await self._database.read(directory.lobby, DESKS_SHOWN)
        return Message("lobby:state", {"online": await self._roster.count(), "desks": desks})

    async def _refresh(self) -> None:
        try:
            while self._viewers:
                await asyncio.sleep(1)
                with suppress(StorageError):
                    fresh = await self._read()
                    if self._latest and fresh.body != self._latest.body:
                        self._latest = fresh
                        for session in self._viewers:
                            session.send(fresh)
        finally:
            self._latest = None
