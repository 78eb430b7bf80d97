"""Moves tournaments on. Each step is stored first and then carried out, so any node can take up from storage."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from landlord.protocol.refusal import Refusal
from landlord.service.clock import Clock, Tasks
from landlord.service.tournaments import pairing
from landlord.service.tournaments.floor import Floor
from landlord.service.tournaments.references import References
from landlord.service.tournaments.scoring import rank
from landlord.service.tournaments.slices import slices
from landlord.store.database import Database
from landlord.store.errors import StorageError
from landlord.store.tournaments import entries, results, rows, sheets
from landlord.store.tournaments.rows import Tournament

EVERY_SECONDS = 0.5


class Conductor:
    """A live round goes from `between` to `seating` and `break`, and then `playing` and `break` for each board."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        tasks: Tasks,
        floor: Floor,
        references: References,
        rng: Random,
        break_ms: int,
    ) -> None:
        self._database, self._clock, self._tasks, self._rng = database, clock, tasks, rng
        self._floor, self._references, self._break = floor, references, break_ms
        self._woken = asyncio.Event()
        self._busy: set[str] = set()
        self._done: dict[str, tuple[object, ...]] = {}  # the stage whose desks this process has seen to

    def wake(self) -> None:
        self._woken.set()

    async def run(self, leads: Callable[[], bool]) -> None:
        """One node conducts, to save work. Two at once would do no harm."""
        while True:
            self._woken.clear()
            with suppress(StorageError):
                waiting = await self._database.read(rows.needing_care, self._clock.now()) if leads() else []
                self._done = {t.id: self._done[t.id] for t in waiting if t.id in self._done}
                for tournament in waiting:
                    if tournament.id not in self._busy:
                        self._busy.add(tournament.id)
                        self._tasks.spawn(self._conduct(tournament))
            with suppress(TimeoutError):
                async with asyncio.timeout(EVERY_SECONDS):
                    await self._woken.wait()

    async def _conduct(self, tournament: Tournament) -> None:
        try:
            with suppress(StorageError, Refusal):  # The next turn of the loop tries again.
                while await self._step(tournament) and (fresh := await self._database.read(rows.find, tournament.id)):
                    tournament = fresh
        finally:
            self._busy.discard(tournament.id)

    async def _step(self, t: Tournament) -> bool:
        """Returns whether to look again at once."""
        now = self._clock.now()
        if t.status == "ended":
            return t.entrants is None and await self._settle(t)
        if t.ends_at <= now:
            return await self._advance(t, **rows.ending(t, now))
        if self._done.get(t.id) != _stage(t):
            return await self._see_to_desks(t)
        if t.stage == "seating":
            return await self._advance(t, stage="break", due_at=now + self._break // 2)
        if t.stage == "playing":
            over = await self._database.read(results.is_played_out, t)
            return over and await self._advance(t, stage="break", closed=t.board, due_at=now + self._break)
        if t.due_at is None or t.due_at > now:
            return False
        if t.stage == "between":
            return not t.paused and await self._plan_round(t)
        if t.board < t.round * t.boards:
            return await self._advance(t, stage="playing", board=t.board + 1, due_at=None)
        if t.round < t.rounds:
            return await self._advance(t, stage="between", due_at=now + 2 * self._break)
        return await self._advance(t, **rows.ending(t, now))

    async def _see_to_desks(self, t: Tournament) -> bool:
        if t.stage == "between":
            await self._floor.clear(t, through_round=t.round)
        elif t.stage in ("seating", "playing"):
            sheet = await sheets.read(self._database, t.id)
            if _stage(sheet.tournament) != _stage(t):
                return True
            await (self._floor.seat if t.stage == "seating" else self._floor.deal)(sheet)
            if t.stage == "playing":
                self._references.prepare(t, sheet.deals[t.board - 1])
        self._done[t.id] = _stage(t)
        return True

    async def _plan_round(self, t: Tournament) -> bool:
        sheet = await self._references.sheet(t.id)
        if sheet.tournament.version != t.version:
            return True
        ranking = await rank(sheet, t.closed)
        ready = [player for player, each in sheet.entrants.items() if each.state == "in" and not each.banned]
        if not ready:  # Only a director can end a pause.
            return await self._advance(t, **({"paused": True} if t.director_id else rows.ending(t, self._clock.now())))
        self._rng.shuffle(ready)  # Equals come in random order, and before the first round all are equal.
        desks = pairing.desks_for(sorted(ready, key=ranking.place), pairing.meetings(sheet.results), self._rng)
        await self._database.write(entries.seat_round, t, desks)
        return True

    async def _settle(self, t: Tournament) -> bool:
        await self._floor.clear(t)
        sheet = await self._references.sheet(t.id)
        ranking = await rank(sheet, t.total)
        placed = [player for player, each in sheet.entrants.items() if each.state in entries.ENTERED]
        async for some in slices(placed if sheet.results else []):
            places = {player: (ranking.place(player), ranking.mean(player)) for player in some}
            await self._database.write(entries.store_places, t, places)
        return await self._advance(sheet.tournament, entrants=len(ranking.order))

    async def _advance(self, t: Tournament, **values: Any) -> bool:
        await self._database.write(rows.advance, t, values)
        return True


def _stage(t: Tournament) -> tuple[object, ...]:
    return t.stage, t.round, t.board
