from tests.support.players import deal, play_out, seat, until
from tests.support.server import Server


def queue_of(player):
    return [(waiter["player"]["id"], waiter["online"]) for waiter in player.state["queue"]]


async def test_watchers_chat_at_a_private_desk_only(server, connect):
    host, watcher, stranger = [await connect(server) for _ in range(3)]
    await watcher.ok("desk:watch", **await seat([host], private=True))
    await watcher.ok("desk:chat", text="加油")
    await watcher.ok("desk:phrase", phrase="tea")
    assert (await host.message("desk:chat", text="加油"))["seat"] is None
    assert (await host.message("desk:phrase"))["player"]["id"] == watcher.id
    await watcher.ok("desk:watch", **await seat([stranger]))
    assert await watcher.refusal("desk:chat", text="hi") == "not_seated"


async def test_a_place_in_the_queue_is_kept_like_a_seat(tmp_path, connect):
    with Server(tmp_path) as server:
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
        assert server.admin("GET", "/offline")["players"] == []
        assert (await fourth.connect())["desk"] == (await tab.connect())["desk"] == address["desk"]

        score = (await play_out(players))["scores"][0]
        await until(lambda: (fourth.state["you"], tab.state["you"], players[0].state["you"]) == (0, 0, None))
        assert players[0].state["queue"] == [{"player": players[0].guest["player"], "online": True, "total": score}]
        await deal(everyone[1:])
        assert (await players[0].sync())["hand"]["cards"] == []

        assert (await players[0].ok("desk:unqueue"))["invite"] == address["invite"]
        assert queue_of(players[0]) == [] and not players[0].received("desk:gone")
        await players[0].ok("desk:quick")
    assert "Traceback" not in server.output
