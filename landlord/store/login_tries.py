"""Counts of failed logins. A try is counted before it is judged, so that tries made at once cannot pass the limit."""

from collections.abc import Mapping

from sqlalchemy import Connection, case, delete, select, update

from landlord.protocol.refusal import Refusal
from landlord.store.meta import upsert
from landlord.store.tables import login_tries

WINDOW = 60_000


def take(connection: Connection, limits: Mapping[str, int], now: int) -> None:
    """Count a try against each key. Refuses, and so counts none, if that passes a key's limit."""
    tries, expires_at = login_tries.c.tries, login_tries.c.expires_at
    fresh = {"tries": 1, "expires_at": now + WINDOW}
    again = {
        "tries": case((expires_at > now, tries + 1), else_=1),
        "expires_at": case((expires_at > now, expires_at), else_=now + WINDOW),
    }
    for key in sorted(limits):
        counting = (
            upsert(connection, login_tries)
            .values(key=key, **fresh)
            .on_conflict_do_update(index_elements=["key"], set_=again)
        )
        row = connection.execute(counting.returning(tries, expires_at)).one()
        if row.tries > limits[key]:
            raise Refusal("rate_limited", "too many failed logins", retry_ms=row.expires_at - now)
    expired = select(login_tries.c.key).where(expires_at <= now).with_for_update(skip_locked=True)
    connection.execute(delete(login_tries).where(login_tries.c.key.in_(expired)))


def refund(connection: Connection, limits: Mapping[str, int]) -> None:
    for key in sorted(limits):
        connection.execute(update(login_tries).where(login_tries.c.key == key).values(tries=login_tries.c.tries - 1))
