"""What admins look up and change, and the log of what they did."""

from typing import Any, Literal, NamedTuple
from unicodedata import normalize

from sqlalchemy import ColumnElement, Connection, Row, func, insert, or_, select, tuple_, update

from landlord.protocol.refusal import Refusal
from landlord.store import accounts as logins
from landlord.store import meta, reports
from landlord.store.directory import OFFLINE_SEAT
from landlord.store.players import hash_token, new_token
from landlord.store.tables import accounts, admin_log, desks, players, seats
from landlord.store.tournaments import rows as tournaments

Only = Literal["muted", "banned", "waiting", "moderators"]
Kind = Literal[
    "close", "mute", "unmute", "ban", "unban", "announce", "drain", "new_token",
    "rename", "password", "close_report", "approve", "unapprove", "appoint", "dismiss", "take_down",
]  # fmt: skip
_WAITING = accounts.c.username.is_not(None) & ~players.c.approved & ~players.c.banned


class Actor(NamedTuple):
    address: str = ""  # the operator's
    moderator: str | None = None  # a player's id


class Action(NamedTuple):
    at: int
    address: str
    action: Kind
    target: str = ""  # the id of a desk, player, tournament or node; never a name, which its player may erase
    detail: str = ""
    moderator: str | None = None


class Logged(NamedTuple):
    number: int
    action: Action
    name: str | None  # the target's, if that is a player who still exists
    username: str | None  # the moderator's, likewise


class PlayerRow(NamedTuple):
    id: str
    name: str
    program: bool
    face: int | None
    created_at: int
    seen_at: int
    banned: bool
    muted_until: int
    approved: bool
    moderator: bool
    username: str | None
    desk: str | None


def record(connection: Connection, action: Action) -> None:
    connection.execute(insert(admin_log), action._asdict())


def sanction(connection: Connection, action: Action, values: dict[str, Any]) -> None:
    """Change the player who is the action's target, and log it, in one transaction."""
    target = _lock_target(connection, action)
    if action.action in ("approve", "appoint") and target.username is None:
        raise Refusal("forbidden", "a guest must make an account first", rule="guest")
    if action.action == "appoint" and target.set_by_moderator:
        message = "a moderator reset this password and knows it; have the player change it, or reset it yourself"
        raise Refusal("forbidden", message, rule="known_password")
    connection.execute(update(players).where(players.c.id == action.target).values(values))
    if action.action in ("mute", "ban"):
        reports.close_all_of(connection, action.target, "muted" if action.action == "mute" else "banned")
    record(connection, action)


def reset_password(connection: Connection, action: Action, password_hash: str) -> str:
    """Return the account's username."""
    username: str | None = _lock_target(connection, action).username
    if username is None:
        raise Refusal("forbidden", "a guest has no password", rule="guest")
    logins.reset_password(connection, action.target, password_hash, by_moderator=action.moderator is not None)
    record(connection, action)
    return username


def close_report(connection: Connection, action: Action, report_id: str) -> None:
    action = action._replace(target=reports.reported_in(connection, report_id) or "")
    if action.target:
        _lock_target(connection, action)
    if reports.close(connection, report_id, "closed"):
        record(connection, action)


def take_down(connection: Connection, action: Action) -> None:
    tournaments.take_down(connection, action.target, action.at)
    record(connection, action)


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(players.join(accounts)).where(_WAITING)) or 0


def replace_token(connection: Connection, key: str, now: int) -> str:
    token = new_token()
    meta.put(connection, key, hash_token(token))
    record(connection, Action(now, "database", "new_token"))
    return token


def actions(connection: Connection, before: int | None, limit: int) -> list[Logged]:
    """Newest first."""
    query = select(admin_log.c.number, players.c.name, accounts.c.username, *admin_log.c[Action._fields])
    query = query.outerjoin_from(admin_log, players, players.c.id == admin_log.c.target)
    query = query.outerjoin(accounts, accounts.c.player_id == admin_log.c.moderator)
    if before is not None:
        query = query.where(admin_log.c.number < before)
    rows = connection.execute(query.order_by(admin_log.c.number.desc()).limit(limit))
    return [Logged(number, Action(*fields), name, username) for number, name, username, *fields in rows]


def find_players(
    connection: Connection, search: str, only: Only | None, now: int, before: tuple[int, str] | None, limit: int
) -> list[PlayerRow]:
    """Newest first, from just before a creation time and an id."""
    own = [players.c[field] for field in PlayerRow._fields if field in players.c]
    query = select(*own, accounts.c.username, seats.c.desk_id).outerjoin_from(players, accounts)
    query = query.outerjoin(seats, seats.c.player_id == players.c.id)
    if search:
        query = query.where(_matches(search))
    if only:
        muted = players.c.muted_until > now
        filters = {"muted": muted, "banned": players.c.banned, "waiting": _WAITING, "moderators": players.c.moderator}
        query = query.where(filters[only])
    if before:
        query = query.where(tuple_(players.c.created_at, players.c.id) < before)
    rows = connection.execute(query.order_by(players.c.created_at.desc(), players.c.id.desc()).limit(limit))
    return [PlayerRow._make(row) for row in rows]


def census(connection: Connection) -> tuple[dict[str, int], int]:
    """The desks in each phase, and the seats whose player is offline."""
    phases = connection.execute(select(desks.c.phase, func.count()).group_by(desks.c.phase))
    offline = select(func.count()).where(OFFLINE_SEAT)
    return {row[0]: row[1] for row in phases}, connection.scalar(offline) or 0


def held_seats(connection: Connection, desk_ids: list[str]) -> set[tuple[str, int]]:
    """The desk and seat of each person there, but for those who left in mid-hand."""
    rows = connection.execute(select(seats.c.desk_id, seats.c.seat).where(seats.c.desk_id.in_(desk_ids)))
    return {(row.desk_id, row.seat) for row in rows}


def _lock_target(connection: Connection, action: Action) -> Row[Any, Any]:
    """The lock holds off an appointment, so a moderator can never act on another, nor on themselves."""
    is_moderator = connection.scalar(select(players.c.moderator).where(players.c.id == action.target).with_for_update())
    if is_moderator is None:
        raise Refusal("not_found", "there is no such player")
    if is_moderator and action.moderator:
        raise Refusal("forbidden", "only the operator may act on a moderator", rule="moderator")
    account = select(accounts.c.username, accounts.c.set_by_moderator).outerjoin_from(players, accounts)
    return connection.execute(account.where(players.c.id == action.target)).one()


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
