"""Profiles and the leaderboard."""

from pydantic import Field
from typing_extensions import TypedDict

from landlord.protocol.accounts import Profile, Ranked
from landlord.protocol.refusal import Refusal
from landlord.server.rest import Call, PageQuery, route
from landlord.store import standings


class RankQuery(PageQuery):
    cursor: str = Field("", pattern=r"^(-?[0-9]{1,9}\.[0-9a-z]+)?$", description="The `next` of the page before.")
    wild: bool = Field(False, description="Rank by the rating of hands with wild cards.")
    programs: bool = Field(False, description="List the programs, in place of the people.")


class Leaderboard(TypedDict):
    players: list[Ranked]
    next: str | None


@route("GET", "/api/v1/leaderboard")
async def leaderboard(call: Call, query: RankQuery) -> Leaderboard:
    """The people with rated hands, or the programs, best first."""
    rating, _, player_id = query.cursor.partition(".")
    below = (int(rating), player_id) if query.cursor else None
    rows = await call.services.database.read(standings.leaderboard, below, query.limit + 1, query.wild, query.programs)
    page, cursor = query.page(rows, lambda row: f"{row['rating']}.{row['player']['id']}")
    return {"players": page, "next": cursor}


@route("GET", "/api/v1/players/{id}")
async def profile(call: Call, id: str) -> Profile:
    """A player's two ratings, their latest course, and their wins by role."""
    found = await call.services.database.read(standings.profile, id)
    if found is None:
        raise Refusal("not_found", "there is no such player")
    return found
