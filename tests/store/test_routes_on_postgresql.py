import landlord.server.routes  # noqa: F401
from landlord.server.rest import ROUTES
from tests.server.test_cookies import JSON, PAGE, set_cookie
from tests.support.accounts import register
from tests.support.players import deal, play_out, seat, until
from tests.support.server import Server
from tests.support.tournaments import finish


class Tour:
    """Calls routes by their templates, and remembers which."""

    def __init__(self, server):
        self.server, self.visited = server, set()

    def __call__(self, route, token=None, body=None, id=None, query="", status=None, headers=None, **names):
        method, path = route.split()
        path = path if path.startswith("/") else f"/api/v1/{path}"
        self.visited.add((method, path))
        got, reply = self.server.request(method, f"{path.format(id=id, **names)}?{query}", token, body, headers)
        assert got == status if status else got < 300, (route, got, reply)
        return reply


async def test_every_route_works_on_postgresql(tmp_path, postgres_url, connect):
    with Server(tmp_path, db=postgres_url) as server:
        call = Tour(server)
        for route in ("GET /healthz", "GET /readyz", "GET site", "GET openapi.json"):
            call(route)
        players = [await connect(server, guest=call("POST guests", body={"name": name})) for name in "甲乙丙"]
        for player in players:
            await player.ok("desk:quick")
        await deal(players)
        hand = (await play_out(players))["hand"]
        await deal(players)

        tour_records(call, players[0], hand)
        tour_cookies(call, players[1])
        tour_puzzles(call, players[0].token)
        await players[2].drop()
        await until(lambda: call("GET admin/offline", server.admin_token)["players"])
        tour_admin(call, server.admin_token, players[1].id, players[0].state["desk"])
        await tour_moderation(call, server.admin_token, connect)
        await tour_clubs(call, connect)
        await tour_tournaments(call, connect)
        tour_account(call, players[0].token)
        assert call("GET hands/{id}", id=hand)["players"][0]["name"] == "(deleted)"

    assert call.visited == {(route.method, route.path) for route in ROUTES}
    assert "Traceback" not in server.output


def tour_records(call, player, hand):
    record = call("GET hands/{id}", id=hand)
    assert call("GET hands/{id}/file", id=hand) == record
    assert call("POST verify", body=record) == record
    assert call("POST reviews", player.token, {"record": record, "seat": 0})["seat"] == 0
    point = {"seat": record["result"]["landlord"], "step": len(record["bids"])}
    assert call("POST hands/{id}/practice", player.token, point, hand)["state"]["turn"]["kind"] == "play"
    assert call("POST hands/{id}/practice/hints", player.token, point, hand)["plays"]
    assert call("GET me", player.token)["desk"] == record["desk"]
    assert [each["id"] for each in call("GET me/hands", player.token, query=f"cursor={10**17}")["hands"]] == [hand]
    assert call("GET me/export", player.token)["hands"] == [record]
    assert call("GET players/{id}", id=player.id)["hands"] == 1
    first = call("GET leaderboard", query="limit=1")
    assert len(call("GET leaderboard", query=f"cursor={first['next']}")["players"]) == 2
    call("PUT me/program", call("POST guests", body={"name": "程序"})["token"])
    assert call("GET leaderboard", query="programs=true")["players"] == []


def tour_puzzles(call, seated):
    token, first = call.server.guest()["token"], call("GET puzzles")["levels"][0][0]
    point = {"position": call("GET puzzles/{id}", id=first)["position"]}
    call("POST positions/solve", seated, point, status=403)
    assert call("POST positions/reply", token, point)["wins"]
    assert call("POST cards", body={"text": "小王"}) == {"ranks": "B"}
    moves = call("POST positions/line", token, point)["moves"]
    for helped in (True, False):
        call("POST puzzles/{id}/solutions", token, {"moves": moves, "helped": helped}, first)
        assert call("GET me/puzzles", token) == {"solved": [{"id": first, "helped": helped}]}


