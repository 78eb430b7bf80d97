"""Players that say that they are programs."""

from landlord.client import Client
from tests.support.players import deal, play_out, until
from tests.support.server import Server


def ladder(server, query=""):
    return {row["player"]["name"]: row for row in server.request("GET", f"/api/v1/leaderboard{query}")[1]["players"]}


def guest(server, name, **more):
    return server.request("POST", "/api/v1/guests", body={"name": name, **more})[1]


async def test_a_program_is_marked_everywhere_and_has_a_ladder_of_its_own(tmp_path, connect):
    with Server(tmp_path) as server:
        made = guest(server, "Deep", program=True)
        marked = {"id": made["player"]["id"], "name": "Deep", "bot": False, "program": True}
        assert made["player"] == marked
        players = [await connect(server, guest=each) for each in (made, guest(server, "Ada"), guest(server, "Old"))]
        program, person, old = players
        marked["name"] = "Deeper"
        assert server.request("PATCH", "/api/v1/me", program.token, {"name": "Deeper"})[1] == {"player": marked}
        for player in players:
            await player.ok("desk:quick")
        assert person.state["seats"][0]["player"] == marked
        assert not person.state["seats"][0]["ready"]  # The server's own bots sit down ready.
        await deal(players)
        hand = (await play_out(players))["hand"]

        record = server.request("GET", f"/api/v1/hands/{hand}")[1]
        assert record["players"][0] == marked
        assert {move["by"] for move in record["moves"]} == {"player"}
        assert server.request("POST", "/api/v1/verify", body=record)[0] == 200
        assert server.request("GET", "/api/v1/me/export", program.token)[1]["profile"]["player"] == marked
        assert ladder(server).keys() == {"Ada", "Old"}
        assert [row["player"] for row in ladder(server, "?programs=true").values()] == [marked]

        await deal(players)
        await program.drop()
        await until(lambda: not person.state["seats"][0]["online"])
        assert not person.state["seats"][0]["stand_in"]  # It has a grace.
        [offline] = server.request("GET", "/api/v1/admin/offline", server.admin_token)[1]["players"]
        assert offline["player"] == marked

        # A guest from before the mark moves to the programs' ladder with its rating, once a client plays as it.
        before = ladder(server)["Old"]["rating"]
        async with Client(server.url, token=old.token, program=False):
            assert "Old" in ladder(server)
        async with Client(server.url, token=old.token):
            assert ladder(server).keys() == {"Ada"}
        assert ladder(server, "?programs=true")["Old"]["rating"] == before

        # A person's account is never marked, and a program's stays marked.
        for player in (person, program):
            login = {"username": f"user{player.id[:6]}", "password": "green tea at four"}
            assert server.request("POST", "/api/v1/me/account", player.token, login)[0] == 201
        assert server.request("POST", "/api/v1/sessions", body=login)[1]["player"] == marked
        assert server.request("PUT", "/api/v1/me/program", person.token)[0] == 403
        async with Client(server.url, token=person.token), Client(server.url, name="New") as new:
            assert "Ada" in ladder(server)
            assert server.request("GET", "/api/v1/me", new.token)[1]["player"]["program"]
