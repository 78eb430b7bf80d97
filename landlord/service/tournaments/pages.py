"""Serving views. After each change everyone asks at once, so they share one reading of the tournament."""

import asyncio
from collections import OrderedDict
from typing import NamedTuple

from landlord.protocol.tournaments import Tournament
from landlord.service.clock import Clock
from landlord.service.tournaments.references import References
from landlord.service.tournaments.views import Views
from landlord.store.database import Database
from landlord.store.tournaments import entries

KEPT = 16
# A new name or account raises no version, so a reading also expires: later, the more it costs to make.
FRESH_MS_AN_ENTRANT = 2


class Reading(NamedTuple):
    version: int  # The sheet is at least this new.
    began: int
    views: asyncio.Task[Views]


class Pages:
    def __init__(self, database: Database, clock: Clock, references: References) -> None:
        self._database, self._clock, self._references = database, clock, references
        self._readings: OrderedDict[str, Reading] = OrderedDict()  # oldest first

    async def view(
        self, tournament_id: str, viewer: str | None, invite: str | None, limit: int, closed_only: bool
    ) -> Tournament:
        found = await self._database.read(entries.visit, tournament_id, viewer, invite)
        views = await asyncio.shield(self._reading(tournament_id, found.tournament.version).views)
        return views.view(None if closed_only else viewer, found.desk_id, limit, self._clock.now())

    def _reading(self, tournament_id: str, version: int) -> Reading:
        now, known = self._clock.now(), self._readings.get(tournament_id)
        if known and known.version >= version and _is_fresh(known, now):
            return known
        reading = self._readings[tournament_id] = Reading(version, now, asyncio.create_task(self._read(tournament_id)))
        reading.views.add_done_callback(lambda task: task.cancelled() or task.exception())  # Its askers may have gone.
        self._readings.move_to_end(tournament_id)
        if len(self._readings) > KEPT:
            self._readings.popitem(last=False)
        return reading

    async def _read(self, tournament_id: str) -> Views:
        return Views(await self._references.sheet(tournament_id))


def _is_fresh(reading: Reading, now: int) -> bool:
    task = reading.views
    if not task.done():
        return True
    if task.cancelled() or task.exception():
        return False
    return now - reading.began < FRESH_MS_AN_ENTRANT * len(task.result().sheet.entrants)
