"""Desks, as an admin sees them: like a watcher."""

import re
import unicodedata

from typing_extensions import TypedDict

from landlord.desk import public, views
from landlord.protocol import wire
from landlord.server.rest import Call, PageQuery, route
from landlord.store import admin, directory, players


class DeskQuery(PageQuery):
    phase: wire.Phase | None = None


class AdminListing(wire.Listing):
    left: list[int]  # the seats whose player left in mid-hand
    node: str | None


class DeskPage(TypedDict):
    desks: list[AdminListing]
    next: str | None


class AdminState(wire.State):
    node: str | None


class OfflineEntry(TypedDict):
    player: wire.Player
    desk: str
    seat: int


class OfflinePage(TypedDict):
    players: list[OfflineEntry]
    next: str | None


@route("GET", "/api/v1/admin/desks", "admin")
async def list_desks(call: Call, query: DeskQuery) -> DeskPage:
    """Live desks, private ones too."""
    found = await call.services.database.read(directory.page, query.phase, query.cursor, query.limit + 1)
    rows, cursor = query.page(found, lambda row: row[0]["desk"])
    held = await call.services.database.read(admin.held_seats, [listing["desk"] for listing, _ in rows])
    desks: list[AdminListing] = [
        {**listing, "left": _left(listing, held), "node": _owner(call, node)} for listing, node in rows
    ]
    return {"desks": desks, "next": cursor}


@route("GET", "/api/v1/admin/desks/{id}", "admin")
async def show_desk(call: Call, id: str) -> AdminState:
    """One desk, by its id or its code, as a watcher sees it."""
    services, id = call.services, await _id_of(call, id)
    node = await services.database.read(directory.node_of, id)
    state = views.state_for(
        await services.desks.state(id), None, services.hub.timing, services.clock.now(), services.hub.watchers(id)
    )
    return {**state, "node": _owner(call, node)}


@route("DELETE", "/api/v1/admin/desks/{id}", "admin")
async def close_desk(call: Call, id: str) -> None:
    """Close a desk, by its id or its code, voiding a running hand."""
    await call.services.admin.close_desk(call.actor, await _id_of(call, id))


@route("GET", "/api/v1/admin/offline", "admin")
async def list_offline(call: Call, query: PageQuery) -> OfflinePage:
    """Players who hold a seat and have no connection."""
    found = await call.services.database.read(directory.offline, query.cursor, query.limit + 1)
    rows, cursor = query.page(found, lambda row: row.player_id)
    known = await call.services.database.read(players.by_id, [row.player_id for row in rows])
    entries: list[OfflineEntry] = [
        {"player": public.player(known[row.player_id]), "desk": row.desk_id, "seat": row.seat}
        for row in rows
        if row.player_id in known
    ]
    return {"players": entries, "next": cursor}


async def _id_of(call: Call, given: str) -> str:
    """A code may be typed in groups, or in full-width digits."""
    typed = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", given))
    is_code = re.fullmatch("[0-9]{8}", typed)
    return (is_code and await call.services.database.read(directory.desk_with_code, typed)) or given


def _left(listing: wire.Listing, held: set[tuple[str, int]]) -> list[int]:
    away = [index for index, seat in enumerate(listing["seats"]) if seat and not seat["online"]]
    return [index for index in away if (listing["desk"], index) not in held]


def _owner(call: Call, stored: str | None) -> str | None:
    """None for a desk of a cluster that is between owners."""
    return stored or (None if call.services.settings.nats else call.services.nodes.own_id)