def tour_cookies(call, player):
    for route in ("memory", "download"):
        call(f"POST browser/{route}", player.token, PAGE)
    cookies = "; ".join(set_cookie(call.server, route, player.guest)[0] for route in ("memory", "download"))
    assert call("POST browser/recovery", body=PAGE, headers=JSON | {"Cookie": cookies}) == {"token": player.token}
    assert call("GET browser/my-data.json", headers={"Cookie": cookies})["profile"]["player"]["id"] == player.id


def tour_admin(call, token, player, desk):
    [node] = call("GET admin/nodes", token)["nodes"]
    call("POST admin/nodes/{id}/drain", token, id=node["node"], status=403)  # it is the only one
    assert call("GET admin/desks", token, query="phase=bid")["desks"][0]["node"] == node["node"]
    assert call("GET admin/desks/{id}", token, id=desk)["hand"]["cards"] == []
    assert call("GET admin/load", token)["desks"]["bid"] == 1
    assert 'landlord_desks{phase="bid"} 1.0' in call("GET /metrics", token)
    call("DELETE admin/desks/{id}", token, id=desk)
    call("PUT admin/players/{id}/mute", token, {"seconds": 3650 * 86400}, player)
    call("PUT admin/players/{id}/ban", token, {}, player)
    [row] = call("GET admin/players", token, query=f"only=banned&search=%E4%B9%99&cursor={10**17}.a")["players"]
    assert (row["player"]["id"], row["banned"]) == (player, True)
    call("DELETE admin/players/{id}/mute", token, id=player)
    call("DELETE admin/players/{id}/ban", token, id=player)
    call("POST admin/announcements", token, {"text": "你好"})
    logged = [entry["action"] for entry in call("GET admin/log", token, query=f"cursor={10**17}")["actions"]]
    assert logged == ["announce", "unban", "unmute", "ban", "mute", "close"]


async def tour_moderation(call, token, connect):
    server = call.server
    helper, pest = register(server), register(server, "Pest")
    players = [await connect(server), await connect(server, guest=pest)]
    await seat(players)
    call("PUT admin/players/{id}/moderator", token, id=helper["player"]["id"])
    assert call("GET admin/me", helper["token"])["reports"] == 0
    assert call("GET admin/reports", helper["token"], query="cursor=1.a")["reports"] == []
    call("POST admin/reports/{id}/close", helper["token"], id="none", status=404)
    call("PUT admin/players/{id}/name", helper["token"], {"name": "戊"}, players[1].id)
    call("POST sessions", body=call("POST admin/players/{id}/password", helper["token"], id=players[1].id))
    call("DELETE admin/players/{id}/moderator", token, id=helper["player"]["id"])
    for method, waiting in ("PUT", 0), ("DELETE", 1):
        call(f"{method} admin/players/{{id}}/approval", token, id=players[1].id)
        assert len(call("GET admin/players", token, query="only=waiting")["players"]) == waiting


async def tour_clubs(call, connect):
    owner, heir, third = members = [await connect(call.server) for _ in range(3)]
    club = call("POST clubs", owner.token, {"name": "周五局"})["id"]
    link = {"invite": call("POST clubs/{id}/invite", owner.token, id=club)["invite"]}
    assert call("POST clubs/{id}/preview", heir.token, link, club)["role"] is None
    for member in members:
        call("POST clubs/{id}/members", member.token, link, club)
        await member.ok("club:play", club=club)
    await deal(members)
    hand = (await play_out(members))["hand"]
    assert len(call("GET clubs/{id}/scores", heir.token, id=club)["week"]) == 3
    assert len(call("GET clubs/{id}/head-to-head/{player}", heir.token, id=club, player=third.id)["records"]) == 2
    assert call("GET clubs/{id}/hands", heir.token, id=club, query=f"cursor={10**17}")["hands"][0]["id"] == hand
    call("PATCH clubs/{id}", owner.token, {"name": "周六局"}, club)
    call("DELETE clubs/{id}/members/{player}", owner.token, id=club, player=third.id)
    call("PUT clubs/{id}/members/{player}", owner.token, {"role": "owner"}, club, player=heir.id)
    call("POST me/deletion", heir.token, {})
    assert call("GET me/clubs", owner.token)["clubs"] == [{"id": club, "name": "周六局", "role": "owner"}]
    assert call("GET clubs/{id}", owner.token, id=club)["approval"]
    call("DELETE clubs/{id}", owner.token, id=club)


