"""A tournament's standings as a file for a spreadsheet."""

import asyncio
from typing import Literal

from aiohttp import web
from pydantic import BaseModel, Field

from landlord.protocol.tournaments import MAX_DAY_ENTRANTS, Tournament
from landlord.server.payloads import Token
from landlord.server.rest import Call, attachment, route
from landlord.server.spreadsheet import Cell, csv_file

HEADINGS = {
    "en": (["Name", "Place", "Percent", "Boards played"], ["Board {} seat", "Board {} score", "Board {} percent"]),
    "zh": (["昵称", "名次", "得分率", "已打副数"], ["第{}副座位", "第{}副得分", "第{}副得分率"]),
}


class FileQuery(BaseModel):
    invite: Token = ""
    language: Literal["en", "zh"] = Field("en", description="Of the headings.")


@route("GET", "/api/v1/tournaments/{id}/standings.csv")
async def standings_file(call: Call, id: str, query: FileQuery) -> web.Response:
    """The standings as CSV. With the invite and no token, as a link has it, they hold only the closed boards."""
    call.site.limits.standings.take(call.address)
    viewer = await call.viewer()
    view = await call.services.tournaments.view(id, viewer and viewer.player.id, query.invite, MAX_DAY_ENTRANTS)
    body = await asyncio.to_thread(lambda: csv_file(rows_of(view, query.language)))
    name = f"landlord-standings-{view['day'] or view['id']}.csv"
    return web.Response(body=body, headers=attachment(name) | {"Content-Type": "text/csv; charset=utf-8"})


def rows_of(tournament: Tournament, language: str) -> list[list[Cell]]:
    """The name comes first. Where Excel splits at semicolons, it honours quotes only at the start of a line."""
    overall, of_a_board = HEADINGS[language]
    numbers = range(1, len(tournament["deals"]) + 1)
    rows: list[list[Cell]] = [[*overall, *(heading.format(number) for number in numbers for heading in of_a_board)]]
    for standing in tournament["standings"]:
        row: list[Cell] = [standing["player"]["name"], standing["place"], round(standing["percent"], 2)]
        row.append(standing["played"])
        for result in standing["boards"]:
            row += [result["seat"] + 1, result["score"], round(result["percent"], 2)] if result else [None] * 3
        rows.append(row)
    return rows
