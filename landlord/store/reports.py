"""Recent chat, and the reports that quote it.

Every row goes with the player who wrote it or whom it is about, except that nobody can erase an open report of them.
"""

import secrets
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, tuple_, union, update

from landlord.desk import public
from landlord.protocol.moderation import Evidence, Filed, MyReport, Outcome, Reason, Report, SaidLine
from landlord.protocol.refusal import Refusal
from landlord.protocol.wire import Player
from landlord.records.build import timestamp
from landlord.store.meta import upsert
from landlord.store.players import by_id
from landlord.store.tables import chat_lines, players, report_lines, reports

DAY = 86_400_000
CHAT_KEPT = 3_600_000
REPORTS_KEPT = 30 * DAY
REPORTS_A_DAY = 10  # of one reporter
OWN_LINES, OTHER_LINES = 100, 50  # that one filing quotes: the reported player's, and everyone else's
MOST_LINES = 500  # A report that is filed again gains no more lines past this.

_QUOTED = "number", "at", "desk_id", "player_id", "text", "phrase"
_WITH_PLAYERS = reports.outerjoin(players, players.c.id == reports.c.player_id)
_NO_MODERATOR = players.c.moderator.is_not(True)


class Line(NamedTuple):
    at: int
    desk_id: str
    player_id: str
    text: str
    phrase: bool  # If so, `text` is the phrase's key.
    seated: str  # the ids of those who sat at the desk, between spaces


class Filing(NamedTuple):
    at: int
    reporter_id: str
    player_id: str
    reason: Reason
    note: str
    desk_id: str | None  # that the reporter follows now


def keep_line(connection: Connection, line: Line) -> None:
    connection.execute(insert(chat_lines), line._asdict())


def file(connection: Connection, filing: Filing) -> None:
    """A reporter has one open report of a player, so filing again adds to it, and a repeated request does no harm."""
    both = players.c.id.in_([filing.reporter_id, filing.player_id])
    locked = select(players.c.id, players.c.name).where(both).order_by(players.c.id).with_for_update()
    names = {row.id: row.name for row in connection.execute(locked)}
    if filing.player_id not in names:
        raise Refusal("not_found", "there is no such player")
    own = reports.c.reporter_id == filing.reporter_id
    still_open = own & (reports.c.player_id == filing.player_id) & reports.c.outcome.is_(None)
    report_id = connection.scalar(select(reports.c.id).where(still_open, reports.c.at > filing.at - REPORTS_KEPT))
    if report_id is None:
        today = connection.scalars(select(reports.c.at).where(own, reports.c.at > filing.at - DAY)).all()
        if len(today) >= REPORTS_A_DAY:
            message = f"a player may make {REPORTS_A_DAY} reports a day"
            raise Refusal("rate_limited", message, rule="reports", retry_ms=min(today) + DAY - filing.at)
        report_id = secrets.token_hex(10)
        fields = {key: getattr(filing, key) for key in ("at", "reporter_id", "player_id", "reason", "note")}
        connection.execute(insert(reports), {"id": report_id, "name": names[filing.player_id], **fields})
    else:
        changes = {"reason": filing.reason} | ({"note": filing.note} if filing.note else {})
        connection.execute(update(reports).where(reports.c.id == report_id).values(changes))
    quoted = connection.scalar(select(func.count()).where(report_lines.c.report_id == report_id)) or 0
    if lines := _evidence(connection, filing)[: max(0, MOST_LINES - quoted)]:
        rows = [{"report_id": report_id, **line._asdict()} for line in lines]
        connection.execute(upsert(connection, report_lines).on_conflict_do_nothing(), rows)


def page(
    connection: Connection, closed: bool, of_moderators: bool, after: tuple[int, str] | None, limit: int
) -> list[tuple[int, Report]]:
    """Each report with its time: the open ones oldest first, as a queue, or the closed ones newest first."""
    place = tuple_(reports.c.at, reports.c.id)
    query = select(reports, players.c.banned).select_from(_WITH_PLAYERS)
    query = query.where(reports.c.outcome.is_not(None) if closed else reports.c.outcome.is_(None))
    if not of_moderators:
        query = query.where(_NO_MODERATOR)
    if after:
        query = query.where(place < after if closed else place > after)
    order = (column.desc() if closed else column for column in reports.c["at", "id"])
    rows = connection.execute(query.order_by(*order).limit(limit)).all()
    quoted = select(report_lines).where(report_lines.c.report_id.in_([row.id for row in rows]))
    lines = connection.execute(quoted.order_by(report_lines.c.at, report_lines.c.number)).all()
    named = {row.player_id for row in [*rows, *lines]} | {row.reporter_id for row in rows}
    people: dict[str | None, Player | None] = {None: None}
    people.update({key: public.player(player) for key, player in by_id(connection, list(named - {None})).items()})
    chats: dict[str, list[Evidence]] = {}
    for line in lines:
        if line.player_id in people:
            chats.setdefault(line.report_id, []).append({**_said(line), "player": people[line.player_id]})
    return [
        (
            row.at,
            {
                **_filed(row),
                "id": row.id,
                "player": people[row.player_id],
                "name": row.name,
                "banned": bool(row.banned),
                "reporter": reporter,
                "chat": chats.get(row.id, []),
            },
        )
        for row in rows
        if row.player_id in people and (reporter := people.get(row.reporter_id))  # Either may be erased meanwhile.
    ]


