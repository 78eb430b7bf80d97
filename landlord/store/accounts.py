"""Usernames and passwords, and the ways that a player gains and loses tokens.

Every change locks the player's row first, so that a login cannot slip past the log-out that was meant to stop it.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from landlord.desk.state import Player
from landlord.protocol.refusal import Refusal
from landlord.store import clubs, directory, reports, set_aside
from landlord.store.players import SHOWN, Identity, hash_token, issue_token, new_token, player_of
from landlord.store.tables import accounts, hand_players, journal, players, tokens, transfers
from landlord.store.tournaments.rows import forget_director

MOST_TOKENS = 50  # of one player; past it the oldest goes


class Login(NamedTuple):
    player_id: str
    username: str
    password_hash: str
    banned: bool


def by_player(connection: Connection, player_id: str) -> Login | None:
    return _login(connection, accounts.c.player_id == player_id)


def by_username(connection: Connection, key: str) -> Login | None:
    return _login(connection, accounts.c.username_key == key)


def change_look(connection: Connection, player_id: str, look: Mapping[str, str | int]) -> Player:
    """Set the name or the face, and return the player with both as they now are."""
    row = connection.execute(update(players).where(players.c.id == player_id).values(look).returning(*SHOWN)).first()
    if row is None:
        raise Refusal("unauthorized", "the token is unknown")
    return player_of(row)


def create(connection: Connection, me: Identity, username: str, key: str, password_hash: str) -> None:
    """Raises Conflict if the username is taken, or the player has one."""
    _lock_own(connection, me)
    connection.execute(update(players).where(players.c.id == me.player.id).values(kept=True))
    row = {"player_id": me.player.id, "username": username, "username_key": key, "password_hash": password_hash}
    connection.execute(insert(accounts), row)


def log_in(connection: Connection, login: Login, now: int) -> tuple[Player, str] | None:
    """None if the password has changed since it was checked."""
    player = _lock(connection, login.player_id)
    return _admit(connection, player, now) if player and by_player(connection, player.id) == login else None


def log_out(connection: Connection, me: Identity) -> None:
    connection.execute(delete(tokens).where(tokens.c.hash == me.token_hash))


def log_out_others(connection: Connection, me: Identity) -> None:
    _lock_own(connection, me)
    _revoke(connection, me.player.id, spare=me.token_hash)


def change_password(connection: Connection, me: Identity, password_hash: str) -> None:
    log_out_others(connection, me)
    _set_password(connection, me.player.id, password_hash)


def reset_password(connection: Connection, player_id: str, password_hash: str, by_moderator: bool = False) -> None:
    _lock(connection, player_id)
    _revoke(connection, player_id, spare="")
    _set_password(connection, player_id, password_hash, by_moderator)


def offer_transfer(connection: Connection, me: Identity, expires_at: int) -> str:
    """The secret of a one-time link, which replaces any earlier one."""
    secret = new_token()
    _lock_own(connection, me)
    connection.execute(delete(transfers).where(transfers.c.player_id == me.player.id))
    connection.execute(
        insert(transfers), {"player_id": me.player.id, "hash": hash_token(secret), "expires_at": expires_at}
    )
    return secret


def take_transfer(connection: Connection, secret: str, now: int) -> tuple[Player, str] | None:
    live = (transfers.c.hash == hash_token(secret)) & (transfers.c.expires_at > now)
    player_id = connection.scalar(select(transfers.c.player_id).where(live))
    player = _lock(connection, player_id) if player_id else None
    if player and connection.execute(delete(transfers).where(live)).rowcount:
        return _admit(connection, player, now)
    return None


def erase(connection: Connection, me: Identity) -> None:
    """The account, tokens and standing go with the player's row; records find their names there."""
    _lock_own(connection, me)
    clubs.bequeath(connection, me.player.id)
    reports.keep_open_reports_of(connection, me.player.id)
    set_aside.forget_player(connection, me.player.id)
    forget_director(connection, me.player.id)
    connection.execute(delete(hand_players).where(hand_players.c.player_id == me.player.id))
    connection.execute(delete(players).where(players.c.id == me.player.id))


def desks_naming(connection: Connection, player_id: str) -> list[str]:
    """The live desks that may hold the player's name, those that they have left included."""
    return directory.mentioning(connection, journal, player_id)


def _login(connection: Connection, which: ColumnElement[bool]) -> Login | None:
    columns = accounts.c.player_id, accounts.c.username, accounts.c.password_hash, players.c.banned
    row = connection.execute(select(*columns).join(players).where(which)).first()
    return Login(*row) if row else None


def _lock(connection: Connection, player_id: str) -> Player | None:
    row = connection.execute(select(*SHOWN).where(players.c.id == player_id).with_for_update()).first()
    return None if row is None else player_of(row)


def _lock_own(connection: Connection, me: Identity) -> None:
    _lock(connection, me.player.id)
    if connection.scalar(select(tokens.c.hash).where(tokens.c.hash == me.token_hash)) is None:
        raise Refusal("unauthorized", "the token is unknown")


def _admit(connection: Connection, player: Player, now: int) -> tuple[Player, str]:
    newest_first = select(tokens.c.hash).where(tokens.c.player_id == player.id).order_by(tokens.c.created_at.desc())
    connection.execute(delete(tokens).where(tokens.c.hash.in_(newest_first.offset(MOST_TOKENS - 1))))
    return player, issue_token(connection, player.id, now)


def _revoke(connection: Connection, player_id: str, spare: str) -> None:
    connection.execute(delete(tokens).where(tokens.c.player_id == player_id, tokens.c.hash != spare))
    connection.execute(delete(transfers).where(transfers.c.player_id == player_id))


def _set_password(connection: Connection, player_id: str, password_hash: str, by_moderator: bool = False) -> None:
    values = {"password_hash": password_hash, "set_by_moderator": by_moderator}
    connection.execute(update(accounts).where(accounts.c.player_id == player_id).values(values))
