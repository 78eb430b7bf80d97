"""Whether this process can serve players."""

import asyncio

from landlord.service.clock import Clock
from landlord.service.ports import Desks
from landlord.store.desks import DeskStore
from landlord.store.errors import StorageError

PROBE_KEPT_MS = 1000  # Anyone may ask /readyz, so a request must not cost a write each time.


class Readiness:
    def __init__(self, desks: Desks, store: DeskStore, clock: Clock) -> None:
        self._desks, self._store, self._clock = desks, store, clock
        self._probe: asyncio.Task[bool] | None = None
        self._probed_at = 0

    async def check(self) -> bool:
        if not self._desks.healthy:
            return False
        if self._probe is None or (self._probe.done() and abs(self._clock.now() - self._probed_at) > PROBE_KEPT_MS):
            self._probe, self._probed_at = asyncio.create_task(self._storage_works()), self._clock.now()
        return await asyncio.shield(self._probe)

    async def _storage_works(self) -> bool:
        try:
            await self._store.probe()
        except StorageError:
            return False
        return True
