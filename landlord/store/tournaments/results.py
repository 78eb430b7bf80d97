"""Scoring a board: one row for each seat, in the transaction that ends its hand."""

from collections.abc import Sequence
from contextlib import suppress

import orjson
from sqlalchemy import Connection, select, update

from landlord.protocol.refusal import Refusal
from landlord.protocol.tournaments import SOLO_SEAT
from landlord.protocol.wire import Board, Record
from landlord.records.build import FinishedHand
from landlord.store import hands, players
from landlord.store.meta import upsert
from landlord.store.tables import tournament_boards as boards
from landlord.store.tables import tournament_results as table
from landlord.store.tournaments import rows
from landlord.store.tournaments.rows import Tournament


def score(connection: Connection, finished: Sequence[FinishedHand]) -> None:
    """This must run after `hands.archive`, which locks the players. A hand that outlasts its board counts nothing."""
    played: dict[str, list[Record]] = {}
    for hand in finished:
        if board := hand.record.get("board"):
            played.setdefault(board["tournament"], []).append(hand.record)
    for tournament_id, records in sorted(played.items()):
        with suppress(Refusal):  # The tournament has been cleared away.
            closed = rows.lock(connection, tournament_id).closed
            _add(connection, tournament_id, [record for record in records if record["board"]["number"] > closed])


def _add(connection: Connection, tournament_id: str, records: Sequence[Record]) -> None:
    existing = players.by_id(connection, hands.people_in(records))
    results = [
        {
            "tournament_id": tournament_id,
            "board": record["board"]["number"],
            "hand_id": record["id"],
            "seat": seat,
            "desk": record["board"]["desk"],
            "player_id": player["id"] if player["id"] in existing else None,
            "score": record["result"]["scores"][seat],
            "landlord": record["result"]["landlord"],
        }
        for record in records
        for seat, player in enumerate(record["players"])
        if record["board"]["format"] == "live" or seat == SOLO_SEAT
    ]
    if results:
        connection.execute(upsert(connection, table).on_conflict_do_nothing(), results)  # A first result stands.
        rows.change(connection, tournament_id)


def has_reference(connection: Connection, board: Board) -> bool:
    which = boards.c.tournament_id == board["tournament"], boards.c.number == board["number"]
    return connection.scalar(select(boards.c.hand_id).where(*which)) is not None


def add_reference(connection: Connection, hand: FinishedHand) -> None:
    """The first to be stored stands, since two nodes may each have played the board."""
    board, result = hand.record["board"], hand.record["result"]
    rows.lock(connection, board["tournament"])
    if not has_reference(connection, board):
        hands.archive(connection, [hand])
        which = boards.c.tournament_id == board["tournament"], boards.c.number == board["number"]
        values = {"hand_id": result["hand"], "landlord": result["landlord"], "scores": orjson.dumps(result["scores"])}
        connection.execute(update(boards).where(*which).values(values))
        rows.change(connection, board["tournament"])


def is_played_out(connection: Connection, tournament: Tournament) -> bool:
    """Whether every desk of the round has finished the current board. One that has been closed is not waited for."""
    query = select(table.c.desk).where(table.c.tournament_id == tournament.id, table.c.board == tournament.board)
    done = {tournament.desk_code(tournament.round, desk) for desk in connection.scalars(query.distinct())}
    of_round = tournament.desk_code(tournament.round, "")
    return all(code in done for code in rows.open_desks(connection, tournament) if code.startswith(of_round))
