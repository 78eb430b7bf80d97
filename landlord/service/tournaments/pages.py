"""Serving views. After each change everyone asks at once, so they share one reading of the tournament."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass

from landlord.protocol.tournaments import Tournament
from landlord.service.clock import Clock, Tasks
from landlord.service.tournaments.references import References
from landlord.service.tournaments.views import Views
from landlord.store.database import Database
from landlord.store.tournaments import entries

KEPT = 16
# A reading costs more with each entry and each result, so both of these grow with their number.
FRESH_MS = 0.4  # A new name or account raises no version, so a reading also expires.
REST_MS = 0.02  # Readings begin this far apart, so that a busy day's standings leave the desks most of the CPU.


@dataclass
class Reading:
    version: int  # The sheet will be at least this new.
    views: asyncio.Future[Views]
    began: int | None = None

    @property
    def rows(self) -> int:
        """0 until it has succeeded."""
        if not self.views.done() or self.views.exception():
            return 0
        sheet = self.views.result().sheet
        return len(sheet.entrants) + len(sheet.results)


class Pages:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks, references: References) -> None:
        self._database, self._clock, self._tasks, self._references = database, clock, tasks, references
        self._readings: OrderedDict[str, Reading] = OrderedDict()  # oldest first

    async def view(
        self, tournament_id: str, viewer: str | None, invite: str | None, limit: int, closed_only: bool
    ) -> Tournament:
        found = await self._database.read(entries.visit, tournament_id, viewer, invite)
        views = await asyncio.shield(self._reading(tournament_id, found.tournament.version).views)
        return await views.view(None if closed_only else viewer, found.desk_id, limit, self._clock.now())

    def _reading(self, tournament_id: str, version: int) -> Reading:
        if last := self._readings.get(tournament_id):
            if last.began is None:
                last.version = max(last.version, version)
                return last
            fresh = not last.views.done() or self._clock.now() - last.began < FRESH_MS * last.rows
            if fresh and last.version >= version:
                return last
        reading = self._readings[tournament_id] = Reading(version, self._clock.loop.create_future())
        self._readings.move_to_end(tournament_id)
        if len(self._readings) > KEPT:
            self._readings.popitem(last=False)
        self._tasks.spawn(self._read(tournament_id, reading, last))
        return reading

    async def _read(self, tournament_id: str, reading: Reading, last: Reading | None) -> None:
        if last and last.began is not None:
            await asyncio.wait([last.views])
            await asyncio.sleep((last.began + REST_MS * last.rows - self._clock.now()) / 1000)
        reading.began = self._clock.now()
        try:
            reading.views.set_result(await Views.of(await self._references.sheet(tournament_id)))
        except Exception as error:
            reading.views.set_exception(error)
            reading.views.exception()  # Its askers may all have gone, and asyncio must not complain of that.
