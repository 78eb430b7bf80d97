"""Which puzzles each player has solved."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from landlord.store.tables import players, solved_puzzles


class Solved(NamedTuple):
    id: str
    helped: bool
    at: int


def of_player(connection: Connection, player_id: str) -> list[Solved]:
    columns = solved_puzzles.c.puzzle_id, solved_puzzles.c.helped, solved_puzzles.c.at
    query = select(*columns).where(solved_puzzles.c.player_id == player_id)
    return [Solved(*row) for row in connection.execute(query.order_by(solved_puzzles.c.at, solved_puzzles.c.puzzle_id))]


def add(connection: Connection, player_id: str, puzzle_id: str, helped: bool, now: int) -> None:
    _merge(connection, player_id, [Solved(puzzle_id, helped, now)])


def copy(connection: Connection, guest_id: str, player_id: str) -> None:
    if solved := of_player(connection, guest_id):
        _merge(connection, player_id, solved)


def _merge(connection: Connection, player_id: str, solved: list[Solved]) -> None:
    # This keeps a guest from being swept away. It also locks the row, so that two tabs add their puzzles in turn.
    if not connection.execute(update(players).where(players.c.id == player_id).values(kept=True)).rowcount:
        return
    helped_before = {row.id: row.helped for row in of_player(connection, player_id)}
    if new := [row for row in solved if row.id not in helped_before]:
        rows = [{"player_id": player_id, "puzzle_id": id, "helped": helped, "at": at} for id, helped, at in new]
        connection.execute(insert(solved_puzzles), rows)
    if alone := [row.id for row in solved if helped_before.get(row.id) and not row.helped]:
        theirs = solved_puzzles.c.player_id == player_id, solved_puzzles.c.puzzle_id.in_(alone)
        connection.execute(update(solved_puzzles).where(*theirs).values(helped=False))
