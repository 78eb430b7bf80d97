"""The simulation must find each of these bugs, planted one at a time in the real code."""

import pytest
from msgspec.structs import replace

from landlord.desk import codec, deadlines, views
from landlord.desk import events as e
from landlord.desk.absence import Absence
from landlord.rules import hand as engine
from landlord.service.desks import runner
from landlord.service.desks.manager import DeskManager
from landlord.service.live.hub import Hub
from landlord.store import writes
from tests.simulation.world import Violation, World

BUGS = {}


def bug(owner, name, found_as):
    """The decorated function takes the place of `owner.name`, and gets the original as its first argument."""

    def register(planted):
        BUGS[planted.__name__] = owner, name, planted, found_as

    return register


@bug(runner.Runner, "_written", "heard before it was stored|acknowledged move is not stored")
def a_failed_commit_counts_as_done(real, self, error):
    real(self, None)


@bug(DeskManager, "_run", "does not follow the last one stored")
def a_stalled_desk_carries_on_from_memory(real, self, stored):
    known = self.runners.get(stored.desk.id)
    real(self, writes.Stored(known.desk, known.version) if known and known.version else stored)


@bug(Hub, "_reseat", "does not follow the desk|fold differs|seq has a gap")
def only_the_first_tab_follows_a_new_seat(real, self, audience, reason):
    others = [session for visitor in self.visitors.values() for session in visitor.sessions[1:] if session.greeted]
    for session in others:
        session.greeted = False
    real(self, audience, reason)
    for session in others:
        session.greeted = True


@bug(engine.Hand, "visible_to", "hidden was sent: a card")
def everyone_sees_every_hand(real, hand, you):
    return real(hand, you)._replace(cards=sum(hand.held, ()))


@bug(views, "_answer", "hidden was sent: a card")
def a_bid_carries_the_kitty(real, kind, hand):
    return {**real(kind, hand), "kitty": hand.state.kitty}


@bug(views, "_answer", "hidden was sent: the wild rank")
def a_bid_carries_the_wild_rank(real, kind, hand):
    return {**real(kind, hand), "wild": hand.state.wild}


@bug(engine.Hand, "open_cards", "hidden was sent: a card")
def one_open_hand_opens_them_all(real, hand, seat):
    return hand.held[seat] if max(hand.opened) > 1 else None


@bug(views, "commitment", "hidden was sent: the seed")
def the_seed_is_its_own_commitment(real, seed):
    return seed


@bug(views, "event_for", "seq has a gap|fold differs")
def an_unready_is_not_announced(real, step, *viewer):
    return None if isinstance(step.event, e.Readied) and not step.event.ready else real(step, *viewer)


@bug(codec, "encode_entry", "replays to another state")
def entropy_is_not_journaled(real, at, events):
    return real(at, [replace(event, entropy="") if isinstance(event, e.Readied) else event for event in events])


@bug(engine, "sort_cards", "not the 54")
def the_landlord_loses_a_card(real, cards):
    return real(cards)[1:]


@bug(engine, "score", "do not sum to zero")
def the_landlord_pays_one_peasant(real, landlord, *facts):
    return tuple(score // 2 if seat == landlord else score for seat, score in enumerate(real(landlord, *facts)))


@bug(writes, "seat_rows", "offline list differs from the seats")
def a_player_whose_grace_is_over_leaves_the_offline_list(real, desk):
    return [row._replace(offline=row.offline and desk.seat(row.seat).absence != "grace_over") for row in real(desk)]


@bug(DeskManager, "departed", "offline list differs from the connections")
def a_drop_goes_unnoticed(real, self, player):
    pass


@bug(deadlines, "ai_moves_at", "hand does not end|is left after")
def no_stand_in_comes_for_one_who_left(real, desk, turn, timing):
    return None if desk.seat(turn.seat).absence is Absence.GONE else real(desk, turn, timing)


@bug(Hub, "_prune", "is left after everyone has gone")
def audiences_leak(real, self, audience):
    pass


@pytest.mark.parametrize("name", BUGS)
def test_the_simulation_finds(name, monkeypatch, request):
    request.addfinalizer(engine._outcome.cache_clear)  # or a planted score would outlive its test
    owner, attribute, planted, found_as = BUGS[name]
    real = getattr(owner, attribute)
    monkeypatch.setattr(owner, attribute, lambda *arguments: planted(real, *arguments))
    with pytest.raises(Violation, match=found_as) as found:
        for seed in range(100):
            World(seed, 60).run()
    assert f"--seed {seed}" in str(found.value)
