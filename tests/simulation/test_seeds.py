from collections import Counter

from tests.simulation.world import World

SHORT = 40


def test_a_hundred_seeds_keep_every_invariant_and_meet_every_fault():
    total = sum((World(seed, SHORT).run() for seed in range(100)), Counter())
    faults = ["crashes", "clean stops", "drops", "storage calls that failed", "commits that failed after writing"]
    refusals = ["unavailable", "stale_turn", "already_seated", "desk_full", "not_found", "not_seated", "forbidden"]
    assert total["hands"] > 250
    for name in [*faults, "duplicates acknowledged", *(f"refusals: {code}" for code in refusals)]:
        assert total[name], f"no seed met {name}"


def test_a_seed_replays_exactly():
    def run(seed):
        world = World(seed, SHORT)
        return world.run(), world.referee.desks, world.rng.random()

    runs = [run(seed) for seed in range(8)]
    assert runs == [run(seed) for seed in range(8)]
    assert any(tally["crashes"] for tally, _, _ in runs) and runs[0] != runs[1]
