"""Becoming a player."""

import unicodedata
from hmac import compare_digest
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from landlord.desk import public
from landlord.protocol import wire
from landlord.protocol.refusal import Refusal
from landlord.server.parsing import Name, Strict
from landlord.server.rest import Call, route
from landlord.service.accounts.names import check_not_reserved
from landlord.service.accounts.sanctions import Wait, waits_for
from landlord.store import players


class NewGuest(Strict):
    name: Name
    password: Annotated[str, Field(max_length=1000)] | None = None
    program: bool = False


class Guest(TypedDict):
    player: wire.Player
    token: str


class Me(TypedDict):
    player: wire.Player
    desk: str | None
    waiting: NotRequired[Wait]


@route("POST", "/api/v1/guests", status=201)
async def create_guest(call: Call, body: NewGuest) -> Guest:
    """Make a guest. `password` is the site's, if it has one. A program must say so with `program`."""
    _check_site_password(call, body.password or "")
    check_not_reserved(body.name)
    call.services.words.check(body.name)
    call.site.limits.guests.take(call.address)
    now = call.services.clock.now()
    player, token = await call.services.database.write(players.create_guest, body.name, now, body.program)
    return {"player": public.player(player), "token": token}


@route("GET", "/api/v1/me", "newcomer")
async def me(call: Call) -> Me:
    """Whose the token is, and where they sit. `waiting` is what the server wants before it lets them in."""
    found: Me = {"player": public.player(call.me.player), "desk": await call.services.desks.desk_of(call.me.player.id)}
    if wait := waits_for(call.me, call.services.settings.admit):
        found["waiting"] = wait
    return found


@route("PUT", "/api/v1/me/program", "newcomer")
async def become_program(call: Call) -> None:
    """Mark a guest as a program, for good. A connection or a seat that it already has keeps its old look."""
    if not call.me.player.program:
        call.site.limits.changes.take(call.me.player.id)
        await call.services.database.write(players.mark_program, call.me.player.id)


def _check_site_password(call: Call, given: str) -> None:
    if expected := call.services.settings.site_password:
        call.site.limits.guesses.take(call.address)
        if not compare_digest(_comparable(given), _comparable(expected)):
            raise Refusal("forbidden", "this server needs its site password")
        call.site.limits.guesses.refund(call.address)


def _comparable(password: str) -> str:
    """A password pasted from a chat brings spaces and invisible marks along, and a Chinese keyboard wide letters."""
    visible = "".join(char for char in password if unicodedata.category(char) != "Cf")
    return players.hash_token(unicodedata.normalize("NFKC", visible).strip() or password)
