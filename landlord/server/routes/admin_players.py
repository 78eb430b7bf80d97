"""Finding players, and what the operator and the moderators may do to them."""

import unicodedata
from typing import Annotated

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from landlord.desk import public
from landlord.protocol import wire
from landlord.records.build import timestamp
from landlord.server.parsing import Name, PlainText, Strict
from landlord.server.rest import Call, PageQuery, route
from landlord.store import admin
from landlord.store.players import player_of

LONGEST_MUTE = 3650 * 86400
Pasted = Annotated[PlainText, Field(max_length=100), BeforeValidator(str.strip)]


class PlayerQuery(PageQuery):
    cursor: str = Field("", pattern=r"^([0-9]{1,18}\.[0-9a-z]+)?$", description="The `next` of the page before.")
    search: Pasted = Field("", description="Part of a name or username, or a whole id.")
    only: admin.Only | None = None


class Ban(Strict):
    reason: Annotated[PlainText, Field(max_length=200)] = ""


class Mute(Ban):
    seconds: int = Field(ge=1, le=LONGEST_MUTE)


class ForcedName(Ban):
    name: Name


class NewLogin(TypedDict):
    username: str
    password: str


class AdminPlayer(TypedDict):
    player: wire.Player
    username: str | None
    desk: str | None
    created_at: str
    seen_at: str
    banned: bool
    muted_until: str | None
    approved: bool
    moderator: bool


class PlayerPage(TypedDict):
    players: list[AdminPlayer]
    next: str | None


@route("GET", "/api/v1/admin/players", "moderator")
async def list_players(call: Call, query: PlayerQuery) -> PlayerPage:
    """Players, newest first. `seen_at` is right to the hour."""
    created_at, _, player_id = query.cursor.partition(".")
    before = (int(created_at), player_id) if query.cursor else None
    search, now = unicodedata.normalize("NFC", query.search), call.services.clock.now()
    found = await call.services.database.read(admin.find_players, search, query.only, now, before, query.limit + 1)
    rows, cursor = query.page(found, lambda row: f"{row.created_at}.{row.id}")
    return {"players": [_shown(row, now) for row in rows], "next": cursor}


@route("PUT", "/api/v1/admin/players/{id}/mute", "moderator")
async def mute_player(call: Call, id: str, body: Mute) -> None:
    """Refuse a player's chat lines, phrases and challenges for a time."""
    await call.services.admin.mute(call.actor, id, body.seconds, body.reason)


@route("DELETE", "/api/v1/admin/players/{id}/mute", "moderator")
async def unmute_player(call: Call, id: str) -> None:
    """End a mute."""
    await call.services.admin.unmute(call.actor, id)


@route("PUT", "/api/v1/admin/players/{id}/ban", "moderator")
async def ban_player(call: Call, id: str, body: Ban) -> None:
    """Close a player's connections, give up their seat, and refuse their tokens."""
    await call.services.admin.ban(call.actor, id, body.reason)


@route("DELETE", "/api/v1/admin/players/{id}/ban", "moderator")
async def unban_player(call: Call, id: str) -> None:
    """End a ban. The player's tokens work again."""
    await call.services.admin.unban(call.actor, id)


@route("PUT", "/api/v1/admin/players/{id}/name", "moderator")
async def rename_player(call: Call, id: str, body: ForcedName) -> None:
    """Change the name that others see. A mute keeps the player from changing it again."""
    call.services.words.check(body.name)
    await call.services.admin.rename(call.actor, id, body.name, body.reason)


@route("POST", "/api/v1/admin/players/{id}/password", "moderator")
async def reset_password(call: Call, id: str) -> NewLogin:
    """Give an account a new random password, and end all of its logins."""
    call.site.limits.passwords.take(call.address)
    username, password = await call.services.admin.reset_password(call.actor, id)
    return {"username": username, "password": password}


@route("PUT", "/api/v1/admin/players/{id}/approval", "admin")
async def approve_player(call: Call, id: str) -> None:
    """Let an account in, where only approved ones may play."""
    await call.services.admin.approve(call.actor, id)


@route("DELETE", "/api/v1/admin/players/{id}/approval", "admin")
async def unapprove_player(call: Call, id: str) -> None:
    """Have an account wait again. A moderator is dismissed too."""
    await call.services.admin.unapprove(call.actor, id)


@route("PUT", "/api/v1/admin/players/{id}/moderator", "admin")
async def appoint_moderator(call: Call, id: str) -> None:
    """Make an account a moderator, which approves it too."""
    await call.services.admin.appoint(call.actor, id)


@route("DELETE", "/api/v1/admin/players/{id}/moderator", "admin")
async def dismiss_moderator(call: Call, id: str) -> None:
    """Make a moderator an ordinary player again."""
    await call.services.admin.dismiss(call.actor, id)


def _shown(row: admin.PlayerRow, now: int) -> AdminPlayer:
    return {
        "player": public.player(player_of(row)),
        "username": row.username,
        "desk": row.desk,
        "created_at": timestamp(row.created_at),
        "seen_at": timestamp(row.seen_at),
        "banned": row.banned,
        "muted_until": timestamp(row.muted_until) if row.muted_until > now else None,
        "approved": row.approved,
        "moderator": row.moderator,
    }
