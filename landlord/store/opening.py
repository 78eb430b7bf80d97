"""Opening a database: making sure that it is ours and not in use, and migrating it."""

import sqlite3
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, inspect, make_url, text
from sqlalchemy.exc import ArgumentError

from landlord.store.database import DEADLINE, Database, Postgres, Sqlite
from landlord.store.errors import CannotOpen, StorageError

VERSION_TABLE = "landlord_version"
SMALLEST_PAGE = 512
_PACKAGE = Path(__file__).parent.parent
MIGRATIONS = next(folder for folder in (_PACKAGE / "migrations", _PACKAGE.parent / "migrations") if folder.is_dir())


def locate(db: str) -> Path | URL:
    """What the `db` setting names: a SQLite file, or a PostgreSQL database."""
    if "://" not in db:
        return Path(db).expanduser().resolve()
    try:
        url = make_url(db)
    except (ArgumentError, ValueError):
        raise CannotOpen("db is not a valid URL") from None
    if url.get_backend_name() == "sqlite" and url.database:
        return Path(url.database).resolve()
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise CannotOpen("db must be a SQLite path or a postgresql:// URL")
    return url


async def open_database(db: str, *, exclusive: bool = False, create: bool = True) -> Database:
    """A server opens a SQLite file `exclusive`; a command may work beside it. Raises CannotOpen."""
    place = locate(db)
    name = str(place)  # a URL prints without its password
    if isinstance(place, Path):
        database: Database = _open_sqlite(place, exclusive, create)
    else:
        try:
            database = Postgres(place)
        except ImportError:
            raise CannotOpen('PostgreSQL needs the cluster extra: pip install ".[cluster]"') from None
    try:
        database.deadline = None
        await database.write(_migrate, name)
        database.deadline = DEADLINE
    except BaseException as error:
        await database.close()
        if isinstance(error, StorageError):
            raise CannotOpen(f"cannot use the database {name}: {error}") from None
        raise
    return database


def another_pool(db: str) -> Database:
    """More connections to a PostgreSQL database that is already open."""
    return Postgres(make_url(db))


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


def _open_sqlite(path: Path, exclusive: bool, create: bool) -> Sqlite:
    exists = check_file(path)
    if not exists and not create:
        raise CannotOpen(f"there is no database at {path}")
    with ExitStack() as held:
        try:
            if not exists:
                path.touch(0o600)  # it holds the cards of running hands
            if exclusive:
                held.enter_context(FileLock(f"{path}.lock", blocking=False, thread_local=False))
        except Timeout:
            raise CannotOpen(f"another server is using the database {path}") from None
        except OSError as error:
            raise CannotOpen(f"cannot write the database {path}: {error.strerror}") from None
        return Sqlite(path, held.pop_all().close)


def _inspect_untouched(path: Path) -> None:
    """Before any pragma or lock file. Without a WAL beside it, `immutable` keeps SQLite from making one."""
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as file:
        tables = [name for (name,) in file.execute("SELECT name FROM sqlite_master")]
        rows = file.execute(f"SELECT version_num FROM {VERSION_TABLE}").fetchall() if VERSION_TABLE in tables else []
    _check_is_ours(str(path), tables, [version for (version,) in rows])


def _check_is_ours(name: str, tables: list[str], versions: Iterable[str]) -> None:
    if tables and VERSION_TABLE not in tables:
        raise CannotOpen(f"{name} is not a Landlord database: it holds another program's tables")
    known = {script.revision for script in ScriptDirectory.from_config(alembic_config()).walk_revisions()}
    if unknown := set(versions) - known:
        raise CannotOpen(f"the database {name} is from a newer release of Landlord (schema {min(unknown)}): upgrade")


def _migrate(connection: Connection, name: str) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 60000"))
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('landlord'))"))  # nodes may start together
        tables = inspect(connection).get_table_names()
        versions: Iterable[str] = (
            connection.scalars(text(f"SELECT version_num FROM {VERSION_TABLE}")) if VERSION_TABLE in tables else []
        )
        _check_is_ours(name, tables, versions)
    command.upgrade(alembic_config(connection), "head")
