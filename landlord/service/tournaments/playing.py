"""Taking an entrant to their desk: the one that holds a seat for them, or a new one for their next solo board."""

from landlord.desk import commands as c
from landlord.desk.state import Desk
from landlord.protocol.refusal import Refusal
from landlord.protocol.tournaments import SOLO_SEAT
from landlord.service.clock import Clock
from landlord.service.live.sessions import Session
from landlord.service.ports import Desks
from landlord.service.tournaments.floor import Floor
from landlord.service.tournaments.references import References
from landlord.service.tournaments.specs import board_desk
from landlord.store.database import Database
from landlord.store.players import Identity
from landlord.store.tournaments import entries, rows
from landlord.store.tournaments.entries import Visit


class Playing:
    def __init__(self, database: Database, clock: Clock, desks: Desks, floor: Floor, references: References) -> None:
        self._database, self._clock, self._desks = database, clock, desks
        self._floor, self._references = floor, references

    async def play(self, session: Session, tournament_id: str) -> str:
        async with session.visitor.seating:
            found = await self._entered(session, tournament_id)
            desk, solo = await self._floor.find(found.desk_id), found.tournament.format == "solo"
            if desk and (desk.boards or not solo):
                if session.player.id not in desk.occupants():
                    await self._leave_finished_board(session)
                    await self._desks.submit(desk.id, c.Sit(session.player, None))
                return desk.id
            if solo:
                return await self._next_board(session, tournament_id)
            if found.tournament.status == "open":
                raise rows.refusal("not_started", "this tournament has not started")
            raise rows.refusal("no_desk", "you have no desk in this round; the next round seats you")

    async def _entered(self, session: Session, tournament_id: str) -> Visit:
        """To play the day's deals is to enter them."""
        found = await self._database.read(entries.visit, tournament_id, session.player.id)
        if found.tournament.day and found.state != "in":
            _finished_board(session)
            who = Identity(session.player, session.token_hash)
            found = found._replace(
                state=await self._database.write(entries.enter, tournament_id, who, None, self._clock.now())
            )
        entries.check_playing(found)
        return found

    async def _next_board(self, session: Session, tournament_id: str) -> str:
        # This is read again, since the last board may have ended after the first reading.
        tournament, _, _, last_board = await self._database.read(entries.visit, tournament_id, session.player.id)
        if last_board == tournament.total:
            raise rows.refusal("all_played", "you have played every board")
        board = (await self._database.read(rows.deals, tournament))[last_board]
        await self._leave_finished_board(session)
        spec = board_desk(tournament, {SOLO_SEAT: session.player}, [board], tournament.desk_code(session.player.id))
        desk = await self._desks.create(spec)
        try:  # An end or a removal in the meantime found no desk to close.
            entries.check_playing(await self._database.read(entries.visit, tournament_id, session.player.id))
        except Refusal:
            await self._floor.tell(desk.id, c.Close("tournament"))
            raise
        self._references.prepare(tournament, board)
        return desk.id

    async def _leave_finished_board(self, session: Session) -> None:
        if desk := _finished_board(session):
            await self._floor.tell(desk.id, c.Leave(session.player.id))


def _finished_board(session: Session) -> Desk | None:
    """The player's desk, if it has played all its boards. Any other seat is in the way."""
    desk = session.visitor.seated_at.desk if session.visitor.seated_at else None
    if desk and (desk.boards or not desk.policy.sealed):
        raise Refusal("already_seated")
    return desk
