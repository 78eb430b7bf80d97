"""Making what was deleted leave a SQLite database's files. PostgreSQL does this at its own pace, with autovacuum.

The writer runs with `secure_delete`, which overwrites deleted rows. Their earlier versions stay in the write-ahead log.
"""

import sqlite3
from contextlib import suppress

from landlord.store.database import Database, Sqlite
from landlord.store.errors import StorageError

READER_WAIT_MS = 20  # Moves wait behind this, so a long reader such as a backup is not waited for.
_VACUUMED = 1  # in the file's user_version


async def empty_log(database: Database) -> bool:
    """Return False if a reader still needs the log. Raises StorageError."""
    return await database.between_writes(_empty_log) if isinstance(database, Sqlite) else True


async def vacuum_once(database: Database) -> None:
    """The first release left deleted rows in free space on some systems. Call this before serving."""
    if isinstance(database, Sqlite):
        usual, database.deadline = database.deadline, None
        with suppress(StorageError):  # With no room for it now, the next start tries again.
            await database.between_writes(_vacuum_once)
        database.deadline = usual


def _empty_log(file: sqlite3.Connection) -> bool:
    (usual,) = file.execute("PRAGMA busy_timeout").fetchone()
    file.execute(f"PRAGMA busy_timeout={READER_WAIT_MS}")
    try:
        busy, *_ = file.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        file.execute(f"PRAGMA busy_timeout={usual}")
    return not busy


def _vacuum_once(file: sqlite3.Connection) -> None:
    if file.execute("PRAGMA user_version").fetchone()[0] < _VACUUMED:
        file.execute("VACUUM")
        file.execute(f"PRAGMA user_version={_VACUUMED}")
        _empty_log(file)
