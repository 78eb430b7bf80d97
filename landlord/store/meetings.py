"""How often each two people have met in rated hands."""

from collections.abc import Collection, Mapping
from functools import cache

from sqlalchemy import Connection, Executable, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite

from landlord.ratings.weights import Meetings, Pair
from landlord.store.tables import meetings

_LOAD = select(meetings.c.hands, meetings.c.last_at).where(
    meetings.c.player_id == bindparam("player"), meetings.c.other_id == bindparam("other")
)


def load(connection: Connection, pairs: Collection[Pair]) -> dict[Pair, Meetings]:
    rows = {pair: connection.execute(_LOAD, {"player": pair[0], "other": pair[1]}).first() for pair in pairs}
    return {pair: Meetings(*row) if row else Meetings() for pair, row in rows.items()}


def store(connection: Connection, changed: Mapping[Pair, Meetings]) -> None:
    """The players' rows must be locked."""
    if changed:
        rows = [{"player_id": player, "other_id": other, **new._asdict()} for (player, other), new in changed.items()]
        connection.execute(_upsert(connection.dialect.name), rows)


@cache
def _upsert(dialect: str) -> Executable:
    insert = postgresql.insert(meetings) if dialect == "postgresql" else sqlite.insert(meetings)
    changes = {field: insert.excluded[field] for field in Meetings._fields}
    return insert.on_conflict_do_update(index_elements=["player_id", "other_id"], set_=changes)
