"""Opening a database: making sure that it is ours and not in use, and migrating it."""

import asyncio
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import Connection, inspect, make_url, text

from landlord.store import leases, postgres_url
from landlord.store.database import DEADLINE, Database, Sqlite
from landlord.store.errors import CannotOpen, StorageError
from landlord.store.postgres_url import PostgresUrl

VERSION_TABLE = "landlord_version"
SMALLEST_PAGE = 512
LEASE_WAIT = 6  # seconds, to outlast the lease of a server that was killed
# A node that is frozen, or cut off from NATS, has no lease, but it keeps its connections.
_OTHER_RELEASES = text(
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
    "AND application_name ~ '^landlord(-[0-9]+)?$' AND application_name <> current_setting('application_name')"
)
_PACKAGE = Path(__file__).parent.parent
MIGRATIONS = next(folder for folder in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if folder.is_dir())


class _InUse(CannotOpen):
    """The database is in use by a server, though perhaps by one that was just killed."""


def locate(db: str) -> Path | PostgresUrl:
    """What the `db` setting names: a SQLite file, or a PostgreSQL database."""
    if re.match(r"sqlite(\+\w+)?:///.", db):
        return Path(make_url(db).database or "").resolve()
    return postgres_url.parse(db) if postgres_url.names_a_server(db) else Path(db).expanduser().resolve()


async def open_database(
    db: str, *, exclusive: bool = False, create: bool = True, revision: str | None = "head"
) -> Database:
    """A server opens a SQLite file `exclusive`; a command may work beside it. Raises CannotOpen.

    The schema is migrated to `revision`, unless that is None, and never while an older server uses it.
    """
    place = locate(db)
    with ExitStack() as while_migrating:
        if isinstance(place, Path):
            exists = check_file(place)
            if not exists and not create:
                raise CannotOpen(f"there is no database at {place}")
            if exists and not exclusive and revision and _is_behind(_inspect_untouched(place)):
                while_migrating.enter_context(lock_file(place, _older_server(str(place))))
            database: Database = _open_sqlite(place, exclusive, exists)
        else:
            database = another_pool(db)
        try:
            if revision:
                await _migrate_when_free(database, str(place), revision)
        except BaseException as error:
            await database.close()
            if isinstance(error, StorageError):
                raise CannotOpen(f"cannot use the database {place}: {error}") from None
            raise
    return database


def another_pool(db: str) -> Database:
    """Connections to a PostgreSQL database, with no look at what it holds."""
    try:
        from landlord.store.postgres import Postgres
    except ImportError:
        raise CannotOpen('PostgreSQL needs the cluster extra: pip install ".[cluster]"') from None
    return Postgres(postgres_url.parse(db))


@contextmanager
def lock_file(path: Path, if_taken: str) -> Iterator[None]:
    """The lock that a server of any release holds on its SQLite file."""
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(f"{path}.lock", blocking=False, thread_local=False))
        except Timeout:
            raise CannotOpen(if_taken) from None
        except OSError as error:
            raise CannotOpen(f"cannot write the database {path}: {error.strerror}") from None
        yield


def revisions(connection: Connection, name: str) -> list[str]:
    """A PostgreSQL database's schema revision, or none if it is empty. Raises CannotOpen unless it is ours."""
    tables = inspect(connection).get_table_names()
    query = text(f"SELECT version_num FROM {VERSION_TABLE}")
    return _check_is_ours(name, tables, list(connection.scalars(query)) if VERSION_TABLE in tables else [])


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def check_file(path: Path) -> bool:
    """Return whether there is a database at `path`. Raises CannotOpen, having changed nothing, unless it is ours."""
    try:
        if path.is_dir():
            raise CannotOpen(f"the database {path} is a folder")
        size = path.stat().st_size if path.exists() else 0
        if not size:
            return False
        if size < SMALLEST_PAGE:  # SQLite would take a file of one byte for an empty database
            raise CannotOpen(f"{path} is not a Landlord database: it is too small")
        _inspect_untouched(path)
    except OSError as error:
        raise CannotOpen(f"cannot use the database {path}: {error.strerror}") from None
    except sqlite3.OperationalError as error:
        raise CannotOpen(f"cannot use the database {path}: {error}") from None
    except sqlite3.DatabaseError as error:
        raise CannotOpen(f"{path} is not a Landlord database, or is damaged: {error}") from None
    return True


def _open_sqlite(path: Path, exclusive: bool, exists: bool) -> Sqlite:
    try:
        if not exists:
            path.touch(0o600)  # it holds the cards of running hands
    except OSError as error:
        raise CannotOpen(f"cannot write the database {path}: {error.strerror}") from None
    with ExitStack() as held:
        if exclusive:
            held.enter_context(lock_file(path, f"another server is using the database {path}"))
        return Sqlite(path, held.pop_all().close)


def _inspect_untouched(path: Path) -> list[str]:
    """Reads the file before anything is written. Without a WAL beside it, `immutable` keeps SQLite from making one."""
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as file:
        tables = [name for (name,) in file.execute("SELECT name FROM sqlite_master")]
        rows = file.execute(f"SELECT version_num FROM {VERSION_TABLE}").fetchall() if VERSION_TABLE in tables else []
    return _check_is_ours(str(path), tables, [version for (version,) in rows])


def _check_is_ours(name: str, tables: list[str], versions: list[str]) -> list[str]:
    if tables and VERSION_TABLE not in tables:
        raise CannotOpen(f"{name} is not a Landlord database: it holds another program's tables")
    known = {script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()}
    if unknown := set(versions) - known:
        raise CannotOpen(f"the database {name} is from a newer release of Landlord (schema {min(unknown)}): upgrade")
    return versions


def _is_behind(versions: list[str]) -> bool:
    return bool(versions) and versions != ScriptDirectory.from_config(alembic_config()).get_heads()


def _older_server(name: str) -> str:
    return f"an older release of Landlord is using the database {name}: stop all its servers first"


async def _migrate_when_free(database: Database, name: str, revision: str) -> None:
    database.deadline, give_up_at = None, time.monotonic() + LEASE_WAIT
    while True:
        try:
            await database.write(_migrate, name, revision)
            break
        except _InUse:
            if time.monotonic() > give_up_at:
                raise
            await asyncio.sleep(0.5)
    database.deadline = DEADLINE


def _migrate(connection: Connection, name: str, revision: str) -> None:
    if connection.dialect.name == "postgresql":
        if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
            raise CannotOpen(
                f"the database {name} is in {encoding}, and names need UTF8: "
                "make one with createdb --encoding UTF8 --template template0"
            )
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 60000"))
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('landlord'))"))  # nodes may start together
        if _is_behind(revisions(connection, name)):
            leases.lock_out_newcomers(connection)
            if leases.live(connection) or connection.scalar(_OTHER_RELEASES):
                raise _InUse(_older_server(name))
    command.upgrade(alembic_config(connection), revision)
