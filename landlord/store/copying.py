"""Copying an installation from one database to another, whole or not at all."""

from collections.abc import AsyncIterator, Callable, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, MetaData, Row, Table, delete, func, insert, literal, null, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from landlord.store import leases, tables
from landlord.store.database import Database, describe
from landlord.store.errors import StorageError
from landlord.store.opening import VERSION_TABLE

AT_ONCE = 500  # rows
LEASES = ("presence", "nodes")  # these end with their processes, so they stay behind


class CannotCopy(Exception):
    """One line that says why. The target is as it was."""


class Tally(NamedTuple):
    """A row count and a checksum. It sums hashes, because two databases may sort rows differently."""

    rows: int = 0
    checksum: int = 0

    def plus(self, rows: Sequence[Row[Any]]) -> "Tally":
        hashes = (int.from_bytes(blake2b(repr(tuple(row)).encode(), digest_size=16).digest()) for row in rows)
        return Tally(self.rows + len(rows), self.checksum + sum(hashes))


async def copy(
    source: Database,
    target: Database,
    copied: Callable[[str, int], None],
    *,
    live: bool = False,
    schema: MetaData = tables.metadata,
) -> None:
    """`copied` hears of each table and its rows, once they have been read back. Raises CannotCopy or StorageError.

    With `live`, servers may go on using a PostgreSQL source, and the copy is of one moment.
    `schema` is for two databases that are both of an older release.
    """
    try:
        async with source.engine.begin() as reader, target.engine.begin() as writer:
            await _claim(reader, "source", shared=live)
            await _claim(writer, "target")
            for table in await _make_room(writer, schema):
                copied(table.name, await _copy_table(table, reader, writer))
    except (*source.faults, *target.faults) as error:
        raise StorageError(describe(error)) from None


def copied_tables(schema: MetaData = tables.metadata) -> list[Table]:
    return [table for table in schema.sorted_tables if table.name not in (*LEASES, VERSION_TABLE)]


async def _claim(connection: AsyncConnection, role: str, *, shared: bool = False) -> None:
    """Make sure that no server uses the database. A SQLite file was already locked when it was opened."""
    if connection.dialect.name == "postgresql":
        await connection.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        await connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        await connection.execute(text("SET LOCAL synchronous_commit = on"))
        if not shared and await connection.run_sync(lambda each: bool(leases.live(each))):
            raise CannotCopy(f"a server is using the {role} database: stop it first")


async def _make_room(writer: AsyncConnection, schema: MetaData) -> list[Table]:
    """Return the tables to fill. A server that was only tried out has left its own few values, and those may go."""
    to_fill = copied_tables(schema)
    for table in to_fill:
        if table.name != "meta" and await writer.scalar(select(literal(1)).select_from(table).limit(1)):
            raise CannotCopy(f"the target database is not empty: it has rows in {table.name}")
    for name in ("meta", *LEASES):
        await writer.execute(delete(schema.tables[name]))
    return to_fill


async def _copy_table(table: Table, reader: AsyncConnection, writer: AsyncConnection) -> int:
    sent = stored = Tally()
    async for rows in _batches(table, reader):
        await writer.execute(insert(table), [row._asdict() for row in rows])
        sent = sent.plus(rows)
    async for rows in _batches(table, writer):
        stored = stored.plus(rows)
    if stored != sent:
        raise CannotCopy(f"the copy of {table.name} differs from its source ({stored.rows} rows for {sent.rows})")
    if writer.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        await writer.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
    return sent.rows


async def _batches(table: Table, connection: AsyncConnection) -> AsyncIterator[Sequence[Row[Any]]]:
    columns: list[ColumnElement[Any]] = [
        null().label(column.name) if column.references(table.metadata.tables["nodes"].c.id) else column
        for column in table.c
    ]
    async with connection.stream(select(*columns)) as result:
        async for rows in result.partitions(AT_ONCE):
            yield rows
