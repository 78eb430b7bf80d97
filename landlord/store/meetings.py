"""How often each two people have met in rated hands."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, bindparam, select

from landlord.ratings.weights import Meetings, Pair
from landlord.store.prepared import Prepared, upsert
from landlord.store.tables import meetings

_THIS_PAIR = meetings.c.player_id == bindparam("player"), meetings.c.other_id == bindparam("other")
_LOAD = Prepared(select(meetings.c.hands, meetings.c.last_at).where(*_THIS_PAIR))
_STORE = upsert(meetings)


def load(connection: Connection, pairs: Collection[Pair]) -> dict[Pair, Meetings]:
    found = {pair: _LOAD.fetch(connection, player=pair[0], other=pair[1]) for pair in pairs}
    return {pair: Meetings(*rows[0]) if rows else Meetings() for pair, rows in found.items()}


def store(connection: Connection, changed: Mapping[Pair, Meetings]) -> None:
    """The players' rows must be locked."""
    rows = [{"player_id": player, "other_id": other, **new._asdict()} for (player, other), new in changed.items()]
    _STORE.run(connection, rows)
