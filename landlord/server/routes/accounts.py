"""A player's name, account and devices."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from landlord.desk import public
from landlord.protocol import wire
from landlord.protocol.accounts import Account, AccountStatus
from landlord.server.parsing import Name, PlainText, Strict
from landlord.server.rest import Call, route
from landlord.server.routes.guests import Guest
from landlord.service.accounts.logins import TRANSFER_LASTS, Accounts
from landlord.store import solved_puzzles

# Far beyond what the rules allow, which say so themselves; normalising text takes more than linear time.
Typed = Annotated[str, Field(max_length=1000)]


class NewName(Strict):
    name: Name


class NewFace(Strict):
    face: int = Field(ge=0, lt=wire.FACES)


class Credentials(Strict):
    username: Annotated[PlainText, Field(max_length=1000)]
    password: Typed


class NewPassword(Strict):
    current: Typed
    password: Typed


class Confirmation(Strict):
    password: Typed = ""


class Secret(Strict):
    secret: Typed


class Renamed(TypedDict):
    player: wire.Player


class Transfer(TypedDict):
    secret: str
    ms_left: int


@route("PATCH", "/api/v1/me", "newcomer")
async def rename(call: Call, body: NewName) -> Renamed:
    """Change the name that others see, at the player's desk and in past hands too. A muted player may not."""
    call.services.words.check(body.name)
    return {"player": public.player(await _changing(call).rename(call.me, body.name))}


@route("PUT", "/api/v1/me/face", "newcomer")
async def choose_face(call: Call, body: NewFace) -> Renamed:
    """Choose the face that others see, by its number in the client's set. A program always looks like one."""
    return {"player": public.player(await _changing(call).choose_face(call.me, body.face))}


@route("GET", "/api/v1/me/account", "newcomer")
async def account(call: Call) -> AccountStatus:
    """The player's username, null for a guest, and what is left of a mute."""
    muted_ms = max(0, call.me.muted_until - call.services.clock.now())
    return {"username": await call.services.accounts.username(call.me.player.id), "muted_ms": muted_ms}


@route("POST", "/api/v1/me/account", "newcomer", status=201)
async def create_account(call: Call, body: Credentials) -> Account:
    """Give a guest a username and password. Their id, token, hands and rating stay."""
    call.services.words.check(body.username)
    return {"username": await _hashing(call).create(call.me, body.username, body.password)}


@route("PUT", "/api/v1/me/password", "newcomer")
async def change_password(call: Call, body: NewPassword) -> None:
    """Change the password, and end every other token."""
    await _hashing(call).change_password(call.me, body.current, body.password, call.address)


@route("POST", "/api/v1/sessions", status=201)
async def log_in(call: Call, body: Credentials) -> Guest:
    """A new token for an account. If a guest's token is sent, that guest's solved puzzles are added to it."""
    player, token = await _hashing(call).log_in(body.username, body.password, call.address)
    await _bring_puzzles(call, player.id)
    return {"player": public.player(player), "token": token}


@route("DELETE", "/api/v1/me/sessions/current", "newcomer")
async def log_out(call: Call) -> None:
    """End this token."""
    await call.services.accounts.log_out(call.me)


@route("DELETE", "/api/v1/me/sessions/others", "newcomer")
async def log_out_others(call: Call) -> None:
    """End every other token of the player, and any unused transfer."""
    await _changing(call).log_out_others(call.me)


@route("POST", "/api/v1/me/transfer", "player", status=201)
async def offer_transfer(call: Call) -> Transfer:
    """A secret that gives another device a token, once. It replaces the one before."""
    return {"secret": await _changing(call).offer_transfer(call.me), "ms_left": TRANSFER_LASTS}


@route("POST", "/api/v1/transfers", status=201)
async def take_transfer(call: Call, body: Secret) -> Guest:
    """Spend a transfer's secret on a new token."""
    call.site.limits.guesses.take(call.address)
    player, token = await call.services.accounts.take_transfer(body.secret)
    call.site.limits.guesses.refund(call.address)
    await _bring_puzzles(call, player.id)
    return {"player": public.player(player), "token": token}


@route("POST", "/api/v1/me/deletion", "newcomer")
async def delete_me(call: Call, body: Confirmation) -> None:
    """Delete the player for good, and erase their name from stored hands. An account must give its password."""
    await _hashing(call).erase(call.me, body.password, call.address)


async def _bring_puzzles(call: Call, player_id: str) -> None:
    """What this device solved as a guest counts for the player that it becomes."""
    guest = await call.services.identities.of(call.token) if call.token else None
    if guest and guest.username is None:
        await call.services.database.write(solved_puzzles.copy, guest.player.id, player_id)


def _changing(call: Call) -> Accounts:
    call.site.limits.changes.take(call.me.player.id)
    return call.services.accounts


def _hashing(call: Call) -> Accounts:
    call.site.limits.passwords.take(call.address)
    return call.services.accounts
