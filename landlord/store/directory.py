"""Lists of live desks and their players. Each covers the whole cluster, and all but the last read an index."""

from collections.abc import Sequence

import orjson
from sqlalchemy import Connection, LargeBinary, Table, func, literal, select, tuple_

from landlord.protocol import wire
from landlord.protocol.options import Options, with_defaults
from landlord.store.tables import desks, seats
from landlord.store.writes import FIRST_IN_QUEUE, FULL, SeatRow

SPARE_ROWS = 20
OFFLINE_SEAT = (seats.c.offline == True) & (seats.c.seat < FIRST_IN_QUEUE)  # noqa: E712
_DEFAULTS = with_defaults()  # An older release listed fewer options.


def lobby(connection: Connection, limit: int) -> list[wire.Listing]:
    """Public desks, the joinable ones first."""
    query = select(desks.c.listing).where(desks.c.vacancy >= 0).order_by(desks.c.vacancy, desks.c.id).limit(limit)
    return [orjson.loads(listing) for listing in connection.scalars(query)]


def open_quick(connection: Connection, options: Options, limit: int) -> list[tuple[str, int]]:
    """A desk keeps its options when the setting changes, so those with others are passed over until they empty."""
    order = desks.c.vacancy, desks.c.id
    waiting = select(*order, desks.c.listing).where(desks.c.quick == True, desks.c.vacancy < FULL)  # noqa: E712
    query = waiting = waiting.order_by(*order).limit(most := limit + SPARE_ROWS)
    found: list[tuple[str, int]] = []
    while True:
        rows = connection.execute(query).all()
        found += [(row.id, row.vacancy) for row in rows if _DEFAULTS | orjson.loads(row.listing)["options"] == options]
        if len(found) >= limit or len(rows) < most:
            return found[:limit]
        query = waiting.where(tuple_(*order) > (rows[-1].vacancy, rows[-1].id))


def page(connection: Connection, phase: str | None, after: str, limit: int) -> list[tuple[wire.Listing, str | None]]:
    """Desks and their nodes, in order of id."""
    query = select(desks.c.listing, desks.c.node_id).where(desks.c.id > after).order_by(desks.c.id).limit(limit)
    rows = connection.execute(query.where(desks.c.phase == phase) if phase else query)
    return [(orjson.loads(listing), node) for listing, node in rows]


def offline(connection: Connection, after: str, limit: int) -> list[SeatRow]:
    query = select(seats).where(OFFLINE_SEAT, seats.c.player_id > after)
    return [SeatRow(*row) for row in connection.execute(query.order_by(seats.c.player_id).limit(limit))]


def desk_of(connection: Connection, player_id: str) -> str | None:
    desk: str | None = connection.scalar(select(seats.c.desk_id).where(seats.c.player_id == player_id))
    return desk


def desks_of(connection: Connection, player_ids: Sequence[str]) -> dict[str, str]:
    query = select(seats.c.player_id, seats.c.desk_id).where(seats.c.player_id.in_(player_ids))
    return {row.player_id: row.desk_id for row in connection.execute(query)}


def is_playing(connection: Connection, player_id: str) -> bool:
    """Whether the player has a seat in a running hand."""
    query = select(desks.c.phase).join(seats, seats.c.desk_id == desks.c.id).where(seats.c.player_id == player_id)
    return connection.scalar(query) not in (None, "wait")


def desk_with_code(connection: Connection, code: str) -> str | None:
    desk: str | None = connection.scalar(select(desks.c.id).where(desks.c.code == code))
    return desk


def node_of(connection: Connection, desk_id: str) -> str | None:
    node: str | None = connection.scalar(select(desks.c.node_id).where(desks.c.id == desk_id))
    return node


def mentioning(connection: Connection, table: Table, player_id: str) -> list[str]:
    """The desks whose rows in this journal hold a player's id, and so perhaps their name. It reads every row."""
    find = func.pg_catalog.position if connection.dialect.name == "postgresql" else func.instr
    holds = find(table.c.body, literal(player_id.encode(), LargeBinary)) > 0
    return list(connection.scalars(select(table.c.desk_id).where(holds).distinct()))
