"""Solo tournaments and the day's deals, on a real server."""

import asyncio
import json
import subprocess
from datetime import datetime
from hashlib import sha256
from zoneinfo import ZoneInfo

import pytest

from landlord.records.verify import read_record
from tests.support.clubs import Club
from tests.support.players import play_out, step, until
from tests.support.server import LANDLORD, clean_environment
from tests.support.tournaments import Event, rule_of


def get(server, path, player=None):
    return server.request("GET", f"/api/v1/{path}", player and player.token)


def make_account(server, player):
    body = {"username": f"u{player.id[:12]}", "password": "plum blossom tea"}
    assert server.request("POST", "/api/v1/me/account", player.token, body)[0] == 201


def exported(server, *flags):
    command = [*LANDLORD, "export", "--db", server.settings["db"], *flags]
    return subprocess.run(command, capture_output=True, text=True, check=True, env=clean_environment()).stdout


async def test_the_same_play_gets_the_same_cards_and_answers(server, connect):
    event, ann, bob = Event(server, boards=2), await connect(server), await connect(server)
    event.enter(ann, bob)
    commitments = [deal["commitment"] for deal in event.view()["deals"]]
    results = [[await event.play(player) for _ in range(2)] for player in (ann, bob)]
    assert [result["fairness"]["commitment"] for result in results[0]] == commitments
    assert rule_of(await ann.ask("tournament:play", tournament=event.id)) == "all_played"
    assert ann.state["code"] is ann.state["invite"] is None

    event.call("POST", "/end")
    view = event.view()
    assert [row["place"] for row in view["standings"]] == [1, 1]
    assert [sha256(bytes.fromhex(deal["seed"])).hexdigest() for deal in view["deals"]] == commitments
    for number, deal in enumerate(view["deals"]):
        hands = [results[0][number]["hand"], results[1][number]["hand"], deal["reference"]["hand"]]
        first, second, champions = (read_record(json.dumps(get(server, f"hands/{id}")[1]).encode()) for id in hands)
        assert first["hands"] == second["hands"] == champions["hands"]
        assert [move["cards"] for move in first["moves"]] == [move["cards"] for move in second["moves"]]
        own, reference = first["result"]["scores"][0], champions["result"]["scores"][0]
        assert view["standings"][0]["boards"][number]["percent"] == 25 + 50 * (own > reference) + 25 * (
            own == reference
        )
    await ann.message("desk:gone", reason="closed")
    listed = await until(lambda: [t for t in get(server, "me/tournaments", ann)[1]["tournaments"] if t["place"]])
    assert (listed[0]["percent"], listed[0]["played"]) == (view["standings"][0]["percent"], 2)
    assert get(server, f"players/{ann.id}")[1]["hands"] == 0


