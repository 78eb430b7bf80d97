"""A consistent copy of a database that is in use, as one SQLite file."""

import os
import sqlite3
import sys
import tempfile
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path

from sqlalchemy import MetaData

from landlord.store.copying import CannotCopy, copy
from landlord.store.errors import CannotOpen, StorageError
from landlord.store.opening import check_file, locate, open_database, revisions
from landlord.store.postgres_url import PostgresUrl

# A move's fsync waits for whatever else the disk has been given to write, so the copy is flushed a little at a time.
PAGES_AT_ONCE = 256


async def back_up(db: str, target: Path, *, replace: bool = False) -> None:
    """`target` appears whole or not at all. Nothing is migrated, so it is safe before an upgrade.

    Raises CannotOpen, with one line.
    """
    source = locate(db)
    try:
        _check_target(target, source, replace)
        with tempfile.TemporaryDirectory(prefix=".landlord-backup-", dir=target.parent) as folder:
            partial = Path(folder, "partial.db")
            partial.touch(0o600)  # it holds the cards of running hands
            if isinstance(source, Path):
                copy_file(source, partial)
            else:
                await _copy_rows(db, partial)
            finish(partial)
            partial.replace(target)
        sync_folder(target.parent)
    except (OSError, sqlite3.Error, StorageError, CannotCopy) as error:
        raise CannotOpen(f"cannot back up to {target}: {getattr(error, 'strerror', error)}") from None


def _check_target(target: Path, source: Path | PostgresUrl, replace: bool) -> None:
    if target.is_dir():
        raise CannotOpen(f"{target} is a folder; name the file to write")
    if str(target.resolve()) in (f"{source}{end}" for end in ("", "-wal", "-shm", ".lock")):
        raise CannotOpen(f"{target} is the database itself")
    if Path(f"{target}-wal").exists():  # SQLite would lay that log over the copy
        raise CannotOpen(f"{target}-wal exists, so a server is using {target} or died with it open")
    if target.exists() and not replace:
        raise CannotOpen(f"{target} exists; add --force to replace it")


def copy_file(source: Path, partial: Path) -> None:
    """One read transaction, which holds up no writer."""
    if not check_file(source):
        raise CannotOpen(f"there is no database at {source}")
    with (
        partial.open("ab") as file,
        closing(sqlite3.connect(source, isolation_level=None)) as live,
        closing(sqlite3.connect(partial)) as saved,
    ):
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master")  # Without this snapshot, each move would restart the copy.
        live.backup(saved, pages=PAGES_AT_ONCE, progress=lambda *_: os.fsync(file.fileno()))


async def _copy_rows(url: str, partial: Path) -> None:
    async with AsyncExitStack() as stack:
        stack.push_async_callback((live := await open_database(url, revision=None)).close)
        live.deadline = None
        if not (found := await live.read(revisions, name := str(locate(url)))):
            raise CannotOpen(f"the database {name} is empty")
        stack.push_async_callback((saved := await open_database(str(partial), revision=found[0])).close)
        saved.deadline, schema = None, MetaData()
        await saved.read(lambda connection: schema.reflect(connection))
        await copy(live, saved, lambda table, rows: None, live=True, schema=schema)


def finish(partial: Path) -> None:
    with closing(sqlite3.connect(partial)) as saved:
        saved.execute("PRAGMA journal_mode=DELETE")  # so that reading the backup leaves no files beside it
        if (verdict := saved.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise CannotOpen(f"the database is damaged: {verdict.splitlines()[-1]}")
    with partial.open("rb+") as file:
        _sync(file.fileno())


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network share has nothing stronger
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
