"""The installation's own few values."""

import secrets

from sqlalchemy import Connection, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.schema import Table

from landlord.store.tables import meta


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_…`."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def get(connection: Connection, key: str) -> str | None:
    value: str | None = connection.scalar(select(meta.c.value).where(meta.c.key == key))
    return value


def put(connection: Connection, key: str, value: str) -> None:
    insert = upsert(connection, meta).values(key=key, value=value)
    connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_={"value": value}))


def put_first(connection: Connection, key: str, value: str) -> bool:
    """Return whether the key was new; if not, it keeps its value."""
    insert = upsert(connection, meta).values(key=key, value=value).on_conflict_do_nothing()
    return connection.scalar(insert.returning(meta.c.key)) is not None


def probe(connection: Connection) -> None:
    put(connection, "probe", secrets.token_hex(8))  # SQLite skips a write that changes nothing.