async def test_no_door_shows_an_open_board_to_someone_who_has_not_finished_it(server, connect):
    event, ann, bob = Event(server), await connect(server), await connect(server)
    event.enter(ann, bob)
    await event.deal(ann)
    desk = ann.state["desk"]
    for intent in ("desk:watch", "desk:join"):
        assert await bob.refusal(intent, desk=desk) == "not_found"
    assert server.admin("GET", f"/desks/{desk}")["hand"] is None
    assert await ann.refusal("desk:autoplay", on=True) == "forbidden"
    own = (await play_out([ann]))["hand"]
    assert server.admin("GET", f"/desks/{desk}")["result"] is None
    assert event.view(ann)["standings"][0]["boards"][0]["hand"] == own
    hands = [own, event.view(ann)["deals"][0]["reference"]["hand"]]

    outsiders = [bob.token, event.director, server.admin_token, None]
    for hand, token in ((hand, token) for hand in hands for token in outsiders):
        for path in (f"/api/v1/hands/{hand}", f"/api/v1/hands/{hand}/file"):
            assert server.request("GET", path, token)[0] == 404
    for path in ("practice", "practice/hints"):
        assert server.request("POST", f"/api/v1/hands/{own}/{path}", bob.token, {"seat": 0})[0] == 404
    assert server.request("POST", f"/api/v1/hands/{own}/practice", ann.token, {"seat": 0})[0] == 200
    projector = event.call("GET", "?closed=true", ann.token)
    for view in (
        event.view(),
        event.view(bob),
        get(server, f"tournaments/{event.id}?invite={event.invite}")[1],
        projector,
    ):
        assert [(row["place"], row["percent"], row["boards"]) for row in view["standings"]] == [(1, 0, [None])] * 2
        assert [view["deals"][0][key] for key in ("seed", "reference", "field")] == [None] * 3
    assert not any(hand in exported(server, "--full") for hand in hands)

    told = json.dumps([ann.messages, event.view(ann), *(get(server, f"hands/{hand}", ann)[1] for hand in hands)])
    download = get(server, "me/export", ann)[1]
    assert [hand["id"] for hand in download["hands"]] == [own]
    assert [each["id"] for each in download["tournaments"]] == [event.id]
    event.call("POST", "/end")
    seed = event.view()["deals"][0]["seed"]
    assert told.count('"seed": null') >= 4 and seed not in told + json.dumps(download)
    assert get(server, f"hands/{own}")[1]["result"]["fairness"]["seed"] == seed


async def test_a_board_is_dealt_once_whatever_the_player_tries(server, connect):
    event, ann = Event(server, boards=2), await connect(server)
    event.enter(ann)
    tab = await connect(server, guest=ann.guest)
    acks = await asyncio.gather(*(each.ok("tournament:play", tournament=event.id) for each in (ann, tab, ann)))
    assert len({ack["desk"] for ack in acks}) == 1
    await ann.ok("desk:ready")
    await until(lambda: ann.has_turn or not ann.state["hand"])
    hand = (await ann.event("dealt"))["hand"]
    await ann.ok("desk:leave")
    await until(lambda: event.view(ann)["you"]["next"] == 2)
    assert event.view(ann)["you"]["standing"]["boards"][0]["hand"] == hand
    await ann.ok("desk:create")
    assert await ann.refusal("tournament:play", tournament=event.id) == "already_seated"
    await ann.ok("desk:leave")
    await event.deal(ann)
    assert ann.state["board"]["number"] == 2


async def test_it_ends_at_its_time_and_a_running_hand_counts_nothing(server, connect):
    event, ann = Event(server, hours=0.1 / 3600), await connect(server)
    await event.reaches(status="ended", ms_left=None)
    assert event.rule("POST", "/entries", ann.token, {"invite": event.invite}) == "ended"

    event = Event(server, options={"wild": True, "bidding": "rob", "super_double": True})
    event.enter(ann)
    await event.deal(ann)
    await until(lambda: ann.has_turn)
    event.call("POST", "/end")
    await ann.event("voided")
    assert event.view(ann)["you"]["standing"]["boards"] == [None]


async def test_the_days_deals_list_accounts_and_keep_a_streak(server, connect):
    guest, member = await connect(server), await connect(server)
    make_account(server, member)
    today = get(server, "tournaments/daily")[1]
    midnight = datetime.fromtimestamp(
        datetime.now().timestamp() + today["ms_left"] / 1000 + 30, ZoneInfo("Asia/Shanghai")
    )
    assert (midnight.hour, midnight.minute, today["boards"], today["director"]) == (0, 0, 2, None)
    assert get(server, "site")[1]["daily_boards"] == 2
    day = Event(server, guest.token, today["id"])
    for player in (guest, member):
        await day.play(player)
    view = day.view(guest)
    assert [row["player"]["id"] for row in view["standings"]] == [member.id]
    assert (view["you"]["listed"], view["you"]["next"], view["you"]["standing"]["place"]) == (False, 2, 1)
    assert sum(each["count"] for each in view["deals"][0]["field"][0]) == 3
    assert day.rule("POST", "/end") == "not_director"
    days = get(server, f"players/{guest.id}/days")[1]
    assert days["streak"] == 1
    assert [(each["day"], each["played"], each["percent"]) for each in days["days"]] == [(today["day"], 1, None)]
    make_account(server, guest)
    await day.reaches(entrants=2)


