"""Choosing a face."""

import sqlite3
import zlib
from contextlib import closing

from landlord.protocol.wire import FACES
from tests.support.accounts import call
from tests.support.players import deal, play_out, seat


async def test_a_face_shows_wherever_the_name_does_and_goes_with_the_player(server, connect):
    ann, bea, cy = players = [await connect(server, name) for name in ("Ann", "Bea", "Cy")]
    await seat(players)
    for face in -1, FACES, "1", None:
        assert call(server, "PUT", "/me/face", ann.guest, {"face": face}) == (400, "bad_request")
    assert call(server, "PUT", "/me/face", ann.guest, {"face": 0})["player"]["face"] == 0
    assert (await bea.event("renamed"))["player"]["face"] == 0
    call(server, "PATCH", "/me", ann.guest, {"name": "Anna"})
    server.admin("PUT", f"/players/{ann.id}/name", {"name": "Annie"})
    await deal(players)
    hand = (await play_out(players))["hand"]
    shown = {"id": ann.id, "name": "Annie", "bot": False, "face": 0}
    assert (await bea.sync())["seats"][0]["player"] == shown

    shown["face"] = FACES - 1
    call(server, "PUT", "/me/face", ann.guest, {"face": FACES - 1})
    assert call(server, "GET", f"/hands/{hand}")["players"][0] == shown
    assert call(server, "GET", "/me/hands", cy.guest)["hands"][0]["players"][0] == shown
    assert call(server, "GET", "/me/export", ann.guest)["profile"]["player"] == shown
    with closing(sqlite3.connect(server.settings["db"])) as database:
        record, summary = database.execute("select record, summary from hands").fetchone()
    assert b'"face"' not in zlib.decompress(record) + summary

    for player in players:
        await player.drop()
    call(server, "POST", "/me/deletion", ann.guest, {})
    await bea.connect()
    assert "'face'" not in str([bea.state, call(server, "GET", f"/hands/{hand}")])
