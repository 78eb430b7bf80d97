"""What a member sees of a club."""

from datetime import date

from sqlalchemy import Connection

from landlord.protocol.clubs import Club, ClubScores
from landlord.service.clock import Clock
from landlord.service.clubs.evenings import evening_of, week_of
from landlord.service.ports import Roster
from landlord.store import club_desks, club_scores, clubs
from landlord.store.database import Database


class ClubPages:
    def __init__(self, database: Database, clock: Clock, roster: Roster, time_zone: str | None) -> None:
        self._database, self._clock, self._roster, self._time_zone = database, clock, roster, time_zone

    async def club(self, club_id: str, viewer_id: str) -> Club:
        club = await self._database.read(self._read_club, club_id, viewer_id, self._clock.now())
        members = {member["player"]["id"]: member for member in club["members"] if member["role"] in clubs.INSIDERS}
        for player in await self._roster.unseated_among(list(members)):
            members[player.id]["here"] = True
        return club

    async def scores(self, club_id: str, viewer_id: str) -> ClubScores:
        return await self._database.read(self._read_scores, club_id, viewer_id, self._clock.now())

    def _read_club(self, connection: Connection, club_id: str, viewer_id: str, now: int) -> Club:
        role, club = clubs.check_member(connection, club_id, viewer_id), _found(connection, club_id)
        live = club_desks.live(connection, club_id)
        present = club_desks.present(connection, [desk["desk"] for desk in live])
        return {
            "id": club.id,
            "name": club.name,
            "role": role,
            "invite": club.invite,
            "options": club.options,
            "approval": club.approval,
            "members": [
                {"player": player, "role": theirs, "here": present.get(player["id"], False)}
                for player, theirs in clubs.people(connection, club_id)
                if role == "owner" or theirs in clubs.INSIDERS
            ],
            "desks": [desk for desk in live if any(desk["seats"])],
            "hands": club.hands,
            "evening": date.fromordinal(evening_of(self._time_zone, club, now)).isoformat(),
        }

    def _read_scores(self, connection: Connection, club_id: str, viewer_id: str, now: int) -> ClubScores:
        clubs.check_member(connection, club_id, viewer_id)
        tonight = evening_of(self._time_zone, _found(connection, club_id), now)
        return {
            "tonight": club_scores.table(connection, club_id, tonight),
            "week": club_scores.table(connection, club_id, week_of(tonight)),
            "all_time": club_scores.table(connection, club_id, 0),
        }


def _found(connection: Connection, club_id: str) -> clubs.Club:
    if club := clubs.find(connection, club_id):
        return club
    raise clubs.not_found()
