"""What admins look up and change, and the log of what they did."""

from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, tuple_, update

from landlord.protocol.refusal import Refusal
from landlord.store import meta
from landlord.store.players import hash_token, new_token
from landlord.store.tables import accounts, admin_log, desks, players, seats

Sanction = Literal["muted", "banned"]
Kind = Literal["close", "mute", "unmute", "ban", "unban", "announce", "drain", "new_token"]


class Action(NamedTuple):
    at: int
    address: str
    action: Kind
    target: str = ""  # the id of a desk, player or node; never a name, which its player may erase
    detail: str = ""


class Logged(NamedTuple):
    number: int
    action: Action
    name: str | None  # the target's, if that is a player who still exists


class PlayerRow(NamedTuple):
    id: str
    name: str
    program: bool
    created_at: int
    seen_at: int
    banned: bool
    muted_until: int
    username: str | None
    desk: str | None


def record(connection: Connection, action: Action) -> None:
    connection.execute(insert(admin_log), action._asdict())


def sanction(connection: Connection, action: Action, values: dict[str, Any]) -> None:
    """Change the player who is the action's target, and log it, in one transaction."""
    if not connection.execute(update(players).where(players.c.id == action.target).values(values)).rowcount:
        raise Refusal("not_found", "there is no such player")
    record(connection, action)


def replace_token(connection: Connection, key: str, now: int) -> str:
    token = new_token()
    meta.put(connection, key, hash_token(token))
    record(connection, Action(now, "database", "new_token"))
    return token


def actions(connection: Connection, before: int | None, limit: int) -> list[Logged]:
    """Newest first."""
    query = select(admin_log.c.number, players.c.name, *(admin_log.c[field] for field in Action._fields))
    query = query.outerjoin_from(admin_log, players, players.c.id == admin_log.c.target)
    if before is not None:
        query = query.where(admin_log.c.number < before)
    rows = connection.execute(query.order_by(admin_log.c.number.desc()).limit(limit))
    return [Logged(number, Action(*fields), name) for number, name, *fields in rows]


def find_players(
    connection: Connection, search: str, only: Sanction | None, now: int, before: tuple[int, str] | None, limit: int
) -> list[PlayerRow]:
    """Newest first, from just before a creation time and an id."""
    own = [players.c[field] for field in PlayerRow._fields if field in players.c]
    query = select(*own, accounts.c.username, seats.c.desk_id).outerjoin_from(players, accounts)
    query = query.outerjoin(seats, seats.c.player_id == players.c.id)
    if search:
        query = query.where(_matches(search))
    if only:
        query = query.where(players.c.banned if only == "banned" else players.c.muted_until > now)
    if before:
        query = query.where(tuple_(players.c.created_at, players.c.id) < before)
    rows = connection.execute(query.order_by(players.c.created_at.desc(), players.c.id.desc()).limit(limit))
    return [PlayerRow._make(row) for row in rows]


def census(connection: Connection) -> tuple[dict[str, int], int]:
    """The desks in each phase, and the seats whose player is offline."""
    phases = connection.execute(select(desks.c.phase, func.count()).group_by(desks.c.phase))
    offline = select(func.count()).where(seats.c.offline == True)  # noqa: E712
    return {row[0]: row[1] for row in phases}, connection.scalar(offline) or 0


def held_seats(connection: Connection, desk_ids: list[str]) -> set[tuple[str, int]]:
    """The desk and seat of each person there, but for those who left in mid-hand."""
    rows = connection.execute(select(seats.c.desk_id, seats.c.seat).where(seats.c.desk_id.in_(desk_ids)))
    return {(row.desk_id, row.seat) for row in rows}


def _matches(search: str) -> ColumnElement[bool]:
    # SQLite folds the case of ASCII alone, so other scripts are tried in their usual cases, and full width as half.
    others = [] if search.isascii() else [search.lower(), search.upper(), search.title(), normalize("NFKC", search)]
    spellings = sorted({search, *others})
    named = (
        column.icontains(text, autoescape=True)
        for column in (players.c.name, accounts.c.username)
        for text in spellings
    )
    return or_(players.c.id == search, *named)
