"""Who may read a board's record. Every way of reading a stored hand comes through here."""

from collections.abc import Iterable

from msgspec import Raw, json
from sqlalchemy import Connection, select

from landlord.protocol.wire import Board
from landlord.store.record_format import Fields
from landlord.store.tables import tournament_results, tournaments


def for_viewer(connection: Connection, records: Iterable[Fields], viewer_id: str | None) -> list[Fields]:
    """Leaves out the open boards that the viewer has not finished, and the seeds of those that they have."""
    shown = []
    for record in records:
        board = json.decode(record["board"]) if "board" in record else None
        if board is None or _is_closed(connection, board):
            shown.append(record)
        elif viewer_id and _has_finished(connection, board, viewer_id):
            result = json.decode(record["result"])
            result["fairness"]["seed"] = None
            shown.append({**record, "result": Raw(json.encode(result))})
    return shown


def _is_closed(connection: Connection, board: Board) -> bool:
    """A tournament that has been cleared away had ended."""
    closed = connection.scalar(select(tournaments.c.closed).where(tournaments.c.id == board["tournament"]))
    return closed is None or board["number"] <= closed


def _has_finished(connection: Connection, board: Board, player_id: str) -> bool:
    results = tournament_results.c
    own = results.tournament_id == board["tournament"], results.player_id == player_id, results.board == board["number"]
    return connection.scalar(select(results.hand_id).where(*own)) is not None
