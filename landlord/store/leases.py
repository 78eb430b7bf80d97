"""Leases: which nodes are alive, and whose the desks are. PostgreSQL only; its clock is the one that counts."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, cast, delete, extract, func, insert, select, text, update

from landlord.desk import codec
from landlord.store.errors import StorageError
from landlord.store.tables import desks, journal, nodes

_NOW = cast(extract("epoch", func.clock_timestamp()) * 1000, BigInteger)
LOST = "this node has lost its lease"
_RENEW = update(nodes).where(nodes.c.id == bindparam("node")).values(expires_at=_NOW + bindparam("lasts"))
_NODES = select(*nodes.c["id", "draining", "status"], (nodes.c.expires_at - _NOW).label("ms_left")).order_by(nodes.c.id)
ALONE = "alone-"  # begins the id of a server that has no bus, and so can share the database with nobody


class NodeRow(NamedTuple):
    id: str
    draining: bool
    status: bytes | None
    ms_left: int


class Head(NamedTuple):
    node: str | None
    version: int


def acquire(connection: Connection, node: str, lasts: int) -> str | None:
    """Return what is in the way, if anything is."""
    lock_out_newcomers(connection)
    others = connection.execute(select(nodes.c.id, nodes.c.format).where(nodes.c.expires_at > _NOW)).all()
    if formats := {other.format for other in others} - {codec.FORMAT}:
        return (
            f"the running nodes store desks in format {max(formats)}, and this release in format {codec.FORMAT}: "
            "stop them all first, and the hands will resume"
        )
    if others and any(name.startswith(ALONE) for name in (node, *(other.id for other in others))):
        return "another server is using this database; to run several, give each the same nats setting"
    connection.execute(delete(nodes).where(nodes.c.format != codec.FORMAT))  # or an expired one could renew
    connection.execute(insert(nodes).values(id=node, expires_at=_NOW + lasts, format=codec.FORMAT))
    return None


def lock_out_newcomers(connection: Connection) -> None:
    """Keep new nodes from joining until this transaction ends."""
    connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('landlord nodes'))"))


def renew(connection: Connection, node: str, lasts: int, status: bytes) -> list[NodeRow]:
    """Return every node, expired or not. An expired lease can be renewed until another node has reaped it."""
    connection.execute(_RENEW, {"node": node, "lasts": lasts, "status": status})
    return [NodeRow._make(row) for row in connection.execute(_NODES)]


def live(connection: Connection) -> list[NodeRow]:
    return [NodeRow._make(row) for row in connection.execute(_NODES) if row.ms_left > 0]


def hold(connection: Connection, node: str) -> None:
    """Fence a transaction. A takeover deletes the node's row, so it comes wholly before this or wholly after."""
    query = select(nodes.c.id).where(nodes.c.id == node).with_for_update(read=True, key_share=True)
    if connection.scalar(query) is None:
        raise StorageError(LOST)


def release(connection: Connection, node: str) -> None:
    """The foreign keys then free its desks and end its report of who is connected."""
    connection.execute(delete(nodes).where(nodes.c.id == node))


def reap(connection: Connection) -> list[str]:
    expired = select(nodes.c.id).where(nodes.c.expires_at <= _NOW).with_for_update(skip_locked=True)
    return list(connection.scalars(delete(nodes).where(nodes.c.id.in_(expired)).returning(nodes.c.id)))


def claim(connection: Connection, node: str, limit: int) -> list[str]:
    """Take some desks that have no owner."""
    free = select(desks.c.id).where(desks.c.node_id.is_(None)).limit(limit).with_for_update(skip_locked=True)
    if ids := list(connection.scalars(free)):
        connection.execute(update(desks).where(desks.c.id.in_(ids)).values(node_id=node))
    return ids


def give_up_desks(connection: Connection, node: str) -> None:
    """Waits for the node's writes that are in doubt, so that none lands after another node has loaded the desk."""
    connection.execute(select(nodes.c.id).where(nodes.c.id == node).with_for_update())
    connection.execute(update(desks).where(desks.c.node_id == node).values(node_id=None))


def mark_draining(connection: Connection, node: str) -> bool:
    """Return False if no other node would be left to run desks."""
    lock_out_newcomers(connection)
    if all(row.draining or row.id == node for row in live(connection)):
        return False
    connection.execute(update(nodes).where(nodes.c.id == node).values(draining=True))
    return True


def heads(connection: Connection, ids: Sequence[str]) -> dict[str, Head]:
    """The owner and latest version of each of these desks that exists."""
    version = select(func.max(journal.c.version)).where(journal.c.desk_id == desks.c.id).scalar_subquery()
    rows = connection.execute(select(desks.c.id, desks.c.node_id, version).where(desks.c.id.in_(ids)))
    return {desk_id: Head(node, latest or 0) for desk_id, node, latest in rows}
