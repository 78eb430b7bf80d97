"""Reports, moderators and refused words, on a running server."""

import re

import pytest

from landlord.server.rest import ROUTES
from tests.support.accounts import call, register
from tests.support.players import Refused, deal, seat, until
from tests.support.server import Server

import landlord.server.routes  # noqa: F401, isort: skip

DUTIES = {
    "GET /me", "GET /players", "GET /reports", "POST /reports/{id}/close",
    "PUT /players/{id}/mute", "DELETE /players/{id}/mute", "PUT /players/{id}/ban", "DELETE /players/{id}/ban",
    "PUT /players/{id}/name", "POST /players/{id}/password",
}  # fmt: skip


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "words.txt").write_text("turnip\n笨蛋\n", "utf-8")
    with Server(folder, refused_words="words.txt") as running:
        yield running
    assert "Traceback" not in running.output, running.output


def appoint(server):
    account = register(server, "Mo")
    server.admin("PUT", f"/players/{account['player']['id']}/moderator")
    return account


@pytest.fixture(scope="module")
def moderator(server):
    return appoint(server)


def reports_of(server, player_id, closed=False):
    listed = server.admin("GET", f"/reports?closed={closed}")["reports"]
    return [report for report in listed if report["player"] and report["player"]["id"] == player_id]


def quoted(report):
    return [(line["player"]["name"], line["text"] or line["phrase"]) for line in report["chat"]]


async def test_a_report_quotes_what_the_reporter_heard_and_outlasts_a_crash(server, connect):
    ann, rude, friend = [await connect(server, name) for name in ("Ann", "Rude", "Friend")]
    await seat([rude, friend], private=True)
    await rude.ok("desk:chat", text="between us")
    await rude.ok("desk:leave")
    await seat([ann, rude])
    await ann.ok("desk:chat", text="hello")
    await rude.ok("desk:chat", text="<b>go away</b>")
    await rude.ok("desk:phrase", phrase="hurry")
    await rude.ok("desk:leave")
    server.kill()
    server.start()

    await ann.connect()
    for _ in range(2):
        await ann.ok("player:report", player=rude.id, reason="chat", note="he left", chat=["made up"])
    call(server, "PATCH", "/me", rude.guest, {"name": "Polite"})
    (report,) = reports_of(server, rude.id)
    assert quoted(report) == [("Ann", "hello"), ("Polite", "<b>go away</b>"), ("Polite", "hurry")]
    assert (report["name"], report["note"], report["reporter"]["id"]) == ("Rude", "he left", ann.id)
    assert "go away" not in server.output


async def test_a_bad_report_is_refused_by_name(server, connect):
    ann, other = await connect(server), server.guest()["player"]["id"]
    assert await ann.refusal("player:report", player=ann.id, reason="chat") == "bad_request"
    assert await ann.refusal("player:report", player="nobody", reason="chat") == "not_found"
    assert await ann.refusal("player:report", player=other, reason="luck") == "bad_request"
    assert await ann.refusal("player:report", player=other, reason="chat", note="x" * 301) == "bad_request"
    assert reports_of(server, other) == []


async def test_reports_and_chat_are_in_my_data_and_go_with_it(server, connect):
    ann, rude, cy = players = [await connect(server, name) for name in ("Ann", "Rude", "Cy")]
    await seat(players)
    for player in players:
        await player.ok("desk:chat", text=f"I am {player.guest['player']['name']}")
    for player in ann, cy:
        await player.ok("player:report", player=rude.id, reason="other", note="a note")

    own, theirs = (call(server, "GET", "/me/export", player.guest) for player in (ann, rude))
    assert [line["text"] for line in own["chat"]] == ["I am Ann"]
    assert [(each["player"], each["note"]) for each in own["reports"]] == [(rude.id, "a note")]
    assert theirs["reports"] == [] and ann.id not in str(theirs)

    call(server, "POST", "/me/deletion", ann.guest, {})
    assert list(map(quoted, reports_of(server, rude.id))) == [[("Rude", "I am Rude"), ("Cy", "I am Cy")]]


async def test_a_player_cannot_erase_an_open_report_of_them(server, connect, moderator):
    ann, rude = await connect(server, "Ann"), await connect(server, "Runaway")
    await seat([ann, rude])
    await rude.ok("desk:chat", text="catch me")
    await ann.ok("player:report", player=rude.id, reason="chat")
    call(server, "POST", "/me/deletion", rude.guest, {})

    (report,) = [each for each in call(server, "GET", "/admin/reports", moderator)["reports"] if not each["player"]]
    assert (report["name"], [line["text"] for line in report["chat"]]) == ("Runaway", ["catch me"])
    call(server, "POST", f"/admin/reports/{report['id']}/close", moderator)
    assert "Runaway" not in str([server.admin("GET", f"/reports?closed={closed}") for closed in (False, True)])
    assert call(server, "GET", "/me/export", ann.guest)["reports"] == []


