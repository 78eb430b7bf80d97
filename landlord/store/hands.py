"""Finished hands. A stored record holds no person's name: names are put in as it is read, so erasing one is one row."""

from collections.abc import Sequence
from typing import Any

import msgspec
import orjson
from sqlalchemy import Connection, bindparam, func, insert, select, update

from landlord.desk.state import ERASED_NAME
from landlord.protocol import wire
from landlord.protocol.accounts import HandSummary
from landlord.records.anonymous import anonymous
from landlord.records.build import FinishedHand
from landlord.store.prepared import Prepared, among
from landlord.store.record_format import Fields, fields_of, pack, read_summary
from landlord.store.tables import hand_players, hands, players
from landlord.store.tournaments import seals

RECENT_HANDS = 20
NEWEST = 2**63 - 1  # beyond every hand's number

_AMONG = among(players.c.id, "ids")
_LOCK = Prepared(select(players.c.id, players.c.kept).where(_AMONG).order_by(players.c.id).with_for_update())
_KEEP = Prepared(update(players).where(players.c.id == bindparam("player")))
_NAMES = Prepared(select(players.c.id, players.c.name, players.c.face).where(_AMONG))
_ADD_HANDS = Prepared(insert(hands))
_HISTORY = (
    select(
        *hand_players.c["hand_number", "seat", "score", "rating", "rating_change", "discount", "absent", "wild"],
        *hands.c["id", "summary"],
    )
    .join(hands)
    .where(hand_players.c.player_id == bindparam("player"), hand_players.c.hand_number < bindparam("before"))
    .where(hands.c.summary.is_not(None))
    .order_by(hand_players.c.hand_number.desc())
    .limit(bindparam("most"))
)


def archive(connection: Connection, finished: Sequence[FinishedHand]) -> None:
    """Store the records. The players are locked first, so that a player's hands are numbered in the order rated."""
    people = _LOCK.fetch(connection, ids=people_in([hand.record for hand in finished]))
    _KEEP.run(connection, [{"player": person, "kept": True} for person, kept in people if not kept])
    _ADD_HANDS.run(connection, [_row(hand) for hand in finished])


def record(connection: Connection, hand_id: str, viewer_id: str | None = None) -> wire.Record | None:
    stored = connection.scalars(select(hands.c.record).where(hands.c.id == hand_id)).all()
    shown = seals.for_viewer(connection, map(fields_of, stored), viewer_id)
    found: wire.Record | None = orjson.loads(_named(connection, shown)[0]) if shown else None
    return found


def history(connection: Connection, player_id: str, before: int, limit: int) -> list[tuple[int, HandSummary]]:
    """A player's hands with their numbers, newest first."""
    page: list[tuple[int, HandSummary]] = []
    rows = connection.execute(_HISTORY, {"player": player_id, "before": before, "most": limit}).all()
    for number, seat, score, rating, rating_change, discount, absent, wild, hand_id, stored in rows:
        summary = read_summary(stored)
        hand: HandSummary = {
            "id": hand_id,
            "ended_at": summary.ended_at,
            "quick": summary.quick,
            "wild": wild,
            "players": summary.players,
            "seat": seat,
            "landlord": summary.landlord,
            "score": score,
            "rating": rating,
            "rating_change": rating_change,
            "discount": "stand_in" if rating is not None and score > 0 and summary.carried[seat] else discount,
            "absent": absent,
            "board": summary.board,
        }
        page.append((number, hand))
    _fill_in_names(connection, [hand["players"] for _, hand in page])
    return page


def records_after(
    connection: Connection, after: int, limit: int, player_id: str | None = None
) -> tuple[int, list[bytes]]:
    """Everyone's records, or one player's, as JSON and oldest first, with the number to go on after."""
    last, stored = _stored_after(connection, after, limit, player_id)
    return last, _named(connection, stored)


def anonymous_after(connection: Connection, after: int, limit: int) -> tuple[int, list[bytes]]:
    """As `records_after`, but safe to publish."""
    last, stored = _stored_after(connection, after, limit, None)
    return last, [anonymous(each) for each in stored]


def count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(hands)).scalar_one()


def recent_opponents(connection: Connection, player_id: str) -> list[str]:
    """Latest first."""
    number = hand_players.c.hand_number
    mine = select(number).where(hand_players.c.player_id == player_id).order_by(number.desc()).limit(RECENT_HANDS)
    others = select(hand_players.c.player_id).where(number.in_(mine), hand_players.c.player_id != player_id)
    return list(dict.fromkeys(connection.scalars(others.order_by(number.desc()))))


def _row(hand: FinishedHand) -> dict[str, Any]:
    record, summary = pack(hand.record)
    return {"id": hand.record["id"], "ended_at": hand.ended_at, "record": record, "summary": summary}


def people_in(records: Sequence[wire.Record]) -> list[str]:
    return list({player["id"] for record in records for player in record["players"] if not player["bot"]})


def _stored_after(connection: Connection, after: int, limit: int, player_id: str | None) -> tuple[int, list[Fields]]:
    """The list is empty only at the end, however many records of open boards are passed over."""
    number = hands.c.number if player_id is None else hand_players.c.hand_number
    query = select(number, hands.c.record).order_by(number).limit(limit)
    if player_id is not None:
        query = query.join_from(hand_players, hands).where(hand_players.c.player_id == player_id)
    shown: list[Fields] = []
    while not shown and (rows := connection.execute(query.where(number > after)).all()):
        after, shown = rows[-1][0], seals.for_viewer(connection, (fields_of(row[1]) for row in rows), player_id)
    return after, shown


def _named(connection: Connection, records: Sequence[Fields]) -> list[bytes]:
    tables = [msgspec.json.decode(record["players"]) for record in records]
    _fill_in_names(connection, tables)
    return [msgspec.json.encode({**record, "players": seated}) for record, seated in zip(records, tables, strict=True)]


def _fill_in_names(connection: Connection, tables: Sequence[list[wire.Player]]) -> None:
    people = [player for seated in tables for player in seated if not player["bot"]]
    looks = {row[0]: row[1:] for row in _NAMES.fetch(connection, ids=list({person["id"] for person in people}))}
    for person in people:
        person["name"], face = looks.get(person["id"], (ERASED_NAME, None))
        if face is not None and not person.get("program"):
            person["face"] = face
