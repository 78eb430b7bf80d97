"""A club's live desks, read from the lists that every desk keeps."""

import orjson
from sqlalchemy import Connection, select

from landlord.protocol.clubs import ClubDesk
from landlord.store.clubs import Club, find, member_ids, people_named
from landlord.store.tables import desks, seats
from landlord.store.writes import FIRST_IN_QUEUE

NUMBERS = range(1, 21)


def code_of(club_id: str, number: int) -> str:
    """Nobody can type this code. Codes are unique, so of two nodes that open a club's next desk, only one succeeds."""
    return f"{club_id}-{number}"


def live(connection: Connection, club_id: str) -> list[ClubDesk]:
    numbers = {code_of(club_id, number): number for number in NUMBERS}
    rows = connection.execute(select(desks.c.code, desks.c.id, desks.c.listing).where(desks.c.code.in_(numbers))).all()
    queued = select(seats).where(seats.c.desk_id.in_([row.id for row in rows]), seats.c.seat >= FIRST_IN_QUEUE)
    waiters = connection.execute(queued.order_by(seats.c.seat)).all()
    named = people_named(connection, [waiter.player_id for waiter in waiters])
    return [
        {
            "desk": row.id,
            "number": numbers[row.code],
            "phase": (listing := orjson.loads(row.listing))["phase"],
            "seats": listing["seats"],
            "queue": [named[waiter.player_id] for waiter in waiters if waiter.desk_id == row.id],
        }
        for row in sorted(rows, key=lambda row: numbers[row.code])
    ]


def attendance(connection: Connection, club_id: str) -> tuple[list[ClubDesk], set[str]]:
    """The live desks, and the ids of those who sit or queue at them and are online."""
    found = live(connection, club_id)
    online = select(seats.c.player_id).where(seats.c.desk_id.in_([desk["desk"] for desk in found]), ~seats.c.offline)
    return found, set(connection.scalars(online))


def with_members(connection: Connection, club_id: str) -> tuple[Club | None, set[str], list[ClubDesk]]:
    """The desks are read first, so that someone who joins and sits meanwhile is not taken for an outsider."""
    found = live(connection, club_id)
    return find(connection, club_id), member_ids(connection, club_id), found
