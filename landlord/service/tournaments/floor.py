"""What is done to a tournament's desks. Each action may be repeated, so one that a crash cut short is done again."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Iterable
from contextlib import suppress

from msgspec.structs import replace

from landlord.desk import commands as c
from landlord.desk.state import Board, Desk, Player
from landlord.protocol.refusal import Refusal
from landlord.service.live.notices import Tell
from landlord.service.ports import Desks, Post
from landlord.service.tournaments.specs import board_desk
from landlord.store import directory
from landlord.store.database import Database
from landlord.store.tournaments import rows
from landlord.store.tournaments.rows import Tournament
from landlord.store.tournaments.sheets import Entrant, Sheet

OVERTAKEN = ("not_found", "not_seated", "already_seated", "forbidden")  # The desk or the player has moved on.


class Floor:
    def __init__(self, database: Database, desks: Desks, post: Post) -> None:
        self._database, self._desks, self._post = database, desks, post

    async def seat(self, sheet: Sheet) -> None:
        """Open the round's desks. A seat is held for whoever is in mid-hand elsewhere."""
        t = sheet.tournament
        await self.clear(t, through_round=t.round - 1)
        opened = await self._database.read(rows.open_desks, t)
        planned: dict[int, list[Entrant]] = defaultdict(list)
        for entrant in sheet.entrants.values():
            if entrant.desk and t.desk_code(t.round, entrant.desk) not in opened:
                planned[entrant.desk].append(entrant)
        coming = [entrant.player.id for desk in planned.values() for entrant in desk if entrant.state == "in"]
        elsewhere = await self._database.read(directory.desks_of, coming)
        await _all(self._call_away(player_id, desk_id) for player_id, desk_id in elsewhere.items())
        busy = await self._database.read(directory.desks_of, list(elsewhere)) if elsewhere else {}
        free = set(coming) - busy.keys()
        await _all(self._open(sheet, number, entrants, free) for number, entrants in planned.items())
        for player_id in busy:
            self._post(Tell(player_id, "tournament:waiting", {"tournament": t.id, "name": t.name}))

    async def deal(self, sheet: Sheet) -> None:
        t = sheet.tournament
        desks = await self._database.read(rows.open_desks, t)
        of_round = [desk_id for code, desk_id in desks.items() if code.startswith(t.desk_code(t.round, ""))]
        await _all(self._deal(sheet, desk_id) for desk_id in of_round)

    async def clear(self, t: Tournament, through_round: int | None = None) -> None:
        """Close its desks, or those of its first rounds. A node that is behind must not close a later round's."""
        rounds = [t.desk_code(number, "") for number in range(1, (through_round or 0) + 1)]
        doomed = ("",) if through_round is None else tuple(rounds)
        desks = await self._database.read(rows.open_desks, t)
        await _all(self.tell(desks[code], c.Close("tournament")) for code in desks if code.startswith(doomed))

    async def tell(self, desk_id: str, command: c.Command) -> None:
        try:
            await self._desks.submit(desk_id, command)
        except Refusal as refusal:
            if refusal.code not in OVERTAKEN:
                raise

    async def find(self, desk_id: str | None) -> Desk | None:
        try:
            return await self._desks.state(desk_id) if desk_id else None
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return None

    async def _call_away(self, player_id: str, desk_id: str) -> None:
        """Nobody is taken from a hand, a match or another live round."""
        with suppress(Refusal):  # A desk that does not answer keeps its player, and does not hold up the round.
            desk = await self._desks.state(desk_id)
            needed = desk.hand or desk.in_match or (desk.boards and not desk.policy.deals_at_ready)
            if not (needed and player_id in desk.occupants()):
                await self._desks.submit(desk_id, c.Leave(player_id))

    async def _open(self, sheet: Sheet, number: int, entrants: list[Entrant], free: set[str]) -> None:
        t = sheet.tournament
        people: dict[int, Player] = {each.seat: each.player for each in entrants if each.seat is not None}
        boards = [Board(b.seed, {**b.label, "desk": number}) for b in sheet.deals if b.label["round"] == t.round]
        absent = tuple(player.id for player in people.values() if player.id not in free)
        await self._desks.create(replace(board_desk(t, people, boards, t.desk_code(t.round, number)), absent=absent))

    async def _deal(self, sheet: Sheet, desk_id: str) -> None:
        number, desk = sheet.tournament.board, await self.find(desk_id)
        if desk is None or not desk.boards or desk.boards[0].label["number"] > number:
            return
        if desk.boards[0].label["number"] < number:  # It was set aside for a while, and the round went on.
            return await self.tell(desk_id, c.Close("tournament"))
        for _, seat in desk.people():
            player, seated = seat.player, seat.player.id in desk.occupants()
            entrant = sheet.entrants.get(player.id)
            if entrant is None or entrant.desk is None:
                await self.tell(desk_id, c.Revoke(player.id))
            elif seated and entrant.state == "withdrawn":
                await self.tell(desk_id, c.Leave(player.id))
            elif not seated and not desk.hand and entrant.state == "in" and not entrant.banned:
                await self.tell(desk_id, c.Sit(entrant.player, None))  # It is refused if they sit elsewhere.
        await self.tell(desk_id, c.DealBoard(number))


async def _all(work: Iterable[Awaitable[None]]) -> None:
    """One desk's failure does not hold up the others."""
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if outcome is not None:
            raise outcome
