"""A club's desks: seating its members together, and keeping everyone else out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from landlord.desk import commands as c
from landlord.desk.rotation import LONGEST_QUEUE
from landlord.protocol.clubs import ClubDesk
from landlord.protocol.refusal import Refusal
from landlord.service.live.notices import EndWatch
from landlord.service.live.seating import Seating, check_unseated
from landlord.service.live.sessions import Session
from landlord.service.ports import Desks, Post
from landlord.store import club_desks, clubs
from landlord.store.database import Database

TRIES = 8
# Someone else took the seat or opened the desk first, or the desk has just closed.
OVERTAKEN = ("desk_full", "already_seated", "not_found")


class ClubDesks:
    def __init__(self, database: Database, desks: Desks, seating: Seating, post: Post) -> None:
        self._database, self._desks, self._seating, self._post = database, desks, seating, post

    async def play(self, session: Session, club_id: str, *, queue: bool) -> str:
        """Seat or queue a member with the others. Without `queue`, they open another desk rather than wait."""
        player_id = session.player.id
        async with self._as_member(club_id, player_id):
            await self.align(club_id)  # A crash may have come between a change to the club and its own call.
            own = session.visitor.seated_at
            if own and own.desk.club == club_id and not queue and own.desk.waiter(player_id):
                await self._submit(own.desk.id, c.Unqueue(player_id))
            for _ in range(TRIES - 1):
                try:
                    return await self._try_to_seat(session, club_id, queue)
                except Refusal as refusal:
                    if refusal.code not in OVERTAKEN:
                        raise
            return await self._try_to_seat(session, club_id, queue)

    @asynccontextmanager
    async def entering(self, session: Session, desk_id: str, invite: str | None) -> AsyncIterator[str | None]:
        """Gives the invite with which to sit or watch at any desk. At a club's, membership takes its place."""
        check_unseated(session)
        desk = None if invite else await self._desks.state(desk_id)
        if desk is None or desk.club is None:
            yield invite
        else:
            async with self._as_member(desk.club, session.player.id, Refusal("not_found")):
                yield desk.invite

    async def align(self, club_id: str, former: str | None = None) -> None:
        """Bring the desks in line with the club's rules and members. `former` has just stopped being one."""
        club, members, live = await self._database.read(club_desks.with_members, club_id)
        for desk in live:
            await self._submit(desk["desk"], c.ImposeOptions(club.options) if club else c.Close("club_deleted"))
            seated = [seat["player"] for seat in desk["seats"] if seat and "level" not in seat["player"]]
            for player_id in {player["id"] for player in [*seated, *desk["queue"]]} - members:
                await self._submit(desk["desk"], c.Leave(player_id, "removed"))
            if former and former not in members:
                self._post(EndWatch(former, desk["desk"]))

    async def close_all(self, club_id: str) -> None:
        for desk in await self._database.read(club_desks.live, club_id):
            await self._submit(desk["desk"], c.Close("club_deleted"))

    @asynccontextmanager
    async def _as_member(self, club_id: str, player_id: str, refusal: Refusal | None = None) -> AsyncIterator[None]:
        """Asks again afterwards, since a removal in between found no seat or watch to end."""
        if await self._database.read(clubs.is_member, club_id, player_id):
            yield
            if await self._database.read(clubs.is_member, club_id, player_id):
                return
            await self.align(club_id, player_id)
        raise refusal or clubs.not_found()

    async def _try_to_seat(self, session: Session, club_id: str, queue: bool) -> str:
        if (own := session.visitor.seated_at) and own.desk.club == club_id:  # The request was sent twice.
            return own.desk.id
        check_unseated(session)
        club, _, live = await self._database.read(club_desks.with_members, club_id)
        if club is None:
            raise clubs.not_found()
        if best := choose(live, session.player.id, queue=queue, rotation=bool(club.options["rotation"])):
            desk = await self._desks.state(best["desk"])
            await self._seating.join(session, desk.id, desk.invite, queue=None not in best["seats"])
            return desk.id
        number = min(set(club_desks.NUMBERS) - {desk["number"] for desk in live}, default=None)
        if number is None:
            raise Refusal("forbidden", f"a club has {len(club_desks.NUMBERS)} desks at most", rule="club_desks")
        return (await self._seating.create(session, club.options, club_desks.code_of(club_id, number), club_id)).id

    async def _submit(self, desk_id: str, command: c.Command) -> None:
        try:
            await self._desks.submit(desk_id, command)
        except Refusal as refusal:
            if refusal.code not in ("not_found", "not_seated"):
                raise


def choose(live: list[ClubDesk], player_id: str, *, queue: bool, rotation: bool) -> ClubDesk | None:
    """Where people are comes before where a seat is free. The same list gives everyone the same desk."""
    ranked = []
    for desk in live:
        seats = [seat for seat in desk["seats"] if seat]
        if any(seat["player"]["id"] == player_id for seat in seats):  # They left it in mid-hand.
            return desk
        bots = sum("level" in seat["player"] for seat in seats)
        online = sum(seat["online"] for seat in seats) - bots
        has_room = len(seats) < 3 or (rotation and bots > len(desk["queue"]))
        if has_room or (queue and online and len(desk["queue"]) < LONGEST_QUEUE):
            ranked.append(((not online, not has_room, len(desk["queue"]), -online, desk["number"]), desk))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None
