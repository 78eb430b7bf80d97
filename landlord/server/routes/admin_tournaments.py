"""Players' tournaments, as an admin sees them: with no invite, and nothing of a board."""

from typing_extensions import TypedDict

from landlord.protocol.tournaments import AdminTournament
from landlord.server.rest import Call, route
from landlord.server.routes.admin_players import Pasted
from landlord.server.routes.tournaments import ListQuery
from landlord.store.tournaments import lists


class TournamentQuery(ListQuery):
    search: Pasted = ""


class AdminTournamentPage(TypedDict):
    tournaments: list[AdminTournament]
    next: str | None


@route("GET", "/api/v1/admin/tournaments", "admin")
async def list_tournaments(call: Call, query: TournamentQuery) -> AdminTournamentPage:
    """Newest first. `search` is part of a name, or a whole id, code or director's id."""
    found = await call.services.database.read(lists.for_admin, query.search, query.wanted)
    page, cursor = query.page(found, lambda row: row[0])
    return {"tournaments": [tournament for _, tournament in page], "next": cursor}


@route("DELETE", "/api/v1/admin/tournaments/{id}", "admin")
async def take_down_tournament(call: Call, id: str) -> None:
    """End a player's tournament, and erase its name and its message. The results stay."""
    await call.services.admin.take_down(call.actor, id)
