from tests.cluster.helpers import owner, port
from tests.support.faulty_proxy import FaultyProxy
from tests.support.players import deal, seat
from tests.support.silence import CLOCK, expect_a_drop_and_a_fresh_clock


async def test_the_owner_learns_whether_a_connection_to_another_node_answers(nodes, connect):
    a, b = nodes(2, bid_seconds=CLOCK, turn_seconds=CLOCK)
    with FaultyProxy(b.url) as proxy:
        people = [await connect(a), await connect(proxy, guest=b.guest())]
        desk = (await seat(people, bots=1, private=True))["desk"]
        assert owner(a, desk) == port(a)
        await deal(people)
        await expect_a_drop_and_a_fresh_clock(people[1], proxy, a, desk)
        await people[0].message("desk:event", seat=1, by="stand_in")
