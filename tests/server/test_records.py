import json
import re
import subprocess

import pytest

from landlord.ratings.rating import Skill
from landlord.records.verify import read_record
from tests.support.accounts import call, finished_hand, store_hands
from tests.support.players import deal, play_out, seat
from tests.support.records import played_record
from tests.support.server import LANDLORD, Server, clean_environment, direct


def pages(server, path, field, who=None):
    rows, cursor = [], ""
    while cursor is not None:
        page = call(server, "GET", f"{path}?limit=3&cursor={cursor}", who)
        rows, cursor = rows + page[field], page["next"]
    return rows


async def test_a_quick_match_hand_is_rated_as_it_ends_and_a_private_one_is_not(server, connect):
    players = [await connect(server) for _ in range(3)]
    for player in players:
        await player.ok("desk:quick")
    await deal(players)
    await players[2].ok("desk:leave")
    result = await play_out(players[:2])
    for at, player in enumerate(players):
        (hand,) = call(server, "GET", "/me/hands", player.guest)["hands"]
        assert (hand["id"], hand["score"], hand["absent"]) == (result["hand"], result["scores"][at], at == 2)
        assert hand["rating"] == Skill().rating + hand["rating_change"]
        assert (hand["rating_change"] > 0) == (hand["score"] > 0 and at != 2)

    alone = players[2]
    before = call(server, "GET", f"/players/{alone.id}")
    await seat([alone], bots=2, private=True)
    await deal([alone])
    await play_out([alone])
    after = call(server, "GET", f"/players/{alone.id}")
    assert (after["rating"], after["hands"], after["chart"]) == (before["rating"], 1, before["chart"])
    assert after["landlord"]["hands"] + after["peasant"]["hands"] == 2


def test_the_leaderboard_pages_through_ties_and_agrees_with_profiles(server):
    guests = [server.guest()["player"] for _ in range(8)]
    store_hands(server, [finished_hand(at // 4, [guest]) for at, guest in enumerate(guests[:-1])])
    rows = pages(server, "/leaderboard", "players")
    assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
    assert [[row["player"] for row in rows].count(guest) for guest in guests] == [1] * 7 + [0]
    assert all(call(server, "GET", f"/players/{row['player']['id']}")["rating"] == row["rating"] for row in rows)


def test_the_wild_rating_has_its_own_leaderboard_and_is_downloaded_and_deleted_with_the_player(server):
    guest = server.guest()
    store_hands(server, [finished_hand(1, [guest["player"]], wild=True)])
    rating = call(server, "GET", "/me/export", guest)["profile"]["wild"]["rating"]
    assert call(server, "GET", "/leaderboard?wild=true")["players"] == [
        {"player": guest["player"], "rating": rating, "hands": 1}
    ]
    assert guest["player"] not in [row["player"] for row in pages(server, "/leaderboard", "players")]
    assert call(server, "GET", "/leaderboard?wild=maybe") == (400, "bad_request")
    call(server, "POST", "/me/deletion", guest, {})
    assert call(server, "GET", "/leaderboard?wild=true")["players"] == []


@pytest.mark.parametrize("path", ["/leaderboard", "/me/hands"])
@pytest.mark.parametrize("cursor", ["x", "9" * 30, "1.%00", "%D9%A1"])
def test_a_cursor_that_is_not_ours_is_a_bad_request(server, path, cursor):
    assert call(server, "GET", f"{path}?cursor={cursor}", server.guest()) == (400, "bad_request")


def test_an_upload_is_replayed_and_never_stored(server):
    record = played_record(5)
    assert call(server, "POST", "/verify", body=record) == record
    assert call(server, "GET", f"/hands/{record['id']}") == (404, "not_found")
    record["moves"].pop()
    assert call(server, "POST", "/verify", body=record) == (400, "moves")
    assert call(server, "POST", "/reviews", server.guest(), {"record": record, "seat": 0}) == (400, "moves")
    assert call(server, "POST", "/verify", body=[]) == (400, "file")


def test_reviews_are_limited_but_one_already_made_is_free(tmp_path):
    with Server(tmp_path, rate_limits="true", reviews_per_minute=1) as server:
        guest, asked = server.guest(), {"record": played_record(5), "seat": 1}
        assert call(server, "POST", "/reviews", body=asked) == (401, "unauthorized")
        review = call(server, "POST", "/reviews", guest, asked)
        assert (review["seat"], len(review["chances"])) == (1, len(asked["record"]["moves"]) + 1)
        assert [call(server, "POST", "/reviews", guest, asked) for _ in range(3)] == [review] * 3
        assert call(server, "POST", "/reviews", guest, asked | {"seat": 2}) == (429, "rate_limited")


async def test_a_record_that_may_be_made_up_is_not_reviewed_during_a_running_hand(server, connect):
    player, record = await connect(server), played_record(5)
    record["board"] = {
        "tournament": "t",
        "format": "solo",
        "day": None,
        "number": 1,
        "of": 1,
        "round": 1,
        "rounds": 1,
        "desk": None,
    }
    record["result"]["fairness"] |= {"seed": None, "entropy": ["", "", ""], "deal": 0}
    await seat([player], bots=2)
    await deal([player])
    assert call(server, "POST", "/reviews", player.guest, {"record": record, "seat": 0}) == (403, "forbidden")


def test_a_plain_export_has_the_play_and_nothing_that_leads_to_a_name_or_a_replay(server):
    guest = server.guest("Erasmus")["player"]
    (record,) = store_hands(server, [finished_hand(3, [guest], quick=False)])
    command = [*LANDLORD, "export", "--db", server.settings["db"]]
    text = subprocess.run(command, capture_output=True, check=True, text=True, env=clean_environment()).stdout
    hand = json.loads(text.splitlines()[-1])
    assert (hand["hands"], hand["moves"], hand["date"]) == (record["hands"], record["moves"], "2026-12-25")
    assert hand["result"]["scores"] == record["result"]["scores"]
    assert hand["players"] == [{"bot": False}, *[{"bot": True, "level": "club"}] * 2]
    # Every id, seed and hash is a run of hex digits.
    assert not re.search(r'Erasmus|"desk"|[0-9a-f]{8}|\d\d:\d\d', text)


def test_a_record_has_an_address_that_saves_it(server):
    (record,) = store_hands(server, [finished_hand(3, [server.guest()["player"]])])
    with direct.open(f"{server.url}/api/v1/hands/{record['id']}/file") as response:
        assert response.headers["Content-Disposition"] == f'attachment; filename="landlord-{record["id"]}.json"'
        assert read_record(response.read()) == record
    assert call(server, "GET", "/hands/nothing/file") == (404, "not_found")


def test_a_full_export_streams_every_hand_as_a_line_that_verifies(server, tmp_path):
    guest = server.guest("小明")["player"]
    records = store_hands(server, [finished_hand(number % 9, [guest]) for number in range(230)])
    command, run = [*LANDLORD, "export", "--full", "--db", server.settings["db"]], {"env": clean_environment()}
    done = subprocess.run(command, capture_output=True, check=True, **run)
    assert [json.loads(line) for line in done.stdout.splitlines()][-230:] == records
    assert read_record(done.stdout.splitlines()[-1]) == records[-1]

    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **run) as cut:
        cut.stdout.readline()
        cut.stdout.close()
        assert (cut.stderr.read(), cut.wait()) == (b"", 0)

    precious = tmp_path / "precious"
    precious.write_text("mine")
    refused = subprocess.run([*command, "-o", precious], capture_output=True, text=True, **run)
    assert (refused.returncode, precious.read_text()) == (1, "mine")
    assert "File exists" in refused.stderr
