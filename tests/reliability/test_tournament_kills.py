"""A live tournament on a real server that is killed twice, checked against its own hand records."""

import asyncio
import csv
import json
import random
from contextlib import suppress

import pytest

from landlord.records.verify import read_record
from tests.support import duplicate
from tests.support.players import until
from tests.support.server import Server

ENTRANTS, ROUNDS, BOARDS = 25, 3, 2


async def keep_playing(players):
    """Bids vary, so that desks reach different contracts and some boards are passed out."""

    async def move(player):
        intent, payload = player.next_move()
        if intent == "hand:bid":
            # The same turn always gets the same bid, since a move that was cut short may be sent again.
            rng = random.Random(f"{players.index(player)} {payload['turn']}")
            payload["value"] = rng.choice([0, *player.state["turn"]["options"]])
        await player.ok(intent, **payload)

    while True:
        await asyncio.gather(*(move(player) for player in players if player.has_turn), asyncio.sleep(0.005))


def seated_for(number, player):
    return player.state and player.state["board"]["round"] == number


async def play_until(players, probe):
    playing = asyncio.create_task(keep_playing(players))
    try:
        await until(lambda: playing.result() if playing.done() else probe(), patience=300)
    finally:
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing


async def test_25_entrants_play_three_rounds_through_two_kills(tmp_path, connect):
    with Server(tmp_path, break_seconds=0) as server:
        director = server.guest("director")["token"]

        def call(method, path, token=director, body=None):
            status, reply = server.request(method, f"/api/v1/{path}", token, body)
            assert status < 300, reply
            return reply

        async def reached(**fields):
            await asyncio.sleep(0.1)
            return fields.items() <= (await asyncio.to_thread(call, "GET", f"{path}?limit=1")).items()

        async def restart():
            server.kill()
            await asyncio.to_thread(server.start)
            await asyncio.gather(*(player.connect() for player in players))

        made = call("POST", "tournaments", body={"name": "K", "format": "live", "boards": BOARDS, "rounds": ROUNDS})
        path = f"tournaments/{made['tournament']}"
        players = [await connect(server, f"选手 {number}") for number in range(ENTRANTS)]
        for player in players:
            call("POST", f"{path}/entries", player.token, {"invite": made["invite"]})
        commitments = [deal["commitment"] for deal in call("GET", path)["deals"]]
        call("POST", f"{path}/start")

        # The first kill comes when one desk has finished a board that the others are still playing.
        await play_until(players, lambda: any(each.received("desk:event", type="finished") for each in players))
        await restart()
        # The second comes as the last round is being seated.
        await play_until(players, lambda: any(seated_for(2, each) for each in players))
        call("POST", f"{path}/pause")
        await play_until(players, lambda: reached(round=2, stage="between"))
        call("POST", f"{path}/resume")
        await restart()
        await play_until(players, lambda: reached(status="ended"))

        final = call("GET", path)
        histories = [call("GET", "me/hands", player.token)["hands"] for player in players]
        hands = {hand["id"] for history in histories for hand in history}
        references = {deal["reference"]["hand"] for deal in final["deals"]}
        records = {hand: call("GET", f"hands/{hand}", None) for hand in hands | references}
        file = call("GET", f"{path}/standings.csv?invite={made['invite']}", None)
    assert "Traceback" not in server.output, server.output

    assert [len(history) for history in histories] == [ROUNDS * BOARDS] * ENTRANTS
    assert len(records) == (9 + 1) * ROUNDS * BOARDS
    for record in records.values():
        read_record(json.dumps(record).encode())
    for player in players:
        for heard in player.received("desk:event", type="finished"):
            assert heard["result"]["scores"] == records[heard["result"]["hand"]]["result"]["scores"]

    expected = duplicate.standings([player.id for player in players], commitments, records.values())
    assert len({place for place, _, _ in expected.values()}) > ENTRANTS // 2
    assert [row["place"] for row in final["standings"]] == sorted(place for place, _, _ in expected.values())
    for row in final["standings"]:
        place, percent, boards = expected[row["player"]["id"]]
        assert (row["place"], row["percent"]) == (place, pytest.approx(float(percent), abs=0.01))
        assert [board["percent"] for board in row["boards"]] == pytest.approx(list(map(float, boards)), abs=0.01)
    lines = list(csv.reader(file.splitlines()))[1:]
    assert [line[:2] for line in lines] == [[row["player"]["name"], str(row["place"])] for row in final["standings"]]
