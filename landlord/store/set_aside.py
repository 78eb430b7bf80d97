"""The journals of desks that could not be run."""

from collections.abc import Sequence
from typing import Literal

from sqlalchemy import BigInteger, Connection, LargeBinary, cast, delete, insert, literal, select

from landlord.store import directory
from landlord.store.tables import journal, set_aside

Cause = Literal["damaged", "unreadable", "failing", "closed"]
MAY_RETURN: tuple[Cause, ...] = ("unreadable", "failing")  # another release, or a mended database, may run these


def keep(connection: Connection, desk_id: str, cause: Cause, detail: str, at: int) -> None:
    # Damage can leave a SQLite value of any type, hence the casts.
    values = (journal.c.desk_id, cast(journal.c.version, BigInteger), cast(journal.c.body, LargeBinary))
    notes = (literal(at, BigInteger), literal(cause), literal(detail))
    rows = select(*values, *notes).where(journal.c.desk_id == desk_id)
    connection.execute(insert(set_aside).from_select(["desk_id", "version", "body", "at", "cause", "detail"], rows))


def waiting(connection: Connection) -> list[str]:
    return list(connection.scalars(select(set_aside.c.desk_id).where(set_aside.c.cause.in_(MAY_RETURN)).distinct()))


def take(connection: Connection, desk_id: str) -> Sequence[tuple[int, bytes]]:
    """Remove a desk's rows, and return their versions and bodies in order."""
    taken = delete(set_aside).where(set_aside.c.desk_id == desk_id).returning(set_aside.c.version, set_aside.c.body)
    return sorted((version, body) for version, body in connection.execute(taken))


def forget_player(connection: Connection, player_id: str) -> None:
    """Delete the journals that hold a player's id, and so their name."""
    found = directory.mentioning(connection, set_aside, player_id)
    connection.execute(delete(set_aside).where(set_aside.c.desk_id.in_(found)))
