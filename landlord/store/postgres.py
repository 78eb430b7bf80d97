"""Connections to PostgreSQL, directly or through a pooler such as PgBouncer."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import asyncpg
from sqlalchemy import Connection, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import await_only, greenlet_spawn

from landlord.desk.codec import FORMAT
from landlord.store.database import DEADLINE, Database
from landlord.store.errors import StorageError
from landlord.store.postgres_url import FOR_US, PostgresUrl
from landlord.store.prepared import STATEMENTS

T = TypeVar("T")

# A frozen node must not hold its row locks past its lease, and a commit must wait for the disk.
# Any setting of synchronous_commit but `off` does that, and a stricter one is the host's to choose.
_SETTINGS = """SELECT
    set_config('idle_in_transaction_session_timeout', '3000', {local}),
    set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), {local})"""


class Postgres(Database):
    """A transaction runs whole on one greenlet. We say BEGIN ourselves, so that `Prepared` can go around SQLAlchemy."""

    def __init__(self, url: PostgresUrl) -> None:
        create = partial(create_async_engine, "postgresql+asyncpg://", hide_parameters=True)
        super().__init__(create())  # for bulk copies
        self._pool = create(pool_size=8, isolation_level="AUTOCOMMIT")
        self._parameters = {"application_name": f"landlord-{FORMAT}", **url.parameters}
        self._losses = 0  # of connections
        self.faults += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
        event.listen(self.engine.sync_engine, "do_connect", self._connect)
        event.listen(self._pool.sync_engine, "do_connect", self._connect_for_pool)
        event.listen(self._pool.sync_engine, "checkout", self._check)

    async def close(self) -> None:
        await super().close()
        with suppress(TimeoutError, *self.faults):
            await asyncio.wait_for(self._pool.dispose(), 1)

    def _read(self, work: Callable[[Connection], T]) -> Awaitable[T]:
        return greenlet_spawn(self._transaction, work, begin=False)

    def _write(self, work: Callable[[Connection], T], *, begin: bool = True) -> Awaitable[T]:
        return greenlet_spawn(self._transaction, work, begin=begin)

    def _transaction(self, work: Callable[[Connection], T], *, begin: bool) -> T:
        """Each statement of a read sees the latest commits with or without a BEGIN, so it saves those round trips."""
        with self._pool.sync_engine.connect() as connection:
            driver: Any = connection.connection.driver_connection
            pooled = connection.info["pooled"]
            try:
                if not begin and not pooled:
                    return work(connection)
                with connection.begin():
                    await_only(driver.execute(f"BEGIN; {_SETTINGS.format(local='true')}" if pooled else "BEGIN"))
                    result = work(connection)
                    await_only(driver.execute("COMMIT"))
                return result
            except BaseException as error:
                self._abort(connection, driver, error)
                raise

    def _abort(self, connection: Connection, driver: asyncpg.Connection, error: BaseException) -> None:
        """A connection goes back to the pool only after a rollback. A cancelled one is cut, as its server may hang."""
        self._losses += driver.is_closed()
        clean = False
        try:
            if isinstance(error, Exception) and not driver.is_closed():
                with suppress(*self.faults):
                    if driver.is_in_transaction():
                        await_only(driver.execute("ROLLBACK"))
                    clean = True
        finally:
            if not clean:
                driver.terminate()
                connection.invalidate()

    def _check(self, connection: Any, record: Any, _: object) -> None:
        """Once one connection is lost, those as old are probably dead too. The pool then opens another."""
        if record.info["losses"] != self._losses or connection.driver_connection.is_closed():
            connection.driver_connection.terminate()
            raise DisconnectionError

    def _connect_for_pool(self, dialect: Any, record: Any, *_: object) -> Any:
        connection = self._connect(dialect, record)
        record.info["losses"] = self._losses
        if not record.info["pooled"]:
            record.info[STATEMENTS] = {}
        return connection

    def _connect(self, dialect: Any, record: Any, *_: object) -> Any:
        """Behind a pooler, each transaction may get another session, so nothing may be kept in one."""
        connection, pooled = await_only(self._open())
        record.info["pooled"] = pooled

        async def opened() -> asyncpg.Connection:
            return connection

        unnamed = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": lambda: ""} if pooled else {}
        return dialect.loaded_dbapi.connect(async_creator_fn=opened, **unnamed)

    async def _open(self) -> tuple[asyncpg.Connection, bool]:
        given = {key: value for key, value in self._parameters.items() if key not in FOR_US}
        seconds = int(self._parameters.get("connect_timeout", 0)) or DEADLINE
        try:
            connection = await asyncpg.connect(
                f"postgresql://?{urlencode(given)}", ssl=self._system_tls, timeout=seconds, statement_cache_size=0
            )
        except TimeoutError:
            raise StorageError(f"no connection in {seconds:g} s") from None
        except ssl.SSLCertVerificationError as error:
            hint = "set sslrootcert to the file of its authority"
            raise StorageError(f"its certificate is not trusted ({error.verify_message}): {hint}") from None
        except FileNotFoundError:
            for key in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
                if key in given and not Path(given[key]).exists():
                    raise StorageError(f"there is no {key} file {given[key]}") from None
            raise
        except ValueError as error:
            raise StorageError(str(error)) from None
        try:
            async with connection.transaction():
                # A pooler greets us with a process id of its own making.
                pooled: bool = await connection.fetchval("SELECT pg_backend_pid()") != connection.get_server_pid()
                if not pooled:
                    await connection.execute(_SETTINGS.format(local="false"))
        except BaseException:
            connection.terminate()
            raise
        return connection, pooled

    @cached_property
    def _system_tls(self) -> ssl.SSLContext | None:
        """For `sslrootcert=system`, which the driver would take for the name of a file."""
        given = self._parameters
        if given.get("sslrootcert") != "system":
            return None
        context = ssl.create_default_context()
        context.set_alpn_protocols(["postgresql"])
        if "sslcert" in given:
            context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword", ""))
        return context
