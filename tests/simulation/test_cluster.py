"""Routing and failover under seeded faults, and bugs planted in them that the simulation must find."""

from collections import Counter

import pytest

from landlord.cluster.owner import Owner
from landlord.cluster.replicas import Replicas
from landlord.cluster.roster import ClusterRoster
from landlord.cluster.upkeep import Upkeep
from tests.simulation.cluster import ClusterWorld
from tests.simulation.world import Violation


def test_seeds_keep_every_invariant_and_meet_every_fault():
    total = sum((ClusterWorld(seed).run() for seed in range(25)), Counter())
    assert total["hands"] > 100 and total["calms"] == 50
    for name in ["crashes", "freezes", "clean stops", "drains", "cuts from the bus", "lost messages", "fenced commits"]:
        assert total[name], f"no seed met {name}"


def test_a_seed_replays_exactly():
    def run(seed):
        world = ClusterWorld(seed)
        return world.run(), world.referee.desks, world.rng.random()

    assert run(0) == run(0) != run(1)


async def nothing(real, *_):
    pass


async def keep_running(real, owner):
    owner.paused = True


def skip_the_gap(real, replicas, update):
    if (replica := replicas.held.get(update.desk)) and replica.desk and update.version > replica.version:
        replica.version = update.version - 1
    real(replicas, update)


async def report_only_arrivals(real, roster):
    roster.unreported.intersection_update(roster._hub.visitors)
    await real(roster)


BUGS = {
    "a node keeps its desks after it loses its lease": (Owner, "pause", keep_running, "does not own|on their owners"),
    "nobody takes over a dead node's desks": (Upkeep, "_take_over", nothing, "do not run on their owners"),
    "an ack does not wait for the replica": (Replicas, "reach", nothing, "acknowledged before its event"),
    "a replica skips a lost update": (Replicas, "take", skip_the_gap, "fold differs|caught a fault|gap|hidden"),
    "replicas are never audited": (Replicas, "audit", nothing, "fold differs|desk that has closed"),
    "commits are not broadcast": (Owner, "announce", lambda *_: None, "fold differs|does not follow|has closed"),
    "a drop is not reported": (ClusterRoster, "report", report_only_arrivals, "differs from the connections"),
}


@pytest.mark.parametrize("name", BUGS)
def test_the_simulation_finds_that(name, monkeypatch):
    """The planted function gets the original as its first argument."""
    owner, attribute, planted, found_as = BUGS[name]
    real = getattr(owner, attribute)
    monkeypatch.setattr(owner, attribute, lambda *arguments: planted(real, *arguments))
    with pytest.raises(Violation, match=found_as) as found:
        for seed in range(60):
            ClusterWorld(seed).run()
    assert f"--cluster --seed {seed}" in str(found.value)
