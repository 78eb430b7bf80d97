import pytest

from tests.support.clubs import Club
from tests.support.players import deal, play_out, seat, until
from tests.support.server import Server


def queue_of(player):
    return [(waiter["player"]["id"], waiter["online"]) for waiter in player.state["queue"]]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fourth")
    (folder / "words.txt").write_text("笨蛋", encoding="utf-8")
    with Server(folder, refused_words=folder / "words.txt") as running:
        yield running
    assert "Traceback" not in running.output


async def test_refused_words_and_mutes_reach_watchers_and_the_names_of_clubs(server, connect):
    host, watcher = [await connect(server) for _ in range(2)]
    await watcher.ok("desk:watch", **await seat([host], private=True))
    club = Club([watcher])
    assert await watcher.refusal("desk:chat", text="笨 蛋") == "bad_request"
    assert club.call(watcher, "PATCH", body={"name": "笨蛋局"}, status=400)["error"]["rule"] == "refused_word"
    server.admin("PUT", f"/players/{watcher.id}/mute", {"seconds": 60})
    assert await watcher.refusal("desk:phrase", phrase="tea") == "muted"
    assert club.call(watcher, "PATCH", body={"name": "周六局"}, status=403)["error"]["rule"] == "muted"
    assert not host.received("desk:chat") and not host.received("desk:phrase")


async def test_watchers_chat_at_a_private_desk_only(server, connect):
    host, watcher, stranger = [await connect(server) for _ in range(3)]
    await watcher.ok("desk:watch", **await seat([host], private=True))
    await watcher.ok("desk:chat", text="加油")
    await watcher.ok("desk:phrase", phrase="tea")
    assert (await host.message("desk:chat", text="加油"))["seat"] is None
    assert (await host.message("desk:phrase"))["player"]["id"] == watcher.id
    await watcher.ok("desk:watch", **await seat([stranger]))
    assert await watcher.refusal("desk:chat", text="hi") == "not_seated"


async def test_a_place_in_the_queue_is_kept_like_a_seat(server, connect):
    *players, fourth = everyone = [await connect(server) for _ in range(4)]
    address = await seat(players, private=True, options={"rotation": "in_turn"})
    await deal(players)
    assert await fourth.refusal("desk:queue", desk=address["desk"]) == "not_found"
    tab = await connect(server, guest=fourth.guest)
    await fourth.ok("desk:queue", **address)
    await until(lambda: tab.state)
    assert (tab.state["you"], tab.state["hand"]["cards"], tab.state["invite"]) == (None, [], None)
    assert await tab.refusal("desk:quick") == "already_seated"

    server.kill()
    server.start()
    for player in players:
        await player.connect()
    assert queue_of(players[0]) == [(fourth.id, False)]
    assert fourth.id not in str(server.admin("GET", "/offline")["players"])
    assert (await fourth.connect())["desk"] == (await tab.connect())["desk"] == address["desk"]

    score = (await play_out(players))["scores"][0]
    await until(lambda: (fourth.state["you"], tab.state["you"], players[0].state["you"]) == (0, 0, None))
    assert players[0].state["queue"] == [{"player": players[0].guest["player"], "online": True, "total": score}]
    await deal(everyone[1:])
    assert (await players[0].sync())["hand"]["cards"] == []

    assert (await players[0].ok("desk:unqueue"))["invite"] == address["invite"]
    assert queue_of(players[0]) == [] and not players[0].received("desk:gone")
    await players[0].ok("desk:quick")
