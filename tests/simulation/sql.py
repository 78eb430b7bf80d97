"""The real SQL, on SQLite in memory and the virtual clock. It fails as the store in memory does."""

import sqlite3

from sqlalchemy import create_engine
from sqlalchemy.exc import IntegrityError
from sqlalchemy.pool import StaticPool

from landlord.app import HAND_END_HANDLERS
from landlord.store import desks, tables
from landlord.store.database import Database
from landlord.store.errors import Conflict
from tests.simulation.storage import MemoryStore

# One engine for all runs, since it keeps the compiled statements.
_ENGINE = create_engine("sqlite://", poolclass=StaticPool)


def empty_database():
    """A connection that outlives every simulated process."""
    _ENGINE.dispose()
    connection = _ENGINE.connect()
    connection.exec_driver_sql("PRAGMA foreign_keys=ON")
    tables.metadata.create_all(connection)
    connection.commit()
    return connection


def transaction(connection, work):
    driver = connection.connection.driver_connection
    with connection.begin():
        driver.execute("BEGIN")
        return work(connection)


class SqlStore(MemoryStore, Database):
    """A DeskStore that also writes the real tables, and the Database of the same process."""

    def __init__(self, life):
        MemoryStore.__init__(self, life)
        Database.__init__(self, engine=None)

    def _store(self, writes):
        try:
            transaction(self._world.sql, lambda each: desks._commit(each, writes, None, HAND_END_HANDLERS))
        except (IntegrityError, sqlite3.IntegrityError) as error:
            raise Conflict(str(error)) from None
        super()._store(writes)

    async def _read(self, work, afterwards=lambda: None):
        await self._reach_disk()
        result = transaction(self._world.sql, work)
        afterwards()
        await self._answer()
        return result

    def _write(self, work):
        return self._read(work, self._world.referee.written)
