"""Players and their tokens. A token is stored, and looked up, only as its hash."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, update

from landlord.desk.state import Player
from landlord.protocol.refusal import Refusal
from landlord.store.tables import accounts, club_members, players, seats, tokens, tournaments

SHOWN = players.c.id, players.c.name, players.c.program, players.c.face  # the columns that `player_of` reads
_BY_TOKEN = (
    select(*SHOWN, players.c.seen_at, players.c.banned, players.c.muted_until)
    .add_columns(accounts.c.username, players.c.approved, players.c.moderator)
    .select_from(players.join(tokens).outerjoin(accounts))
    .where(tokens.c.hash == bindparam("hash"))
)


class Identity(NamedTuple):
    """The player that a token belongs to."""

    player: Player
    token_hash: str
    seen_at: int = 0
    banned: bool = False
    muted_until: int = 0
    username: str | None = None  # None for a guest
    approved: bool = False
    moderator: bool = False


def new_token() -> str:
    return secrets.token_hex(24)


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def player_of(row: Any) -> Player:
    """From any row that has the `SHOWN` columns."""
    return Player(row.id, row.name, program=row.program, face=row.face)


def by_id(connection: Connection, player_ids: Sequence[str]) -> dict[str, Player]:
    return {row.id: player_of(row) for row in connection.execute(select(*SHOWN).where(players.c.id.in_(player_ids)))}


def create_guest(connection: Connection, name: str, now: int, program: bool = False) -> tuple[Player, str]:
    player = Player(secrets.token_hex(10), name, program=program)
    row = {"id": player.id, "name": name, "program": program, "created_at": now, "seen_at": now}
    connection.execute(insert(players), row)
    return player, issue_token(connection, player.id, now)


def mark_program(connection: Connection, player_id: str) -> None:
    """There is no way back, so an account is refused: a person who lends it to a script must not lose it."""
    guest = ~exists().where(accounts.c.player_id == player_id)
    if not connection.execute(update(players).where(players.c.id == player_id, guest).values(program=True)).rowcount:
        raise Refusal("forbidden", "a person's account cannot become a program; make a new guest for it")


def issue_token(connection: Connection, player_id: str, now: int) -> str:
    token = new_token()
    connection.execute(insert(tokens), {"hash": hash_token(token), "player_id": player_id, "created_at": now})
    return token


def identify(connection: Connection, token: str) -> Identity | None:
    hashed = hash_token(token)
    row = connection.execute(_BY_TOKEN, {"hash": hashed}).first()
    return None if row is None else Identity(player_of(row), hashed, *row[len(SHOWN) :])


def sanctions(connection: Connection, token_hashes: Sequence[str], only_approved: bool) -> dict[str, tuple[bool, int]]:
    """For each token that still exists, whether its player is shut out, and until when they are muted."""
    shut_out = players.c.banned | ~players.c.approved if only_approved else players.c.banned
    query = select(tokens.c.hash, shut_out, players.c.muted_until).join(players)
    return {row[0]: (row[1], row[2]) for row in connection.execute(query.where(tokens.c.hash.in_(token_hashes)))}


def mark_seen(connection: Connection, player_ids: list[str], now: int) -> None:
    query = update(players).where(players.c.id == bindparam("player")).values(seen_at=now)
    connection.execute(query, [{"player": player_id} for player_id in sorted(player_ids)])


def delete_unseen_guests(connection: Connection, before: int, limit: int) -> int:
    """A banned guest is kept, or the ban would go with them. So are a club's member and a director."""
    seated = exists().where(seats.c.player_id == players.c.id)
    unseen = select(players.c.id).where(players.c.kept == False, players.c.seen_at < before)  # noqa: E712
    in_club = exists().where(club_members.c.player_id == players.c.id, club_members.c.role.in_(("owner", "member")))
    directs = exists().where(tournaments.c.director_id == players.c.id)
    doomed = unseen.where(~players.c.banned, ~seated, ~in_club, ~directs).limit(limit)
    return connection.execute(delete(players).where(players.c.id.in_(doomed))).rowcount