async def test_a_director_chooses_who_enters(server, connect):
    ann, bob = await connect(server), await connect(server)
    event = Event(server, admit="accounts")
    assert event.ask("GET", token=ann.token)[0] == event.ask("POST", "/entries", ann.token, {"invite": "x"})[0] == 404
    assert get(server, f"tournaments/{event.id}")[0] == 401
    assert await ann.refusal("tournament:watch", tournament=event.id) == "not_found"
    assert event.rule("POST", "/entries", ann.token, {"invite": event.invite}) == "accounts_only"

    event = Event(server, admit="approved")
    found = await ann.ok("desk:code", code=event.view()["code"])
    assert (found["desk"], found["tournament"], found["invite"]) == (None, event.id, event.invite)
    assert event.enter(ann, bob, ann) == ["pending"] * 3
    assert rule_of(await ann.ask("tournament:play", tournament=event.id)) == "pending"
    assert [each["id"] for each in event.view()["pending"]] == [ann.id, bob.id]
    assert event.view(ann)["pending"] == event.view(ann)["standings"] == []
    assert event.rule("PUT", f"/entries/{ann.id}", ann.token) == "not_director"
    await ann.ok("tournament:watch", tournament=event.id)
    event.call("PUT", f"/entries/{ann.id}")
    await ann.message("tournament:changed", tournament=event.id)
    event.call("DELETE", f"/entries/{bob.id}")
    assert event.rule("POST", "/entries", bob.token, {"invite": event.invite}) == "removed"
    await ann.ok("tournament:play", tournament=event.id)


async def test_a_message_sent_again_under_its_key_is_heard_once(server, connect):
    event, ann = Event(server), await connect(server)
    event.enter(ann)
    for text, key in [("sit", "a"), ("sit", "a"), ("sit", "b"), ("sit", None), ("sit", None), ("bye", "b")]:
        event.call("POST", "/messages", body={"text": text, "key": key})
    await ann.message("tournament:message", text="bye")
    assert [each["text"] for each in ann.received("tournament:message")] == ["sit"] * 4 + ["bye"]


async def test_the_operator_finds_a_tournament_and_takes_it_down(server, connect):
    event, ann = Event(server, name="100% Rude"), await connect(server)
    event.enter(ann)
    event.call("POST", "/messages", body={"text": "rude words"})
    await event.deal(ann)
    code, director = event.view()["code"], event.view()["director"]["id"]
    for search in ("0%25%20rUDE", f"{code[:4]}%20{code[4:]}", event.id, director):
        (row,) = server.admin("GET", f"/tournaments?search={search}")["tournaments"]
        assert (row["id"], row["message"], row["entrants"]) == (event.id, "rude words", 1)
    assert event.invite not in json.dumps(row)
    assert server.request("DELETE", f"/api/v1/admin/tournaments/{event.id}", event.director)[0] == 403
    for _ in range(2):
        server.admin("DELETE", f"/tournaments/{event.id}")
    await ann.message("desk:gone", reason="closed")
    assert event.rule("POST", "/messages", body={"text": "rude again"}) == "ended"
    view = event.view(ann)
    assert view["status"] == "ended" and "rude" not in json.dumps([view, server.admin("GET", "/log")]).lower()
    assert server.admin("GET", "/log")["actions"][0]["target"] == event.id
    today = get(server, "tournaments/daily")[1]["id"]
    for id, status in ((today, 403), ("nothing", 404)):
        assert server.request("DELETE", f"/api/v1/admin/tournaments/{id}", server.admin_token)[0] == status


