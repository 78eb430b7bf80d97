"""Desks in storage: the journal, and the tables that follow from it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Protocol

from sqlalchemy import Connection, LargeBinary, bindparam, cast, delete, insert, select, text, update

from landlord.desk.codec import Damaged, Unreadable, restore
from landlord.desk.state import Desk
from landlord.protocol.options import Options
from landlord.records.build import FinishedHand
from landlord.store import directory, leases, meta, set_aside
from landlord.store.database import Database
from landlord.store.errors import Conflict, Rejected, StorageError
from landlord.store.prepared import ROWS_AT_ONCE, Prepared
from landlord.store.set_aside import Cause
from landlord.store.tables import desks, journal, seats
from landlord.store.writes import Stored, Write, listed, seat_rows

Loaded = Stored | Damaged | Unreadable
HandEndHandler = Callable[[Connection, Sequence[FinishedHand]], None]
_DESK = bindparam("desk", type_=desks.c.id.type)
_APPEND = Prepared(insert(journal))
# The fence of `leases.hold` and the rows, in one round trip.
_APPEND_FENCED = Prepared(
    text(
        "INSERT INTO journal (desk_id, version, body) "
        "SELECT * FROM unnest(CAST(:desks AS text[]), CAST(:versions AS bigint[]), CAST(:bodies AS bytea[])) "
        "WHERE EXISTS (SELECT FROM nodes WHERE id = :node FOR KEY SHARE) RETURNING version"
    )
)
_TRIM = Prepared(delete(journal).where(journal.c.desk_id == _DESK, journal.c.version < bindparam("kept")))
_RELIST = Prepared(update(desks).where(desks.c.id == _DESK))
_UNSEAT = Prepared(delete(seats).where(seats.c.desk_id == _DESK))
_SEAT = Prepared(insert(seats))


class DeskStore(Protocol):
    """What running desks need of storage. Every call may raise StorageError."""

    async def commit(self, writes: Sequence[Write]) -> None:
        """All or none. Raises Conflict for a second seat, or a version that is already taken."""

    async def load(self, ids: Sequence[str]) -> dict[str, Loaded]:
        """Desks that do not exist are left out."""

    async def set_aside(self, desk_id: str, cause: Cause, detail: str, at: int) -> None:
        """End a desk and free its seats, but keep its journal."""

    async def bring_back(self) -> list[str]:
        """Restore the desks set aside that this release can read, unless one of their players has sat elsewhere."""

    async def ids(self) -> list[str]:
        """Of the desks that this process should run."""

    async def open_quick(self, options: Options, limit: int) -> list[tuple[str, int]]:
        """Quick-match desks with these options, and their free seats, fullest first."""

    async def probe(self) -> None:
        """Write something, to see whether that works."""


class SqlDeskStore:
    def __init__(self, database: Database, handlers: Sequence[HandEndHandler]) -> None:
        """The handlers run in order, in the transaction that stores the end of a hand."""
        self.database, self._handlers = database, handlers
        self.lease: str | None = None  # on PostgreSQL, the node that every write must still be

    async def commit(self, writes: Sequence[Write]) -> None:
        if len(writes) <= ROWS_AT_ONCE and all(map(_only_appends, writes)):
            await self.database.write_one(_append, writes, self.lease)
        else:
            await self.database.write(_commit, writes, self.lease, self._handlers)

    async def load(self, ids: Sequence[str]) -> dict[str, Loaded]:
        rows = await self.database.read(_journal_rows, ids)
        loaded: dict[str, Loaded] = {}
        for desk_id, group in groupby(rows, key=lambda row: row[0]):
            (version, snapshot), *entries = [(version, body) for _, version, body in group]
            try:
                loaded[desk_id] = Stored(*restore(snapshot or b"", version or 0, entries))
            except (Damaged, Unreadable) as fault:
                loaded[desk_id] = fault
        return loaded

    async def set_aside(self, desk_id: str, cause: Cause, detail: str, at: int) -> None:
        await self.database.write(_set_aside, desk_id, cause, detail, at, self.lease)

    async def bring_back(self) -> list[str]:
        back = []
        for desk_id in await self.database.read(set_aside.waiting):
            with suppress(Damaged, Unreadable, Conflict, Rejected):  # each leaves the rows where they were
                if await self.database.write(_bring_back, desk_id):
                    back.append(desk_id)
        return back

    async def ids(self) -> list[str]:
        query = select(desks.c.id) if self.lease is None else select(desks.c.id).where(desks.c.node_id == self.lease)
        return await self.database.read(lambda connection: list(connection.scalars(query)))

    async def open_quick(self, options: Options, limit: int) -> list[tuple[str, int]]:
        return await self.database.read(directory.open_quick, options, limit)

    async def probe(self) -> None:
        await self.database.write(meta.probe)


def _journal_rows(connection: Connection, ids: Sequence[str]) -> list[tuple[str, int, bytes]]:
    """A desk with no journal at all gives one row of nulls."""
    body = cast(journal.c.body, LargeBinary)  # damage can leave a SQLite value of any type
    joined = desks.outerjoin(journal, journal.c.desk_id == desks.c.id)
    query = select(desks.c.id, journal.c.version, body).select_from(joined).where(desks.c.id.in_(ids))
    return [(row[0], row[1], row[2]) for row in connection.execute(query.order_by(desks.c.id, journal.c.version))]


def _only_appends(write: Write) -> bool:
    return not (write.is_snapshot or write.relist or write.seats is not None or write.desk.closed)


def _commit(
    connection: Connection, writes: Sequence[Write], lease: str | None, handlers: Sequence[HandEndHandler]
) -> None:
    _append(connection, writes, lease)
    writes = [w for w in writes if not _only_appends(w)]
    if not writes:
        return
    if finished := [w.finished for w in writes if w.finished]:
        for handle in handlers:
            handle(connection, finished)
    if closed := [w.desk.id for w in writes if w.desk.closed]:
        _remove(connection, closed)
        writes = [w for w in writes if not w.desk.closed]
    if created := [w.desk for w in writes if w.version == 1]:
        _list(connection, created, lease)
    _RELIST.run(
        connection, [{**listed(w.desk)._asdict(), "desk": w.desk.id} for w in writes if w.relist and w.version > 1]
    )
    _TRIM.run(connection, [{"desk": w.desk.id, "kept": w.version} for w in writes if w.is_snapshot and w.version > 1])
    _UNSEAT.run(connection, [{"desk": w.desk.id} for w in writes if w.seats is not None])
    _SEAT.run(connection, [row._asdict() for w in writes for row in w.seats or ()])


def _append(connection: Connection, writes: Sequence[Write], lease: str | None) -> None:
    if lease is None:
        return _APPEND.run(connection, [{"desk_id": w.desk.id, "version": w.version, "body": w.body} for w in writes])
    ids, versions, bodies = [w.desk.id for w in writes], [w.version for w in writes], [w.body for w in writes]
    if writes and not _APPEND_FENCED.fetch(connection, desks=ids, versions=versions, bodies=bodies, node=lease):
        raise StorageError(leases.LOST)


def _list(connection: Connection, created: Sequence[Desk], lease: str | None) -> None:
    rows = [{"id": d.id, "node_id": lease, "quick": d.policy.matchmade, **listed(d)._asdict()} for d in created]
    connection.execute(insert(desks), rows)


def _set_aside(connection: Connection, desk_id: str, cause: Cause, detail: str, at: int, lease: str | None) -> None:
    if lease is not None:
        leases.hold(connection, lease)
    set_aside.keep(connection, desk_id, cause, detail, at)
    _remove(connection, [desk_id])


def _bring_back(connection: Connection, desk_id: str) -> bool:
    rows = set_aside.take(connection, desk_id)
    if not rows:  # another node was quicker
        return False
    (version, snapshot), *entries = rows
    desk, _ = restore(snapshot, version, entries)
    _APPEND.run(connection, [{"desk_id": desk_id, "version": row[0], "body": row[1]} for row in rows])
    _list(connection, [desk], None)
    _SEAT.run(connection, [row._asdict() for row in seat_rows(desk)])
    return True


def _remove(connection: Connection, ids: Sequence[str]) -> None:
    for column in (journal.c.desk_id, seats.c.desk_id, desks.c.id):
        connection.execute(delete(column.table).where(column.in_(ids)))
