"""Deleting what nobody will ask for again."""

import asyncio
from contextlib import suppress

import structlog

from landlord.service.live.hub import Hub
from landlord.service.lobby.challenges import PAUSE_AFTER_NO
from landlord.store import challenges, clubs, players, scrub
from landlord.store.database import Database
from landlord.store.errors import StorageError

log = structlog.get_logger()
DAY = 86_400_000
EVERY_SECONDS = 6 * 3600
RETRY_SECONDS = 5
AT_ONCE = 500  # Transactions are small, so that moves never wait long behind one.


async def keep_house(database: Database, hub: Hub, guest_days: float) -> None:
    while True:
        with suppress(StorageError):
            await sweep(database, hub, guest_days)
        await asyncio.sleep(EVERY_SECONDS)


async def sweep(database: Database, hub: Hub, guest_days: float) -> None:
    now, online = hub.clock.now(), list(hub.visitors)
    for start in range(0, len(online), AT_ONCE):  # A tab may stay open for longer than a guest is kept.
        await database.write(players.mark_seen, online[start : start + AT_ONCE], now)
    await database.write(challenges.delete_before, now - PAUSE_AFTER_NO)
    unseen_since = now - int(guest_days * DAY)
    await database.write(clubs.delete_abandoned, unseen_since)
    while deleted := await database.write(players.delete_unseen_guests, unseen_since, AT_ONCE):
        log.info("deleted unseen guests", count=deleted)
    await empty_log_when_free(database)  # A crash may have come between an erasure and its own call.


async def empty_log_when_free(database: Database) -> None:
    """Remove what was deleted from the write-ahead log, as soon as no reader needs it."""
    with suppress(StorageError):
        while not await scrub.empty_log(database):  # noqa: ASYNC110 (the reader may be another process)
            await asyncio.sleep(RETRY_SECONDS)
