"""Tournaments through crashes and failing storage, and the early looks that the simulation must notice."""

from collections import Counter

import pytest

from landlord.desk import public
from landlord.service.tournaments import views
from landlord.store.tournaments import results, seals
from tests.simulation.tournament import TournamentWorld
from tests.simulation.world import Violation

SHORT = 60
# Each takes the original as its first argument.
LEAKS = {
    "a record": (seals, "_has_finished", lambda real, *_: True),
    "the seed in a result": (public, "result", lambda real, hand, with_seed=True: real(hand)),
    "the standings": (views, "rank", lambda real, sheet, seen: real(sheet, max(sheet.references, default=0))),
    "a board closed too soon": (results, "is_played_out", lambda real, *_: True),
}


def test_solo_and_live_tournaments_keep_every_invariant():
    total = sum((TournamentWorld(seed, SHORT).run() for seed in range(6)), Counter())
    met = ["crashes", "commits that failed after writing", "evenings played out", "boards withheld from a page"]
    for name in [*met, "solo boards", "live boards", "doors tried", "director's messages"]:
        assert total[name], f"no seed met {name}"


@pytest.mark.parametrize("name", LEAKS)
def test_the_simulation_finds_an_early_look_at(name, monkeypatch):
    owner, attribute, planted = LEAKS[name]
    real = getattr(owner, attribute)
    monkeypatch.setattr(owner, attribute, lambda *arguments, **named: planted(real, *arguments, **named))
    with pytest.raises(Violation, match="an early look"):
        for seed in range(20):
            TournamentWorld(seed, SHORT).run()
