"""Tells pages when their tournament has changed. It reads storage, so it hears of every node's changes."""

import asyncio
from collections import defaultdict
from contextlib import suppress

from landlord.service.clock import Tasks
from landlord.service.live.sessions import Message, Session
from landlord.store.database import Database
from landlord.store.errors import StorageError
from landlord.store.tournaments import entries, rows

EVERY_SECONDS = 0.5
TOLD_A_ROUND = 50  # Each page then fetches the standings, so a large audience is told in turns.


class Followers:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._known: dict[Session, tuple[str, int]] = {}  # the longest untold first
        self._running = False

    async def follow(self, session: Session, tournament_id: str | None, invite: str | None) -> None:
        if tournament_id is None:
            self._known.pop(session, None)
            return
        found = await self._database.read(entries.visit, tournament_id, session.player.id, invite)
        self._known[session] = tournament_id, found.tournament.version
        if not self._running:
            self._running = True
            self._tasks.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._known:
                await asyncio.sleep(EVERY_SECONDS)
                self._known = {session: known for session, known in self._known.items() if session.greeted}
                with suppress(StorageError):
                    self._tell(await self._database.read(rows.versions, {id_ for id_, _ in self._known.values()}))
        finally:
            self._running = False

    def _tell(self, versions: dict[str, int]) -> None:
        behind: dict[str, list[Session]] = defaultdict(list)
        for session, (tournament_id, version) in self._known.items():
            if versions.get(tournament_id, version) > version:
                behind[tournament_id].append(session)
        for tournament_id, sessions in behind.items():
            message = Message("tournament:changed", {"tournament": tournament_id})
            for session in sessions[:TOLD_A_ROUND]:
                del self._known[session]
                self._known[session] = tournament_id, versions[tournament_id]
                session.send(message)
