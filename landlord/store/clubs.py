"""Clubs and their members.

A change locks the players that it adds before their club, as the end of a hand does, so that the two cannot deadlock.
"""

import secrets
from collections.abc import Collection, Sequence
from hmac import compare_digest
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from landlord.desk import public
from landlord.desk.state import ERASED_NAME, Player
from landlord.protocol import wire
from landlord.protocol.clubs import ClubPreview, ClubRole, ClubSummary
from landlord.protocol.options import Options, with_defaults
from landlord.protocol.refusal import Refusal
from landlord.store.players import by_id
from landlord.store.tables import club_members, clubs, players

MOST_CLUBS = 10  # for one player, requests included
MOST_MEMBERS = 200
MOST_PENDING = 50
REMOVALS_KEPT = 200
INSIDERS = ("owner", "member")
_ROLE = club_members.c.role


class Club(NamedTuple):
    id: str
    name: str
    invite: str
    options: Options
    approval: bool
    hands: int
    evening: int
    played_at: int


def not_found() -> Refusal:
    """An outsider cannot tell a club from none."""
    return Refusal("not_found", "there is no such club")


def find(connection: Connection, club_id: str) -> Club | None:
    row = connection.execute(select(*clubs.c[Club._fields]).where(clubs.c.id == club_id)).first()
    return Club(*row)._replace(options=with_defaults(**orjson.loads(row.options))) if row else None


def role_of(connection: Connection, club_id: str, player_id: str) -> ClubRole | None:
    role: ClubRole | None = connection.scalar(select(_ROLE).where(_membership(club_id, player_id)))
    return role


def is_member(connection: Connection, club_id: str, player_id: str) -> bool:
    return role_of(connection, club_id, player_id) in INSIDERS


def check_member(connection: Connection, club_id: str, player_id: str) -> ClubRole:
    role = role_of(connection, club_id, player_id)
    if role is None or role not in INSIDERS:
        raise not_found()
    return role


def as_member(connection: Connection, club_id: str, player_id: str) -> tuple[Club, ClubRole]:
    if club := find(connection, club_id):
        return club, check_member(connection, club_id, player_id)
    raise not_found()


def check_owner(connection: Connection, club_id: str, player_id: str) -> None:
    if check_member(connection, club_id, player_id) != "owner":
        raise Refusal("forbidden", "only the club's owner may do that")


def member_ids(connection: Connection, club_id: str) -> set[str]:
    return set(connection.scalars(select(club_members.c.player_id).where(_among(club_id, INSIDERS))))


def people(connection: Connection, club_id: str) -> list[tuple[wire.Player, ClubRole]]:
    """In the order in which they came."""
    query = select(club_members.c.player_id, _ROLE).where(club_members.c.club_id == club_id)
    rows = connection.execute(query.order_by(*club_members.c["since", "player_id"])).all()
    named = people_named(connection, [row.player_id for row in rows])
    return [(named[row.player_id], row.role) for row in rows]


def people_named(connection: Connection, player_ids: Sequence[str]) -> dict[str, wire.Player]:
    found = by_id(connection, player_ids)
    return {each: public.player(found.get(each) or Player(each, ERASED_NAME)) for each in player_ids}


def of_player(connection: Connection, player_id: str) -> list[ClubSummary]:
    """The clubs that the player is in or has asked to join, the one that played last first."""
    query = select(clubs.c.id, clubs.c.name, _ROLE).join(club_members)
    query = query.where(club_members.c.player_id == player_id, _ROLE != "removed")
    rows = connection.execute(query.order_by(clubs.c.played_at.desc(), club_members.c.since.desc()))
    return [{"id": row.id, "name": row.name, "role": row.role} for row in rows]


def preview(connection: Connection, club_id: str, player_id: str, invite: str) -> ClubPreview:
    """Those who have joined or asked to need no invite, so replacing the link does not lock them out."""
    club, role = find(connection, club_id), role_of(connection, club_id, player_id)
    if club is None or role == "removed" or not (role or compare_digest(club.invite.encode(), invite.encode())):
        raise not_found()
    return {"name": club.name, "approval": club.approval, "role": role}


def create(connection: Connection, owner_id: str, name: str, options: Options, now: int) -> str:
    """If the player owns a club of this name, that one is returned, so a request sent twice makes one club."""
    _lock_player(connection, owner_id)
    for own in of_player(connection, owner_id):
        if (own["name"], own["role"]) == (name, "owner"):
            return own["id"]
    _check_room_for_a_club(connection, owner_id)
    club = {"id": secrets.token_hex(6), "name": name, "invite": new_invite(), "options": orjson.dumps(options)}
    connection.execute(insert(clubs), {**club, "approval": False, "hands": 0, "evening": 0, "played_at": 0})
    member = {"club_id": club["id"], "player_id": owner_id, "role": "owner", "since": now}
    connection.execute(insert(club_members), member)
    return str(club["id"])


def new_invite() -> str:
    return secrets.token_hex(10)


def join(connection: Connection, club_id: str, player_id: str, invite: str, now: int) -> ClubPreview:
    _lock_player(connection, player_id)
    lock(connection, [club_id])
    seen = preview(connection, club_id, player_id, invite)
    if seen["role"]:
        return seen
    _check_room_for_a_club(connection, player_id)
    _check_room_for_a_member(connection, club_id)
    role: ClubRole = "pending" if seen["approval"] else "member"
    if role == "pending" and _count(connection, _among(club_id, ["pending"])) >= MOST_PENDING:
        raise Refusal("forbidden", f"{MOST_PENDING} people are waiting for approval already", rule="club_backlog")
    connection.execute(insert(club_members), {"club_id": club_id, "player_id": player_id, "role": role, "since": now})
    return {**seen, "role": role}


