"""What a member sees of a club."""

from datetime import date

from landlord.protocol.clubs import Club, ClubScores
from landlord.service.clock import Clock
from landlord.service.clubs.evenings import evening_of, week_of
from landlord.service.ports import Roster
from landlord.store import club_desks, club_scores, clubs
from landlord.store.database import Database


class ClubPages:
    def __init__(self, database: Database, clock: Clock, roster: Roster, time_zone: str | None) -> None:
        self._read, self._clock, self._roster, self._time_zone = database.read, clock, roster, time_zone

    async def club(self, club_id: str, viewer_id: str) -> Club:
        club, role = await self._read(clubs.as_member, club_id, viewer_id)
        people = await self._read(clubs.people, club_id)
        live, here = await self._read(club_desks.attendance, club_id)
        members = [player["id"] for player, theirs in people if theirs in clubs.INSIDERS]
        here.update(player.id for player in await self._roster.unseated_among(members))
        return {
            "id": club.id,
            "name": club.name,
            "role": role,
            "invite": club.invite,
            "options": club.options,
            "approval": club.approval,
            "members": [
                {"player": player, "role": theirs, "here": theirs in clubs.INSIDERS and player["id"] in here}
                for player, theirs in people
                if role == "owner" or theirs in clubs.INSIDERS
            ],
            "desks": [desk for desk in live if any(desk["seats"])],
            "hands": club.hands,
            "evening": date.fromordinal(self._tonight(club)).isoformat(),
        }

    async def scores(self, club_id: str, viewer_id: str) -> ClubScores:
        club, _ = await self._read(clubs.as_member, club_id, viewer_id)
        tonight = self._tonight(club)
        return await self._read(club_scores.tables, club_id, tonight, week_of(tonight))

    def _tonight(self, club: clubs.Club) -> int:
        return evening_of(self._time_zone, club, self._clock.now())