async def test_a_forced_name_reaches_a_match_that_the_player_has_left(server, connect, moderator):
    ann, rude, cy = players = [await connect(server, name) for name in ("Ann", "Rude", "Cy")]
    await seat(players, private=True, options={"match": {"hands": 3}})
    await deal(players)
    call(server, "PUT", f"/admin/players/{rude.id}/ban", moderator, {})
    call(server, "PUT", f"/admin/players/{rude.id}/name", moderator, {"name": "Player 1"})
    await until(lambda: not any("Rude" in str(player.state) for player in (ann, cy)))
    assert ann.state["match"]["players"][1]["name"] == ann.state["seats"][1]["player"]["name"] == "Player 1"


def test_a_moderator_may_call_these_admin_routes_and_no_other(server, moderator):
    player, allowed = server.guest(), set()
    for route in ROUTES:
        if route.path.startswith("/api/v1/admin/") or route.path == "/metrics":
            path = re.sub(r"{\w+}", "none", route.path)
            assert server.request(route.method, path, player["token"])[0] == 403, route
            if server.request(route.method, path, moderator["token"])[0] != 403:
                allowed.add(f"{route.method} {route.path.removeprefix('/api/v1/admin')}")
    assert allowed == DUTIES


async def test_a_moderator_does_the_four_things_under_their_own_name(server, connect, moderator):
    account = register(server, "Rude")
    rude, ann = await connect(server, guest=account), await connect(server)
    await seat([ann, rude])
    await ann.ok("player:report", player=rude.id, reason="name")
    path = f"/admin/players/{rude.id}"

    call(server, "PUT", f"{path}/name", moderator, {"name": "Player 1"})
    assert (await ann.event("renamed"))["player"]["name"] == "Player 1"
    call(server, "PUT", f"{path}/mute", moderator, {"seconds": 60})
    assert await rude.refusal("desk:chat", text="hello") == "muted"
    assert [report["outcome"] for report in reports_of(server, rude.id, closed=True)] == ["muted"]

    login = call(server, "POST", f"{path}/password", moderator)
    await until(lambda: not rude.connected)
    assert call(server, "GET", "/me", account) == (401, "unauthorized")
    rude = await connect(server, guest=call(server, "POST", "/sessions", body=login))
    # The moderator knows this password, and so could act under a second name.
    assert call(server, "PUT", f"{path}/moderator", {"token": server.admin_token}) == (403, "known_password")

    call(server, "PUT", f"{path}/ban", moderator, {"reason": "again"})
    await ann.event("left")
    with pytest.raises(Refused, match="unauthorized"):
        await rude.connect()
    log = [(row["action"], row["username"]) for row in server.admin("GET", "/log")["actions"][:4]]
    assert log == [(action, moderator["login"]["username"]) for action in ("ban", "password", "mute", "rename")]
    assert login["password"] not in server.output


async def test_only_the_operator_deals_with_a_moderator(server, connect, moderator):
    other, ann = appoint(server), await connect(server)
    other_id = other["player"]["id"]
    await ann.ok("player:report", player=other_id, reason="other")
    (report,) = reports_of(server, other_id)
    assert other_id not in str(call(server, "GET", "/admin/reports", other))
    for who in other, moderator:
        assert call(server, "POST", f"/admin/reports/{report['id']}/close", who) == (403, "moderator")
        for method, what in ("PUT", "ban"), ("DELETE", "mute"), ("POST", "password"):
            assert call(server, method, f"/admin/players/{other_id}/{what}", who, {}) == (403, "moderator")

    assert call(server, "PUT", f"/admin/players/{ann.id}/moderator", {"token": server.admin_token}) == (403, "guest")
    server.admin("PUT", f"/players/{other_id}/ban", {})
    assert call(server, "GET", "/admin/me", other) == (403, "banned")
    server.admin("DELETE", f"/players/{other_id}/ban")
    server.admin("DELETE", f"/players/{other_id}/moderator")
    assert call(server, "GET", "/admin/me", other) == (403, "not_moderator")


async def test_a_refused_word_is_refused_wherever_others_would_read_it(server, connect, moderator):
    ann, bea = await connect(server), await connect(server)
    refused = 400, "refused_word"
    assert call(server, "POST", "/guests", body={"name": "BigTurnip"}) == refused
    assert call(server, "PATCH", "/me", ann.guest, {"name": "大笨蛋"}) == refused
    assert call(server, "POST", "/me/account", ann.guest, {**moderator["login"], "username": "turnip7"}) == refused
    assert call(server, "PUT", f"/admin/players/{ann.id}/name", moderator, {"name": "Turnip"}) == refused
    assert call(server, "POST", "/clubs", ann.guest, {"name": "Turnip club"}) == refused
    assert call(server, "POST", "/tournaments", ann.guest, {"name": "笨蛋杯", "format": "solo", "boards": 1}) == refused
    await seat([ann, bea])
    assert (await ann.ask("desk:chat", text="you t.u.r.n.i.p!"))["error"]["rule"] == "refused_word"
    await ann.ok("desk:chat", text="sorry")
    await bea.message("desk:chat")
    assert [line["text"] for line in bea.received("desk:chat")] == ["sorry"]
    await bea.ok("player:report", player=ann.id, reason="chat", note="she tried to say turnip")
