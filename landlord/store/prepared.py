"""Statements that run for every move or hand. They go straight to the driver, as SQLAlchemy would cost far more."""

from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from sqlalchemy import ClauseElement, ColumnElement, Connection, Table, bindparam, text
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType
from sqlalchemy.util import await_only

ROWS_AT_ONCE = 32  # in one INSERT on SQLite, whose driver keeps a compiled statement for each count
STATEMENTS = "statements"  # the key, in a PostgreSQL connection's `info`, of those that its session has prepared
Values = Mapping[str, Any]


class Prepared:
    """Every parameter is given by name. Values are not converted, so SQLite gives a boolean back as 0 or 1."""

    def __init__(self, statement: Any) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], tuple[str, Sequence[str]]] = {}

    def run(self, connection: Connection, rows: Sequence[Values]) -> None:
        if not rows:
            return
        if not _is_direct(connection):
            connection.execute(self._statement, rows)
            return
        driver: Any = connection.connection.driver_connection
        sql, names = self._compile(connection, rows[0])
        if connection.dialect.name == "postgresql":
            await_only(_prepare(connection, sql).executemany([[row[name] for name in names] for row in rows]))
        elif sql.startswith("INSERT"):
            # Many rows go in one statement, since after each statement this thread has to win the GIL back.
            head, _, rest = sql.partition(" VALUES ")
            marks, _, tail = rest.partition(")")
            for start in range(0, len(rows), ROWS_AT_ONCE):
                some = rows[start : start + ROWS_AT_ONCE]
                many = f"{head} VALUES {'),'.join([marks] * len(some))}){tail}"
                driver.execute(many, [row[name] for row in some for name in names])
        else:
            driver.executemany(sql, [[row[name] for name in names] for row in rows])

    def fetch(self, connection: Connection, **values: Any) -> Sequence[Sequence[Any]]:
        if not _is_direct(connection):
            return connection.execute(self._statement, values).all()
        sql, names = self._compile(connection, values)
        ordered = [values[name] for name in names]
        if connection.dialect.name == "postgresql":
            return list(await_only(_prepare(connection, sql).fetch(*ordered)))
        driver: Any = connection.connection.driver_connection
        ordered = [orjson.dumps(value).decode() if isinstance(value, list) else value for value in ordered]
        return list(driver.execute(sql, ordered))

    def _compile(self, connection: Connection, values: Values) -> tuple[str, Sequence[str]]:
        key = connection.dialect.name, *values
        if key not in self._compiled:
            compiled = self._statement.compile(dialect=connection.dialect, column_keys=list(values))
            self._compiled[key] = compiled.string, compiled.positiontup
        return self._compiled[key]


def upsert(table: Table) -> Prepared:
    """Stores whole rows in place of any with the same key. Both databases spell this alike."""
    names, key = table.c.keys(), table.primary_key.columns.keys()
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in key)
    insert = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)})"
    return Prepared(text(f"{insert} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {changes}"))


class _Among(FunctionElement[bool]):
    inherit_cache = True


def among(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """Whether the column is in the list given to `fetch` as `name`. Unlike `in_`, it has one text for any length."""
    return _Among(column, bindparam(name, type_=NullType()))


@compiles(_Among)
def _spell_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    parts: list[ClauseElement] = list(element.clauses)
    column, given = (compiler.process(part, **options) for part in parts)
    if compiler.dialect.name == "postgresql":
        return f"{column} = ANY({given})"
    return f"{column} IN (SELECT value FROM json_each({given}))"


def _is_direct(connection: Connection) -> bool:
    return connection.dialect.driver == "pysqlite" or STATEMENTS in connection.info


def _prepare(connection: Connection, sql: str) -> Any:
    statements = connection.info[STATEMENTS]
    if sql not in statements:
        driver: Any = connection.connection.driver_connection
        statements[sql] = await_only(driver.prepare(sql))
    return statements[sql]
