"""Files to save: a player's own data, and one hand's record."""

import orjson
from aiohttp import web

from landlord.records.build import timestamp
from landlord.server.rest import Call, attachment, route
from landlord.server.routes.hands import hand_record
from landlord.store import accounts, club_scores, hands, reports, solved_puzzles, standings
from landlord.store.errors import StorageError
from landlord.store.tournaments import lists

AT_ONCE = 50  # records; the loop is held for one batch at a time


@route("GET", "/api/v1/hands/{id}/file")
async def hand_file(call: Call, id: str) -> web.Response:
    """The record of a finished hand, as a file to save."""
    record = await hand_record(call, id)
    body = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
    return web.Response(body=body, headers=attachment(f"landlord-{record['id']}.json"))


@route("GET", "/api/v1/me/export", "newcomer")
async def export_me(call: Call) -> web.StreamResponse:
    """JSON with the player's profile, username, times, clubs, chat and reports, and each finished hand's record."""
    return await stream_my_data(call)


async def stream_my_data(call: Call) -> web.StreamResponse:
    call.site.limits.exports.take(call.address)
    read, player_id = call.services.database.read, call.me.player.id
    login = await read(accounts.by_player, player_id)
    about = {
        "profile": await read(standings.profile, player_id),
        "username": login.username if login else None,
        "seen_at": timestamp(call.me.seen_at),
        "approved": call.me.approved,
        "moderator": call.me.moderator,
        "chat": await read(reports.said_by, player_id),
        "clubs": await read(club_scores.of_player, player_id),
        "tournaments": await read(lists.everything, player_id),
        "reports": await read(reports.made_by, player_id),
        "puzzles": [
            {"id": id, "helped": helped, "at": timestamp(at)}
            for id, helped, at in await read(solved_puzzles.of_player, player_id)
        ],
    }
    response = web.StreamResponse(headers=attachment("landlord-my-data.json"))
    try:
        await response.prepare(call.request)
        await response.write(orjson.dumps(about).removesuffix(b"}") + b',"hands":[')
        after, records = await read(hands.records_after, 0, AT_ONCE, player_id)
        comma = b""
        while records:
            await response.write(comma + b",".join(records))
            comma, (after, records) = b",", await read(hands.records_after, after, AT_ONCE, player_id)
        await response.write(b"]}")
    except (StorageError, ConnectionError):
        # Too late for a status: a cut connection is what tells the client that the file is not whole.
        if transport := call.request.transport:
            transport.abort()
    return response
