"""Clocks, grace and the stand-in. The turn is 25 s, the grace 20 s and the stand-in's pause 0.8 s."""

import pytest

from landlord.desk import commands as c
from landlord.rules.answers import PlayCards
from tests.desk.table import TIMING, Table, playing


def movers(table):
    return [(move["seat"], move["by"]) for move in table.view()["hand"]["moves"]]


def test_the_clock_stops_while_a_seat_is_offline():
    table = playing()
    table.wait(10_000)
    assert table.drop("A") == ["presence"]
    assert table.wait(19_999) == []
    table.come_back("A")
    assert (table.view()["turn"]["ms_left"], table.seats("stand_in")[0]) == (15_000, False)
    assert (table.wait(14_999), table.wait(1)) == ([], ["played"])


def test_the_grace_runs_on_anothers_turn_and_then_the_stand_in_plays():
    table = playing()
    table.drop("B")
    assert table.wait(20_000) == ["presence"] and table.seats("stand_in") == [False, True, False]
    table.answer("3")
    assert (table.wait(799), table.wait(1)) == ([], ["played"])
    assert movers(table) == [(0, "player"), (1, "stand_in")]
    table.come_back("B")
    assert table.seats("stand_in") == [False] * 3


def test_drops_share_one_grace_which_is_full_again_in_wait():
    table = playing("3", "4", "5")
    for _ in range(3):
        table.drop("B"), table.wait(6_000), table.come_back("B")
    table.drop("B")
    assert (table.wait(1_999), table.wait(1)) == ([], ["presence"])
    table.come_back("B"), table.answer("3"), table.drop("B")
    assert (table.wait(19_999), table.wait(1)) == ([], ["left"])


@pytest.mark.parametrize("away", [1, 799, 5_000])
def test_dropping_again_and_again_cannot_stall_a_desk(away):
    table = playing()
    while not table.hand.moves:
        assert table.now <= TIMING.turn + TIMING.grace + TIMING.bot_delay
        table.drop("A"), table.wait(away), table.come_back("A"), table.wait(10)


def test_switching_autoplay_again_and_again_cannot_either():
    table = playing()
    while not table.hand.moves:
        assert table.now <= TIMING.turn + TIMING.bot_delay
        table.do(c.Autoplay("A", True)), table.wait(700), table.do(c.Autoplay("A", False))


def test_the_second_timeout_running_hands_the_seat_over_until_the_player_moves():
    table = playing()
    assert table.wait(25_000) == ["played"]
    table.answer("", "")
    assert table.wait(25_000) == ["presence", "played"] and table.seats("stand_in")[0]
    table.answer("", "")
    assert table.answer("5") == ["presence", "played"] and not table.seats("stand_in")[0]
    table.answer("", "")
    assert table.wait(25_000) == ["played"]


def test_autoplay_outlasts_a_drop_but_not_the_hand():
    table = playing("3", "4", "5")
    table.do(c.Autoplay("B", True)), table.drop("B"), table.wait(21_000), table.come_back("B")
    assert table.seats("stand_in") == [False, True, False]
    table.answer("3")
    assert table.seats("stand_in") == [False] * 3
    assert table.refusal(c.Autoplay("B", True)) == "wrong_phase"


def test_the_ais_answer_is_refused_once_the_player_is_back_or_the_turn_has_passed():
    table = playing()
    late = c.AiMove(table.desk.turn.id, PlayCards(("3S",)))
    table.do(c.Autoplay("A", True))
    table.now += 900
    table.do(c.Autoplay("A", False))
    assert table.refusal(late) == "stale_turn"
    table.answer("4")
    assert table.refusal(late) == "stale_turn"


def test_one_who_leaves_in_mid_hand_may_return_and_is_scored_either_way():
    table = playing("3", "4", "5")
    table.do(c.Leave("B")), table.do(c.Leave("C"))
    assert (table.seats("gone"), table.desk.occupants()) == ([False, True, True], {"A": 0})
    assert table.refusal(table.sit, "D") == "desk_full"
    assert table.sit("B") == ["presence"] and table.holds("B") == "4"
    assert table.answer("3") == ["played", "finished", "left"] and table.names == "AB-"
    table.sit("C")
    assert table.seats("total") == [4, -2, -2]


def test_a_hand_is_played_to_its_end_with_nobody_there():
    table = Table().deal()
    table.drop("ABC")
    assert table.wait(200_000)[-5:] == ["finished", "left", "left", "left", "closed"]


@pytest.mark.parametrize(
    "goes", [lambda table: table.do(c.Leave("B")), lambda table: table.drop("B") + table.wait(20_000)]
)
def test_by_house_rule_leaving_during_bidding_voids_the_hand(goes):
    table = Table(on_bid_leave="void", clock=60).deal()
    seed = table.desk.seed
    assert goes(table)[-2:] == ["voided", "left"] and table.desk.seed != seed
    assert "voided" not in goes(playing(on_bid_leave="void"))


def test_in_wait_a_drop_unreadies_the_seat_and_the_grace_frees_it():
    table = Table()
    table.do(c.Ready("A"))
    assert table.drop("A") == ["presence", "ready"]
    assert table.wait(20_000) == ["left"] and (table.names, table.desk.host) == ("-BC", 1)


@pytest.mark.parametrize(
    ("make", "grace"),
    [
        (lambda: Table(private=True), TIMING.hold),
        (lambda: Table("A", bots=2), TIMING.hold),
        (lambda: playing(people="A", bots=2), TIMING.hold),
        (lambda: playing(private=True), TIMING.grace),
        (lambda: playing(people="AB", bots=1), TIMING.grace),
    ],
)
def test_where_no_stranger_waits_the_seat_is_held(make, grace):
    table = make()
    table.drop(table.names.rstrip("*")[-1])
    assert table.wait(grace - 1) == [] and table.wait(1)


def test_a_restart_gives_a_fresh_clock_and_grace():
    table = playing()
    table.drop("B"), table.wait(19_000)
    table.now += 3_600_000
    assert table.do(c.Resume(frozenset("A"))) == ["presence"] and table.seats("online") == [True, False, False]
    assert table.view()["turn"]["ms_left"] == 25_000
    assert (table.wait(19_999), table.wait(1)) == ([], ["presence", "presence"])