async def test_deleting_a_player_takes_their_words_and_changes_nobodys_percent(server, connect):
    host, ann = await connect(server, "Hortensia"), await connect(server)
    event = Event(server, host.token, name="Hortensia's cup")
    event.enter(host, ann)
    event.call("POST", "/messages", body={"text": "Hortensia says hello"})
    await ann.message("tournament:message", text="Hortensia says hello")
    await event.deal(host)
    await step([host])
    assert event.rule("POST", "/messages", body={"text": "bid three"}) == "seen_board"
    await play_out([host])
    await host.ok("desk:leave")
    assert event.rule("POST", "/messages", body={"text": "bid three"}) == "seen_board"
    await event.play(ann)
    before = event.view(ann)["you"]["standing"]["percent"]
    assert server.request("POST", "/api/v1/me/deletion", host.token, {})[0] == 204
    view = event.view(ann)
    assert "Hortensia" not in json.dumps(view)
    assert [row["percent"] for row in view["standings"]] == [before]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"boards": 25}, "boards"),
        ({"boards": 0}, "boards"),
        ({"boards": True}, "boards"),
        ({"rounds": 13}, "rounds"),
        ({"boards": 21, "rounds": 3}, "60 boards"),
        ({"hours": 721}, "hours"),
        ({"name": "长" * 41}, "1 to 40"),
        ({"name": "\u3000"}, "name"),
        ({"format": "swiss"}, "format"),
        ({"options": {"match": {"hands": 2}}}, "match"),
        ({"options": {"on_bid_leave": "void"}}, "on_bid_leave"),
    ],
)
def test_a_plan_past_a_limit_is_refused_by_name(server, plan, cause):
    body = {"name": "x", "format": "live", "boards": 1, **plan}
    status, reply = server.request("POST", "/api/v1/tournaments", server.guest()["token"], body)
    assert status == 400 and cause in reply["error"]["message"]


def test_a_director_has_ten_at_once_and_a_repeated_request_makes_no_other(server):
    token = server.guest()["token"]
    events = [Event(server, token, key=str(number)) for number in range(10)]
    assert Event(server, token, key="3").id == events[3].id
    status, reply = server.request("POST", "/api/v1/tournaments", token, {"name": "x", "format": "solo", "boards": 1})
    assert (status, reply["error"]["rule"]) == (403, "too_many_tournaments")
    events[0].call("POST", "/end")
    events.append(Event(server, token))
    first = server.request("GET", "/api/v1/me/tournaments?limit=6", token)[1]
    second = server.request("GET", f"/api/v1/me/tournaments?cursor={first['next']}", token)[1]
    assert sorted(each["id"] for each in first["tournaments"] + second["tournaments"]) == sorted(e.id for e in events)


async def test_a_clubs_tournament_is_for_its_members_alone(server, connect):
    owner, member, outsider = [await connect(server) for _ in range(3)]
    club = Club([owner, member])
    body = {"name": "x", "format": "solo", "boards": 1, "club": club.id}
    assert server.request("POST", "/api/v1/tournaments", outsider.token, body)[0] == 404
    event = Event(server, owner.token, club=club.id)
    assert event.call("POST", "/entries", member.token, {})["state"] == "in"
    assert [each["id"] for each in club.call(member, "GET", "tournaments")["tournaments"]] == [event.id]
    club.call(owner, "DELETE", f"members/{member.id}")
    for player in (member, outsider):
        club.call(player, "GET", "tournaments", status=404)
        assert event.ask("GET", f"?invite={event.invite}", player.token)[0] == 404
        assert event.ask("POST", "/entries", player.token, {"invite": event.invite})[0] == 404
        assert await player.refusal("tournament:play", tournament=event.id) == "not_found"
        assert get(server, "me/tournaments", player)[1]["tournaments"] == []
    assert event.view()["code"] is None
