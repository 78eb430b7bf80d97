"""Each board as three champions play it. It is played when it is first needed, and stored like any other hand."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from random import Random

from landlord.desk import commands as c
from landlord.desk.deadlines import Timing
from landlord.desk.decide import decide
from landlord.desk.events import Finished
from landlord.desk.state import Board
from landlord.desk.views import state_for
from landlord.protocol import wire
from landlord.protocol.refusal import Refusal
from landlord.records.build import FinishedHand, finished_hand
from landlord.rules.answers import Choice, answer_of
from landlord.service.bots.queue import JobFailed
from landlord.service.clock import Clock, Tasks
from landlord.service.desks.random_parts import empty_desk
from landlord.service.tournaments.specs import board_desk
from landlord.store.database import Database
from landlord.store.errors import StorageError
from landlord.store.tournaments import results, sheets
from landlord.store.tournaments.rows import Tournament
from landlord.store.tournaments.sheets import Sheet

Champion = Callable[[wire.State], Awaitable[Choice]]
NO_PAUSE = Timing(bot_delay=0)


class References:
    def __init__(self, database: Database, clock: Clock, tasks: Tasks, champion: Champion, rng: Random) -> None:
        self._database, self._clock, self._tasks, self._champion, self._rng = database, clock, tasks, champion, rng
        self._playing: dict[tuple[str, int], asyncio.Task[None]] = {}

    def prepare(self, tournament: Tournament, board: Board) -> asyncio.Task[None]:
        """Called when someone begins the board, so that its reference is there before they finish."""
        key = tournament.id, board.label["number"]
        if key not in self._playing:
            self._playing[key] = self._tasks.spawn(self._store(tournament, board))
            self._playing[key].add_done_callback(lambda _: self._playing.pop(key))
        return self._playing[key]

    async def sheet(self, tournament_id: str) -> Sheet:
        """A sheet in which every board that has a result has its reference."""
        sheet, tried = await sheets.read(self._database, tournament_id), set[int]()
        while missing := sheet.played_boards() - sheet.references.keys():
            if missing <= tried:
                raise Refusal("unavailable", "the champions have not played a board yet; try again shortly")
            await asyncio.wait([self.prepare(sheet.tournament, sheet.deals[number - 1]) for number in sorted(missing)])
            sheet, tried = await sheets.read(self._database, tournament_id), tried | missing
        return sheet

    async def _store(self, tournament: Tournament, board: Board) -> None:
        with suppress(StorageError, JobFailed, Refusal):  # Whoever needs it next tries again.
            if not await self._database.read(results.has_reference, board.label):
                await self._database.write(results.add_reference, await self._play(tournament, board))

    async def _play(self, tournament: Tournament, board: Board) -> FinishedHand:
        """At a desk that is never stored, so that the champions are asked just as they are at a real one."""
        spec, now = board_desk(tournament, {}, [board]), self._clock.now()
        desk = empty_desk(spec, self._rng, now)
        command: c.Command = c.Open(spec.players)
        while True:
            for step in decide(desk, command, now, NO_PAUSE, desk.seed):
                if isinstance(step.event, Finished):
                    return finished_hand(step.before, now)
                desk = step.after
            if desk.turn:
                choice = await self._champion(state_for(desk, desk.turn.seat, NO_PAUSE, now))
                command = c.AiMove(desk.turn.id, answer_of(choice))
            else:
                command = c.DealBoard(board.label["number"])
