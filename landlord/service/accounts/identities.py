"""Looks up the player of a token. Lookups are batched, since everyone connects at once after a restart."""

import asyncio
from collections import deque
from contextlib import suppress

from landlord.service.clock import Clock, Tasks
from landlord.store import players
from landlord.store.database import Database
from landlord.store.errors import StorageError
from landlord.store.players import Identity

AT_ONCE = 100
SEEN_WITHIN = 3_600_000  # A player's `seen_at` is updated at most once an hour.


class Identities:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks) -> None:
        self._database, self._clock, self._tasks = database, clock, tasks
        self._asking: deque[tuple[str, asyncio.Future[Identity | None]]] = deque()
        self._seen: set[str] = set()
        self._reading = self._marking = False

    async def of(self, token: str) -> Identity | None:
        """Raises StorageError."""
        answer: asyncio.Future[Identity | None] = self._clock.loop.create_future()
        self._asking.append((token, answer))
        if not self._reading:
            self._reading = True
            self._tasks.spawn(self._read())
        identity = await answer
        if identity and identity.seen_at < self._clock.now() - SEEN_WITHIN:
            self._seen.add(identity.player.id)
            if not self._marking:
                self._marking = True
                self._tasks.spawn(self._mark_seen())
        return identity

    async def _read(self) -> None:
        failure: Exception = StorageError("the server is closing")
        try:
            while some := [self._asking[index][0] for index in range(min(AT_ONCE, len(self._asking)))]:
                for identity in await self._database.read(lambda c: [players.identify(c, each) for each in some]):
                    if not (answer := self._asking.popleft()[1]).done():
                        answer.set_result(identity)
        except Exception as error:
            failure = error  # The queued lookups would fail in the same way.
        finally:
            self._reading = False
            while self._asking:
                if not (answer := self._asking.popleft()[1]).done():
                    answer.set_exception(failure)

    async def _mark_seen(self) -> None:
        """One write at a time, so that moves never queue behind thousands of them."""
        try:
            while some := [self._seen.pop() for _ in range(min(AT_ONCE, len(self._seen)))]:
                with suppress(StorageError):
                    await self._database.write(players.mark_seen, some, self._clock.now())
        finally:
            self._marking = False