def reported_in(connection: Connection, report_id: str) -> str | None:
    """None if the player has deleted their data."""
    row = connection.execute(select(reports.c.player_id).where(reports.c.id == report_id)).first()
    if row is None:
        raise Refusal("not_found", "there is no such report")
    player_id: str | None = row.player_id
    return player_id


def close(connection: Connection, report_id: str, outcome: Outcome) -> bool:
    """Whether it was open. One that has outlasted its player is deleted."""
    was_open = _close(connection, reports.c.id == report_id, outcome)
    connection.execute(delete(reports).where(reports.c.id == report_id, reports.c.player_id.is_(None)))
    return was_open


def keep_open_reports_of(connection: Connection, player_id: str) -> None:
    """Before a player is deleted, cut the open reports of them loose, with their lines in those."""
    still_open = (reports.c.player_id == player_id) & reports.c.outcome.is_(None)
    quoted = report_lines.c.report_id.in_(select(reports.c.id).where(still_open))
    connection.execute(update(report_lines).where(quoted, report_lines.c.player_id == player_id).values(player_id=None))
    connection.execute(update(reports).where(still_open).values(player_id=None))


def close_all_of(connection: Connection, player_id: str, outcome: Outcome) -> None:
    _close(connection, reports.c.player_id == player_id, outcome)


def count_open(connection: Connection, of_moderators: bool) -> int:
    query = select(func.count()).select_from(_WITH_PLAYERS).where(reports.c.outcome.is_(None))
    return connection.scalar(query if of_moderators else query.where(_NO_MODERATOR)) or 0


def said_by(connection: Connection, player_id: str) -> list[SaidLine]:
    """Every line of a player's that is still stored, in recent chat or in a report."""
    stores = (select(*table.c[_QUOTED]).where(table.c.player_id == player_id) for table in (chat_lines, report_lines))
    return [_said(row) for row in connection.execute(union(*stores).order_by("at", "number"))]


def made_by(connection: Connection, player_id: str) -> list[MyReport]:
    rows = connection.execute(select(reports).where(reports.c.reporter_id == player_id).order_by(reports.c.at))
    return [{**_filed(row), "player": row.player_id} for row in rows]


def expire(connection: Connection, now: int, limit: int) -> int:
    """Delete some of what has been kept for its time, and return how much."""
    deleted = 0
    for table, key, kept in (chat_lines, chat_lines.c.number, CHAT_KEPT), (reports, reports.c.id, REPORTS_KEPT):
        due = select(key).where(table.c.at <= now - kept).limit(limit)
        deleted += connection.execute(delete(table).where(key.in_(due))).rowcount
    return deleted


def _evidence(connection: Connection, filing: Filing) -> Sequence[Row[Any]]:
    """Only chat where the reporter sat or is now, so that a report cannot open other people's private desks."""
    line = chat_lines.c
    there = line.seated.contains(filing.reporter_id) | (line.player_id == filing.reporter_id)
    heard = (line.at > filing.at - CHAT_KEPT) & (there | (line.desk_id == (filing.desk_id or "")))
    newest = select(*line[_QUOTED]).where(heard).order_by(line.at.desc(), line.number.desc())
    own = connection.execute(newest.where(line.player_id == filing.player_id).limit(OWN_LINES)).all()
    around = newest.where(line.player_id != filing.player_id, line.desk_id.in_({row.desk_id for row in own}))
    return [*own, *connection.execute(around.limit(OTHER_LINES))]


def _close(connection: Connection, which: ColumnElement[bool], outcome: Outcome) -> bool:
    query = update(reports).where(which, reports.c.outcome.is_(None)).values(outcome=outcome)
    return connection.execute(query).rowcount > 0


def _said(row: Row[Any]) -> SaidLine:
    text, phrase = (None, row.text) if row.phrase else (row.text, None)
    return {"at": timestamp(row.at), "desk": row.desk_id, "text": text, "phrase": phrase}


def _filed(row: Row[Any]) -> Filed:
    return {"at": timestamp(row.at), "reason": row.reason, "note": row.note, "outcome": row.outcome}
