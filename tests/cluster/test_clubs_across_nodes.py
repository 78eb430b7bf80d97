import asyncio

from tests.cluster.helpers import back_at_the_desk, owner, port
from tests.support.clubs import Club
from tests.support.players import deal, play_out, until


async def test_members_on_two_nodes_meet_and_their_queue_outlives_a_node(nodes, connect):
    both = nodes(2)
    members = [await connect(both[number % 2]) for number in range(5)]
    club = Club(members)
    [desk] = set(await asyncio.gather(*(club.play(member) for member in members[:4])))
    await members[4].ok("desk:watch", desk=desk)
    await members[4].ok("desk:chat", text="加油")
    for member in members:
        await member.message("desk:chat", text="加油")
    club.call(members[0], "PUT", f"members/{members[1].id}", {"role": "owner"})
    club.call(members[1], "DELETE", f"members/{members[4].id}")
    await members[4].message("desk:gone", reason="removed")

    members = members[:4]
    [fourth] = [member for member in members if member.state["you"] is None]
    players = [member for member in members if member is not fourth]
    await deal(players)
    dying, survivor = sorted(both, key=lambda node: port(node) != owner(node, desk))
    dying.stop()
    for member in members:
        await back_at_the_desk(member, survivor)
    await until(lambda: [waiter["online"] for waiter in fourth.state["queue"]] == [True])
    scores = (await play_out(players))["scores"]
    await until(lambda: fourth.state["you"] is not None)
    assert sorted(club.scores("tonight").values()) == sorted(scores)
