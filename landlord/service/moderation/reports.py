"""Keeping chat for a while, so that a report can quote what the server itself saw."""

import asyncio
from contextlib import suppress

from landlord.desk.state import Desk
from landlord.protocol.moderation import Reason
from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock
from landlord.service.live.sessions import Session
from landlord.store import reports
from landlord.store.database import Database
from landlord.store.errors import StorageError

EXPIRE_SECONDS = 60
AT_ONCE = 200


class Reports:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock

    async def keep(self, speaker: str, text: str, phrase: bool, desk: Desk) -> None:
        """Call this before anyone hears the line, so that whatever was heard can be reported, also after a crash."""
        line = reports.Line(self._clock.now(), desk.id, speaker, text, phrase, " ".join(desk.places()))
        await self._database.write(reports.keep_line, line)

    async def file(self, session: Session, player_id: str, reason: Reason, note: str) -> None:
        if player_id == session.player.id:
            raise Refusal("bad_request", "you cannot report yourself")
        desk_id = session.following.desk.id if session.following else None
        filing = reports.Filing(self._clock.now(), session.player.id, player_id, reason, note, desk_id)
        await self._database.write(reports.file, filing)

    async def expire(self) -> None:
        while True:
            with suppress(StorageError):
                while await self._database.write(reports.expire, self._clock.now(), AT_ONCE):
                    pass
            await asyncio.sleep(EXPIRE_SECONDS)