def change(connection: Connection, club_id: str, owner_id: str, changes: dict[str, Any]) -> None:
    _lock_as_owner(connection, club_id, owner_id)
    if "options" in changes:
        changes = {**changes, "options": orjson.dumps(changes["options"])}
    if changes:
        connection.execute(update(clubs).where(clubs.c.id == club_id).values(changes))


def admit(connection: Connection, club_id: str, owner_id: str, player_id: str, now: int) -> None:
    """Approve a request, or undo a removal."""
    _lock_player(connection, player_id)
    _lock_as_owner(connection, club_id, owner_id)
    role = _known_role(connection, club_id, player_id)
    if role not in INSIDERS:
        _check_room_for_a_member(connection, club_id)
        if role == "removed":
            _check_room_for_a_club(connection, player_id)
        _set(connection, club_id, player_id, role="member", since=now)


def hand_over(connection: Connection, club_id: str, owner_id: str, heir_id: str) -> None:
    lock(connection, [club_id])
    check_member(connection, club_id, owner_id)
    role = role_of(connection, club_id, heir_id)
    if role != "owner":  # If they own it already, this request was sent before.
        check_owner(connection, club_id, owner_id)
        if role != "member":
            raise Refusal("not_found", "there is no such member")
        _set(connection, club_id, owner_id, role="member")
        _set(connection, club_id, heir_id, role="owner")


def leave(connection: Connection, club_id: str, player_id: str) -> None:
    lock(connection, [club_id])
    if role_of(connection, club_id, player_id) == "owner":
        raise Refusal("forbidden", "an owner must hand the club over or delete it")
    connection.execute(delete(club_members).where(_membership(club_id, player_id), _ROLE != "removed"))


def remove(connection: Connection, club_id: str, owner_id: str, player_id: str, now: int) -> None:
    """From then on newcomers need approval, or whoever was removed would come back by the link as a new guest."""
    _lock_as_owner(connection, club_id, owner_id)
    if _known_role(connection, club_id, player_id) == "removed":
        return
    _set(connection, club_id, player_id, role="removed", since=now)
    connection.execute(update(clubs).where(clubs.c.id == club_id).values(approval=True))
    removed = _among(club_id, ["removed"])
    oldest = select(club_members.c.player_id).where(removed).order_by(club_members.c.since.desc()).offset(REMOVALS_KEPT)
    connection.execute(delete(club_members).where(removed, club_members.c.player_id.in_(oldest)))


def dissolve(connection: Connection, club_id: str, owner_id: str) -> None:
    _lock_as_owner(connection, club_id, owner_id)
    connection.execute(delete(clubs).where(clubs.c.id == club_id))


def bequeath(connection: Connection, player_id: str) -> None:
    """Before a player is deleted, each club of theirs passes to its oldest member, or ends if it has none."""
    lock(connection, [club["id"] for club in of_player(connection, player_id)])
    for club_id in [club["id"] for club in of_player(connection, player_id) if club["role"] == "owner"]:
        heirs = select(players.c.id).join(club_members).where(_among(club_id, ["member"]))
        if heir := connection.scalar(heirs.order_by(players.c.banned, club_members.c.since, players.c.id).limit(1)):
            _set(connection, club_id, heir, role="owner")
        else:
            connection.execute(delete(clubs).where(clubs.c.id == club_id))


def delete_abandoned(connection: Connection, before: int) -> None:
    """Members are never cleared away as idle guests, so a club goes first, once all of them could be."""
    wanted = select(club_members.c.club_id).join(players).where(club_members.c.club_id == clubs.c.id)
    wanted = wanted.where(_ROLE.in_(INSIDERS), players.c.kept | (players.c.seen_at >= before))
    connection.execute(delete(clubs).where(clubs.c.hands == 0, ~exists(wanted)))


def lock(connection: Connection, club_ids: Collection[str]) -> None:
    connection.execute(select(clubs.c.id).where(clubs.c.id.in_(club_ids)).order_by(clubs.c.id).with_for_update())


def _lock_as_owner(connection: Connection, club_id: str, owner_id: str) -> None:
    lock(connection, [club_id])
    check_owner(connection, club_id, owner_id)


def _lock_player(connection: Connection, player_id: str) -> None:
    connection.execute(select(players.c.id).where(players.c.id == player_id).with_for_update())


def _known_role(connection: Connection, club_id: str, player_id: str) -> ClubRole:
    if role := role_of(connection, club_id, player_id):
        return role
    raise Refusal("not_found", "there is no such member")


def _check_room_for_a_club(connection: Connection, player_id: str) -> None:
    if len(of_player(connection, player_id)) >= MOST_CLUBS:
        raise Refusal("forbidden", f"a player can be in {MOST_CLUBS} clubs at most", rule="too_many_clubs")


def _check_room_for_a_member(connection: Connection, club_id: str) -> None:
    if _count(connection, _among(club_id, INSIDERS)) >= MOST_MEMBERS:
        raise Refusal("forbidden", f"a club has {MOST_MEMBERS} members at most", rule="club_full")


def _count(connection: Connection, which: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(club_members).where(which)).scalar_one()


def _set(connection: Connection, club_id: str, player_id: str, **values: Any) -> None:
    connection.execute(update(club_members).where(_membership(club_id, player_id)).values(values))


def _membership(club_id: str, player_id: str) -> ColumnElement[bool]:
    return (club_members.c.club_id == club_id) & (club_members.c.player_id == player_id)


def _among(club_id: str, roles: Collection[str]) -> ColumnElement[bool]:
    return (club_members.c.club_id == club_id) & _ROLE.in_(roles)
