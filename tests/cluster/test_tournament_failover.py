from tests.cluster.helpers import owner, port
from tests.support.players import until
from tests.support.tournaments import Event, finish


async def test_another_node_conducts_when_the_first_is_killed_with_a_round_due(nodes, connect):
    a, b = nodes(2, break_seconds=0)
    players = [await connect(node) for node in (a, b, a, b)]
    event = Event(b, format="live", boards=1, rounds=2)
    event.enter(*players)
    event.call("POST", "/start")
    await until(lambda: all(each.state for each in players))
    event.call("POST", "/pause")
    conductor, other = (a, b) if owner(b, players[0].state["desk"]) == port(a) else (b, a)
    await finish(players, 1)
    await event.reaches(stage="between")
    conductor.kill()

    event.server = other
    event.call("POST", "/resume")
    for player in players:
        player.server = other
        await player.connect()
    await players[0].ok("tournament:watch", tournament=event.id)
    await finish(players, 2)
    await players[0].message("tournament:changed")
    final = await event.reaches(status="ended")
    assert [sum(map(bool, row["boards"])) for row in final["standings"]] == [2] * 4
