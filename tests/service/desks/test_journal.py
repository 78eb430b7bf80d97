"""When the journal commits, on a virtual clock."""

import asyncio
from itertools import pairwise
from types import SimpleNamespace

import pytest

from landlord.service.clock import Tasks
from landlord.service.desks.journal import Journal
from tests.simulation.loop import VirtualLoop


def gaps_between_commits(desks, nodes):
    """In ms, while each desk moves again a millisecond after its last move was stored."""
    loop, times = VirtualLoop(0), []

    async def commit(writes):
        times.append(loop.time())

    async def keep_moving(journal, desk_id):
        for _ in range(6):
            stored = loop.create_future()
            journal.append(SimpleNamespace(desk=SimpleNamespace(id=desk_id)), stored.set_result)
            await stored
            await asyncio.sleep(0.001)

    async def play():
        journal = Journal(SimpleNamespace(commit=commit), Tasks(), lambda: nodes)
        await asyncio.gather(*(keep_moving(journal, desk_id) for desk_id in range(desks)))

    loop.run_until_complete(play())
    loop.demolish()
    return {round((later - earlier) * 1000) for earlier, later in pairwise(times)}


@pytest.mark.parametrize(("nodes", "gap"), [(1, 8), (2, 16), (3, 24), (20, 24)])
def test_several_desks_share_commits_that_are_further_apart_on_more_nodes(nodes, gap):
    assert gaps_between_commits(5, nodes) == {gap}


@pytest.mark.parametrize("nodes", [1, 3])
def test_a_desk_that_moves_alone_never_waits(nodes):
    assert gaps_between_commits(1, nodes) == {1}
