"""Players and their tokens. A token is stored, and looked up, only as its hash."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from landlord.desk.state import Player
from landlord.store.tables import players, seats, tokens

_BY_TOKEN = (
    select(players.c.id, players.c.name, players.c.seen_at, players.c.banned, players.c.muted_until)
    .join(tokens)
    .where(tokens.c.hash == bindparam("hash"))
)


class Identity(NamedTuple):
    """The player that a token belongs to."""

    player: Player
    token_hash: str
    seen_at: int = 0
    banned: bool = False
    muted_until: int = 0


def new_token() -> str:
    return secrets.token_hex(24)


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def create_guest(connection: Connection, name: str, now: int) -> tuple[Player, str]:
    player = Player(secrets.token_hex(10), name)
    connection.execute(insert(players), {"id": player.id, "name": name, "created_at": now, "seen_at": now})
    return player, issue_token(connection, player.id, now)


def issue_token(connection: Connection, player_id: str, now: int) -> str:
    token = new_token()
    connection.execute(insert(tokens), {"hash": hash_token(token), "player_id": player_id, "created_at": now})
    return token


def identify(connection: Connection, token: str) -> Identity | None:
    hashed = hash_token(token)
    row = connection.execute(_BY_TOKEN, {"hash": hashed}).first()
    return None if row is None else Identity(Player(row.id, row.name), hashed, row.seen_at, row.banned, row.muted_until)


def sanctions(connection: Connection, token_hashes: Sequence[str]) -> dict[str, tuple[bool, int]]:
    """For each token that still exists, whether its player is banned, and until when they are muted."""
    query = select(tokens.c.hash, players.c.banned, players.c.muted_until).join(players)
    return {row[0]: (row[1], row[2]) for row in connection.execute(query.where(tokens.c.hash.in_(token_hashes)))}


def mark_seen(connection: Connection, player_ids: list[str], now: int) -> None:
    query = update(players).where(players.c.id == bindparam("player")).values(seen_at=now)
    connection.execute(query, [{"player": player_id} for player_id in sorted(player_ids)])


def delete_unseen_guests(connection: Connection, before: int, limit: int) -> int:
    """A banned guest is kept, or the ban would go with them."""
    seated = exists().where(seats.c.player_id == players.c.id)
    unseen = select(players.c.id).where(players.c.kept == False, players.c.seen_at < before)  # noqa: E712
    doomed = unseen.where(~players.c.banned, ~seated).limit(limit)
    return connection.execute(delete(players).where(players.c.id.in_(doomed))).rowcount