async def tour_tournaments(call, connect):
    host, guest = [await connect(call.server) for _ in range(2)]
    club = call("POST clubs", host.token, {"name": "周日局"})["id"]
    own = call("POST tournaments", host.token, {"name": "内部赛", "format": "solo", "boards": 1, "club": club})
    cookie = {"Cookie": set_cookie(call.server, "download", host.guest)[0]}
    call("GET browser/tournaments/{id}/standings.csv", id=own["tournament"], status=403)
    assert "Place" in call("GET browser/tournaments/{id}/standings.csv", id=own["tournament"], headers=cookie)
    assert len(call("GET clubs/{id}/tournaments", host.token, id=club)["tournaments"]) == 1
    made = call("POST tournaments", host.token, {"name": "周日赛", "format": "live", "boards": 1, "rounds": 2})
    id = made["tournament"]
    for player in (host, guest):
        call("POST tournaments/{id}/entries", player.token, made, id)
    for method in ("DELETE", "PUT"):
        call(f"{method} tournaments/{{id}}/entries/{{player}}", host.token, id=id, player=guest.id)
    call("DELETE tournaments/{id}/entries", guest.token, id=id)
    call("POST tournaments/{id}/messages", host.token, {"text": "开始"}, id)
    for order in ("start", "resume", "pause"):
        call(f"POST tournaments/{{id}}/{order}", host.token, id=id)
        await until(lambda: host.state)
    await finish([host], 1)
    call("POST tournaments/{id}/end", host.token, id=id)
    assert [row["played"] for row in call("GET tournaments/{id}", host.token, id=id)["standings"]] == [1, 0]
    assert len(call("GET tournaments/{id}/standings.csv", host.token, id=id).splitlines()) == 3
    query = f"cursor={10**14}.a"
    await until(lambda: call("GET me/tournaments", host.token, query=query)["tournaments"][0]["place"])
    await guest.ok("tournament:play", tournament="daily")
    await guest.ok("desk:ready")
    await play_out([guest])
    assert call("GET players/{id}/days", id=guest.id)["streak"] == 1
    assert len(call("GET me/export", host.token)["tournaments"]) == 2
    admin = call.server.admin_token
    assert [row["id"] for row in call("GET admin/tournaments", admin, query=f"search={id}&{query}")["tournaments"]] == [
        id
    ]
    call("DELETE admin/tournaments/{id}", admin, id=id)
    call("POST me/deletion", host.token, {})


def tour_account(call, token):
    login = {"username": "Zoë", "password": "green tea at four"}
    assert call("PATCH me", token, {"name": "丁"})["player"]["name"] == "丁"
    assert call("PUT me/face", token, {"face": 5})["player"]["face"] == 5
    call("POST me/account", token, login)
    assert call("GET me/account", token) == {"username": "Zoë", "muted_ms": 0}
    second = call("POST sessions", body=login)["token"]
    third = call("POST transfers", body={"secret": call("POST me/transfer", token)["secret"]})["token"]
    call("DELETE me/sessions/current", second)
    call("DELETE me/sessions/others", token)
    for ended in (second, third):
        call("GET me", ended, status=401)
    call("PUT me/password", token, {"current": login["password"], "password": "black tea at five"})
    call("POST me/deletion", token, {"password": "black tea at five"})
