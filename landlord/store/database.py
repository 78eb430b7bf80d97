"""Transactions. Work is a plain function of a SQLAlchemy Connection, so the same code serves both databases."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError, SQLAlchemyError, StatementError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from landlord.store.errors import Conflict, Rejected, StorageError

P = ParamSpec("P")
T = TypeVar("T")
Work = Callable[Concatenate[Connection, P], T]

DEADLINE = 4.0  # seconds; below the ping timeout, since a connection's pongs wait behind its intent
LOCK_WAIT = 2.0
READERS = 2
_SQLITE_STATEMENT_FAULTS = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_TOOBIG}
# Classes of SQLSTATE: bad counts and values, triggers, deadlocks, bad SQL, limits, and damaged data.
_POSTGRES_STATEMENT_FAULTS = {"09", "0A", "21", "22", "27", "2F", "40", "42", "44", "54", "P0", "XX"}
_POSTGRES_CONFLICTS = "23"


class Database(ABC):
    """`read` and `write` call `work(connection, *args)`, and raise StorageError or Conflict."""

    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = engine
        self.deadline: float | None = DEADLINE  # a command that works in bulk sets None
        self.faults: tuple[type[Exception], ...] = (SQLAlchemyError, OSError)
        self._abandoned: set[asyncio.Future[Any]] = set()

    async def read(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._bounded(self._read(lambda connection: work(connection, *args, **kwargs)))

    async def write(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """One transaction, durable once this returns."""
        return await self._bounded(self._write(lambda connection: work(connection, *args, **kwargs)))

    async def write_one(self, work: Work[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `write`, for work that is a single statement, and so needs no BEGIN or COMMIT."""
        return await self._bounded(self._write(lambda connection: work(connection, *args, **kwargs), begin=False))

    async def close(self) -> None:
        with suppress(TimeoutError, *self.faults):
            await asyncio.wait_for(self.engine.dispose(), 1)

    @abstractmethod
    def _read(self, work: Callable[[Connection], T]) -> Awaitable[T]: ...

    @abstractmethod
    def _write(self, work: Callable[[Connection], T], *, begin: bool = True) -> Awaitable[T]: ...

    async def _bounded(self, work: Awaitable[T]) -> T:
        # Not asyncio.timeout: cancelling waits for a rollback, which a frozen server never answers.
        running = asyncio.ensure_future(work)
        try:
            await asyncio.wait([running], timeout=self.deadline)
            if running.done():
                return running.result()
            raise StorageError(f"no answer in {self.deadline:g} s")
        except (IntegrityError, sqlite3.IntegrityError) as error:
            raise Conflict(describe(error)) from None
        except self.faults as error:
            if _sqlstate(error).startswith(_POSTGRES_CONFLICTS):
                raise Conflict(describe(error)) from None
            raise (Rejected if _blames_the_statement(error) else StorageError)(describe(error)) from None
        finally:
            if not running.done():
                running.cancel()
                self._abandoned.add(running)
                running.add_done_callback(self._forget)

    def _forget(self, running: asyncio.Future[Any]) -> None:
        self._abandoned.discard(running)
        if not running.cancelled():
            running.exception()


class Sqlite(Database):
    """A transaction runs whole on a thread, so it costs one hop. Writes share one thread, so no two contend."""

    def __init__(self, path: Path, release: Callable[[], None] = lambda: None) -> None:
        url = URL.create("sqlite+pysqlite", database=str(path))
        options: dict[str, Any] = {"connect_args": {"timeout": LOCK_WAIT}, "hide_parameters": True}
        super().__init__(create_async_engine(url.set(drivername="sqlite+aiosqlite"), **options))  # for bulk copies
        self.path, self._release = path, release
        self.faults += (sqlite3.Error,)
        self.reader = create_engine(url, pool_size=READERS, **options)
        self._writer = create_engine(url, pool_size=1, **options)
        self._writing: Connection | None = None
        self._read_threads = ThreadPoolExecutor(READERS, "sqlite-reader")
        self._write_thread = ThreadPoolExecutor(1, "sqlite-writer")
        event.listen(self._writer, "connect", _make_durable)

    async def close(self) -> None:
        await super().close()
        await asyncio.get_running_loop().run_in_executor(self._write_thread, self._disconnect)
        self._write_thread.shutdown()
        self._release()

    async def between_writes(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run upkeep on the writer's connection, outside any transaction."""

        def upkeep() -> T:
            driver: Any = self._connection().connection.driver_connection
            return work(driver)

        return await self._bounded(asyncio.get_running_loop().run_in_executor(self._write_thread, upkeep))

    def _read(self, work: Callable[[Connection], T]) -> Awaitable[T]:
        def transaction() -> T:
            with self.reader.connect() as connection:
                return work(connection)

        return asyncio.get_running_loop().run_in_executor(self._read_threads, transaction)

    def _write(self, work: Callable[[Connection], T], *, begin: bool = True) -> Awaitable[T]:
        def transaction() -> T:
            connection = self._connection()
            try:
                if not begin:
                    return work(connection)
                with connection.begin():
                    driver: Any = connection.connection.driver_connection
                    driver.execute("BEGIN IMMEDIATE")
                    return work(connection)
            except BaseException:
                self._writing = None
                connection.close()  # the pool rolls back whatever a failed commit left open
                raise

        return asyncio.get_running_loop().run_in_executor(self._write_thread, transaction)

    def _connection(self) -> Connection:
        """The writer's. Bulk work, such as a VACUUM, keeps its temporary data on disk, since that can be large.

        Other work keeps it in memory, or a commit of many moves would copy each page that it changes to a new file.
        """
        connection = self._writing = self._writing or self._writer.connect()
        place = "FILE" if self.deadline is None else "MEMORY"
        if connection.info.get("temp_store") != place:
            driver: Any = connection.connection.driver_connection
            driver.execute(f"PRAGMA temp_store={place}")
            connection.info["temp_store"] = place
        return connection

    def _disconnect(self) -> None:
        self._read_threads.shutdown(cancel_futures=True)
        self.reader.dispose()
        if self._writing:
            self._writing.close()
        self._writer.dispose()  # last, since the last connection to close folds the WAL into the file


def describe(error: Exception) -> str:
    """The driver's own words, without the statement or its values."""
    cause = getattr(error, "orig", None) or error
    return next(iter(str(cause).splitlines()), "") or type(cause).__name__


def _sqlstate(error: Exception) -> str:
    return getattr(getattr(error, "orig", None) or error, "sqlstate", None) or ""


def _blames_the_statement(error: Exception) -> bool:
    cause = getattr(error, "orig", None) or error
    if code := getattr(cause, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE_STATEMENT_FAULTS
    if state := _sqlstate(error):
        return state[:2] in _POSTGRES_STATEMENT_FAULTS
    unsent = isinstance(error, StatementError) and not isinstance(error, DBAPIError)  # a value would not convert
    return unsent or isinstance(cause, sqlite3.DataError | sqlite3.ProgrammingError)


def _make_durable(connection: Any, _: Any) -> None:
    connection.isolation_level = None  # we say BEGIN ourselves, so that migrations are transactions too
    for pragma in (
        "journal_mode=WAL",
        "synchronous=FULL",
        "fullfsync=ON",  # on macOS a plain fsync stops at the drive's cache
        "foreign_keys=ON",
        "secure_delete=ON",  # an erased name must leave the file; builds of SQLite differ in their default
        f"journal_size_limit={2**24}",
    ):
        connection.execute(f"PRAGMA {pragma}")
