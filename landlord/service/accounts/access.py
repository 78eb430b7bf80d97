"""Keeps open connections in step with the database.

A ban, a mute or a log-out is sent to connections as a notice. But a notice between nodes may be lost, and
`landlord password` has no way to send one, so every connection's token is also looked up again every few seconds.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from landlord.protocol.site import Admit
from landlord.service.live.hub import Hub
from landlord.store import players
from landlord.store.database import Database
from landlord.store.errors import StorageError

EVERY_SECONDS = 5
AT_ONCE = 500


async def recheck_access(database: Database, hub: Hub, evict: Callable[[str], Awaitable[None]], admit: Admit) -> None:
    while True:
        await asyncio.sleep(EVERY_SECONDS)
        sessions = [session for visitor in hub.visitors.values() for session in visitor.sessions]
        with suppress(StorageError):
            for start in range(0, len(sessions), AT_ONCE):
                some = sessions[start : start + AT_ONCE]
                known = [session.visitor.muted_until for session in some]
                hashes = [session.token_hash for session in some]
                found = await database.read(players.sanctions, hashes, only_approved=admit == "approved")
                for session, muted_before in zip(some, known, strict=True):
                    if session.token_hash not in found:
                        session.connection.close()
                        continue
                    shut_out, muted_until = found[session.token_hash]
                    if session.visitor.muted_until == muted_before:  # Otherwise a notice came that is newer.
                        session.visitor.muted_until = muted_until
                    if shut_out:
                        await evict(session.player.id)
