"""Clubs. To anyone who is not a member, a club's routes answer as if it did not exist."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from landlord.protocol.clubs import Club, ClubHand, ClubPreview, ClubScores, ClubSummary, HeadToHead
from landlord.protocol.options import ChosenOptions, with_defaults
from landlord.server.parsing import Name, PlainText, Strict
from landlord.server.rest import Call, route
from landlord.server.routes.hands import HistoryQuery
from landlord.service.accounts.names import check_not_reserved
from landlord.service.accounts.sanctions import check_not_muted
from landlord.store import club_scores, clubs, hands


class NewClub(Strict):
    name: Name
    options: ChosenOptions = Field(default_factory=lambda: with_defaults(rotation="in_turn"))


class ClubChanges(Strict):
    name: Name | None = None
    options: ChosenOptions | None = None
    approval: bool | None = None


class ClubInvite(Strict):
    invite: Annotated[PlainText, Field(max_length=100)] = ""


class NewRole(Strict):
    role: Literal["member", "owner"]


class OwnClubs(TypedDict):
    clubs: list[ClubSummary]


class ClubHands(TypedDict):
    hands: list[ClubHand]
    next: str | None


class Rivals(TypedDict):
    records: list[HeadToHead]


@route("POST", "/api/v1/clubs", "player", status=201)
async def create_club(call: Call, body: NewClub) -> Club:
    """Make a club, and own it. If the player owns one of this name, that one is the reply."""
    _check_name(call, body.name)
    call.site.limits.clubs.take(call.address)
    services = call.services
    id = await services.database.write(clubs.create, call.me.player.id, body.name, body.options, services.clock.now())
    return await club(call, id)


@route("GET", "/api/v1/me/clubs", "player")
async def my_clubs(call: Call) -> OwnClubs:
    """The clubs that the player is in, or has asked to join."""
    return {"clubs": await call.services.database.read(clubs.of_player, call.me.player.id)}


@route("GET", "/api/v1/clubs/{id}", "player")
async def club(call: Call, id: str) -> Club:
    """The club's rules, link, members and live desks."""
    return await call.services.club_pages.club(id, call.me.player.id)


@route("PATCH", "/api/v1/clubs/{id}", "player")
async def change_club(call: Call, id: str, body: ClubChanges) -> Club:
    """By the owner. New rules reach each desk once its hand or match is over."""
    if body.name:
        _check_name(call, body.name)
    changes = {key: value for key, value in body if value is not None}
    await call.services.database.write(clubs.change, id, _changing(call), changes)
    await call.services.club_desks.align(id)
    return await club(call, id)


@route("DELETE", "/api/v1/clubs/{id}", "player")
async def delete_club(call: Call, id: str) -> None:
    """By the owner. Its desks close and its scores go. Each player keeps their own hands."""
    services, me = call.services, _changing(call)
    await services.database.read(clubs.check_owner, id, me)
    await services.club_desks.close_all(id)  # This comes first, so that the owner can try again if it fails.
    await services.database.write(clubs.dissolve, id, me)
    await services.club_desks.close_all(id)


@route("POST", "/api/v1/clubs/{id}/invite", "player")
async def replace_club_link(call: Call, id: str) -> Club:
    """By the owner. The old link admits nobody new."""
    await call.services.database.write(clubs.change, id, _changing(call), {"invite": clubs.new_invite()})
    return await club(call, id)


@route("POST", "/api/v1/clubs/{id}/preview", "player")
async def preview_club(call: Call, id: str, body: ClubInvite) -> ClubPreview:
    """What the link shows before it is used. Nothing changes; a POST keeps the invite out of logs."""
    return await call.services.database.read(clubs.preview, id, call.me.player.id, body.invite)


@route("POST", "/api/v1/clubs/{id}/members", "player")
async def join_club(call: Call, id: str, body: ClubInvite) -> ClubPreview:
    """Join, or ask to if the club needs approval."""
    return await call.services.database.write(clubs.join, id, _changing(call), body.invite, call.services.clock.now())


@route("PUT", "/api/v1/clubs/{id}/members/{player}", "player")
async def set_club_role(call: Call, id: str, player: str, body: NewRole) -> None:
    """By the owner. `member` approves a request or undoes a removal, and `owner` hands the club over."""
    call.site.limits.club_members.take(me := call.me.player.id)
    if body.role == "owner":
        await call.services.database.write(clubs.hand_over, id, me, player)
    else:
        await call.services.database.write(clubs.admit, id, me, player, call.services.clock.now())


@route("DELETE", "/api/v1/clubs/{id}/members/{player}", "player")
async def remove_club_member(call: Call, id: str, player: str) -> None:
    """Leave the club. The owner can also remove a member or refuse a request, which turns approval on."""
    call.site.limits.club_members.take(me := call.me.player.id)
    if player == me:
        await call.services.database.write(clubs.leave, id, me)
    else:
        await call.services.database.write(clubs.remove, id, me, player, call.services.clock.now())
    await call.services.club_desks.align(id, player)
    await call.services.tournaments.left_club(id, player)


@route("GET", "/api/v1/clubs/{id}/scores", "player")
async def club_score_tables(call: Call, id: str) -> ClubScores:
    """The score tables of tonight, this week and all time."""
    return await call.services.club_pages.scores(id, call.me.player.id)


@route("GET", "/api/v1/clubs/{id}/head-to-head/{player}", "player")
async def club_head_to_head(call: Call, id: str, player: str) -> Rivals:
    """One person's record with each of the others, over all the club's hands."""
    await call.services.database.read(clubs.check_member, id, call.me.player.id)
    return {"records": await call.services.database.read(club_scores.head_to_head, id, player)}


@route("GET", "/api/v1/clubs/{id}/hands", "player")
async def club_hands(call: Call, id: str, query: HistoryQuery) -> ClubHands:
    """The club's finished hands, newest first."""
    read = call.services.database.read
    await read(clubs.check_member, id, call.me.player.id)
    rows = await read(club_scores.history, id, int(query.cursor or hands.NEWEST), query.limit + 1)
    page, cursor = query.page(rows, lambda row: str(row[0]))
    return {"hands": [hand for _, hand in page], "next": cursor}


def _check_name(call: Call, name: str) -> None:
    check_not_muted(call.me.muted_until, call.services.clock.now(), "forbidden")
    check_not_reserved(name)
    call.services.words.check(name)


def _changing(call: Call) -> str:
    call.site.limits.changes.take(call.me.player.id)
    return call.me.player.id
