"""Who is connected to which node. A node's rows go with its lease."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, exists, select

from landlord.desk.state import Player
from landlord.store.meta import upsert
from landlord.store.players import SHOWN, player_of
from landlord.store.tables import desks, players, presence, seats


def report(connection: Connection, node: str, here: Sequence[str], gone: Sequence[str]) -> dict[str, list[str]]:
    """Return the desks at which those who are `gone` have seats, by owner."""
    if here:
        rows = [{"player_id": player, "node_id": node} for player in here]
        connection.execute(upsert(connection, presence).on_conflict_do_nothing(), rows)
    affected: dict[str, list[str]] = {}
    if gone:
        connection.execute(delete(presence).where(presence.c.node_id == node, presence.c.player_id.in_(gone)))
        query = select(desks.c.node_id, desks.c.id).join(seats, seats.c.desk_id == desks.c.id)
        for owner, desk_id in connection.execute(query.where(seats.c.player_id.in_(gone), desks.c.node_id != node)):
            affected.setdefault(owner, []).append(desk_id)
    return affected


def on_other_nodes(connection: Connection, node: str, desk_ids: Sequence[str]) -> dict[str, bool]:
    """For each player seated at these desks, whether another node has a connection of theirs."""
    elsewhere = exists().where(presence.c.player_id == seats.c.player_id, presence.c.node_id != node)
    rows = connection.execute(select(seats.c.player_id, elsewhere).where(seats.c.desk_id.in_(desk_ids)))
    return {row[0]: row[1] for row in rows}


def misinformed_desks(connection: Connection, node: str) -> list[str]:
    """The node's desks that show a player as online who is offline, or the reverse."""
    connected = exists().where(presence.c.player_id == seats.c.player_id)
    query = select(desks.c.id).join(seats, seats.c.desk_id == desks.c.id).where(desks.c.node_id == node)
    return list(connection.scalars(query.where(seats.c.offline == connected).distinct()))


def desks_of(connection: Connection, player_ids: Sequence[str]) -> list[str]:
    return list(connection.scalars(select(seats.c.desk_id).where(seats.c.player_id.in_(player_ids)).distinct()))


def unseated(connection: Connection, limit: int, among: Sequence[str] | None = None) -> list[Player]:
    query = select(*SHOWN).join(presence, presence.c.player_id == players.c.id)
    query = query.where(~exists().where(seats.c.player_id == players.c.id)).distinct().limit(limit)
    return [
        player_of(row) for row in connection.execute(query if among is None else query.where(players.c.id.in_(among)))
    ]
