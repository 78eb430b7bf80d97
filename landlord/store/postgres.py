"""Connections to PostgreSQL, directly or through a pooler such as PgBouncer."""

import ssl
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlencode

import asyncpg
from sqlalchemy import Connection, event
from sqlalchemy.ext.asyncio import create_async_engine
from sqlalchemy.util import await_only

from landlord.desk.codec import FORMAT
from landlord.store.database import DEADLINE, Database
from landlord.store.errors import StorageError
from landlord.store.postgres_url import FOR_US, PostgresUrl

T = TypeVar("T")

# A frozen node must not hold its row locks past its lease, and a commit must wait for the disk.
# Any setting of synchronous_commit but `off` does that, and a stricter one is the host's to choose.
_SETTINGS = """SELECT
    set_config('idle_in_transaction_session_timeout', '3000', {local}),
    set_config('synchronous_commit', coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on'), {local})"""


class Postgres(Database):
    def __init__(self, url: PostgresUrl) -> None:
        super().__init__(create_async_engine("postgresql+asyncpg://", pool_size=8, hide_parameters=True))
        self._parameters = {"application_name": f"landlord-{FORMAT}", **url.parameters}
        self.faults += (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
        event.listen(self.engine.sync_engine, "do_connect", self._connect)

    async def _transaction(self, work: Callable[[Connection], T]) -> T:
        def with_settings(connection: Connection) -> T:
            if connection.info["pooled"]:
                connection.exec_driver_sql(_SETTINGS.format(local="true"))
            return work(connection)

        return await super()._transaction(with_settings)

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
